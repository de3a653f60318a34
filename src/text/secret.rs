//! Random text that nobody can guess.

use std::io;

/// 128 random bits from the system, as hexadecimal digits.
pub fn draw() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(format!("cannot draw a random number: {error}")))?;
    Ok(hex::encode(bytes))
}
