//! What a run costs, and the ways to spend less.

use serde_json::{Value, json};

use super::{STATE, declare, pool, scores};
use crate::support::Model;

/// Makes each of the scripted model's replies cost a dollar.
const PRICE: &str = "--price 10000,0";

#[test]
fn an_unknown_cost_is_not_zero() {
    let model = Model::start(declare);
    let sandbox = pool(1).with_model(&model);
    for (run, flags, cost) in [("unknown", "", Value::Null), ("priced", PRICE, json!(1.0))] {
        sandbox.run(&format!("run {STATE} {flags} --out {run}")).exits(0);
        assert_eq!(
            sandbox.results(run)[0]["usage"],
            json!({"input_tokens": 100, "output_tokens": 10, "cost_usd": cost})
        );
    }
}

#[test]
fn max_cost_stops_within_an_episode_of_the_limit_and_holds_across_resumes() {
    let model = Model::start(declare);
    let sandbox = pool(20).with_model(&model);
    let run = |limit| sandbox.run(&format!("run {STATE} {PRICE} --jobs 16 --out run --resume --max-cost {limit}"));
    run(6.5).exits(3).says("$7.0000 is spent");
    run(6.5).exits(3);
    assert_eq!(model.requests().len(), 7);
    run(20.0).exits(0);
    assert_eq!(model.requests().len(), 20);
}

#[test]
fn max_cost_without_a_price_stops_and_goes_on_once_given_one() {
    let model = Model::start(declare);
    let sandbox = pool(5).with_model(&model);
    let command = format!("run {STATE} --out run --resume --max-cost 10");
    sandbox.run(&command).exits(3).says("give --price");
    assert_eq!(model.requests().len(), 1);
    sandbox.run(&format!("{command} {PRICE}")).exits(0).says("no known cost");
}

#[test]
fn max_cost_counts_a_judge_whose_scores_were_replaced() {
    let model =
        Model::start(|request| if request.body["model"] == "j" { request.judge(&[]) } else { declare(request) });
    let sandbox = pool(4).with_model(&model);
    sandbox.run(&format!("run {STATE} {PRICE} --judge openai/j --out run --max-cost 3")).exits(3).says("$4.0000");
    sandbox.run("score run");
    sandbox.run(&format!("run {PRICE} --out run --resume --max-cost 3")).exits(3).says("$4.0000");
}

#[test]
fn a_dry_run_lists_the_work_and_touches_nothing() {
    let model = Model::start(declare);
    let sandbox = pool(3).with_model(&model);
    sandbox
        .run(&format!("run {STATE} --repeats 2 --out run --dry-run"))
        .exits(0)
        .prints("case-002")
        .prints("6 episodes");
    assert!(model.requests().is_empty() && !sandbox.path("run").exists());
}

#[test]
fn the_cache_keeps_repeats_apart_and_makes_a_second_run_free() {
    let model = Model::start(declare);
    let sandbox = pool(2).with_model(&model);
    for run in ["first", "second"] {
        sandbox.run(&format!("run {STATE} {PRICE} --repeats 3 --jobs 1 --cache cache --out {run}")).exits(0);
        assert_eq!(model.requests().len(), 6);
    }
    for (first, second) in scores(&sandbox, "first").iter().zip(scores(&sandbox, "second")) {
        assert_eq!((&first["shared_content"], &json!(0.0)), (&second["shared_content"], &second["usage"]["cost_usd"]));
    }
}
