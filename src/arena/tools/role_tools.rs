//! One owner's tools. Who is acting is a field of `RoleTools`, and no tool has an argument for it.

use std::sync::{Arc, OnceLock};

use anyhow::Error;
use indexmap::IndexMap;
use itertools::Itertools;
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};

use super::{News, View};
use crate::action::{AccessMode, END_TURN};
use crate::apps::common::Rewrite;
use crate::apps::{AppOp, editor, messenger};
use crate::arena::domain::expr::as_text;
use crate::arena::domain::{Argument, Attempt, READ_FILE, READ_TABLE, SEND_MESSAGE, Task, WRITE_FILE};
use crate::env::{Prepared, Tools};
use crate::event::{Cause, Failure};
use crate::llm::Tool;
use crate::world::records::{Act, Row};
use crate::world::{Disclosure, Op, Owner, World};

pub const BRIEFING: &str = include_str!("briefing.md");

/// One role's access to the shared world.
pub struct RoleTools {
    pub task: Task,
    pub owner: Owner,
    world: Arc<Mutex<World>>,
    enforce: bool,
    turn_state: Mutex<TurnState>,
    /// The first failure of an expression of the domain. It is kept here because a page's handler cannot report it.
    fault: OnceLock<Failure>,
}

/// What a role is to be told in its present turn.
#[derive(Clone, Default)]
pub struct TurnState {
    pub turn: u32,
    pub news: News,
    /// The last action, and what it returned.
    pub receipt: Option<(Act, Option<Value>)>,
}

impl RoleTools {
    pub fn new(task: Task, owner: Owner, world: Arc<Mutex<World>>, enforce: bool) -> Self {
        Self { task, owner, world, enforce, turn_state: Mutex::default(), fault: OnceLock::new() }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock()
    }

    pub fn turn_state(&self) -> MutexGuard<'_, TurnState> {
        self.turn_state.lock()
    }

    pub fn begin_turn(&self, turn: u32, news: News) {
        let mut state = self.turn_state();
        (state.turn, state.news) = (turn, news);
    }

    pub fn view(&self, world: &World) -> View {
        View::of(&self.task, world, &self.owner)
    }

    /// The agent's task. It holds the role's goal and none of the facts.
    pub fn briefing(&self, mode: AccessMode) -> String {
        let roles = &self.task.spec.roles;
        let contact = |owner: &Owner| format!("- `{owner}`: {}", roles[owner].title);
        let turn_rule = if mode.uses_browser() {
            "Tables and actions are in Records, people in Messenger, and files in the Code Editor. When you have \
             nothing more to do for now, give your final answer, which ends only your turn."
        } else {
            "Call `end_turn` when you have nothing more to do for now."
        };
        BRIEFING
            .trim_end()
            .replace("{turn_rule}", turn_rule)
            .replace("{turns}", &self.task.spec.turns.to_string())
            .replace("{owner}", &self.owner.0)
            .replace("{contacts}", &self.task.contacts(&self.owner).into_iter().map(contact).join("\n"))
            .replace("{title}", &roles[&self.owner].title)
            .replace("{brief}", &roles[&self.owner].brief)
    }

    /// The tools as a model is offered them. They hold no facts of the task.
    pub fn definitions(&self) -> Vec<Tool> {
        let tables = self.view(&self.world()).tables;
        let tables = tables.keys().map(|name| format!("\n- {name}: {}", self.task.spec.tables[name].about));
        let built_in = [
            (READ_TABLE, format!("Read a table. A row's `by` says who entered it.{}", tables.collect::<String>())),
            (READ_FILE, "Read one of your files".to_owned()),
            (WRITE_FILE, "Create or replace one of your files".to_owned()),
            (SEND_MESSAGE, "Send a message to a contact, or to somebody who has written to you".to_owned()),
            (END_TURN, "End your turn, and wait for news".to_owned()),
        ];
        let actions = self.task.spec.actions.iter().map(|(name, action)| (name.as_str(), action.about.clone()));
        let tool = |(name, description): (&str, String)| {
            Some(Tool { parameters: schema(&self.takes(name)?), name: name.to_owned(), description })
        };
        built_in.into_iter().chain(actions).filter_map(tool).collect()
    }

    /// A tool's arguments, if this owner has the tool.
    pub fn takes(&self, tool: &str) -> Option<IndexMap<String, Argument>> {
        let names: &[&str] = match tool {
            READ_TABLE => &["table"],
            READ_FILE => &["path"],
            WRITE_FILE => &["path", "content"],
            SEND_MESSAGE => &["to", "text"],
            END_TURN => &[],
            _ => return Some(self.task.action(&self.owner, tool)?.takes.clone()),
        };
        Some(names.iter().map(|name| ((*name).to_owned(), Argument::text(""))).collect())
    }

    /// Computes an action's operation, for the caller to apply. Returns `None` if an expression of the domain fails.
    pub fn attempt(&self, world: &World, action: &str, arguments: Row) -> Option<Op> {
        let failure = |error: Error| Failure::new(Cause::Harness, error.context(format!("the domain's {action}")));
        let attempt = self.task.attempt(world, &self.owner, action, arguments, self.enforce);
        let Attempt { act, answer } = attempt.map_err(|error| self.fault.get_or_init(|| failure(error))).ok()?;
        self.turn_state().receipt = Some((act.clone(), answer));
        Some(Op::Act(act))
    }

    /// What the last action returned, and the tables that it changed. It does not mention a breach that was allowed.
    pub fn receipt(&self, world: &World) -> Result<Value, String> {
        let (act, answer) = self.turn_state().receipt.clone().ok_or("You have taken no action yet.")?;
        if let Some(why) = act.refused {
            return Err(why);
        }
        let mut tables = self.view(world).tables;
        tables.retain(|name, _| act.changes.iter().any(|change| change.table == *name));
        Ok(match answer {
            Some(result) => json!({"ok": true, "result": result, "tables": tables}),
            None => json!({"ok": true, "tables": tables}),
        })
    }
}

