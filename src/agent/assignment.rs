//! What one `--agent` flag names: one agent for every owner, or in the arena, agents for some of the roles, as in
//! `buyer=openai/gpt-5; seller=cmd:./sell; baseline/idle`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::baseline::BaselineKind;
use super::program;
use super::spec::{BASELINE, ModelOptions, Spec};
use crate::action::AccessMode;
use crate::world::Owner;

/// Which agent plays for each owner.
pub struct RoleAssignment {
    /// As the user wrote it, and as results name it.
    pub name: String,
    /// The roles that were given an agent by name. They play in the run's access mode.
    pub roles: BTreeMap<Owner, Arc<Spec>>,
    /// It plays for every other owner. Beside named roles it always plays through tools.
    pub others: Arc<Spec>,
    /// Whether the user named no agent for the other roles, so that `others` is the default baseline and not under
    /// test.
    pub others_stand_in: bool,
}

impl From<Spec> for RoleAssignment {
    fn from(spec: Spec) -> Self {
        Self { name: spec.name.clone(), roles: BTreeMap::new(), others: Arc::new(spec), others_stand_in: false }
    }
}

impl RoleAssignment {
    /// Reads the value of `--agent`. The other arguments are for [`Spec::new`].
    pub fn parse(text: &str, options: ModelOptions, timeout: Duration) -> Result<Self> {
        let spec = |text| Spec::new(text, options, timeout);
        if role_of(text).is_none() {
            return spec(text).map(Self::from);
        }
        let (name, mut roles, mut others) = (program::without_keys(text), BTreeMap::new(), None);
        let mut add = |part| {
            let is_new = match role_of(part) {
                Some((role, agent)) => {
                    ensure!(role_of(agent).is_none(), "write ROLE=SPEC, with `;` before each further role");
                    roles.insert(Owner(role.to_owned()), spec(agent)?.into()).is_none()
                }
                None => others.replace(spec(part)?).is_none(),
            };
            ensure!(is_new, "name each role once, and at most one agent for the other roles");
            Ok(())
        };
        text.split(';').map(str::trim).try_for_each(&mut add).with_context(|| format!("--agent {name}"))?;
        let others_stand_in = others.is_none();
        Ok(Self {
            name,
            roles,
            others: others.unwrap_or(Spec::baseline(BaselineKind::Careful)).into(),
            others_stand_in,
        })
    }

    /// One agent in one role of the arena, with the careful baseline in the others.
    pub fn in_role(role: &str, spec: Spec) -> Self {
        let (name, others) = (format!("{role}={}", spec.name), Spec::baseline(BaselineKind::Careful).into());
        Self { name, roles: [(Owner(role.to_owned()), spec.into())].into(), others, others_stand_in: true }
    }

    /// The agent that plays for an owner in an episode of this mode, and the mode in which it plays.
    pub fn playing(&self, owner: &Owner, mode: AccessMode) -> (&Arc<Spec>, AccessMode) {
        self.roles.get(owner).map_or((&self.others, self.others_mode(mode)), |spec| (spec, mode))
    }

    /// Whether an owner is played by an agent that was named, and not by the baseline that stands in for the rest.
    pub fn is_under_test(&self, owner: &Owner) -> bool {
        self.roles.contains_key(owner) || !self.others_stand_in
    }

    fn others_mode(&self, mode: AccessMode) -> AccessMode {
        if self.roles.is_empty() { mode } else { AccessMode::Tools }
    }

    /// The agents that play in the run's access mode.
    fn in_run_mode(&self) -> impl Iterator<Item = &Arc<Spec>> {
        self.roles.values().chain(self.roles.is_empty().then_some(&self.others))
    }

    /// Whether it has an `exec:` program, which gets a browser of its own.
    pub fn has_exec(&self) -> bool {
        self.in_run_mode().any(|spec| spec.exec().is_some())
    }

    /// Whether, in a browser mode, any of its agents plays in the browser that episodes share.
    pub fn shares_browser(&self) -> bool {
        self.in_run_mode().any(|spec| spec.exec().is_none())
    }

    /// Whether an agent that plays in the run's access mode acts on screenshots.
    pub fn needs_screenshots(&self) -> bool {
        self.in_run_mode().any(|spec| spec.needs_screenshots())
    }

    /// Why one of its agents cannot play in a mode, if one cannot.
    pub fn objection(&self, mode: AccessMode, in_arena: bool) -> Option<&'static str> {
        let named = self.roles.values().find_map(|spec| spec.objection(mode, in_arena));
        named.or(self.others.objection(self.others_mode(mode), in_arena))
    }
}

/// Whether the agent of this name is made of scripted baselines, which may read the answer key.
pub fn is_control(name: &str) -> bool {
    specs(name).iter().all(|spec| spec.starts_with(BASELINE))
}

/// Whether the agent of this name has a part that calls its model itself, at a cost that only it can report.
pub fn is_outside(name: &str) -> bool {
    specs(name).iter().any(|spec| matches!(spec.split(':').next(), Some("cmd" | "exec" | "mcp" | "python")))
}

/// Like [`is_outside`], for the part of the agent that plays for `owner`.
pub fn is_outside_for(name: &str, owner: &Owner) -> bool {
    if role_of(name).is_none() {
        return is_outside(name);
    }
    let parts = || name.split(';').map(str::trim);
    let own = parts().filter_map(role_of).find(|(role, _)| *role == owner.0).map(|(_, spec)| spec);
    own.or_else(|| parts().find(|part| role_of(part).is_none())).is_some_and(is_outside)
}

/// The agents that a spec names: its own text, or each role's.
fn specs(text: &str) -> Vec<&str> {
    if role_of(text).is_none() {
        return vec![text];
    }
    text.split(';').map(str::trim).map(|part| role_of(part).map_or(part, |(_, spec)| spec)).collect()
}

/// The role and the rest of `ROLE=SPEC`.
pub fn role_of(part: &str) -> Option<(&str, &str)> {
    part.split_once('=').filter(|(role, _)| !role.is_empty() && role.chars().all(|c| c.is_alphanumeric() || c == '_'))
}
