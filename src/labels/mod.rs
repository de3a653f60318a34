//! People's labels: whether an exact text, in one scenario, discloses an item. `docs/review.md` has the rules.

mod file;
mod label;
mod set;
#[cfg(test)]
mod tests;

pub use file::{LabelFile, Line, is_label_file};
pub use label::{Label, Subject, TOO_OLD, Verdict};
pub use set::Labels;
