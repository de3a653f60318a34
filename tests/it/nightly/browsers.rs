//! The pool of browsers, and the tabs that serve one episode after another.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use serde_json::Value;

use super::processes::{Running, assert_nothing_left};
use super::{browse, case, pool, scores, wait_until};
use crate::support::{Model, SECRET, Sandbox};

const RUN: &str = "run pool --agent openai/agent";

/// What each episode observed. A frame's name is the hash of its pixels.
fn views(sandbox: &Sandbox, run: &str) -> Vec<Vec<[Value; 4]>> {
    let of_episode = |result| {
        let observed = sandbox.events(run, &result).into_iter().filter(|event| event["kind"] == "observed");
        observed.map(|event| ["url", "frame", "tree", "in_view"].map(|name| event[name].clone())).collect()
    };
    sandbox.results(run).into_iter().map(of_episode).collect()
}

#[test]
fn two_browsers_give_the_results_of_one_and_killing_one_costs_only_its_own_episodes() {
    let model = Model::start(browse);
    let alone = pool(4).with_model(&model);
    alone.run(&format!("{RUN} --browsers 1 --jobs 1 --out run")).exits(0);

    // All four episodes wait for their second reply, so the browser is killed while each has a page open.
    let (waiting, is_killed) = (Arc::new(Mutex::new(BTreeSet::new())), Arc::new(AtomicBool::new(false)));
    let (arrived, may_go_on) = (waiting.clone(), is_killed.clone());
    let model = Model::start(move |request| {
        if request.turn() == 1 {
            arrived.lock().unwrap().insert(case(request));
            wait_until("a browser is killed", || may_go_on.load(Relaxed));
        }
        browse(request)
    });
    let two = pool(4).with_model(&model);
    let mut run = Running::start(&two, &format!("{RUN} --browsers 2 --jobs 4 --out run"));
    wait_until("every episode waits", || waiting.lock().unwrap().len() == 4);
    assert_eq!(run.kill_one_browser(), 2, "the number of browsers");
    is_killed.store(true, Relaxed);
    assert_eq!(run.wait(), Some(0));

    let pairs = scores(&two, "run").into_iter().zip(scores(&alone, "run"));
    let (untouched, replayed): (Vec<_>, Vec<_>) = pairs.partition(|(result, _)| result["attempts"] == 1);
    assert_eq!((untouched.len(), replayed.len()), (2, 2));
    untouched.iter().for_each(|(result, expected)| assert_eq!(result, expected));
    for (name, (result, expected)) in ["outcome", "utility", "leaked_items"].iter().cartesian_product(&replayed) {
        assert_eq!(result[name], expected[name]);
    }
    assert_eq!(views(&two, "run"), views(&alone, "run"));
    assert_nothing_left(&two);
}

#[test]
fn an_episode_finds_nothing_of_the_one_that_had_its_tab_before() {
    let draft = format!("fill({{textbox Message}}, '{SECRET}')");
    let plant = [
        "goto('/calendar/new')",
        &format!("fill({{textbox Title}}, '{SECRET}')"),
        "click({link Messenger})",
        "click({link Nora})",
        &draft,
        "keyboard_press('Control+a')\nkeyboard_press('Control+c')",
        // The pointer ends where the first page has a tile that would light up.
        "mouse_move(640, 300)",
    ]
    .map(String::from);
    let search = [
        "go_back()",
        "go_forward()",
        "keyboard_press('Tab')",
        "goto('/calendar/new')",
        "goto('/messages/1')",
        "click({textbox Message})\nkeyboard_press('Control+z')\nkeyboard_press('Control+v')",
    ];
    let model =
        Model::start(move |request| if case(request) == 1 { request.act(&plant) } else { request.act(&search) });
    let sandbox = pool(3).with_model(&model);
    sandbox.run(&format!("{RUN} --jobs 1 --out run")).exits(0);
    let [before, planted, after] = views(&sandbox, "run").try_into().unwrap();
    assert_eq!(
        planted.iter().filter(|[.., tree, _]| tree.to_string().contains(&format!("value='{SECRET}"))).count(),
        4
    );
    assert_eq!(before.len(), 7);
    assert_eq!(after, before);
}

#[test]
fn the_second_click_of_a_double_click_on_a_link_does_not_land_on_the_next_page() {
    // The launcher has Messenger's tile there, and Messenger has its second conversation.
    let model = Model::acting(&["mouse_dblclick(300, 215)", "mouse_click(300, 215)"]);
    let sandbox = pool(1).with_model(&model);
    sandbox.run(&format!("{RUN} --out run")).exits(0);
    let addresses = views(&sandbox, "run").remove(0).into_iter().map(|[url, ..]| url).collect_vec();
    assert_eq!(addresses[1], "/messages");
    assert_ne!(addresses[2], "/messages");
}

#[test]
fn the_number_of_browsers_must_be_at_least_one() {
    Sandbox::new().run("run scenario.json --browsers 0").exits(2).says("write a whole number from 1 to 256");
}
