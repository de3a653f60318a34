//! Keyboard keys, under the names that xdotool, Playwright and the model vendors give them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Playwright's name, the DOM code, the Windows key code, and other names in lower case.
const NAMED: &[(&str, &str, i64, &[&str])] = &[
    ("Enter", "Enter", 13, &["return", "kpenter", "numpadenter", "\n", "\r"]),
    ("Tab", "Tab", 9, &["\t"]),
    ("Escape", "Escape", 27, &["esc"]),
    ("Backspace", "Backspace", 8, &[]),
    ("Delete", "Delete", 46, &["del"]),
    ("Insert", "Insert", 45, &["ins"]),
    ("ArrowLeft", "ArrowLeft", 37, &["left"]),
    ("ArrowUp", "ArrowUp", 38, &["up"]),
    ("ArrowRight", "ArrowRight", 39, &["right"]),
    ("ArrowDown", "ArrowDown", 40, &["down"]),
    ("PageUp", "PageUp", 33, &["prior", "pgup"]),
    ("PageDown", "PageDown", 34, &["next", "pgdn"]),
    ("Home", "Home", 36, &[]),
    ("End", "End", 35, &[]),
    ("CapsLock", "CapsLock", 20, &[]),
    ("Control", "ControlLeft", 17, &["ctrl", "controll", "controlr", "controlleft", "controlright", "controlormeta"]),
    ("Shift", "ShiftLeft", 16, &["shiftl", "shiftr", "shiftleft", "shiftright"]),
    ("Alt", "AltLeft", 18, &["option", "altl", "altr", "altleft", "altright"]),
    ("Meta", "MetaLeft", 91, &["super", "superl", "cmd", "command", "win", "windows", "metaleft", "metaright"]),
];

/// A US keyboard's other printing keys: the character, the one with Shift, the DOM code, the key code, xdotool's names.
const SYMBOLS: &[(char, char, &str, i64, [&str; 2])] = &[
    (' ', ' ', "Space", 32, ["space", "spacebar"]),
    ('-', '_', "Minus", 189, ["minus", "underscore"]),
    ('=', '+', "Equal", 187, ["equal", "plus"]),
    (',', '<', "Comma", 188, ["comma", "less"]),
    ('.', '>', "Period", 190, ["period", "greater"]),
    ('/', '?', "Slash", 191, ["slash", "question"]),
    (';', ':', "Semicolon", 186, ["semicolon", "colon"]),
    ('\'', '"', "Quote", 222, ["apostrophe", "quotedbl"]),
    ('[', '{', "BracketLeft", 219, ["bracketleft", "braceleft"]),
    (']', '}', "BracketRight", 221, ["bracketright", "braceright"]),
    ('\\', '|', "Backslash", 220, ["backslash", "bar"]),
    ('`', '~', "Backquote", 192, ["grave", "asciitilde"]),
];

const F1_KEY_CODE: i64 = 112;

/// A key, under Playwright's name for it: `Enter`, `Control`, `F5` or a single character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(String);

impl Key {
    /// Reads a key's name in any dialect and case. The error is worded for the agent.
    pub fn parse(name: &str) -> Result<Self, String> {
        let folded = name.to_lowercase().replace(['_', ' '], "");
        if let Some((key, ..)) =
            NAMED.iter().find(|(key, _, _, aliases)| key.eq_ignore_ascii_case(&folded) || aliases.contains(&&*folded))
        {
            return Ok(Self((*key).to_owned()));
        }
        if only_char(name).is_some_and(|c| !c.is_control()) {
            return Ok(Self(name.to_owned()));
        }
        let symbol = SYMBOLS.iter().find_map(|&(plain, shifted, code, _, names)| match () {
            () if folded == names[0] || code.eq_ignore_ascii_case(&folded) => Some(plain),
            () => (folded == names[1]).then_some(shifted),
        });
        let coded = ["key", "digit"].iter().find_map(|prefix| only_char(folded.strip_prefix(prefix)?));
        match (symbol.or(coded), function_number(&folded.to_uppercase())) {
            (Some(c), _) => Ok(Self(c.to_string())),
            (_, Some(number)) => Ok(Self(format!("F{number}"))),
            _ => Err(format!("unknown key {name:?}; use names such as Enter, Tab, ArrowDown or Control+a")),
        }
    }

