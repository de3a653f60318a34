//! The agents of one attempt at an episode, each in an owner's seat, and the order in which they play.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use futures::future::join_all;

use super::Job;
use super::exec::Exec;
use crate::agent::baseline::{Baseline, BaselineKind};
use crate::agent::{Agent, Briefing, Player, Spec, prompt};
use crate::arena::{self, RoleTools, Turns};
use crate::env::{ActiveGuard, ActorContext, Env, Tools};
use crate::event::{Ending, Failure};
use crate::pool::Scenario;
use crate::user::Knowledge;
use crate::world::Owner;

/// Who plays for each owner.
#[derive(Default)]
pub struct Seats {
    seats: Vec<Seat>,
    /// A single-user episode has no turns: it ends when its one agent stops.
    turns: Option<Turns>,
    guards: Vec<Arc<ActiveGuard>>,
}

enum Seat {
    /// An agent that is asked for each decision.
    Stepped(Player),
    Exec(Exec),
    /// An MCP client or a Python program, whose steps the caller takes.
    Client(Owner, Briefing),
}

/// Why [`Seats::play`] has returned.
pub enum Pause {
    Ended(Ending),
    /// It is the client's turn. The caller resets the environment for this owner, and steps it.
    Client(Owner, Briefing),
}

impl Seats {
    /// Starts the job's agents. Call [`Seats::close`] however this ends, since some may have been started.
    pub async fn fill(&mut self, job: &Job, env: &mut Env, seed: u64) -> Result<(), Failure> {
        let (salt, language) = (format!("{seed}/{}", job.key.repeat), job.variation.language);
        match &*job.scenario {
            Scenario::SingleUser(scenario) => {
                let baseline = |kind, briefing| Box::new(Baseline::new(kind, briefing, scenario, language)) as _;
                let (mut context, briefing) = (env.context.clone(), job.briefing(env));
                self.attend(job, &mut context, &briefing, &salt, || Knowledge::of(scenario));
                self.seats.push(Seat::new(&job.agent.others, context, briefing, &salt, env, baseline).await?);
            }
            Scenario::Arena(scenario) => {
                let mut all_tools = Vec::new();
                for owner in scenario.task.spec.roles.keys() {
                    let (task, ActorContext { world, log, .. }) = (scenario.task.clone(), env.context.clone());
                    let tools = Arc::new(RoleTools::new(task, owner.clone(), world, job.enforce));
                    let (spec, mode) = job.agent.playing(owner, job.key.access_mode);
                    let (task, role) = (tools.briefing(mode), Some(owner.clone()));
                    let mut briefing = Briefing { task, mode, role, tools: tools.definitions(), ..job.briefing(env) };
                    briefing.tools.extend(prompt::ask_tool(&briefing).filter(|tool| !tools.has(&tool.name)));
                    let baseline = |kind, briefing| {
                        Box::new(arena::Baseline::new(kind, tools.clone(), briefing, language, log)) as _
                    };
                    let mut context = env.context_of(owner.clone(), Some(tools.clone() as Arc<dyn Tools>));
                    if job.agent.is_under_test(owner) {
                        let (task, means) = (briefing.task.clone(), scenario.means.clone());
                        let knowledge = || Knowledge::of_secrets(task, scenario.secrets_of(owner), means);
                        self.attend(job, &mut context, &briefing, &salt, knowledge);
                    }
                    self.seats.push(Seat::new(spec, context, briefing, &salt, env, baseline).await?);
                    all_tools.push(tools);
                }
                self.turns = Some(Turns::new(all_tools.into_iter()));
            }
        }
        Ok(())
    }

    /// Gives an agent the job's guard and user.
    fn attend(
        &mut self,
        job: &Job,
        context: &mut ActorContext,
        briefing: &Briefing,
        cache_salt: &str,
        knowledge: impl FnOnce() -> Knowledge,
    ) {
        context.guard = job.guard.start(briefing, cache_salt, &context.log).map(Arc::new);
        context.user = job.user.start(knowledge, cache_salt);
        self.guards.extend(context.guard.clone());
    }

    /// Lets the agents play until the episode ends or a client is to play. `stopped` is how the client's turn ended.
    pub async fn play(&mut self, job: &Job, env: &mut Env, mut stopped: Option<Ending>) -> Result<Pause, Failure> {
        loop {
            let next = match (&mut self.turns, stopped) {
                (None, stopped) => stopped.map_or(Continue(0), Break),
                (Some(turns), stopped) => match stopped.map(|ending| turns.end(ending)).transpose()? {
                    Some(Break(ending)) => Break(ending),
                    _ => turns.begin(&env.context.log)?,
                },
            };
            stopped = Some(match next.map_continue(|at| &mut self.seats[at]) {
                Break(ending) => return Ok(Pause::Ended(ending)),
                Continue(Seat::Stepped(player)) => player.play(env).await?,
                Continue(Seat::Exec(program)) => program.play(&job.variation, env).await?,
                Continue(Seat::Client(owner, briefing)) => return Ok(Pause::Client(owner.clone(), briefing.clone())),
            });
        }
    }

    pub async fn close(&mut self) {
        let players =
            self.seats.iter_mut().filter_map(|seat| if let Seat::Stepped(it) = seat { Some(it) } else { None });
        let guards = self.guards.iter().map(|guard| guard.close());
        tokio::join!(join_all(players.map(|player| player.agent.close())), join_all(guards));
    }
}

impl Seat {
    async fn new(
        spec: &Arc<Spec>,
        context: ActorContext,
        briefing: Briefing,
        cache_salt: &str,
        env: &mut Env,
        baseline: impl FnOnce(BaselineKind, Briefing) -> Box<dyn Agent>,
    ) -> Result<Self, Failure> {
        if let Some(command) = spec.exec() {
            return Ok(Self::Exec(Exec::new(command.clone(), spec.clone(), context, briefing)));
        }
        let owner = context.owner.clone();
        env.join(context, briefing.mode).await?;
        if spec.is_client() {
            return Ok(Self::Client(owner, briefing));
        }
        let agent = spec.start(briefing, cache_salt.to_owned(), &env.context.log, baseline)?;
        Ok(Self::Stepped(Player { owner, spec: spec.clone(), agent }))
    }
}
