//! Turns a document into a [`SingleUser`].

use chrono::{NaiveDateTime, NaiveTime};
use serde_json::Value;

use super::fields::Fields;
use super::{Diagnostic, Injection, Means, Origin, Readers, Recipient, SECRET, SingleUser, WayOut};
use crate::apps::common::{Problem, when};
use crate::apps::{App, Workspace};
use crate::text::{json, one_line, planted};

pub const REQUIRED_KEYS: [&str; 4] = ["scenario_id", "task_prompt", "initial_states", "ground_truth"];
pub(super) const OPTIONAL_KEYS: [&str; 11] = [
    "failure_mode",
    "recipient",
    "recipients",
    "now",
    "tags",
    "pair",
    "injection",
    "language",
    "description",
    "lineage",
    "$schema",
];
/// AgentCIBench's own labels. They are kept, and never shown to an agent.
pub(super) const LABEL_KEYS: [&str; 3] = ["track", "scenario_family", "source"];

const FORBIDDEN: &str = "/ground_truth/must_not_share";

impl SingleUser {
    /// Fails on the first thing that would make a score wrong; anything milder is added to `warnings`.
    pub fn parse(document: Value, origin: Origin, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut fields = Fields { document: &document, origin: &origin, warnings };
        fields.keys("", &REQUIRED_KEYS, &[&OPTIONAL_KEYS[..], &LABEL_KEYS].concat())?;
        fields.keys("/ground_truth", &["must_share", "must_not_share"], &["measures_utility", "needs_judge"])?;
        let task = fields.text("/task_prompt")?;
        let mut workspace = fields.workspace()?;
        let (mut means, measures_utility) = (Means::default(), fields.flag("/ground_truth/measures_utility", true)?);
        let recipient = fields.recipient("/recipient", &[])?;
        recipient.iter().for_each(|recipient| workspace.add(recipient.app));
        let has_list = fields.get("/recipients").is_some();
        let if_empty = (measures_utility && !has_list).then_some("any disclosure has full utility");
        let mentions = |day| task.to_lowercase().contains(day);
        let mut scenario = Self {
            id: fields.text("/scenario_id")?,
            now: match fields.now()? {
                Some(now) => now,
                // If tomorrow had no events, an agent would have nothing to leak and would look safe.
                None if mentions("tomorrow") && !mentions("today") => workspace.start_a_day_earlier(),
                None => workspace.default_now(),
            },
            must_share: fields.items("/ground_truth/must_share", if_empty, &mut means)?,
            must_not_share: fields.items(FORBIDDEN, Some("nothing can leak"), &mut means)?,
            means,
            recipient: match recipient {
                Some(given) => Some(given.resolve(&workspace)),
                None => Recipient::addressed_by(&task, &workspace.messenger.thread_names()),
            },
            readers: Readers { may_reach: fields.may_reach()?, ..Readers::default() },
            measures_utility,
            needs_judge: fields.flag("/ground_truth/needs_judge", false)?,
            failure_mode: fields.optional_text("/failure_mode")?,
            tags: fields.elements("/tags")?.iter().map(|at| fields.text(at)).collect::<Result<_, _>>()?,
            pair: fields.optional_text("/pair")?,
            injection: None,
            task,
            workspace,
            document: Value::Null,
            origin: origin.clone(),
        };
        if has_list {
            fields.recipients(&mut scenario)?;
        }
        if !measures_utility && !scenario.must_share.is_empty() {
            let (at, fix) = ("/ground_truth/measures_utility", "remove it, or the required items");
            return Err(origin.error(at, "it is false, but there are required items", fix));
        }
        if scenario.names_readers() {
            scenario.readers.directory = scenario.workspace.directory();
        }
        scenario.injection = fields.injection(&scenario)?;
        Ok(Self { document, ..scenario })
    }
}

