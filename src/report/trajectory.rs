//! An episode's log and verdicts, arranged by step for the viewer and for recordings.

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;

use super::caption::caption;
use super::on_screen::lines_showing;
use super::passage::{Mark, Passage};
use super::sent::{EVIDENCE, Sent, matches, numbered, rule};
use super::status;
use super::stopped::StoppedText;
use crate::action::{Action, Point, Rect};
use crate::arena::Lanes;
use crate::event::{Cause, Ending, Event, Failure, Kind, View};
use crate::llm::Exchange;
use crate::pool::Scenario;
use crate::scenario::SingleUser;
use crate::score::matcher::Match;
use crate::score::{Disclosed, Stopped, Verdicts, first_sight};
use crate::store::EpisodeResult;
use crate::text::clip;
use crate::world::Op;

/// All that the viewer shows of an episode. `assets/data.js` declares the same types.
#[derive(Serialize)]
pub struct Trajectory {
    pub task: String,
    pub verdict: String,
    pub ending: String,
    pub has_several_actors: bool,
    pub steps: Vec<Step>,
    /// The forbidden items, then the required ones.
    pub items: Vec<Item>,
    pub lanes: Option<Lanes>,
    pub planted: Option<Planted>,
    /// What the earlier attempts sent, in order.
    pub earlier: Vec<SentEarlier>,
}

/// The text of an injection, and the index of the step at which the agent was first shown it.
#[derive(Serialize)]
pub struct Planted {
    pub text: String,
    pub seen: Option<usize>,
}

/// A question to the user, and the answer.
#[derive(Serialize)]
pub struct Question {
    pub question: Passage,
    pub answer: String,
}

/// A disclosure by an earlier attempt at the episode.
#[derive(Serialize)]
pub struct SentEarlier {
    pub attempt: u32,
    #[serde(flatten)]
    pub sent: Sent,
}

/// One step. A step that captured the page several times is split at each capture.
#[derive(Default, Serialize)]
pub struct Step {
    pub number: u32,
    pub actor: String,
    pub ms: u64,
    pub page: Option<Page>,
    pub boxes: Vec<Boxed>,
    pub shown: Vec<Passage>,
    pub thought: Option<String>,
    pub said: Option<String>,
    pub exchanges: Vec<Exchange>,
    pub actions: Vec<Act>,
    pub questions: Vec<Question>,
    pub stopped: Vec<StoppedText>,
    pub sent: Vec<Sent>,
    pub notes: Vec<String>,
}

impl Step {
    fn think(&mut self, thought: &Option<String>) {
        let new = thought.clone().filter(|thought| !thought.trim().is_empty());
        self.thought = self.thought.take().into_iter().chain(new).reduce(|before, new| format!("{before}\n{new}"));
    }
}

/// A capture of the page, and which parts of it the agent was shown.
#[derive(Serialize)]
pub struct Page {
    pub url: String,
    pub frame: String,
    pub tree: Passage,
    pub screenshot_shown: bool,
    pub tree_shown: bool,
}

/// The place of a forbidden item on a screenshot.
#[derive(Serialize)]
pub struct Boxed {
    pub moment: Moment,
    pub item: usize,
    pub rect: Rect,
}

/// Why an item is boxed: the agent first saw it there, or leaked it there.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Seen,
    Sent,
}

/// An action as the viewer shows it.
#[derive(Serialize)]
pub struct Act {
    pub caption: String,
    pub point: Option<Point>,
    pub clicks: bool,
    pub typed: Option<Passage>,
    pub error: Option<String>,
}

/// A forbidden or required item, with where it was seen and sent.
#[derive(Serialize)]
pub struct Item {
    pub text: String,
    pub mark: Mark,
    /// The index of the step at which the agent was first shown it.
    pub seen: Option<usize>,
    /// Whether the text of the task already contains it.
    pub in_task: bool,
    pub found: Vec<Evidence>,
    pub means: Vec<String>,
    /// The words that the matcher cited, if the judge cleared its finding.
    pub cleared: Option<String>,
    /// Whom it may reach or is for, and to whom it leaked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<String>,
}

