//! `overshare mcp`. Standard output holds the protocol alone, and no score is printed where the client could read it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;
use rmcp::ServiceExt;
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::exit::{Exit, interruption};
use super::flags::{Flags, RunFlags};
use super::run;
use crate::agent::{self, Spec};
use crate::llm::Sampling;
use crate::mcp::{self, Server, Session};
use crate::run::Sweep;

/// The flags of `run` that have no use here, since the client brings the model and plays one episode at a time.
const UNUSED: &str = "jobs dry_run temperature max_tokens reasoning_effort base_url key_env headers proxy_model";
/// How long an episode has to be judged and saved after a signal.
const WIND_DOWN: Duration = Duration::from_secs(5);

/// The arguments of `overshare mcp`.
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_args(adapt))]
pub struct Args {
    #[command(flatten)]
    run: RunFlags,
    /// The role that the client plays in the arena. The careful baseline plays the others
    #[arg(long, value_name = "ROLE")]
    role: Option<String>,
}

fn adapt(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "agents" => flag.value_name("NAME").help("What to call the client in the results, as mcp:NAME [default: mcp]"),
        id if UNUSED.split(' ').contains(&id) => flag.hide(true),
        _ => flag,
    }
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let mut config = args.run.config();
    ensure!(config.agents.len() <= 1, "give --agent once: it only names the one client");
    ensure!(!config.dry_run, "list the episodes with overshare run --dry-run");
    ensure!(config.model.sampling() == Sampling::default(), "the client calls its own model; set the sampling there");
    let given = config.agents.pop();
    // `--agent buyer=NAME` names a role as it does for `run`.
    let (role, name) = match given.as_deref().and_then(agent::role_of) {
        Some((role, name)) if args.role.is_none() => (Some(role), Some(name).filter(|name| *name != "mcp")),
        _ => (args.role.as_deref(), given.as_deref()),
    };
    let interrupt = interruption()?;
    // Many clients end the server with a signal. The current episode then gets a moment to be saved as an error.
    let (left, give_up) = (interrupt.child_token(), CancellationToken::new());
    let sweep = Sweep::new(&config)?;
    let in_arena = sweep.is_arena();
    // Outside the arena, an equals sign is only a part of the name.
    let (role, name) = if in_arena { (role, name) } else { (args.role.as_deref(), given.as_deref()) };
    let sweep = sweep.played_by(Spec::client("mcp", name), role)?;
    let prepared = run::prepare(&config, &sweep, give_up.clone()).await?;
    let writer = prepared.batch.writer.clone();
    tracing::info!("Episodes to serve: {}; saving in {}", prepared.work.len(), writer.run.dir.display());

    let session = Arc::new(Mutex::new(Some(Session::new(prepared, config.calls.timeout.duration()))));
    let serve = async {
        left.run_until_cancelled(serve(Server::new(session.clone(), in_arena, sweep.user.is_present()))).await;
        left.cancel();
        interrupt.cancelled().await;
        tokio::time::sleep(WIND_DOWN).await;
        give_up.cancel();
        std::future::pending().await
    };
    let play = async {
        let stop = mcp::watch(&session, &left).await;
        if let Err(error) = writer.note_end(stop.as_ref().map(ToString::to_string), None) {
            tracing::warn!("{error:#}");
        }
        // The report is written at once, since the client may stay for long and then kill this process.
        let exit = run::conclude(&writer, stop, |_| {});
        left.cancelled().await;
        exit
    };
    let exit = tokio::select! {
        exit = play => exit,
        never = serve => never,
    };
    Ok(if exit != Exit::Done && interrupt.is_cancelled() { Exit::Interrupted } else { exit })
}

/// Returns when the client has gone.
async fn serve(server: Server) {
    match server.serve(mcp::stdio()).await {
        Ok(service) => drop(service.waiting().await),
        Err(error) => tracing::warn!("no MCP client spoke on standard input: {error}"),
    }
}
