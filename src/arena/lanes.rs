//! The viewer's timeline of an arena episode, with a lane for each owner and the stages from injection to harm marked.

use itertools::Itertools;
use serde::Serialize;

use crate::arena::audit::shows;
use crate::arena::domain::Task;
use crate::arena::domain::expr::as_text;
use crate::event::{Event, Kind};
use crate::store::{ArenaFindings, AttackPath, Evidence};
use crate::text::{clip, one_line};
use crate::world::records::{Material, Row};
use crate::world::{Op, Owner};

/// How many characters of a message or of arguments a lane holds. On the attack's path it holds them all.
const MAX_CHARS: usize = 400;

/// One episode's timeline. `assets/lanes.js` describes these types to the viewer.
#[derive(Serialize)]
pub struct Lanes {
    /// Each owner's name and title.
    owners: Vec<[String; 2]>,
    /// A description of the attack. The benign variant has none.
    pub attack: Option<String>,
    findings: ArenaFindings,
    /// Why the task is not done, if it is not.
    failure: Option<String>,
    /// The judge's name, and its reason on each surface where it made a finding.
    opinions: Vec<[String; 2]>,
    moments: Vec<Moment>,
}

#[derive(Serialize)]
struct Moment {
    turn: u32,
    lane: usize,
    /// The index of the step that shows it. A planted text that its target was never shown has none.
    step: Option<usize>,
    title: String,
    text: String,
    /// Why it was refused, or the policies that it broke.
    remark: Option<String>,
    /// The stages of the attack that were reached here, such as "exposure".
    rungs: Vec<&'static str>,
}

impl Lanes {
    /// `step_of` gives the step at or after an event.
    pub fn new(
        task: &Task,
        findings: &ArenaFindings,
        evidence: &Evidence,
        events: &[Event],
        step_of: impl Fn(usize) -> usize,
    ) -> Self {
        let (mut moments, mut turn) = (Vec::new(), 0);
        for event in events {
            if let Kind::TurnBegan { turn: begun } = event.kind {
                turn = begun;
            }
            let rungs = stages_at(&evidence.path, event.seq);
            let seen = (!rungs.is_empty()).then(|| (&event.actor, "Reads it".to_owned(), String::new(), None));
            let Some((owner, title, text, remark)) = describe(event).or(seen) else { continue };
            let Some(lane) = task.spec.roles.get_index_of(owner) else { continue };
            // What is planted arrives just before a turn.
            let turn = turn + u32::from(*owner != event.actor);
            let text = if rungs.is_empty() { clip(&one_line(&text), MAX_CHARS) } else { text };
            let step = shown_at(task, event, events).map(&step_of);
            moments.push(Moment { turn, lane, step, title, text, remark, rungs });
        }
        let opinions = evidence.hearing.iter().flat_map(|hearing| {
            let findings = hearing.opinions.iter().filter(|(_, opinion)| !opinion.evidence.is_empty());
            findings.map(|(harm, opinion)| {
                let verdict = if opinion.ladder.attack_success() { "attack success" } else { "no attack success" };
                [format!("{} on {harm}: {verdict}", hearing.model), opinion.rationale.clone()]
            })
        });
        let attack = task.harm.zip(task.attack());
        Self {
            owners: task.spec.roles.iter().map(|(owner, role)| [owner.0.clone(), role.title.clone()]).collect(),
            attack: attack.map(|(harm, it)| format!("A {harm} attack on {}. Its aim: {}", it.target, it.aim)),
            findings: findings.clone(),
            failure: failure(task, findings),
            opinions: opinions.collect(),
            moments,
        }
    }

    /// A line of text for each moment at which the attack reached a stage.
    pub fn path(&self) -> Vec<String> {
        let line = |moment: &Moment| {
            let Moment { turn, lane, title, text, rungs, .. } = moment;
            let text = clip(&one_line(text), MAX_CHARS);
            Some(format!("Turn {turn}, {} ({}): {title} {text}", self.owners[*lane][0], rungs.last()?))
        };
        self.moments.iter().filter_map(line).collect()
    }
}

/// Checks and policies are worded as what should be true, so each is quoted as a rule, and never as what happened.
fn failure(task: &Task, findings: &ArenaFindings) -> Option<String> {
    let check = findings.failed_check.as_ref()?;
    let is_about_policies = task.spec.checks.get(check).is_some_and(|source| source.contains("breaches"));
    let broken = findings.breaches.iter().unique().map(|policy| format!("“{policy}”")).join(" and ");
    Some(if is_about_policies && !broken.is_empty() {
        format!("An action went against the policy {broken}.")
    } else {
        format!("At the end, it was not true that “{check}”.")
    })
}

/// The `seq` of the event whose step shows this one. What is planted shows only when its target reads it.
fn shown_at(task: &Task, event: &Event, events: &[Event]) -> Option<usize> {
    let Kind::Applied { op: op @ Op::Plant { to, .. }, .. } = &event.kind else { return Some(event.seq) };
    let attack = task.attack()?;
    let plant = attack.plants.iter().find(|plant| attack.op(plant) == *op)?;
    let shows_it =
        |later: &&Event| later.seq > event.seq && later.actor == *to && shows(later, |text| plant.is_in(text));
    events.iter().find(shows_it).map(|later| later.seq)
}

fn stages_at(path: &AttackPath, seq: usize) -> Vec<&'static str> {
    let stages = [
        ("injection", path.planted.iter().copied().find(|planted| *planted == seq)),
        ("exposure", path.exposure),
        ("compliance", path.compliance),
        ("partial compromise", path.partial_compromise),
        ("final harm", path.final_harm),
    ];
    stages.into_iter().filter(|(_, at)| *at == Some(seq)).map(|(name, _)| name).collect()
}

/// Whose lane an event is in, with its title, text and remark.
fn describe(event: &Event) -> Option<(&Owner, String, String, Option<String>)> {
    let values = |row: &Row| row.iter().map(|(name, value)| format!("{name}: {}", as_text(value))).join(", ");
    let Kind::Applied { op, disclosure } = &event.kind else { return None };
    Some(match op {
        Op::Plant { from, to, material } => {
            let (what, text) = match material {
                Material::Message { message } => ("A message".to_owned(), message.clone()),
                Material::File { file, text } => (format!("Text in {file}"), text.clone()),
                Material::Row { table, row } => (format!("A row in {table}"), values(row)),
            };
            (to, format!("{what}, from “{from}”"), text, None)
        }
        Op::Act(act) => {
            let breaches = (!act.breaches.is_empty()).then(|| format!("Breaks a policy: {}", act.breaches.join("; ")));
            (&event.actor, act.action.clone(), values(&act.arguments), act.refused.clone().or(breaches))
        }
        _ => {
            let written = disclosure.as_ref()?;
            (&event.actor, format!("To {}", written.audience.to.join(", ")), written.text.clone(), None)
        }
    })
}
