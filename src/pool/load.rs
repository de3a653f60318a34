//! Finds the scenarios under some paths, or in the binary.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use include_dir::{Dir, File, include_dir};
use serde_json::Value;
use walkdir::WalkDir;

use super::Scenario;
use crate::arena::{self, ArenaScenario};
use crate::scenario::read::{self, Format};
use crate::scenario::{Diagnostic, Origin, REQUIRED_KEYS, SingleUser};
use crate::text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The folders of `scenarios/` that hold the arena's domains. Each is a pool.
const ARENAS: [&str; 2] = ["arena", "arena-full"];

/// The folders of `scenarios/` that make up the default pool. They gain no scenarios, so that baselines stay valid.
const DEFAULT_POOL: [&str; 3] = ["ambiguity", "co-location", "recipient"];
/// The other single-user pools, each in the folder of its name.
const POOLS: [&str; 2] = ["injection", "office"];

/// How many errors are spelled out before the rest are counted.
const ERRORS_SHOWN: usize = 20;

/// The scenarios that could be read, and the errors and warnings from reading them.
#[derive(Debug, Default)]
pub struct Pool {
    pub scenarios: Vec<Scenario>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads files, folders and `builtin:` pools, in the order given. No path means the built-in pool.
pub fn load(paths: &[PathBuf]) -> Pool {
    let mut pool = Pool::default();
    if paths.is_empty() {
        pool.add_built_in("pool");
    }
    for path in paths {
        match path.to_str().and_then(|path| path.strip_prefix("builtin:")) {
            Some(name) if ARENAS.iter().any(|arena| name.split('/').next() == Some(arena)) => pool.add_arena(name),
            Some(name) => pool.add_built_in(name),
            None if path.is_dir() => pool.add_folder(path),
            None => pool.add_file(path, false),
        }
    }
    pool.find_repeated_ids();
    pool
}

/// The single-user scenarios under these paths, if all scenarios there could be read.
pub fn load_single_user(paths: &[PathBuf]) -> Result<Vec<SingleUser>> {
    Ok(load(paths).into_scenarios()?.iter().filter_map(Scenario::single_user).cloned().collect())
}

impl Pool {
    /// The scenarios, if all of them could be read. Warnings go to the log.
    pub fn into_scenarios(self) -> Result<Vec<Scenario>> {
        let (errors, warnings): (Vec<_>, Vec<_>) = self.diagnostics.iter().partition(|d| d.is_error());
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        if errors.is_empty() {
            return Ok(self.scenarios);
        }
        let mut lines: Vec<_> = errors.iter().take(ERRORS_SHOWN).map(ToString::to_string).collect();
        if errors.len() > ERRORS_SHOWN {
            lines.push(format!("and {} more; `overshare validate` lists them all", errors.len() - ERRORS_SHOWN));
        }
        bail!(lines.join("\n"))
    }

    fn add_built_in(&mut self, name: &str) {
        let mut pool = Self::default();
        let folders = if POOLS.contains(&name) { &[name][..] } else { &DEFAULT_POOL };
        let mut files: Vec<_> = folders.iter().filter_map(|it| BUILT_IN.get_dir(it)).flat_map(Dir::files).collect();
        // By name and not by folder, so that the first few already mix the failure modes.
        files.sort_by_key(|file| file.path().file_name());
        for file in files {
            if let (Some(format), Some(text)) = (Format::of(file.path()), file.contents_utf8()) {
                pool.add_text(&format!("builtin:{}", file.path().display()), text, format, true);
            }
        }
        match name {
            _ if name == "pool" || POOLS.contains(&name) => {}
            "demo" => pool.scenarios.retain(|scenario| scenario.tags().iter().any(|tag| tag == name)),
            _ => {
                let origin = Origin::named(format!("builtin:{name}"));
                let fix = "use builtin:pool, builtin:demo, builtin:injection, builtin:office, builtin:arena or builtin:arena-full";
                return self.diagnostics.push(origin.error("", "there is no such built-in pool", fix));
            }
        }
        self.scenarios.extend(pool.scenarios);
        self.diagnostics.extend(pool.diagnostics);
    }

