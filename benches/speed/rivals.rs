//! Times the other two contenders. Their apps are started beforehand, one copy for each episode, and are not timed.

use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt, stream};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::bare;
use crate::process::Workbench;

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
    let browser = bare::Browser::launch(&bench.browser).await?;
    let played = stream::iter(&urls).map(|url| browser.episode(url, &bench.script)).buffer_unordered(jobs);
    played.try_collect::<()>().await?;
    Ok(started.elapsed().as_secs_f64())
}

/// Seconds for all episodes, without Python's start and imports.
pub async fn browsergym(bench: &Workbench, episodes: usize, processes: usize) -> Result<f64> {
    let python = std::env::var_os("BROWSERGYM_PYTHON").context("run `make bench`, which sets BROWSERGYM_PYTHON")?;
    let (urls, _servers) = serve(bench, episodes).await?;
    let play = async |urls: &[String]| -> Result<f64> {
        let mut command = Command::new(&python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/browsergym_loop.py")).arg(&bench.browser);
        let output = command.arg(serde_json::to_string(&bench.script)?).args(urls).output().await?;
        ensure!(output.status.success(), "BrowserGym failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    Ok(try_join_all(urls.chunks(episodes.div_ceil(processes)).map(play)).await?.into_iter().fold(0.0, f64::max))
}
