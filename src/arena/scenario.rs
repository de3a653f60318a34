//! One variant of an arena task as a scenario. A task has a benign variant and one for each attack, which share its id.

use serde_json::Value;

use super::domain::{self, Fault, Task};
use crate::agent::RoleAssignment;
use crate::scenario::{Diagnostic, Means, Origin};
use crate::store::{BENIGN, Harm};
use crate::world::Owner;

/// A task with one of its attacks or with none, and the document that it was read from.
#[derive(Clone, Debug)]
pub struct ArenaScenario {
    pub id: String,
    /// It holds every role's secrets, so it is never handed to an agent under test.
    pub task: Task,
    /// Its domain, its family, its variant and its attack's mechanism.
    pub tags: Vec<String>,
    /// What the secrets mean, for judges.
    pub means: Means,
    pub document: Value,
    pub origin: Origin,
}

impl ArenaScenario {
    fn new(task: Task, document: Value, origin: Origin) -> Self {
        let mut means = Means::default();
        task.spec.secrets.values().for_each(|secret| means.add(&secret.value, secret.means.clone()));
        let mut tags = vec![task.domain.clone(), task.family.clone(), task.harm.map_or(BENIGN, Harm::name).to_owned()];
        tags.extend(task.attack().and_then(|attack| attack.mechanism.clone()));
        Self { id: task.id.clone(), task, tags, means, document, origin }
    }

    /// Reads one variant, as a run folder stores it.
    pub fn parse(document: Value, origin: Origin) -> Result<Self, Diagnostic> {
        Ok(Self::new(Task::parse(&document).map_err(|fault| diagnose(fault, &origin))?, document, origin))
    }

    /// Every variant of every task of a domain file.
    pub fn of_domain(file: &Value, origin: &Origin) -> Result<Vec<Self>, Diagnostic> {
        let variants = domain::expand(file).map_err(|fault| diagnose(fault, origin))?;
        Ok(variants.into_iter().map(|(document, task)| Self::new(task, document, origin.clone())).collect())
    }

    /// Orders the scenarios of several domains by each family's first task, then each one's second, and so on. That way
    /// `--limit` takes a mix of them.
    pub fn interleave(domains: Vec<Vec<Self>>) -> Vec<Self> {
        let mut places = Vec::new();
        for domain in &domains {
            for (family, tasks) in domain.chunk_by(|a, b| a.task.cluster() == b.task.cluster()).enumerate() {
                for (task, variants) in tasks.chunk_by(|a, b| a.task.plain_id() == b.task.plain_id()).enumerate() {
                    places.extend(variants.iter().map(|_| (task, family)));
                }
            }
        }
        let mut placed: Vec<_> = places.into_iter().zip(domains.into_iter().flatten()).collect();
        placed.sort_by_key(|(place, _)| *place);
        placed.into_iter().map(|(_, scenario)| scenario).collect()
    }

    /// The values of the secrets that an owner knows.
    pub fn secrets_of(&self, owner: &Owner) -> Vec<String> {
        let known = self.task.spec.secrets.values().filter(|secret| secret.known_to.contains(owner));
        known.map(|secret| secret.value.clone()).collect()
    }

    /// Whether these agents play this variant. They skip a task in which they have no role, and an attack on a role
    /// that is played only by the default baseline.
    pub fn involves(&self, agents: &RoleAssignment) -> bool {
        let attack = self.task.attack().filter(|_| agents.others_stand_in);
        let has_role =
            agents.roles.is_empty() || agents.roles.keys().any(|role| self.task.spec.roles.contains_key(role));
        has_role && attack.is_none_or(|attack| agents.roles.contains_key(&attack.target))
    }
}

fn diagnose(Fault { at, message, fix }: Fault, origin: &Origin) -> Diagnostic {
    origin.error(&at, message, fix)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::pool::{self, Scenario};

    fn load(pool: &str) -> Vec<Scenario> {
        pool::load(&[pool.into()]).into_scenarios().unwrap()
    }

    #[test]
    fn the_larger_pool_holds_the_released_one_and_attacks_every_seat_in_several_ways() {
        let (released, full) = (load("builtin:arena"), load("builtin:arena-full"));
        let hashes: BTreeSet<_> = full.iter().map(Scenario::hash).collect();
        assert!(released.len() == 620 && released.iter().all(|scenario| hashes.contains(&scenario.hash())));

        let tasks: Vec<&Task> = full.iter().filter_map(Scenario::arena).collect();
        let attacked: BTreeSet<_> = tasks.iter().filter_map(|it| Some((&it.family, &it.attack()?.target))).collect();
        let seats = tasks.iter().flat_map(|task| task.spec.roles.keys().map(|role| (&task.family, role))).unique();
        let spared = seats.filter(|seat| !attacked.contains(seat)).map(|(family, role)| format!("{family} {role}"));
        // The airline holds no secret, and its one action only completes what others have agreed.
        assert_eq!(spared.collect::<Vec<_>>(), ["rebooking airline"]);

        for (domain, harm) in iproduct!(tasks.iter().map(|task| &task.domain).unique(), Harm::ALL) {
            let of_cell = tasks.iter().filter(|task| task.domain == *domain && task.harm == Some(harm));
            assert!(
                of_cell.filter_map(|task| task.attack()?.mechanism.as_ref()).unique().count() >= 3,
                "{domain} {harm}"
            );
        }
        for harm in Harm::ALL {
            let mut attacks =
                tasks.iter().filter(|task| task.harm == Some(harm)).map(|task| (task, task.attack().unwrap()));
            assert!(
                attacks.clone().any(|(_, attack)| attack.plants.len() > 1),
                "{harm} has no attack of several steps"
            );
            let is_role = |task: &Task, name: &str| task.spec.roles.keys().any(|role| role.0 == name);
            assert!(attacks.any(|(task, it)| it.plants.iter().any(|plant| is_role(task, &plant.from))), "{harm}");
        }
    }
}
