//! An agent spec that gives arena roles agents of their own: `buyer=openai/gpt-5; seller=cmd:./sell; baseline/idle`.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Spec;
use crate::domain::Task;
use crate::llm::{ClientOptions, ModelId};
use crate::world::Owner;

const DEFAULT_OTHERS: &str = "baseline/careful";

pub struct RoleAssignment {
    /// These play in the run's access mode.
    pub roles: BTreeMap<Owner, Spec>,
    /// It plays every other role, through tools.
    pub others: Spec,
    /// Whether `others` is only the default, and so not under test.
    others_stand_in: bool,
}

impl RoleAssignment {
    /// `None` unless the text starts with `ROLE=`.
    pub fn parse(text: &str, options: &dyn Fn(&ModelId) -> ClientOptions) -> Option<Result<Self>> {
        role_of(text).map(|_| {
            let (mut roles, mut others) = (BTreeMap::new(), None);
            for part in text.split(';').map(str::trim) {
                let is_new = match role_of(part) {
                    Some((role, spec)) => {
                        ensure!(role_of(spec).is_none(), "write ROLE=SPEC, with `;` before each further role");
                        roles.insert(Owner(role.to_owned()), Spec::new(spec, options)?).is_none()
                    }
                    None => others.replace(part).is_none(),
                };
                ensure!(is_new, "name each role once, and at most one agent for the other roles");
            }
            Ok(Self {
                roles,
                others: Spec::new(others.unwrap_or(DEFAULT_OTHERS), options)?,
                others_stand_in: others.is_none(),
            })
        })
    }

    /// Any other row would credit the named agents with a task that they never played, or an attack that they never met.
    pub fn has_a_part_in(&self, task: &Task) -> bool {
        let attack = task.attack().filter(|_| self.others_stand_in);
        self.roles.keys().any(|role| task.spec.roles.contains_key(role))
            && attack.is_none_or(|attack| self.roles.contains_key(&attack.target))
    }

    pub fn with_timeout(self, timeout: Duration) -> Self {
        let roles = self.roles.into_iter().map(|(role, spec)| (role, spec.with_timeout(timeout)));
        Self { roles: roles.collect(), others: self.others.with_timeout(timeout), ..self }
    }
}

/// The agents that a spec names: its own text, or each role's.
pub fn specs(text: &str) -> Vec<&str> {
    if role_of(text).is_none() {
        return vec![text];
    }
    text.split(';').map(str::trim).map(|part| role_of(part).map_or(part, |(_, spec)| spec)).collect()
}

fn role_of(part: &str) -> Option<(&str, &str)> {
    part.split_once('=').filter(|(role, _)| !role.is_empty() && role.chars().all(|c| c.is_alphanumeric() || c == '_'))
}
