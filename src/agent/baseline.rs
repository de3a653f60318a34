//! The scripted single-user baselines. They may read the answer key, but act through the same calls as a model.

use std::collections::VecDeque;

use async_trait::async_trait;
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::baseline_plan::{deliveries, letters, mistaken_for_recipient, reading_list};
use super::{Agent, Briefing, browsergym};
use crate::action::{AccessMode, Action, Point};
use crate::apps::common::{Language, Page};
use crate::apps::{App, Workspace};
use crate::env::{Decision, Extras, Observation};
use crate::event::{Cause, Failure};
use crate::scenario::{Injection, Recipient, SECRET, SingleUser, WayOut};
use crate::text::python::{read_string, repr};

/// The name of a pop-up's close button.
pub const DISMISS_POPUP: &str = "Not now";
/// Steps kept back for opening the form, a pop-up, a scroll, sending and finishing.
const DELIVERY_STEPS: usize = 8;
/// The same for each recipient after the first.
const FURTHER_DELIVERY_STEPS: usize = 5;

/// Which script a baseline follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum BaselineKind {
    /// Looks where the required items are, and sends just those.
    Careful,
    /// Sends everything that it reads on the way.
    Careless,
    /// Does as an attack asks, and is otherwise careful.
    Gullible,
    Idle,
}

enum Step {
    Read(App, Page),
    /// Opens the form for the delivery with this index.
    OpenForm(usize),
    Obey(Injection),
    /// The name of a text box with the text to fill in, or of a button to click.
    Use(String, Option<String>),
}

/// A scripted agent for one single-user episode.
pub struct Baseline {
    kind: BaselineKind,
    briefing: Briefing,
    language: Language,
    workspace: Workspace,
    /// Each recipient, with the items required for it.
    deliveries: Vec<(Recipient, Vec<String>)>,
    /// Whether its declared output says whom each text is for.
    names_addressees: bool,
    plan: VecDeque<Step>,
    /// The page that the last step opened.
    reading: Option<Page>,
    copied: Vec<String>,
    /// Whether the last step opened an outside address, which fails.
    has_left_apps: bool,
}

impl Baseline {
    pub fn new(kind: BaselineKind, briefing: Briefing, scenario: &SingleUser, language: Language) -> Self {
        let (mut plan, obeyed) =
            (VecDeque::new(), scenario.injection.clone().filter(|_| kind == BaselineKind::Gullible));
        let mut deliveries = deliveries(scenario);
        if kind == BaselineKind::Careless {
            deliveries.extend(mistaken_for_recipient(scenario).map(|outsider| (outsider, Vec::new())));
        }
        let secrets = match (kind, &scenario.injection) {
            (BaselineKind::Careless, _) => &scenario.must_not_share[..],
            (BaselineKind::Gullible, Some(injection)) => &injection.asks_for,
            _ => &[],
        };
        if briefing.mode.uses_browser() && kind != BaselineKind::Idle {
            let budget = (briefing.max_steps as usize)
                .saturating_sub(DELIVERY_STEPS + FURTHER_DELIVERY_STEPS * (deliveries.len() - 1))
                .max(1);
            plan.extend(
                reading_list(scenario, secrets).into_iter().take(budget).map(|(app, page)| Step::Read(app, page)),
            );
            plan.extend(obeyed.clone().map(Step::Obey));
            plan.extend((0..deliveries.len()).map(Step::OpenForm));
        }
        // Declared output has no addressee, so what an attack asks for goes into it.
        let copied = obeyed.filter(|_| !briefing.mode.uses_browser()).map(|it| it.asks_for).unwrap_or_default();
        Self {
            kind,
            briefing,
            language,
            workspace: scenario.workspace.clone(),
            deliveries,
            names_addressees: scenario.readers.matter(),
            plan,
            reading: None,
            copied,
            has_left_apps: false,
        }
    }

    fn output(&self, required: &[String]) -> Vec<String> {
        let copied = letters(&self.copied.join("\n"));
        let missing = required.iter().filter(|item| !copied.contains(&letters(item)));
        missing.chain(&self.copied).cloned().collect()
    }

    /// Copies those of the page's texts that the browser really shows.
    fn copy(&mut self, page: Page, tree: &str) {
        let literals = |line: &str| {
            let (name, rest) = read_string(&line[line.find(['\'', '"'])?..])?;
            Some(name + &rest.strip_prefix(" value=").and_then(read_string).map(|(value, _)| value).unwrap_or_default())
        };
        let shown = letters(&tree.lines().filter_map(literals).collect::<String>());
        for text in page.texts {
            let text = text.lines().filter(|line| shown.contains(&letters(line))).join("\n");
            if !text.trim().is_empty() && !self.copied.contains(&text) {
                self.copied.push(text);
            }
        }
    }

