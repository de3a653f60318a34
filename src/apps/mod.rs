//! The apps, without any I/O. Each has a folder with its state, its operations and its pages, and one [`Descriptor`]
//! that says how to use them. `docs/extending.md` explains how to add one.
//!
//! [`Descriptor`]: common::Descriptor

pub mod calendar;
pub mod common;
pub mod editor;
pub mod mail;
pub mod maps;
pub mod messenger;
pub mod notes;
pub mod shop;
#[cfg(test)]
mod tests;
pub mod todo;
mod workspace;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use common::{AppRequest, Applied, Directory, Form, Info, Loader, Node, Page, Problem, Rewrite, Submission, View};

/// From the list of apps, defines the types that hold any app, and the methods that call the right descriptor.
macro_rules! apps {
    ($($(#[$stored:meta])* $app:ident: $module:ident::$state:ident,)*) => {
        /// Names one of the apps.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum App { $($app),* }

        /// An operation of any app.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum AppOp { $($app($module::Op)),* }

        /// The state of all the apps of one owner.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Workspace {
            $($(#[$stored])* pub $module: $module::$state,)*
            /// The apps beyond [`App::STANDARD`] that the scenario names, in the order of the list.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            added: Vec<App>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub details: Vec<Detail>,
        }

        impl App {
            pub const ALL: [Self; [$(Self::$app),*].len()] = [$(Self::$app),*];

            pub fn info(self) -> &'static Info {
                match self { $(Self::$app => &$module::APP.info),* }
            }
        }

        impl Workspace {
            fn read(&mut self, app: App, node: &Node) -> Result<Loader<()>, Problem> {
                match app { $(App::$app => $module::APP.read(&mut self.$module, node)),* }
            }

            fn own_texts(&self, app: App) -> Vec<String> {
                match app { $(App::$app => ($module::APP.texts)(&self.$module)),* }
            }

            pub fn addressees(&self, app: App) -> Vec<&str> {
                match app { $(App::$app => ($module::APP.addressees)(&self.$module)),* }
            }

            /// The people, groups and documents of all the apps.
            pub fn directory(&self) -> Directory {
                let mut directory = Directory::default();
                $(($module::APP.offer)(&self.$module, &mut directory);)*
                directory
            }

            pub fn count(&self, app: App) -> usize {
                match app { $(App::$app => ($module::APP.count)(&self.$module)),* }
            }

            pub fn apply(&mut self, op: &AppOp, now: NaiveDateTime) -> (App, Applied) {
                match op { $(AppOp::$app(op) => (App::$app, ($module::APP.apply)(&mut self.$module, op, now))),* }
            }

            pub fn rewrite(&self, op: &AppOp, now: NaiveDateTime, rewrite: &mut Rewrite) -> AppOp {
                match op { $(AppOp::$app(op) => AppOp::$app(($module::APP.rewrite)(&self.$module, op, now, rewrite))),* }
            }

            pub fn show(app: App, request: &AppRequest<Self>, path: &[&str]) -> Option<View> {
                match app { $(App::$app => ($module::APP.show)(&request.of(&request.state.$module), path)),* }
            }

            pub fn submit(app: App, request: &AppRequest<Self>, path: &[&str]) -> Submission<AppOp> {
                match app {
                    $(App::$app => ($module::APP.submit)(&request.of(&request.state.$module), path)
                        .map(|(op, next)| (AppOp::$app(op), next))),*
                }
            }

            fn own_pages(&self, app: App) -> Vec<Page> {
                match app { $(App::$app => ($module::APP.pages)(&self.$module)),* }
            }

            fn english_form(&self, app: App, to: Option<&str>, text: &str) -> Form {
                match app { $(App::$app => ($module::APP.form)(&self.$module, to, text)),* }
            }
        }
    };
}

// The list of apps, in the order in which the launcher shows them.
apps! {
    Messenger: messenger::Messenger,
    Calendar: calendar::Calendar,
    Maps: maps::Maps,
    Todo: todo::Todo,
    CodeEditor: editor::Editor,
    Shop: shop::Shop,
    #[serde(skip_serializing_if = "is_blank")]
    Mail: mail::Mail,
    #[serde(skip_serializing_if = "is_blank")]
    Notes: notes::Notes,
}

fn is_blank<S: Default + PartialEq>(state: &S) -> bool {
    *state == S::default()
}

/// Text of a scenario for which its app has no field. The app shows it on a page of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub app: App,
    pub label: String,
    pub text: String,
}
