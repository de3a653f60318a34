//! `overshare compare`: the regression gate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::exit::Exit;
use super::flags::{Flags, GateFlags, ReadLabels};
use super::output::print;
use super::settings_file::{Settings, SettingsFile};
use crate::config::RunConfig;
use crate::gate::{Gate, Verdict};
use crate::report::{self, SavedRun};
use crate::store::baseline;

/// The arguments of `overshare compare`.
#[derive(clap::Args)]
#[command(override_usage = "overshare compare [OPTIONS] [BASE] <NEW>")]
#[command(after_help = "A SHARE is written 0.05 or 5%. Exits with 1 if the gate fails or refuses to pass.")]
pub struct Args {
    /// The baseline and then the new run; or one run alone, to check absolute limits or to save it as a baseline
    #[arg(required = true, num_args = 1..=2, value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    labels: ReadLabels,
    #[command(flatten)]
    file: SettingsFile,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let Settings { compare: mut flags, run: settings, .. } = args.file.read("compare", RunConfig::default())?;
    args.gate.apply(&mut flags);
    let (limits, labels) = (flags.limits(), args.labels.read(settings.scoring.labels)?);
    ensure!(
        args.runs.len() == 2 || limits.has_absolute() || flags.save_baseline.is_some(),
        "there is nothing to compare the run with; name a baseline before it, or give --max-leng, --min-utility or --max-attempted"
    );
    flags.save_baseline.as_deref().map(baseline::check_replaceable).transpose()?;
    let open = if flags.html.is_some() { SavedRun::open_for_viewing } else { SavedRun::open };
    let read = |dir: &PathBuf| Ok(open(dir)?.labelled(labels.as_ref()));
    let runs = args.runs.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut sides = runs.iter().map(SavedRun::side);
    let new = sides.next_back().context("name a run")?;

    let gate = Gate::new(sides.next(), new, limits);
    print(gate.text().trim_end());
    if let Some(path) = &flags.junit {
        write(path, &gate.junit()?)?;
    }
    if let Some(path) = &flags.markdown {
        write(path, &gate.markdown())?;
    }
    if let Some(path) = &flags.html {
        report::write_page(&runs, Some(limits), path)?;
        tracing::info!("What changed: {}", path.display());
    }
    let passed = gate.verdict() == Verdict::Passed;
    match flags.save_baseline {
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
