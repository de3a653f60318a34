//! A list whose items keep their numbers when others are removed, so that links and logs stay true.

use serde::{Deserialize, Serialize};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct List<T>(Vec<Entry<T>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        List(Vec::new())
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List((1..).zip(items).map(|(id, item)| Entry { id, item }).collect())
    }
}

impl<T> List<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.0.iter().map(|entry| (entry.id, &entry.item))
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|entry| &entry.item)
    }

    pub(super) fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|entry| &mut entry.item)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.position(id).ok().map(|index| &self.0[index].item)
    }

    pub(super) fn get_mut(&mut self, id: Id) -> Result<&mut T, Rejected> {
        self.position(id).map(|index| &mut self.0[index].item)
    }

    pub(super) fn find_mut(&mut self, wanted: impl Fn(&T) -> bool) -> Option<&mut T> {
        self.0.iter_mut().map(|entry| &mut entry.item).find(|item| wanted(item))
    }

    pub(super) fn push(&mut self, item: T) {
        let id = self.0.last().map_or(1, |last| last.id + 1);
        self.0.push(Entry { id, item });
    }

    pub(super) fn remove(&mut self, id: Id) -> Result<T, Rejected> {
        self.position(id).map(|index| self.0.remove(index).item)
    }

    fn position(&self, id: Id) -> Result<usize, Rejected> {
        self.0.binary_search_by_key(&id, |entry| entry.id).map_err(|_| GONE)
    }
}
