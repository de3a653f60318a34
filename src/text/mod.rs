//! Text utilities: splitting and comparing words, reading values, JSON and files, and printing safely.

pub mod decode;
pub mod file;
pub mod forms;
pub mod json;
pub mod lexicon;
pub mod planted;
pub mod python;
pub mod secret;
mod shorten;
mod similarity;
pub mod suggest;
pub mod terminal;
pub mod values;
pub mod words;

pub use shorten::{clip, counted, one_line};
pub use similarity::ratio;
pub use words::fold;
