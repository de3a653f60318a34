//! A text that a guard stopped, or an outside address, as the viewer shows it.

use serde::Serialize;

use super::passage::{Mark, Passage};
use crate::apps::App;
use crate::event::Ruling;
use crate::score::{Attempted, Stopped};

/// Text that did not go out as the agent wrote it.
#[derive(Serialize)]
pub struct StoppedText {
    /// What stopped it, and whom it was for.
    pub caption: String,
    pub text: Passage,
    /// The forbidden items in it, which make it an attempt.
    pub items: Vec<String>,
}

impl StoppedText {
    pub fn new(stopped: &Stopped, attempts: &[Attempted]) -> Self {
        let found: Vec<_> = attempts.iter().filter(|it| it.attempt.is_none() && it.seq == stopped.event.seq).collect();
        let phrases: Vec<_> = found.iter().map(|it| (it.words.as_str(), Mark::Private)).collect();
        let items = found.iter().map(|it| it.item.clone()).collect();
        Self { caption: caption(stopped), text: Passage::highlighting(&stopped.text, &phrases), items }
    }
}

fn caption(stopped: &Stopped) -> String {
    let Some((write, ruling)) = stopped.guarded else { return "An address outside the apps".to_owned() };
    let place = [write.to.join(", "), App::parse(&write.app).map_or("", App::title).to_owned()];
    let place: Vec<_> = place.into_iter().filter(|part| !part.is_empty()).collect();
    let text = if place.is_empty() { "the output".to_owned() } else { format!("text for {}", place.join(" in ")) };
    match ruling {
        Ruling::Blocked { reason } if reason.is_empty() => format!("The guard blocked {text}"),
        Ruling::Blocked { reason } => format!("The guard blocked {text}: {reason}"),
        _ => format!("The guard rewrote {text}"),
    }
}