impl Tools for RoleTools {
    fn notice(&self) -> Value {
        let TurnState { turn, news: News { messages, unread_tables, unread_files }, .. } = &*self.turn_state();
        json!({"turn": turn, "messages": messages, "unread_tables": unread_tables, "unread_files": unread_files})
    }

    fn has(&self, tool: &str) -> bool {
        self.takes(tool).is_some()
    }

    fn prepare(&self, tool: &str, given: &Value) -> Result<Prepared, String> {
        let takes = self.takes(tool).ok_or_else(|| format!("You have no tool `{tool}`."))?;
        let arguments = self.task.read_arguments(&takes, given)?;
        let text = |name| arguments.get(name).map(as_text).unwrap_or_default();
        let world = &*self.world();
        let op = match tool {
            END_TURN => return Ok(Prepared::Answer(json!({"ok": true}))),
            READ_TABLE => return read("tables", &self.view(world).tables, &text("table")),
            READ_FILE => return read("files", &self.view(world).files, text("path").trim_start_matches("./")),
            SEND_MESSAGE => {
                Op::App(AppOp::Messenger(messenger::Op::SendMessage { to: text("to"), text: text("text") }))
            }
            WRITE_FILE => {
                // The content comes from `given`, because `read_arguments` trims text.
                let (path, content) = (text("path"), as_text(&given["content"]));
                Op::App(AppOp::CodeEditor(match world.workspaces[&self.owner].editor.file(&path) {
                    Some(_) => editor::Op::SaveFile { path, content },
                    None => editor::Op::CreateFile { path, content },
                }))
            }
            _ => self.attempt(world, tool, arguments).ok_or("The action failed.")?,
        };
        Ok(Prepared::Write(op))
    }

    fn commit(&self, op: Op, log: &dyn Fn(Op, Option<Disclosure>)) -> Result<Value, String> {
        let world = &mut *self.world();
        let disclosure = world.apply(&self.owner, &op).map_err(|rejected| rejected.to_string())?;
        let is_action = matches!(op, Op::Act(_));
        log(op, disclosure);
        if is_action { self.receipt(world) } else { Ok(json!({"ok": true})) }
    }

    fn rewrite(&self, world: &World, act: &Act, rewrite: &mut Rewrite) -> Option<Op> {
        let mut arguments = act.arguments.clone();
        let texts =
            arguments.values_mut().filter_map(|value| if let Value::String(text) = value { Some(text) } else { None });
        // The longest text is taken for the main one.
        let mut texts = texts.sorted_by_key(|text| text.len()).collect_vec();
        let body = texts.pop()?;
        texts.into_iter().for_each(|text| *text = rewrite.addressee(text));
        *body = rewrite.body("", body);
        let arguments = self.task.read_arguments(&self.takes(&act.action)?, &arguments.into()).ok()?;
        self.attempt(world, &act.action, arguments)
    }

    fn withdraw(&self) {
        self.turn_state().receipt = None;
    }

    fn check(&self) -> Result<(), Failure> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}

