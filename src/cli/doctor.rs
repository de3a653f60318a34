//! `overshare doctor`: checks this machine, and says how to get what is missing.

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::exit::Exit;
use super::flags::{BrowserFlags, Flags};
use super::output::print;
use crate::action::AccessMode;
use crate::agent::Spec;
use crate::agent::baseline::BaselineKind;
use crate::pool;
use crate::run::{Job, Runner};
use crate::text::terminal;

const KEYS: [&str; 5] =
    ["OPENAI_API_KEY", "OPENROUTER_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "AZURE_API_KEY"];

/// The arguments of `overshare doctor`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    browser: BrowserFlags,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let browser = play_one(&args.browser).await.map_err(|error| format!("{error:#}"));
    let exit = if browser.is_ok() { Exit::Done } else { Exit::Failed };
    let program =
        |name, without: &str| which::which(name).map(|path| path.display().to_string()).map_err(|_| without.to_owned());
    let keys: Vec<_> =
        KEYS.into_iter().filter(|key| std::env::var_os(key).is_some_and(|value| !value.is_empty())).collect();
    let keys = match keys.is_empty() {
        true => Err(format!("baselines and local models need none; for a hosted model set one of {}", KEYS.join(", "))),
        false => Ok(keys.join(", ")),
    };
    let ffmpeg = program("ffmpeg", "MP4 and WebM recordings need it, GIF does not. On Debian: apt-get install ffmpeg");
    let sbatch = program("sbatch", "only `overshare slurm` needs it. On Debian: apt-get install slurm-client");
    let checks = [("browser", browser), ("fonts", fonts()), ("keys", keys), ("ffmpeg", ffmpeg), ("sbatch", sbatch)];
    let absent = |name| if name == "browser" { "MISSING" } else { "optional" };
    let rows = checks.map(|(name, check)| match check {
        Ok(found) => vec!["ok".to_owned(), name.to_owned(), found],
        Err(advice) => vec![absent(name).to_owned(), name.to_owned(), advice.replace('\n', " ")],
    });
    print(terminal::table(&rows, 3).trim_end());
    Ok(exit)
}

/// A browser that exists may still fail to start or to paint, so a whole episode is played in it.
async fn play_one(args: &BrowserFlags) -> Result<String> {
    let started = Instant::now();
    let runner = Runner::with_defaults(Some(&args.config()), 0).await?;
    let browser = runner.browser.as_ref().context("no browser was started")?;
    let (version, program) = (browser.start().await?, browser.launch.program.display());
    let agent = Spec::baseline(BaselineKind::Careful).into();
    let scenario = pool::load(&[]).into_scenarios()?.swap_remove(0);
    let result = runner.trial(&Job::new(Arc::new(scenario), Arc::new(agent), AccessMode::Mixed)).await.result;
    if result.utility != Some(1) {
        bail!("{version} started, but a test episode failed: {}", result.error.unwrap_or_default());
    }
    Ok(format!("{version} at {program} played a test episode in {:.1} s", started.elapsed().as_secs_f64()))
}

/// The bundled font has Latin, Greek and Cyrillic. Without others, a screenshot shows boxes in place of the text.
fn fonts() -> Result<String, String> {
    let lacks =
        |code: &&str| Command::new("fc-list").arg(format!(":lang={code}")).output().map(|list| list.stdout.is_empty());
    let scripts = [("zh-cn", "Chinese"), ("ja", "Japanese"), ("ko", "Korean"), ("ar", "Arabic")];
    let mut missing = Vec::new();
    for (code, name) in scripts {
        if lacks(&code).map_err(|_| "not checked, as there is no fc-list; some scenarios need CJK and Arabic fonts")? {
            missing.push(name);
        }
    }
    match missing.is_empty() {
        true => Ok(scripts.map(|(_, name)| name).join(", ")),
        false => Err(format!(
            "screenshots cannot show {}. On Debian: apt-get install fonts-noto-cjk fonts-dejavu-core",
            missing.join(", ")
        )),
    }
}
