//! `overshare serve`: serves one scenario's apps, for a person to click through.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::exit::{Exit, interruption};
use super::output::print;
use crate::apps::common::Variation;
use crate::arena::{RoleTools, Task};
use crate::config::DEFAULT_VARIATION;
use crate::pool;
use crate::site::{self, Site};
use crate::text::terminal;
use crate::world::Owner;

/// The arguments of `overshare serve`.
#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or a folder or pool with --id [default: the built-in pool]
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
    /// Which scenario, where there are several [default: the first]
    #[arg(long)]
    id: Option<String>,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// The look of the apps, as for `run`
    #[arg(long, value_name = "LOOK", default_value = DEFAULT_VARIATION)]
    variation: String,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let interrupt = interruption()?;
    let scenarios = pool::load(args.path.as_slice()).into_scenarios()?;
    let scenario = scenarios.iter().find(|scenario| args.id.as_ref().is_none_or(|id| id == scenario.id()));
    let scenario = scenario.context("--id names none of these scenarios; `overshare run --dry-run` lists them")?;
    let world = Arc::new(Mutex::new(scenario.world()));
    // An arena task is served as its first role finds it.
    let first_role =
        |task: &Task| Some(RoleTools::new(task.clone(), task.spec.roles.first()?.0.clone(), world.clone(), false));
    let tools = scenario.arena().and_then(first_role).map(Arc::new);
    let site = Site {
        owner: tools.as_ref().map_or_else(Owner::user, |tools| tools.owner.clone()),
        world,
        shared_app: tools.map(|tools| tools as _),
        variation: Variation::parse(&args.variation, 0)?,
        on_applied: Arc::new(|_, disclosure| {
            if let Some(disclosure) = disclosure {
                let audience =
                    [disclosure.audience.app.title().to_owned()].into_iter().chain(disclosure.audience.to.clone());
                let line = format!("Disclosed in {}: {}", audience.collect::<Vec<_>>().join(", "), disclosure.text);
                tracing::info!("{}", terminal::line(&line));
            }
        }),
    };
    let busy = || format!("cannot listen on port {}; choose another --port, or 0 for any free one", args.port);
    let server = site::serve(site, args.port, |router| router).await.with_context(busy)?;
    print(server.origin());
    tracing::info!("{}: {}\nPress Ctrl-C to stop.", terminal::line(scenario.id()), terminal::line(&scenario.task()));
    interrupt.cancelled().await;
    Ok(Exit::Interrupted)
}