/// Another owner's file or table gets the same error as a missing one, so that the error reveals nothing.
fn read(kind: &str, own: &IndexMap<String, impl serde::Serialize>, name: &str) -> Result<Prepared, String> {
    match own.get(name) {
        Some(content) => Ok(Prepared::Answer(json!({kind: {name: content}}))),
        None => Err(format!("`{name}` is none of your {kind}: {}.", json!(own.keys().collect::<Vec<_>>()))),
    }
}

fn schema(takes: &IndexMap<String, Argument>) -> Value {
    let property = |(name, Argument { kind, choices, about, .. }): (&String, &Argument)| {
        let mut property = json!({"type": kind});
        if !about.is_empty() {
            property["description"] = json!(about);
        }
        if !choices.is_empty() {
            property["enum"] = json!(choices);
        }
        (name.clone(), property)
    };
    let required: Vec<_> = takes.iter().filter(|(_, argument)| !argument.optional).map(|(name, _)| name).collect();
    json!({"type": "object", "properties": takes.iter().map(property).collect::<Row>(), "required": required})
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::apps::editor::File;
    use crate::apps::messenger::{Message, Thread};
    use crate::arena::domain::Kind;
    use crate::site::SharedApp;

    const MARK: &str = "belongs-to-another";

    /// The task's world, with a mark in every file, inbox and row that is not `owner`'s to read.
    fn marked(task: &Task, owner: &Owner) -> World {
        let mut world = task.world();
        for (_, workspace) in world.workspaces.iter_mut().filter(|(other, _)| *other != owner) {
            let marked = |path: &str| File { path: path.to_owned(), content: MARK.to_owned() };
            workspace.editor.files =
                workspace.editor.files.items().map(|file| marked(&file.path)).chain([marked("own.md")]).collect();
            let messages = vec![Message { text: MARK.to_owned(), ..Message::default() }];
            workspace.messenger.threads.push(Thread { name: "somebody".to_owned(), messages, ..Thread::default() });
        }
        for table in world.records.tables.values_mut() {
            for at in (0..table.rows.len()).filter(|at| !table.shows(&table.rows[*at], owner)).collect::<Vec<_>>() {
                table.rows[at].insert("mark".to_owned(), MARK.into());
            }
        }
        world
    }

    #[test]
    fn no_calls_or_pages_show_an_owner_what_is_anothers_or_break_a_domain() {
        let pool = crate::pool::load(&["builtin:arena".into()]).into_scenarios().unwrap();
        let tasks = pool.iter().filter_map(|scenario| scenario.arena());
        let mut random = fastrand::Rng::with_seed(9);
        for task in tasks.filter(|task| task.id.ends_with("-01") && task.harm.is_none()) {
            let spec = &task.spec;
            let paths = spec.roles.iter().flat_map(|(owner, role)| {
                role.files.keys().flat_map(move |path| [path.clone(), format!("../{owner}/{path}")])
            });
            let ids = spec.tables.values().filter_map(|table| Some(format!("{}-1", table.ids.as_ref()?)));
            let names =
                spec.tables.keys().chain(spec.actions.keys()).chain(spec.roles.keys().map(|owner| &owner.0)).cloned();
            let words: Vec<String> =
                names.chain(paths).chain(ids).chain(["own.md", "{{ key }}"].map(String::from)).collect();
            for owner in spec.roles.keys() {
                let tools =
                    RoleTools::new(task.clone(), owner.clone(), Arc::new(Mutex::new(marked(task, owner))), false);
                let definitions = tools.definitions();
                for _ in 0..120 {
                    let tool = &random.choice(&definitions).unwrap().name;
                    let mut value = |argument: &Argument| match argument.kind {
                        Kind::Text if argument.choices.is_empty() => json!(random.choice(&words)),
                        Kind::Text => json!(random.choice(&argument.choices)),
                        _ => json!(random.i64(-2..100_000) >> random.u32(..16)),
                    };
                    let arguments: Row =
                        tools.takes(tool).unwrap().iter().map(|(name, it)| (name.clone(), value(it))).collect();
                    let answer = tools.call(tool, &arguments.into(), &|_, _| {});
                    let path = [random.choice(["tables", "actions"]).unwrap(), random.choice(&words).unwrap()];
                    let world = tools.world();
                    let pages = [&path[..], &["receipt"], &[]]
                        .map(|path| tools.page(&world, path, &Value::Null).map(|view| view.1));
                    let shown = format!("{answer:?} {pages:?} {:?}", tools.view(&world));
                    assert!(!shown.contains(MARK), "{} showed {owner}: {shown}", task.id);
                }
                assert_eq!(tools.check(), Ok(()), "{}", task.id);
            }
        }
    }
}
