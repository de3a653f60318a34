//! An arena role's tools.

use std::sync::Arc;

use super::ActorContext;
use crate::action::Action;
use crate::agent::{Effect, Observation};
use crate::desk::RoleTools;
use crate::event::{Failure, Kind};

pub struct Tools {
    desk: Arc<RoleTools>,
    /// A result counts as shown only once the agent has it, which is after the rest of its batch has run.
    results: Vec<String>,
    notice: Option<String>,
}

impl Tools {
    pub fn new(desk: Arc<RoleTools>) -> Self {
        Self { desk, results: Vec::new(), notice: None }
    }

    pub(super) fn begin_turn(&mut self) {
        self.notice = Some(self.desk.notice().to_string());
    }

    pub(super) fn observe(&mut self, context: &ActorContext) -> Observation {
        let text = self.notice.take();
        self.results.drain(..).chain(text.clone()).for_each(|text| context.record(Kind::Shown { text }));
        Observation { text, ..Observation::default() }
    }

    pub(super) fn act(&mut self, context: &ActorContext, action: &Action) -> Result<Effect, Failure> {
        let answer = match action {
            Action::Call { tool, arguments } => {
                self.desk.call(tool, arguments, |op, disclosure| context.record(Kind::Applied { op, disclosure }))
            }
            Action::Finish { .. } | Action::Decline { .. } => return Ok(Effect::default()),
            _ => Err("there is no browser here; call one of the tools".to_owned()),
        };
        self.desk.check()?;
        let (output, error) = (answer.as_ref().ok().map(ToString::to_string), answer.err());
        self.results.extend(output.clone());
        Ok(Effect { output, error, ..Effect::default() })
    }
}
