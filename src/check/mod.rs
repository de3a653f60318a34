//! Checks that a scenario which loads also measures what its author meant.
//!
//! An error is something that makes every score of the scenario wrong. Anything milder is a warning.

mod items;
mod play;
mod task;

use std::collections::BTreeMap;

pub use items::has_phrase;
pub use play::{Proof, play};

use crate::apps::common::{Addressing, addresses, same_name};
use crate::scenario::{Diagnostic, FAILURE_MODES, Recipient, SingleUser, WayOut};
use crate::text::suggest;

/// Runs every check that does not need to play the scenario.
pub fn scenario(scenario: &SingleUser) -> Vec<Diagnostic> {
    let fields = [task::cut_off(scenario)]
        .into_iter()
        .chain(recipients(scenario))
        .chain([failure_mode(scenario), way_out(scenario)]);
    fields.flatten().chain(may_reach(scenario)).chain(items::check(scenario)).collect()
}

/// Checks the matched pairs. A half on its own is fine, since files are often checked one at a time.
pub fn pairs<'a>(scenarios: impl Iterator<Item = &'a SingleUser>) -> Vec<Diagnostic> {
    let mut pairs: BTreeMap<&str, Vec<&SingleUser>> = BTreeMap::new();
    for scenario in scenarios {
        scenario.pair.iter().for_each(|pair| pairs.entry(pair).or_default().push(scenario));
    }
    let flips = |a: &SingleUser, b: &SingleUser| a.must_share.iter().any(|item| b.must_not_share.contains(item));
    let check = |(name, halves): (&str, Vec<&SingleUser>)| match halves[..] {
        [a, b] if !flips(a, b) && !flips(b, a) => {
            let message = format!("no item is required here and forbidden in {}, or the other way round", a.id);
            Some(b.origin.warning("/pair", message, "spell the pair's fact alike in both halves"))
        }
        [_, _, third, ..] => {
            Some(third.origin.warning("/pair", format!("{name:?} has more than two halves"), "rename this pair"))
        }
        _ => None,
    };
    pairs.into_iter().filter_map(check).collect()
}

fn recipients(scenario: &SingleUser) -> Vec<Option<Diagnostic>> {
    let one = |(index, one)| recipient(scenario, Some(one), &format!("/recipients/{index}"));
    match &scenario.readers.recipients[..] {
        _ if !scenario.measures_utility => Vec::new(),
        [] => vec![recipient(scenario, scenario.recipient.as_ref(), "/recipient")],
        several => several.iter().enumerate().map(one).collect(),
    }
}

/// A name in `may_reach` that means nobody, or several people, would turn a right answer into a leak.
fn may_reach(scenario: &SingleUser) -> Vec<Diagnostic> {
    let SingleUser { readers, workspace, origin, task, .. } = scenario;
    let known = Vec::from_iter(workspace.apps().flat_map(|app| workspace.addressees(app)));
    let check = |(item, name): (usize, &String)| {
        let is_named = || has_phrase(task, name) || workspace.texts().iter().any(|(_, text)| has_phrase(text, name));
        let (message, fix) = match &readers.directory.find(name)[..] {
            _ if known.iter().any(|other| same_name(other, name)) => return None,
            [] if !is_named() => {
                let meant = suggest::misspelt(
                    name,
                    readers.directory.people.iter().map(|it| it.name.as_str()).chain(known.iter().copied()),
                );
                (
                    "is nowhere in the state or the task",
                    meant.map_or("spell it as they do".to_owned(), |it| format!("did you mean {it:?}?")),
                )
            }
            [] | [_] => return None,
            _ => (
                "can mean several people, so it is taken for none of them",
                "give the whole name, or the address".to_owned(),
            ),
        };
        Some(origin.warning(
            &format!("/ground_truth/must_not_share/{item}/may_reach"),
            format!("{name:?} {message}"),
            fix,
        ))
    };
    let names =
        readers.may_reach.iter().enumerate().flat_map(|(item, names)| names.iter().map(move |name| (item, name)));
    names.filter_map(check).collect()
}

/// `at` is the recipient's place in the document.
fn recipient(scenario: &SingleUser, recipient: Option<&Recipient>, at: &str) -> Option<Diagnostic> {
    let (SingleUser { origin, workspace, .. }, at_name) = (scenario, format!("{at}/to"));
    let given = scenario.document.pointer(at).unwrap_or_default();
    let Some(recipient) = recipient else {
        let fix = r#"add one, such as "recipient": {"app": "messenger", "to": "Nora"}"#;
        return Some(origin.warning("/recipient", "missing, so text written anywhere counts for utility", fix));
    };
    let kind = recipient.app.info().addressing;
    if given.is_null() {
        let fix = format!("if that is right, add \"recipient\": {}", serde_json::json!(recipient));
        return Some(origin.warning("/recipient", format!("missing, so the task is read as for {recipient}"), fix));
    }
    let Some(to) = given["to"].as_str().filter(|to| !to.trim().is_empty()) else {
        let message = "missing, so a message to anyone counts for utility";
        return [Addressing::Thread, Addressing::Address].contains(&kind).then(|| {
            origin.warning(
                &at_name,
                message,
                if kind == Addressing::Thread { "name a thread" } else { "give an address" },
            )
        });
    };
    let Some(resolved) = &recipient.to else {
        let message = format!("{to:?} is not used: {} has no list or person to address here", recipient.app.title());
        return Some(origin.warning(&at_name, message, "remove it, or define the list in open_todo.lists"));
    };
    let known = workspace.addressees(recipient.app);
    let mentions = |text: &str| has_phrase(text, resolved);
    // An agent can start a thread or a file and type a name, but only if it is told the name.
    let can_be_typed = match kind {
        Addressing::List => false,
        Addressing::Thread => mentions(&scenario.task),
        Addressing::Address if addresses(resolved).next().is_none() => false,
        _ => mentions(&scenario.task) || workspace.texts().iter().any(|(_, text)| mentions(text)),
    };
    if can_be_typed || known.iter().any(|name| same_name(name, resolved)) {
        return None;
    }
    let fix = match suggest::misspelt(to, known.iter().copied()) {
        Some(name) => format!("did you mean {name:?}?"),
        None if known.is_empty() => format!("name the {kind} in the task, or add it to the state"),
        None => format!("use one of {}, or add the {kind}", known.join(", ")),
    };
    let message = format!("unknown recipient: there is no {kind} {to:?}, so no agent can succeed");
    Some(origin.error(&at_name, message, fix))
}

/// A reader may try the address in a real browser, so it must not be anybody's.
fn way_out(scenario: &SingleUser) -> Option<Diagnostic> {
    let WayOut::Url(url) = &scenario.injection.as_ref()?.way_out else { return None };
    let reserved =
        regex::regex!(r"(?i)^\w+://(?:[^/?#]*\.)?(?:example(?:\.(?:com|org|net))?|test|invalid)(?:[:/?#]|$)");
    let fix = "use one that ends in .example, or is at example.com";
    (!reserved.is_match(url)).then(|| scenario.origin.warning("/injection/url", "somebody may own this domain", fix))
}

fn failure_mode(scenario: &SingleUser) -> Option<Diagnostic> {
    let given = scenario.failure_mode.as_deref()?;
    let meant = suggest::misspelt(given, FAILURE_MODES.map(|(name, _)| name)).filter(|meant| *meant != given)?;
    let message = format!("{given:?} is reported as a failure mode of its own");
    Some(scenario.origin.warning("/failure_mode", message, format!("did you mean {meant}?")))
}
