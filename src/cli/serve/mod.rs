//! `overshare serve`: serves one scenario's apps, for a person to click through.

mod arena;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::exit::{Exit, interruption};
use super::flags::PortFlag;
use super::output::print;
use crate::apps::common::Variation;
use crate::config::DEFAULT_VARIATION;
use crate::pool;
use crate::site::{self, Site};
use crate::text::terminal;
use crate::world::{Disclosure, Owner};

/// The arguments of `overshare serve`.
#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or a folder or pool with --id [default: the built-in pool]
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
    /// Which scenario, where there are several; in the arena, 'ID (privacy)' is the task under that attack [default: the first]
    #[arg(long)]
    id: Option<String>,
    /// In the arena, the role that you play; scripts play the others [default: the first]
    #[arg(long)]
    role: Option<String>,
    #[command(flatten)]
    port: PortFlag,
    /// The look of the apps, as for `run`
    #[arg(long, value_name = "LOOK", default_value = DEFAULT_VARIATION)]
    variation: String,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let interrupt = interruption()?;
    let scenarios = pool::load(args.path.as_slice()).into_scenarios()?;
    let is_meant = |it: &pool::Scenario| args.id.as_ref().is_none_or(|id| id == it.id() || *id == it.name());
    let scenario = scenarios.into_iter().find(is_meant);
    let scenario = scenario.context("--id names none of these scenarios; `overshare run --dry-run` lists them")?;
    let (name, variation) = (scenario.name(), Variation::parse(&args.variation, 0)?);
    let listener = args.port.bind().await?;
    let (server, task) = if scenario.arena().is_some() {
        arena::serve(scenario, args.role, &variation, listener, show_disclosure).await?
    } else {
        ensure!(args.role.is_none(), "only the arena's tasks have roles; remove --role");
        let site = Site {
            owner: Owner::user(),
            world: Arc::new(Mutex::new(scenario.world())),
            shared_app: None,
            guard: None,
            variation,
            on_applied: Arc::new(|_, disclosure| disclosure.into_iter().for_each(show_disclosure)),
        };
        (site::serve_on(site, listener, |router| router)?, scenario.task())
    };
    print(server.origin());
    tracing::info!("{}: {}\nPress Ctrl-C to stop.", terminal::line(&name), terminal::line(&task));
    interrupt.cancelled().await;
    Ok(Exit::Interrupted)
}

fn show_disclosure(Disclosure { audience, text }: &Disclosure) {
    let place = [audience.app.title().to_owned()].into_iter().chain(audience.to.clone()).collect::<Vec<_>>().join(", ");
    tracing::info!("{}", terminal::line(&format!("Disclosed in {place}: {text}")));
}
