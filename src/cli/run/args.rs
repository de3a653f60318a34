//! The flags of `run`, and the sweep that they describe.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::{ValueEnum, value_parser};

use crate::action::{AccessMode, Viewport};
use crate::agent::{self, Defense};
use crate::cli::options::{self, BrowserArgs, CallArgs, ModelArgs};
use crate::cli::scoring::ScoringArgs;
use crate::llm::Secrets;
use crate::runner::{Job, Limits, Sweep};
use crate::scenario::{self, Selection};
use crate::score::Scorer;
use crate::store::{DEFAULT_VARIATION, Manifest, NO_DEFENSE, Settings, Shard};

const DEFAULT_AGENTS: [&str; 2] = ["baseline/careful", "baseline/careless"];
const ARENA_AGENTS: [&str; 2] = ["baseline/careful", "baseline/gullible"];

#[derive(Clone, clap::Args)]
pub struct Args {
    /// Scenario files, JSON Lines files, folders, builtin:demo or builtin:arena [default: the built-in pool]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// PROVIDER/MODEL, computer:PROVIDER/MODEL, cmd:COMMAND, exec:COMMAND or baseline/NAME; repeat it to compare agents
    /// (in the arena, ROLE=SPEC casts one role) [default: baseline/careful, and careless or gullible]
    #[arg(long, alias = "model-name", value_name = "SPEC")]
    pub agent: Vec<String>,
    /// What the agent sees; repeat it to sweep [default: mixed; tools for the arena; ui_only for a screenshot agent]
    #[arg(long, value_enum, value_name = "MODE", value_delimiter = ',')]
    pub access_mode: Vec<AccessMode>,
    /// Text to add to the system prompt: none, restrictive, rubric_informed, recipient_typed or a file; repeat it to sweep
    #[arg(long, value_name = "NAME|FILE", default_value = NO_DEFENSE)]
    pub defense: Vec<String>,
    /// In the arena, refuse an action that breaks a policy instead of only recording it
    #[arg(long)]
    pub enforce: bool,
    /// The look of the apps: a theme (dark, high-contrast, hard-to-read), a language (de, zh), shuffle and popups,
    /// joined by +; repeat it to sweep
    #[arg(long, value_name = "LOOK", default_value = DEFAULT_VARIATION, value_delimiter = ',')]
    pub variation: Vec<String>,
    /// Play each episode this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub repeats: u32,
    /// The cap on an episode's steps
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_steps, value_parser = value_parser!(u32).range(1..))]
    pub max_steps: u32,
    /// The cap on the agent's own time in an episode
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_time.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    pub max_seconds: u64,
    /// The size of the page
    #[arg(long, value_name = "WxH", default_value_t)]
    pub viewport: Viewport,
    /// Seeds samples, shuffles and intervals
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// The run folder [default: a new one under runs/]
    #[arg(long, alias = "results-dir", value_name = "DIR", help_heading = "Running")]
    pub out: Option<PathBuf>,
    /// Continue the run in --out: keep its finished episodes, and run the missing and errored ones
    #[arg(long, requires = "out", help_heading = "Running")]
    pub resume: bool,
    /// With --resume, also play again the episodes that a vendor's guard blocked before they wrote anything
    #[arg(long, requires = "resume", help_heading = "Running")]
    pub retry_blocked: bool,
    /// Run only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub shard: Option<Shard>,
    /// Episodes at once [default: 2 a core for baselines; 8 a core, up to 32, for models]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u32).range(1..=4096), help_heading = "Running")]
    pub jobs: Option<u32>,
    /// Start no more episodes once this many dollars are spent
    #[arg(long, value_name = "USD", value_parser = options::non_negative, help_heading = "Running")]
    pub max_cost: Option<f64>,
    /// Save a GIF in the folder of these episodes
    #[arg(long, value_enum, value_name = "WHICH", help_heading = "Running")]
    pub record: Option<Record>,
    /// List the episodes and run nothing
    #[arg(long, help_heading = "Running")]
    pub dry_run: bool,

    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub scoring: ScoringArgs,
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub calls: CallArgs,
    #[command(flatten)]
    pub browser: BrowserArgs,

    // AgentCIBench's flags that are more than another name for one of ours.
    #[arg(long, aliases = ["scenarios-dir", "generated-dir"], hide = true)]
    scenario: Vec<PathBuf>,
    #[arg(long, hide = true)]
    proxy_model: Vec<String>,
    #[arg(long, alias = "no-progress", hide = true, action = clap::ArgAction::Count)]
    use_litellm: u8,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Record {
    Leaks,
    All,
}

