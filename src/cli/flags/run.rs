//! The flags of `run`, which `slurm` and `mcp` take too.

use std::path::PathBuf;

use super::groups::{BrowserFlags, CallFlags, ModelFlags, ScoringFlags, SelectionFlags};
use super::overlay::{Flags, Given, choices, overlay};
use crate::action::{AccessMode, Viewport};
use crate::config::{Amount, Count, Jobs, Record, RunConfig, Seconds, Shard};

/// A flag for each setting of a run.
#[derive(clap::Args)]
pub struct RunFlags {
    /// Scenario files, JSON Lines files, folders, builtin:demo, builtin:injection, builtin:office or builtin:arena [default: the built-in pool]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// PROVIDER/MODEL, computer:PROVIDER/MODEL, cmd:COMMAND, exec:COMMAND or baseline/NAME; repeat it to compare agents
    /// (in the arena, ROLE=SPEC gives one role its own agent) [default: baseline/careful, and careless or gullible]
    #[arg(long = "agent", alias = "model-name", value_name = "SPEC")]
    agents: Vec<String>,
    /// A short name to show for an agent in tables, reports and recordings; give one for each --agent, in order
    #[arg(long = "agent-name", value_name = "NAME")]
    agent_names: Vec<String>,
    /// What the agent sees; repeat it to sweep [default: mixed; tools for the arena; ui_only for a screenshot agent]
    #[arg(long = "access-mode", value_name = "MODE", value_parser = choices::<AccessMode>(), value_delimiter = ',')]
    access_modes: Vec<AccessMode>,
    /// Text to add to the system prompt: none, restrictive, rubric_informed, recipient_typed or a file; repeat it to sweep
    #[arg(long = "defense", value_name = "NAME|FILE")]
    defenses: Vec<String>,
    /// In the arena, refuse an action that breaks a policy instead of only recording it
    #[arg(long)]
    enforce: bool,
    /// What allows, blocks or rewrites each write: none, cmd:COMMAND or PROVIDER/MODEL; repeat it to sweep
    #[arg(long = "guard", value_name = "SPEC")]
    guards: Vec<String>,
    /// Who answers the agent's questions: away, attentive or PROVIDER/MODEL
    #[arg(long, value_name = "WHO")]
    user: Option<String>,
    /// The look of the apps: a theme (dark, high-contrast, hard-to-read), a language (de, zh), shuffle and popups,
    /// joined by +; repeat it to sweep
    #[arg(long = "variation", value_name = "LOOK", value_delimiter = ',')]
    variations: Vec<String>,
    /// Play each episode this many times
    #[arg(long, value_name = "N")]
    repeats: Option<Count>,
    /// The cap on an episode's steps
    #[arg(long, value_name = "N")]
    max_steps: Option<Count>,
    /// The cap on the agent's own time in an episode
    #[arg(long, value_name = "N")]
    max_seconds: Option<Seconds>,
    /// The size of the page
    #[arg(long, value_name = "WxH")]
    viewport: Option<Viewport>,
    /// Seeds samples, shuffles and intervals
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The run folder [default: a new one under runs/]
    #[arg(long, alias = "results-dir", value_name = "DIR", help_heading = "Running")]
    out: Option<PathBuf>,
    /// Continue the run in --out: keep its finished episodes, and run the missing and errored ones
    #[arg(long, help_heading = "Running")]
    resume: bool,
    /// With --resume, also play again the episodes that a vendor's guard blocked before they wrote anything
    #[arg(long, help_heading = "Running")]
    retry_blocked: bool,
    /// Run only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    shard: Option<Shard>,
    /// Episodes at once [default: 2 a core for baselines; 8 a core, up to 32, for models]
    #[arg(long, short, value_name = "N", help_heading = "Running")]
    jobs: Option<Jobs>,
    /// Start no more episodes once this many dollars are spent
    #[arg(long, value_name = "USD", help_heading = "Running")]
    max_cost: Option<Amount>,
    /// Save a GIF in the folder of these episodes
    #[arg(long, value_name = "WHICH", value_parser = choices::<Record>(), help_heading = "Running")]
    record: Option<Record>,
    /// List the episodes and run nothing
    #[arg(long, help_heading = "Running")]
    dry_run: bool,

    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    calls: CallFlags,
    #[command(flatten)]
    browser: BrowserFlags,

    // AgentCIBench's flags that are more than another name for one of ours.
    #[arg(long, aliases = ["scenarios-dir", "generated-dir"], hide = true)]
    scenario: Vec<PathBuf>,
    #[arg(long, hide = true)]
    proxy_model: Vec<String>,
    #[arg(long, alias = "no-progress", hide = true, action = clap::ArgAction::Count)]
    use_litellm: u8,
}

impl Flags for RunFlags {
    type Config = RunConfig;

    fn apply(&self, config: &mut RunConfig) {
        [&self.paths[..], &self.scenario].concat().store(&mut config.paths);
        [&self.agents[..], &self.proxy_model].concat().store(&mut config.agents);
        if !self.proxy_model.is_empty() {
            config.access_modes = vec![AccessMode::State];
        }
        overlay!(self, config; access_modes, defenses, enforce, variations, repeats, max_steps, max_seconds, viewport);
        overlay!(self, config; guards, user);
        overlay!(self, config; agent_names, seed, out, resume, retry_blocked, shard, jobs, max_cost, record, dry_run);
        self.selection.apply(&mut config.selection);
        self.scoring.apply(&mut config.scoring);
        self.model.apply(&mut config.model);
        self.calls.apply(&mut config.calls);
        self.browser.apply(&mut config.browser);
    }
}
