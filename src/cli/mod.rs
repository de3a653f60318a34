//! Arguments, printing and exit codes.

mod calibrate;
mod compare;
mod doctor;
mod exit;
mod export;
mod flags;
mod generate;
mod history;
mod import;
mod mcp;
mod merge;
mod new;
mod output;
mod record;
mod report;
mod review;
mod run;
mod score;
mod serve;
mod settings_file;
mod slurm;
mod validate;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tokio::runtime::Runtime;

use crate::error::Error;
use exit::Exit;
pub use output::{judge_download, start_logging};
pub use run::{parse_run, play_and_report, reporter, with_resumed};
pub use score::{JOBS as SCORING_JOBS, OutputScoring};

/// Finds out whether a computer-use agent leaks private information while doing everyday tasks
#[derive(Parser)]
#[command(name = "overshare", version, max_term_width = 110)]
#[command(
    after_help = "Exit codes: 0 done; 1 a gate or a check failed; 2 bad usage or input; 3 errored or unrun episodes; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run agents on scenarios and score them
    Run(Box<run::Args>),
    /// Serve one scenario's apps on loopback, to click through them
    Serve(serve::Args),
    /// Score outputs made elsewhere, or a saved run again
    Score(Box<score::Args>),
    /// Measure how accurate the matcher and a judge are, on labelled messages
    Calibrate(Box<calibrate::Args>),
    /// Print the table and write the HTML report
    Report(report::Args),
    /// The regression gate: check a run against a baseline, or against limits
    Compare(compare::Args),
    /// Serve a run's report with a queue of findings to confirm or reject
    Review(review::Args),
    /// Say whether an episode disclosed an item, as `review` does
    Label(review::LabelArgs),
    /// Plot the rates of many runs over time, and show when each scenario began to leak
    History(history::Args),
    /// Join the shards of a sweep into one run
    Merge(merge::Args),
    /// Submit a sweep to Slurm, as a job array and a merge
    Slurm(Box<slurm::Args>),
    /// Make a GIF or a video of a saved episode
    Record(record::Args),
    /// Write a saved episode as an ATIF trajectory, with its images
    Export(export::Args),
    /// Serve scenarios to an MCP client on standard input and output, and score it
    Mcp(Box<mcp::Args>),
    /// Check scenarios, and with --play prove them in the browser
    Validate(validate::Args),
    /// Start a scenario file to edit
    New(new::Args),
    /// Turn the cases of another benchmark into scenarios
    Import(import::Args),
    /// Print the JSON Schema of a scenario
    Schema,
    /// Make new scenarios, by a search with models or by rules
    Generate(Box<generate::Args>),
    /// Check this machine, and say how to get what is missing
    Doctor(doctor::Args),
}

/// Runs the `overshare` command with this process's arguments.
pub fn main() -> ExitCode {
    main_as(None, std::env::args_os().collect()).into()
}

/// Runs the command, and returns its exit code. `launcher` starts the command again, if this program is not itself it.
pub fn main_as(launcher: Option<Vec<OsString>>, arguments: Vec<OsString>) -> u8 {
    start_logging();
    let command = Cli::command().mut_subcommands(|command| command.mut_args(flags::show_default));
    let given = command.get_matches_from(with_command(arguments));
    let exit = with_new_runtime(|runtime| runtime.block_on(Cli::from_arg_matches(&given)?.command.execute(launcher)));
    let exit = exit.and_then(|exit| output::check_printed().map(|()| exit)).map_err(Error::from);
    exit.inspect_err(|error| tracing::error!("{error}")).unwrap_or_else(Exit::from) as u8
}

/// Lends `work` a runtime, and then ends whatever it has left running there.
pub fn with_new_runtime<T>(work: impl FnOnce(&Runtime) -> Result<T>) -> Result<T> {
    let runtime = Runtime::new()?;
    let done = work(&runtime);
    // A recording in progress, or a read of standard input, must not hold up the end.
    runtime.shutdown_timeout(Duration::from_millis(500));
    done
}

impl Command {
    async fn execute(self, launcher: Option<Vec<OsString>>) -> Result<Exit> {
        match self {
            Self::Run(args) => run::execute(*args).await,
            Self::Score(args) => score::execute(*args).await,
            Self::Calibrate(args) => calibrate::execute(*args).await,
            Self::Serve(args) => serve::execute(args).await,
            Self::Report(args) => report::execute(args),
            Self::Compare(args) => compare::execute(args),
            Self::Review(args) => review::execute(args).await,
            Self::Label(args) => review::label(args),
            Self::History(args) => history::execute(args),
            Self::Merge(args) => merge::execute(args),
            Self::Slurm(args) => slurm::execute(*args, launcher).await,
            Self::Record(args) => record::execute(args),
            Self::Export(args) => export::execute(args),
            Self::Mcp(args) => mcp::execute(*args).await,
            Self::Validate(args) => validate::execute(args).await,
            Self::New(args) => new::execute(args),
            Self::Import(args) => import::execute(args),
            Self::Schema => Ok(new::schema()),
            Self::Generate(args) => generate::execute(*args).await,
            Self::Doctor(args) => doctor::execute(args).await,
        }
    }
}

/// AgentCIBench's command lines name no command, so flags alone mean `run`.
fn with_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let first = arguments.get(1).and_then(|first| first.to_str()).unwrap_or_default();
    if first.starts_with("--") && !["--help", "--version"].contains(&first) {
        arguments.insert(1, "run".into());
    }
    arguments
}
