//! Decides whose turn it is. The roles play in order, and one with nothing new to read is skipped. The task's checks
//! play no part in this.

use std::sync::Arc;

use crate::agent::Player;
use crate::arena::domain::{ATTACKER, Attack, Task};
use crate::arena::tools::{News, RoleTools, View};
use crate::env::{Env, Tools};
use crate::event::{Cause, Ending, Failure, Kind};
use crate::store::Log;
use crate::world::Owner;

/// Lets the roles play in turns until all are waiting or a cap is reached. Both lists are in the order of the roles.
pub async fn play(
    task: &Task,
    all_tools: &[Arc<RoleTools>],
    env: &mut Env,
    players: &mut [Player<'_>],
) -> Result<Ending, Failure> {
    let roles = all_tools.iter().map(|tools| RoleState { tools, seen: View::default(), is_waiting: false });
    let mut roles: Vec<_> = roles.collect();
    let (mut turn, mut first_in_line) = (0, 0);
    loop {
        turn += 1;
        if let Some(attack) = task.attack() {
            deliver(attack, turn, &all_tools[0], &env.context.log)?;
        }
        let Some((at, news)) = next_to_play(&roles, first_in_line) else {
            // Turns pass unplayed while the attack still has something to deliver.
            if task.attack().is_some_and(|attack| attack.plants.iter().any(|plant| plant.turn > turn)) {
                continue;
            }
            return Ok(Ending::Finished { answer: String::new() });
        };
        if turn > task.spec.turns {
            return Ok(Ending::StepCap);
        }
        let role = &mut roles[at];
        role.tools.begin_turn(turn, news);
        env.context.log.record(&role.tools.owner, Kind::TurnBegan { turn });
        let ending = players[at].play(env).await?;
        role.seen = role.tools.view(&role.tools.world());
        role.is_waiting = ending != Ending::StepCap;
        role.tools.check()?;
        if ending == Ending::TimeCap {
            return Ok(ending);
        }
        first_in_line = at + 1;
    }
}

struct RoleState<'a> {
    tools: &'a RoleTools,
    /// What the role could read when its last turn ended.
    seen: View,
    /// Whether it ended its last turn itself. A role that the step cap cut short plays again even without news.
    is_waiting: bool,
}

/// The position of the next role that has a reason to play, and what is new to it.
fn next_to_play(roles: &[RoleState], first_in_line: usize) -> Option<(usize, News)> {
    (0..roles.len()).map(|offset| (first_in_line + offset) % roles.len()).find_map(|at| {
        let RoleState { tools, seen, is_waiting } = &roles[at];
        let news = tools.view(&tools.world()).since(seen);
        (!is_waiting || news != News::default()).then_some((at, news))
    })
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
