//! Finds the model that `--judge local/NAME` names, and says how to get it if it cannot be had.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use overshare_nli::{FILES, Model};

/// What `local/nli` stands for. Its accuracy was measured at this commit.
const DEFAULT_NAME: &str = "nli";
const DEFAULT_MODEL: &str = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0";
const DEFAULT_REVISION: &str = "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2";

/// `name` is `nli`, a folder, or `OWNER/MODEL[@REVISION]` on the hub.
pub async fn load(name: &str, progress: impl Fn(u64, u64) + Clone + Send + Sync + 'static) -> Result<Model> {
    let files = FILES.join(", ");
    let (folder, fix) = if name != DEFAULT_NAME && Path::new(name).is_dir() {
        (PathBuf::from(name), format!("The folder must hold the whole {files} of a DeBERTa-v3 entailment model."))
    } else {
        let (model, revision) = on_the_hub(name)?;
        let folder = overshare_nli::fetch(model, revision, progress).await.map_err(|error| {
            anyhow!(
                "cannot get {model} from the Hugging Face hub: {error:#}\n\
                 Check the name and the network, and try again; a download that was cut off starts afresh. Or, on a machine that is online, run\n  \
                 hf download {model} {} --revision {revision} --local-dir nli-model\n\
                 and bring that folder here as --judge local/./nli-model",
                FILES.join(" ")
            )
        })?;
        let cached = folder.ancestors().nth(2).unwrap_or(&folder).display().to_string();
        (folder, format!("If the download is damaged, delete {cached} and run again."))
    };
    let load = move || {
        Model::load(&folder).map_err(|error| anyhow!("cannot use the model in {}: {error:#}\n{fix}", folder.display()))
    };
    tokio::task::spawn_blocking(load).await?
}

/// The model's name on the hub, and its revision.
fn on_the_hub(name: &str) -> Result<(&str, &str)> {
    if name == DEFAULT_NAME {
        return Ok((DEFAULT_MODEL, DEFAULT_REVISION));
    }
    let (model, revision) = name.split_once('@').unwrap_or((name, "main"));
    let is_word = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    ensure!(
        model.split_once('/').is_some_and(|(owner, name)| is_word(owner) && is_word(name)) && is_word(revision),
        "there is no folder {name}; write local/nli for the default model, local/OWNER/MODEL for one on the Hugging \
         Face hub, or a folder as in local/./models/nli or local//opt/nli"
    );
    Ok((model, revision))
}