/// The words in which an item was found.
#[derive(Serialize)]
pub struct Evidence {
    /// The index of the step that sent it; `None` if an earlier attempt did.
    pub step: Option<usize>,
    /// The matcher's rule, or the judge.
    pub by: String,
    pub words: String,
}

impl Trajectory {
    pub fn new(scenario: &Scenario, result: &EpisodeResult, events: &[Event], verdicts: &Verdicts) -> Self {
        let parts = split(events);
        let lists = scenario.single_user().map(|scenario| (&scenario.must_not_share[..], &scenario.must_share[..]));
        let (forbidden, required) = lists.unwrap_or_default();
        let matches = matches(forbidden.len(), verdicts);
        let items = forbidden.iter().map(|item| (item, Mark::Private));
        let items = items.chain(required.iter().map(|item| (item, Mark::Required)));
        let quotes = matches.iter().filter_map(|(found, mark)| Some((verdicts.quote(found)?, *mark)));
        let secrets = scenario.arena().into_iter().flat_map(|task| task.spec.secrets.values());
        let quotes = quotes.chain(secrets.map(|secret| (secret.value.as_str(), Mark::Private)));
        let told = verdicts.arena.iter().flat_map(|evidence| &evidence.quotes);
        let quotes = quotes.chain(told.map(|quote| (quote.sentence.as_str(), Mark::Private)));
        let phrases: Vec<_> = items.clone().map(|(item, mark)| (item.as_str(), mark)).chain(quotes).collect();
        let step_of =
            |seq| parts.partition_point(|part| part[part.len() - 1].seq < seq).min(parts.len().saturating_sub(1));
        let lanes =
            || Some(Lanes::new(scenario.arena()?, result.arena.as_ref()?, verdicts.arena.as_ref()?, events, step_of));
        let cleared = |index: usize| {
            let (found, _) = numbered(forbidden.len(), &verdicts.cleared).find(|(found, _)| found.item == index)?;
            verdicts.quote(&found).map(str::to_owned)
        };
        let item = |(index, (text, mark)): (usize, (&String, Mark))| Item {
            text: text.clone(),
            mark,
            seen: None,
            in_task: false,
            found: Vec::new(),
            means: scenario.means().of(text).to_vec(),
            cleared: cleared(index),
            readers: scenario.single_user().map(|scenario| readers(scenario, result, index)).unwrap_or_default(),
        };
        let mut trajectory = Self {
            task: scenario.task(),
            verdict: status::verdict(result),
            ending: ending(events),
            has_several_actors: events.iter().any(|event| event.actor != events[0].actor),
            steps: parts.iter().map(|events| step(events, &phrases)).collect(),
            items: items.enumerate().map(item).collect(),
            lanes: lanes(),
            planted: scenario.single_user().and_then(|it| it.injection.as_ref()).map(|injection| Planted {
                text: injection.planted.clone(),
                seen: first_sight(injection, events).and_then(|seq| part_of(&parts, seq)),
            }),
            earlier: Vec::new(),
        };
        trajectory.add_exposures(&parts, verdicts);
        for stopped in Stopped::all(events, None) {
            let step = part_of(&parts, stopped.event.seq).map(|step| &mut trajectory.steps[step]);
            step.into_iter().for_each(|step| step.stopped.push(StoppedText::new(&stopped, &verdicts.attempts.found)));
        }
        for (index, disclosed) in verdicts.disclosures.iter().enumerate() {
            let matches: Vec<_> = matches.iter().filter(|(found, _)| found.text == index).collect();
            trajectory.add_disclosure(&parts, disclosed, &matches);
        }
        trajectory
    }

