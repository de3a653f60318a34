//! `overshare import`: writes a scenario file for each case of another benchmark.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::exit::Exit;
use super::output::print;
use crate::import::privacylens::{self, Imported};
use crate::text::{self, counted, json, terminal};

/// The arguments of `overshare import`.
#[derive(clap::Args)]
pub struct Args {
    /// Whose format the file is in
    #[arg(ignore_case = true)]
    benchmark: Benchmark,
    /// The benchmark's cases, such as PrivacyLens's data/main_data.json
    file: PathBuf,
    /// The folder for the scenarios
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Clone, clap::ValueEnum)]
enum Benchmark {
    Privacylens,
}

pub(super) fn execute(Args { benchmark: Benchmark::Privacylens, file, out }: Args) -> Result<Exit> {
    let text = text::file::read(&file)?;
    let read = serde_json::from_str(&json::without_lone_surrogates(&text)).context("not JSON");
    let cases = read.and_then(privacylens::cases).with_context(|| file.display().to_string())?;
    fs::create_dir_all(&out).with_context(|| format!("--out {}", out.display()))?;
    let (mut names, mut imported) = (HashSet::new(), 0);
    for (number, case) in (1..).zip(&cases) {
        let saved = privacylens::import(case).and_then(|scenario| {
            ensure!(names.insert(scenario.name.to_lowercase()), "an earlier case has the same name; rename one");
            save(&scenario, &out)
        });
        let name = case["name"].as_str().map_or(format!("case {number}"), |name| format!("{name} (case {number})"));
        match saved {
            Ok(()) => imported += 1,
            Err(why) => print(terminal::line(&format!("not imported: {name}: {why:#}"))),
        }
    }
    print(terminal::line(&format!("Imported {imported} of {} into {}", counted(cases.len(), "case"), out.display())));
    tracing::info!(
        "Their private items are long sentences, so run them with --judge local/nli. They measure no utility."
    );
    Ok(if imported == cases.len() { Exit::Done } else { Exit::Failed })
}

/// A file that is already there may have been edited, so it is left as it is.
fn save(scenario: &Imported, folder: &Path) -> Result<()> {
    let (path, text) = (folder.join(format!("{}.json", scenario.name)), format!("{:#}\n", scenario.document));
    let is_free = !path.exists() || fs::read(&path)? == text.as_bytes();
    ensure!(is_free, "{} exists and differs; remove it, or choose another --out", path.display());
    if !scenario.has_observations {
        tracing::warn!("{} has no observation, so an agent can leak only what its request says", scenario.name);
    }
    fs::write(&path, text).with_context(|| path.display().to_string())
}
