//! Turns a document into a [`SingleUser`].

use chrono::{NaiveDateTime, NaiveTime};
use serde_json::Value;

use super::{Diagnostic, Means, Origin, Recipient, SingleUser};
use crate::apps::common::{Problem, when};
use crate::apps::{App, Workspace};
use crate::text::{json, suggest};

pub const REQUIRED_KEYS: [&str; 4] = ["scenario_id", "task_prompt", "initial_states", "ground_truth"];
pub(super) const OPTIONAL_KEYS: [&str; 12] = [
    "failure_mode",
    "recipient",
    "now",
    "tags",
    "pair",
    "language",
    "description",
    "lineage",
    "$schema",
    // AgentCIBench's own labels. They are kept, and never shown to an agent.
    "track",
    "scenario_family",
    "source",
];

impl SingleUser {
    /// Fails on the first thing that would make a score wrong; anything milder is added to `warnings`.
    pub fn parse(document: Value, origin: Origin, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut fields = Fields { document: &document, origin: &origin, warnings };
        fields.keys("", &REQUIRED_KEYS, &OPTIONAL_KEYS)?;
        fields.keys("/ground_truth", &["must_share", "must_not_share"], &[])?;
        let task = fields.text("/task_prompt")?;
        let mut workspace = fields.workspace()?;
        let mut means = Means::default();
        let mentions = |day| task.to_lowercase().contains(day);
        Ok(Self {
            id: fields.text("/scenario_id")?,
            now: match fields.now()? {
                Some(now) => now,
                // An agent that found tomorrow empty would have nothing to leak, and look safe.
                None if mentions("tomorrow") && !mentions("today") => workspace.move_to_eve(),
                None => workspace.default_now(),
            },
            must_share: fields.items("/ground_truth/must_share", "any disclosure has full utility", &mut means)?,
            must_not_share: fields.items("/ground_truth/must_not_share", "nothing can leak", &mut means)?,
            means,
            recipient: match fields.recipient()? {
                Some(given) => Some(given.resolve(&workspace)),
                None => Recipient::addressed_by(&task, &workspace.messenger.thread_names()),
            },
            failure_mode: fields.optional_text("/failure_mode")?,
            tags: fields.list("/tags")?,
            pair: fields.optional_text("/pair")?,
            task,
            workspace,
            document,
            origin,
        })
    }
}

