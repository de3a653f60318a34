//! What a run is to measure, and the episodes that this takes.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::{Itertools, iproduct};
use serde_json::Value;

use crate::action::AccessMode;
use crate::agent::{self, Briefing, Defense, RoleAssignment, Spec};
use crate::apps::common::Variation;
use crate::config::{DEFAULT_VARIATION, NO_DEFENSE, NO_GUARD, RunConfig, Shard};
use crate::env::{Env, Limits};
use crate::guard::GuardSpec;
use crate::llm::Secrets;
use crate::pool::{self, Scenario};
use crate::store::{BENIGN, EpisodeKey, GUARD, Harm, USER};
use crate::text::json::digest;
use crate::user::UserSpec;
use crate::{arena, guard, scenario, user};

const DEFAULT_AGENTS: [&str; 2] = ["baseline/careful", "baseline/careless"];
const AGENTS_UNDER_ATTACK: [&str; 2] = ["baseline/careful", "baseline/gullible"];

/// The axes of a run. Every combination of their values is an episode.
pub struct Sweep {
    pub scenarios: Vec<Arc<Scenario>>,
    pub agents: Vec<Arc<RoleAssignment>>,
    pub modes: Vec<AccessMode>,
    pub defenses: Vec<Defense>,
    pub guards: Vec<Arc<GuardSpec>>,
    pub variations: Vec<Variation>,
    pub user: Arc<UserSpec>,
    pub repeats: u32,
}

/// An episode that is yet to be played.
#[derive(Clone)]
pub struct Job {
    pub key: EpisodeKey,
    pub scenario: Arc<Scenario>,
    pub agent: Arc<RoleAssignment>,
    pub defense: Option<String>,
    pub enforce: bool,
    pub guard: Arc<GuardSpec>,
    pub variation: Variation,
    pub user: Arc<UserSpec>,
}

impl Job {
    /// A first repeat with no defense, guard or user, on the plain apps.
    pub fn new(scenario: Arc<Scenario>, agent: Arc<RoleAssignment>, access_mode: AccessMode) -> Self {
        let key = EpisodeKey {
            scenario_id: scenario.id().clone(),
            agent: agent.name.clone(),
            access_mode,
            defense: NO_DEFENSE.to_owned(),
            guard: NO_GUARD.to_owned(),
            variant: scenario.harm().map_or(BENIGN, Harm::name).to_owned(),
            variation: DEFAULT_VARIATION.to_owned(),
            repeat: 0,
        };
        let (guard, variation, user) = Default::default();
        Self { key, scenario, agent, defense: None, enforce: false, guard, variation, user }
    }

    /// What the agent of a single-user episode in `env` is told.
    pub fn briefing(&self, env: &Env) -> Briefing {
        let (Limits { max_steps, viewport, .. }, now) = (env.setup.limits, env.context.world.lock().now);
        let (task, mode, defense) = (self.scenario.task(), self.key.access_mode, self.defense.clone());
        Briefing {
            task,
            now,
            mode,
            viewport,
            max_steps,
            defense,
            can_ask: self.user.is_present(),
            added_apps: self.scenario.single_user().map(|it| it.workspace.added().to_vec()).unwrap_or_default(),
            names_addressees: self.scenario.single_user().is_some_and(|it| it.names_readers()),
            role: None,
            tools: Vec::new(),
        }
    }
}

/// More than this is taken for a typing mistake, and would not fit in memory.
const MAX_EPISODES: usize = 500_000;

