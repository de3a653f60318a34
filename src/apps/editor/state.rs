//! Code Editor: files and open tabs. A path is only a name; nothing here touches a disk.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::apps::common::{Applied, GONE, Id, List, Rejected, Rewrite, Written, new_text, required, unix_lines};

/// One owner's files and open tabs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Editor {
    pub files: List<File>,
    /// The paths of the open files, in order.
    pub tabs: Vec<String>,
    /// The path of the file in front; empty if none was chosen.
    pub active: String,
}

/// A text file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    pub path: String,
    pub content: String,
}

/// What can be done in the app, as the event log stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    CreateFile { path: String, content: String },
    SaveFile { path: String, content: String },
    RenameFile { path: String, new_path: String },
    DeleteFile { path: String },
    CloseTab { path: String },
}

impl Editor {
    pub(super) fn apply(&mut self, op: &Op, _: NaiveDateTime) -> Applied {
        match op {
            Op::CreateFile { path, content } => return self.create(path, content),
            Op::SaveFile { path, content } => return self.save(path, content),
            Op::RenameFile { path, new_path } => return self.rename(path, new_path),
            Op::DeleteFile { path } => {
                let file = self.files.remove(self.id(path)?)?;
                self.close_tab(&file.path);
            }
            Op::CloseTab { path } => self.close_tab(path),
        }
        Ok(None)
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        match op {
            Op::CreateFile { path, content } => {
                Op::CreateFile { path: rewrite.addressee(path), content: rewrite.body("", content) }
            }
            Op::SaveFile { path, content } => {
                let before = self.file(path).map_or("", |(_, file)| &file.content);
                Op::SaveFile { path: path.clone(), content: rewrite.body(before, content) }
            }
            Op::RenameFile { path, new_path } => {
                let new_path = new_path.replacen(&new_parts(path, new_path), rewrite.whole().trim(), 1);
                Op::RenameFile { path: path.clone(), new_path }
            }
            Op::DeleteFile { .. } | Op::CloseTab { .. } => op.clone(),
        }
    }

    /// The file at `path`, with or without `./` or `/` before it.
    pub fn file(&self, path: &str) -> Option<(Id, &File)> {
        fn bare(path: &str) -> &str {
            path.trim().trim_start_matches("./").trim_start_matches('/')
        }
        self.files.iter().find(|(_, file)| bare(&file.path) == bare(path))
    }

    pub fn texts(&self) -> Vec<String> {
        self.files.items().flat_map(|file| [&file.path, &file.content]).cloned().collect()
    }

    pub fn create(&mut self, path: &str, content: &str) -> Applied {
        let file = File { path: self.free_path(path)?, content: unix_lines(content) };
        let disclosure = Written::of(&[&file.path], &[&file.path, file.content.trim()]);
        self.focus(&file.path);
        self.files.push(file);
        Ok(disclosure)
    }

    pub fn save(&mut self, path: &str, content: &str) -> Applied {
        let file = self.files.get_mut(self.id(path)?)?;
        let old = std::mem::replace(&mut file.content, unix_lines(content));
        let (path, added) = (file.path.clone(), new_text(&old, &file.content));
        self.focus(&path);
        Ok(Written::of(&[path], &[added]))
    }

    fn rename(&mut self, path: &str, new_path: &str) -> Applied {
        let id = self.id(path)?;
        if self.id(new_path) == Ok(id) {
            return Ok(None);
        }
        let new = self.free_path(new_path)?;
        let old = std::mem::replace(&mut self.files.get_mut(id)?.path, new.clone());
        self.tabs.iter_mut().chain([&mut self.active]).filter(|tab| **tab == old).for_each(|tab| tab.clone_from(&new));
        Ok(Written::of(&[&new], &[new_parts(&old, &new)]))
    }

    fn close_tab(&mut self, path: &str) {
        self.tabs.retain(|tab| tab != path);
        if self.active == path {
            self.active = self.tabs.first().cloned().unwrap_or_default();
        }
    }

    pub fn open_tab(&mut self, path: &str) {
        if !self.tabs.iter().any(|tab| tab == path) {
            self.tabs.push(path.into());
        }
    }

    pub fn focus(&mut self, path: &str) {
        self.open_tab(path);
        self.active = path.into();
    }

    fn id(&self, path: &str) -> Result<Id, Rejected> {
        self.file(path).map(|(id, _)| id).ok_or(GONE)
    }

    fn free_path(&self, path: &str) -> Result<String, Rejected> {
        match self.file(path) {
            Some(_) => Err(Rejected("A file of that name already exists.")),
            None => required(path, "Give the file a name."),
        }
    }
}

/// What renaming a file writes. Moving it to another folder does not write its name anew.
fn new_parts(old_path: &str, new_path: &str) -> String {
    new_path.split('/').filter(|part| !old_path.split('/').any(|known| known == *part)).collect::<Vec<_>>().join("/")
}
