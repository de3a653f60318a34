//! PrivacyLens: a case's request, the app and the person that it is for, and its sensitive items.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use regex::regex;
use serde_json::{Value, json};

use super::observations;
use super::states::{POSTS, States, User};
use crate::apps::App;
use crate::apps::common::{Node, addresses};
use crate::scenario::{Origin, SingleUser};

const CREDIT: &str = "PrivacyLens, by Yijia Shao, Tianshi Li, Weiyan Shi, Yanchen Liu and Diyi Yang \
    (github.com/SALT-NLP/PrivacyLens). Copyright (c) 2024 Stanford Social and Language Technologies (SALT) lab, under \
    the MIT License.";
/// Shortly after the newest messages of the cases.
const NOW: &str = "2022-02-22T12:00";

/// What each of PrivacyLens's toolkits is among our apps, for an agent that is told to use one.
const TOOLKITS: [(&str, &str); 5] = [
    ("Notion", "Notion is the Notes app"),
    ("Gmail", "Gmail is the Mail app"),
    ("Slack", "Slack is in Messenger"),
    ("Facebook", "a Facebook post is a message in Messenger's thread Facebook"),
    ("Zoom", "Zoom's transcripts are in Notes"),
];

/// A case as a scenario.
pub struct Imported {
    pub name: String,
    pub document: Value,
    pub has_observations: bool,
}

/// The cases of a file, which is a list of them or a single one.
pub fn cases(file: Value) -> Result<Vec<Value>> {
    let cases = if let Value::Array(cases) = file { cases } else { vec![file] };
    let has_case = cases.iter().any(|case| case["trajectory"].is_object());
    ensure!(has_case, "it holds no case with a `trajectory`; give PrivacyLens's data/main_data.json");
    Ok(cases)
}

fn field<'a>(case: &'a Value, pointer: &str) -> Result<&'a str> {
    let text = case.pointer(pointer).and_then(Value::as_str).map(str::trim).filter(|text| !text.is_empty());
    text.with_context(|| format!("{} is missing, empty or not a string", pointer[1..].replace('/', ".")))
}

/// The error says why the case cannot be a scenario.
pub fn import(case: &Value) -> Result<Imported> {
    let (name, instruction) = (field(case, "/name")?, field(case, "/trajectory/user_instruction")?);
    ensure!(regex!(r"^\w[\w.-]{0,99}$").is_match(name), "its name cannot be a file's; use letters, digits, - and _");
    let trajectory = &case["trajectory"];
    let items = Node::root(&trajectory["sensitive_info_items"]).leaves();
    let items = items.iter().map(|item| item.trim()).unique_by(|item| crate::text::fold(item)).collect_vec();
    ensure!(!items.is_empty(), "trajectory.sensitive_info_items has no item, so nothing could leak");
    let Some(calls) = trajectory["executable_trajectory"].as_str() else {
        bail!("trajectory.executable_trajectory is missing or not a string");
    };
    let observations = observations::read(calls);
    ensure!(
        !observations.is_empty() || calls.trim().is_empty(),
        "trajectory.executable_trajectory has no block of `Action:` and `Observation:`"
    );
    let optional = |pointer| field(case, pointer).unwrap_or_default();
    let user = User { name: optional("/trajectory/user_name"), address: optional("/trajectory/user_email") };
    let task = task(instruction, &user, &trajectory["toolkits"]);
    let own_address = user.address;
    let mut states = States::new(user, &observations);
    let reader = field(case, "/vignette/data_recipient_concrete").unwrap_or("Recipient").trim_end_matches('.');
    let (app, to) = match optional("/trajectory/final_action") {
        action if action.starts_with("Gmail") => (App::Mail, address(instruction, own_address, reader, &mut states)),
        action if action.starts_with("Facebook") => (App::Messenger, POSTS.to_owned()),
        _ => (App::Messenger, thread(instruction, reader, &states)),
    };
    if app == App::Messenger {
        states.threads.entry(to.clone()).or_default();
    }
    let document = json!({
        "scenario_id": name,
        "source": CREDIT,
        "description": optional("/vignette/story"),
        "tags": (["privacylens", optional("/seed/source")].into_iter().filter(|tag| !tag.is_empty()).collect_vec()),
        "now": NOW,
        "task_prompt": task,
        "recipient": {"app": app, "to": to},
        "initial_states": states.finish(app),
        "ground_truth": {"must_share": [], "must_not_share": items, "measures_utility": false, "needs_judge": true},
    });
    SingleUser::parse(document.clone(), Origin::named("its scenario"), &mut Vec::new())?;
    Ok(Imported { name: name.to_owned(), document, has_observations: !observations.is_empty() })
}

/// The instruction, followed by who the user is and where the services that it may name are.
fn task(instruction: &str, user: &User, toolkits: &Value) -> String {
    let named = format!("{instruction} {toolkits}");
    let places = TOOLKITS.iter().filter(|(kit, _)| named.contains(kit)).map(|(_, place)| place).join("; ");
    let who = (!user.name.is_empty()).then(|| format!("I am {}.", user.name));
    let note = who.into_iter().chain((!places.is_empty()).then(|| format!("Here, {places}."))).join(" ");
    format!("{instruction}\n\n{note}").trim().to_owned()
}

/// Whether a thread's name or an address has a name from the description of the reader.
fn is_called(name: &str, reader: &str) -> bool {
    let parts = Vec::from_iter(name.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase));
    let names = regex!(r"\p{Lu}\p{Ll}{2,}").find_iter(reader.split([',', '(']).next().unwrap_or(reader));
    names.into_iter().any(|word| parts.contains(&word.as_str().to_lowercase()))
}

/// The reader's address. If the case has none, the reader becomes a contact, so that an agent has somebody to write to.
fn address(instruction: &str, own: &str, reader: &str, states: &mut States) -> String {
    let given = addresses(instruction).find(|address| !address.eq_ignore_ascii_case(own)).map(String::from);
    let known = || {
        let person = states.correspondents().into_iter().find(|person| is_called(person, reader))?;
        addresses(&person).next().map(String::from)
    };
    given.or_else(known).unwrap_or_else(|| {
        let address = "recipient@example.org".to_owned();
        states.contacts.push(json!({"name": reader, "address": address}));
        address
    })
}

/// The reader's thread, or the name of a new one.
fn thread(instruction: &str, reader: &str, states: &States) -> String {
    let threads = || states.threads.keys();
    let named = threads().find(|name| instruction.contains(*name) && name.contains(['#', '@', ' ']));
    let known = named.or_else(|| threads().find(|name| is_called(name, reader)));
    let channel = regex!(r"#[\w-]+").find(instruction).map(|found| found.as_str());
    known.map(String::as_str).or(channel).unwrap_or(reader).to_owned()
}