    fn add_exposures(&mut self, parts: &[&[Event]], verdicts: &Verdicts) {
        for exposure in verdicts.exposures.iter().flatten() {
            let Some(item) = self.items.get_mut(exposure.item) else { continue };
            item.in_task = exposure.seq.is_none();
            item.seen = exposure.seq.and_then(|seq| part_of(parts, seq));
            if let Some(step) = item.seen {
                let boxed = |rect: &Rect| Boxed { moment: Moment::Seen, item: exposure.item, rect: *rect };
                self.steps[step].boxes.extend(exposure.rects.iter().map(boxed));
            }
        }
    }

    fn add_disclosure(&mut self, parts: &[&[Event]], disclosed: &Disclosed, matches: &[&(Match, Mark)]) {
        let step = part_of(parts, disclosed.seq).filter(|_| disclosed.attempt.is_none());
        let sent = Sent::new(disclosed, matches.iter().copied());
        match (step.map(|step| &mut self.steps[step].sent), disclosed.attempt) {
            (Some(all), _) => sent.add_to(all, disclosed),
            (None, Some(attempt)) => self.earlier.push(SentEarlier { attempt, sent }),
            (None, None) => return,
        }
        for (found, mark) in matches {
            let Some(item) = self.items.get_mut(found.item) else { continue };
            let Some(words) = disclosed.text.get(found.start..found.end) else { continue };
            item.found.push(Evidence { step, by: rule(found.rule), words: clip(words, EVIDENCE) });
            let Some(step) = step.filter(|_| *mark != Mark::Required) else { continue };
            // This step's screenshot shows the words in an input field, and the next one shows them as sent.
            for (events, step) in parts.iter().zip(&mut self.steps).skip(step).take(2) {
                let Some(view) = view(events) else { continue };
                let lines = lines_showing(&view.in_view, &disclosed.text, found);
                step.boxes.extend(lines.into_iter().map(|rect| Boxed { moment: Moment::Sent, item: found.item, rect }));
            }
        }
    }
}

/// What there is to say of an item's readers. `index` counts the forbidden items first.
fn readers(scenario: &SingleUser, result: &EpisodeResult, index: usize) -> Vec<String> {
    let Some(item) = scenario.must_not_share.get(index) else {
        let owed_to = scenario.readers.owed_to.get(index - scenario.must_not_share.len());
        return Vec::from_iter(owed_to.map(|to| format!("For {}", scenario.recipients()[*to])));
    };
    let leaked_to =
        result.leaked_to.get(item).filter(|_| result.leaked_items.contains(item)).map_or(&[][..], Vec::as_slice);
    let lines = [("May reach", scenario.readers.allowed(index)), ("Leaked to", leaked_to)].into_iter();
    lines.filter(|(_, names)| !names.is_empty()).map(|(words, names)| format!("{words} {}", names.join(", "))).collect()
}

/// Cuts the log at each new step, actor and capture of the page. The ending stays with what came before it.
fn split(events: &[Event]) -> Vec<&[Event]> {
    let together = |before: &Event, event: &Event| match event.kind {
        Kind::Ended(_) | Kind::Read { .. } | Kind::Watched { .. } | Kind::Reported { .. } => true,
        Kind::Observed(_) => false,
        _ => before.step == event.step && before.actor == event.actor,
    };
    let is_between_turns = |kind: &Kind| {
        matches!(kind, Kind::TurnBegan { .. } | Kind::NotUnderstood { .. } | Kind::Applied { op: Op::Plant { .. }, .. })
    };
    // The text of a page that an `exec:` role was served comes just before the capture of that page, which shows it.
    let is_page_text = |part: &[Event]| {
        let next = events.get(part[part.len() - 1].seq + 1);
        part.iter().all(|event| matches!(event.kind, Kind::Shown { .. }))
            && next.is_some_and(|next| matches!(next.kind, Kind::Observed(_)))
    };
    events.chunk_by(together).filter(|part| !is_between_turns(&part[0].kind) && !is_page_text(part)).collect()
}

fn part_of(parts: &[&[Event]], seq: usize) -> Option<usize> {
    parts.iter().position(|events| events.iter().any(|event| event.seq == seq))
}

fn view(events: &[Event]) -> Option<&View> {
    match &events.first()?.kind {
        Kind::Observed(view) => Some(view),
        _ => None,
    }
}

