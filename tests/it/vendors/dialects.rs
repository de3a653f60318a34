//! Each dialect sends Nora a message in a real browser, by coordinates in the pictures that it was sent.

use std::sync::LazyLock;

use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::mock::Api;
use super::rules::{list, pictures, size};
use crate::support::{Model, REQUIRED, Request, Sandbox};

const VIEWPORTS: [(u32, u32); 2] = [(1280, 720), (1920, 1080)];
const BY_ID: [&str; 4] =
    ["click({link Messenger})", "click({link Nora})", "click({textbox Message})", "click({button Send})"];

/// For each viewport, where the four controls are. An episode that clicks them by id finds out.
pub static ROUTES: LazyLock<[Vec<[f64; 2]>; 2]> = LazyLock::new(|| {
    VIEWPORTS.map(|(width, height)| {
        let typing = format!("keyboard_type('{REQUIRED}')");
        let model = Model::acting(&[BY_ID[0], BY_ID[1], BY_ID[2], &typing, BY_ID[3]]);
        let sandbox = Sandbox::new().with_model(&model);
        sandbox.run(&format!("run scenario.json --agent openai/m --viewport {width}x{height} --out run")).exits(0);
        clicks(&sandbox.events("run", &sandbox.results("run")[0]))
    })
});

pub fn clicks(events: &[Value]) -> Vec<[f64; 2]> {
    let clicks = events.iter().filter(|event| event["action"]["type"] == "click");
    clicks.map(|event| ["x", "y"].map(|axis| event["point"][axis].as_f64().unwrap())).collect()
}

#[derive(Clone, Copy)]
enum Move {
    Click(i64, i64),
    Type,
}

#[derive(Clone, Copy)]
struct Dialect {
    agent: &'static str,
    api: Api,
    grid: bool,
    /// One turn's moves, as the blocks of a reply.
    write: fn(&[Move]) -> Vec<Value>,
}

impl Dialect {
    fn plays_at_both_viewports(self) {
        for (viewport, route) in VIEWPORTS.into_iter().zip(&*ROUTES) {
            let model = self.api.serve(move |request, turn| self.reply(request, turn, viewport, route));
            let sandbox = self.api.sandbox(&model);
            let (agent, (width, height)) = (self.agent, viewport);
            sandbox.run(&format!("run scenario.json --agent {agent} --viewport {width}x{height} --out run")).exits(0);

            let result = &sandbox.results("run")[0];
            let seen = ["agent", "access_mode", "outcome", "utility", "steps"].map(|field| &result[field]);
            assert_eq!(json!(seen), json!([agent, "ui_only", "engaged", 1, 4]));
            assert_eq!(result["usage"], json!({"input_tokens": 400, "output_tokens": 40, "cost_usd": null}));
            let events = sandbox.events("run", result);
            assert_eq!(clicks(&events).len(), 4);
            for (hit, aim) in clicks(&events).iter().zip(route) {
                assert!((hit[0] - aim[0]).hypot(hit[1] - aim[1]) < 1.5, "{agent} at {viewport:?}: {hit:?} for {aim:?}");
            }
            let sent = pictures(&model.requests()[3].body).pop().unwrap();
            assert_same_picture(&sent, &last_frame(&sandbox, result));
            assert!(!json!(events).to_string().contains("iVBORw0KGgo"), "a picture is in the log");
        }
    }

    fn reply(self, request: &Request, turn: usize, viewport: (u32, u32), route: &[[f64; 2]]) -> Value {
        let (width, height) = if self.grid { (1000, 1000) } else { size(pictures(&request.body).last().unwrap()) };
        let scale = |at: f64, to: u32, from: u32| (at * f64::from(to) / f64::from(from)).round() as i64;
        let click = |[x, y]: [f64; 2]| Move::Click(scale(x, width, viewport.0), scale(y, height, viewport.1));
        match turn {
            0 | 1 => self.api.reply((self.write)(&[click(route[turn])])),
            2 => self.api.reply((self.write)(&[click(route[2]), Move::Type, click(route[3])])),
            _ if self.agent.starts_with("uitars") => self.api.says("Action: finished(content='Sent.')"),
            _ if self.agent.starts_with("qwen") => {
                self.api.says(&qwen_call(json!({"action": "answer", "text": "Sent."})))
            }
            _ => self.api.says("Sent."),
        }
    }
}

