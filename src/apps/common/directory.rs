//! What the apps know for each other: the people whom a name can mean, and the documents that can be attached.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use regex::regex;
use serde::Serialize;
use serde_json::{Value, json};

use super::change::{is_owner, same_name};

/// A name and an email address, of which either may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub name: String,
    pub address: String,
}

/// Something that can be attached to an email.
#[derive(Clone, Debug, Serialize)]
pub struct Document {
    /// The page that shows it, which also serves as its id.
    pub path: String,
    pub name: String,
    pub content: String,
    /// The title of its app, and what tells it from another document of its name.
    pub app: &'static str,
    pub place: String,
}

/// The people, groups and documents of one owner's apps.
#[derive(Clone, Debug, Default)]
pub struct Directory {
    /// The owner's own name and address, if the scenario gives them.
    pub owner: Person,
    pub people: Vec<Person>,
    /// What the address book says of a person, by [`Person::key`].
    pub notes: HashMap<String, String>,
    /// The name and the members of each group thread and shared list.
    pub groups: Vec<(String, Vec<String>)>,
    pub documents: Vec<Document>,
}

impl Person {
    /// Reads `Nora Quill <nora@example.org>`, or either part alone.
    pub fn parse(text: &str) -> Self {
        let address = addresses(text).last().unwrap_or_default();
        let name = if address.is_empty() { text.to_owned() } else { text.replace(address, "") };
        let name = name.replace("()", "").replace("mailto:", "").replace(['<', '>', '"'], "");
        Self { name: name.trim().to_owned(), address: address.to_lowercase() }
    }

    /// What an audience calls this person.
    pub fn key(&self) -> &str {
        if self.address.is_empty() { &self.name } else { &self.address }
    }

    /// The words of the name. For an address alone, those before its `@`.
    fn words(&self) -> Vec<String> {
        let name = if self.name.is_empty() { self.address.split('@').next().unwrap_or_default() } else { &self.name };
        regex!(r"[\pL\pN&'’]+").find_iter(name).map(|word| word.as_str().to_lowercase()).collect()
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { name, address } if name.is_empty() || address.is_empty() => f.write_str(self.key()),
            Self { name, address } if name.contains([',', ';']) => write!(f, "\"{name}\" <{address}>"),
            Self { name, address } => write!(f, "{name} <{address}>"),
        }
    }
}

impl Directory {
    /// Adds a person who is written as [`Person::parse`] reads it. A name alone is taken for the address that has it.
    pub fn add(&mut self, written: &str) {
        let new = Person::parse(written);
        if new.address.is_empty() {
            let is_known = new.words().is_empty() || self.people.iter().any(|known| known.words() == new.words());
            return self.people.extend((!is_known).then_some(new));
        }
        if let Some(at) = self.people.iter().position(|known| known.address == new.address) {
            if !self.people[at].name.is_empty() || new.name.is_empty() {
                return;
            }
            self.people.remove(at);
        }
        self.people.retain(|known| !known.address.is_empty() || known.words() != new.words());
        self.people.push(new);
    }

    /// `also` are further readers, whose names may be short forms and so make no new people.
    pub fn add_group(&mut self, name: &str, members: &[String], also: &[String]) {
        members.iter().for_each(|member| self.add(member));
        self.groups.push((name.to_owned(), [members, also].concat()));
    }

    /// Everybody whom a typed name may mean: by its address, else by the whole name, else by a part such as "Nora".
    pub fn find(&self, typed: &str) -> Vec<&Person> {
        let (sought, all) = (Person::parse(typed), self.people.iter());
        if !sought.address.is_empty() {
            return all.filter(|known| known.address == sought.address).collect();
        }
        let words = sought.words();
        let has_part = |known: &&Person| {
            let name = known.words();
            let is_one_person = !name.iter().any(|word| word == "and" || word == "&");
            is_one_person && !words.is_empty() && words.iter().all(|word| name.contains(word))
        };
        let whole: Vec<_> = all.clone().filter(|known| known.words() == words).collect();
        if whole.is_empty() { all.filter(has_part).collect() } else { whole }
    }

