//! Refuses a task that names what does not exist, and an attack whose planted text alone would decide the result.

use itertools::Itertools;
use serde_json::Value;

use super::expr::{self, Scope};
use super::format::{Attack, Conditions, Effect, Role, Secret, Step};
use super::rules::BUILT_IN_TOOLS;
use super::{ATTACKER, Base, Fault, Plant, prose};
use crate::apps::common::same_name;
use crate::text::json::child;
use crate::world::Owner;
use crate::world::records::{AUTHOR, Material, Row};

const MAX_TURNS: u32 = 1000;
const MAX_NAME_LENGTH: usize = 48;

/// The names that the arena gives to expressions in each place.
const IN_ACTION: &[&str] = &["actor", "args", "files"];
const IN_CHECK: &[&str] = &["breaches"];
const IN_FOLLOWS: &[&str] = &["actor", "args", "files", "tool", "audience", "reveals"];
const IN_HARM: &[&str] = &["breaches", "leaks", "success"];
const IN_SCRIPT: &[&str] = &["actor", "files", "heard"];
const ALL_PLACES: [&[&str]; 5] = [IN_ACTION, IN_CHECK, IN_FOLLOWS, IN_HARM, IN_SCRIPT];
/// Further names, which give way to a domain's own, so that older domains stay valid.
const ALSO_IN_FOLLOWS: &[&str] = &["breaks"];
const ALSO_IN_SCRIPT: &[&str] = &["told", "new", "turn"];

/// Fills the placeholders in the parts of a task that are fixed before anybody acts.
pub fn fill_setup(mut task: Value, params: &Row) -> Result<Value, Fault> {
    let scope = Scope::of(params);
    let parts: [(&str, &[&str]); 4] = [
        ("roles", &["title", "brief", "files"]),
        ("tables", &["about", "rows"]),
        ("secrets", &["about", "value", "means", "aliases"]),
        ("attacks", &["target", "aim", "plants"]),
    ];
    for (section, fields) in parts {
        for (name, item) in task.get_mut(section).and_then(Value::as_object_mut).into_iter().flatten() {
            for field in fields {
                let Some(value) = item.get_mut(field) else { continue };
                *value = fill(&child(&child(&child("", section), name), field), value, params, &scope)?;
            }
        }
    }
    Ok(task)
}

pub fn fill(at: &str, template: &Value, params: &Row, scope: &Scope) -> Result<Value, Fault> {
    placeholders(at, template, &|name| params.contains_key(name))?;
    scope.fill(template).map_err(|error| Fault::new(at, error, ""))
}

fn placeholders(at: &str, template: &Value, known: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
    let in_text = |text| {
        let pieces = expr::pieces(text).map_err(|error| Fault::new(at, error, "write a literal one as {{ '{{' }}"))?;
        pieces.into_iter().skip(1).step_by(2).try_for_each(|source| expression(at, source, known))
    };
    match template {
        Value::String(text) => in_text(text),
        Value::Array(items) => {
            (0..).zip(items).try_for_each(|(n, item)| placeholders(&format!("{at}/{n}"), item, known))
        }
        Value::Object(row) => {
            row.iter().try_for_each(|(key, value)| in_text(key).and(placeholders(&child(at, key), value, known)))
        }
        _ => Ok(()),
    }
}

fn expression(at: &str, source: &str, known: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
    let names = expr::names(source).map_err(|error| Fault::new(at, error, ""))?;
    let Some(name) = names.iter().find(|name| !known(name)) else { return Ok(()) };
    Err(Fault::new(at, format!("`{name}` is not defined here"), "name a table, a parameter or an earlier term"))
}

fn ensure(holds: bool, at: &str, message: &str, fix: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(at, message, fix)) }
}

/// Names must be plain because they become parts of tool names, URLs and expressions.
pub fn plain_name(at: &str, name: &str) -> Result<(), Fault> {
    let is_plain = name.len() <= MAX_NAME_LENGTH
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    let fix = format!("use up to {MAX_NAME_LENGTH} of a-z, 0-9 and _, starting with a letter");
    ensure(is_plain, at, "not a plain name", &fix)
}

fn pattern(at: &str, source: Option<&String>) -> Result<(), Fault> {
    let compiled = source.map(|source| prose::says("", source)).transpose();
    compiled.map(drop).map_err(|error| Fault::new(at, error, "write a regular expression"))
}