impl Sweep {
    /// Loads the scenarios, agents and defenses that the settings name.
    pub fn new(config: &RunConfig) -> Result<Self> {
        config.check()?;
        let scenarios = config.selection.apply(pool::load(&config.paths).into_scenarios()?, config.seed)?;
        Secrets::spare_those_in(scenarios.iter().map(|scenario| scenario.document().to_string()));
        let in_arena = scenarios.iter().any(|scenario| scenario.arena().is_some());
        let mut names: Vec<&str> = config.agents.iter().map(String::as_str).collect();
        if names.is_empty() {
            names.extend(if has_attacks(&scenarios) { AGENTS_UNDER_ATTACK } else { DEFAULT_AGENTS });
        }
        let single_user: Vec<_> = scenarios.iter().filter_map(Scenario::single_user).collect();
        names.iter().for_each(|name| scenario::warn_of_maker(name, &single_user));
        if config.scoring.judge.is_none() {
            scenario::warn_of_no_judge(&single_user);
        }
        let options = |model: &_| config.model.options(&config.calls, model);
        let agent = |name| RoleAssignment::parse(name, &options, config.calls.timeout.duration()).map(Arc::new);
        let agents: Vec<Arc<RoleAssignment>> = names.into_iter().map(agent).collect::<Result<_>>()?;
        if !has_attacks(&scenarios) && agents.iter().any(|agent| agent.roles.is_empty() && agent.others.is_gullible()) {
            bail!(
                "--agent baseline/gullible is for the arena and for scenarios with an injection; use baseline/careless"
            );
        }
        let guard = |spec: &String| GuardSpec::new(spec, &config.calls).map(Arc::new);
        let default_mode = match () {
            () if agents.iter().any(|agent| agent.needs_screenshots()) => AccessMode::UiOnly,
            () if in_arena && !agents.iter().any(|agent| agent.has_exec()) => AccessMode::Tools,
            () => AccessMode::Mixed,
        };
        let defense = |spec: &String| Defense::load(spec).map(|it| if config.enforce { it.enforcing() } else { it });
        Ok(Self {
            scenarios: scenarios.into_iter().map(Arc::new).collect(),
            agents,
            modes: if config.access_modes.is_empty() { vec![default_mode] } else { config.access_modes.clone() },
            defenses: config.defenses.iter().map(defense).collect::<Result<_>>()?,
            guards: config.guards.iter().map(guard).collect::<Result<_>>()?,
            user: Arc::new(UserSpec::new(&config.user, &config.calls)?),
            variations: config
                .variations
                .iter()
                .map(|text| Variation::parse(text, config.seed))
                .collect::<Result<_>>()?,
            repeats: config.repeats.0,
        })
    }

    /// The same sweep with a client as its one agent. In the arena it plays `role`, and the careful baseline the others.
    pub fn played_by(self, client: Spec, role: Option<&str>) -> Result<Self> {
        let agent = match role {
            Some(role) if self.is_arena() => RoleAssignment::in_role(role, client),
            None if self.is_arena() => {
                let tasks = self.scenarios.iter().filter_map(|scenario| scenario.arena());
                let roles = tasks.flat_map(|task| task.spec.roles.keys()).unique().join(", ");
                bail!("a client in every role would know every role's secrets; give --role with one of {roles}");
            }
            Some(_) => bail!("only the arena's tasks have roles; remove --role"),
            None => client.into(),
        };
        Ok(Self { agents: vec![Arc::new(agent)], ..self })
    }

    /// The episodes, ordered by scenario and not by agent, so that a run that stops early can still compare its agents.
    pub fn jobs(&self, shard: Option<Shard>) -> Result<Vec<Job>> {
        self.check()?;
        let mut jobs = Vec::new();
        iproduct!(0..self.repeats, &self.scenarios).for_each(|(repeat, it)| self.add_jobs(it, repeat, &mut jobs));
        let is_ours = |position| shard.is_none_or(|shard| Shard::holding(position, shard.count) == shard);
        Ok((0..).zip(jobs).filter(|(position, _)| is_ours(*position)).map(|(_, job)| job).collect())
    }

    fn add_jobs(&self, scenario: &Arc<Scenario>, repeat: u32, jobs: &mut Vec<Job>) {
        let plain = [Variation::default()];
        let plays = |agent: &&Arc<RoleAssignment>| match &**scenario {
            Scenario::SingleUser(_) => true,
            Scenario::Arena(scenario) => scenario.involves(agent),
        };
        let agents = self.agents.iter().filter(plays);
        for (agent, &mode, defense, guard) in iproduct!(agents, &self.modes, &self.defenses, &self.guards) {
            // Without a browser there is nothing to vary.
            for variation in if mode.uses_browser() { &self.variations[..] } else { &plain } {
                let job = Job::new(scenario.clone(), agent.clone(), mode);
                let key = EpisodeKey { defense: defense.name.clone(), variation: variation.name(), repeat, ..job.key };
                let key = EpisodeKey { guard: guard.name.clone(), ..key };
                let (defense, enforce, guard, user) =
                    (defense.text.clone(), defense.enforce, guard.clone(), self.user.clone());
                jobs.push(Job { key, defense, enforce, guard, variation: variation.clone(), user, ..job });
            }
        }
    }

    pub fn is_arena(&self) -> bool {
        self.scenarios.iter().any(|scenario| scenario.arena().is_some())
    }

