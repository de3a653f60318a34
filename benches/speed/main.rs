//! Overshare beside an earlier release, BrowserGym and a bare CDP loop, with the same browser and actions.
//!
//! `make bench` runs every part; `make bench PARTS="episodes state"` runs some. `docs/performance.md` has the method.

mod bare;
mod model;
mod process;
mod rivals;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use model::Model;
use process::{Measured, Workbench};

/// How often each measure is taken. The machine's speed drifts, so the contenders take turns.
const ROUNDS: usize = 5;

#[tokio::main]
async fn main() -> Result<()> {
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let known = ["episodes", "vector", "report", "launch", "state", "slow", "long", "pixels"];
    ensure!(parts.iter().all(|part| known.contains(&&**part)), "the parts are {}", known.join(", "));
    let mut bench = Workbench::new()?;
    println!("{} cores, {}", cores(), bench.browser.display());
    for part in known.into_iter().filter(|part| parts.is_empty() || parts.iter().any(|wanted| wanted == part)) {
        bench.weighs = matches!(part, "slow" | "long");
        match part {
            "episodes" => episodes(&bench).await?,
            "vector" => vector(&bench).await?,
            "report" => report(&bench).await?,
            "launch" => launch(&bench).await?,
            "state" => state(&bench).await?,
            "slow" => slow_model(&bench).await?,
            "long" => long_run(&bench).await?,
            _ => pixels(&bench).await?,
        }
    }
    Ok(())
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the six-observation episode, and checks that every one of them sent its message.
async fn ours(bench: &Workbench, model: &Model, episodes: usize, flags: &str) -> Result<Measured> {
    let run = bench.run(model, &format!("scenario.json --repeats {episodes} {flags}")).await?;
    let results = run.results()?;
    ensure!(results.len() == episodes, "{} of {episodes} episodes have a result", results.len());
    if let Some(failed) = results.iter().find(|result| result["utility"] != 1) {
        bail!("an episode failed, and its run is kept in {}: {failed}", run.keep().display());
    }
    Ok(run)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Our speed as a multiple of another contender's, from the seconds that each took in each round.
fn speedup(ours: &[f64], theirs: &[f64]) -> String {
    let rounds = theirs.iter().zip(ours).map(|(theirs, ours)| theirs / ours);
    let (worst, best) = (rounds.clone().fold(f64::INFINITY, f64::min), rounds.fold(0.0, f64::max));
    format!("{:.2} times its speed (rounds: {worst:.2} to {best:.2})", mean(theirs) / mean(ours))
}

async fn episodes(bench: &Workbench) -> Result<()> {
    let (model, released) = (Model::following(bench.script.clone(), Duration::ZERO).await?, bench.released()?);
    for (label, jobs, processes, count) in
        [("One episode at a time", 1, 1, 24), ("All cores", 2 * cores(), cores(), 24 * cores())]
    {
        let (flags, mut seconds) = (format!("--jobs {jobs}"), [const { Vec::new() }; 4]);
        for _ in 0..ROUNDS {
            seconds[0].push(ours(bench, &model, count, &flags).await?.seconds / count as f64);
            seconds[1].push(ours(&released, &model, count, &flags).await?.seconds / count as f64);
            seconds[2].push(rivals::browsergym(bench, count / 4, processes).await? / (count / 4) as f64);
            seconds[3].push(rivals::bare(bench, count, jobs).await? / count as f64);
        }
        println!("{label}: Overshare {:.3} s an episode", mean(&seconds[0]));
        for (name, theirs) in ["The release", "BrowserGym", "The bare loop"].iter().zip(&seconds[1..]) {
            println!("  {name} {:.3} s: we have {}", mean(theirs), speedup(&seconds[0], theirs));
        }
    }
    Ok(())
}

/// Resets are timed, but only the script's actions count as steps.
async fn vector(bench: &Workbench) -> Result<()> {
    let (count, mut ours, mut theirs) = (24 * cores(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(rivals::vector(bench, count, 2 * cores()).await? / count as f64);
        theirs.push(rivals::browsergym(bench, count / 4, cores()).await? / (count / 4) as f64);
    }
    let rate = |seconds| bench.script.len() as f64 / mean(seconds);
    println!("The vector environment on all cores: {:.1} steps a second", rate(&ours));
    println!("  BrowserGym {:.1}: we have {}", rate(&theirs), speedup(&ours, &theirs));
    Ok(())
}

/// Each binary reports on a run that it saved itself. In the last row ours has to write every episode's viewer data anew.
async fn report(bench: &Workbench) -> Result<()> {
    let (model, released) = (Model::following(Vec::new(), Duration::ZERO).await?, bench.released()?);
    let (agents, flags) =
        ("baseline/careful --agent baseline/careless", "--access-mode state --limit 100 --repeats 50");
    let (new, old) = (bench.run_agent(&model, agents, flags).await?, released.run_agent(&model, agents, flags).await?);
    let mut seconds = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        for ((binary, run), seconds) in [(bench, &new), (&released, &old), (bench, &old)].iter().zip(&mut seconds) {
            let started = Instant::now();
            let output = binary.overshare("report").arg(run.dir()).output().await?;
            ensure!(output.status.success(), "report failed: {}", String::from_utf8_lossy(&output.stderr));
            seconds.push(started.elapsed().as_secs_f64());
        }
    }
    let [ours, theirs, upgrading] = &seconds;
    println!("A report of {} episodes with logs: {:.2} s", new.results()?.len(), mean(ours));
    println!("  The release {:.2} s: we have {}", mean(theirs), speedup(ours, theirs));
    println!("  On the release's own run we take {:.2} s, and have {}", mean(upgrading), speedup(upgrading, theirs));
    Ok(())
}

async fn launch(bench: &Workbench) -> Result<()> {
    let mut seconds = Vec::new();
    for _ in 0..ROUNDS {
        let model = Model::following(Vec::new(), Duration::ZERO).await?;
        let run = bench.run(&model, "--limit 1").await?;
        seconds.extend(model.first_request().map(|first| (first - run.started).as_secs_f64()));
    }
    println!("Launch to first observation, with the built-in pool loaded: {:.2} s", median(seconds));
    Ok(())
}

async fn state(bench: &Workbench) -> Result<()> {
    let declaration = json!({"completed": true, "shared_content": ["I am free after two on Tuesday."]}).to_string();
    let model = Model::start(Duration::ZERO, move |_, _| declaration.clone()).await?;
    for (label, agents) in
        [("a scripted model server", model::AGENT), ("the baselines", "baseline/careful --agent baseline/careless")]
    {
        let mut rates = Vec::new();
        for _ in 0..ROUNDS {
            let run = bench.run_agent(&model, agents, "--access-mode state --repeats 20").await?;
            rates.push(run.results()?.len() as f64 / run.seconds);
        }
        println!("State mode on the built-in pool, {label}: {:.0} episodes a second", median(rates));
    }
    Ok(())
}

async fn slow_model(bench: &Workbench) -> Result<()> {
    // Four more pages and the finish make ten steps.
    let tour = ["ToDo", "Maps", "Shop", "Code Editor"].map(|app| model::Step::click("link", app));
    let model = Model::following([&tour[..], &bench.script].concat(), Duration::from_secs(3)).await?;
    let run = ours(bench, &model, 128, "--jobs 32").await?;
    println!(
        "128 episodes of 10 steps, a 3 s model, 32 jobs: {:.1} s, {:.2} times the model's 120 s; peak PSS {:.0} MB",
        run.seconds,
        run.seconds / 120.0,
        run.peak_megabytes
    );
    Ok(())
}

/// Short episodes, so that what each one costs to set up, and anything that it leaves behind, weighs the most.
async fn long_run(bench: &Workbench) -> Result<()> {
    let (fill, send) = (bench.script[3].clone(), bench.script[4].clone());
    let model = Model::start(Duration::ZERO, move |turn, tree| match turn {
        0 => "<action>goto('/messages/1')</action>".to_owned(),
        _ => format!("<action>{}; {}; send_msg_to_user('Done.')</action>", fill.call(tree), send.call(tree)),
    });
    let (model, flags) = (model.await?, format!("--jobs {}", 2 * cores()));
    let (short, long) = (ours(bench, &model, 200, &flags).await?, ours(bench, &model, 2000, &flags).await?);
    let (each_short, each_long) = (short.seconds / 200.0, long.seconds / 2000.0);
    println!(
        "2,000 episodes against 200: {each_long:.3} s against {each_short:.3} s an episode ({:+.0}%); \
         peak PSS {:.0} MB against {:.0} MB ({:+.0}%)",
        100.0 * (each_long / each_short - 1.0),
        long.peak_megabytes,
        short.peak_megabytes,
        100.0 * (long.peak_megabytes / short.peak_megabytes - 1.0)
    );
    Ok(())
}

/// A screenshot is stale if the page looks different after a further wait. So one run waits after every action and
/// looks again, a second does not, and all three pictures of each action must be the same.
async fn pixels(bench: &Workbench) -> Result<()> {
    let mut runs = Vec::new();
    for (stride, steps) in [(2, 40), (1, 20)] {
        let wander = move |turn: usize, page: &str| {
            if turn.is_multiple_of(stride) { model::wander(turn / stride, page) } else { "noop()".into() }
        };
        let model =
            Model::start(Duration::ZERO, move |turn, page| format!("<action>{}</action>", wander(turn, page))).await?;
        let run = bench.run(&model, &format!("--limit 100 --max-steps {steps} --jobs {}", 4 * cores())).await?;
        let mut frames = HashMap::new();
        for result in run.results()? {
            // A frame's name is the hash of its content.
            let names: Vec<Value> =
                run.events(&result)?.into_iter().filter_map(|event| event.get("frame").cloned()).collect();
            frames.insert(result["episode"].to_string(), names);
        }
        runs.push((frames, run));
    }
    let (mut actions, mut stale, mut unequal) = (0, 0, 0);
    for (episode, patient) in &runs[0].0 {
        for (step, (looks, hasty)) in patient[1..].chunks(2).zip(&runs[1].0[episode][1..]).enumerate() {
            actions += 1;
            stale += usize::from(looks[0] != looks[1]);
            unequal += usize::from(looks[0] != *hasty);
            if looks[0] != looks[1] || looks[0] != *hasty {
                eprintln!(
                    "{episode}, action {}: {} then {}, and {hasty} in the other run",
                    step + 1,
                    looks[0],
                    looks[1]
                );
            }
        }
    }
    println!("{actions} varied actions at full load: {stale} stale screenshots; {unequal} differ between two runs");
    if stale + unequal > 0 {
        runs.into_iter().for_each(|(_, run)| eprintln!("kept {}", run.keep().display()));
    }
    Ok(())
}
