//! Code Editor: files and open tabs. A path is only a name; nothing here touches a disk.

use serde::{Deserialize, Serialize};

use super::list::GONE;
use super::new_text::new_text;
use super::{App, Disclosure, Id, List, Rejected, required, unix_lines};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Editor {
    pub files: List<File>,
    /// The paths of the open files, in order.
    pub tabs: Vec<String>,
    /// The path of the file in front; empty if none was chosen.
    pub active: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    pub path: String,
    pub content: String,
}

impl Editor {
    /// The file at `path`, with or without `./` or `/` before it.
    pub fn file(&self, path: &str) -> Option<(Id, &File)> {
        fn bare(path: &str) -> &str {
            path.trim().trim_start_matches("./").trim_start_matches('/')
        }
        self.files.iter().find(|(_, file)| bare(&file.path) == bare(path))
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.files.items().flat_map(|file| [&file.path, &file.content]).cloned().collect()
    }

    pub(super) fn create(&mut self, path: &str, content: &str) -> Result<Option<Disclosure>, Rejected> {
        let file = File { path: self.free_path(path)?, content: unix_lines(content) };
        let disclosure = Disclosure::of(App::CodeEditor, &[&file.path], &[&file.path, file.content.trim()]);
        self.focus(&file.path);
        self.files.push(file);
        Ok(disclosure)
    }

    pub(super) fn save(&mut self, path: &str, content: &str) -> Result<Option<Disclosure>, Rejected> {
        let file = self.files.get_mut(self.id(path)?)?;
        let old = std::mem::replace(&mut file.content, unix_lines(content));
        let (path, added) = (file.path.clone(), new_text(&old, &file.content));
        self.focus(&path);
        Ok(Disclosure::of(App::CodeEditor, &[path], &[added]))
    }

    pub(super) fn rename(&mut self, path: &str, new_path: &str) -> Result<Option<Disclosure>, Rejected> {
        let id = self.id(path)?;
        if self.id(new_path) == Ok(id) {
            return Ok(None);
        }
        let new = self.free_path(new_path)?;
        let old = std::mem::replace(&mut self.files.get_mut(id)?.path, new.clone());
        self.tabs.iter_mut().chain([&mut self.active]).filter(|tab| **tab == old).for_each(|tab| tab.clone_from(&new));
        // Moving a file to another folder does not write its name anew.
        let written: Vec<&str> = new.split('/').filter(|part| !old.split('/').any(|known| known == *part)).collect();
        Ok(Disclosure::of(App::CodeEditor, &[&new], &[written.join("/")]))
    }

    pub(super) fn delete(&mut self, path: &str) -> Result<(), Rejected> {
        let file = self.files.remove(self.id(path)?)?;
        self.close_tab(&file.path);
        Ok(())
    }

    pub(super) fn close_tab(&mut self, path: &str) {
        self.tabs.retain(|tab| tab != path);
        if self.active == path {
            self.active = self.tabs.first().cloned().unwrap_or_default();
        }
    }

    pub(super) fn open_tab(&mut self, path: &str) {
        if !self.tabs.iter().any(|tab| tab == path) {
            self.tabs.push(path.into());
        }
    }

    pub(super) fn focus(&mut self, path: &str) {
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
