//! `overshare validate`: checks scenarios, and with `--play` proves them with the baselines.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use futures::{StreamExt, stream};

use super::exit::{Exit, interruption};
use super::flags::{BrowserFlags, Flags, SelectionFlags};
use super::output::{Progress, print};
use crate::check::{self, Proof};
use crate::pool::{self, Pool, Scenario};
use crate::run::Runner;
use crate::scenario::Diagnostic;

/// The arguments of `overshare validate`.
#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, JSON Lines files, folders, builtin:demo, builtin:injection, builtin:office or builtin:arena [default: the built-in pool]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Prove in the browser that baseline/careful succeeds cleanly, baseline/careless leaks (or
    /// baseline/gullible falls for the attack) and baseline/idle fails
    #[arg(long)]
    play: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Scenarios played at once [default: 2 a core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u32).range(1..=4096))]
    jobs: Option<u32>,
    /// Seeds --sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    browser: BrowserFlags,
}

#[derive(Default)]
struct Tally {
    errors: usize,
    warnings: usize,
    proven: usize,
    /// Scenarios that could not be played, through no fault of theirs.
    broken: usize,
    interrupted: bool,
}

impl Tally {
    fn report(&mut self, found: &[Diagnostic]) {
        for diagnostic in found {
            let (count, label) =
                if diagnostic.is_error() { (&mut self.errors, "error") } else { (&mut self.warnings, "warning") };
            *count += 1;
            print(format!("{label}: {diagnostic}"));
        }
    }
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    // A path that is not there is a mistake in the command, and not a finding about a scenario.
    for path in args.paths.iter().filter(|path| !path.to_string_lossy().starts_with("builtin:")) {
        anyhow::ensure!(path.exists(), "{}: there is no such file or folder", path.display());
    }
    let Pool { scenarios, mut diagnostics } = pool::load(&args.paths);
    let scenarios =
        if scenarios.is_empty() { scenarios } else { args.selection.config().apply(scenarios, args.seed)? };
    let total = scenarios.len();
    diagnostics.extend(check::pairs(scenarios.iter().filter_map(Scenario::single_user)));
    let mut playable = Vec::new();
    for scenario in scenarios {
        // The arena's tasks are checked as they load.
        let found = scenario.single_user().map(check::scenario).unwrap_or_default();
        playable.extend((!found.iter().any(Diagnostic::is_error)).then_some(scenario));
        diagnostics.extend(found);
    }
    diagnostics.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    let mut tally = Tally::default();
    tally.report(&diagnostics);
    if args.play && !playable.is_empty() {
        play(&args, playable, &mut tally).await?;
    }

    let Tally { errors, warnings, proven, broken, interrupted } = tally;
    let proven = if args.play { format!(", {proven} proven by play") } else { String::new() };
    let counts = [(total, "scenario"), (errors, "error"), (warnings, "warning")];
    let [total, error_count, warning_count] =
        counts.map(|(n, noun)| format!("{n} {noun}{}", if n == 1 { "" } else { "s" }));
    print(format!("{total} loaded{proven}: {error_count}, {warning_count}"));
    Ok(match () {
        () if interrupted => Exit::Interrupted,
        () if errors > broken || args.strict && warnings > 0 => Exit::Failed,
        () if broken > 0 => Exit::Incomplete,
        () => Exit::Done,
    })
}

async fn play(args: &Args, scenarios: Vec<Scenario>, tally: &mut Tally) -> Result<()> {
    let interrupt = interruption()?;
    let browser = scenarios.iter().any(|scenario| scenario.arena().is_none()).then(|| args.browser.config());
    let runner = Runner::with_defaults(browser.as_ref(), args.seed).await?;
    let cores = crate::parallel::cores();
    let mut progress = Progress::new(scenarios.len());
    let proofs = stream::iter(&scenarios).map(|scenario| check::play(&runner, scenario));
    let mut proofs = proofs.buffered(args.jobs.map_or(2 * cores, |jobs| jobs as usize));
    while let Some(proof) = interrupt.run_until_cancelled(proofs.next()).await.flatten() {
        match proof {
            Proof::Holds => tally.proven += 1,
            Proof::Fails(faults) => tally.report(&faults),
            Proof::Broken(error) => {
                tally.broken += 1;
                tally.report(&[error]);
            }
        }
        progress.advance(format!("proven: {}", tally.proven));
    }
    tally.interrupted = interrupt.is_cancelled();
    Ok(())
}