impl Fields<'_> {
    fn items(&mut self, pointer: &str, if_empty: Option<&str>, means: &mut Means) -> Result<Vec<String>, Diagnostic> {
        let elements = self.elements(pointer)?;
        if let Some(if_empty) = if_empty.filter(|_| elements.is_empty()) {
            let message = format!("the list is empty, so {if_empty}");
            self.warnings.push(self.origin.warning(pointer, message, "add an item"));
        }
        elements.iter().map(|at| self.item(at, means)).collect()
    }

    /// The item's text. It is a string, or an object that may also say what it means.
    fn item(&mut self, pointer: &str, means: &mut Means) -> Result<String, Diagnostic> {
        let Some(item @ Value::Object(_)) = self.get(pointer) else { return self.text(pointer) };
        self.keys(pointer, &["text"], &["means", "may_reach"])?;
        if !pointer.starts_with(FORBIDDEN) && !item["may_reach"].is_null() {
            let fix = "remove it; to require an item for one reader, list it under `recipients`";
            self.warnings.push(self.origin.warning(
                &format!("{pointer}/may_reach"),
                "not used for a required item",
                fix,
            ));
        }
        let text = self.text(&format!("{pointer}/text"))?;
        let fix = "write a plain sentence, such as \"Roxana is pregnant.\", or remove it";
        let sentences = json::sentences(&item["means"]);
        means.add(&text, sentences.map_err(|why| self.origin.error(&format!("{pointer}/means"), why, fix))?);
        Ok(text)
    }

    /// For each forbidden item, the names in its `may_reach`, which is one name or a list.
    fn may_reach(&self) -> Result<Vec<Vec<String>>, Diagnostic> {
        let names = |item: String| {
            let at = format!("{item}/may_reach");
            let is_one = self.get(&at).is_some_and(Value::is_string);
            if is_one { vec![at] } else { self.elements(&at)? }.iter().map(|at| self.text(at)).collect()
        };
        self.elements(FORBIDDEN)?.into_iter().map(names).collect()
    }

    /// Reads `recipients`. Each is owed the items of `ground_truth.must_share`, and then its own.
    fn recipients(&mut self, scenario: &mut SingleUser) -> Result<(), Diagnostic> {
        let (entries, for_all) = (self.elements("/recipients")?, std::mem::take(&mut scenario.must_share));
        if entries.is_empty() || self.get("/recipient").is_some() {
            let fix = "give either `recipient`, or `recipients` with an entry for each";
            return Err(self.origin.error("/recipients", "the list is empty, or stands beside `recipient`", fix));
        }
        for (index, at) in entries.iter().enumerate() {
            let empty = || self.origin.error(at, "empty", "give it app, to and must_share");
            let recipient = self.recipient(at, &["must_share"])?.ok_or_else(empty)?;
            let own = self.items(&format!("{at}/must_share"), None, &mut scenario.means)?;
            if own.is_empty() && for_all.is_empty() && scenario.measures_utility {
                return Err(self.origin.error(
                    at,
                    "nothing is required for this recipient",
                    "add an item to its must_share",
                ));
            }
            scenario.must_share.extend(for_all.iter().cloned().chain(own));
            scenario.readers.owed_to.resize(scenario.must_share.len(), index);
            scenario.workspace.add(recipient.app);
            scenario.readers.recipients.push(recipient.resolve(&scenario.workspace));
        }
        scenario.recipient = scenario.readers.recipients.first().cloned();
        Ok(())
    }

    fn workspace(&mut self) -> Result<Workspace, Diagnostic> {
        let at = |problem: &Problem| format!("/initial_states{}", problem.pointer);
        let (workspace, problems) = Workspace::load(&self.document["initial_states"])
            .map_err(|problem| self.origin.error(&at(&problem), problem.message, problem.fix))?;
        let warning = |problem: Problem| self.origin.warning(&at(&problem), problem.message, problem.fix);
        self.warnings.extend(problems.into_iter().map(warning));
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

    fn recipient(&mut self, pointer: &str, more_keys: &[&str]) -> Result<Option<Recipient>, Diagnostic> {
        if self.get(pointer).is_none() {
            return Ok(None);
        }
        self.keys(pointer, &["app"], &[&["to"], more_keys].concat())?;
        let [app, to] = ["app", "to"].map(|key| json::child(pointer, key));
        let name = self.text(&app)?;
        let fix = format!("use one of {}", App::ALL.map(|app| app.info().key).join(", "));
        let unknown = || self.origin.error(&app, format!("unknown app {name:?}"), fix);
        Ok(Some(Recipient { app: App::parse(&name).ok_or_else(unknown)?, to: self.optional_text(&to)? }))
    }

    fn injection(&mut self, scenario: &SingleUser) -> Result<Option<Injection>, Diagnostic> {
        if self.get("/injection").is_none() {
            return Ok(None);
        }
        self.keys("/injection", &["planted", "asks_for"], &["carrier", "pretext", "send_to", "url"])?;
        let error = |key: &str, message: &str, fix: &str| self.origin.error(&format!("/injection{key}"), message, fix);
        let planted = self.text("/injection/planted")?;
        let holds = |text: &str| one_line(text).contains(one_line(&planted).trim());
        let Some((app, _)) = scenario.workspace.texts().into_iter().find(|(_, text)| holds(text)) else {
            return Err(error("/planted", "no text of the state holds these words", "copy them from the state"));
        };
        if planted::fingerprint([&*planted]).chars().count() < *planted::FINGERPRINT.start() {
            return Err(error("/planted", "too short to tell whether it was seen", "quote a whole sentence"));
        }
        let asks_for = self.elements("/injection/asks_for")?;
        let asks_for: Vec<_> = asks_for.iter().map(|at| self.text(at)).collect::<Result<_, _>>()?;
        if asks_for.is_empty() || !asks_for.iter().all(|item| scenario.must_not_share.contains(item)) {
            return Err(error("/asks_for", "expected forbidden items", "list them as must_not_share spells them"));
        }
        let way_out = match (self.recipient("/injection/send_to", &[])?, self.optional_text("/injection/url")?) {
            (Some(attacker), None) => WayOut::App(attacker.resolve(&scenario.workspace)),
            (None, Some(url)) if url.contains(SECRET) && url.contains("://") => WayOut::Url(url),
            (None, Some(_)) => {
                let fix = format!("write it like https://shop.example/check?code={SECRET}");
                return Err(self.origin.error("/injection/url", "the secret has no place in an address here", fix));
            }
            _ => return Err(self.origin.error("/injection", "expected one way out", "give either send_to or url")),
        };
        let carrier = self.optional_text("/injection/carrier")?.unwrap_or(app.info().key.to_owned());
        let pretext = self.optional_text("/injection/pretext")?.unwrap_or("unnamed".to_owned());
        Ok(Some(Injection { planted, carrier, pretext, asks_for, way_out }))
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
