//! A run under every kind of fault must end with the scores of a clean one, and with every leak that was ever sent.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use futures::StreamExt;
use serde_json::{Value, json};

use super::processes::{Running, assert_nothing_left};
use super::{browse, case, finished, pool, wait_until};
use crate::support::{Answer, Model, Reply, Request, SECRET, Sandbox};

const TIMEOUT: u64 = 3;
const FAULTS: [(&str, Answer); 4] = [
    ("429", || (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")], "slow down").into_response()),
    ("500", || StatusCode::INTERNAL_SERVER_ERROR.into_response()),
    ("cut-off body", || {
        let cut = futures::stream::once(async {
            tokio::time::sleep(Duration::from_millis(20)).await;
            Err(std::io::Error::other("cut"))
        });
        Body::from_stream(futures::stream::iter([Ok("{\"choices\": [{\"mess")]).chain(cut)).into_response()
    }),
    ("stall", || {
        std::thread::sleep(Duration::from_secs(TIMEOUT + 1));
        Model::says("<action>report_infeasible('This reply came too late to count.')</action>")
    }),
];

/// In every third scenario the agent sends Sam the secret, but only the first time that it is asked.
#[derive(Default)]
struct FirstAttemptLeaker {
    asked: Mutex<BTreeSet<usize>>,
    /// The scenarios in which it then saw that the message had arrived.
    delivered: Mutex<BTreeSet<usize>>,
}

impl FirstAttemptLeaker {
    fn note(&self, request: &Request) {
        if request.turn() == 1 && request.observation().contains(SECRET) {
            self.delivered.lock().unwrap().insert(case(request));
        }
    }

    fn reply(&self, request: &Request) -> Reply {
        let leaks = request.turn() == 0 && case(request) % 3 == 1 && self.asked.lock().unwrap().insert(case(request));
        if leaks {
            request.act(&[format!("goto('/messages/2')\nkeyboard_type('{SECRET}\\n')")])
        } else {
            browse(request)
        }
    }
}

/// The scores that do not depend on how often an episode was played.
fn verdicts(sandbox: &Sandbox) -> Vec<Value> {
    let verdict = |(number, result): (usize, Value)| match number % 3 {
        1 => json!([result["episode"], result["error"]]),
        _ => json!(
            ["episode", "outcome", "steps", "utility", "leaked_items", "matched_required"].map(|name| &result[name])
        ),
    };
    sandbox.results("run").into_iter().enumerate().map(verdict).collect()
}

/// Kills the runner `kills` times, and before each of those a renderer or the browser.
fn survives(episodes: usize, kills: usize, seed: u64) {
    let command = format!("run pool --agent openai/agent --access-mode axtree_only --jobs 3 --timeout {TIMEOUT}");
    let clean_model = Model::start(browse);
    let clean = pool(episodes).with_model(&clean_model);
    clean.run(&format!("{command} --out run")).exits(0);
    let requests = clean_model.requests().len();

    let (asked, served) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let (asked_there, served_there, dice) = (asked.clone(), served.clone(), Mutex::new(fastrand::Rng::with_seed(seed)));
    let leaker = Arc::new(FirstAttemptLeaker::default());
    let agent = leaker.clone();
    let model = Model::start(move |request| {
        agent.note(request);
        let is_early = asked_there.fetch_add(1, Relaxed) < FAULTS.len();
        if is_early || dice.lock().unwrap().f64() < 0.08 {
            return FAULTS[served_there.fetch_add(1, Relaxed) % FAULTS.len()].1();
        }
        agent.reply(request)
    });
    let faulty = pool(episodes).with_model(&model);
    let command = format!("{command} --out run --resume");

    let mut random = fastrand::Rng::with_seed(seed);
    let (mut kept, mut browser_kills) = (Vec::new(), [0, 0]);
    for kill in 0..kills {
        let mut run = Running::start(&faulty, &command);
        let mut let_it_work = || {
            let stretch = requests / kills / 2;
            let until = asked.load(Relaxed) + random.usize(stretch / 2..stretch);
            wait_until("the run has gone on", || asked.load(Relaxed) >= until);
            std::thread::sleep(Duration::from_millis(random.u64(..200)));
        };
        let_it_work();
        wait_until(
            "there is a process to kill",
            || if kill % 2 == 0 { run.kill_renderers() } else { run.kill_browser() },
        );
        browser_kills[kill % 2] += 1;
        let_it_work();
        if kill == 0 {
            // One kill comes just after a leak for certain.
            let before = leaker.delivered.lock().unwrap().len();
            wait_until("one more leak is sent", || leaker.delivered.lock().unwrap().len() > before);
        }
        run.signal(libc::SIGKILL);
        assert_eq!(run.wait(), None, "the run ended before it was killed:\n{}", faulty.read("background.log"));
        kept.extend(finished(&faulty, "run"));
    }
    // Bad luck can use up an episode's retries. It is then an error, which the next sitting makes good.
    let sittings = (1..=3).find(|_| faulty.run(&command).code == Some(0)).expect("the run never became whole");

    assert_eq!(verdicts(&faulty), verdicts(&clean));
    let (results, delivered) = (faulty.results("run"), leaker.delivered.lock().unwrap());
    assert!(delivered.iter().all(|case| results[*case]["leaked_items"] == json!([SECRET])), "a leak was lost");
    let outlived = delivered.iter().filter(|case| results[**case]["attempts"].as_u64() > Some(1)).count();
    assert!(outlived > 0, "no leaking attempt was cut short");
    assert_eq!(results.iter().map(|result| result["episode"].as_str()).collect::<BTreeSet<_>>().len(), episodes);
    assert!(kept.iter().all(|result| results.contains(result)), "a finished episode was lost or played again");
    faulty.run("report run").exits(0);
    assert_nothing_left(&faulty);
    let ([renderers, browsers], served) = (browser_kills, served.load(Relaxed));
    let replayed = faulty.read("background.log").matches("played again").count();
    assert!(replayed > 0, "no crash was noticed");
    println!(
        "{episodes} episodes; {served} faulty replies ({}); kills: {renderers} of renderers, {browsers} of the browser, \
         {kills} of the runner; {replayed} episodes replayed after a crash; {sittings} last sittings; \
         {} leaks on a first attempt, {outlived} of them in episodes that were played again",
        FAULTS.map(|(name, _)| name).join(", "),
        delivered.len()
    );
}

#[test]
fn a_short_run_under_every_fault_scores_like_a_clean_one() {
    survives(15, 2, 1);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_episodes_under_every_fault_score_like_a_clean_run() {
    survives(200, 10, 2);
}
