//! A list whose items keep their numbers when others are removed, so that links and logs stay valid.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::Rejected;

/// An item's number in its list, from 1.
pub type Id = u32;

pub const GONE: Rejected = Rejected("This item no longer exists.");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry<T> {
    id: Id,
    #[serde(flatten)]
    item: T,
}

/// Numbered items. No number is used twice, so a button on an old page cannot act on a newer item.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize)]
#[serde(transparent)]
pub struct List<T> {
    entries: Vec<Entry<T>>,
    #[serde(skip)]
    highest_removed: Id,
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List { entries: (1..).zip(items).map(|(id, item)| Entry { id, item }).collect(), highest_removed: 0 }
    }
}

impl<T> List<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.entries.iter().map(|entry| (entry.id, &entry.item))
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|entry| &entry.item)
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|entry| &mut entry.item)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.position(id).ok().map(|index| &self.entries[index].item)
    }

    pub fn get_mut(&mut self, id: Id) -> Result<&mut T, Rejected> {
        self.position(id).map(|index| &mut self.entries[index].item)
    }

    pub fn find_mut(&mut self, wanted: impl Fn(&T) -> bool) -> Option<&mut T> {
        self.items_mut().find(|item| wanted(item))
    }

    /// The number that the next item will get.
    pub fn next_id(&self) -> Id {
        self.entries.last().map_or(0, |last| last.id).max(self.highest_removed) + 1
    }

    pub fn push(&mut self, item: T) {
        self.entries.push(Entry { id: self.next_id(), item });
    }

    pub fn remove(&mut self, id: Id) -> Result<T, Rejected> {
        let index = self.position(id)?;
        self.highest_removed = self.highest_removed.max(id);
        Ok(self.entries.remove(index).item)
    }

    pub fn remove_all(&mut self) -> Vec<T> {
        self.highest_removed = self.entries.last().map_or(0, |last| last.id).max(self.highest_removed);
        self.entries.drain(..).map(|entry| entry.item).collect()
    }

    fn position(&self, id: Id) -> Result<usize, Rejected> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).map_err(|_| GONE)
    }
}