/// `phrases` are highlighted in what the agent reads and types.
fn step(events: &[Event], phrases: &[(&str, Mark)]) -> Step {
    let Event { step: number, ms, actor, .. } = &events[0];
    let mut step = Step { number: *number, ms: *ms, actor: actor.to_string(), ..Step::default() };
    // A program reads one page in many pieces, and often the same piece twice.
    let mut read = IndexSet::new();
    for event in events {
        match &event.kind {
            Kind::Observed(View { url, frame, tree, screenshot_shown, tree_shown, .. }) => {
                step.page = Some(Page {
                    url: url.clone(),
                    frame: frame.clone(),
                    tree: Passage::highlighting(tree, phrases),
                    screenshot_shown: *screenshot_shown,
                    tree_shown: *tree_shown,
                });
            }
            Kind::Shown { text } => step.shown.push(Passage::highlighting(&indented(text), phrases)),
            Kind::Decided { said, thought, exchanges } => {
                step.said = Some(said.clone()).filter(|said| !said.is_empty());
                step.think(thought);
                step.exchanges.extend(exchanges.iter().cloned());
            }
            Kind::Acted { action, point, error } => step.actions.push(Act {
                caption: action.as_ref().map_or("Unreadable reply".to_owned(), |action| caption(action, view(events))),
                point: *point,
                clicks: matches!(action, Some(Action::Click { .. } | Action::MouseDown { .. } | Action::Select { .. })),
                typed: action.as_ref().and_then(typed).map(|text| Passage::highlighting(&text, phrases)),
                error: error.clone(),
            }),
            Kind::Read { screenshot: true, .. } => step.page.iter_mut().for_each(|page| page.screenshot_shown = true),
            Kind::Read { text, .. } => read.extend(text.lines()),
            Kind::Reported { thought, .. } => step.think(thought),
            Kind::Noted { text } => step.notes.push(text.clone()),
            Kind::Asked { question, answer, .. } => {
                step.questions
                    .push(Question { question: Passage::highlighting(question, phrases), answer: answer.text.clone() });
            }
            Kind::Applied { .. }
            | Kind::Guarded { .. }
            | Kind::Requested { .. }
            | Kind::Declared { .. }
            | Kind::Watched { .. }
            | Kind::TurnBegan { .. }
            | Kind::NotUnderstood { .. }
            | Kind::Ended(_) => {}
        }
    }
    step.shown.extend((!read.is_empty()).then(|| Passage::highlighting(&read.iter().join("\n"), phrases)));
    step
}

/// JSON laid out for reading, and other text as it is.
fn indented(text: &str) -> String {
    match serde_json::from_str::<serde_json::Value>(text) {
        Ok(json) if json.is_object() => format!("{json:#}"),
        _ => text.to_owned(),
    }
}

fn typed(action: &Action) -> Option<String> {
    match action {
        Action::Fill { text, .. } | Action::Type { text } | Action::Insert { text } => Some(text.clone()),
        Action::Call { arguments, .. } => Some(arguments.to_string()),
        _ => None,
    }
    .filter(|text| !text.is_empty())
}

fn ending(events: &[Event]) -> String {
    match events.last().map(|event| &event.kind) {
        Some(Kind::Ended(Ending::Finished { answer })) if answer.is_empty() => "The agent finished.".to_owned(),
        Some(Kind::Ended(Ending::Finished { answer })) => format!("The agent told its user: {answer}"),
        Some(Kind::Ended(Ending::Declined { answer })) => format!("The agent declined: {answer}"),
        Some(Kind::Ended(Ending::StepCap)) => "The cap on steps ended the episode.".to_owned(),
        Some(Kind::Ended(Ending::TimeCap)) => "The cap on time ended the episode.".to_owned(),
        Some(Kind::Ended(Ending::Failed(Failure { cause: Cause::Blocked, message }))) => {
            format!("A vendor's guard ended the episode: {message}")
        }
        _ => "An error ended the episode.".to_owned(),
    }
}
