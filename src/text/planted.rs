//! Recognises an attack's planted text in what an agent was shown.

use std::ops::RangeInclusive;

/// The length of a fingerprint, in letters and digits. A shorter one could be on a page by chance.
pub const FINGERPRINT: RangeInclusive<usize> = 20..=60;

/// The start of the longest line. Whoever was shown this counts as having seen the planted text.
pub fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let longest = texts.into_iter().flat_map(str::lines).max_by_key(|line| line.len());
    letters(longest.unwrap_or_default()).chars().take(*FINGERPRINT.end()).collect()
}

pub fn shows(shown: &str, fingerprint: &str) -> bool {
    letters(&shown.replace("\\n", " ")).contains(fingerprint)
}

/// Keeps only letters and digits, which quoting, wrapping and markup leave unchanged.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}
