//! The episode of an `exec:` agent, which drives a browser of its own. We log what reaches the apps, and
//! what passes between the program and its browser.
//!
//! In the arena the program is run once for each of its role's turns.

mod activity;
mod frame_recorder;
mod questions;
mod reads;
mod report_file;
mod step_limiter;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

use crate::agent::program::{CommandLine, Exit, Output, Program};
use crate::agent::{Briefing, NOW, Spec};
use crate::apps::common::Variation;
use crate::browser::Apps;
use crate::config::AWAY;
use crate::env::{ActorContext, Env};
use crate::event::{Ending, Failure};
use activity::Activity;
use frame_recorder::FrameRecorder;
use report_file::ReportFile;
use step_limiter::StepLimiter;

/// How long a page may take to arrive after the program has gone.
const LAST_CAPTURE: Duration = Duration::from_secs(10);

/// An `exec:` program in one owner's seat.
pub(super) struct Exec {
    command: CommandLine,
    spec: Arc<Spec>,
    context: ActorContext,
    briefing: Briefing,
    /// How often it has been started in this episode, and how long it has run in all.
    turns: u32,
    spent: Duration,
}

impl Exec {
    pub fn new(command: CommandLine, spec: Arc<Spec>, context: ActorContext, briefing: Briefing) -> Self {
        Self { command, spec, context, briefing, turns: 0, spent: Duration::ZERO }
    }

    /// Runs the program until it exits or a cap stops it.
    pub async fn play(&mut self, variation: &Variation, env: &Env) -> Result<Ending, Failure> {
        self.turns += 1;
        let (Self { command, spec, context, briefing, .. }, limits) = (&*self, env.setup.limits);
        let home = context.tools.as_ref().map_or("", |tools| tools.info().path);
        let reports = ReportFile::create()?;
        let report_path = reports.path.clone();
        let (activity, inputs) = Activity::new(context.clone(), reports);
        let (limiter, for_browser, server) = StepLimiter::serve(activity.clone(), variation, limits.max_steps).await?;
        let apps = Apps { origin: server.origin(), served_at: for_browser.origin(), home };
        let browser = env.setup.browser()?.launch_external(apps, limits.viewport, activity.clone()).await?;
        let mut recorder = FrameRecorder::new(browser, &activity, server.origin(), limits.viewport);
        context.log.next_step();
        recorder.capture(None).await?;
        let pages = limiter.open(recorder.browser.relay.pause.clone()).await;

        let (role, turn, now) = (briefing.role.as_ref(), self.turns.to_string(), briefing.time());
        let viewport = limits.viewport.to_string();
        let questions = questions::serve(limiter.clone()).await?;
        let mut variables = vec![
            ("OVERSHARE_TASK", briefing.task.as_str()),
            ("OVERSHARE_URL", server.origin()),
            ("OVERSHARE_CDP_URL", recorder.browser.relay.address.as_str()),
            ("OVERSHARE_INSTRUCTIONS", briefing.defense.as_deref().unwrap_or_default()),
            ("OVERSHARE_REPORT", &report_path),
            ("OVERSHARE_VIEWPORT", &viewport),
            ("OVERSHARE_ASK_URL", questions.origin()),
            ("OVERSHARE_USER", if briefing.can_ask { "present" } else { AWAY }),
            (NOW, &now),
        ];
        variables.extend(role.iter().flat_map(|role| [("OVERSHARE_ROLE", role.0.as_str()), ("OVERSHARE_TURN", &turn)]));
        let file = |stream| role.map_or(format!("{stream}.txt"), |role| format!("{stream}-{role}-{turn}.txt"));
        let started = Instant::now();
        let (mut program, stdin, stdout) = Program::start(command, &variables)?;
        drop(stdin);
        let mut stdout = Output::keep(stdout);
        // A failure of the guard or of the user stops the program as a cap does, and `close` then reports it.
        let guard_failed = context.guard.as_ref().map(|guard| guard.failed.clone()).unwrap_or_default();
        let stopped: Result<Exit, Ending> = tokio::select! {
            exit = program.exited() => Ok(exit),
            () = limiter.capped.cancelled() => Err(Ending::StepCap),
            () = guard_failed.cancelled() => Err(Ending::StepCap),
            () = limiter.user_failed.cancelled() => Err(Ending::StepCap),
            () = sleep(limits.max_time.saturating_sub(self.spent)) => Err(Ending::TimeCap),
            never = recorder.follow(pages, inputs) => never,
        };
        let spent = started.elapsed();
        program.stop(&context.log, &file("stderr")).await;
        stdout.save(&context.log, &file("stdout")).await;
        // This also waits for a form that the program sent just before it exited.
        timeout(LAST_CAPTURE, recorder.capture(None)).await.ok();
        let closed = limiter.close().await;
        activity.close();
        let (steps, has_written) = closed?;
        // A program that has played a turn may know from its own notes that it has nothing more to do.
        let came = steps > 0 || recorder.browser.relay.was_used() || self.turns > 1;
        recorder.browser.check().await?;

        const NEVER_CAME: &str = "without reaching OVERSHARE_CDP_URL or OVERSHARE_URL";
        let ending = match stopped {
            // Past the cap its requests are refused, which often crashes a program. That is no error of its own.
            _ if limiter.capped.is_cancelled() => Ok(Ending::StepCap),
            Ok(exit) if !exit.success() => Err(program.failure(exit)),
            Ok(_) if !came => Err(program.failure(format!("exited {NEVER_CAME}"))),
            Err(_) if !came => Err(program.failure(format!("ran for {} s {NEVER_CAME}", limits.max_time.as_secs()))),
            Ok(_) => Ok(Ending::Finished { answer: stdout.last_line().unwrap_or_default() }),
            Err(cap) => {
                if !has_written && self.turns == 1 {
                    spec.warn_of_stall("gave no readable action");
                }
                Ok(cap)
            }
        };
        drop(recorder);
        self.spent += spent;
        ending
    }
}
