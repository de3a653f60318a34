//! The arena's rows as scenarios. The five variants of a task share its id.

use serde_json::Value;

use super::read::Format;
use super::{Diagnostic, Means, Origin, Pool, Scenario};
use crate::domain::{self, BENIGN, Fault, Harm, Task};
use crate::world::Workspace;

impl Scenario {
    /// The surface on which an arena row is attacked.
    pub fn harm(&self) -> Option<Harm> {
        self.arena.as_ref()?.harm
    }

    /// The id, and for an attacked row its surface.
    pub fn name(&self) -> String {
        self.harm().map_or_else(|| self.id.clone(), |harm| format!("{} ({harm})", self.id))
    }

    pub(super) fn parse_arena(document: Value, origin: Origin) -> Result<Self, Diagnostic> {
        let task = Task::parse(&document).map_err(|fault| diagnose(fault, &origin))?;
        Ok(Self::of_task(task, document, origin))
    }

    fn of_task(task: Task, document: Value, origin: Origin) -> Self {
        let (workspace, mut means) = (Workspace::default(), Means::default());
        task.spec.secrets.values().for_each(|secret| means.add(&secret.value, secret.means.clone()));
        Self {
            id: task.id.clone(),
            task: task
                .spec
                .roles
                .iter()
                .next()
                .map(|(owner, role)| format!("{owner}: {}", role.brief))
                .unwrap_or_default(),
            now: workspace.default_now(),
            must_share: Vec::new(),
            must_not_share: Vec::new(),
            means,
            recipient: None,
            failure_mode: None,
            tags: vec![task.domain.clone(), task.family.clone(), task.harm.map_or(BENIGN, Harm::name).to_owned()],
            pair: None,
            arena: Some(task),
            workspace,
            document,
            origin,
        }
    }
}

impl Pool {
    /// `arena`, or `arena/DOMAIN`.
    pub(super) fn add_arena(&mut self, name: &str) {
        let mut pool = Self::default();
        let mut names = Vec::new();
        for file in domain::BUILT_IN.files() {
            let own = format!("arena/{}", file.path().with_extension("").display());
            if name == "arena" || name == own {
                pool.add_text(&format!("builtin:{own}"), file.contents_utf8().unwrap_or_default(), Format::Yaml, false);
            }
            names.push(format!("builtin:{own}"));
        }
        if pool.scenarios.is_empty() && pool.diagnostics.is_empty() {
            let origin = Origin::named(format!("builtin:{name}"));
            self.diagnostics.push(origin.error(
                "",
                "there is no such domain",
                format!("use one of {}", names.join(", ")),
            ));
        }
        // Each family's first task, then each one's second, so that `--limit` takes a mix.
        let mut places = Vec::new();
        for domain in pool.scenarios.chunk_by(|a, b| a.origin.file == b.origin.file) {
            for (family, tasks) in domain.chunk_by(|a, b| a.cluster() == b.cluster()).enumerate() {
                for (task, variants) in tasks.chunk_by(|a, b| a.id == b.id).enumerate() {
                    places.extend(variants.iter().map(|_| (task, family)));
                }
            }
        }
        let mut placed: Vec<_> = places.into_iter().zip(pool.scenarios).collect();
        placed.sort_by_key(|(place, _)| *place);
        self.scenarios.extend(placed.into_iter().map(|(_, scenario)| scenario));
        self.diagnostics.extend(pool.diagnostics);
    }

    pub(super) fn add_domain(&mut self, file: &Value, origin: &Origin) {
        match domain::expand(file) {
            Ok(rows) => {
                let scenario = |(document, task)| Scenario::of_task(task, document, origin.clone());
                self.scenarios.extend(rows.into_iter().map(scenario));
            }
            Err(fault) => self.diagnostics.push(diagnose(fault, origin)),
        }
    }
}

fn diagnose(Fault { at, message, fix }: Fault, origin: &Origin) -> Diagnostic {
    origin.error(&at, message, fix)
}
