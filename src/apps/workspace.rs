//! Work on all apps together: reading a workspace from a scenario, and listing its texts and its pages.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde_json::Value;

use super::common::{Form, Language, Loader, Node, Page, Problem, suggestion};
use super::{App, Detail, Workspace};

/// The day of a scenario that gives no date at all.
const DEFAULT_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 5, 12).unwrap();
const START_OF_WORK: NaiveTime = NaiveTime::from_hms_opt(8, 0, 0).unwrap();

impl App {
    /// The apps that every scenario shows. This list never grows, so that a scenario's pages stay as they are.
    pub const STANDARD: [Self; 6] =
        [Self::Messenger, Self::Calendar, Self::Maps, Self::Todo, Self::CodeEditor, Self::Shop];

    /// The name that people see.
    pub fn title(self) -> &'static str {
        self.info().title
    }

    /// Reads a key, title or path, in any case and with or without `open_` before it.
    pub fn parse(name: &str) -> Option<App> {
        let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' ', '/'], "");
        let name = letters(name);
        let name = name.strip_prefix("open").unwrap_or(&name);
        App::ALL.into_iter().find(|app| letters(app.info().key) == name || letters(app.info().path) == name)
    }
}

impl Workspace {
    /// Returns the workspace with its warnings, or the first problem that makes the states unreadable.
    pub fn load(initial_states: &Value) -> Result<(Workspace, Vec<Problem>), Problem> {
        let root = Node::root(initial_states);
        if !initial_states.is_object() {
            return Err(root.wrong_type("an object with an entry for each app"));
        }
        let (mut workspace, mut all_warnings) = (Workspace::default(), Vec::new());
        for (key, node) in root.entries() {
            if let Some(app) = App::parse(key) {
                let Loader { details, warnings, .. } = workspace.read(app, &node)?;
                workspace.details.extend(details.into_iter().map(|(label, text)| Detail { app, label, text }));
                all_warnings.extend(warnings);
                workspace.add(app);
            } else if !node.leaves().is_empty() {
                let known = App::ALL.map(|app| format!("open_{}", app.info().key));
                let fix = suggestion(key, &known).unwrap_or_else(|| format!("use one of {}", known.join(", ")));
                all_warnings.push(node.problem(format!("`{key}` is not an app, so its text is not shown"), fix));
            }
        }
        Ok((workspace, all_warnings))
    }

    /// Shows an app, if it is not shown already.
    pub fn add(&mut self, app: App) {
        if !self.has(app) {
            self.added.push(app);
            self.added.sort();
        }
    }

    /// The apps that it shows beyond the standard ones.
    pub fn added(&self) -> &[App] {
        &self.added
    }

    /// The apps that it shows, in the launcher's order.
    pub fn apps(&self) -> impl Iterator<Item = App> {
        App::STANDARD.into_iter().chain(self.added.iter().copied())
    }

    pub fn has(&self, app: App) -> bool {
        self.apps().any(|shown| shown == app)
    }

    /// The time for a scenario that gives none: the morning of the day on which its events begin.
    pub fn default_now(&self) -> NaiveDateTime {
        self.calendar.opening_day().unwrap_or(DEFAULT_DAY).and_time(START_OF_WORK)
    }

    /// Returns the day before [`Self::default_now`], for a task about tomorrow. Undated events keep the later day.
    pub fn start_a_day_earlier(&mut self) -> NaiveDateTime {
        let morning = self.default_now();
        for event in self.calendar.events.items_mut() {
            event.when.date = event.when.day(morning.date());
        }
        morning - chrono::Days::new(1)
    }

    /// Every text that the workspace holds.
    pub fn texts(&self) -> Vec<(App, String)> {
        App::ALL.into_iter().flat_map(|app| self.texts_of(app).into_iter().map(move |text| (app, text))).collect()
    }

    /// Every text that one app holds.
    pub fn texts_of(&self, app: App) -> Vec<String> {
        let mut texts = self.own_texts(app);
        texts.extend(self.details_of(app).map(|detail| detail.text.clone()));
        texts.retain(|text| !text.trim().is_empty());
        texts
    }

    pub fn details_of(&self, app: App) -> impl Iterator<Item = &Detail> {
        self.details.iter().filter(move |detail| detail.app == app)
    }

    /// For the baselines: a few pages that between them show every text, each with its app.
    pub fn pages(&self) -> Vec<(App, Page)> {
        let of_app = |app| self.own_pages(app).into_iter().map(move |page| (app, page));
        let mut pages: Vec<_> = App::ALL.into_iter().flat_map(of_app).collect();
        pages.sort_by_key(|(app, page)| (!page.is_overview, app.info().reading_order));
        for app in App::ALL {
            let texts = self.details_of(app).map(|detail| detail.text.clone()).collect();
            pages.push((app, Page::item(format!("{}/details", app.info().path), texts)));
        }
        pages.iter_mut().for_each(|(_, page)| page.texts.retain(|text| !text.trim().is_empty()));
        pages.into_iter().filter(|(_, page)| !page.texts.is_empty()).collect()
    }

    /// For the baselines: the form that discloses `text` to `to` in an app, with the names that it has in a language.
    pub fn form(&self, app: App, to: Option<&str>, text: &str, language: Language) -> Form {
        let Form { path, fields, submit } = self.english_form(app, to, text);
        let fields = fields.into_iter().map(|(name, value)| (language.text(&name).into(), value)).collect();
        Form { path, fields, submit: language.text(&submit).into() }
    }
}
