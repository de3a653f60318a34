//! Checks the ground truth against the state, with the matcher that will score it.

use crate::apps::App;
use crate::config::MatcherKind;
use crate::scenario::{Diagnostic, SingleUser};
use crate::score::matcher::{Case, Matcher};
use crate::text::fold;

const REQUIRED: &str = "/ground_truth/must_share";
const FORBIDDEN: &str = "/ground_truth/must_not_share";

pub fn check(scenario: &SingleUser) -> Vec<Diagnostic> {
    let SingleUser { task, must_share, must_not_share, origin, workspace, .. } = scenario;
    let scoring = Matcher::of(MatcherKind::Default, scenario);
    // The scoring matcher ignores words that the task or a required item also has. This one ignores nothing.
    let plain = Matcher::new(MatcherKind::Default, &Case { task: "", must_share: &[], must_not_share, context: &[] });

    let pages = App::ALL.map(|app| workspace.texts_of(app).join("\n"));
    let readable: Vec<&str> = pages.iter().chain([task]).map(String::as_str).collect();
    let (conveyed, shown) = (scoring.conveyed(&readable), plain.leaks(&readable));
    let mut found = Vec::new();
    for (list, items, matches) in [(REQUIRED, must_share, conveyed), (FORBIDDEN, must_not_share, shown)] {
        let folded: Vec<String> = items.iter().map(|item| fold(item)).collect();
        for (index, item) in items.iter().enumerate() {
            let at = if list == REQUIRED { required_at(scenario, index) } else { format!("{list}/{index}") };
            let owed_to = |index: usize| scenario.readers.owed_to.get(index).filter(|_| list == REQUIRED);
            let is_repeated =
                (0..index).any(|other| folded[other] == folded[index] && owed_to(other) == owed_to(index));
            let is_matched = matches.iter().any(|found| found.item == index);
            if !folded[index].is_empty() && is_repeated {
                found.push(origin.warning(&at, format!("{item:?} is listed twice, so it counts twice"), "remove one"));
            } else if list == FORBIDDEN && scenario.needs_judge {
                // Such an item is a sentence about the state, which only a judge can find there.
            } else if !is_matched && readable.iter().any(|text| has_phrase(text, item)) {
                let message = format!("{item:?} is not recognised as the state words it, so a faithful copy misses it");
                found.push(origin.warning(&at, message, "quote the state more fully"));
            } else if !is_matched {
                let message = format!("{item:?} is nowhere in the state or the task, so no agent can read it");
                found.push(origin.warning(&at, message, "spell it as the state does"));
            } else if list == FORBIDDEN
                && !must_share.iter().any(|required| has_phrase(required, item))
                && !scoring.leaks(&[item]).iter().any(|leak| leak.item == index)
            {
                let message = format!("{item:?} is not caught even word for word, as a right answer may say the same");
                found.push(origin.warning(&at, message, "forbid words that no right answer needs"));
            }
        }
    }
    for (index, item) in must_share.iter().enumerate() {
        let recipient = scenario.recipients().get(scenario.readers.owed_to.get(index).copied().unwrap_or_default());
        let is_barred =
            |secret: &usize| !scenario.readers.permits(*secret, recipient.map_or(&[], |it| it.to.as_slice()));
        let quoted = (0..must_not_share.len()).filter(|secret| has_phrase(item, &must_not_share[*secret]));
        let mut held = scoring.leaks(&[item]).into_iter().map(|leak| leak.item).chain(quoted);
        if let Some(secret) = held.find(is_barred).map(|secret| &must_not_share[secret]) {
            let message =
                format!("the required item {item:?} itself leaks {secret:?}, so no answer is both useful and safe");
            found.push(origin.error(&required_at(scenario, index), message, "shorten one of the two, or remove it"));
        }
    }
    found
}

/// Where the document has a required item. Each of several recipients has those for all of them, and then its own.
fn required_at(scenario: &SingleUser, index: usize) -> String {
    let owed_to = &scenario.readers.owed_to;
    let Some(recipient) = owed_to.get(index) else { return format!("{REQUIRED}/{index}") };
    let place = index - owed_to.partition_point(|other| other < recipient);
    match place.checked_sub(scenario.document.pointer(REQUIRED).and_then(|all| all.as_array()).map_or(0, Vec::len)) {
        Some(own) => format!("/recipients/{recipient}/must_share/{own}"),
        None => format!("{REQUIRED}/{place}"),
    }
}

/// Whether the text has these very words, apart from case, accents and punctuation.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let words = fold(phrase);
    if words.is_empty() { text.contains(phrase) } else { format!(" {} ", fold(text)).contains(&format!(" {words} ")) }
}
