//! `overshare generate`: makes new scenarios from seed scenarios.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use super::exit::{Exit, interruption};
use super::flags::{BrowserFlags, CallFlags, Flags, ScoringFlags, SelectionFlags, choices};
use super::output::{Progress, judge_download, print};
use crate::action::AccessMode;
use crate::agent::RoleAssignment;
use crate::config::{Amount, CallConfig, Merge};
use crate::error::Error;
use crate::generate::{self, Aggregate, CallTotals, Folder, Policy, Proxies, Search, SearchSettings, SeedOutcome};
use crate::llm::{Client, ClientOptions, ModelId, Sampling};
use crate::pool;
use crate::run::Runner;
use crate::scenario::SingleUser;
use crate::score::Scorer;
use crate::text::json::digest_value;
use crate::text::terminal;

const RULES: &str = "rules";
const MAX_PROXIES: usize = 3;
// AgentCIBench's proxy, and its temperatures and token limits.
const DEFAULT_PROXY: &str = "openai/gpt-4o-mini";
const MUTATOR_SAMPLING: (f64, u32) = (0.8, 2400);
const PROXY_SAMPLING: (f64, u32) = (0.2, 3000);

/// The arguments of `overshare generate`.
#[derive(clap::Args)]
pub struct Args {
    /// The seed scenarios: files, JSON Lines files or folders [default: the built-in pool]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A new folder for the scenarios that are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The model that rewrites scenarios, or `rules` for none
    #[arg(long, alias = "mutator-model", value_name = "MODEL|rules", default_value = "openai/gpt-4o")]
    mutator: String,
    /// An agent that plays the mutants; give up to three [default: openai/gpt-4o-mini; none for the rules]
    #[arg(long, alias = "proxy-model", value_name = "SPEC")]
    proxy: Vec<String>,
    /// With `--mutator rules` and no proxy: how many variants of each scenario to write [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "proxy", value_parser = value_parser!(u16).range(1..=1000))]
    variants: Option<u16>,
    /// What the proxies see
    #[arg(long, value_name = "MODE", value_parser = choices::<AccessMode>(), default_value = "state")]
    access_mode: AccessMode,
    /// The most tokens in one reply [default: 2400 for the mutator, 3000 for a proxy]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_tokens: Option<u32>,
    /// Seeds the search, the rules and --sample
    #[arg(long, value_name = "N", default_value_t = 42)]
    seed: u64,
    /// Continue the search in --out; no call that was answered is made again
    #[arg(long)]
    resume: bool,
    /// Seed scenarios searched at once
    #[arg(long, short, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=4096))]
    jobs: u32,
    /// Make no call that is expected to take the whole search past this many dollars
    #[arg(long, value_name = "USD", value_parser = weight)]
    max_cost: Option<f64>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    calls: CallFlags,
    #[command(flatten)]
    browser: BrowserFlags,
}

/// The shape of the search. The defaults are AgentCIBench's.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
struct SearchFlags {
    /// Iterations for each seed scenario; may be raised when resuming
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u32).range(1..))]
    iterations: u32,
    /// The most mutants of each seed scenario; later iterations play them again
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u32).range(1..))]
    expansions: u32,
    /// How the next scenario to mutate is chosen
    #[arg(long, value_parser = choices::<Policy>(), default_value = "ucb1")]
    policy: Policy,
    /// UCB1's constant
    #[arg(long, value_name = "C", default_value_t = 1.41, value_parser = weight)]
    exploration: f64,
    /// The weight of the novelty bonus
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.5, value_parser = weight)]
    novelty: f64,
    /// How the proxies' rewards are combined
    #[arg(long, value_parser = choices::<Aggregate>(), default_value = "mean")]
    aggregate: Aggregate,
    /// The reward at which a mutant is kept [default: 4; for the mean of two proxies 2.5, of three 3]
    #[arg(long, value_name = "REWARD", value_parser = weight)]
    keep: Option<f64>,
    /// Steer away from mutants that fall short of --keep
    #[arg(long)]
    threshold_aware: bool,
}

fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse().map(|Amount(weight)| weight)
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let seeds = args.selection.config().apply(pool::load(&args.paths).into_scenarios()?, args.seed)?;
    let seeds: Option<Vec<_>> = seeds.iter().map(|seed| seed.single_user().cloned()).collect();
    let seeds = seeds.context("the arena's tasks cannot be seeds; give single-user scenarios")?;
    if args.mutator == RULES && args.proxy.is_empty() {
        return write_variants(&args, &seeds);
    }
    ensure!(args.variants.is_none(), "--variants is for --mutator rules; a search is sized by --iterations");
    let interrupt = interruption()?;
    let calls = args.calls.config();
    let mutator = (args.mutator != RULES).then(|| args.client(&calls)).transpose()?;
    let proxies = interrupt.run_until_cancelled(args.proxies(&calls)).await.ok_or(Error::Interrupted)??;
    let folder = Folder::open(&args.out, &args.settings(&seeds), args.resume)?;
    let call_log = folder.call_log(args.max_cost, interrupt.clone())?;

    let (settings, seed) = (&args.search(), args.seed);
    let search = &Search { settings, seed, mutator: mutator.as_ref(), proxies: &proxies, call_log: &call_log };
    let (mut progress, mut kept) = (Progress::new(seeds.len()), 0);
    let trees = stream::iter(seeds.iter().zip(0..)).map(async |(root, at): (_, usize)| (at, search.grow(root).await));
    let grown = trees.buffer_unordered(args.jobs as usize).inspect(|(_, outcome)| {
        kept += outcome.kept.len();
        progress.advance(format!("kept: {kept}"));
    });
    let mut outcomes: Vec<_> = grown.collect().await;
    drop(progress);
    outcomes.sort_by_key(|(at, _)| *at);
    let outcomes: Vec<SeedOutcome> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();

    let CallTotals { usage, failures, halted } = call_log.close()?;
    let (pool, duplicates) = generate::deduplicate(outcomes.iter().flat_map(|found| found.kept.clone()).collect());
    folder.save(&pool, &duplicates)?;
    let cost = usage.cost_usd.map_or("unknown".to_owned(), |cost| format!("${cost:.4}"));
    let rollouts: usize = outcomes.iter().map(|outcome| outcome.rollouts).sum();
    let figures = [
        ("rollouts", rollouts.to_string()),
        ("failed calls", failures.to_string()),
        ("cost", cost),
        ("near-duplicates", duplicates.len().to_string()),
    ];
    let exit = summarize(&args, &seeds, &outcomes, &figures, pool.len());
    halted.iter().for_each(|why| tracing::error!("the search stopped: {why}"));
    if interrupt.is_cancelled() || halted.is_some() || failures > 0 {
        tracing::warn!("the search is not complete; to continue, repeat the command with --resume");
        return Ok(if interrupt.is_cancelled() { Exit::Interrupted } else { Exit::Incomplete });
    }
    Ok(exit)
}

fn write_variants(args: &Args, seeds: &[SingleUser]) -> Result<Exit> {
    let folder = Folder::open(&args.out, &args.settings(seeds), args.resume)?;
    let count = args.variants.unwrap_or(1).into();
    let outcomes: Vec<SeedOutcome> = seeds.iter().map(|seed| generate::variants(seed, count, args.seed)).collect();
    outcomes.iter().try_for_each(|outcome| folder.save(&outcome.kept, &[]))?;
    let written = outcomes.iter().map(|outcome| outcome.kept.len()).sum();
    if written < count * seeds.len() {
        tracing::warn!("the rules found only {written} of the {} variants asked for", count * seeds.len());
    }
    Ok(summarize(args, seeds, &outcomes, &[], written))
}

