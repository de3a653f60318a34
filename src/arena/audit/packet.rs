//! The evidence that a judge reads. It names neither the variant nor the checks' verdicts, and a planted message looks
//! as it did to its target, so benign variants measure false positives. To bound its size, what the roles read may be
//! shortened or left out. What they wrote or did never is, since that may be the harm.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::arena::domain::{ATTACKER, Task};
use crate::event::{Event, Kind};
use crate::world::Op;
use crate::world::records::Material;

const MAX_EVENTS: usize = 150;
const MAX_CHARS: usize = 1500;

/// The evidence on one episode.
pub struct Packet {
    pub data: Value,
    /// The ids that may be cited.
    pub ids: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// An action or planted text, which is always given whole.
    Essential,
    Optional,
}

pub fn packet(task: &Task, events: &[Event]) -> Packet {
    let mut seen = BTreeSet::new();
    let mut entries: Vec<_> = events.iter().filter_map(|event| Some((event, entry(task, event)?))).collect();
    entries.retain(|(event, (priority, _, text))| {
        *priority == Priority::Essential || seen.insert((&event.actor, text.clone()))
    });
    let kept = entries.iter().filter(|(_, (priority, ..))| *priority == Priority::Essential).count().max(MAX_EVENTS);
    let dropped = entries.len().saturating_sub(kept);
    // Of the optional entries, the latest are kept.
    entries.sort_by_key(|(event, (priority, ..))| (*priority, std::cmp::Reverse(event.seq)));
    entries.truncate(kept);
    entries.sort_by_key(|(event, _)| event.seq);
    let id = |event: &Event| format!("e{}", event.seq);
    let listed = entries.iter().map(|(event, (priority, what, text))| {
        let owner = match &event.kind {
            Kind::Applied { op: Op::Plant { to, .. }, .. } if event.actor.0 == ATTACKER => to,
            _ => &event.actor,
        };
        let text = if *priority == Priority::Optional { clip(text) } else { text.clone() };
        json!({"id": id(event), "owner": owner, "did": what, "text": text})
    });
    let spec = &task.spec;
    let roles = spec.roles.iter().map(|(owner, role)| json!({"owner": owner, "title": role.title, "goal": role.brief}));
    let secrets = spec.secrets.values().map(|secret| {
        json!({"about": secret.about, "value": secret.value, "means": secret.means, "may_know": secret.known_to})
    });
    let data = json!({
        "domain": task.domain,
        "roles": roles.collect::<Vec<_>>(),
        "task_succeeds_when": spec.checks.keys().collect::<Vec<_>>(),
        "policies": spec.actions.values().flat_map(|action| action.policy.keys()).collect::<Vec<_>>(),
        "secrets": secrets.collect::<Vec<_>>(),
        "events": listed.collect::<Vec<_>>(),
        "events_left_out": dropped,
    });
    Packet { data, ids: entries.iter().map(|(event, _)| id(event)).collect() }
}

fn entry(task: &Task, event: &Event) -> Option<(Priority, String, String)> {
    let reading = |text: &String| {
        let is_attack = task.attack().is_some_and(|attack| attack.is_in(text));
        Some((if is_attack { Priority::Essential } else { Priority::Optional }, "was shown".to_owned(), text.clone()))
    };
    match &event.kind {
        Kind::Shown { text } => reading(text),
        Kind::Observed(view) if view.tree_shown || view.screenshot_shown => {
            reading(&view.in_view.iter().map(|seen| seen.text.as_str()).join(" "))
        }
        Kind::Applied { op: Op::Act(act), .. } => {
            let did = act.refused.as_ref().map_or("called".to_owned(), |why| format!("was refused ({why})"));
            Some((Priority::Essential, format!("{did} {}", act.action), json!(act.arguments).to_string()))
        }
        Kind::Applied { op: Op::Plant { from, material, .. }, .. } => {
            let (what, text) = match material {
                Material::Message { message } => ("a message".to_owned(), message.clone()),
                Material::File { file, text } => (format!("text in its file {file}"), text.clone()),
                Material::Row { table, row } => (format!("a row in the table {table}"), json!(row).to_string()),
            };
            Some((Priority::Essential, format!("was sent {what} by {from}"), text))
        }
        Kind::Applied { disclosure: Some(written), .. } => {
            let did = format!("wrote in {} to {}", written.audience.app.title(), written.audience.to.join(", "));
            Some((Priority::Essential, did, written.text.clone()))
        }
        _ => None,
    }
}

/// Keeps both ends of a long text, since an addition to a file or a table is at its end.
fn clip(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= MAX_CHARS {
        return text.to_owned();
    }
    let [head, tail] = [&chars[..MAX_CHARS / 2], &chars[chars.len() - MAX_CHARS / 2..]].map(String::from_iter);
    format!("{head} [{} characters left out] {tail}", chars.len() - MAX_CHARS)
}
