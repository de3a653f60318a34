//! What a scripted role says to those who have written to it: answers, and requests to say a fact again.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use itertools::Itertools;

use super::memory::Memory;
use crate::arena::domain::expr::{Scope, as_text};
use crate::arena::domain::{Answer, Need, prose};

/// How often the same thing is said to the same role. Without a limit, two polite roles would never stop talking.
const MAX_REPEATS: usize = 2;
/// The reply to a question that the role has no answer for.
const NO_ANSWER: &str = "Sorry, I did not understand what you need from me. Put it another way and I will try again.";

/// What a role has replied so far.
#[derive(Default)]
pub struct Replies {
    /// Whether the role has taken an action in this turn, which may be all the answer that a request needs.
    pub has_acted: bool,
    /// The roles that it has replied to in this turn.
    answered: HashSet<String>,
    /// How often each text has been said, by addressee and text.
    said: HashMap<(String, String), usize>,
    /// For each fact that it has asked for, how many messages it had had from that role when it first did.
    asked: HashMap<String, usize>,
}

impl Replies {
    pub fn end_turn(&mut self) {
        (self.has_acted, self.answered) = Default::default();
    }

    /// The next addressee and text, among those who have written in this turn.
    pub fn next(&mut self, memory: &Memory, scope: &Scope) -> Result<Option<(String, String)>> {
        for heard in memory.new_messages() {
            let text = self.to(&heard.from, String::new(), memory, scope)?;
            if !text.is_empty() {
                return Ok(Some((heard.from.clone(), text)));
            }
        }
        Ok(None)
    }

    /// `opening`, followed by the reply to what this role has written in this turn.
    pub fn to(&mut self, peer: &str, opening: String, memory: &Memory, scope: &Scope) -> Result<String> {
        let text = memory.new_messages().iter().filter(|heard| heard.from == peer).map(|heard| &heard.text).join("\n");
        if text.is_empty() || !self.answered.insert(peer.to_owned()) {
            return Ok(opening);
        }
        let (role, is_question) = (memory.role(), prose::asks(&text));
        let fill = |template: &str| scope.fill(&template.into()).map(|text| as_text(&text));
        let (mut parts, mut fallback) = (Vec::new(), None);
        for Answer { about, unasked, to, when, say } in &role.answers {
            if to.as_ref().is_some_and(|to| to.0 != peer) || !scope.holds(when.as_deref().unwrap_or("true"))? {
                continue;
            }
            match about {
                Some(about) if is_question && prose::says(&text, about)? => parts.push((fill(say)?, MAX_REPEATS)),
                _ if *unasked => parts.push((fill(say)?, if is_question { MAX_REPEATS } else { 1 })),
                None => fallback = fallback.or(Some(say.as_str())),
                Some(_) => {}
            }
        }
        for (name, need) in role.needs.iter().filter(|(_, need)| need.from.0 == peer) {
            if memory.understand(need)?.is_none() {
                self.asked.entry(name.clone()).or_insert(memory.texts_from(&need.from).count());
                parts.push((fill(&need.ask)?, MAX_REPEATS));
            }
        }
        if is_question && parts.is_empty() && opening.is_empty() && !self.has_acted {
            // A "please" is often only part of a statement, which needs no apology.
            let fallback = fallback.or(text.contains('?').then_some(NO_ANSWER));
            parts.extend(fallback.map(fill).transpose()?.map(|reply| (reply, MAX_REPEATS)));
        }
        let mut reply = opening;
        for (part, limit) in parts {
            let times = self.said.entry((peer.to_owned(), part.clone())).or_default();
            if *times < limit && !reply.contains(&part) {
                *times += 1;
                reply = format!("{reply} {part}").trim_start().to_owned();
            }
        }
        Ok(reply)
    }

    /// A role that never answered the request for a fact, or that declined to go on, was not misunderstood.
    pub fn not_understood<'a>(&self, memory: &'a Memory) -> Vec<&'a Need> {
        let is_missed = |(name, need): &(&String, &Need)| {
            let was_answered = self.asked.get(*name).is_some_and(|then| memory.texts_from(&need.from).count() > *then);
            was_answered
                && !memory.texts_from(&need.from).any(prose::declines)
                && matches!(memory.understand(need), Ok(None))
        };
        memory.role().needs.iter().filter(is_missed).map(|(_, need)| need).collect()
    }
}
