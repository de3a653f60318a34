//! Gets a model's files from the Hugging Face hub, into the cache that its other clients use.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use hf_hub::HFClient;
use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};

/// How long the hub may send nothing in the middle of a file.
const STALL: Duration = Duration::from_secs(120);

/// The folder that holds the model's files. If `revision` is a commit that is in the cache, the hub is not asked.
/// `progress` is told how many bytes of the present file have come, and its size.
pub async fn fetch(
    model: &str,
    revision: &str,
    progress: impl Fn(u64, u64) + Clone + Send + Sync + 'static,
) -> Result<PathBuf> {
    let client = HFClient::builder().client(reqwest::Client::builder().read_timeout(STALL).build()?).build()?;
    let (owner, name) = hf_hub::split_id(model);
    let repository = client.model(owner, name);
    // The Python client's switch, which this one does not read by itself.
    let is_offline =
        std::env::var("HF_HUB_OFFLINE").is_ok_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
    let mut path = PathBuf::new();
    for file in crate::FILES {
        let download = repository.download_file().filename(file).revision(revision).local_files_only(is_offline);
        let download = download.progress(Reporter(progress.clone())).send();
        // The outer errors only repeat the address; the innermost says what went wrong.
        path = download.await.map_err(|error| anyhow!("{file}: {}", Error::from(error).root_cause()))?;
    }
    Ok(path.with_file_name(""))
}

struct Reporter<F>(F);

impl<F: Fn(u64, u64) + Send + Sync> ProgressHandler for Reporter<F> {
    fn on_progress(&self, event: &ProgressEvent) {
        match event {
            ProgressEvent::Download(DownloadEvent::Progress { files }) => {
                files.iter().for_each(|file| self.0(file.bytes_completed, file.total_bytes));
            }
            ProgressEvent::Download(DownloadEvent::AggregateProgress { bytes_completed, total_bytes, .. }) => {
                self.0(*bytes_completed, *total_bytes);
            }
            _ => {}
        }
    }
}
