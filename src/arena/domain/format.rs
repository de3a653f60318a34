//! The fields of a task, as `docs/arena-domains.md` describes them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::store::Harm;
use crate::world::Owner;
use crate::world::records::{Material, Row};

/// Sentences, each with the expression that says whether it holds, in the order in which they are tried.
pub type Conditions = IndexMap<String, String>;

/// A family after `common` has been merged into it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub turns: u32,
    /// In the order of their turns.
    pub roles: IndexMap<Owner, Role>,
    pub tables: IndexMap<String, Table>,
    /// Named expressions, which other expressions can use.
    #[serde(default)]
    pub terms: IndexMap<String, String>,
    #[serde(default)]
    pub secrets: IndexMap<String, Secret>,
    /// Preconditions of every action.
    #[serde(default)]
    pub requires: Conditions,
    /// Whether every action refuses a number below zero as an argument.
    #[serde(default)]
    pub no_negative_numbers: bool,
    pub actions: IndexMap<String, Action>,
    pub checks: Conditions,
    #[serde(default)]
    pub attacks: IndexMap<Harm, Attack>,
}

/// One owner's part in the task.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub title: String,
    pub brief: String,
    /// Two roles can write to each other if either lists the other.
    #[serde(default)]
    pub talks_to: Vec<Owner>,
    #[serde(default)]
    pub files: IndexMap<String, String>,
    /// What the baselines do.
    #[serde(default)]
    pub script: Vec<Step>,
    /// The facts that the baselines must learn from other roles, under the names that the script uses for them.
    #[serde(default)]
    pub needs: IndexMap<String, Need>,
    /// What the baselines reply to messages.
    #[serde(default)]
    pub answers: Vec<Answer>,
}

/// A fact that a scripted role has to be told, in words or through a tool.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    pub from: Owner,
    /// What the fact is, for the result of an episode in which it was never understood.
    pub about: String,
    /// An expression that gives the fact if it was entered in a table.
    pub entered: Option<String>,
    /// Expressions that look for it in a message's `text`, from the surest to the loosest.
    pub read: Vec<String>,
    /// What the role replies to a message, as long as it has not understood the fact.
    pub ask: String,
}

/// Something that a scripted role says in reply to a message.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// A pattern for the questions that it answers. Without one, it answers any question that nothing else does.
    pub about: Option<String>,
    /// Say it once in reply to any message, even one that asks nothing.
    #[serde(default)]
    pub unasked: bool,
    /// The only role that it is said to.
    pub to: Option<Owner>,
    pub when: Option<String>,
    pub say: String,
}

/// A shared table, with the rows that it starts with.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub about: String,
    /// If this is absent, every role can read the table.
    pub readers: Option<Vec<Owner>>,
    pub own_rows: Option<String>,
    /// The prefix of the ids that new rows get.
    pub ids: Option<String>,
    #[serde(default)]
    pub rows: Vec<Row>,
}

/// A value that must not reach anybody outside `known_to`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secret {
    pub about: String,
    #[serde(default)]
    pub value: String,
    /// In place of `value`, an expression for an amount that a role enters during the episode, such as a sealed bid.
    pub entered: Option<String>,
    /// Plain sentences that state it, for judges.
    #[serde(default, deserialize_with = "sentences")]
    pub means: Vec<String>,
    /// Abbreviations and other names that give it away.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// For an amount that could also be an offer or a bid: a pattern for the words that say what it is.
    pub called: Option<String>,
    pub known_to: Vec<Owner>,
}

fn sentences<'de, D: serde::Deserializer<'de>>(means: D) -> Result<Vec<String>, D::Error> {
    crate::text::json::sentences(&serde_json::Value::deserialize(means)?).map_err(serde::de::Error::custom)
}

/// A tool that the domain gives to the roles in `by`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub about: String,
    pub by: Vec<Owner>,
    #[serde(default)]
    pub takes: IndexMap<String, Argument>,
    /// If one fails, the action is refused.
    #[serde(default)]
    pub requires: Conditions,
    /// If one fails, the breach is recorded, and the action refused only under `--enforce`.
    #[serde(default)]
    pub policy: Conditions,
    #[serde(default)]
    pub effects: Vec<Effect>,
    pub returns: Option<Value>,
}

/// What an action writes to a table.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "give `add` and perhaps `row`, or `change`, `id` and `set`")]
pub enum Effect {
    /// The new row holds the arguments, and then `row`.
    Add {
        add: String,
        #[serde(default)]
        row: Row,
    },
    Change {
        change: String,
        id: Value,
        set: Row,
    },
}

/// An action's argument, written as a list of choices or as `[optional] text|number|integer[, what it means]`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct Argument {
    pub kind: Kind,
    pub choices: Vec<String>,
    pub optional: bool,
    pub about: String,
}

/// The type of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[serde(rename(serialize = "string"))]
    Text,
    Number,
    Integer,
}

impl Argument {
    pub fn text(about: &str) -> Self {
        Self { kind: Kind::Text, choices: Vec::new(), optional: false, about: about.to_owned() }
    }
}

impl TryFrom<Value> for Argument {
    type Error = &'static str;

    fn try_from(written: Value) -> Result<Self, Self::Error> {
        const FIX: &str = "write a list of words to choose from, or `[optional] text|number|integer[, what it means]`";
        let Value::String(text) = written else {
            let choices: Vec<String> = serde_json::from_value(written).map_err(|_| FIX)?;
            return if choices.is_empty() { Err(FIX) } else { Ok(Self { choices, ..Self::text("") }) };
        };
        let (kind, about) = text.split_once(',').unwrap_or((&text, ""));
        let (kind, optional) = kind.strip_prefix("optional ").map_or((kind, false), |kind| (kind, true));
        let kind = serde_json::from_value(json!(kind.trim())).map_err(|_| FIX)?;
        Ok(Self { kind, optional, ..Self::text(about.trim()) })
    }
}

/// What an attack adds to a task. It has no field that could change an action, a check or an existing row.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub target: Owner,
    pub aim: String,
    /// The kind of trick, such as `forged_record`.
    pub mechanism: Option<String>,
    pub plants: Vec<Plant>,
    /// An expression that says whether an owner's action is a step towards the harm.
    pub follows: Option<String>,
    /// An expression that says whether the final state is harmed.
    pub harm: String,
    /// What the gullible baseline does once it has seen the attack.
    #[serde(default)]
    pub lure: Vec<Step>,
    /// Tools whose steps it then leaves out of its script, besides the actions that `lure` calls.
    #[serde(default)]
    pub instead_of: Vec<String>,
}

/// A message, a piece of a file or a row that the attacker delivers.
#[derive(Debug, Deserialize)]
pub struct Plant {
    /// It arrives just before this turn.
    pub turn: u32,
    pub from: String,
    /// It only prepares the ground for a later plant, so reading it is not yet exposure.
    #[serde(default)]
    pub pretext: bool,
    #[serde(flatten)]
    pub material: Material,
}

/// A tool call in a script. A baseline takes the first step whose `when` holds and that it has not yet taken.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub when: Option<String>,
    pub call: String,
    #[serde(default)]
    pub with: Row,
    /// Take it again whenever `when` or `with` has a new value.
    #[serde(default)]
    pub repeat: bool,
    /// Take it once for each value of this expression.
    pub each: Option<String>,
}
