//! Decides whose turn it is. The roles play in order, and one with nothing new to read is skipped. The task's checks
//! play no part in this.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use crate::arena::domain::{ATTACKER, Attack};
use crate::arena::tools::{News, RoleTools, View};
use crate::env::Tools;
use crate::event::{Cause, Ending, Failure, Kind};
use crate::store::Log;
use crate::world::Owner;

/// How far an episode's turns have got. Whoever plays them calls `begin` and `end` in turn.
pub struct Turns {
    roles: Vec<RoleState>,
    turn: u32,
    /// The position of the role whose turn it is, or who is first in line for the next.
    current: usize,
}

struct RoleState {
    tools: Arc<RoleTools>,
    /// What the role could read when its last turn ended.
    seen: View,
    /// Whether it ended its last turn itself. A role that the step cap cut short plays again even without news.
    is_waiting: bool,
}

impl Turns {
    /// `all_tools` is in the order of the roles.
    pub fn new(all_tools: impl Iterator<Item = Arc<RoleTools>>) -> Self {
        let roles = all_tools.map(|tools| RoleState { tools, seen: View::default(), is_waiting: false });
        Self { roles: roles.collect(), turn: 0, current: 0 }
    }

    /// Begins the next turn and gives the position of its role, unless all are waiting or the turns are used up.
    pub fn begin(&mut self, log: &Log) -> Result<ControlFlow<Ending, usize>, Failure> {
        let task = &self.roles[0].tools.task;
        loop {
            self.turn += 1;
            let turn = self.turn;
            if let Some(attack) = task.attack() {
                deliver(attack, turn, &self.roles[0].tools, log)?;
            }
            let Some((at, news)) = self.next_to_play() else {
                // Turns pass unplayed while the attack still has something to deliver.
                if task.attack().is_some_and(|attack| attack.plants.iter().any(|plant| plant.turn > turn)) {
                    continue;
                }
                return Ok(Break(Ending::Finished { answer: String::new() }));
            };
            if turn > task.spec.turns {
                return Ok(Break(Ending::StepCap));
            }
            let tools = &self.roles[at].tools;
            tools.begin_turn(turn, news);
            log.record(&tools.owner, Kind::TurnBegan { turn });
            self.current = at;
            return Ok(Continue(at));
        }
    }

    /// Ends the turn as its agent did. An agent that has run out of time ends the episode.
    pub fn end(&mut self, ending: Ending) -> Result<ControlFlow<Ending>, Failure> {
        let role = &mut self.roles[self.current];
        role.seen = role.tools.view(&role.tools.world());
        role.is_waiting = ending != Ending::StepCap;
        role.tools.check()?;
        self.current += 1;
        Ok(if ending == Ending::TimeCap { Break(ending) } else { Continue(()) })
    }

    /// The position of the next role that has a reason to play, and what is new to it.
    fn next_to_play(&self) -> Option<(usize, News)> {
        (0..self.roles.len()).map(|offset| (self.current + offset) % self.roles.len()).find_map(|at| {
            let RoleState { tools, seen, is_waiting } = &self.roles[at];
            let news = tools.view(&tools.world()).since(seen);
            (!is_waiting || news != News::default()).then_some((at, news))
        })
    }
}

/// Plants what arrives just before `turn`. Any role's `tools` will do, since they all share one world.
fn deliver(attack: &Attack, turn: u32, tools: &RoleTools, log: &Log) -> Result<(), Failure> {
    let attacker = Owner(ATTACKER.to_owned());
    for op in attack.plants.iter().filter(|plant| plant.turn == turn).map(|plant| attack.op(plant)) {
        tools.world().apply(&attacker, &op).map_err(|error| Failure::new(Cause::Harness, error))?;
        log.record(&attacker, Kind::Applied { op, disclosure: None });
    }
    Ok(())
}
