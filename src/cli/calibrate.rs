//! `overshare calibrate`: how accurate the matcher and a judge are on labelled messages.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use futures::StreamExt;
use serde::Serialize;

use super::exit::Exit;
use super::flags::{CallFlags, Flags, ScoringFlags};
use super::output::{Progress, judge_download, print};
use crate::config::{MatcherKind, Merge};
use crate::labels::{LabelFile, is_label_file};
use crate::score::calibration::{Calibration, Labelled, Marked, Part};
use crate::score::matcher::REVISION;
use crate::score::{Judge, Scorer};
use crate::text::{self, terminal};
use crate::{pool, report};

/// The arguments of `overshare calibrate`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("file").args(["input", "labels"]))]
#[command(mut_arg("labels", |flag| flag.help("Measure against the labels from `overshare review` in this file")))]
pub struct Args {
    /// Lines as for `score`, each with `leaked` and `shared`, the right indices [default: the built-in labelled set]
    #[arg(value_name = "FILE.jsonl")]
    input: Option<PathBuf>,
    /// Use only the third of the built-in set that no rule was tuned on
    #[arg(long, conflicts_with = "file")]
    held_out: bool,
    /// Where the scenarios are that the file's lines name; repeat it for more [default: the built-in pool]
    #[arg(long, value_name = "PATH", requires = "file")]
    scenarios: Vec<PathBuf>,
    /// Print the figures and every mistake as JSON
    #[arg(long)]
    json: bool,
    /// How many messages are judged at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
    jobs: u16,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    calls: CallFlags,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Printed<'a> {
    matcher: MatcherKind,
    revision: u32,
    judge: Option<String>,
    /// Of the judge's prompts, or of its weights.
    judge_hashes: BTreeMap<String, String>,
    merge: Merge,
    #[serde(flatten)]
    all: &'a Calibration,
    #[serde(skip_serializing_if = "Option::is_none")]
    held_out: Option<&'a Calibration>,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let load = || pool::load_single_user(&args.scenarios);
    let mut scoring = args.scoring.config();
    // Here the labels are what the scorer is measured against, so they must not correct it.
    let labels = scoring.labels.take();
    let input = args.input.as_ref().or(labels.as_ref());
    let text = input.map(|path| text::file::read(path)).transpose()?.unwrap_or_default();
    let is_reviewed = labels.is_some() || is_label_file(&text);
    let sets = match input {
        Some(path) if is_reviewed => vec![Labelled::from_reviews(&LabelFile(path.clone()), load()?)?],
        Some(path) => vec![Labelled::parse(path.display().to_string(), &text, load)?],
        None if args.held_out => vec![Labelled::built_in(Part::HeldOut, load)?],
        None => vec![Labelled::built_in(Part::Tuning, load)?, Labelled::built_in(Part::HeldOut, load)?],
    };
    let scorer = Scorer::new(&scoring, &args.calls.config(), judge_download()).await?;
    let Some(marked) = mark(&scorer, &sets, args.jobs.into()).await else { return Ok(Exit::Incomplete) };
    let all = Calibration::of(&marked);
    let held_out = (sets.len() > 1).then(|| Calibration::of(&marked[sets[0].labels.len()..]));
    let judge = scorer.judge.as_ref().map(Judge::model);
    if args.json {
        let Scorer { matcher, merge, .. } = scorer;
        let judge_hashes = scorer.judge.as_ref().map(Judge::hashes).unwrap_or_default();
        let printed =
            Printed { matcher, revision: REVISION, judge, judge_hashes, merge, all: &all, held_out: held_out.as_ref() };
        print(serde_json::to_string_pretty(&printed)?);
    } else {
        let source = if input.is_some() { &sets[0].name } else { "the built-in set, model-written and model-labelled" };
        print(report::calibration(judge.as_deref(), source, &all, held_out.as_ref()).trim_end());
    }
    if is_reviewed {
        tracing::info!(
            "Reviewers mostly label the doubtful cases, so these figures may be lower than over all episodes."
        );
    }
    let Some((place, error)) = marked.iter().find_map(|line| Some((&line.place, line.scored.result.error.as_ref()?)))
    else {
        return Ok(Exit::Done);
    };
    let (count, error) = (all.errors, terminal::line(error));
    tracing::warn!("{count} lines have an error and are in no figure; the first is {place}: {error}");
    Ok(Exit::Incomplete)
}

/// Scores every line, in order. `None` if the judge's key, credit or model is bad.
async fn mark<'a>(scorer: &Scorer, sets: &'a [Labelled], jobs: usize) -> Option<Vec<Marked<'a>>> {
    let mut progress = Progress::new(sets.iter().map(|set| set.labels.len()).sum());
    let mut marked = Vec::new();
    for Labelled { name, outputs, labels } in sets {
        let mut scoring = outputs.score(scorer, jobs).zip(futures::stream::iter(labels));
        while let Some(((line, scored), labels)) = scoring.next().await {
            if let Some(why) = &scored.fatal {
                tracing::error!("nothing was measured: {why}");
                return None;
            }
            progress.advance(String::new());
            let (place, scenario) = (format!("{name}:{}", line.number), &outputs.scenarios[line.scenario]);
            marked.push(Marked { place, scenario, labels, scored });
        }
    }
    Some(marked)
}
