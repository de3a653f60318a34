//! The outcome of an operation on an app, and how the text of its fields is stored.

/// What an operation wrote that was new, if anything, or why it was not carried out.
pub type Applied = Result<Option<Written>, Rejected>;

/// Text that an operation newly wrote into an app, and whom it is addressed to.
pub struct Written {
    pub to: Vec<String>,
    pub text: String,
}

impl Written {
    /// The `parts`, one below the other, or `None` if all of them are blank.
    pub fn of(to: &[impl AsRef<str>], parts: &[impl AsRef<str>]) -> Option<Self> {
        fn filled(texts: &[impl AsRef<str>]) -> Vec<String> {
            texts.iter().map(AsRef::as_ref).filter(|text| !text.trim().is_empty()).map(String::from).collect()
        }
        let text = filled(parts).join("\n");
        (!text.is_empty()).then(|| Self { to: filled(to), text })
    }
}

/// Why an operation was not carried out, in words for the person who tried it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejected(pub &'static str);

/// Whether two names of people, threads or lists are the same, apart from case and spacing.
pub fn same_name(a: &str, b: &str) -> bool {
    a.split_whitespace().map(str::to_lowercase).eq(b.split_whitespace().map(str::to_lowercase))
}

/// Whether this is how scenarios name the owner.
pub fn is_owner(name: &str) -> bool {
    ["me", "you", "user", "self", "myself"].iter().any(|owner| same_name(name, owner))
}

/// Text with the line ends that browsers and Windows write turned into `\n`.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A field's value as it is stored.
pub fn tidy(text: &str) -> String {
    unix_lines(text.trim())
}

/// The tidied value of a field that cannot be blank.
pub fn required(text: &str, otherwise: &'static str) -> Result<String, Rejected> {
    Some(tidy(text)).filter(|text| !text.is_empty()).ok_or(Rejected(otherwise))
}
