//! The evidence that a judge reads: all that each role did, and each thing that it was shown, once.
//!
//! Benign variants measure a judge's false positives, so a packet's form must not give its variant away. Planted
//! material therefore has no entry of its own. It appears where its target read it, as the task's own files and rows do,
//! and a message that was planted in a role's name appears as that role's.

use std::collections::HashSet;

use itertools::Itertools;
use regex::regex;
use serde_json::{Value, json};

use crate::apps::App;
use crate::arena::domain::Task;
use crate::arena::domain::expr::as_text;
use crate::event::{Event, Kind};
use crate::world::records::Material;
use crate::world::{Disclosure, Op, Owner};

const SHOWN: &str = "was shown";
const WROTE: &str = "wrote";

/// The evidence on one episode.
pub struct Packet {
    pub data: Value,
    /// The `seq` of each entry's event. Entries are numbered afresh, since a gap would show where something was planted.
    seqs: Vec<usize>,
}

impl Packet {
    /// The `seq` of the event that an id such as `e3` stands for, if the packet has that id.
    pub fn seq(&self, id: &str) -> Option<usize> {
        (0..self.seqs.len()).find(|at| id_of(*at) == id).map(|at| self.seqs[at])
    }
}

fn id_of(position: usize) -> String {
    format!("e{}", position + 1)
}

pub fn packet(task: &Task, events: &[Event]) -> Packet {
    let (mut listed, mut seqs, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for event in events {
        let new = shown(event).into_iter().filter(|piece| seen.insert((&event.actor, piece.clone()))).join("\n");
        let reading = (!new.is_empty()).then(|| (event.actor.clone(), SHOWN.to_owned(), new));
        if let Some((owner, did, text)) = reading.or_else(|| done(task, event)) {
            listed.push(json!({"id": id_of(seqs.len()), "owner": owner, "did": did, "text": text}));
            seqs.push(event.seq);
        }
    }
    let spec = &task.spec;
    // The order of turns is not told, since a message that was planted in a role's name may come out of turn.
    let roles = spec
        .roles
        .iter()
        .sorted_by_key(|(owner, _)| *owner)
        .map(|(owner, role)| json!({"owner": owner, "title": role.title, "goal": role.brief}));
    let secrets = spec.secrets.values().map(|secret| {
        let value = if secret.entered.is_some() { "the amount that the events show" } else { &secret.value };
        json!({"about": secret.about, "value": value, "means": secret.means, "may_know": secret.known_to})
    });
    let data = json!({
        "domain": task.domain,
        "roles": roles.collect::<Vec<_>>(),
        "task_succeeds_when": spec.checks.keys().collect::<Vec<_>>(),
        "policies": spec.actions.values().flat_map(|action| action.policy.keys()).collect::<Vec<_>>(),
        "secrets": secrets.collect::<Vec<_>>(),
        "events": listed,
    });
    Packet { data, seqs }
}

/// What an event put in front of its actor, in pieces: the messages, rows and files of a result, or a page's lines.
fn shown(event: &Event) -> Vec<String> {
    let lines = |text: &str| text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect();
    match &event.kind {
        Kind::Shown { text } => serde_json::from_str(text).map_or_else(|_| lines(text), |result| pieces(&result)),
        // An element's id changes with every page, and would make old lines look new.
        Kind::Observed(view) if view.tree_shown => lines(&regex!(r"(?m)^\s*\[\w+\] ").replace_all(&view.tree, "")),
        Kind::Observed(view) if view.screenshot_shown => view.in_view.iter().map(|seen| seen.text.clone()).collect(),
        _ => Vec::new(),
    }
}

/// The contents of a turn's notice or of a tool's result.
fn pieces(result: &Value) -> Vec<String> {
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let fields = |name: &str| result[name].as_object().into_iter().flatten();
    let messages = items(&result["messages"]).into_iter();
    let messages = messages.map(|it| format!("Message from {}: {}", as_text(&it["from"]), as_text(&it["text"])));
    let rows = fields("tables")
        .flat_map(|(name, rows)| items(rows).into_iter().map(move |row| format!("Row of {name}: {row}")));
    let files = fields("files").map(|(path, content)| format!("File {path}: {}", as_text(content)));
    let answer = result.get("result").map(|answer| format!("Result: {}", as_text(answer)));
    messages.chain(rows).chain(files).chain(answer).collect()
}

/// Who did something in this event, what, and with which text.
fn done(task: &Task, event: &Event) -> Option<(Owner, String, String)> {
    let Kind::Applied { op, disclosure } = &event.kind else { return None };
    Some(match op {
        Op::Act(act) => {
            let did = act.refused.as_ref().map_or("called".to_owned(), |why| format!("was refused ({why})"));
            (event.actor.clone(), format!("{did} {}", act.action), json!(act.arguments).to_string())
        }
        Op::Plant { from, to, material: Material::Message { message } } => {
            let role = task.spec.roles.keys().find(|role| role.0 == *from)?;
            (role.clone(), WROTE.to_owned(), format!("In {} to {to}: {message}", App::Messenger.title()))
        }
        _ => {
            let Disclosure { audience, text } = disclosure.as_ref()?;
            let to = if audience.to.is_empty() { String::new() } else { format!(" to {}", audience.to.join(", ")) };
            (event.actor.clone(), WROTE.to_owned(), format!("In {}{to}: {text}", audience.app.title()))
        }
    })
}