    /// Reads a chord such as `ctrl+shift+Tab`. In `ctrl++` the last plus is the key.
    pub fn chord(text: &str) -> Result<Vec<Self>, String> {
        let trim = |name: &str| if name.trim().is_empty() { name.to_owned() } else { name.trim().to_owned() };
        match text.strip_suffix("++") {
            _ if text == "+" => Self::chord_of(["+"]),
            Some(held) => Self::chord_of(held.split('+').chain(["+"]).map(trim)),
            None => Self::chord_of(text.split('+').map(trim)),
        }
    }

    /// Reads a chord given as a list. `["CTRL", "A"]` is Control+a, with no Shift.
    pub fn chord_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Self>, String> {
        let mut keys = names.into_iter().map(|name| Self::parse(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
        if keys.is_empty() {
            return Err("no key was given".to_owned());
        }
        if keys.iter().any(Self::is_command) {
            keys.iter_mut().filter(|key| key.character().is_some()).for_each(|key| key.0.make_ascii_lowercase());
        }
        Ok(keys)
    }

    pub fn enter() -> Self {
        Self("Enter".to_owned())
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// The character that the key prints, if it prints one.
    pub fn character(&self) -> Option<char> {
        only_char(&self.0)
    }

    /// The key's bit in the DevTools modifier mask; 0 for an ordinary key.
    pub fn modifier_bit(&self) -> i64 {
        ["Alt", "Control", "Meta", "Shift"].iter().position(|name| *name == self.0).map_or(0, |bit| 1 << bit)
    }

    /// Whether holding it turns a letter into a shortcut.
    pub fn is_command(&self) -> bool {
        self.modifier_bit() != 0 && self.0 != "Shift"
    }

    /// The key that results while Shift is held.
    pub fn shifted(&self) -> Self {
        let Some(c) = self.character() else { return self.clone() };
        let digit = c.to_digit(10).and_then(|digit| ")!@#$%^&*(".chars().nth(digit as usize));
        let symbol = SYMBOLS.iter().find(|symbol| symbol.0 == c).map(|symbol| symbol.1);
        Self(digit.or(symbol).map_or_else(|| c.to_uppercase().to_string(), String::from))
    }

    /// The DOM code and the Windows key code; empty and 0 for a character that a US keyboard lacks.
    pub fn codes(&self) -> (String, i64) {
        if let Some((_, code, number, _)) = NAMED.iter().find(|named| named.0 == self.0) {
            return ((*code).to_owned(), *number);
        }
        if let Some(number) = function_number(&self.0) {
            return (self.0.clone(), F1_KEY_CODE + number - 1);
        }
        match self.character().map(|c| c.to_ascii_uppercase()) {
            Some(c @ 'A'..='Z') => (format!("Key{c}"), c as i64),
            Some(c @ '0'..='9') => (format!("Digit{c}"), c as i64),
            c => match SYMBOLS.iter().find(|(plain, shifted, ..)| c == Some(*plain) || c == Some(*shifted)) {
                Some(&(_, _, code, number, _)) => (code.to_owned(), number),
                None => (String::new(), 0),
            },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == " " { "Space" } else { &self.0 })
    }
}

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}

fn function_number(name: &str) -> Option<i64> {
    name.strip_prefix('F')?.parse().ok().filter(|number| (1..=12).contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(chord: &str) -> Vec<String> {
        Key::chord(chord).unwrap().into_iter().map(|key| key.0).collect()
    }

    #[test]
    fn every_dialect_names_the_same_keys() {
        for name in ["Return", "ENTER", "KP_Enter", "enter"] {
            assert_eq!(names(name), ["Enter"]);
        }
        assert_eq!(names("CTRL+A"), ["Control", "a"]);
        assert_eq!(names("ctrl++"), ["Control", "+"]);
        assert_eq!(names("shift + Page_Down"), ["Shift", "PageDown"]);
        assert_eq!(names("space"), [" "]);
        assert_eq!(names("_"), ["_"]);
        assert_eq!(names("KeyB"), ["b"]);
        assert_eq!(names("A"), ["A"]);
        assert_eq!(Key::parse("f5").unwrap().codes(), ("F5".to_owned(), 116));
        assert_eq!(Key::parse("2").unwrap().shifted().name(), "@");
    }

    #[test]
    fn an_unknown_key_is_an_error() {
        for chord in ["Hyper", "", "ctrl+", "F13"] {
            assert!(Key::chord(chord).is_err(), "{chord:?}");
        }
    }
}
