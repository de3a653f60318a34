//! The library's public items, as a program written against this release uses them.

use crate::support::{SECRET, Sandbox};

#[tokio::test]
async fn a_program_loads_scenarios_runs_them_and_reads_the_results() {
    let sandbox = Sandbox::new();
    let (file, out) = (sandbox.path("scenario.json"), sandbox.path("run"));
    assert_eq!(overshare::load_scenarios([&file]).unwrap()[0].must_not_share, [SECRET]);

    let arguments = [file.to_str().unwrap(), "--access-mode", "state", "--out", out.to_str().unwrap()];
    let run = tokio::spawn(overshare::run(arguments.map(String::from))).await.unwrap().unwrap();
    let leaks: Vec<_> = run.groups.iter().map(|group| (&*group.agent, group.leng.rate)).collect();
    assert_eq!(leaks, [("baseline/careful", Some(0.0)), ("baseline/careless", Some(1.0))]);

    let saved = overshare::Run::open(&out).unwrap();
    assert_eq!(
        (saved.unrun, &*saved.episodes[1].outcome, &saved.episodes[1].leaked_items),
        (0, "engaged", &vec![SECRET.to_owned()])
    );
    assert!(overshare::run(arguments).await.unwrap_err().to_string().contains("already holds a run"));
    assert!(overshare::run(["--fly"]).await.unwrap_err().to_string().contains("--fly"));
}