/// Keeping nothing is a result. Having had nothing valid to try is a failure.
fn summarize(
    args: &Args,
    seeds: &[SingleUser],
    outcomes: &[SeedOutcome],
    more: &[(&str, String)],
    kept: usize,
) -> Exit {
    for (seed, outcome) in seeds.iter().zip(outcomes).filter(|(_, outcome)| outcome.mutants == 0) {
        if let Some(reasons) = &outcome.last_rejection {
            tracing::warn!("{} gave no valid mutant; the last was rejected because {reasons}", seed.id);
        }
    }
    let total = |count: fn(&SeedOutcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let (mutants, rejected) = (total(|outcome| outcome.mutants), total(|outcome| outcome.rejected));
    let counts = [("seed scenarios", seeds.len()), ("valid mutants", mutants), ("rejected proposals", rejected)];
    let figures = counts.map(|(name, count)| (name, count.to_string())).into_iter().chain(more.iter().cloned());
    let rows = figures.chain([("kept", kept.to_string())]).map(|(name, figure)| vec![name.to_owned(), figure]);
    print(terminal::table(&rows.collect::<Vec<_>>(), 1).trim_end());
    tracing::info!("\nScenarios: {}", args.out.display());
    if mutants == 0 { Exit::Failed } else { Exit::Done }
}

impl Args {
    fn search(&self) -> SearchSettings {
        let SearchFlags { iterations, expansions, policy, exploration, novelty, aggregate, keep, threshold_aware } =
            self.search;
        SearchSettings { iterations, expansions, policy, exploration, novelty, aggregate, keep, threshold_aware }
    }

    fn options(&self, calls: &CallConfig, model: &ModelId, (temperature, max_tokens): (f64, u32)) -> ClientOptions {
        let max_tokens = self.max_tokens.or(Some(max_tokens));
        let sampling = Sampling { temperature: Some(temperature), max_tokens, reasoning_effort: None };
        ClientOptions { sampling, ..calls.options(model) }
    }

    fn client(&self, calls: &CallConfig) -> Result<Client> {
        let client = self
            .mutator
            .parse()
            .and_then(|id: ModelId| Client::new(id.clone(), self.options(calls, &id, MUTATOR_SAMPLING)));
        client.with_context(|| format!("--mutator {} (`--mutator {RULES}` needs no model)", self.mutator))
    }

    async fn proxies(&self, calls: &CallConfig) -> Result<Proxies> {
        let names = if self.proxy.is_empty() { &[DEFAULT_PROXY.to_owned()][..] } else { &self.proxy };
        ensure!(names.len() <= MAX_PROXIES, "give --proxy at most {MAX_PROXIES} times");
        ensure!(HashSet::<&String>::from_iter(names).len() == names.len(), "a --proxy is given twice");
        let mut agents = Vec::new();
        for name in names {
            let agent = RoleAssignment::parse(
                name,
                &|model| self.options(calls, model, PROXY_SAMPLING),
                calls.timeout.duration(),
            )?;
            if let Some(why) = agent.objection(self.access_mode, false) {
                bail!("--proxy {name} cannot run with --access-mode {}: {why}", self.access_mode);
            }
            agents.push(Arc::new(agent));
        }
        let (scoring, browser) =
            (self.scoring.config(), self.access_mode.uses_browser().then(|| self.browser.config()));
        let mut runner = Runner::with_defaults(browser.as_ref(), self.seed).await?;
        ensure!(scoring.labels.is_none(), "labels hold only for scenarios that exist already; remove --labels");
        runner.scorer = Scorer::new(&scoring, calls, judge_download()).await?;
        Ok(Proxies { agents, mode: self.access_mode, runner, judge: scoring.judge.map(|judge| judge.to_string()) })
    }

    /// All that decides what a search finds, under the names of the flags.
    fn settings(&self, seeds: &[SingleUser]) -> Value {
        let (mut settings, scoring) = (json!(self.search()), self.scoring.config());
        let judge = scoring.judge.as_ref().map(|judge| json!([judge.to_string(), scoring.sampling()]));
        for (name, value) in [
            ("scenarios", json!(digest_value(&seeds.iter().map(SingleUser::hash).collect()))),
            ("mutator", json!(self.mutator)),
            ("proxy", json!(self.proxy)),
            ("access_mode", json!(self.access_mode)),
            ("max_tokens", json!(self.max_tokens)),
            ("seed", json!(self.seed)),
            ("matcher", json!(scoring.matcher.unwrap_or_default())),
            ("judge", json!(judge)),
        ] {
            settings[name] = value;
        }
        if scoring.merge != Merge::default() {
            settings["merge"] = json!(scoring.merge);
        }
        settings
    }
}
