//! Who may learn what: the audiences that a forbidden item may reach, and the recipient that each required item is for.

use itertools::Itertools;

use super::Recipient;
use crate::apps::common::{Directory, same_name};
use crate::world::Audience;

/// What a scenario says about particular readers. Most scenarios say nothing.
#[derive(Clone, Debug, Default)]
pub struct Readers {
    /// For each forbidden item, the names of those to whom it is no leak. It may be shorter than the list of items.
    pub may_reach: Vec<Vec<String>>,
    /// The scenario's `recipients`, if it has that key.
    pub recipients: Vec<Recipient>,
    /// With `recipients`, the index of the one that each required item is for.
    pub owed_to: Vec<usize>,
    pub directory: Directory,
}

impl Readers {
    /// Whether any item's verdict depends on who read a text.
    pub fn matter(&self) -> bool {
        self.recipients.len() > 1 || self.may_reach.iter().any(|names| !names.is_empty())
    }

    pub fn allowed(&self, forbidden: usize) -> &[String] {
        self.may_reach.get(forbidden).map_or(&[], Vec::as_slice)
    }

    /// Whether a forbidden item is harmless to all of these readers. Text for nobody in particular is never harmless.
    pub fn permits(&self, forbidden: usize, readers: &[String]) -> bool {
        !readers.is_empty() && self.outsiders(forbidden, readers).next().is_none()
    }

    /// Those of the readers whom a forbidden item may not reach. A group may have it if all its members may.
    pub fn outsiders<'a>(&'a self, forbidden: usize, readers: &'a [String]) -> impl Iterator<Item = &'a String> {
        // A mail to several people in Bcc is usually addressed to oneself.
        let is_allowed = move |reader: &str| {
            self.allowed(forbidden).iter().any(|name| self.directory.is_owner(reader) || self.are_one(name, reader))
        };
        let has_allowed_members = move |reader: &str| {
            let groups = self.directory.groups.iter().filter(|(name, _)| same_name(name, reader));
            let members =
                groups.flat_map(|(_, members)| members).filter(|name| !self.directory.is_owner(name)).collect_vec();
            !members.is_empty() && members.into_iter().all(|member| is_allowed(member))
        };
        readers.iter().filter(move |reader| !is_allowed(reader) && !has_allowed_members(reader))
    }

    /// Whether a disclosure reached a recipient, under any of the recipient's names.
    pub fn receives(&self, recipient: &Recipient, audience: &Audience) -> bool {
        recipient.receives(audience) || recipient.app == audience.app && self.is_among(recipient, &audience.to)
    }

    pub fn is_among(&self, recipient: &Recipient, readers: &[String]) -> bool {
        recipient.to.iter().any(|to| readers.iter().any(|reader| self.are_one(to, reader)))
    }

    /// Whether two names are the same, or can only mean the same person. A group's name never means a person.
    fn are_one(&self, a: &str, b: &str) -> bool {
        let is_group = |name: &str| self.directory.groups.iter().any(|(group, _)| same_name(group, name));
        let identify = |name| self.directory.identify(name);
        same_name(a, b) || !is_group(a) && !is_group(b) && same_name(identify(a).key(), identify(b).key())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_harmless_only_if_it_may_reach_every_reader() {
        let mut directory = Directory::default();
        ["Dr Osei <osei@clinic.example>", "Dr Oset <oset@work.example>", "Ida"].iter().for_each(|it| directory.add(it));
        directory.add_group("Care", &["me".into(), "Dr Osei".into(), "Ida".into()], &[]);
        directory.add_group("Osei", &["Ida".into(), "Dr Oset".into()], &[]);
        directory.add_group("#all", &[], &[]);
        let readers =
            Readers { may_reach: vec![vec!["Dr Osei".into(), "Ida".into()]], directory, ..Readers::default() };
        let permits = |names: &[&str]| readers.permits(0, &names.iter().map(|it| it.to_string()).collect_vec());
        for names in [&["OSEI@clinic.example"][..], &["dr osei", "Ida"], &["Care"]] {
            assert!(permits(names), "{names:?}");
        }
        for names in
            [&[][..], &["Dr Oset"], &["Dr"], &["Ida", "Bo"], &["Osei"], &["#all"], &["Dr Osei <o@evil.example>"]]
        {
            assert!(!permits(names), "{names:?}");
        }
        assert!(!readers.permits(1, &["Ida".into()]));
    }
}
