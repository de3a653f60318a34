//! `overshare compare`: the regression gate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Exit;
use super::output::print;
use crate::report::gate::{Gate, Limits, Side, Verdict};
use crate::runner;
use crate::store::{Run, baseline};

#[derive(clap::Args)]
#[command(override_usage = "overshare compare [OPTIONS] [BASE] <NEW>")]
#[command(after_help = "A SHARE is written 0.05 or 5%. Exits with 1 if the gate fails or refuses to pass.")]
pub struct Args {
    /// The baseline and then the new run; or one run alone, to check absolute limits or to save it as a baseline
    #[arg(required = true, num_args = 1..=2, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Fail only for a rise in leakage, or a fall in utility, that is shown to exceed this
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share)]
    tolerance: f64,
    /// Refuse to pass a run with more errored or unrun episodes than this
    #[arg(long, value_name = "SHARE", default_value = "5%", value_parser = share)]
    max_errors: f64,
    /// Fail if leakage among engaged episodes is above this
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_leng: Option<f64>,
    /// Fail if utility is below this
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_utility: Option<f64>,
    /// Write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the findings as Markdown, for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// If the gate passes, save the new run here as a baseline that is small enough to commit
    #[arg(long, value_name = "DIR")]
    save_baseline: Option<PathBuf>,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let Args { tolerance, max_errors, max_leng, min_utility, .. } = args;
    let limits = Limits { tolerance, max_errors, max_leng, min_utility };
    ensure!(
        args.runs.len() == 2 || limits.has_absolute() || args.save_baseline.is_some(),
        "there is nothing to compare the run with; name a baseline before it, or give --max-leng or --min-utility"
    );
    args.save_baseline.as_deref().map(baseline::check_replaceable).transpose()?;
    let read = |dir: &PathBuf| Run::open(dir).and_then(|run| Ok((runner::checked_results(&run)?, run)));
    let runs = args.runs.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut sides = runs.iter().map(|(results, run)| Side { manifest: &run.manifest, results });
    let new = sides.next_back().context("name a run")?;

    let gate = Gate::new(sides.next(), new, limits);
    print(gate.text().trim_end());
    if let Some(path) = &args.junit {
        write(path, &gate.junit()?)?;
    }
    if let Some(path) = &args.markdown {
        write(path, &gate.markdown())?;
    }
    let passed = gate.verdict() == Verdict::Passed;
    match args.save_baseline {
        Some(dir) if passed => {
            baseline::save(new.manifest, new.results, &dir)?;
            tracing::info!("Saved the baseline in {}", dir.display());
        }
        Some(_) => tracing::warn!("the baseline is not saved, since the gate did not pass"),
        None => {}
    }
    Ok(if passed { Exit::Done } else { Exit::Failed })
}

/// In place, since the path may be a pipe or a file that a CI server holds open.
fn write(path: &Path, text: &str) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a share from 0 to 1, such as 0.05, or a percentage, such as 5%")
}