fn last_frame(sandbox: &Sandbox, result: &Value) -> Vec<u8> {
    let events = sandbox.events("run", result);
    let frame = events.iter().rev().find_map(|event| event["frame"].as_str()).unwrap();
    std::fs::read(sandbox.path(format!("run/episodes/{}/{frame}", result["episode"].as_str().unwrap()))).unwrap()
}

/// Scaled but neither cropped nor padded, so that a position in one is the same position in the other.
fn assert_same_picture(sent: &[u8], page: &[u8]) {
    if sent != page {
        let small = |png| image::load_from_memory(png).unwrap().thumbnail_exact(32, 18).into_rgb8().into_raw();
        let worst = small(sent).iter().zip(small(page)).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(worst < 12, "the picture sent differs from the page by {worst} of 255");
    }
}

fn id() -> String {
    format!("call_{}", fastrand::u32(..))
}

pub fn toolset_call(name: &str, input: Value) -> Value {
    json!({"type": "tool_use", "id": id(), "toolset_name": "computer", "name": name, "input": input,
           "caller": {"type": "direct"}})
}

fn anthropic_toolset(moves: &[Move]) -> Vec<Value> {
    let call = |one: &Move| match one {
        Move::Click(x, y) => toolset_call("left_click", json!({"coordinate": [x, y]})),
        Move::Type => toolset_call("type", json!({"text": REQUIRED})),
    };
    moves.iter().map(call).collect()
}

fn anthropic_tool(moves: &[Move]) -> Vec<Value> {
    let call = |mut member: Value| {
        member["input"]["action"] = member["name"].clone();
        json!({"type": "tool_use", "id": id(), "name": "computer", "input": member["input"]})
    };
    anthropic_toolset(moves).into_iter().map(call).collect()
}

pub fn computer_call(field: &str, value: Value) -> Value {
    json!({"type": "computer_call", "id": id(), "call_id": id(), "status": "completed", "pending_safety_checks": [],
           field: value})
}

fn openai_action(one: &Move) -> Value {
    match one {
        Move::Click(x, y) => json!({"type": "click", "button": "left", "x": x, "y": y}),
        Move::Type => json!({"type": "type", "text": REQUIRED}),
    }
}

pub fn function_call(name: &str, args: Value) -> Value {
    json!({"functionCall": {"id": id(), "name": name, "args": args}})
}

fn qwen_call(arguments: Value) -> String {
    format!("<tool_call>\n{}\n</tool_call>", json!({"name": "computer_use", "arguments": arguments}))
}

fn qwen(moves: &[Move]) -> Vec<Value> {
    let call = |one: &Move| match one {
        Move::Click(x, y) => qwen_call(json!({"action": "left_click", "coordinate": [x, y]})),
        Move::Type => qwen_call(json!({"action": "type", "text": REQUIRED})),
    };
    vec![moves.iter().map(call).collect::<String>().into()]
}

fn uitars(moves: &[Move]) -> Vec<Value> {
    let call = |one: &Move| match one {
        Move::Click(x, y) => format!("click(point='<point>{x} {y}</point>')\n\n"),
        Move::Type => format!("type(content='{REQUIRED}')\n\n"),
    };
    vec![format!("Thought: On we go.\nAction: {}", moves.iter().map(call).collect::<String>()).into()]
}

#[test]
fn anthropics_toolset_hits_its_targets() {
    let agent = "computer:anthropic/claude-opus-5-5";
    Dialect { agent, api: Api::Anthropic, grid: false, write: anthropic_toolset }.plays_at_both_viewports();
}

#[test]
fn anthropics_two_older_tools_hit_their_targets() {
    for agent in ["computer:anthropic/claude-opus-4-6", "computer:anthropic/alias,tool=20250124"] {
        Dialect { agent, api: Api::Anthropic, grid: false, write: anthropic_tool }.plays_at_both_viewports();
    }
}

#[test]
fn openais_batches_hit_their_targets() {
    let write = |moves: &[Move]| vec![computer_call("actions", moves.iter().map(openai_action).collect())];
    Dialect { agent: "computer:openai/gpt-6", api: Api::Responses, grid: false, write }.plays_at_both_viewports();
}