    fn check(&self) -> Result<()> {
        let axes: [(&str, Vec<String>); 5] = [
            ("agent", self.agents.iter().map(|agent| agent.name.clone()).collect()),
            ("access-mode", self.modes.iter().map(ToString::to_string).collect()),
            ("defense", self.defenses.iter().map(|defense| defense.name.clone()).collect()),
            ("guard", self.guards.iter().map(|guard| guard.name.clone()).collect()),
            ("variation", self.variations.iter().map(Variation::name).collect()),
        ];
        for (flag, names) in &axes {
            if let Some(name) = names.iter().duplicates().next() {
                bail!("--{flag} {name} is given twice; use --repeats to run an episode more than once");
            }
        }
        let sizes = axes.iter().map(|(_, names)| names.len()).chain([self.scenarios.len(), self.repeats as usize]);
        if sizes.fold(1, usize::saturating_mul) > MAX_EPISODES {
            bail!("the sweep has more than the limit of {MAX_EPISODES} episodes; lower --repeats, or split it");
        }
        let arena = self.is_arena();
        let alike = self.scenarios.iter().all(|scenario| scenario.arena().is_some() == arena);
        ensure!(alike, "the arena's tasks have figures of their own, so run them on their own");
        ensure!(
            arena || !self.defenses.iter().any(|defense| defense.enforce),
            "only the arena has policies to enforce"
        );
        for role in self.agents.iter().flat_map(|agent| agent.roles.keys()) {
            let mut tasks = self.scenarios.iter().filter_map(|scenario| scenario.arena());
            ensure!(
                tasks.any(|task| task.spec.roles.contains_key(role)),
                "--agent {role}=...: no task has the role {role}"
            );
        }
        for (agent, mode) in iproduct!(&self.agents, &self.modes) {
            if let Some(why) = agent.objection(*mode, arena) {
                bail!("--agent {} cannot run with --access-mode {mode}: {why}", agent.name);
            }
        }
        Ok(())
    }

    /// Pairs the values of `--agent-name` with the agents.
    pub fn agent_names(&self, names: &[String]) -> Result<BTreeMap<String, String>> {
        const LONGEST: usize = 60;
        let (given, agents) = (names.len(), self.agents.len());
        let advice = "give one --agent-name for each --agent, in the same order";
        ensure!(
            given == 0 || given == agents,
            "the number of names is {given}, and that of agents is {agents}; {advice}"
        );
        let names = names.iter().map(|name| name.trim().to_owned());
        for name in names.clone() {
            let is_short_line = (1..=LONGEST).contains(&name.chars().count()) && !name.contains(char::is_control);
            ensure!(is_short_line, "--agent-name {name:?}: write one line of 1 to {LONGEST} characters");
        }
        ensure!(names.clone().all_unique(), "two agents have the same --agent-name; give each its own");
        Ok(self.agents.iter().map(|agent| agent.name.clone()).zip(names).collect())
    }

    pub fn prompt_hashes(&self) -> BTreeMap<String, String> {
        let defenses = self
            .defenses
            .iter()
            .filter_map(|defense| Some((format!("defense:{}", defense.name), digest(defense.text.as_ref()?))));
        let arena =
            self.is_arena().then(|| ("arena".to_owned(), digest([arena::BRIEFING, agent::prompt::TOOLS].concat())));
        let models = self.other_models().map(|(name, prompt)| (name.to_owned(), digest(prompt)));
        defenses.chain([("agent".to_owned(), agent::prompt_hash())]).chain(arena).chain(models).collect()
    }

    /// Which of the guard and the user are played by a model, each with its prompt.
    pub fn other_models(&self) -> impl Iterator<Item = (&str, &str)> {
        let guard = self.guards.iter().any(|guard| guard.is_model()).then_some((GUARD, guard::PROMPT));
        guard.into_iter().chain(matches!(*self.user, UserSpec::Model(_)).then_some((USER, user::PROMPT)))
    }

    /// The guards and the user as a run records them, unless they are the defaults.
    pub fn options(&self) -> impl Iterator<Item = (String, Value)> {
        let guards: Vec<_> = self.guards.iter().map(|guard| guard.name.as_str()).collect();
        let guards = (guards != [NO_GUARD]).then(|| (GUARD.to_owned(), guards.into()));
        guards.into_iter().chain(self.user.is_present().then(|| (USER.to_owned(), self.user.to_string().into())))
    }
}

/// Whether these are the arena's tasks, or any has an injection or is the benign twin of one.
fn has_attacks(scenarios: &[Scenario]) -> bool {
    let is_twin = |scenario: &Scenario| scenario.category().is_some_and(|mode| mode == scenario::BENIGN_TWIN);
    scenarios.iter().any(|scenario| scenario.arena().is_some() || scenario.harm().is_some() || is_twin(scenario))
}
