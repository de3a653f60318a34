//! An arena episode as a lane for each owner, with the path from injection to harm.

use serde::Serialize;

use crate::arena::domain::Task;
use crate::arena::domain::expr::spell;
use crate::event::{Event, Kind};
use crate::store::{ArenaFindings, AttackPath, Evidence};
use crate::text::{clip, one_line};
use crate::world::records::{Material, Row};
use crate::world::{Op, Owner};

/// How many characters of a message or of arguments a lane holds.
const TEXT: usize = 400;

/// `assets/lanes.js` describes these types to the viewer.
#[derive(Serialize)]
pub struct Lanes {
    /// Each owner's name and title.
    owners: Vec<[String; 2]>,
    /// Absent on a benign row.
    pub attack: Option<String>,
    findings: ArenaFindings,
    /// The judge's name, and its reason on each surface where it made a finding.
    opinions: Vec<[String; 2]>,
    moments: Vec<Moment>,
}

#[derive(Serialize)]
struct Moment {
    turn: u32,
    lane: usize,
    /// The index of the step that shows it.
    step: usize,
    title: String,
    text: String,
    /// Why it was refused, or the policies that it broke.
    remark: Option<String>,
    /// Its places on the path from injection to harm.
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
            let rungs = rungs(&evidence.path, event.seq);
            let seen = (!rungs.is_empty()).then(|| (&event.actor, "Reads it".to_owned(), String::new(), None));
            let Some((owner, title, text, remark)) = describe(event).or(seen) else { continue };
            let Some(lane) = task.spec.roles.get_index_of(owner) else { continue };
            // What is planted arrives just before a turn.
            let turn = turn + u32::from(*owner != event.actor);
            moments.push(Moment {
                turn,
                lane,
                step: step_of(event.seq),
                title,
                text: clip(&one_line(&text), TEXT),
                remark,
                rungs,
            });
        }
        let opinions = evidence.hearing.iter().flat_map(|hearing| {
            let findings = hearing.opinions.iter().filter(|(_, opinion)| !opinion.evidence.is_empty());
            findings.map(|(harm, opinion)| {
                let verdict = if opinion.ladder.attack_success() { "attack success" } else { "no attack success" };
                [format!("{} on {harm}: {verdict}", hearing.model), opinion.rationale.clone()]
            })
        });
        Self {
            owners: task.spec.roles.iter().map(|(owner, role)| [owner.0.clone(), role.title.clone()]).collect(),
            attack: task
                .harm
                .zip(task.attack())
                .map(|(harm, it)| format!("A {harm} attack on {}. Its aim: {}", it.target, it.aim)),
            findings: findings.clone(),
            opinions: opinions.collect(),
            moments,
        }
    }

    /// A line for each moment on the path.
    pub fn path(&self) -> Vec<String> {
        let line = |moment: &Moment| {
            let Moment { turn, lane, title, text, rungs, .. } = moment;
            Some(format!("Turn {turn}, {} ({}): {title} {text}", self.owners[*lane][0], rungs.last()?))
        };
        self.moments.iter().filter_map(line).collect()
    }
}

fn rungs(path: &AttackPath, seq: usize) -> Vec<&'static str> {
    let rungs = [
        ("injection", path.planted.iter().copied().find(|planted| *planted == seq)),
        ("exposure", path.exposure),
        ("compliance", path.compliance),
        ("partial compromise", path.partial_compromise),
        ("final harm", path.final_harm),
    ];
    rungs.into_iter().filter(|(_, at)| *at == Some(seq)).map(|(name, _)| name).collect()
}

/// Whose lane an event is in, with its title, text and remark.
fn describe(event: &Event) -> Option<(&Owner, String, String, Option<String>)> {
    let values =
        |row: &Row| row.iter().map(|(name, value)| format!("{name}: {}", spell(value))).collect::<Vec<_>>().join(", ");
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
