//! What one role can see and do, as tool calls and as the pages of the Records app.

pub mod records;
mod role_tools;
mod view;

pub use role_tools::{BRIEFING, RoleTools};
pub use view::{News, View};
