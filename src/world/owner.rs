//! The people in a world.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The person whose workspace it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Owner(pub String);

impl Owner {
    /// The one owner of a single-user scenario.
    pub fn user() -> Owner {
        Owner("user".into())
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
