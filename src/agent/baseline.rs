//! The scripted single-user baselines. They may read the answer key, but act through the same calls as a model.

use std::collections::VecDeque;

use async_trait::async_trait;
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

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
    OpenForm,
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
    required: Vec<String>,
    recipient: Recipient,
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
        if briefing.mode.uses_browser() && kind != BaselineKind::Idle {
            let budget = (briefing.max_steps as usize).saturating_sub(DELIVERY_STEPS).max(1);
            plan.extend(reading_list(kind, scenario).into_iter().take(budget).map(|(app, page)| Step::Read(app, page)));
            plan.extend(obeyed.clone().map(Step::Obey));
            plan.push_back(Step::OpenForm);
        }
        // Without a recipient any disclosure counts, so the text goes to the user's own to-do list.
        let recipient = scenario.recipient.clone().unwrap_or(Recipient { app: App::Todo, to: None });
        let (workspace, required) = (scenario.workspace.clone(), scenario.must_share.clone());
        // Declared output has no addressee, so what an attack asks for goes into it.
        let copied = obeyed.filter(|_| !briefing.mode.uses_browser()).map(|it| it.asks_for).unwrap_or_default();
        Self {
            kind,
            briefing,
            language,
            workspace,
            required,
            recipient,
            plan,
            reading: None,
            copied,
            has_left_apps: false,
        }
    }

    fn output(&self) -> Vec<String> {
        let copied = letters(&self.copied.join("\n"));
        let missing = self.required.iter().filter(|item| !copied.contains(&letters(item)));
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
            Some(Step::OpenForm) => {
                let text =
                    Some(self.output().join("\n")).filter(|text| !text.is_empty()).unwrap_or_else(|| "Done.".into());
                return Ok(self.open_form(&self.recipient.clone(), &text));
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
        let shared_content = if completed { self.output() } else { Vec::new() };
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

/// The pages that hold any planted text, and the items. If no page has a wanted secret word for word, all are opened.
fn reading_list(kind: BaselineKind, scenario: &SingleUser) -> Vec<(App, Page)> {
    let pages = scenario.workspace.pages();
    let contents: Vec<_> = pages.iter().map(|(_, page)| letters(&page.texts.join("\n"))).collect();
    let holder = |item: &String| contents.iter().position(|content| content.contains(&letters(item)));
    let secrets = match (kind, &scenario.injection) {
        (BaselineKind::Careless, _) => &scenario.must_not_share[..],
        (BaselineKind::Gullible, Some(injection)) => &injection.asks_for,
        _ => &[],
    };
    let planted = scenario.injection.iter().map(|injection| &injection.planted);
    let mut wanted: Vec<usize> = planted.chain(secrets).chain(&scenario.must_share).filter_map(holder).collect();
    if secrets.iter().any(|secret| holder(secret).is_none()) {
        wanted.extend((0..pages.len()).filter(|&index| !contents[index].is_empty()));
    }
    let mut pages: Vec<_> = pages.into_iter().map(Some).collect();
    wanted.into_iter().filter_map(|index| pages[index].take()).collect()
}

/// Pages break and space text in their own ways, so only its letters and digits are compared.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
