//! A run in the background, and the processes that it started.

use std::fs;
use std::process::{Child, Stdio};

use super::wait_until;
use crate::support::Sandbox;

pub struct Running(Child);

impl Running {
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(shell_words::split(line).unwrap());
        let log = fs::File::options().append(true).create(true).open(sandbox.path("background.log")).unwrap();
        Self(command.stdout(Stdio::null()).stderr(log).spawn().unwrap())
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Its exit code.
    pub fn wait(&mut self) -> Option<i32> {
        wait_until("the run ends", || self.has_ended());
        self.0.wait().unwrap().code()
    }

    pub fn signal(&mut self, signal: i32) {
        if !self.has_ended() {
            send(self.0.id(), signal);
        }
    }

    /// Kills this run's renderers, and says whether it had any.
    pub fn kill_renderers(&mut self) -> bool {
        self.kill(|line| line.contains("--type=renderer"))
    }

    /// Kills this run's browser, and says whether it had one.
    pub fn kill_browser(&mut self) -> bool {
        self.kill(is_browser)
    }

    /// Kills one of this run's browsers, and says how many it had.
    pub fn kill_one_browser(&mut self) -> usize {
        // Each browser has a process group of its own, with any script that started it.
        let leads_group = |id: &u32| stat(*id, 2) == Some(*id) && is_browser(&read(*id, "cmdline"));
        let browsers: Vec<_> = descendants(self.0.id()).into_iter().filter(leads_group).collect();
        let browser = browsers.first().into_iter().flat_map(|first| descendants(*first).into_iter().chain([*first]));
        browser.for_each(|id| send(id, libc::SIGKILL));
        browsers.len()
    }

    fn kill(&mut self, is_meant: fn(&str) -> bool) -> bool {
        if self.has_ended() {
            return false;
        }
        let meant: Vec<_> = descendants(self.0.id()).into_iter().filter(|id| is_meant(&read(*id, "cmdline"))).collect();
        meant.iter().for_each(|id| send(*id, libc::SIGKILL));
        !meant.is_empty()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn is_browser(command_line: &str) -> bool {
    command_line.contains("--remote-debugging-pipe") && !command_line.contains("--type=")
}

fn send(id: u32, signal: i32) {
    // SAFETY: a plain system call, aimed at a process that this test started.
    unsafe { libc::kill(id as libc::pid_t, signal) };
}

fn all() -> impl Iterator<Item = u32> {
    fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn read(id: u32, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).into_owned()
}

/// A number from a process's status, counting from its state: 1 is its parent and 2 is its group.
fn stat(id: u32, field: usize) -> Option<u32> {
    read(id, "stat").rsplit_once(") ")?.1.split(' ').nth(field)?.parse().ok()
}

fn descendants(root: u32) -> Vec<u32> {
    let parent = |id| stat(id, 1);
    let is_descendant =
        |id: &u32| std::iter::successors(parent(*id), |id| parent(*id)).any(|ancestor| ancestor == root);
    all().filter(is_descendant).collect()
}

/// Asserts that no process works in the sandbox or names it, and that no browser profile is there.
#[track_caller]
pub fn assert_nothing_left(sandbox: &Sandbox) {
    let root = sandbox.path("").canonicalize().unwrap();
    let is_ours = |id| {
        fs::read_link(format!("/proc/{id}/cwd")).is_ok_and(|dir| dir.starts_with(&root))
            || read(id, "cmdline").contains(root.to_str().unwrap())
    };
    wait_until("every process of the run has ended", || !all().any(is_ours));
    let left: Vec<_> = fs::read_dir(sandbox.path("tmp")).unwrap().flatten().map(|entry| entry.file_name()).collect();
    assert!(left.is_empty(), "{left:?}");
}
