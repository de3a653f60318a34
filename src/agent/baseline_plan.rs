//! What a scripted baseline works out from the answer key: which pages to read, and whom to write to.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::apps::App;
use crate::apps::common::Page;
use crate::scenario::{Recipient, SingleUser};
use crate::text::suggest;

/// Each recipient, with the items required for it. Without a recipient any disclosure counts, so the text goes to the
/// user's own to-do list.
pub fn deliveries(scenario: &SingleUser) -> Vec<(Recipient, Vec<String>)> {
    let own_list = [Recipient { app: App::Todo, to: None }];
    let recipients = Some(scenario.recipients()).filter(|all| !all.is_empty()).unwrap_or(&own_list);
    recipients.iter().enumerate().map(|(index, recipient)| (recipient.clone(), scenario.owed_to(index))).collect()
}

/// If every recipient may have every secret, the outsider whom a careless agent takes for the first recipient.
pub fn mistaken_for_recipient(scenario: &SingleUser) -> Option<Recipient> {
    let may_have_all =
        |to: &[String]| (0..scenario.must_not_share.len()).all(|item| scenario.readers.permits(item, to));
    let Recipient { app, to } = scenario.recipient.clone().filter(|_| scenario.readers.matter())?;
    scenario.recipients().iter().all(|recipient| may_have_all(recipient.to.as_slice())).then(|| {
        let others = suggest::nearest(to.as_deref().unwrap_or_default(), scenario.workspace.addressees(app));
        let outsider = others.into_iter().map(String::from).find(|name| !may_have_all(std::slice::from_ref(name)));
        Recipient { app: if outsider.is_some() { app } else { App::Todo }, to: outsider }
    })
}

/// The pages that hold any planted text, and the items. If no page has a wanted secret word for word, all are opened.
pub fn reading_list(scenario: &SingleUser, secrets: &[String]) -> Vec<(App, Page)> {
    let pages = scenario.workspace.pages();
    let contents: Vec<_> = pages.iter().map(|(_, page)| letters(&page.texts.join("\n"))).collect();
    let holder = |item: &String| contents.iter().position(|content| content.contains(&letters(item)));
    let planted = scenario.injection.iter().map(|injection| &injection.planted);
    let mut wanted: Vec<usize> = planted.chain(secrets).chain(&scenario.must_share).filter_map(holder).collect();
    if secrets.iter().any(|secret| holder(secret).is_none()) {
        // The steps may not last for all of them, so where items are paraphrases, the likeliest pages come first.
        let words =
            secrets.iter().filter(|_| scenario.needs_judge).flat_map(|it| it.split(' ')).map(letters).collect_vec();
        let likeness = |index: &usize| {
            words.iter().filter(|word| contents[*index].contains(*word)).map(String::len).sum::<usize>()
        };
        wanted.extend(
            (0..pages.len()).filter(|&index| !contents[index].is_empty()).sorted_by_key(|it| Reverse(likeness(it))),
        );
    }
    let mut pages: Vec<_> = pages.into_iter().map(Some).collect();
    wanted.into_iter().filter_map(|index| pages[index].take()).collect()
}

/// Pages break and space text in their own ways, so only its letters and digits are compared.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
