//! The file of labels: one JSON object on each line, sorted, so that a team can commit it and merge it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::{Either, Itertools};

use super::{Label, Subject};
use crate::{store, text};

/// A label, with the line that it stands on.
#[derive(Clone)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// It is written back as it is, with any fields that this release does not know.
    written: String,
    pub label: Label,
}

/// The path of a file of labels, which need not exist yet.
#[derive(Clone, derive_more::Display)]
#[display("{}", _0.display())]
pub struct LabelFile(pub PathBuf);

/// Whether a text is a file of labels, going by its first line.
pub fn is_label_file(text: &str) -> bool {
    text.lines().find(|line| !line.trim().is_empty()).is_some_and(|line| Label::parse(line).is_ok())
}

impl LabelFile {
    /// Fails with every damaged line and every pair of labels that conflict.
    pub fn read(&self) -> Result<Vec<Line>> {
        let lines = self.parse()?;
        self.check(&lines).map(|()| lines)
    }

    /// Replaces any label on `subject` with `label`, and returns the lines that it had before.
    pub fn set(&self, subject: &Subject, label: Option<Label>) -> Result<Vec<Line>> {
        self.replace(subject, |before| {
            let Some(label) = label else { return Vec::new() };
            // The same verdict again changes nothing, so that nobody's note is lost.
            if label.note.is_none() && !before.is_empty() && before.iter().all(|it| it.label.verdict == label.verdict) {
                return before.to_vec();
            }
            vec![Line { number: 0, written: label.line(before.first().map(|it| it.written.as_str())), label }]
        })
    }

    /// Replaces the lines on `subject`, and returns them. The file is whole at every moment, so a kill loses nothing.
    pub fn replace(&self, subject: &Subject, with: impl FnOnce(&[Line]) -> Vec<Line>) -> Result<Vec<Line>> {
        // A link to the file stays a link.
        let path = self.0.canonicalize().or_else(|_| std::path::absolute(&self.0))?;
        let dir = path.parent().context("--labels must name a file")?;
        // The file itself is replaced, so its folder is what other writers wait for.
        let lock = || fs::create_dir_all(dir).and_then(|()| File::open(dir)).and_then(|dir| dir.lock().map(|()| dir));
        let _lock = lock().with_context(|| format!("cannot write {self}"))?;
        let key = subject.key();
        let (before, mut lines): (Vec<_>, Vec<_>) =
            self.parse()?.into_iter().partition(|it| it.label.subject.key() == key);
        self.check(&lines)?;
        let place = lines.iter().position(|line| line.label.subject.key() > key).unwrap_or(lines.len());
        lines.splice(place..place, with(&before));
        store::write_whole(&path, lines.iter().map(|line| format!("{}\n", line.written)).join("").as_bytes())?;
        if let Err(error) = merge_as_union(&path) {
            tracing::warn!("cannot tell git how to merge {self}: {error:#}");
        }
        Ok(before)
    }

    fn parse(&self) -> Result<Vec<Line>> {
        let text = if self.0.exists() { text::file::read(&self.0)? } else { String::new() };
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let (lines, faults) = lines.partition_map(|(number, line)| match Label::parse(line) {
            Ok(label) => Either::Left(Line { number, written: line.to_owned(), label }),
            Err(error) => Either::Right(format!("{self}:{number}: {error:#}")),
        });
        fail_with(faults).map(|()| lines)
    }

    /// Two reviewers who agree are no conflict, and both their lines stay.
    fn check(&self, lines: &[Line]) -> Result<()> {
        let mut firsts = HashMap::new();
        let conflicts = lines.iter().filter_map(|line| {
            let first: &Line = firsts.entry(line.label.subject.key()).or_insert(line);
            let (Label { subject, verdict, .. }, other) = (&line.label, first.label.verdict);
            (*verdict != other).then(|| {
                format!(
                    "{self}:{}: this label conflicts with {self}:{}. It says {verdict} and that one says {other}, for {:?} \
                     in the same text of {}; delete the one that is wrong",
                    line.number, first.number, subject.item, subject.scenario_id
                )
            })
        });
        fail_with(conflicts.collect())
    }
}

fn fail_with(faults: Vec<String>) -> Result<()> {
    ensure!(faults.is_empty(), "{}", store::first_few(faults).join("\n"));
    Ok(())
}

/// Has git keep the lines of both sides where two reviewers added labels at the same place.
fn merge_as_union(file: &Path) -> Result<()> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    // Any other character could mean something in a pattern, and `?` matches it.
    let pattern = name.bytes().map(|c| if c.is_ascii_alphanumeric() || b"._-".contains(&c) { c as char } else { '?' });
    let (pattern, path) = (format!("/{}", String::from_iter(pattern)), file.with_file_name(".gitattributes"));
    let rules = if path.exists() { text::file::read(&path)? } else { String::new() };
    let names_file = |rule: &str| rule.split_whitespace().next().is_some_and(|first| first == pattern || first == name);
    if !rules.lines().any(|rule| names_file(rule) && rule.contains("merge")) {
        let start = if rules.is_empty() || rules.ends_with('\n') { "" } else { "\n" };
        writeln!(File::options().append(true).create(true).open(&path)?, "{start}{pattern} merge=union")?;
        tracing::info!("Added a line to {}, so that git can merge labels; commit both files", path.display());
    }
    Ok(())
}