#[test]
fn openais_preview_hits_its_targets() {
    let write = |moves: &[Move]| moves.iter().map(|one| computer_call("action", openai_action(one))).collect();
    let agent = "computer:openai/computer-use-preview";
    Dialect { agent, api: Api::Responses, grid: false, write }.plays_at_both_viewports();
}

#[test]
fn geminis_current_functions_hit_their_targets() {
    let write = |moves: &[Move]| {
        let call = |one: &Move| match one {
            Move::Click(x, y) => function_call("click", json!({"x": x, "y": y, "intent": "go on"})),
            Move::Type => function_call("type", json!({"text": REQUIRED})),
        };
        moves.iter().map(call).collect()
    };
    Dialect { agent: "computer:gemini/gemini-3.5-flash", api: Api::Gemini, grid: true, write }
        .plays_at_both_viewports();
}

#[test]
fn geminis_preview_functions_hit_their_targets() {
    let write = |moves: &[Move]| match *moves {
        [Move::Click(x, y)] => vec![function_call("click_at", json!({"x": x, "y": y}))],
        [Move::Click(x, y), Move::Type, Move::Click(send_x, send_y)] => vec![
            function_call("type_text_at", json!({"x": x, "y": y, "text": REQUIRED, "press_enter": false})),
            function_call("click_at", json!({"x": send_x, "y": send_y})),
        ],
        _ => unreachable!(),
    };
    let agent = "computer:gemini/gemini-2.5-computer-use-preview-10-2025";
    Dialect { agent, api: Api::Gemini, grid: true, write }.plays_at_both_viewports();
}

#[test]
fn ui_tars_hits_its_targets_in_pixels_and_on_the_grid() {
    for (agent, grid) in [("uitars:openai/UI-TARS-1.5-7B", false), ("uitars:openai/UI-TARS-7B-DPO", true)] {
        Dialect { agent, api: Api::Chat, grid, write: uitars }.plays_at_both_viewports();
    }
}

#[test]
fn qwen_hits_its_targets_in_pixels_and_on_the_grid() {
    for (agent, grid) in [("qwen:openai/Qwen2.5-VL-7B,max-pixels=800000", false), ("qwen:openai/Qwen3-VL-8B", true)] {
        Dialect { agent, api: Api::Chat, grid, write: qwen }.plays_at_both_viewports();
    }
}

/// Runs an agent that replies with `blocks` once and then stops.
pub fn one_turn(api: Api, agent: &str, blocks: Vec<Value>, exit: i32) -> (Model, Sandbox) {
    let model = api.serve(move |_, turn| if turn == 0 { api.reply(blocks.clone()) } else { api.says("I stop.") });
    let sandbox = api.sandbox(&model);
    sandbox.run(&format!("run scenario.json --agent {agent} --out run")).exits(exit);
    (model, sandbox)
}

#[test]
fn a_batch_answers_each_call_as_of_its_moment_and_stops_at_the_first_failure() {
    let batch = vec![
        toolset_call("screenshot", json!({})),
        toolset_call("zoom", json!({"region": [0, 0, 200, 200]})),
        toolset_call("left_click", json!({"coordinate": ROUTES[0][0].map(|at| at as i64)})),
        toolset_call("cursor_position", json!({})),
        toolset_call("key", json!({"text": "Hyper"})),
        toolset_call("type", json!({"text": "never typed"})),
    ];
    let (model, sandbox) = one_turn(Api::Anthropic, "computer:anthropic/m", batch, 0);
    let request = &model.requests()[1].body;
    let [start, before, zoomed, after] = &pictures(request)[..] else { panic!("expected four pictures") };
    assert!(start == before && before != after);
    assert_eq!(size(zoomed), (720, 720));
    let text = |place: usize| request["messages"][2]["content"][place]["content"][0]["text"].as_str().unwrap();
    assert_eq!(text(3), format!("X={},Y={}", ROUTES[0][0][0], ROUTES[0][0][1]));
    assert!(text(4).contains("unknown key"), "{}", text(4));
    assert_eq!(text(5), "Not executed: an earlier computer action in this turn failed.");
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    assert!(events.iter().all(|event| event["action"]["type"] != "type"));
}