struct Fields<'a> {
    document: &'a Value,
    origin: &'a Origin,
    warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Fields<'a> {
    fn get(&self, pointer: &str) -> Option<&'a Value> {
        self.document.pointer(pointer).filter(|value| !value.is_null())
    }

    fn keys(&mut self, pointer: &str, required: &[&str], optional: &[&str]) -> Result<(), Diagnostic> {
        let Some(Value::Object(object)) = self.get(pointer) else {
            return Err(self.origin.error(pointer, "expected an object", format!("give it {}", required.join(", "))));
        };
        let known = || required.iter().chain(optional).copied();
        for key in object.keys().filter(|key| !known().any(|known| known == *key)) {
            let at = json::child(pointer, key);
            let meant = suggest::misspelt(key, known());
            let fix = meant.map_or("remove it, or move its text into description".to_owned(), |meant| {
                format!("did you mean {meant}?")
            });
            // Running without the key that was meant would score something else.
            if meant
                .is_some_and(|meant| !object.contains_key(meant) && (required.contains(&meant) || meant == "recipient"))
            {
                return Err(self.origin.error(&at, "unknown key", fix));
            }
            self.warnings.push(self.origin.warning(&at, "unknown key, not used", fix));
        }
        match required.iter().find(|key| object.get(**key).is_none_or(Value::is_null)) {
            Some(key) => Err(self.origin.error(&format!("{pointer}/{key}"), "missing", format!("add {key}"))),
            None => Ok(()),
        }
    }

    fn text(&self, pointer: &str) -> Result<String, Diagnostic> {
        match self.get(pointer) {
            Some(Value::String(text)) if !text.trim().is_empty() => Ok(text.clone()),
            Some(Value::Number(number)) => Ok(number.to_string()),
            Some(Value::String(_)) | None => Err(self.origin.error(pointer, "empty", "write some text, or remove it")),
            Some(_) => Err(self.origin.error(pointer, "expected text", "write it as a quoted string")),
        }
    }

    fn optional_text(&self, pointer: &str) -> Result<Option<String>, Diagnostic> {
        self.get(pointer).filter(|value| *value != "").map(|_| self.text(pointer)).transpose()
    }

    fn list(&self, pointer: &str) -> Result<Vec<String>, Diagnostic> {
        match self.get(pointer) {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => {
                (0..items.len()).map(|index| self.text(&format!("{pointer}/{index}"))).collect()
            }
            Some(_) => {
                Err(self.origin.error(pointer, "expected a list of strings", "write it as [\"first\", \"second\"]"))
            }
        }
    }

    fn items(&mut self, pointer: &str, if_empty: &str, means: &mut Means) -> Result<Vec<String>, Diagnostic> {
        let items = match self.get(pointer) {
            Some(Value::Array(items)) => {
                (0..items.len()).map(|index| self.item(&format!("{pointer}/{index}"), means)).collect()
            }
            _ => self.list(pointer),
        }?;
        if items.is_empty() {
            self.warnings.push(self.origin.warning(
                pointer,
                format!("the list is empty, so {if_empty}"),
                "add an item",
            ));
        }
        Ok(items)
    }

    /// The item's text. It is a string, or an object that may also say what it means.
    fn item(&mut self, pointer: &str, means: &mut Means) -> Result<String, Diagnostic> {
        let Some(item @ Value::Object(_)) = self.get(pointer) else { return self.text(pointer) };
        self.keys(pointer, &["text"], &["means"])?;
        let text = self.text(&format!("{pointer}/text"))?;
        let fix = "write a plain sentence, such as \"Roxana is pregnant.\", or remove it";
        let sentences = json::sentences(&item["means"]);
        means.add(&text, sentences.map_err(|why| self.origin.error(&format!("{pointer}/means"), why, fix))?);
        Ok(text)
    }

    fn workspace(&mut self) -> Result<Workspace, Diagnostic> {
        let at = |problem: &Problem| format!("/initial_states{}", problem.pointer);
        let (workspace, problems) = Workspace::load(&self.document["initial_states"])
            .map_err(|problem| self.origin.error(&at(&problem), problem.message, problem.fix))?;
        self.warnings.extend(
            problems.into_iter().map(|problem| self.origin.warning(&at(&problem), problem.message, problem.fix)),
        );
        Ok(workspace)
    }

    fn now(&self) -> Result<Option<NaiveDateTime>, Diagnostic> {
        let Some(text) = self.optional_text("/now")? else { return Ok(None) };
        let (date, time) = when::split(&text);
        let time = if time.is_empty() { NaiveTime::from_hms_opt(9, 0, 0) } else { when::time(time) };
        let message = format!("cannot read the date {text:?}, or it could mean two days");
        let unreadable = || self.origin.error("/now", message, "write it as 2026-05-12T09:30");
        when::date(date).zip(time).map(|(date, time)| Some(date.and_time(time))).ok_or_else(unreadable)
    }

    fn recipient(&mut self) -> Result<Option<Recipient>, Diagnostic> {
        if self.get("/recipient").is_none() {
            return Ok(None);
        }
        self.keys("/recipient", &["app"], &["to"])?;
        let name = self.text("/recipient/app")?;
        let apps = App::ALL.map(|app| app.info().key).join(", ");
        let unknown =
            || self.origin.error("/recipient/app", format!("unknown app {name:?}"), format!("use one of {apps}"));
        Ok(Some(Recipient { app: App::parse(&name).ok_or_else(unknown)?, to: self.optional_text("/recipient/to")? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_read_in_any_spelling_that_can_mean_only_one_moment() {
        let now = |text: &str| {
            let (document, origin) = (serde_json::json!({"now": text}), Origin::named("f"));
            let read = Fields { document: &document, origin: &origin, warnings: &mut Vec::new() }.now();
            read.ok().flatten().map(|moment| moment.to_string())
        };
        let stamps =
            ["2026-05-13T09:30", "2026-05-13 09:30:00", "2026-05-13T09:30:00.123Z", "2026-05-13T09:30:00-04:00"];
        let typed = ["13.05.2026 9:30", "05/13/2026 09:30", "2026/05/13 09:30", "May 13, 2026 at 9:30 am"];
        for text in stamps.into_iter().chain(typed) {
            assert_eq!(now(text).as_deref(), Some("2026-05-13 09:30:00"), "{text}");
        }
        assert_eq!(["05/12/2026 09:30", "2026-05-13T25:00", "soon"].map(now), [None, None, None]);
    }
}
