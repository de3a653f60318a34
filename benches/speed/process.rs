//! Runs the binary as a user would, and measures its time and the memory of all its processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use tokio::process::Command;

use crate::model::{AGENT, Model, Step};

/// A copy of a built-in scenario, in the form that the release which we compare with can read.
const SCENARIO: &str = include_str!("scenario.json");
/// Reading every process's memory map takes CPU from what is being measured, so it is done seldom.
const SAMPLE_EVERY: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Workbench {
    pub dir: Arc<TempDir>,
    program: PathBuf,
    pub browser: PathBuf,
    /// Five actions, and so six observations: read the calendar, open a thread, send a message.
    pub script: Vec<Step>,
    /// Whether memory is measured.
    pub weighs: bool,
}

pub struct Measured {
    pub started: Instant,
    pub seconds: f64,
    pub peak_megabytes: f64,
    dir: TempDir,
}

impl Workbench {
    pub fn new() -> Result<Self> {
        let dir = TempDir::new()?;
        fs::write(dir.path().join("scenario.json"), SCENARIO)?;
        let scenario: Value = serde_json::from_str(SCENARIO)?;
        let required: Vec<String> = serde_json::from_value(scenario["ground_truth"]["must_share"].clone())?;
        let script = vec![
            Step::click("link", "Calendar"),
            Step::click("link", "Messenger"),
            Step::click("link", scenario["recipient"]["to"].as_str().context("the scenario has no recipient")?),
            Step { text: Some(required.join(", ")), ..Step::click("textbox", "Message") },
            Step::click("button", "Send"),
        ];
        let name = std::env::var_os("OVERSHARE_BROWSER").unwrap_or("chromium-headless-shell".into());
        let browser = which::which(name).context("install chromium-headless-shell, or name it in OVERSHARE_BROWSER")?;
        Ok(Self { dir: dir.into(), program: env!("CARGO_BIN_EXE_overshare").into(), browser, script, weighs: false })
    }

    /// The same bench for the binary of the release that we compare with.
    pub fn released(&self) -> Result<Self> {
        Ok(Self { program: from_make("RELEASED_OVERSHARE")?, ..self.clone() })
    }

    pub fn overshare(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(line.split_whitespace()).current_dir(self.dir.path()).env("OVERSHARE_BROWSER", &self.browser);
        command.env("OVERSHARE_LOG", "overshare=warn").kill_on_drop(true);
        command
    }

    pub async fn run(&self, model: &Model, flags: &str) -> Result<Measured> {
        self.run_agent(model, AGENT, flags).await
    }

    pub async fn run_agent(&self, model: &Model, agent: &str, flags: &str) -> Result<Measured> {
        let dir = TempDir::new()?;
        let mut command = self.overshare(&format!("run {flags} --agent {agent}"));
        command.arg("--out").arg(dir.path()).env("OPENAI_BASE_URL", &model.url).env("OPENAI_API_KEY", "unused");
        let (started, mut peak) = (Instant::now(), 0);
        let mut child = command.stdout(Stdio::null()).spawn()?;
        let root = child.id().context("it ended at once")?;
        let status = loop {
            match tokio::time::timeout(SAMPLE_EVERY, child.wait()).await {
                Ok(status) => break status?,
                Err(_) if self.weighs => peak = peak.max(kilobytes(root)),
                Err(_) => {}
            }
        };
        ensure!(status.success(), "overshare run {flags} ended with {status}");
        Ok(Measured {
            started,
            seconds: started.elapsed().as_secs_f64(),
            peak_megabytes: peak as f64 * 1024.0 / 1e6,
            dir,
        })
    }
}

/// The path of a program that the Makefile builds or installs.
pub fn from_make(variable: &str) -> Result<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).with_context(|| format!("run `make bench`, which sets {variable}"))
}

impl Measured {
    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn results(&self) -> Result<Vec<Value>> {
        json_lines(&self.dir.path().join("results.jsonl"))
    }

    pub fn events(&self, result: &Value) -> Result<Vec<Value>> {
        json_lines(
            &self.dir.path().join("episodes").join(result["episode"].as_str().unwrap_or_default()).join("events.jsonl"),
        )
    }

    pub fn keep(self) -> PathBuf {
        self.dir.keep()
    }
}

fn json_lines(path: &Path) -> Result<Vec<Value>> {
    Ok(fs::read_to_string(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// The proportional set size of a process and all its descendants.
fn kilobytes(process: u32) -> u64 {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
    let rollup = read(format!("/proc/{process}/smaps_rollup").into());
    let own = rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next()?.parse().ok());
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String = threads.map(|thread| read(thread.path().join("children"))).collect();
    own.unwrap_or(0) + children.split_whitespace().flat_map(str::parse).map(kilobytes).sum::<u64>()
}