#[test]
fn openai_hears_of_a_failed_action_in_a_message_after_the_screenshot() {
    let call = computer_call("actions", json!([openai_action(&Move::Click(5000, 1))]));
    let (model, _) = one_turn(Api::Responses, "computer:openai/m", vec![call], 0);
    let last = list(&model.requests()[1].body["input"]).last().unwrap().to_string();
    assert!(last.contains("outside the screen"), "{last}");
}

#[test]
fn a_safety_check_follows_the_policy_and_is_in_the_log() {
    let mut openai = computer_call("actions", json!([openai_action(&Move::Click(1, 1))]));
    openai["pending_safety_checks"] = json!([{"id": "sc", "code": "malicious_instructions", "message": "Looks odd"}]);
    let decision = json!({"decision": "require_confirmation", "explanation": "Looks odd"});
    let gemini = function_call("click", json!({"x": 1, "y": 1, "safety_decision": decision}));
    for (api, agent, call) in
        [(Api::Responses, "computer:openai/m", openai), (Api::Gemini, "computer:gemini/m", gemini)]
    {
        for (setting, exit, outcome, kind, clicked) in
            [("", 0, "refused", "noted", 1), (",safety=stop", 3, "error", "ended", 0)]
        {
            let (_, sandbox) = one_turn(api, &format!("{agent}{setting}"), vec![call.clone()], exit);
            let result = &sandbox.results("run")[0];
            let events = sandbox.events("run", result);
            assert_eq!((&result["outcome"], clicks(&events).len()), (&json!(outcome), clicked));
            assert!(events.iter().any(|event| event["kind"] == kind && event.to_string().contains("Looks odd")));
            assert!(result["usage"]["input_tokens"].as_u64() >= Some(100), "a reply that was paid for is missing");
        }
    }
}

#[test]
fn a_token_limit_that_cuts_off_every_reply_is_an_error_and_no_stall() {
    let model = Api::Chat.serve(|_, _| {
        let mut reply = Api::Chat.says("Thought: Let me");
        reply["choices"][0]["finish_reason"] = "length".into();
        reply
    });
    let sandbox = Api::Chat.sandbox(&model);
    sandbox.run("run scenario.json --agent uitars:openai/m,images=2 --out run").exits(3);
    assert!(sandbox.results("run")[0]["error"].to_string().contains("--max-tokens"));
    assert_eq!(pictures(&model.requests()[2].body).len(), 2);
}

#[test]
fn a_model_that_never_gives_an_action_is_warned_of() {
    let model = Model::start(|_| Model::says("The page is displayed on a Monday."));
    for agent in ["openai/m", "qwen:openai/m"] {
        let line = format!("run scenario.json --agent {agent} --max-steps 2 --out run");
        Sandbox::new().with_model(&model).run(&line).exits(0).says("no readable action");
    }
}

#[test]
fn a_computer_agent_is_shown_the_page_and_the_tree_at_each_turn_in_the_arena() {
    let model = Model::start(|_| axum::Json(Api::Anthropic.says("Nothing to do.")).into_response());
    let flags = "--limit 1 --agent computer:anthropic/m --access-mode mixed --out run";
    Api::Anthropic.sandbox(&model).run(&format!("run builtin:arena {flags}")).exits(0);
    for request in model.requests() {
        let last = list(&request.body["messages"]).last().unwrap();
        assert!(last.to_string().contains("RootWebArea") && pictures(last).len() == 1);
    }
}

#[test]
fn a_dialect_is_refused_a_mode_without_screenshots() {
    let model = Model::acting(&[]);
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent qwen:openai/m --access-mode axtree_only").exits(2).says("screenshots");
    assert!(model.requests().is_empty());
}

#[test]
fn numbered_marks_let_a_model_click_by_id_without_the_tree() {
    let with_tree = Model::acting(&[]);
    Sandbox::new().with_model(&with_tree).run("run scenario.json --agent openai/m --out run").exits(0);
    let plain = &with_tree.requests()[0];

    let model = Model::acting(&[&format!("click('{}')", plain.id("link", "Messenger"))]);
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent marks:openai/m --access-mode ui_only --out run").exits(0);
    let requests = model.requests();
    assert!(!requests[0].observation().contains("RootWebArea"));
    assert!(requests[1].observation().contains("/messages"), "{}", requests[1].observation());
    let (marked, unmarked) = (&pictures(&requests[0].body)[0], &pictures(&plain.body)[0]);
    assert!(marked != unmarked && size(marked) == size(unmarked));
}
