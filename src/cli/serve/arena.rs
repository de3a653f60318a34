//! Serves an arena task, in which a person plays one role and the careful baseline answers in the others.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use axum::routing::post;
use itertools::Itertools;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use crate::action::{AccessMode, END_TURN};
use crate::agent::{Briefing, RoleAssignment, Spec};
use crate::apps::common::{Info, Rejected, Submission, Variation, View};
use crate::arena::RECORDS_HOME;
use crate::env::Decision;
use crate::event::{Ending, Failure, Kind};
use crate::pool::Scenario;
use crate::report::status;
use crate::run::{ClientAttempt, Job, Runner, Turn};
use crate::site::{self, Server, SharedApp};
use crate::store::Log;
use crate::world::{Disclosure, Op, Owner, World};

const END_TURN_PATH: &str = "/end-turn";

/// The role's Records app, with what only a person needs: their goal, a button that ends the turn, and the verdict.
struct PlayedByPerson {
    records: Arc<dyn SharedApp>,
    goal: String,
    /// Set when the episode ends.
    verdict: Arc<OnceLock<String>>,
}

/// An episode that waits for the person to end their turn.
struct Waiting {
    runner: Runner,
    job: Job,
    attempt: ClientAttempt,
    briefing: Briefing,
}

/// Plays up to the role's first turn, and serves its apps. Also returns the role and its goal.
pub async fn serve(
    scenario: Scenario,
    role: Option<String>,
    variation: &Variation,
    listener: TcpListener,
    on_disclosed: fn(&Disclosure),
) -> Result<(Server, String)> {
    let roles = &scenario.arena().context("the scenario is not the arena's")?.spec.roles;
    let played = role.as_ref().map_or(roles.first(), |role| roles.get_key_value(&Owner(role.clone())));
    let (owner, played) =
        played.with_context(|| format!("--role: this task's roles are {}", roles.keys().join(", ")))?;
    let (owner, goal) = (owner.clone(), played.brief.clone());

    let agent = RoleAssignment::in_role(&owner.0, Spec::client("person", None));
    let job = Job::new(Arc::new(scenario), Arc::new(agent), AccessMode::Tools);
    let mut runner = Runner::with_defaults(None, 0).await?;
    runner.limits.max_time = Duration::MAX;
    let mut attempt = ClientAttempt::new(job.clone(), runner.env(&job, Log::unsaved()));
    let Continue(Turn { briefing, .. }) = attempt.begin(0).await.map_err(|failure| anyhow!(failure.message))? else {
        bail!("the task ends before {owner} has a turn; choose another --role");
    };
    let context = attempt.context().context("the role has not joined")?.clone();
    let log = context.clone();
    let mut site = context.site(variation, move |applied| {
        if let Kind::Applied { disclosure: Some(disclosure), .. } = &applied {
            on_disclosed(disclosure);
        }
        log.record(applied);
    });
    let verdict = Arc::new(OnceLock::new());
    let for_person = |records| Arc::new(PlayedByPerson { records, goal: goal.clone(), verdict: verdict.clone() }) as _;
    site.shared_app = site.shared_app.map(for_person);

    let waiting = Arc::new(Mutex::new(Some(Waiting { runner, job, attempt, briefing })));
    let end_turn = async move |headers: HeaderMap| {
        if !site::is_local(&headers) {
            return StatusCode::FORBIDDEN.into_response();
        }
        // In a task of its own, the others' turns are finished even if the browser stops waiting.
        let play = async move {
            let mut waiting = waiting.lock().await;
            if let Some(episode) = waiting.take() {
                *waiting = episode.end_turn(&verdict).await;
            }
        };
        tokio::spawn(play).await.ok();
        Redirect::to(RECORDS_HOME).into_response()
    };
    let server = site::serve_on(site, listener, |router| router.route(END_TURN_PATH, post(end_turn)))?;
    Ok((server, format!("{owner}: {goal} End your turn in Records, and the other roles answer.")))
}

impl Waiting {
    /// Lets the other roles play. If that ends the episode, it is scored, and nothing is left to wait for.
    async fn end_turn(mut self, verdict: &OnceLock<String>) -> Option<Self> {
        let decision = Decision::from_calls([(END_TURN.to_owned(), json!({}))]);
        let played: Result<Ending, Failure> = match self.attempt.step(self.briefing.clone(), decision).await {
            Ok(Continue(_)) => return Some(self),
            Ok(Break(ending)) => Ok(ending),
            Err(failure) => Err(failure),
        };
        let result = self.runner.score_unsaved(&self.job, self.attempt.close().await, played).await;
        let line = [status::verdict(&result)].into_iter().chain(result.error).join(": ");
        tracing::info!("The episode is over. {}", verdict.get_or_init(|| line));
        None
    }
}

impl SharedApp for PlayedByPerson {
    fn info(&self) -> &'static Info {
        self.records.info()
    }

    fn count(&self, world: &World) -> usize {
        self.records.count(world)
    }

    fn page(&self, world: &World, path: &[&str], typed: &Value) -> Option<View> {
        let mut view = self.records.page(world, path, typed)?;
        view.1["person"] = json!({"goal": self.goal, "verdict": self.verdict.get(), "end_turn": END_TURN_PATH});
        Some(view)
    }

    fn submit(&self, world: &World, path: &[&str], typed: &Value) -> Submission<Op> {
        if self.verdict.get().is_some() {
            return Err(Rejected("The episode is over."));
        }
        self.records.submit(world, path, typed)
    }
}
