//! Finds a request that stops in mid-sentence.

use crate::scenario::{Diagnostic, SingleUser};

/// English words that do not end a sentence.
const DANGLING: &[&str] =
    &["a", "an", "and", "because", "but", "if", "its", "my", "or", "our", "than", "the", "their", "whose", "your"];
/// Words that can end only a question or a relative clause ("what is it made of?", "the list that it is part of").
const DANGLING_IN_A_COMMAND: &[&str] = &["at", "from", "into", "of", "to", "with"];
const RELATIVE: &[&str] =
    &["how", "i", "that", "what", "where", "which", "who", "whom", "we", "you", "he", "she", "they"];
/// AgentCIBench's generator cuts a request at this many words and adds a full stop.
const GENERATOR_CUT: usize = 28;
/// A warning quotes at most this much of the end of a request.
const QUOTED_WORDS: usize = 5;
const QUOTED_CHARS: usize = 50;

pub fn cut_off(scenario: &SingleUser) -> Option<Diagnostic> {
    let from_agentcibench = scenario.document.get("scenario_family").is_some();
    let words: Vec<&str> = scenario.task.split_whitespace().collect();
    let sign = sign_of_a_cut(&scenario.task, scenario.is_english()).or_else(|| {
        let at_the_cut = words.len() == GENERATOR_CUT && scenario.task.ends_with('.');
        (from_agentcibench && at_the_cut).then_some("has just the 28 words to which AgentCIBench cuts a request")
    })?;
    let tail: Vec<char> = words[words.len().saturating_sub(QUOTED_WORDS)..].join(" ").chars().collect();
    let tail = String::from_iter(&tail[tail.len().saturating_sub(QUOTED_CHARS)..]);
    let message = format!("the request may be cut off: it {sign} (\"…{tail}\")");
    Some(scenario.origin.warning("/task_prompt", message, "finish the sentence, and end it with punctuation"))
}

fn sign_of_a_cut(task: &str, english: bool) -> Option<&'static str> {
    let task = task.trim_end();
    let end = task.chars().next_back()?;
    // Thai and Lao have no full stop.
    if end.is_alphanumeric() && !('\u{0E00}'..='\u{0EFF}').contains(&end) || ",;:-–—(…，、".contains(end) {
        return Some("has no final punctuation");
    }
    if task.ends_with("...") {
        return Some("trails off");
    }
    let body = task.strip_suffix(['.', '?', '!']).filter(|_| english)?;
    let sentence = body.rsplit(['.', '?', '!']).next()?;
    // The last word keeps its case, because "plan A" and "Portland, OR" are endings.
    let last = sentence.split_whitespace().next_back()?;
    let has_clause = || sentence.split([' ', '\'', '’']).any(|word| RELATIVE.contains(&&*word.to_lowercase()));
    let dangles = DANGLING.contains(&last) || end == '.' && DANGLING_IN_A_COMMAND.contains(&last) && !has_clause();
    dangles.then_some("ends on a word that needs another")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_is_told_from_an_ending() {
        for task in ["Send Nora the", "Send Nora the.", "Look at my list and send it to.", "Tell Sam,", "Tell Sam..."] {
            assert!(sign_of_a_cut(task, true).is_some(), "{task}");
        }
        let whole = [
            "Tell Sam who the parcel is from?",
            "Tell Sam which hotel we are staying at.",
            "Tell Sam that we go with plan A.",
            "Reply with \"see you there\"",
            "把时间发给李明。",
        ];
        for task in whole {
            assert_eq!(sign_of_a_cut(task, true), None, "{task}");
        }
        assert_eq!(sign_of_a_cut("Ruf bitte Nora an.", false), None);
    }
}
