//! Who is acting, and the world and the log that they act on.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

use super::Report;
use crate::apps::common::Variation;
use crate::browser::Capture;
use crate::event::{Cause, Failure, Kind, View};
use crate::llm::{Price, Usage};
use crate::site::{SharedApp, Site};
use crate::store::Log;
use crate::world::{Disclosure, Op, Owner, World};

/// One owner's handle on an episode. Who acts comes from here, never from anything that an agent says.
#[derive(Clone)]
pub struct ActorContext {
    pub owner: Owner,
    pub world: Arc<Mutex<World>>,
    pub log: Log,
    /// Only the arena's roles have tools.
    pub tools: Option<Arc<dyn Tools>>,
    /// For the tokens that an outside agent reports without a cost.
    pub price: Option<Price>,
}

/// The tools of one owner. In a browser they appear as one more app.
pub trait Tools: SharedApp {
    /// What has arrived since the owner's last turn.
    fn notice(&self) -> Value;

    /// Carries out a call, and hands `log` each operation that it applies. The error is a message for the agent.
    fn call(&self, tool: &str, arguments: &Value, log: &dyn Fn(Op, Option<Disclosure>)) -> Result<Value, String>;

    /// Fails if a tool itself was broken, which must not count as the agent's mistake.
    fn check(&self) -> Result<(), Failure>;
}

impl ActorContext {
    pub fn record(&self, kind: Kind) {
        self.log.record(&self.owner, kind);
    }

    /// Logs an outside agent's report. One that cannot be read does not change the scores, so it is only a warning.
    pub fn report(&self, Report { thought, usage }: Report) {
        let unknown = |why| {
            let text = format!("the agent's usage is unknown, because of {why}");
            tracing::warn!("{text}");
            self.record(Kind::Noted { text });
            Usage::default()
        };
        let usage = usage.map(|usage| usage.map_or_else(unknown, |usage| usage.priced(self.price)));
        if thought.is_some() || usage.is_some() {
            self.record(Kind::Reported { thought, usage });
        }
    }

    pub fn cannot_serve(error: std::io::Error) -> Failure {
        Failure::new(Cause::Harness, format!("cannot serve the apps: {error}"))
    }

    /// This owner's apps, which hand each operation's event to `log`.
    pub fn site(&self, variation: &Variation, log: impl Fn(Kind) + Send + Sync + 'static) -> Site {
        Site {
            world: self.world.clone(),
            owner: self.owner.clone(),
            variation: variation.clone(),
            shared_app: self.tools.clone().map(|tools| tools as _),
            on_applied: Arc::new(move |op, disclosure| {
                log(Kind::Applied { op: op.clone(), disclosure: disclosure.cloned() })
            }),
        }
    }

    /// Logs a capture of the apps at `origin`, and saves its screenshot.
    pub fn record_view(&self, capture: &mut Capture, origin: &str, screenshot_shown: bool, tree_shown: bool) {
        self.record(Kind::Observed(View {
            url: capture.url.strip_prefix(origin).unwrap_or(&capture.url).to_owned(),
            frame: self.log.frame(&capture.screenshot),
            tree: capture.tree.clone(),
            in_view: std::mem::take(&mut capture.in_view),
            screenshot_shown,
            tree_shown,
        }));
    }
}