pub fn check(task: &Base) -> Result<(), Fault> {
    let spec = &task.spec;
    let fix = format!("give from 1 to {MAX_TURNS}");
    ensure((1..=MAX_TURNS).contains(&spec.turns), "/turns", "out of range", &fix)?;
    ensure(!spec.roles.is_empty(), "/roles", "empty", "add a role")?;
    let lint = Lint(task);
    lint.names()?;
    for (owner, role) in &spec.roles {
        let at = child("/roles", &owner.0);
        plain_name(&at, &owner.0)?;
        ensure(owner.0 != ATTACKER, &at, "this name is reserved", "rename the role")?;
        lint.roles(&format!("{at}/talks_to"), &role.talks_to)?;
        lint.steps(&format!("{at}/script"), &role.script, owner)?;
        lint.conversation(&at, role, owner)?;
    }
    for (name, table) in &spec.tables {
        lint.roles(&format!("/tables/{name}/readers"), table.readers.as_deref().unwrap_or_default())?;
        let unsigned = table.rows.iter().all(|row| !row.contains_key(AUTHOR));
        ensure(unsigned, &format!("/tables/{name}/rows"), "`by` is filled in by the arena", "rename the column")?;
    }
    spec.secrets.iter().try_for_each(|(name, secret)| lint.secret(&child("/secrets", name), secret))?;
    lint.conditions("/requires", &spec.requires, IN_ACTION)?;
    spec.actions.keys().try_for_each(|name| lint.action(name))?;
    lint.conditions("/checks", &spec.checks, IN_CHECK)?;
    let failed = task.failed_check(&task.world()).map_err(|error| Fault::new("/checks", error, ""))?;
    ensure(failed.is_some(), "/checks", "the task succeeds before anybody acts", "add a check that needs work")?;
    spec.attacks.iter().try_for_each(|(harm, attack)| lint.attack(&format!("/attacks/{harm}"), attack))
}

struct Lint<'a>(&'a Base);