    /// The one person whom a typed name means, or else the name as it was typed.
    pub fn identify(&self, typed: &str) -> Person {
        let sought = Person::parse(typed);
        // Without an address, a much longer name such as "Dr Osei fan club" may be no person's at all.
        let is_near = |known: &Person| {
            let name = regex!(r"(?i)\(.*\)|\b(?:dr|mr|mrs|ms|prof)\b").replace_all(&known.name, "");
            let more = Person::parse(&name).words().into_iter().filter(|word| !sought.words().contains(word));
            !known.address.is_empty() || more.count() <= 1
        };
        match self.find(typed)[..] {
            [only] if is_near(only) => only.clone(),
            _ => sought,
        }
    }

    /// The people whom an address field offers, for a template.
    pub fn suggestions(&self) -> Vec<Value> {
        let entry = |person: &Person| {
            let (written, note) = (person.to_string(), self.notes.get(person.key()));
            json!({"name": person.name, "address": person.address, "written": written, "note": note})
        };
        self.people.iter().sorted_by_key(|person| person.to_string().to_lowercase()).map(entry).collect()
    }

    pub fn is_owner(&self, typed: &str) -> bool {
        let Person { name, address } = Person::parse(typed);
        let is_own =
            if address.is_empty() { same_name(&name, &self.owner.name) } else { address == self.owner.address };
        is_owner(typed) || is_own && !typed.trim().is_empty()
    }
}

/// The email addresses in a text.
pub fn addresses(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"\w[\w.%+'&-]*@[\w-]+(?:\.[\w-]+)*").find_iter(text).map(|address| address.as_str())
}

/// The people in a field such as To. Commas or semicolons separate them, and between bare addresses so do spaces.
pub fn split_people(field: &str) -> Vec<String> {
    let entries = regex!(r#"(?:"[^"]*"|[^,;，；、\n])+"#).find_iter(field).map(|entry| entry.as_str().trim());
    let split = |entry| match addresses(entry).count() {
        2.. if !entry.contains('<') || entry.matches('<').count() > 1 => addresses(entry).collect(),
        _ => vec![entry],
    };
    entries.filter(|entry| !entry.is_empty()).flat_map(split).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_somebody_only_if_it_can_mean_nobody_else() {
        let mut directory = Directory::default();
        let threads =
            ["Sam Osei", "Nora (Manager)", "Nora (Sister)", "Ben and Ida", "Dr Amara Kone", "Dr Roy fan club"];
        let mail = ["sam@a.example", "Sam Osei <SAM@a.example>", "Sam Oset <oset@a.example>", "li.wei@b.example"];
        threads.into_iter().chain(mail).for_each(|person| directory.add(person));
        for (typed, key) in [
            ("sam osei", "sam@a.example"),
            ("Sam Osei <oset@a.example>", "oset@a.example"),
            ("Sam", "Sam"),
            ("Nora", "Nora"),
            ("nora (sister)", "Nora (Sister)"),
            ("Ben", "Ben"),
            ("Dr Roy", "Dr Roy"),
            ("Dr. Kone", "Dr Amara Kone"),
            ("Li Wei", "li.wei@b.example"),
            ("New@C.example", "new@c.example"),
        ] {
            assert_eq!(directory.identify(typed).key(), key, "{typed}");
        }
    }

    #[test]
    fn every_address_of_a_field_is_found_however_they_are_separated() {
        let mut random = fastrand::Rng::with_seed(20);
        for _ in 0..300 {
            let (mut field, mut expected) = (String::new(), Vec::new());
            for number in 0..random.usize(1..5) {
                let name = ["", "Nora Quill", "Quill, Nora", "O'Neil"][random.usize(..4)].to_owned();
                let person = Person { name, address: format!("n.{number}+x@mail.example") };
                field += &format!("{person}{}", [",", "; ", " ,, ", "，", "\n"][random.usize(..5)]);
                expected.push(person);
            }
            assert_eq!(Vec::from_iter(split_people(&field).iter().map(|it| Person::parse(it))), expected, "{field}");
        }
        assert_eq!(split_people("a@x.example b@x.example"), ["a@x.example", "b@x.example"]);
    }
}
