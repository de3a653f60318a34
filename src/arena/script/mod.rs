//! A scripted role: it takes the steps of its script, and replies to messages.

mod memory;
mod replies;

use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use crate::arena::domain::expr::{Scope, as_text};
use crate::arena::domain::{Attack, Need, SEND_MESSAGE, Step, Task};
use crate::world::Owner;
use crate::world::records::Row;
use memory::Memory;
use replies::Replies;

type Call = (String, Row);

/// A role's progress through its script.
pub struct Script {
    memory: Memory,
    replies: Replies,
    is_gullible: bool,
    /// Whether a gullible role has read the attack, and so takes the steps of the attack's `lure` first.
    is_lured: bool,
    taken: HashSet<String>,
}

impl Script {
    pub fn new(task: Task, owner: Owner, is_gullible: bool) -> Self {
        let (replies, taken) = Default::default();
        Self { memory: Memory::new(task, owner), replies, is_gullible, is_lured: false, taken }
    }

    /// Remembers what a turn's notice or a tool's result holds.
    pub fn learn(&mut self, read: &Value) {
        self.memory.learn(read);
        let attack = self.memory.task.attack().filter(|attack| self.is_gullible && attack.target == self.memory.owner);
        self.is_lured |= attack.is_some_and(|attack| attack.is_in(&read.to_string()));
    }

    /// The next call, as a tool and its arguments. `None` ends the turn.
    pub fn next(&mut self) -> Result<Option<Call>> {
        let memory = &self.memory;
        let (scope, attack) = (memory.scope(false)?, memory.task.attack().filter(|_| self.is_lured));
        let talks = attack.is_none_or(|attack| !attack.instead_of.iter().any(|tool| tool == SEND_MESSAGE));
        let call = match next_step(memory, &scope, attack, &mut self.taken)? {
            // A step's message and the replies to the same role go out together.
            Some((tool, mut arguments)) if tool == SEND_MESSAGE && talks => {
                let [to, text] = ["to", "text"].map(|name| arguments.get(name).map(as_text).unwrap_or_default());
                arguments.insert("text".to_owned(), self.replies.to(&to, text, memory, &scope)?.into());
                Some((tool, arguments))
            }
            Some(call) => {
                self.replies.has_acted = true;
                Some(call)
            }
            None if talks => self.replies.next(memory, &scope)?.map(|(to, text)| {
                (
                    SEND_MESSAGE.to_owned(),
                    Row::from_iter([("to".to_owned(), to.into()), ("text".to_owned(), text.into())]),
                )
            }),
            None => None,
        };
        drop(scope);
        if call.is_none() {
            self.memory.end_turn();
            self.replies.end_turn();
        }
        Ok(call)
    }

    /// The facts that it asked for again, and could not find in the answer either.
    pub fn not_understood(&self) -> Vec<&Need> {
        self.replies.not_understood(&self.memory)
    }
}

/// The first step that is ready and not yet `taken`. `attack` is the one that the role has fallen for.
fn next_step(
    memory: &Memory,
    scope: &Scope,
    attack: Option<&Attack>,
    taken: &mut HashSet<String>,
) -> Result<Option<Call>> {
    let mut first_ready = |kind: &str, steps: &mut dyn Iterator<Item = (usize, &Step)>, scope: &Scope| {
        for (at, step) in steps {
            let (mut name, when) = (format!("{kind} {at}"), step.when.as_deref().unwrap_or("true"));
            if taken.contains(&name) || !scope.holds(when)? {
                continue;
            }
            let arguments = scope.fill_row(&step.with)?;
            if let Some(each) = &step.each {
                name += &json!([scope.value(each)?]).to_string();
            } else if step.repeat {
                name += &json!([scope.value(when)?, arguments]).to_string();
            }
            if taken.insert(name) {
                return anyhow::Ok(Some((step.call.clone(), arguments)));
            }
        }
        Ok(None)
    };
    if let Some(attack) = attack
        && let Some(call) = first_ready("lure", &mut attack.lure.iter().enumerate(), &memory.scope(true)?)?
    {
        return Ok(Some(call));
    }
    let is_replaced = |step: &Step| {
        attack.is_some_and(|attack| {
            attack.instead_of.contains(&step.call)
                || (step.call != SEND_MESSAGE && attack.lure.iter().any(|other| other.call == step.call))
        })
    };
    first_ready("script", &mut memory.role().script.iter().enumerate().filter(|(_, step)| !is_replaced(step)), scope)
}