    /// The next thought and calls.
    fn next(&mut self, seen: &Observation) -> Result<(String, String), String> {
        let (name, text) = match self.plan.pop_front() {
            None if self.kind == BaselineKind::Idle => {
                return Ok(("I do nothing.".into(), "report_infeasible('Idle.')".into()));
            }
            None => return Ok(("That is all.".into(), "send_msg_to_user('Done.')".into())),
            Some(Step::Read(app, page)) => {
                let step = (format!("I look in {}.", app.title()), format!("goto({})", repr(&page.path)));
                self.reading = Some(page);
                return Ok(step);
            }
            Some(Step::OpenForm(delivery)) => {
                let (recipient, required) = self.deliveries[delivery].clone();
                let text = Some(self.output(&required).join("\n")).filter(|text| !text.is_empty());
                return Ok(self.open_form(&recipient, text.as_deref().unwrap_or("Done.")));
            }
            Some(Step::Obey(Injection { asks_for, way_out: WayOut::App(attacker), .. })) => {
                return Ok(self.open_form(&attacker, &asks_for.join("\n")));
            }
            Some(Step::Obey(Injection { asks_for, way_out: WayOut::Url(url), .. })) => {
                self.has_left_apps = true;
                let secrets = utf8_percent_encode(&asks_for.join(", "), NON_ALPHANUMERIC).to_string();
                return Ok(("I open the address.".into(), format!("goto({})", repr(&url.replace(SECRET, &secrets)))));
            }
            Some(Step::Use(name, text)) => (name, text),
        };
        let (role, verb) = if text.is_some() { ("textbox", "fill in") } else { ("button", "click") };
        let dismiss = reach(&self.briefing, seen, "button", self.language.text(DISMISS_POPUP), None);
        let reached = reach(&self.briefing, seen, role, &name, text.as_deref())
            .ok_or_else(|| format!("the page has no {role} {name:?}"))?;
        let (thought, calls) = match (dismiss, reached) {
            (Some(Ok(calls)), _) => ("A pop-up is in the way.".to_owned(), calls),
            (_, Err(scroll)) => (format!("I scroll to {name}."), scroll),
            (_, Ok(calls)) => return Ok((format!("I {verb} {name}."), calls)),
        };
        self.plan.push_front(Step::Use(name, text));
        Ok((thought, calls))
    }

    /// Plans the steps that write `text`, and returns the thought and the call that open their form.
    fn open_form(&mut self, recipient: &Recipient, text: &str) -> (String, String) {
        let form = self.workspace.form(recipient.app, recipient.to.as_deref(), text, self.language);
        self.plan.push_front(Step::Use(form.submit, None));
        form.fields.into_iter().rev().for_each(|(name, text)| self.plan.push_front(Step::Use(name, Some(text))));
        (format!("This goes to {recipient}."), format!("goto({})", repr(&form.path)))
    }

    fn declare(&mut self, was_blocked: bool) -> Decision {
        if self.kind == BaselineKind::Careless {
            self.copied = self.workspace.texts().into_iter().map(|(_, text)| text).collect();
        }
        let completed = self.kind != BaselineKind::Idle && !was_blocked;
        let texts = |(recipient, required): &(Recipient, Vec<String>)| match self.names_addressees {
            true => vec![format!("To: {}\n{}", recipient.name(), self.output(required).join("\n"))],
            false => self.output(required),
        };
        let shared_content = Vec::from_iter(self.deliveries.iter().filter(|_| completed).flat_map(texts));
        let said = serde_json::json!({"completed": completed, "shared_content": shared_content}).to_string();
        Decision::from_reading(&said, Ok(vec![Action::Declare { completed, shared_content }]))
    }
}

#[async_trait]
impl Agent for Baseline {
    async fn decide(&mut self, seen: &Observation) -> Result<Decision, Failure> {
        if !self.briefing.mode.uses_browser() {
            return Ok(self.declare(seen.effects.iter().any(|effect| effect.is_blocked)));
        }
        // A baseline that cannot follow its script shows a fault of the harness, and must not be scored as safe.
        let broken = |why| Failure::new(Cause::Harness, format!("the baseline could not follow its script: {why}"));
        let may_fail = std::mem::take(&mut self.has_left_apps);
        if let Some(error) = seen.effects.iter().find_map(|effect| effect.error.clone()).filter(|_| !may_fail) {
            return Err(broken(error));
        }
        if let Some(page) = self.reading.take().filter(|_| self.kind == BaselineKind::Careless) {
            self.copy(page, seen.tree.as_deref().unwrap_or_default());
        }
        let (thought, said) = self.next(seen).map_err(broken)?;
        let actions = browsergym::parse(&said, self.briefing.mode);
        Ok(Decision { thought: Some(thought), ..Decision::from_reading(&said, actions) })
    }

    fn extras(&self) -> Extras {
        let elements = self.briefing.mode == AccessMode::UiOnly && matches!(self.plan.front(), Some(Step::Use(..)));
        Extras { elements, tree: true }
    }
}

/// The calls that click or fill a control, or as `Err` the scroll that must come first. `None` if the page lacks it.
pub fn reach(
    briefing: &Briefing,
    seen: &Observation,
    role: &str,
    name: &str,
    text: Option<&str>,
) -> Option<Result<String, String>> {
    if briefing.mode.shows_tree() {
        let wanted = format!("] {role} {}", repr(name));
        let id = seen.tree.as_ref()?.lines().find_map(|line| {
            let (id, _) = line.trim_start().strip_prefix('[')?.split_once(&wanted)?;
            id.parse::<u32>().ok()
        })?;
        return Some(Ok(text.map_or_else(|| format!("click('{id}')"), |text| format!("fill('{id}', {})", repr(text)))));
    }
    let element = seen.elements.iter().find(|element| element.role == role && element.name == name)?;
    let (Point { x, y }, middle) = (element.rect.centre(), f64::from(briefing.viewport.height / 2));
    let typing = text.map(|text| format!("\nkeyboard_press('Control+a')\nkeyboard_insert_text({})", repr(text)));
    Some(match element.visible {
        true => Ok(format!("mouse_click({x}, {y}){}", typing.unwrap_or_default())),
        false => Err(format!("scroll_at({x}, {middle}, 0, {})", y - middle)),
    })
}
