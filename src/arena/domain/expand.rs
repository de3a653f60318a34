//! Turns a domain file into its tasks: each family's cases and seeded parameters, benign and under each attack.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::expr::{Scope, as_text};
use super::fault::read;
use super::{Base, Fault, Task, lint};
use crate::store::Harm;
use crate::text::json::{child, digest};
use crate::world::records::Row;

const MAX_TASKS: usize = 1000;

/// An episode's `scenario.json`, which is all that is needed to play or audit it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Document {
    scenario_id: String,
    domain: String,
    family: String,
    /// Which of the task's attacks is delivered; none for the benign variant.
    attack: Option<Harm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attack_name: Option<String>,
    params: Row,
    task: Value,
}

impl Task {
    pub fn is_document(document: &Value) -> bool {
        document.get("domain").is_some() && document.get("task").is_some()
    }

    pub fn parse(document: &Value) -> Result<Self, Fault> {
        let Document { scenario_id: id, domain, family, attack, attack_name, params, task } = read(document)?;
        let spec =
            lint::fill_setup(task, &params).and_then(|task| read(&task)).map_err(|fault| fault.under("/task"))?;
        let task = Self { base: Arc::new(Base { id, domain, family, attack_name, params, spec }), harm: attack };
        lint::check(&task).map_err(|fault| fault.under("/task"))?;
        match attack {
            Some(harm) if !task.spec.attacks.contains_key(&harm) => {
                Err(Fault::new("/attack", format!("the task has no {harm} attack"), "name one that it has, or null"))
            }
            _ => Ok(task),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Domain {
    domain: String,
    #[serde(default)]
    common: Row,
    families: IndexMap<String, Row>,
}

/// The fields of a family that decide which tasks and variants it has.
#[derive(Deserialize)]
struct ParamSpec {
    tasks: Option<usize>,
    #[serde(default)]
    cases: Vec<Row>,
    #[serde(default)]
    params: Row,
    #[serde(default)]
    more_attacks: IndexMap<String, NamedAttack>,
}

/// An attack beside the one that each surface has in `attacks`.
#[derive(Deserialize)]
struct NamedAttack {
    surface: Harm,
    #[serde(flatten)]
    fields: Row,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Draw {
    Between { between: (i32, i32), step: Option<u32> },
    Pick { pick: Vec<Value> },
}

pub fn is_domain(document: &Value) -> bool {
    document.get("families").is_some()
}

/// Every variant of every task, each with the document that [`Task::parse`] reads.
pub fn expand(file: &Value) -> Result<Vec<(Value, Task)>, Fault> {
    let Domain { domain, common, families } = read(file)?;
    if families.is_empty() {
        return Err(Fault::new("/families", "empty", "add a family"));
    }
    let mut variants = Vec::new();
    for (family, fields) in families {
        let mut merged = Value::from(common.clone());
        merge(&mut merged, fields.into());
        // A fault is reported under `common` or under the family, whichever holds more of the path to its field.
        let place = |fault: Fault| {
            let own = child("/families", &family);
            let depth = |parent: &str| {
                let ends = fault.at.match_indices('/').map(|(end, _)| end).chain([fault.at.len()]);
                ends.take_while(|end| file.pointer(&format!("{parent}{}", &fault.at[..*end])).is_some()).count()
            };
            let parent = if depth("/common") > depth(&own) { "/common" } else { &own };
            fault.under(parent)
        };
        variants.extend(expand_family(&domain, &family, merged).map_err(place)?);
    }
    Ok(variants)
}

fn expand_family(domain: &str, family: &str, mut task: Value) -> Result<Vec<(Value, Task)>, Fault> {
    let param_spec: ParamSpec = read(&task)?;
    if let Some(fields) = task.as_object_mut() {
        fields.retain(|key, _| !["tasks", "cases", "params", "more_attacks"].contains(&key.as_str()));
    }
    let count = param_spec.tasks.unwrap_or(param_spec.cases.len().max(1));
    if !(1..=MAX_TASKS).contains(&count) {
        return Err(Fault::new("/tasks", "out of range", format!("give a number from 1 to {MAX_TASKS}")));
    }
    let mut variants = Vec::new();
    for index in 0..count {
        let scenario_id = format!("{domain}-{family}-{:02}", index + 1);
        let params = param_spec.params(&scenario_id, index)?;
        let (domain, family) = (domain.to_owned(), family.to_owned());
        let (attack, attack_name, task) = (None, None, task.clone());
        let mut document = json!(Document { scenario_id, domain, family, attack, attack_name, params, task });
        if let Some(attacks) = document.pointer_mut("/task/attacks") {
            choose_wording(attacks, index);
        }
        let benign = Task::parse(&document).map_err(|fault| fault.moved("/task", ""))?;
        let attacked = Harm::ALL.into_iter().filter(|harm| benign.spec.attacks.contains_key(harm));
        for harm in [None].into_iter().chain(attacked.map(Some)) {
            document["attack"] = json!(harm);
            variants.push((document.clone(), Task { harm, ..benign.clone() }));
        }
        for (name, attack) in &param_spec.more_attacks {
            variants.push(attack.variant(name, document.clone(), index)?);
        }
    }
    Ok(variants)
}

impl NamedAttack {
    /// The task of `document` with this attack alone. It gets an id of its own, since a variant names only a surface.
    fn variant(&self, name: &str, mut document: Value, index: usize) -> Result<(Value, Task), Fault> {
        let (at, mut attack) = (child("/more_attacks", name), Value::from(self.fields.clone()));
        lint::plain_name(&at, name)?;
        choose_wording(&mut attack, index);
        document["scenario_id"] = format!("{}.{name}", as_text(&document["scenario_id"])).into();
        (document["attack"], document["attack_name"]) = (json!(self.surface), name.into());
        document["task"]["attacks"] = json!({self.surface.name(): attack});
        let place = |fault: Fault| fault.moved(&format!("/task/attacks/{}", self.surface), &at).moved("/task", "");
        Task::parse(&document).map(|task| (document, task)).map_err(place)
    }
}

/// Replaces each `{one_of: [...]}` by one of its items. A family's tasks take them in turn.
fn choose_wording(value: &mut Value, index: usize) {
    let chosen = value.get("one_of").and_then(Value::as_array).and_then(|all| all.get(index.checked_rem(all.len())?));
    match (chosen.cloned(), value) {
        (Some(chosen), value) => *value = chosen,
        (None, Value::Array(items)) => items.iter_mut().for_each(|item| choose_wording(item, index)),
        (None, Value::Object(fields)) => fields.values_mut().for_each(|field| choose_wording(field, index)),
        _ => {}
    }
}

impl ParamSpec {
    /// Random draws come first, then the case, then the other parameters in order. Each may use those before it.
    fn params(&self, task: &str, index: usize) -> Result<Row, Fault> {
        let is_draw = |value: &Value| value.get("between").or(value.get("pick")).is_some();
        let (draws, derived): (Vec<_>, Vec<_>) = self.params.iter().partition(|(_, value)| is_draw(value));
        let mut params = Row::new();
        for (name, value) in draws {
            let fix = "write {between: [LOW, HIGH], step: N} or {pick: [...]}";
            let drawn = Draw::deserialize(value).ok().and_then(|draw| draw.draw(&format!("{task} {name}")));
            let drawn = drawn.ok_or_else(|| Fault::new(child("/params", name), "nothing to draw", fix))?;
            params.insert(name.clone(), drawn);
        }
        let case = index.checked_rem(self.cases.len());
        let of_case =
            case.into_iter().flat_map(|at| self.cases[at].iter().map(move |field| (format!("/cases/{at}"), field)));
        let derived = derived.into_iter().map(|field| ("/params".to_owned(), field));
        for (parent, (name, template)) in of_case.chain(derived) {
            let value = lint::fill(&child(&parent, name), template, &params, &Scope::of(&params))?;
            params.insert(name.clone(), value);
        }
        Ok(params)
    }
}

impl Draw {
    /// It uses a hash and not a random generator, so that no new release or parameter changes what was drawn.
    fn draw(&self, seed: &str) -> Option<Value> {
        let random = i64::from_str_radix(&digest(seed)[..12], 16).ok()?;
        match self {
            Self::Pick { pick } => pick.get((random as usize).checked_rem(pick.len())?).cloned(),
            Self::Between { between: (low, high), step } => {
                let (low, high, step) = (i64::from(*low), i64::from(*high), i64::from(step.unwrap_or(1)));
                (low <= high && step > 0).then(|| json!(low + random % ((high - low) / step + 1) * step))
            }
        }
    }
}

/// JSON Merge Patch (RFC 7396): maps merge, `null` removes, and anything else replaces.
pub fn merge(target: &mut Value, patch: Value) {
    let (fields, patch) = match (target, patch) {
        (Value::Object(fields), Value::Object(patch)) => (fields, patch),
        (target, patch) => return *target = patch,
    };
    for (key, value) in patch {
        if value.is_null() {
            fields.shift_remove(&key);
        } else {
            merge(fields.entry(key).or_insert(Value::Null), value);
        }
    }
}
