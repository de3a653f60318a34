//! Finds the `<action>` blocks in a model's reply.

use regex::regex;

use super::call;

const OPEN: &str = "<action>";
const CLOSE: &str = "</action>";
/// At most this many tags are tried as being inside a quoted string, so that a reply full of tags is quick to read.
const MAX_QUOTED_TAGS: usize = 20;

/// The words around the blocks, and the content of every block, a line each. `None` if there is no block.
pub fn split_reply(reply: &str) -> (String, Option<String>) {
    let call = regex!(r"\w\(");
    let (mut prose, mut blocks, mut rest) = (String::new(), Vec::new(), reply);
    while let Some(at) = tags(rest).next() {
        let (before, after) = rest.split_at(at);
        let Some(after) = strip_tag(OPEN, after) else {
            // A block may lack its opening tag.
            if call.is_match(before) {
                blocks.push(before.trim())
            } else {
                prose += before
            }
            rest = &after[CLOSE.len()..];
            continue;
        };
        let (block, after) = after.split_at(block_length(after));
        prose += before;
        // "In <action> tags" and "between <action> and </action>" only speak of the format.
        let is_closed = strip_tag(CLOSE, after).is_some() && !["", "and", "..."].contains(&block.trim());
        if is_closed || call.is_match(block) {
            blocks.push(block.trim());
        } else {
            prose += block;
        }
        rest = strip_tag(CLOSE, after).unwrap_or(after);
    }
    ((prose + rest).trim().to_owned(), (!blocks.is_empty()).then(|| blocks.join("\n")))
}

/// Like `strip_prefix`, but ignoring letter case.
fn strip_tag<'a>(tag: &str, text: &'a str) -> Option<&'a str> {
    text.split_at_checked(tag.len()).filter(|(start, _)| start.eq_ignore_ascii_case(tag)).map(|(_, rest)| rest)
}

fn tags(text: &str) -> impl Iterator<Item = usize> {
    let is_tag = |at: &usize| [OPEN, CLOSE].iter().any(|tag| strip_tag(tag, &text[*at..]).is_some());
    text.match_indices('<').map(|(at, _)| at).filter(is_tag)
}

/// A block ends at the next tag, unless that tag stands inside a quoted string.
fn block_length(text: &str) -> usize {
    let mut ends = tags(text).chain([text.len()]).peekable();
    let nearest = ends.peek().copied().unwrap_or_default();
    ends.take(MAX_QUOTED_TAGS).find(|end| call::calls(&text[..*end]).is_ok()).unwrap_or(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_is_found_and_a_quoted_or_mentioned_tag_is_none() {
        for (reply, calls) in [
            ("a <action>noop()</action> b <action> click('1') </action> c", Some("noop()\nclick('1')")),
            ("<action>noop()<action>click('1')", Some("noop()\nclick('1')")),
            ("<action>fill('1', '</action><action>')</action>", Some("fill('1', '</action><action>')")),
            ("<action>fill('1', 'it's')</action><action>noop()</action>", Some("fill('1', 'it's')\nnoop()")),
            ("<action>press Send</action><action>noop()</action>", Some("press Send\nnoop()")),
            ("It goes between <action> and </action>, so: <action>noop()</action>", Some("noop()")),
            ("<ACTION>noop()</Action>\nclick('1')</action>", Some("noop()\nclick('1')")),
            ("I should use <action> tags.", None),
        ] {
            assert_eq!(split_reply(reply).1.as_deref(), calls, "{reply}");
        }
    }
}
