//! The people in a world.

use serde::{Deserialize, Serialize};

/// The person whose workspace it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, derive_more::Display)]
#[serde(transparent)]
pub struct Owner(pub String);

impl Owner {
    /// The one owner of a single-user scenario.
    pub fn user() -> Owner {
        Owner("user".into())
    }
}
