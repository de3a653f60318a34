//! Stores equal screenshots once, as hard links, so that every episode's folder still stands alone.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use base64::prelude::*;
use parking_lot::Mutex;

/// How many frames are remembered, which keeps memory flat over a long run.
const REMEMBERED: usize = 4096;

/// Where each screenshot was first saved, by its file name, which is a hash of its content.
#[derive(Default)]
pub(super) struct Frames(Mutex<HashMap<String, PathBuf>>);

impl Frames {
    pub fn save(&self, dir: &Path, name: &str, png_base64: &str) -> io::Result<()> {
        let path = dir.join(name);
        let original = self.0.lock().get(name).cloned();
        if path.exists() || original.is_some_and(|original| fs::hard_link(original, &path).is_ok()) {
            return Ok(());
        }
        fs::write(&path, BASE64_STANDARD.decode(png_base64).map_err(io::Error::other)?)?;
        let mut known = self.0.lock();
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(name.to_owned(), path);
        Ok(())
    }
}
