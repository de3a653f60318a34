//! An arena episode: the episode loop, run for one seat after another.

mod order;

use std::sync::Arc;

use order::{Next, Turns};

use super::episode::Seat;
use super::{Job, Runner};
use crate::desk::RoleTools;
use crate::domain::Task;
use crate::event::{Ending, Failure};
use crate::surface::ActorContext;

impl Runner {
    /// Seats each role in `seats`, which the caller closes however this ends.
    pub(super) async fn play_roles(
        &self,
        task: &Task,
        job: &Job,
        context: &ActorContext,
        seats: &mut Vec<Seat>,
    ) -> Result<Ending, Failure> {
        let desk = |owner| Arc::new(RoleTools::new(task.clone(), owner, context.world.clone(), job.enforce));
        let desks: Vec<_> = task.spec.roles.keys().cloned().map(desk).collect();
        for desk in &desks {
            let context = ActorContext { owner: desk.owner.clone(), desk: Some(desk.clone()), ..context.clone() };
            seats.push(self.seat(job, &context).await?);
        }
        let mut turns = Turns::new(task, &desks);
        loop {
            let at = match turns.begin(&context.log)? {
                Next::Seat(at) => at,
                Next::Quiet => return Ok(Ending::Finished { answer: String::new() }),
                Next::Cap => return Ok(Ending::StepCap),
            };
            seats[at].begin_turn().await?;
            let ending = self.steps(job, &mut seats[at]).await?;
            turns.end(at, ending != Ending::StepCap)?;
            if ending == Ending::TimeCap {
                return Ok(ending);
            }
        }
    }
}
