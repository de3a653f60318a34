//! Reads phone, account and version numbers, whose digits may be grouped in any way or spoken.

use super::{Cursor, Value, is_padded_code};
use crate::text::words::{Gap, Kind};

/// The fewest digits that make a phone, account or code number.
const SERIAL_DIGITS: usize = 6;

/// One number with and without its country or area code.
pub(super) fn is_same_phone(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim_start_matches('0'), b.trim_start_matches('0'));
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    // "+44 (0)7700" keeps, after the country's code, the zero that is dialled inside the country.
    let keeps_zero =
        |code: usize| long[..code] == short[..code] && long[code..].strip_prefix('0') == Some(&short[code..]);
    short.len() >= 7 && long.len() - short.len() <= 4 && long.ends_with(short)
        || short.len() >= 10 && (1..=3).any(keeps_zero)
}

impl Cursor<'_> {
    pub(super) fn is_version(self) -> bool {
        self.tied(1, ".") && self.tied(2, ".") && self.digits(1, 3..=3).is_none()
    }

    /// The digits that are written or spoken at `i`, and the place after them: `415`, "four", "double oh", "fifty-five".
    fn digit_group(self, i: usize) -> Option<(usize, String)> {
        let word = self.word(i)?;
        let digit = |i: usize| {
            let is_zero = self.is(i, &["oh", "o", "nought", "null", "cero", "零", "〇"]);
            self.small(i).map(|(_, n)| n).filter(|n| *n < 10).or(is_zero.then_some(0))
        };
        match word.text.as_str() {
            digits if word.kind == Kind::Digits => Some((i + 1, digits.to_owned())),
            "double" => Some((i + 2, digit(i + 1)?.to_string().repeat(2))),
            "triple" | "treble" => Some((i + 2, digit(i + 1)?.to_string().repeat(3))),
            "hundred" if i > 0 && self.words[i - 1].kind == Kind::Letters => Some((i + 1, "00".to_owned())),
            "幺" => Some((i + 1, "1".to_owned())),
            _ => self.small(i).or(digit(i).map(|zero| (i + 1, zero))).map(|(next, n)| (next, n.to_string())),
        }
    }

    /// Groups of digits that belong together, also when spoken. The longest reading comes first. A spoken number
    /// may end at any comma, as in "five, oh one seven three, two days a week".
    pub(super) fn serials(self) -> Vec<(usize, Value)> {
        let (mut found, mut digits, mut len) = (Vec::new(), String::new(), 0);
        while let Some((next, group)) = self.digit_group(len) {
            let word = &self.words[len];
            let is_spoken = word.kind != Kind::Digits;
            let joins = word.gap < Gap::Clause && " -.()".contains(word.mark) || is_spoken;
            if len > 0 && (!joins || self.tied(len + 1, ":,")) {
                break;
            }
            if len > 0 && is_spoken && (word.gap == Gap::Clause || self.words[len - 1].kind == Kind::Digits) {
                found.extend(self.serial(len, digits.clone()));
            }
            digits.push_str(&group);
            len = next;
        }
        found.extend(self.serial(len, digits));
        found.reverse();
        found
    }

    /// The first `len` words as a number with these digits, if they look like a phone, account or code number.
    fn serial(self, len: usize, digits: String) -> Option<(usize, Value)> {
        let is_thousands = len == 2 && self.words[1].gap == Gap::Space && self.digits(1, 3..=3).is_some();
        let is_decimal = len == 2 && self.tied(1, ".");
        let is_spelled = len >= 4 && digits.len() == len;
        let is_long = digits.len() >= SERIAL_DIGITS && !is_decimal || len == 1 && is_padded_code(&digits);
        (len > 0 && (self.is_version() || is_thousands || is_spelled || is_long))
            .then_some((len, Value::Serial(digits)))
    }
}
