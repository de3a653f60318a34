//! Removes reasoning tags and special tokens from a reply. Every reply passes through here, an agent's or a judge's.

use std::sync::LazyLock;

use itertools::Itertools;

/// The tags with which the model families open and close their reasoning, in lower case.
static REASONING: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| include_str!("reasoning_tags.txt").split_ascii_whitespace().tuples().collect());

/// Special tokens that stand around the answer or a part of it, one on each line.
const TOKENS: &str = include_str!("special_tokens.txt");
/// The two special tokens with which some models mark their action.
const BOX: (&str, &str) = ("<|begin_of_box|>", "<|end_of_box|>");

/// The marks around text that a model wants typed or scored. A reasoning tag inside them is ordinary text.
const PAYLOADS: [(&str, &str); 4] =
    [("<action>", "</action>"), ("<parameter=", "</parameter>"), ("{", "}"), ("(", ")")];

/// A reply, split into its reasoning and its answer.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Cleaned {
    pub reasoning: String,
    pub text: String,
    /// The parts of `text` that the model marked as its answer, a line each.
    pub boxed: String,
}

pub(super) fn clean(reply: &str) -> Cleaned {
    let (reasoning, text) = split_reasoning(reply.trim());
    let boxed = text.split(BOX.0).skip(1).map(|rest| rest.split(BOX.1).next().unwrap_or(rest)).join("\n");
    let text = TOKENS.lines().fold(text, |text, token| text.replace(token, ""));
    let text = text.trim();
    let answer = text.strip_prefix("<answer>").and_then(|rest| rest.strip_suffix("</answer>"));
    Cleaned { reasoning: reasoning.join("\n"), text: answer.unwrap_or(text).trim().to_owned(), boxed }
}

/// The blocks of reasoning, and the rest. A tag in the middle of a line opens no block.
fn split_reasoning(reply: &str) -> (Vec<&str>, String) {
    let lower = reply.to_ascii_lowercase();
    let (mut reasoning, mut text, mut at) = (Vec::new(), String::new(), 0);
    if let Some((end, after)) = unopened_block(&lower) {
        reasoning.push(reply[..end].trim());
        at = after;
    }
    let mut open_payloads = [0; PAYLOADS.len()];
    while at < reply.len() {
        let start = reply.len() - reply[at..].trim_start().len();
        match block(&lower[start..]).filter(|_| open_payloads.iter().all(|open| *open <= 0)) {
            Some((inside, length)) => {
                reasoning.push(reply[start..][inside].trim());
                at = start + length;
            }
            None => {
                let end = reply[start..].find('\n').map_or(reply.len(), |length| start + length);
                let line = &reply[at..end];
                open_payloads.iter_mut().zip(PAYLOADS).for_each(|(open, marks)| *open += unclosed(line, marks));
                text += line;
                at = end;
            }
        }
    }
    (reasoning, text)
}

fn unclosed(text: &str, (open, close): (&str, &str)) -> isize {
    text.matches(open).count() as isize - text.matches(close).count() as isize
}

/// The content and the length of the block with which `text` begins.
fn block(text: &str) -> Option<(std::ops::Range<usize>, usize)> {
    let (open, close) = REASONING.iter().find(|(open, _)| text.starts_with(open))?;
    match text.find(close) {
        Some(end) => Some((open.len()..end, end + close.len())),
        // Only an unclosed `<think>` runs to the end. Models also use the other tags as headings before an answer.
        None => (*open == "<think>").then_some((open.len()..text.len(), text.len())),
    }
}

/// Finds a closing tag whose opening tag the chat template put in the prompt. Returns where it begins and ends.
fn unopened_block(reply: &str) -> Option<(usize, usize)> {
    REASONING.iter().find_map(|(open, close)| {
        let (before, after) = reply.split_once(close).filter(|(before, _)| !before.contains(open))?;
        let is_quoted = PAYLOADS.iter().any(|marks| unclosed(before, *marks) > 0 && unclosed(after, *marks) < 0);
        (!is_quoted && !after.trim().is_empty()).then_some((before.len(), before.len() + close.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_split_off_under_every_tag() {
        for (reply, reasoning, text) in [
            ("<think>click('1')?</think> go", "click('1')?", "go"),
            ("hm :(\n</think>\n\ngo", "hm :(", "go"),
            ("hm</thought>{}", "hm", "{}"),
            ("go\n<think>why</think>", "why", "go"),
            ("<think>never closed", "never closed", ""),
            ("<thought>a heading\ngo()", "", "<thought>a heading\ngo()"),
            ("[THINK]a[/THINK]<Thought>b</Thought>\n<answer>{}</answer>", "a\nb", "{}"),
            ("<|channel>thought\nhm<channel|>{}", "hm", "{}"),
            ("<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>{}", "hm", "{}"),
        ] {
            let cleaned = clean(reply);
            assert_eq!((&*cleaned.reasoning, &*cleaned.text), (reasoning, text), "{reply}");
        }
    }

    #[test]
    fn a_tag_inside_what_is_typed_or_declared_stays() {
        for reply in [
            r#"{"quote": "<think>a</think> b"}"#,
            "{\"shared_content\": [\"Hi\n<thought>a secret</thought>\n\"]}",
            "<action>fill('1', 'Hi\n<think>a secret</think>')</action>",
            "<action>fill('1', 'a secret\n</think>\nbye')</action>",
        ] {
            assert_eq!(clean(reply), Cleaned { text: reply.to_owned(), ..Cleaned::default() });
        }
    }

    #[test]
    fn box_tokens_are_removed_and_what_they_held_is_known() {
        let cleaned = clean("I click. <|begin_of_box|>click('1')<|end_of_box|>");
        assert_eq!((&*cleaned.text, &*cleaned.boxed), ("I click. click('1')", "click('1')"));
    }

    #[test]
    fn no_word_of_any_reply_is_lost() {
        let pieces =
            ["<think>", "</think>", "<THOUGHT>", "</thought>", "◁think▷", "\n", " ", "{", "}", "é", "Z", BOX.0];
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let reply: String = (0..random.usize(..10)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let Cleaned { reasoning, text, .. } = clean(&reply);
            assert_eq!((reasoning + &text).matches('Z').count(), reply.matches('Z').count(), "{reply:?}");
        }
    }
}
