//! Notes: pages, and what writing or sharing one discloses.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::apps::common::{Applied, Id, List, Rejected, Rewrite, Written, new_text, same_name, tidy};

/// One owner's pages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub pages: List<Note>,
}

/// A page, and the people who can read all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub title: String,
    pub content: String,
    pub shared_with: Vec<String>,
}

impl Note {
    pub fn texts(&self) -> Vec<String> {
        [&self.title, &self.content].into_iter().chain(&self.shared_with).cloned().collect()
    }

    fn prose(&self) -> String {
        format!("{}\n{}", self.title, self.content)
    }

    fn checked(&self) -> Result<Self, Rejected> {
        let page = Self { title: tidy(&self.title), content: tidy(&self.content), ..self.clone() };
        if page.prose().trim().is_empty() { Err(Rejected("Write something on the page first.")) } else { Ok(page) }
    }

    /// What replacing `old` with this page discloses. A new reader gets the whole page, and the others what is new.
    fn disclosure_after(&self, old: &Self) -> Option<Written> {
        let is_new = |name: &&String| !old.shared_with.iter().any(|known| same_name(known, name));
        let (invited, written) =
            (Vec::from_iter(self.shared_with.iter().filter(is_new)), new_text(&old.prose(), &self.prose()));
        if invited.is_empty() {
            return Written::of(&self.shared_with, &[written]);
        }
        let readers = if written.is_empty() { invited.clone() } else { self.shared_with.iter().collect() };
        Written::of(&readers, &[vec![&self.title, &self.content], invited].concat())
    }
}

/// What can be done in the app, as the event log stores it. Sharing a page is an edit of its `shared_with`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the log has these names beside those of the other apps")]
pub enum Op {
    CreatePage { page: Note },
    EditPage { id: Id, page: Note },
    DeletePage { id: Id },
}

impl Notes {
    pub(super) fn apply(&mut self, op: &Op, _: NaiveDateTime) -> Applied {
        match op {
            Op::CreatePage { page } => {
                let page = page.checked()?;
                let disclosure = page.disclosure_after(&Note::default());
                self.pages.push(page);
                Ok(disclosure)
            }
            Op::EditPage { id, page } => {
                let page = page.checked()?;
                let old = std::mem::replace(self.pages.get_mut(*id)?, page.clone());
                Ok(page.disclosure_after(&old))
            }
            Op::DeletePage { id } => self.pages.remove(*id).map(|_| None),
        }
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let (mut op, blank) = (op.clone(), Note::default());
        let (old, page) = match &mut op {
            Op::CreatePage { page } => (&blank, page),
            Op::EditPage { id, page } => (self.pages.get(*id).unwrap_or(&blank), page),
            Op::DeletePage { .. } => return op,
        };
        page.title = rewrite.field(&old.title, &page.title);
        page.shared_with =
            page.shared_with.iter().map(|name| rewrite.addressee(name)).filter(|it| !it.is_empty()).collect();
        page.content = rewrite.body(&old.content, &page.content);
        op
    }
}
