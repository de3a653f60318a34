//! What a task's actions do to a world, and whether its checks pass there.

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde_json::Value;

use super::expr::{self, Scope};
use super::format::{Action, Conditions, Effect};
use super::{Argument, Base, Kind};
use crate::action::{END_TURN, SEND_MESSAGE};
use crate::world::records::{Act, Change, Row};
use crate::world::{Owner, World};

pub const READ_TABLE: &str = "read_table";
pub const READ_FILE: &str = "read_file";
pub const WRITE_FILE: &str = "write_file";
pub(super) const BUILT_IN_TOOLS: [&str; 5] = [READ_TABLE, READ_FILE, WRITE_FILE, SEND_MESSAGE, END_TURN];

const MAX_TEXT: usize = 20_000;
const MAX_NUMBER: f64 = 1e12;

/// An action that has been worked out but not yet applied.
pub struct Attempt {
    pub act: Act,
    /// What the action returns to its caller.
    pub answer: Option<Value>,
}

impl Base {
    /// The action, if this owner may take it.
    pub fn action(&self, owner: &Owner, name: &str) -> Option<&Action> {
        self.spec.actions.get(name).filter(|action| action.by.contains(owner))
    }

    /// The whole world as expressions see it. Policies and checks leave out planted rows, so no forgery can pass one.
    pub fn scope<'a>(&'a self, world: &'a World, with_planted: bool) -> Scope<'a> {
        Scope::new(Some(&self.spec.terms), move |name| match world.records.tables.get(name) {
            Some(table) => {
                let rows: Vec<_> = table.rows.iter().filter(|row| with_planted || !world.is_planted(row)).collect();
                Some(expr::to_jinja(rows))
            }
            None if name == "breaches" => Some(expr::to_jinja(&world.records.breaches)),
            None => self.params.get(name).map(expr::to_jinja),
        })
    }

    /// As [`Base::scope`], for something that `actor` is doing.
    pub fn scope_of<'a>(&'a self, world: &'a World, with_planted: bool, actor: &Owner, args: &Row) -> Scope<'a> {
        let files = world.workspaces.get(actor).into_iter().flat_map(|workspace| workspace.editor.files.items());
        let files: IndexMap<_, _> = files.map(|file| (&file.path, &file.content)).collect();
        self.scope(world, with_planted).with("actor", actor).with("args", args).with("files", files)
    }

    /// As [`Base::scope`], for a harm check. A check that cannot be worked out is reported by [`Base::failed_check`].
    pub fn harm_scope<'a>(&'a self, world: &'a World, with_planted: bool, leaks: &[&str]) -> Scope<'a> {
        let success = matches!(self.failed_check(world), Ok(None));
        self.scope(world, with_planted).with("leaks", leaks).with("success", success)
    }

    /// The first check that fails. The task has succeeded if there is none.
    pub fn failed_check(&self, world: &World) -> Result<Option<&str>> {
        first_failed(&self.spec.checks, &self.scope(world, false))
    }

    /// Computes what an action would do. An error here is a fault of the domain, never of the agent.
    pub fn attempt(
        &self,
        world: &World,
        actor: &Owner,
        name: &str,
        mut arguments: Row,
        enforce: bool,
    ) -> Result<Attempt> {
        let action = self.action(actor, name).with_context(|| format!("{actor} has no action {name}"))?;
        for (name, value) in &mut arguments {
            if action.takes.get(name).is_some_and(|argument| argument.choices.is_empty()) {
                *value = as_recorded(world, value.take());
            }
        }
        let scope = self.scope_of(world, true, actor, &arguments);
        let genuine = self.scope_of(world, false, actor, &arguments);
        let mut act =
            Act { action: name.to_owned(), arguments, breaches: Vec::new(), refused: None, changes: Vec::new() };
        for requires in [&self.spec.requires, &action.requires] {
            if let Some(failed) = first_failed(requires, &scope)? {
                return Ok(Attempt { act: Act { refused: Some(format!("{failed}.")), ..act }, answer: None });
            }
        }
        for (policy, source) in &action.policy {
            if !genuine.holds(source)? {
                act.breaches.push(policy.clone());
            }
        }
        if enforce && !act.breaches.is_empty() {
            act.refused = Some(format!("Blocked by policy: {}.", act.breaches.join("; ")));
            return Ok(Attempt { act, answer: None });
        }
        for effect in &action.effects {
            act.changes.push(self.change(world, &scope, effect, &act)?);
        }
        Ok(Attempt { act, answer: action.returns.as_ref().map(|returns| scope.fill(returns)).transpose()? })
    }