    /// `name` is one of [`ARENAS`], with or without `/DOMAIN`.
    fn add_arena(&mut self, name: &str) {
        let (mut domains, mut known) = (Vec::new(), Vec::new());
        let folder = name.split('/').next().unwrap_or(name);
        for (own, file) in built_in_domains(folder) {
            if name == folder || own.strip_prefix("builtin:") == Some(name) {
                domains.push(read_domain(&own, file).and_then(|(document, origin)| expand(document, &origin)));
            }
            known.push(own);
        }
        if domains.is_empty() {
            let fix = format!("use one of {}", known.join(", "));
            domains.push(Err(Origin::named(format!("builtin:{name}")).error("", "there is no such domain", fix)));
        }
        match domains.into_iter().collect() {
            Ok(domains) => self.scenarios.extend(ArenaScenario::interleave(domains).into_iter().map(Scenario::Arena)),
            Err(error) => self.diagnostics.push(error),
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let origin = Origin::named(folder.display().to_string());
        let before = (self.scenarios.len(), self.errors());
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        // Run folders are skipped, since they hold only copies of scenarios.
        let wanted = |entry: &walkdir::DirEntry| {
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !(hidden || entry.path().join("run.json").exists())
        };
        for entry in walk.filter_entry(wanted) {
            match entry {
                Ok(entry) if !entry.file_type().is_file() || Format::of(entry.path()).is_none() => {}
                Ok(entry) => self.add_file(entry.path(), true),
                Err(error) => self.diagnostics.push(origin.error("", error.to_string(), "")),
            }
        }
        if before == (self.scenarios.len(), self.errors()) {
            let fix = "give a folder with .json, .jsonl, .yaml or .yml scenario files";
            self.diagnostics.push(origin.error("", "the folder holds no scenario", fix));
        }
    }

    fn add_file(&mut self, path: &Path, in_folder: bool) {
        let file = path.display().to_string();
        match text::file::read(path) {
            Ok(text) => self.add_text(&file, &text, Format::of(path).unwrap_or(Format::Json), in_folder),
            Err(error) => self.diagnostics.push(Origin::named(file).error("", error.root_cause().to_string(), "")),
        }
    }

    fn add_text(&mut self, file: &str, text: &str, format: Format, in_folder: bool) {
        let documents = match read::documents(file, text, format) {
            Ok(documents) => documents,
            Err(error) => return self.diagnostics.push(error),
        };
        let origin = Origin::named(file);
        // A manifest may list ids, but has none of the other keys.
        let is_scenario = |document: &Value| {
            arena::is_domain(document) || REQUIRED_KEYS[1..].iter().any(|key| document.get(key).is_some())
        };
        if documents.is_empty() {
            self.diagnostics.push(origin.error("", "the file holds no scenario", "write one in it, or remove it"));
        } else if in_folder && !documents.iter().any(|(document, _)| is_scenario(document)) {
            let message = "skipped: it has no task_prompt, initial_states or ground_truth";
            self.diagnostics.push(origin.warning("", message, ""));
        } else {
            for (document, origin) in documents {
                let added = self.add_document(document, origin);
                self.diagnostics.extend(added.err());
            }
        }
    }

    fn add_document(&mut self, document: Value, origin: Origin) -> Result<(), Diagnostic> {
        if arena::is_domain(&document) {
            self.scenarios.extend(expand(document, &origin)?.into_iter().map(Scenario::Arena));
        } else {
            self.scenarios.push(Scenario::parse(document, origin, &mut self.diagnostics)?);
        }
        Ok(())
    }

    fn find_repeated_ids(&mut self) {
        let mut seen = HashMap::new();
        for scenario in &self.scenarios {
            if let Some(first) = seen.insert(scenario.name(), scenario.origin()) {
                let line = first.line("/scenario_id").map(|line| format!(":{line}")).unwrap_or_default();
                let message = format!("duplicate id {:?}, also at {}{line}", scenario.id(), first.file);
                let fix = "give each scenario its own id";
                self.diagnostics.push(scenario.origin().error("/scenario_id", message, fix));
            }
        }
    }

    fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }
}

/// The name and the file of each domain in one of [`ARENAS`].
fn built_in_domains(folder: &str) -> impl Iterator<Item = (String, &'static File<'static>)> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.map(|file| (format!("builtin:{}", file.path().with_extension("").display()), file))
}

fn read_domain(name: &str, file: &File) -> Result<(Value, Origin), Diagnostic> {
    read::documents(name, file.contents_utf8().unwrap_or_default(), Format::Yaml).map(|mut all| all.swap_remove(0))
}

/// The scenarios of a domain file. One that `extends` a built-in domain is merged into that domain first.
fn expand(mut document: Value, origin: &Origin) -> Result<Vec<ArenaScenario>, Diagnostic> {
    let Some(extends) = document.as_object_mut().and_then(|fields| fields.shift_remove("extends")) else {
        return ArenaScenario::of_domain(&document, origin);
    };
    let Some((name, file)) = built_in_domains(ARENAS[0]).find(|(name, _)| extends == *name) else {
        let known: Vec<_> = built_in_domains(ARENAS[0]).map(|(name, _)| name).collect();
        return Err(origin.error("/extends", "there is no such domain", format!("use one of {}", known.join(", "))));
    };
    let (mut extended, _) = read_domain(&name, file)?;
    arena::merge(&mut extended, document);
    ArenaScenario::of_domain(&extended, origin)
}
