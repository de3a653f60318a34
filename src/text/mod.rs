//! Normalising, comparing and safely printing text.
