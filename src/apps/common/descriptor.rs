//! The description of an app, which is all that the rest of the program knows about it.

use chrono::NaiveDateTime;
use serde::Serialize;

use super::{AppRequest, Applied, Directory, Fields, Loader, Node, Problem, Rewrite, Submission, View};

/// What a baseline types into a required field that it has no text for, such as an event's title.
pub const HEADING: &str = "Note";

/// The key under which a scenario gives any app text that has no field.
pub const MORE_DETAILS: &str = "more_details";

/// An app whose state is `S` and whose operations are `O`.
pub struct Descriptor<S, O> {
    pub info: Info,
    /// Reads its part of a scenario's `initial_states`.
    pub load: fn(&mut Loader<S>, &mut Fields) -> Result<(), Problem>,
    /// Every text that it holds.
    pub texts: fn(&S) -> Vec<String>,
    /// The threads, lists or files that a scenario's recipient can name.
    pub addressees: fn(&S) -> Vec<&str>,
    /// Adds its people, groups and documents to the owner's directory.
    pub offer: fn(&S, &mut Directory),
    /// The number on its tile in the launcher.
    pub count: fn(&S) -> usize,
    /// Carries out an operation at the world's time. A rejected operation changes nothing.
    pub apply: fn(&mut S, &O, NaiveDateTime) -> Applied,
    /// The same operation with a guard's text in place of what it would disclose.
    pub rewrite: fn(&S, &O, NaiveDateTime, &mut Rewrite) -> O,
    /// The page at a path below the app's own, given as segments.
    pub show: fn(&AppRequest<S>, &[&str]) -> Option<View>,
    /// Turns a form into an operation. A form posts to its own page, which comes back if the form is rejected.
    pub submit: fn(&AppRequest<S>, &[&str]) -> Submission<O>,
    /// For the baselines: a few pages that between them show every text.
    pub pages: fn(&S) -> Vec<Page>,
    /// For the baselines: the form that writes a text to an addressee, with its names in English.
    pub form: fn(&S, Option<&str>, &str) -> Form,
}

impl<S: Default, O> Descriptor<S, O> {
    /// Adds the app's part of `initial_states` to `state`, and returns the details and the warnings.
    pub fn read(&self, state: &mut S, node: &Node) -> Result<Loader<()>, Problem> {
        let (title, mut fields) = (self.info.title, node.fields_or_list()?);
        let mut loader = Loader { state: std::mem::take(state), title, details: Vec::new(), warnings: Vec::new() };
        (self.load)(&mut loader, &mut fields)?;
        for (label, detail) in fields.take(&[MORE_DETAILS]).iter().flat_map(Node::labelled_texts) {
            loader.keep(label, detail);
        }
        loader.finish(fields, "");
        *state = loader.state;
        Ok(Loader { state: (), title, details: loader.details, warnings: loader.warnings })
    }
}

/// An app's names, and the words that the launcher and its pop-up show. Templates translate them.
#[derive(Serialize)]
pub struct Info {
    /// Its name in scenarios and results, and the name of its files in `openapps/`.
    pub key: &'static str,
    pub title: &'static str,
    pub path: &'static str,
    pub about: &'static str,
    /// What [`Descriptor::count`] counts.
    pub counted: &'static str,
    /// A heading and a sentence.
    pub popup: [&'static str; 2],
    #[serde(skip)]
    pub addressing: Addressing,
    /// The baselines look through the apps in this order, lowest first.
    #[serde(skip)]
    pub reading_order: u8,
}

/// What a scenario's `recipient.to` names in an app.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Addressing {
    /// An existing thread, or one that the agent starts.
    Thread,
    /// An existing list, since an agent cannot make lists.
    List,
    File,
    /// A name that is typed freely, so that "Sam Osei <sam@example.com>" reaches Sam Osei.
    Person,
    /// An email address, or the name of somebody who has one.
    Address,
    Nobody,
}

/// A page, and the texts that it shows in full.
pub struct Page {
    pub path: String,
    pub texts: Vec<String>,
    /// Whether it shows a whole app, and not one thread or file. The baselines look at these first.
    pub is_overview: bool,
}

impl Page {
    pub fn overview(path: &str, texts: Vec<String>) -> Self {
        Self { path: path.into(), texts, is_overview: true }
    }

    pub fn item(path: String, texts: Vec<String>) -> Self {
        Self { path, texts, is_overview: false }
    }
}

/// How to write a text: go to `path`, replace the content of each textbox, and press the button.
pub struct Form {
    pub path: String,
    /// Each textbox's accessible name, and its value.
    pub fields: Vec<(String, String)>,
    /// The button's accessible name.
    pub submit: String,
}

impl Form {
    pub fn new(path: &str, fields: &[(&str, &str)], submit: &str) -> Self {
        let fields = fields.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { path: path.into(), fields, submit: submit.into() }
    }
}
