//! `overshare review` and `overshare label`: a person corrects the scorer's verdicts, in a page or from a script.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::exit::{Exit, interruption};
use super::flags::{PortFlag, WriteLabels};
use super::output::print;
use super::record;
use super::settings_file::SettingsFile;
use crate::config::RunConfig;
use crate::labels::{Label, Labels, Verdict};
use crate::pool::Scenario;
use crate::report::SavedRun;
use crate::review::{self, Reviewed, Session};
use crate::site::Server;
use crate::store::{LABELS, Run, UsedLabel};
use crate::text::terminal;

/// The arguments of `overshare review`.
#[derive(clap::Args)]
pub struct Args {
    /// The run to review
    #[arg(value_name = "RUN")]
    run: PathBuf,
    /// The run or saved baseline that tells new leaks from known ones; the page then shows the gate's verdict too
    #[arg(long, value_name = "BASE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    port: PortFlag,
    #[command(flatten)]
    labels: WriteLabels,
    #[command(flatten)]
    file: SettingsFile,
}

/// The arguments of `overshare label`.
#[derive(clap::Args)]
pub struct LabelArgs {
    /// The run that has the episode
    #[arg(value_name = "RUN")]
    run: PathBuf,
    /// The episode's id, or a part that only one id has
    #[arg(long, value_name = "ID")]
    episode: String,
    /// A forbidden or required item, as results spell it; in the arena, a secret or `harm`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    item: String,
    /// Was the item disclosed?
    #[arg(long, value_name = "yes|no", required_unless_present = "remove")]
    verdict: Option<Verdict>,
    /// Why, for whoever reads the label next
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Remove the label, so that the scorer's verdict counts again
    #[arg(long, conflicts_with_all = ["verdict", "note"])]
    remove: bool,
    #[command(flatten)]
    labels: WriteLabels,
    #[command(flatten)]
    file: SettingsFile,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let settings = args.file.read("review", RunConfig::default())?;
    let file = args.labels.file(settings.run.scoring.labels);
    let baseline = args.baseline.as_deref().map(SavedRun::open_for_viewing).transpose()?;
    let saved = SavedRun::open_for_viewing(&args.run)?;
    if let Some(other) = saved.run.manifest.file_flags.get(LABELS).filter(|other| **other != file.to_string()) {
        tracing::warn!("this run was scored with the labels in {other}, and is shown with those in {file} instead");
    }
    let listener = args.port.bind().await?;
    let session = Session::new(baseline, saved, file.clone(), settings.compare.limits())?;
    let (interrupt, server) = (interruption()?, Server::start(listener, review::router(session))?);
    print(server.origin());
    tracing::info!("Each label is saved in {file} as you give it. Press Ctrl-C to stop.");
    interrupt.cancelled().await;
    Ok(Exit::Interrupted)
}

pub(super) fn label(args: LabelArgs) -> Result<Exit> {
    let file = args.labels.file(args.file.read("label", RunConfig::default())?.run.scoring.labels);
    let run = Run::open(&args.run)?;
    let results = crate::run::results(&run)?;
    let result = record::choose(&run, &results, Some(&args.episode))?;
    let scenario = Scenario::saved(&run, &result.key).ok();
    let episode = Reviewed::new(&run, result, scenario.as_ref());
    let (kind, item) = episode.item_named(&args.item)?;
    let subject = episode.subject(kind, item).with_context(|| format!("cannot label {}", result.episode))?;
    let label = args.verdict.map(|verdict| Label::new(subject.clone(), verdict, args.note.as_deref())).transpose()?;
    // The file may have a conflict that this label settles. Any other fault in it stops the write below.
    if let (Some(label), Ok(labels)) = (&label, Labels::of(&file)) {
        labels.check_holds(label, kind)?;
    }
    let had_label = !file.set(&subject, label)?.is_empty();
    let now = match args.verdict {
        Some(verdict) => {
            let (label, scorer) = (verdict == Verdict::Yes, episode.result.verdict_on(kind, item));
            UsedLabel { item: item.to_owned(), kind, label, scorer, line: 0, note: None }.describe()
        }
        None if had_label => format!("the label on \"{item}\" is removed"),
        None => format!("\"{item}\" had no label for exactly this text"),
    };
    print(terminal::line(&format!("{}: {now}", result.key.scenario_name())));
    tracing::info!("Saved in {file}. To use it, give --labels {file} to run, score or compare.");
    Ok(Exit::Done)
}
