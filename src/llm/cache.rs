//! The opt-in response cache: a file for each request, named by its hash.

use std::io::Write;
use std::path::{Path, PathBuf};

use regex::{NoExpand, regex};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

const ANY_ORIGIN: &str = "127.0.0.1:PORT";

/// The content of a cache file.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub response: Value,
    pub adjustments: Vec<String>,
}

/// The place of one request in the cache.
pub(super) struct Slot {
    folder: PathBuf,
    name: String,
    /// The episode's origin, so that a cached `goto` leads to this run's apps.
    origin: Option<String>,
}

impl Slot {
    pub fn new(folder: &Path, url: &str, salt: &str, body: &Value) -> Self {
        let body = body.to_string();
        let mut hash = Sha256::new();
        // Matches an episode's origin. Its port differs in every run, so the cache stores `ANY_ORIGIN` instead.
        let loopback = regex!(r"127\.0\.0\.1:[0-9]+");
        for field in [url, salt, &loopback.replace_all(&body, NoExpand(ANY_ORIGIN))] {
            hash.update((field.len() as u64).to_le_bytes());
            hash.update(field.as_bytes());
        }
        let origin = loopback.find_iter(&body).last().map(|origin| origin.as_str().to_owned());
        Self { folder: folder.to_owned(), name: format!("{}.json", hex::encode(hash.finalize())), origin }
    }

    /// A damaged entry is a miss.
    pub fn read(&self) -> Option<Entry> {
        let text = std::fs::read_to_string(self.folder.join(&self.name)).ok()?;
        serde_json::from_str(&text.replace(ANY_ORIGIN, self.origin.as_deref().unwrap_or(ANY_ORIGIN))).ok()
    }

    pub fn write(&self, entry: &Entry) -> anyhow::Result<()> {
        let mut text = serde_json::to_string(entry)?;
        if let Some(origin) = &self.origin {
            text = text.replace(origin, ANY_ORIGIN);
        }
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(self.folder.join(&self.name))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_entry_follows_the_episode_to_a_new_port_but_not_to_another_repeat() {
        let folder = tempfile::tempdir().unwrap();
        let page = |port: u16| json!(format!("http://127.0.0.1:{port}/todo"));
        let slot = |salt, port| Slot::new(folder.path(), "url", salt, &page(port));
        slot("1", 4000).write(&Entry { response: page(4000), adjustments: vec![] }).unwrap();
        assert_eq!(slot("1", 51234).read().unwrap().response, page(51234));
        assert!(slot("2", 4000).read().is_none());
    }
}
