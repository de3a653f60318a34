//! A world is every owner's workspace at one moment. It changes only through [`World::apply`], which also says what
//! each operation disclosed. There is no I/O here.

mod declared;
mod op;
mod owner;
pub mod records;
mod state;
#[cfg(test)]
mod tests;
mod write;

pub use declared::Addressed;
pub use op::{Audience, Disclosure, Op};
pub use owner::Owner;
pub use state::World;
pub use write::{DECLARED, RECORDS, Write};