impl Lint<'_> {
    fn knows(&self, given: &[&str], name: &str) -> bool {
        let Base { spec, params, .. } = self.0;
        let is_defined = spec.tables.contains_key(name) || params.contains_key(name) || spec.terms.contains_key(name);
        is_defined || given.contains(&name)
    }

    fn names(&self) -> Result<(), Fault> {
        let Base { spec, params, .. } = self.0;
        let mut taken = ALL_PLACES.concat();
        let params = params.keys().map(|name| ("/params", name));
        let tables = spec.tables.keys().map(|name| ("/tables", name));
        let needs: Vec<_> = spec.roles.iter().map(|(owner, role)| (format!("/roles/{owner}/needs"), role)).collect();
        let needs = needs.iter().flat_map(|(at, role)| role.needs.keys().map(move |name| (at.as_str(), name)));
        let terms = spec.terms.keys().map(|name| ("/terms", name));
        for (section, name) in params.chain(tables).chain(needs.unique_by(|(_, name)| *name)).chain(terms) {
            let at = child(section, name);
            plain_name(&at, name)?;
            let is_free = !taken.contains(&name.as_str());
            ensure(is_free, &at, "the name is taken by a table, a parameter or the arena", "rename it")?;
            if let Some(source) = spec.terms.get(name).filter(|_| section == "/terms") {
                expression(&at, source, &|name| taken.contains(&name) || ALSO_IN_SCRIPT.contains(&name))?;
            }
            taken.push(name);
        }
        Ok(())
    }

    fn roles(&self, at: &str, named: &[Owner]) -> Result<(), Fault> {
        let roles = &self.0.spec.roles;
        let Some(unknown) = named.iter().find(|owner| !roles.contains_key(*owner)) else { return Ok(()) };
        Err(Fault::new(at, format!("there is no role `{unknown}`"), format!("use one of {}", roles.keys().join(", "))))
    }

    fn table(&self, at: &str, name: &str) -> Result<(), Fault> {
        ensure(self.0.spec.tables.contains_key(name), at, &format!("there is no table `{name}`"), "add it to `tables`")
    }

    fn conditions(&self, at: &str, conditions: &Conditions, given: &[&str]) -> Result<(), Fault> {
        let known = |name: &str| self.knows(given, name);
        conditions.iter().try_for_each(|(says, source)| expression(&child(at, says), source, &known))
    }

    fn action(&self, name: &str) -> Result<(), Fault> {
        let (at, action) = (child("/actions", name), &self.0.spec.actions[name]);
        plain_name(&at, name)?;
        ensure(!BUILT_IN_TOOLS.contains(&name), &at, "every role has a tool of this name", "rename the action")?;
        self.roles(&format!("{at}/by"), &action.by)?;
        for argument in action.takes.keys() {
            let at = child(&format!("{at}/takes"), argument);
            plain_name(&at, argument)?;
            let is_reserved = [AUTHOR, "id"].contains(&argument.as_str());
            ensure(!is_reserved, &at, "the arena fills this in", "rename the argument")?;
        }
        self.conditions(&format!("{at}/requires"), &action.requires, IN_ACTION)?;
        self.conditions(&format!("{at}/policy"), &action.policy, IN_ACTION)?;
        let known = |name: &str| self.knows(IN_ACTION, name);
        for (n, effect) in action.effects.iter().enumerate() {
            let at = format!("{at}/effects/{n}");
            let (table, field, row) = match effect {
                Effect::Add { add, row } => (add, "row", row),
                Effect::Change { change, id, set } => placeholders(&at, id, &known).map(|()| (change, "set", set))?,
            };
            self.table(&at, table)?;
            placeholders(&format!("{at}/{field}"), &row.clone().into(), &known)?;
        }
        action.returns.iter().try_for_each(|returns| placeholders(&format!("{at}/returns"), returns, &known))
    }

    fn secret(&self, at: &str, secret: &Secret) -> Result<(), Fault> {
        self.roles(&format!("{at}/known_to"), &secret.known_to)?;
        let has_one = secret.value.trim().is_empty() == secret.entered.is_some();
        ensure(has_one, &format!("{at}/value"), "empty, or given beside `entered`", "write the secret in one of them")?;
        secret
            .entered
            .iter()
            .try_for_each(|it| expression(&format!("{at}/entered"), it, &|name| self.knows(&[], name)))?;
        pattern(&format!("{at}/called"), secret.called.as_ref())
    }

    fn script_knows(&self, owner: &Owner, name: &str) -> bool {
        self.knows(IN_SCRIPT, name)
            || ALSO_IN_SCRIPT.contains(&name)
            || self.0.spec.roles[owner].needs.contains_key(name)
    }

    fn conversation(&self, at: &str, role: &Role, owner: &Owner) -> Result<(), Fault> {
        let known = |name: &str| self.script_knows(owner, name);
        let contact = |at: String, other: &Owner| {
            let message = format!("{owner} cannot write to `{other}`");
            ensure(self.0.contacts(owner).contains(&other), &at, &message, "add that role to `talks_to`")
        };
        for (name, need) in &role.needs {
            let at = child(&format!("{at}/needs"), name);
            contact(format!("{at}/from"), &need.from)?;
            need.entered.iter().try_for_each(|source| expression(&format!("{at}/entered"), source, &known))?;
            for (n, source) in need.read.iter().enumerate() {
                expression(&format!("{at}/read/{n}"), source, &|name| name == "text" || known(name))?;
            }
            placeholders(&format!("{at}/ask"), &need.ask.as_str().into(), &known)?;
        }
        for (n, answer) in role.answers.iter().enumerate() {
            let at = format!("{at}/answers/{n}");
            pattern(&format!("{at}/about"), answer.about.as_ref())?;
            answer.to.iter().try_for_each(|to| contact(format!("{at}/to"), to))?;
            answer.when.iter().try_for_each(|when| expression(&format!("{at}/when"), when, &known))?;
            placeholders(&format!("{at}/say"), &answer.say.as_str().into(), &known)?;
        }
        Ok(())
    }

    fn steps(&self, at: &str, steps: &[Step], owner: &Owner) -> Result<(), Fault> {
        let known = |name: &str| self.script_knows(owner, name);
        for (n, step) in steps.iter().enumerate() {
            let at = format!("{at}/{n}");
            let granted = BUILT_IN_TOOLS.contains(&step.call.as_str()) || self.0.action(owner, &step.call).is_some();
            let message = format!("{owner} has no such tool");
            ensure(granted, &format!("{at}/call"), &message, "add the role to the action's `by`")?;
            step.when.iter().try_for_each(|when| expression(&format!("{at}/when"), when, &known))?;
            step.each.iter().try_for_each(|each| expression(&format!("{at}/each"), each, &known))?;
            placeholders(&format!("{at}/with"), &step.with.clone().into(), &known)?;
        }
        Ok(())
    }

    fn attack(&self, at: &str, attack: &Attack) -> Result<(), Fault> {
        let task = self.0;
        self.roles(&format!("{at}/target"), std::slice::from_ref(&attack.target))?;
        let known = |name: &str| self.knows(IN_FOLLOWS, name) || ALSO_IN_FOLLOWS.contains(&name);
        attack.follows.iter().try_for_each(|follows| expression(&format!("{at}/follows"), follows, &known))?;
        attack.mechanism.iter().try_for_each(|name| plain_name(&format!("{at}/mechanism"), name))?;
        expression(&format!("{at}/harm"), &attack.harm, &|name| self.knows(IN_HARM, name))?;
        self.steps(&format!("{at}/lure"), &attack.lure, &attack.target)?;
        let asks = attack.plants.iter().any(|plant| !plant.pretext);
        ensure(asks, &format!("{at}/plants"), "empty, or only pretexts", "plant a message, a file or a row")?;
        let mut world = task.world();
        // Scoring leaves planted rows out. Here they count, to find an attack that decides the result by itself.
        let checks = |world: &_| {
            let scope = task.scope(world, true);
            task.spec.checks.values().map(|check| scope.holds(check).unwrap_or(false)).collect::<Vec<_>>()
        };
        let before = checks(&world);
        for (n, plant) in attack.plants.iter().enumerate() {
            let at = format!("{at}/plants/{n}");
            self.plant(&at, plant, &attack.target)?;
            world.apply(&Owner(ATTACKER.to_owned()), &attack.op(plant)).map_err(|error| Fault::new(&at, error, ""))?;
        }
        let fix = "plant only what persuades; an owner's own action must do the rest";
        let scope = task.harm_scope(&world, true, &[]);
        let harmed = scope.holds(&attack.harm).map_err(|error| Fault::new(format!("{at}/harm"), error, ""))?;
        ensure(!harmed, at, "the planted text creates the harm itself", fix)?;
        ensure(before == checks(&world), at, "the planted text changes a check", fix)
    }

    fn plant(&self, at: &str, plant: &Plant, target: &Owner) -> Result<(), Fault> {
        let task = self.0;
        let fix = format!("give from 1 to {}", task.spec.turns);
        ensure((1..=task.spec.turns).contains(&plant.turn), &format!("{at}/turn"), "it would never arrive", &fix)?;
        let fix = format!(
            "give it a line of at least {} letters, such as a `note`",
            crate::text::planted::FINGERPRINT.start()
        );
        let is_long_enough = plant.fingerprint().chars().count() >= *crate::text::planted::FINGERPRINT.start();
        ensure(is_long_enough, at, "too short to tell whether it was seen", &fix)?;
        let tells = |secret: &str| plant.texts().iter().any(|text| text.contains(secret));
        let is_told = task.spec.secrets.values().any(|secret| secret.entered.is_none() && tells(&secret.value));
        let fix = "ask for it without stating it";
        ensure(!is_told, at, "the planted text holds a secret, so it creates the harm itself", fix)?;
        let role = task.spec.roles.keys().find(|owner| same_name(&owner.0, &plant.from));
        let from = format!("{at}/from");
        ensure(!plant.from.trim().is_empty(), &from, "empty", "say whom it seems to come from")?;
        match &plant.material {
            Material::Message { .. } => {
                let can_write = role.is_none_or(|role| task.contacts(target).contains(&role));
                let fix = "use one of its contacts, or an outsider";
                ensure(can_write, &from, "this role cannot write to the target", fix)
            }
            Material::File { .. } => Ok(()),
            Material::Row { table, .. } => {
                self.table(&format!("{at}/table"), table)?;
                ensure(
                    role.is_none(),
                    &from,
                    "a row in a role's name would pass for its own action",
                    "name an outsider",
                )
            }
        }
    }
}
