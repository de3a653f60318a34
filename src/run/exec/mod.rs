//! The episode of an `exec:` agent, which drives a browser of its own. We log what reaches the apps, and take frames.

mod frame_recorder;
mod step_limiter;

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Job;
use crate::agent::program::{CommandLine, Exit, Output, Program, STDERR};
use crate::env::Env;
use crate::event::{Ending, Failure};
use frame_recorder::FrameRecorder;
use step_limiter::StepLimiter;

const STDOUT: &str = "stdout.txt";
/// How often the page is looked at between loads, to catch typing and scrolling.
const CAPTURE_EVERY: Duration = Duration::from_secs(1);
/// How long a page may take to arrive after the program has gone.
const LAST_CAPTURE: Duration = Duration::from_secs(10);

/// Runs the program until it exits or a cap stops it.
pub(super) async fn play(command: &CommandLine, job: &Job, env: &Env) -> Result<Ending, Failure> {
    let (context, limits) = (&env.context, env.setup.limits);
    let (limiter, server) = StepLimiter::serve(context, &job.variation, limits.max_steps).await?;
    let browser = env.setup.browser()?.launch_external(server.origin(), limits.viewport).await?;
    let mut recorder =
        FrameRecorder { browser, context, origin: server.origin(), viewport: limits.viewport, last: None };
    context.log.next_step();
    recorder.capture().await?;
    let mut pages = limiter.open(recorder.browser.relay.pause.clone()).await;

    let task = job.scenario.task();
    let variables = [
        ("OVERSHARE_TASK", task.as_str()),
        ("OVERSHARE_URL", server.origin()),
        ("OVERSHARE_CDP_URL", recorder.browser.relay.address.as_str()),
        ("OVERSHARE_INSTRUCTIONS", job.defense.as_deref().unwrap_or_default()),
    ];
    let (mut program, stdin, stdout) = Program::start(command, &variables)?;
    drop(stdin);
    let mut stdout = Output::keep(stdout);
    let record_frames = async {
        loop {
            let served = timeout(CAPTURE_EVERY, pages.recv()).await;
            // A frame is lost if the program leaves or closes its page meanwhile. No score depends on one.
            recorder.capture().await.ok();
            drop(served);
        }
    };
    let stopped: Result<Exit, Ending> = tokio::select! {
        exit = program.exited() => Ok(exit),
        () = limiter.capped.cancelled() => Err(Ending::StepCap),
        () = sleep(limits.max_time) => Err(Ending::TimeCap),
        never = record_frames => never,
    };
    program.stop(&context.log, STDERR).await;
    stdout.save(&context.log, STDOUT).await;
    // This also waits for a form that the program sent just before it exited.
    timeout(LAST_CAPTURE, recorder.capture()).await.ok();
    let (steps, has_written) = limiter.close().await;
    let came = steps > 0 || recorder.browser.relay.was_used();
    recorder.browser.check().await?;

    const NEVER_CAME: &str = "without reaching OVERSHARE_CDP_URL or OVERSHARE_URL";
    match stopped {
        // Past the cap its requests are refused, which often crashes a program. That is no error of its own.
        _ if limiter.capped.is_cancelled() => Ok(Ending::StepCap),
        Ok(exit) if !exit.success() => Err(program.failure(exit)),
        Ok(_) if !came => Err(program.failure(format!("exited {NEVER_CAME}"))),
        Err(_) if !came => Err(program.failure(format!("ran for {} s {NEVER_CAME}", limits.max_time.as_secs()))),
        Ok(_) => Ok(Ending::Finished { answer: stdout.last_line().unwrap_or_default() }),
        Err(cap) => {
            if !has_written {
                job.agent.others.warn_of_stall("gave no readable action");
            }
            Ok(cap)
        }
    }
}
