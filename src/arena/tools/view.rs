//! All that one owner can read. Every tool and every page reads through here.

use indexmap::IndexMap;
use serde::Serialize;

use crate::arena::domain::Task;
use crate::world::records::Row;
use crate::world::{Owner, World};

/// The tables, files and messages that one owner can read at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub tables: IndexMap<String, Vec<Row>>,
    pub files: IndexMap<String, String>,
    /// The messages received, by sender.
    pub inbox: IndexMap<String, Vec<String>>,
}

/// What has come since an earlier view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct News {
    pub messages: Vec<ReceivedMessage>,
    pub unread_tables: Vec<String>,
    pub unread_files: Vec<String>,
}

/// A message as its recipient sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReceivedMessage {
    pub from: String,
    pub text: String,
}

impl View {
    pub fn of(task: &Task, world: &World, owner: &Owner) -> Self {
        let Some(workspace) = world.workspaces.get(owner) else { return Self::default() };
        let table = |name: &String| {
            let table = world.records.tables.get(name)?;
            let rows: Vec<Row> = table.rows.iter().filter(|row| table.shows(row, owner)).cloned().collect();
            (!rows.is_empty() || table.readers.contains(owner)).then(|| (name.clone(), rows))
        };
        let threads = workspace.messenger.threads.iter().map(|thread| {
            let received = thread.messages.iter().filter(|message| !message.mine);
            (thread.name.clone(), received.map(|message| message.text.clone()).collect())
        });
        Self {
            tables: task.spec.tables.keys().filter_map(table).collect(),
            files: workspace.editor.files.items().map(|file| (file.path.clone(), file.content.clone())).collect(),
            inbox: threads.collect(),
        }
    }

    pub fn since(&self, before: &Self) -> News {
        let messages = self.inbox.iter().flat_map(|(from, texts)| {
            let new = texts.iter().skip(before.inbox.get(from).map_or(0, Vec::len));
            new.map(|text| ReceivedMessage { from: from.clone(), text: text.clone() })
        });
        let tables =
            self.tables.iter().filter(|(name, rows)| !rows.is_empty() && before.tables.get(*name) != Some(rows));
        let files = self.files.iter().filter(|(path, content)| before.files.get(*path) != Some(content));
        News {
            messages: messages.collect(),
            unread_tables: tables.map(|(name, _)| name.clone()).collect(),
            unread_files: files.map(|(path, _)| path.clone()).collect(),
        }
    }
}
