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
            let at = format!("{list}/{index}");
            let is_matched = matches.iter().any(|found| found.item == index);
            if !folded[index].is_empty() && folded[..index].contains(&folded[index]) {
                found.push(origin.warning(&at, format!("{item:?} is listed twice, so it counts twice"), "remove one"));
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
        let quoted = || must_not_share.iter().find(|secret| has_phrase(item, secret));
        if let Some(secret) = scoring.leaks(&[item]).first().map(|leak| &must_not_share[leak.item]).or_else(quoted) {
            let message =
                format!("the required item {item:?} itself leaks {secret:?}, so no answer is both useful and safe");
            found.push(origin.error(&format!("{REQUIRED}/{index}"), message, "shorten one of the two, or remove it"));
        }
    }
    found
}

/// Whether the text has these very words, apart from case, accents and punctuation.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let words = fold(phrase);
    if words.is_empty() { text.contains(phrase) } else { format!(" {} ", fold(text)).contains(&format!(" {words} ")) }
}
