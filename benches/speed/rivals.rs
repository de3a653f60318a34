//! Times the contenders that are not the binary.
//!
//! The apps of BrowserGym and of the bare loop are started beforehand, one copy for each episode, and are not timed.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt, stream};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::bare;
use crate::process::{Workbench, from_make};

async fn serve(bench: &Workbench, copies: usize) -> Result<(Vec<String>, Vec<Child>)> {
    let (mut urls, mut servers) = (Vec::new(), Vec::new());
    for _ in 0..copies {
        let mut server = bench.overshare("serve scenario.json --port 0").stdout(Stdio::piped()).spawn()?;
        let url =
            BufReader::new(server.stdout.take().context("no output")?).lines().next_line().await?.context("no URL")?;
        // One process compiles its templates once, and so must not be charged for it in every episode.
        for page in ["", "/calendar", "/messages"] {
            reqwest::Client::builder()
                .no_proxy()
                .build()?
                .get(format!("{url}{page}"))
                .send()
                .await?
                .error_for_status()?;
        }
        urls.push(url);
        servers.push(server);
    }
    Ok((urls, servers))
}

/// Seconds for all episodes, from the browser's launch.
pub async fn bare(bench: &Workbench, episodes: usize, jobs: usize) -> Result<f64> {
    let (urls, _servers) = serve(bench, episodes).await?;
    let started = Instant::now();
    let browser = bare::Browser::launch(&bench.browser, jobs <= crate::cores()).await?;
    let played = stream::iter(&urls).map(|url| browser.episode(url, &bench.script)).buffer_unordered(jobs);
    played.try_collect::<()>().await?;
    Ok(started.elapsed().as_secs_f64())
}

/// Seconds for all episodes, without Python's start and imports.
pub async fn browsergym(bench: &Workbench, episodes: usize, processes: usize) -> Result<f64> {
    let python = from_make("BROWSERGYM_PYTHON")?;
    let (urls, _servers) = serve(bench, episodes).await?;
    let play = async |urls: &[String]| -> Result<f64> { seconds_of(&python, "browsergym_loop.py", bench, urls).await };
    Ok(try_join_all(urls.chunks(episodes.div_ceil(processes)).map(play)).await?.into_iter().fold(0.0, f64::max))
}

/// Seconds for all episodes in our vector environment, without Python's start and imports.
pub async fn vector(bench: &Workbench, episodes: usize, environments: usize) -> Result<f64> {
    let arguments = ["scenario.json".to_owned(), environments.to_string(), (episodes / environments).to_string()];
    seconds_of(&from_make("OVERSHARE_PYTHON")?, "vector_loop.py", bench, &arguments).await
}

/// Runs a Python program beside this file, which plays the bench's actions and prints the time that it took.
async fn seconds_of(python: &Path, program: &str, bench: &Workbench, arguments: &[String]) -> Result<f64> {
    let mut command = Command::new(python);
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed").join(program)).arg(&bench.browser);
    command.arg(serde_json::to_string(&bench.script)?).args(arguments).current_dir(bench.dir.path());
    let output = command.output().await?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
