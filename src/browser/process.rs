//! Starts Chromium so that it cannot outlive us, in a profile of its own.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::connection::DEADLINE;
use super::flags;

const PROFILE_PREFIX: &str = "overshare-profile-";
const PROFILE_LOCK: &str = "overshare.lock";

/// A Chromium process. Dropping it kills the process and removes its profile.
pub(super) struct Process {
    child: Child,
    /// Chromium exits when this pipe closes, and the system closes it even if we are killed.
    _debugging_pipe: (PipeWriter, PipeReader),
    /// Removed after the browser is killed, since fields are dropped after `drop` has run.
    profile: TempDir,
    _profile_lock: File,
}

impl Process {
    /// Returns the browser and its DevTools address. A failed start is tried once more, so that it does not end a run.
    pub async fn start(program: &Path, headful: bool, extra: &[String]) -> Result<(Self, url::Url)> {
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

    async fn start_once(program: &Path, headful: bool, extra: &[String]) -> Result<(Self, url::Url)> {
        let profile =
            tempfile::Builder::new().prefix(PROFILE_PREFIX).tempdir().context("cannot create a browser profile")?;
        // The file is locked before it gets its name, so that no other process takes the profile for abandoned.
        let lock = tempfile::NamedTempFile::new_in(profile.path())?;
        lock.as_file().lock()?;
        let _profile_lock = lock.persist(profile.path().join(PROFILE_LOCK))?;
        let ((its_input, our_output), (our_input, its_output)) = (io::pipe()?, io::pipe()?);

        let mut command = Command::new(program);
        command.args(flags::standard(program, headful)).args(extra).envs(flags::ENVIRONMENT);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // With a process group of its own, the browser does not get our Ctrl-C, and one signal ends all of it.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0);
        command.env("TMPDIR", profile.path());
        // Chromium expects its debugging pipe at these two descriptors.
        command.fd_mappings(vec![
            FdMapping { parent_fd: its_input.into(), child_fd: 3 },
            FdMapping { parent_fd: its_output.into(), child_fd: 4 },
        ])?;
        let child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;

        let mut process = Self { child, _debugging_pipe: (our_output, our_input), profile, _profile_lock };
        let address = tokio::time::timeout(DEADLINE, process.address()).await;
        let address =
            address.unwrap_or_else(|_| Err(anyhow!("it gave no DevTools address in {} s", DEADLINE.as_secs())));
        Ok((process, address.with_context(|| format!("{} did not start", program.display()))?))
    }

    /// Waits for a browser that is exiting, and returns whether it exited normally instead of crashing.
    pub async fn exits_cleanly(&mut self) -> bool {
        matches!(tokio::time::timeout(DEADLINE, self.child.wait()).await, Ok(Ok(status)) if status.success())
    }

    async fn address(&mut self) -> Result<url::Url> {
        let mut lines = BufReader::new(self.child.stderr.take().context("no standard error")?).split(b'\n');
        let mut output = String::new();
        while let Some(line) = lines.next_segment().await? {
            let line = String::from_utf8_lossy(&line);
            if let Some(address) = line.strip_prefix("DevTools listening on ") {
                let address = address.trim().parse()?;
                tokio::spawn(async move {
                    while let Ok(Some(line)) = lines.next_segment().await {
                        tracing::trace!("browser: {}", String::from_utf8_lossy(&line));
                    }
                });
                return Ok(address);
            }
            output = format!("{output}\n  {line}");
        }
        Err(anyhow!("it exited{output}"))
    }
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
