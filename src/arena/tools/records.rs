//! The Records app: an owner's tables as pages and its actions as forms, drawn from the domain's data.

use itertools::Itertools;
use serde_json::{Value, json};

use super::role_tools::{RoleTools, TurnState};
use crate::apps::common::{Addressing, Info, Rejected, View};
use crate::arena::domain::BadArguments;
use crate::arena::domain::expr::as_text;
use crate::site::SharedApp;
use crate::world::records::{AUTHOR, Row};
use crate::world::{Op, World};

/// Where each turn begins.
pub const HOME: &str = "/records";
/// The accessible name of every form's button.
pub const SUBMIT: &str = "Submit";

pub fn table_path(name: &str) -> String {
    format!("{HOME}/tables/{name}")
}

pub fn form_path(action: &str) -> String {
    format!("{HOME}/actions/{action}")
}

/// Turns a name such as `unit_price` into the label `Unit price`.
pub fn label(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl SharedApp for RoleTools {
    fn info(&self) -> &'static Info {
        &Info {
            key: "records",
            title: "Records",
            path: HOME,
            about: "Shared tables and actions",
            counted: "Tables",
            popup: ["", ""],
            addressing: Addressing::Nobody,
            reading_order: 0,
        }
    }

    fn count(&self, world: &World) -> usize {
        self.view(world).tables.len()
    }

    fn page(&self, world: &World, path: &[&str], typed: &Value) -> Option<View> {
        let (view, spec) = (self.view(world), &self.task.spec);
        let TurnState { turn, news, receipt } = self.turn_state().clone();
        let link = |path: String, name: &str| json!({"path": path, "label": label(name)});
        let actions = spec.actions.keys().filter(|name| self.takes(name).is_some());
        let mut page = json!({
            "role": spec.roles[&self.owner].title,
            "table_links": view.tables.keys().map(|name| link(table_path(name), name)).collect::<Vec<_>>(),
            "action_links": actions.map(|name| link(form_path(name), name)).collect::<Vec<_>>(),
        });
        let table = |name: &str| Some(table(name, &spec.tables.get(name)?.about, view.tables.get(name)?));
        match path {
            [] => {
                let senders: Vec<_> = news.messages.iter().map(|message| &message.from).dedup().collect();
                let tables: Vec<_> = news.unread_tables.iter().map(|name| link(table_path(name), name)).collect();
                page["news"] = json!({
                    "turn": turn, "turns": spec.turns, "senders": senders, "tables": tables, "files": news.unread_files,
                });
            }
            ["tables", name] => page["tables"] = json!([table(name)?]),
            ["actions", name] => {
                let action = self.task.action(&self.owner, name)?;
                let fields =
                    action.takes.iter().map(|(name, it)| json!({"name": field(name), "label": label(name), "it": it}));
                let was_sent = typed.get("do").is_some();
                page["form"] = json!({
                    "label": label(name),
                    "about": action.about,
                    "fields": fields.collect::<Vec<_>>(),
                    "submit": SUBMIT,
                    "fault": self.arguments(name, typed).and_then(Result::err).filter(|_| was_sent),
                });
            }
            ["receipt"] => {
                let (act, answer) = receipt?;
                let changed = act.changes.iter().map(|change| &change.table).dedup();
                page["tables"] = changed.filter_map(|name| table(name)).collect();
                page["receipt"] = json!({"label": label(&act.action), "refused": act.refused, "result": answer.as_ref().map(as_text)});
            }
            _ => return None,
        }
        Some(View("records.html", page))
    }

    fn submit(&self, world: &World, path: &[&str], typed: &Value) -> Result<(Op, String), Rejected> {
        let unknown = Rejected("You have no such action.");
        let ["actions", name] = path else { return Err(unknown) };
        let arguments = self.arguments(name, typed).ok_or(unknown)?.map_err(|_| Rejected("The form was not sent."))?;
        let op = self.attempt(world, name, arguments).ok_or(Rejected("The action failed."))?;
        Ok((op, format!("{HOME}/receipt")))
    }
}

impl RoleTools {
    fn arguments(&self, action: &str, typed: &Value) -> Option<Result<Row, String>> {
        let takes = &self.task.action(&self.owner, action)?.takes;
        let given = takes.keys().map(|name| (name, typed[field(name)].clone())).collect();
        // The page knows an argument by its label.
        let explain = |BadArguments { name, fault }| name.iter().map(|name| label(name)).chain([fault]).join(" ");
        Some(self.task.read_arguments(takes, &given).map_err(explain))
    }
}

/// The name of an argument's form field. The prefix keeps it apart from the fields that every page has.
fn field(argument: &str) -> String {
    format!("arg-{argument}")
}

fn table(name: &str, about: &str, rows: &[Row]) -> Value {
    let mut columns: Vec<&String> = rows.iter().flat_map(Row::keys).unique().collect();
    columns.sort_by_key(|column| (*column != "id", *column == AUTHOR));
    let cells = |row: &Row| columns.iter().map(|column| row.get(*column).map(as_text).unwrap_or_default()).collect();
    json!({
        "label": label(name),
        "about": about,
        "columns": columns.iter().map(|column| label(column)).collect::<Vec<_>>(),
        "rows": rows.iter().map(cells).collect::<Vec<Vec<_>>>(),
    })
}
