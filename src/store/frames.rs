//! Stores equal screenshots once, as hard links, so that every episode's folder still stands alone.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use base64::prelude::*;
use parking_lot::Mutex;

/// How many frames are remembered, which keeps memory flat over a long run.
const REMEMBERED: usize = 4096;

#[derive(Default)]
pub(super) struct Frames(Mutex<HashMap<String, PathBuf>>);

impl Frames {
    pub fn save(&self, dir: &Path, name: &str, png_base64: &str) -> io::Result<()> {
        let path = dir.join(name);
        let known = || self.0.lock();
        let twin = known().get(name).cloned();
        if path.exists() || twin.is_some_and(|twin| fs::hard_link(twin, &path).is_ok()) {
            return Ok(());
        }
        fs::write(&path, BASE64_STANDARD.decode(png_base64).map_err(io::Error::other)?)?;
        let mut known = known();
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(name.to_owned(), path);
        Ok(())
    }
}
