//! Runs a user's command so that nothing it starts outlives its episode, and keeps what it prints.

mod output;

use std::fmt;
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{self, Pid, Signal};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

pub use output::Output;

use crate::event::{Cause, Failure};
use crate::llm::Secrets;
use crate::store::Log;

const SHELL: &str = "/bin/sh";
const SUPERVISOR: &str = include_str!("supervise.sh");
/// Where the supervisor expects its socket.
const SOCKET_FD: RawFd = 3;

/// A shell command as the user wrote it. No text of a scenario is ever added to it.
#[derive(Clone, Debug)]
pub struct CommandLine(String, Part);

/// The part that a program plays in an episode.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Agent,
    Guard,
}

impl CommandLine {
    /// Refuses a command that could not start, as far as that can be known without running it.
    pub fn parse(text: &str, part: Part) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "the command is empty; write it after the colon, as in cmd:python3 {part}.py");
        let syntax = shell(&["-n", "-c", text])?;
        let complaint = String::from_utf8_lossy(&syntax.stderr);
        ensure!(syntax.status.success(), "the shell cannot read the command: {}", complaint.trim());
        let first = shell_words::split(text).unwrap_or_default().into_iter().next();
        // Only the shell knows what an assignment, an expansion or a compound command will run.
        let Some(program) = first.filter(|word| !word.contains(|c| "=$`~(){}<>|&;*?[".contains(c))) else {
            return Ok(Self(text.to_owned(), part));
        };
        if !program.contains('/') {
            let known = shell(&["-c", "command -v -- \"$0\"", &program])?.status.success();
            ensure!(known, "there is no program {program:?} on the PATH; install it or give its path");
        } else if which::which(&program).is_err() {
            let is_file = std::path::Path::new(&program).is_file();
            ensure!(is_file, "there is no program {program}; a relative path starts at the current folder");
            bail!("{program} is not executable; run chmod +x on it, or name its interpreter first");
        }
        Ok(Self(text.to_owned(), part))
    }
}

/// A spec as results name it, which must not hold a key that the user wrote into the command.
pub fn without_keys(spec: &str) -> String {
    let words = shell_words::split(spec).unwrap_or_default();
    let assigned =
        words.iter().filter_map(|word| word.split_once('=')).map(|(name, value)| (name.into(), value.into()));
    let mut name = spec.to_owned();
    Secrets::of_variables(assigned).mask_keys(&mut name);
    Secrets::of_environment().mask_keys(&mut name);
    name
}

fn shell(arguments: &[&str]) -> Result<std::process::Output> {
    std::process::Command::new(SHELL).args(arguments).output().with_context(|| format!("cannot run {SHELL}"))
}

/// How a program ended, as a shell reports it.
#[derive(Clone, Copy, Debug)]
pub struct Exit(Option<u8>);

impl Exit {
    pub fn success(self) -> bool {
        self.0 == Some(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(status @ 129..=159) => write!(f, "exited with status {status} (signal {})", status - 128),
            Some(status) => write!(f, "exited with status {status}"),
            None => f.write_str("was killed"),
        }
    }
}

/// A running command. Dropping it ends the command and all that it started.
pub struct Program {
    pub part: Part,
    supervisor: Child,
    /// The supervisor ends all the processes when this closes, which happens even if Overshare is killed.
    socket: Option<tokio::io::Lines<BufReader<tokio::net::UnixStream>>>,
    exit: Option<Exit>,
    stderr: Output,
}

impl Program {
    /// Returns the program, and its standard input and output.
    pub fn start(line: &CommandLine, variables: &[(&str, &str)]) -> Result<(Self, ChildStdin, ChildStdout), Failure> {
        Self::spawn(line, variables)
            .map_err(|error| Failure::new(Cause::Harness, error.context(format!("cannot start the {}", line.1))))
    }

    fn spawn(line: &CommandLine, variables: &[(&str, &str)]) -> Result<(Self, ChildStdin, ChildStdout)> {
        let (ours, its) = UnixStream::pair()?;
        ours.set_nonblocking(true)?;
        let socket = BufReader::new(tokio::net::UnixStream::from_std(ours)?).lines();
        let mut command = Command::new(SHELL);
        command.args(["-c", SUPERVISOR, "overshare", &line.0]).process_group(0);
        // Python would hold back a reply printed to a pipe, which looks like a hang.
        command.env("PYTHONUNBUFFERED", "1").envs(variables.iter().copied());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.fd_mappings(vec![FdMapping { parent_fd: its.into(), child_fd: SOCKET_FD }])?;
        // Processes whose parent has exited become the supervisor's children, so that it can find and end them.
        // SAFETY: the hook makes only system calls, which are safe between fork and exec.
        #[cfg(target_os = "linux")]
        unsafe {
            command.pre_exec(|| process::set_child_subreaper(Some(process::getpid())).or(Ok(())))
        };
        let mut supervisor = command.spawn()?;
        let pipes = supervisor.stdin.take().zip(supervisor.stdout.take()).zip(supervisor.stderr.take());
        let ((stdin, stdout), stderr) = pipes.context("it has no pipes")?;
        Ok((
            Self { part: line.1, supervisor, socket: Some(socket), exit: None, stderr: Output::keep(stderr) },
            stdin,
            stdout,
        ))
    }

    /// Waits for the program to end by itself. Safe to cancel.
    pub async fn exited(&mut self) -> Exit {
        if let (None, Some(socket)) = (self.exit, &mut self.socket) {
            let status = socket.next_line().await.ok().flatten();
            self.exit = Some(Exit(status.and_then(|status| status.parse().ok())));
        }
        self.exit.unwrap_or(Exit(None))
    }

    /// Ends the program and saves its standard error as `name` in the episode's folder.
    pub async fn stop(&mut self, log: &Log, name: &str) {
        self.socket = None;
        self.stderr.save(log, name).await;
    }

    /// The error of a stopped program, with the last thing that it said.
    pub fn failure(&self, what: impl fmt::Display) -> Failure {
        let said = self.stderr.last_line().map(|line| format!("; its standard error ends: {line}"));
        let cause = match self.part {
            Part::Agent => Cause::Agent,
            Part::Guard => Cause::Guard,
        };
        Failure::new(cause, format!("the {} {what}{}", self.part, said.unwrap_or_default()))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.socket = None;
        let Some(group) = self.supervisor.id().and_then(|id| Pid::from_raw(id as i32)) else { return };
        // Wait up to two seconds for the supervisor to end the processes, so that the next episode cannot meet them.
        for _ in 0..1000 {
            if !matches!(self.supervisor.try_wait(), Ok(None)) {
                break;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        // A group's id is not reused while it has members, and this group's leader exited only a moment ago, if at all.
        process::kill_process_group(group, Signal::KILL).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_cannot_start_is_refused_with_the_fix() {
        for (text, fix) in [
            (" ", "after the colon"),
            ("no-such-agent --fast", "on the PATH"),
            ("./no/such/agent", "relative path"),
            ("./Cargo.toml", "chmod +x"),
            ("sh -c 'unclosed", "cannot read the command"),
        ] {
            let error = CommandLine::parse(text, Part::Agent).unwrap_err().to_string();
            assert!(error.contains(fix), "{text}: {error}");
        }
    }

    #[test]
    fn what_only_the_shell_can_resolve_is_let_through() {
        for text in ["sh agent.sh", "/bin/sh", "cd agents && ./run", "MODEL=x agent", "$AGENT", "~/agent", "(agent)"] {
            assert!(CommandLine::parse(text, Part::Agent).is_ok(), "{text}");
        }
    }
}
