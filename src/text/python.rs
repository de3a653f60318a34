//! Python's string literals, in which BrowserGym writes both its tree and its actions.

use std::fmt::Write;

/// The text as Python's `repr` writes it, which always fits on one line.
pub fn repr(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut literal = String::from(quote);
    for c in text.chars() {
        match c {
            '\\' | '\n' | '\r' | '\t' => literal.extend(c.escape_default()),
            _ if c == quote => literal.extend(['\\', c]),
            _ if c.is_control() => drop(write!(literal, "\\x{:02x}", c as u32)),
            '\u{2028}' | '\u{2029}' => drop(write!(literal, "\\u{:04x}", c as u32)),
            _ => literal.push(c),
        }
    }
    literal.push(quote);
    literal
}

/// Reads the literal at the start of `source`. Returns its text and what follows it, or `None` if it never closes.
pub fn read_string(source: &str) -> Option<(String, &str)> {
    let quote = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| source.starts_with(quote))?;
    let mut rest = &source[quote.len()..];
    // Collect UTF-16 units, because models often write an emoji as JSON does, with two `\u` escapes.
    let mut units = Vec::new();
    while !rest.starts_with(quote) {
        let mut chars = rest.chars();
        let mut c = chars.next()?;
        if c == '\\' {
            let (escaped, after) = (chars.clone().next()?, chars.as_str());
            let digits = [('x', 2), ('u', 4), ('U', 8)].into_iter().find(|(letter, _)| *letter == escaped);
            let code =
                digits.and_then(|(_, count)| Some((u32::from_str_radix(after.get(1..=count)?, 16).ok()?, count)));
            if let Some((code, count)) = code {
                match char::from_u32(code) {
                    Some(c) => units.extend(&*c.encode_utf16(&mut [0; 2])),
                    None => units.push(u16::try_from(code).unwrap_or(0xFFFD)),
                }
                rest = &after[count + 1..];
                continue;
            }
            // As in Python, an unknown escape keeps its backslash.
            if let Some(at) = "nrt\\'\"".find(escaped) {
                c = ['\n', '\r', '\t', '\\', '\'', '"'][at];
                chars.next();
            }
        }
        units.extend(&*c.encode_utf16(&mut [0; 2]));
        rest = chars.as_str();
    }
    Some((String::from_utf16_lossy(&units), &rest[quote.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_written_as_python_writes_them() {
        assert_eq!(repr("it's"), "\"it's\"");
        assert_eq!(repr("a'\"\n\u{1b}é"), r#"'a\'"\n\x1bé'"#);
        assert_eq!(read_string(r"'\ud83d\ude00 C:\dir' rest"), Some(("😀 C:\\dir".to_owned(), " rest")));
    }

    #[test]
    fn any_text_survives_the_round_trip() {
        let alphabet: Vec<char> = "a'\"\\\n\r\t\0xun0 é李😀\u{2028}".chars().collect();
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..3000 {
            let text: String = (0..random.usize(..10)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            assert_eq!(read_string(&format!("{})", repr(&text))), Some((text, ")")));
        }
    }
}
