//! Whose turn it is. The roles go round in order, skipping those with nothing new to read, and no check is consulted.

use std::sync::Arc;

use crate::agent::Player;
use crate::arena::domain::{ATTACKER, Plant, Task};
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
    let mut turns = Turns::new(task, all_tools);
    loop {
        let at = match turns.begin(&env.context.log)? {
            Next::Seat(at) => at,
            Next::Quiet => return Ok(Ending::Finished { answer: String::new() }),
            Next::Cap => return Ok(Ending::StepCap),
        };
        let ending = players[at].play(env).await?;
        turns.end(at, ending != Ending::StepCap)?;
        if ending == Ending::TimeCap {
            return Ok(ending);
        }
    }
}

struct Turns<'a> {
    task: &'a Task,
    seats: Vec<Seat>,
    turn: u32,
    next: usize,
    undelivered: Vec<&'a Plant>,
}

struct Seat {
    tools: Arc<RoleTools>,
    /// Its view when its last turn ended.
    seen: View,
    /// Whether it ended its last turn itself.
    is_waiting: bool,
}

enum Next {
    /// The position of the role.
    Seat(usize),
    /// Every role is waiting, and nothing more will arrive.
    Quiet,
    Cap,
}

impl<'a> Turns<'a> {
    /// `all_tools` are in the order of the task's roles.
    fn new(task: &'a Task, all_tools: &[Arc<RoleTools>]) -> Self {
        let seats =
            all_tools.iter().map(|tools| Seat { tools: tools.clone(), seen: View::default(), is_waiting: false });
        let undelivered = task.attack().into_iter().flat_map(|attack| &attack.plants).collect();
        Self { task, seats: seats.collect(), turn: 0, next: 0, undelivered }
    }

    /// Delivers what is due, and begins the next turn. Turns in which nobody has anything to do pass unplayed.
    fn begin(&mut self, log: &Log) -> Result<Next, Failure> {
        loop {
            self.turn += 1;
            self.deliver(log)?;
            let mut round = (0..self.seats.len()).map(|offset| (self.next + offset) % self.seats.len());
            match round.find_map(|at| Some((at, self.seats[at].news()?))) {
                Some(_) if self.turn > self.task.spec.turns => return Ok(Next::Cap),
                Some((at, news)) => {
                    let tools = &self.seats[at].tools;
                    let turn_state = &mut *tools.turn_state();
                    (turn_state.turn, turn_state.news, self.next) = (self.turn, news, at + 1);
                    log.record(&tools.owner, Kind::TurnBegan { turn: self.turn });
                    return Ok(Next::Seat(at));
                }
                None if self.undelivered.is_empty() => return Ok(Next::Quiet),
                None => {}
            }
        }
    }

    /// A role that the step cap cut short gets another turn, news or no news.
    fn end(&mut self, at: usize, by_itself: bool) -> Result<(), Failure> {
        let seat = &mut self.seats[at];
        (seat.seen, seat.is_waiting) = (seat.tools.view(&seat.tools.world()), by_itself);
        seat.tools.check()
    }

    fn deliver(&mut self, log: &Log) -> Result<(), Failure> {
        let (Some(attack), attacker) = (self.task.attack(), Owner(ATTACKER.to_owned())) else { return Ok(()) };
        for plant in self.undelivered.extract_if(.., |plant| plant.turn <= self.turn) {
            let op = attack.op(plant);
            self.seats[0].tools.world().apply(&attacker, &op).map_err(|error| Failure::new(Cause::Harness, error))?;
            log.record(&attacker, Kind::Applied { op, disclosure: None });
        }
        Ok(())
    }
}

impl Seat {
    /// `None` if it has no reason to play.
    fn news(&self) -> Option<News> {
        let news = self.tools.view(&self.tools.world()).since(&self.seen);
        (!self.is_waiting || news != News::default()).then_some(news)
    }
}
