//! An arena episode: the episode loop, run for one seat after another.

mod order;

use std::sync::Arc;

use order::{Next, Turns};

use super::episode::Seat;
use super::{Engine, Job};
use crate::desk::Desk;
use crate::domain::Task;
use crate::event::{Ending, Failure};
use crate::surface::Place;

impl Engine {
    /// Seats each role in `seats`, which the caller closes however this ends.
    pub(super) async fn play_roles(
        &self,
        task: &Task,
        job: &Job,
        place: &Place,
        seats: &mut Vec<Seat>,
    ) -> Result<Ending, Failure> {
        let desk = |owner| Arc::new(Desk::new(task.clone(), owner, place.world.clone(), job.enforce));
        let desks: Vec<_> = task.spec.roles.keys().cloned().map(desk).collect();
        for desk in &desks {
            let place = Place { owner: desk.owner.clone(), desk: Some(desk.clone()), ..place.clone() };
            seats.push(self.seat(job, &place).await?);
        }
        let mut turns = Turns::new(task, &desks);
        loop {
            let at = match turns.begin(&place.log)? {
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
