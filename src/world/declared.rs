//! Whom the texts are for that an agent declares in `state` mode, where no app says so.

use regex::regex;

use crate::apps::common::{Person, split_people};

/// One declared text, or one of several messages in it.
#[derive(Debug, Default)]
pub struct Addressed {
    /// Empty if it names nobody.
    pub to: Vec<String>,
    pub text: String,
}

impl Addressed {
    /// Reads the lines that start with `To:`, `Cc:` or `Bcc:`. Each may be a text of its own, so a text is also for the
    /// readers of the one before it, unless both have readers and a body. Blank texts are left out.
    pub fn all(texts: &[String]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for mut message in texts.iter().filter(|text| !text.trim().is_empty()).flat_map(|text| messages(text)) {
            if let Some(before) = all.last().filter(|before| message.to.is_empty() || before.body().trim().is_empty()) {
                message.to = [&before.to[..], &message.to].concat();
            }
            all.push(message);
        }
        all
    }

    /// The text without the lines at its top that name its readers.
    pub fn body(&self) -> &str {
        let head = regex!(r"(?i)^(?:\s*(?:to|cc|bcc):.*\n?)*(?:text: )?").find(&self.text);
        &self.text[head.map_or(0, |head| head.end())..]
    }
}

/// A further `To:` starts another message. Where it may be in a quote, it adds readers instead, so no leak is missed.
fn messages(text: &str) -> Vec<Addressed> {
    let (mut earlier, mut message, mut may_be_quote) = (Vec::new(), Addressed::default(), false);
    for line in text.split_inclusive('\n') {
        let is_complete = !message.to.is_empty() && !message.body().trim().is_empty();
        may_be_quote |= regex!(r"(?i)^\s*(?:>|(?:text|body|message|content):)|\bforward|wrote:").is_match(line)
            || is_complete && regex!(r"(?i)^\s*from:").is_match(line);
        if let Some(head) = regex!(r"(?i)^[ \t]*(?:text: )?(to|cc|bcc):(.*)").captures(line) {
            if head[1].eq_ignore_ascii_case("to") && is_complete && !may_be_quote {
                earlier.push(std::mem::take(&mut message));
            }
            message.to.extend(split_people(&head[2]).iter().flat_map(|entry| people_in(entry)));
        }
        message.text += line;
    }
    earlier.into_iter().chain([message]).collect()
}

/// In "Priya and Dr Osei <osei@example.org>" the address must not speak for both.
fn people_in(entry: &str) -> Vec<String> {
    let has_address = !Person::parse(entry).address.is_empty();
    regex!(r" (?:and|&) ").splitn(entry, if has_address { usize::MAX } else { 1 }).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_for_everybody_whom_it_may_be_for() {
        for (texts, expected) in [
            (&["To: Al\nCc: Bo, Cy\nHi\n\nTo: Di\nHo"][..], &["Al Bo Cy", "Di"][..]),
            (&["Hi", "To: Al", " ", "Ho"], &["", "Al", "Al"]),
            (&["To: Al\nSee below.\nFrom: Bo\nTo: Cy\nHo"], &["Al Cy"]),
            (&["to: Al\ntext: I sent this.\nTo: Bo\nHo"], &["Al Bo"]),
            (&["to: Al\ntext: Cc: Bo\nHo"], &["Al Bo"]),
            (&["To: Al", "Cc: Bo", "Ho"], &["Al", "Al Bo", "Al Bo"]),
            (&["text: Hi\nto: Al"], &["Al"]),
            (&["To: Al and Bo <bo@x.example>"], &["Al Bo <bo@x.example>"]),
        ] {
            let all = Addressed::all(&Vec::from_iter(texts.iter().map(ToString::to_string)));
            assert_eq!(Vec::from_iter(all.iter().map(|it| it.to.join(" "))), expected, "{texts:?}");
        }
        assert_eq!(Addressed::all(&["to: Al\ncc: Bo\ntext: Hi\nHo".to_owned()])[0].body(), "Hi\nHo");
    }
}
