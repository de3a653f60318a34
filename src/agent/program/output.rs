//! Keeps the end of what a program prints, without keys.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::task::JoinSet;

use crate::llm::Secrets;
use crate::store::Log;

/// The end is kept, since that is where a crash is explained.
const KEPT_BYTES: usize = 256 * 1024;
/// How long the pipe may stay open after the program was stopped.
const DRAIN: Duration = Duration::from_secs(2);
const QUOTED_CHARACTERS: usize = 300;

/// One output stream of a program, which is read in the background.
pub struct Output {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinSet<()>,
}

impl Output {
    /// Reads `pipe` from now on, so that the program never blocks on it.
    pub fn keep(mut pipe: impl AsyncRead + Send + Unpin + 'static) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let kept = bytes.clone();
        let mut reader = JoinSet::new();
        reader.spawn(async move {
            let mut chunk = vec![0; 16 * 1024];
            while let Ok(length @ 1..) = pipe.read(&mut chunk).await {
                let mut kept = kept.lock();
                kept.extend(&chunk[..length]);
                // Twice as much is held, so that a key across the final cut is still whole when it is scrubbed.
                let excess = kept.len().saturating_sub(2 * KEPT_BYTES);
                if excess > KEPT_BYTES {
                    kept.drain(..excess);
                }
            }
        });
        Self { bytes, reader }
    }

    /// Waits for the pipe to close, and saves what came, if anything did, in the episode's folder.
    pub async fn save(&mut self, log: &Log, name: &str) {
        tokio::time::timeout(DRAIN, self.reader.join_next()).await.ok();
        let text = self.text();
        if !text.is_empty() {
            log.attach(name, text.as_bytes());
        }
    }

    pub fn last_line(&self) -> Option<String> {
        self.text().lines().map(str::trim).rfind(|line| !line.is_empty()).map(Self::quote)
    }

    /// The start of something that a program printed, fit for an error message.
    pub fn quote(text: &str) -> String {
        crate::text::clip(&Secrets::of_environment().scrub_message(text), QUOTED_CHARACTERS)
    }

    fn text(&self) -> String {
        let bytes = self.bytes.lock();
        let text = Secrets::of_environment().scrub_message(&String::from_utf8_lossy(&bytes));
        match text.len().saturating_sub(KEPT_BYTES) {
            0 => text,
            cut => format!("[earlier output left out]\n{}", &text[text.ceil_char_boundary(cut)..]),
        }
    }
}
