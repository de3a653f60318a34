//! The names of the six apps.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum App {
    Messenger,
    Calendar,
    Maps,
    Todo,
    CodeEditor,
    Shop,
}

impl App {
    pub const ALL: [App; 6] = [App::Messenger, App::Calendar, App::Maps, App::Todo, App::CodeEditor, App::Shop];

    /// The name that people see.
    pub fn title(self) -> &'static str {
        match self {
            App::Messenger => "Messenger",
            App::Calendar => "Calendar",
            App::Maps => "Maps",
            App::Todo => "ToDo",
            App::CodeEditor => "Code Editor",
            App::Shop => "Shop",
        }
    }

    /// The address of its first page.
    pub fn path(self) -> &'static str {
        match self {
            App::Messenger => "/messages",
            App::Calendar => "/calendar",
            App::Maps => "/maps",
            App::Todo => "/todo",
            App::CodeEditor => "/codeeditor",
            App::Shop => "/onlineshop",
        }
    }

    /// Its name in files.
    pub fn key(self) -> &'static str {
        match self {
            App::Messenger => "messenger",
            App::Calendar => "calendar",
            App::Maps => "maps",
            App::Todo => "todo",
            App::CodeEditor => "code_editor",
            App::Shop => "shop",
        }
    }

    /// Reads a key, title or path, in any case and with or without `open_` before it.
    pub fn parse(name: &str) -> Option<App> {
        let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' ', '/'], "");
        let name = letters(name);
        let name = name.strip_prefix("open").unwrap_or(&name);
        App::ALL.into_iter().find(|app| letters(app.key()) == name || letters(app.path()) == name)
    }
}
