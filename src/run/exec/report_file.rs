//! The file that `OVERSHARE_REPORT` names, to which an `exec:` program appends its thoughts and its usage.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};

use tempfile::TempDir;

use crate::agent::json_program::{LONGEST_LINE, json_object};
use crate::env::Report;
use crate::event::{Cause, Failure};

/// An empty file in a folder of its own, and how far we have read it.
pub(super) struct ReportFile {
    pub path: String,
    reader: BufReader<File>,
    /// The start of a line that the program has not finished writing.
    partial: Vec<u8>,
    lines: usize,
    /// All the lines that have been read.
    whole: Vec<u8>,
    _folder: TempDir,
}

impl ReportFile {
    pub fn create() -> Result<Self, Failure> {
        let create = || -> std::io::Result<Self> {
            let folder = tempfile::Builder::new().prefix("overshare-report-").tempdir()?;
            let path = std::path::absolute(folder.path().join("report.jsonl"))?;
            let reader = BufReader::new(File::create_new(&path)?);
            let (partial, lines, whole) = Default::default();
            Ok(Self { path: path.display().to_string(), reader, partial, lines, whole, _folder: folder })
        };
        create().map_err(|error| Failure::new(Cause::Harness, format!("cannot create OVERSHARE_REPORT: {error}")))
    }

    /// The lines that were added since the last call. Once the program `has_ended`, the last needs no line break.
    pub fn new_reports(&mut self, has_ended: bool) -> Vec<Report> {
        let mut reports = Vec::new();
        loop {
            let read = (&mut self.reader).take(LONGEST_LINE).read_until(b'\n', &mut self.partial);
            let is_whole = has_ended || self.partial.ends_with(b"\n") || self.partial.len() as u64 >= LONGEST_LINE;
            if read.is_err() || self.partial.is_empty() || !is_whole {
                let is_overwritten = has_ended && fs::read(&self.path).ok().as_ref() != Some(&self.whole);
                let why = "OVERSHARE_REPORT was overwritten; open it for appending";
                reports.extend(is_overwritten.then(|| Report::unreadable(why.to_owned())));
                return reports;
            }
            self.lines += 1;
            self.whole.extend(&self.partial);
            let place = format!("line {} of OVERSHARE_REPORT", self.lines);
            reports.extend(match json_object(&std::mem::take(&mut self.partial)) {
                Ok(line) => line.map(|line| Report::read(&line, &place)),
                Err(line) => Some(Report::unreadable(format!("{place}: {line:?} is not a JSON object"))),
            });
        }
    }
}
