//! What every app is built from. Nothing here knows which apps there are.

mod change;
mod descriptor;
mod directory;
mod fields;
mod language;
mod list;
mod loader;
mod new_text;
mod request;
mod rewrite;
mod variation;
pub mod when;

pub use change::{Applied, Rejected, Written, is_owner, required, same_name, tidy, unix_lines};
pub use descriptor::{Addressing, Descriptor, Form, HEADING, Info, MORE_DETAILS, Page};
pub use directory::{Directory, Document, Person, addresses, split_people};
pub use fields::{Fields, Node, Problem, suggestion};
pub use language::{FILES, Language, table_rows};
pub use list::{GONE, Id, List};
pub use loader::Loader;
pub use new_text::new_text;
pub use request::{AppRequest, Params, Submission, View, address, hue, with};
pub use rewrite::Rewrite;
pub use variation::Variation;