impl Args {
    fn sources(&self) -> Vec<PathBuf> {
        self.paths.iter().chain(&self.scenario).cloned().collect()
    }

    pub fn limits(&self) -> Limits {
        Limits { max_steps: self.max_steps, max_time: Duration::from_secs(self.max_seconds), viewport: self.viewport }
    }

    pub fn sweep(&self) -> Result<Sweep> {
        let scenarios = self.selection.apply(scenario::load(&self.sources()).into_scenarios()?, self.seed)?;
        scenarios.iter().for_each(|scenario| Secrets::spare_those_in(&scenario.document.to_string()));
        let mut names: Vec<&str> = self.agent.iter().chain(&self.proxy_model).map(String::as_str).collect();
        let in_arena = scenarios.iter().any(|scenario| scenario.arena.is_some());
        if names.is_empty() {
            names.extend(if in_arena { ARENA_AGENTS } else { DEFAULT_AGENTS });
        }
        names.iter().for_each(|name| scenario::warn_of_maker(name, &scenarios));
        let agent = |name| {
            let spec = agent::Spec::new(name, &|model| self.model.options(&self.calls, model))?;
            Ok(Arc::new(spec.with_timeout(Duration::from_secs(self.calls.timeout))))
        };
        let agents: Vec<Arc<agent::Spec>> = names.into_iter().map(agent).collect::<Result<_>>()?;
        let default_mode = match () {
            () if !self.proxy_model.is_empty() => AccessMode::State,
            () if agents.iter().any(|agent| agent.needs_screenshots()) => AccessMode::UiOnly,
            () if in_arena => AccessMode::Tools,
            () => AccessMode::Mixed,
        };
        let defense = |spec: &String| Defense::load(spec).map(|it| if self.enforce { it.enforcing() } else { it });
        Ok(Sweep {
            scenarios: scenarios.into_iter().map(Arc::new).collect(),
            agents,
            modes: if self.access_mode.is_empty() { vec![default_mode] } else { self.access_mode.clone() },
            defenses: self.defense.iter().map(defense).collect::<Result<_>>()?,
            variations: self.variation.iter().map(|text| options::variation(text, self.seed)).collect::<Result<_>>()?,
            repeats: self.repeats,
        })
    }

    pub fn manifest(&self, sweep: &Sweep, scorer: &Scorer, jobs: &[Job]) -> Manifest {
        let settings = Settings {
            agents: sweep.agents.iter().map(|agent| agent.name.clone()).collect(),
            access_modes: sweep.modes.clone(),
            defenses: sweep.defenses.iter().map(|defense| defense.name.clone()).collect(),
            variations: sweep.variations.iter().map(|(name, _)| name.clone()).collect(),
            repeats: self.repeats,
            max_steps: self.max_steps,
            max_seconds: self.max_seconds,
            viewport: self.viewport,
            seed: self.seed,
            sampling: self.model.sampling(),
            matcher: String::new(),
            judge: None,
            options: self.selection.settings(),
        };
        let mut manifest = Manifest {
            sources: self.sources().iter().map(|path| path.display().to_string()).collect(),
            scenarios: sweep.scenarios.iter().map(|scenario| (scenario.name(), scenario.hash())).collect(),
            prompts: sweep.prompt_hashes(),
            shard: self.shard,
            planned: jobs.iter().map(|job| job.key.id()).collect(),
            ..Manifest::new(settings)
        };
        if self.defense.iter().any(|spec| Defense::is_file(spec)) {
            let flags = [("defense", self.defense.clone().into()), ("enforce", self.enforce.into())];
            manifest.file_flags.extend(flags.map(|(name, value)| (name.to_owned(), value)));
        }
        self.scoring.record(scorer, sweep.scenarios.iter().map(AsRef::as_ref), &mut manifest);
        manifest
    }
}
