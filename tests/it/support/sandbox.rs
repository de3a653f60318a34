//! Runs the binary in a scratch folder, with none of the machine's keys or addresses.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::Model;

pub struct Sandbox {
    dir: TempDir,
    variables: Vec<(String, String)>,
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Holds [`super::scenario`] as `scenario.json`.
    pub fn new() -> Self {
        let sandbox = Self { dir: TempDir::new().unwrap(), variables: Vec::new() };
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox.write("scenario.json", super::scenario().to_string());
        sandbox
    }

    /// Points `openai/` models at a scripted server.
    pub fn with_model(self, model: &Model) -> Self {
        self.with_variable("OPENAI_BASE_URL", &model.url).with_variable("OPENAI_API_KEY", Model::KEY)
    }

    /// Lets it reach the Hugging Face hub and its cache as this machine does.
    pub fn with_hub(mut self) -> Self {
        let is_needed =
            |name: &str| ["HF_", "SSL_CERT_", "XDG_CACHE_", "HTTPS_PROXY"].iter().any(|start| name.starts_with(start));
        self.variables.extend(std::env::vars().filter(|(name, _)| is_needed(&name.to_uppercase())));
        self
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn write_program(&self, name: &str, script: &str) {
        self.write(name, script);
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn json_lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn results(&self, run: &str) -> Vec<Value> {
        self.json_lines(&format!("{run}/results.jsonl"))
    }

    /// These fields, parted by spaces, of the run's first result. `usage/cost_usd` names one inside another.
    pub fn first(&self, run: &str, fields: &str) -> Value {
        let result = &self.results(run)[0];
        fields.split(' ').map(|field| result.pointer(&format!("/{field}")).cloned().unwrap_or_default()).collect()
    }

    pub fn events(&self, run: &str, result: &Value) -> Vec<Value> {
        self.json_lines(&format!("{run}/episodes/{}/events.jsonl", result["episode"].as_str().unwrap()))
    }

    /// The binary, ready to spawn. Its temporary files, browser profiles among them, go to `tmp/`.
    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let kept = std::env::vars_os()
            .filter(|(name, _)| ["PATH", "HOME", "OVERSHARE_BROWSER"].iter().any(|kept| name == kept));
        let mut command = Command::new(env!("CARGO_BIN_EXE_overshare"));
        command.args(arguments).current_dir(self.dir.path()).env_clear().envs(kept).env("TMPDIR", self.path("tmp"));
        command.envs(self.variables.iter().cloned());
        command
    }

    /// Runs `overshare` with a command line, split as a shell would.
    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(shell_words::split(line).unwrap()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n--- stdout\n{}--- stderr\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds some text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that standard output holds some text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "expected {text:?} in:\n{}", self.stdout);
        self
    }
}