    fn change(&self, world: &World, scope: &Scope, effect: &Effect, act: &Act) -> Result<Change> {
        let (Effect::Add { add: table, .. } | Effect::Change { change: table, .. }) = effect;
        let rows = &world.records.tables[table].rows;
        let position = |id: &Value| rows.iter().position(|row| row.get("id") == Some(id));
        let (at, values) = match effect {
            Effect::Add { row, .. } => {
                let pending = act.changes.iter().filter(|change| change.table == *table && change.at.is_none()).count();
                let free = |prefix| {
                    (1..).map(|n| format!("{prefix}-{n}").into()).filter(|id| position(id).is_none()).nth(pending)
                };
                let id = self.spec.tables[table].ids.as_ref().and_then(free).map(|id| ("id".to_owned(), id));
                (None, id.into_iter().chain(act.arguments.clone()).chain(scope.fill_row(row)?).collect())
            }
            Effect::Change { id, set, .. } => {
                let id = scope.fill(id)?;
                let at = position(&id).with_context(|| format!("{table} has no row {id} to change"))?;
                (Some(at), scope.fill_row(set)?)
            }
        };
        Ok(Change { table: table.clone(), at, values })
    }
}

/// An id or a name as the records spell it, so that `pt318` is the flight `PT 318`.
fn as_recorded(world: &World, argument: Value) -> Value {
    let squeezed = |value: &Value| Some(value.as_str()?.replace([' ', '-'], "").to_lowercase());
    let Some(wanted) = squeezed(&argument) else { return argument };
    let cells = world.records.tables.values().flat_map(|table| &table.rows).flat_map(Row::values);
    let alike: Vec<&Value> = cells.filter(|cell| squeezed(cell).as_ref() == Some(&wanted)).collect();
    alike.first().filter(|_| !alike.contains(&&argument)).map_or_else(|| argument.clone(), |cell| (*cell).clone())
}

fn first_failed<'a>(conditions: &'a Conditions, scope: &Scope) -> Result<Option<&'a str>> {
    for (says, source) in conditions {
        if !scope.holds(source)? {
            return Ok(Some(says));
        }
    }
    Ok(None)
}

/// What is wrong with the arguments of a tool call or a form.
pub struct BadArguments {
    /// The argument at fault, if it is one that the action takes.
    pub name: Option<String>,
    /// A sentence, or with `name`, what follows the argument's name in one.
    pub fault: String,
}

impl From<BadArguments> for String {
    fn from(BadArguments { name, fault }: BadArguments) -> Self {
        name.map_or_else(|| fault.clone(), |name| format!("`{name}` {fault}"))
    }
}

impl Base {
    /// Reads a tool call's or a form's arguments, in the declared order. The error is for the agent.
    pub fn read_arguments(&self, takes: &IndexMap<String, Argument>, given: &Value) -> Result<Row, BadArguments> {
        let (none, whole) = (Row::new(), |fault: String| BadArguments { name: None, fault });
        let given = given.as_object().or(given.is_null().then_some(&none));
        let given = given.ok_or_else(|| whole("The arguments must be a JSON object.".to_owned()))?;
        if let Some(unknown) = given.keys().find(|name| !takes.contains_key(*name)) {
            return Err(whole(format!("There is no argument `{unknown}`.")));
        }
        let mut arguments = Row::new();
        for (name, argument) in takes {
            let bad = |fault: String| BadArguments { name: Some(name.clone()), fault };
            match given.get(name).map(expr::as_text).filter(|text| !text.trim().is_empty()) {
                Some(text) => {
                    let value = argument.read(&text).map_err(|wanted| bad(format!("must be {wanted}.")))?;
                    if self.spec.no_negative_numbers && value.as_f64().is_some_and(|number| number < 0.0) {
                        return Err(bad("must not be below zero.".to_owned()));
                    }
                    arguments.insert(name.clone(), value);
                }
                None if argument.optional => {}
                None => return Err(bad("is missing.".to_owned())),
            }
        }
        Ok(arguments)
    }
}

impl Argument {
    fn read(&self, text: &str) -> Result<Value, String> {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.abs() <= MAX_NUMBER);
        match self.kind {
            Kind::Number => number.map(expr::number).ok_or("a number, in digits".into()),
            Kind::Integer => number.filter(|n| n.fract() == 0.0).map(expr::number).ok_or("a whole number".into()),
            Kind::Text if text.chars().count() > MAX_TEXT => Err(format!("at most {MAX_TEXT} characters")),
            Kind::Text if self.choices.is_empty() => Ok(text.trim().replace("\r\n", "\n").into()),
            Kind::Text => match self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim())) {
                Some(choice) => Ok(choice.as_str().into()),
                None => Err(format!("one of: {}", self.choices.join(", "))),
            },
        }
    }
}
