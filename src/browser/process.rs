//! Starts Chromium so that it cannot outlive us, in a profile of its own.

use std::fs::{self, File};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};

use super::connection::{DEADLINE, Session};
use super::flags;

const PROFILE_PREFIX: &str = "overshare-profile-";
const PROFILE_LOCK: &str = "overshare.lock";
/// How much of what a browser prints is kept, to be quoted if it does not start.
const QUOTED_BYTES: usize = 4096;

/// A Chromium process. Dropping it kills the process and removes its profile.
pub(super) struct Process {
    /// Chromium exits when this session's pipe closes, and the system closes it even if we are killed.
    pub root: Session,
    pub version: String,
    child: Child,
    /// Removed after the browser is killed, since fields are dropped after `drop` has run.
    profile: TempDir,
    _profile_lock: File,
}

impl Process {
    /// Returns once the browser answers. A failed start is tried once more, so that it does not end a run.
    pub async fn start(program: &Path, headful: bool, extra: &[String]) -> Result<Self> {
        remove_abandoned_profiles();
        let started = Instant::now();
        match Self::start_once(program, headful, extra).await {
            Err(error) if started.elapsed() < DEADLINE => {
                tracing::debug!("starting the browser again: {error:#}");
                Self::start_once(program, headful, extra).await
            }
            first => first,
        }
    }

    async fn start_once(program: &Path, headful: bool, extra: &[String]) -> Result<Self> {
        let profile =
            tempfile::Builder::new().prefix(PROFILE_PREFIX).tempdir().context("cannot create a browser profile")?;
        // The file is locked before it gets its name, so that no other process takes the profile for abandoned.
        let lock = tempfile::NamedTempFile::new_in(profile.path())?;
        lock.as_file().lock()?;
        let _profile_lock = lock.persist(profile.path().join(PROFILE_LOCK))?;
        let (our_end, its_end) = UnixStream::pair()?;
        our_end.set_nonblocking(true)?;

        let mut command = Command::new(program);
        command.args(flags::standard(program, headful)).args(extra).envs(flags::ENVIRONMENT);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // With a process group of its own, the browser does not get our Ctrl-C, and one signal ends all of it.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0);
        command.env("TMPDIR", profile.path());
        // Chromium expects its debugging pipe at these two descriptors.
        command.fd_mappings(vec![
            FdMapping { parent_fd: its_end.try_clone()?.into(), child_fd: 3 },
            FdMapping { parent_fd: its_end.into(), child_fd: 4 },
        ])?;
        let mut child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        // The command holds the browser's end of the pipe, which would hide the browser's exit from us.
        drop(command);

        let printed = tokio::spawn(read_output(child.stderr.take().context("no standard error")?));
        let root = Session::connect(our_end.try_into()?);
        let mut process = Self { root, version: String::new(), child, profile, _profile_lock };
        match process.root.call(GetVersionParams::default()).await {
            Ok(version) => process.version = version.product,
            Err(error) => {
                drop(process);
                let printed = tokio::time::timeout(Duration::from_secs(1), printed).await.ok().and_then(Result::ok);
                bail!("{} did not start: {error}{}", program.display(), printed.unwrap_or_default());
            }
        }
        Ok(process)
    }

    /// Waits for a browser that is exiting, and returns whether it exited normally instead of crashing.
    pub async fn exits_cleanly(&mut self) -> bool {
        matches!(tokio::time::timeout(DEADLINE, self.child.wait()).await, Ok(Ok(status)) if status.success())
    }
}

/// Logs what a browser prints until it exits, and returns the first lines.
async fn read_output(stderr: ChildStderr) -> String {
    let (mut lines, mut output) = (BufReader::new(stderr).split(b'\n'), String::new());
    while let Ok(Some(line)) = lines.next_segment().await {
        let line = String::from_utf8_lossy(&line);
        tracing::trace!("browser: {line}");
        if output.len() < QUOTED_BYTES {
            output = format!("{output}\n  {line}");
        }
    }
    output
}

impl Drop for Process {
    fn drop(&mut self) {
        // The child has not been waited for, so its id still names the group that we made.
        if let Some(group) = self.child.id().and_then(|id| Pid::from_raw(id as i32)) {
            kill_process_group(group, Signal::KILL).ok();
        }
        // A dying process may still be writing to the profile.
        for _ in 0..50 {
            let ended = !matches!(self.child.try_wait(), Ok(None));
            if ended && (fs::remove_dir_all(self.profile.path()).is_ok() || !self.profile.path().exists()) {
                break;
            }
            std::thread::sleep(Duration::from_millis(4));
        }
    }
}

/// Removes the profiles of runs that were killed. A live run holds its profile's lock.
fn remove_abandoned_profiles() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let abandoned = entry.file_name().to_string_lossy().starts_with(PROFILE_PREFIX)
            && File::open(entry.path().join(PROFILE_LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if abandoned {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
