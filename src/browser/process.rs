//! Starts Chromium so that it cannot outlive us, in a profile of its own.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::connection::DEADLINE;
use super::find::is_shell;

const PROFILE_PREFIX: &str = "overshare-profile-";
const PROFILE_LOCK: &str = "overshare.lock";

const FLAGS: &[&str] = &[
    "--remote-debugging-port=0",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-quic",
    "--disable-breakpad",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--lang=en-US",
    // Every page must keep painting, whichever is in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    // The same pixels every time.
    "--disable-gpu",
    "--disable-smooth-scrolling",
    "--disable-partial-raster",
    "--disable-lcd-text",
    "--force-color-profile=srgb",
    // One tile for the default viewport: compositing in software pays for each.
    "--default-tile-width=1280",
    "--default-tile-height=736",
    "--max-untiled-layer-width=2048",
    "--max-untiled-layer-height=2048",
    // WebRTC would pass the proxy. The shell and the full browser spell this differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // These only cost CPU. Their names change between versions, so nothing depends on them.
    "--disable-features=RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,\
     Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,PaintHolding,\
     NetworkServiceDedicatedThread,PartitionAllocSchedulerLoopQuarantine",
];

/// These only save CPU. Each context still has a renderer process of its own.
const SHELL_FLAGS: &[&str] = &[
    // Every frame is drawn into a window that nobody sees. A screenshot is drawn apart, at the viewport's size.
    "--window-size=1,1",
    // Fewer messages between processes.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
];

pub(super) struct Process {
    child: Child,
    /// Chromium exits when its debugging pipe closes, which the system sees to even if we are killed.
    _lifeline: (PipeWriter, PipeReader),
    /// Removed after the browser is killed, since fields are dropped after `drop` has run.
    profile: TempDir,
    _profile_lock: File,
}

impl Process {
    /// Returns the browser and its DevTools address. `flags` win over the standard ones.
    pub async fn start(program: &Path, headful: bool, flags: &[String]) -> Result<(Self, url::Url)> {
        sweep_profiles();
        let profile =
            tempfile::Builder::new().prefix(PROFILE_PREFIX).tempdir().context("cannot create a browser profile")?;
        // Locked before it has its name, so that another process's sweep never finds it free.
        let lock = tempfile::NamedTempFile::new_in(profile.path())?;
        lock.as_file().lock()?;
        let profile_lock = lock.persist(profile.path().join(PROFILE_LOCK))?;
        let ((its_input, our_output), (our_input, its_output)) = (io::pipe()?, io::pipe()?);

        let mut command = Command::new(program);
        command.args(FLAGS);
        match (is_shell(program), headful) {
            (true, _) => command.args(SHELL_FLAGS),
            (false, true) => command.arg("--no-startup-window"),
            (false, false) => command.args(["--no-startup-window", "--headless=new"]),
        };
        command.args(flags).arg(format!("--user-data-dir={}", profile.path().display()));
        if !has_shared_memory() {
            command.arg("--disable-dev-shm-usage");
        }
        // SAFETY: geteuid cannot fail.
        if unsafe { libc::geteuid() } == 0 {
            command.arg("--no-sandbox");
        }
        // Its own group: Ctrl-C must reach only us, and one signal must end all of it.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0);
        command.env("TMPDIR", profile.path());
        let pipe = [its_input.as_raw_fd(), its_output.as_raw_fd()];
        // SAFETY: the hook makes only calls that are safe between fork and exec.
        unsafe { command.pre_exec(move || inherit(pipe)) };
        let child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;

        let mut process = Self { child, _lifeline: (our_output, our_input), profile, _profile_lock: profile_lock };
        let address = tokio::time::timeout(DEADLINE, process.address()).await;
        let address =
            address.unwrap_or_else(|_| Err(anyhow!("it gave no DevTools address in {} s", DEADLINE.as_secs())));
        Ok((process, address.with_context(|| format!("{} did not start", program.display()))?))
    }

    /// Whether it has ended other than by being asked to.
    pub fn crashed(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(status)) if !status.success())
    }

    async fn address(&mut self) -> Result<url::Url> {
        let mut lines = BufReader::new(self.child.stderr.take().context("no standard error")?).split(b'\n');
        let mut said = String::new();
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
            said = format!("{said}\n  {line}");
        }
        Err(anyhow!("it exited{said}"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(group) = self.child.id() {
            // SAFETY: the child has not been waited for, so its id still names the group that we made.
            unsafe { libc::killpg(group as libc::pid_t, libc::SIGKILL) };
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

/// Whether `/dev/shm` has room for the pages' pixels. Files in its place are slower, but a container often has 64 MB.
fn has_shared_memory() -> bool {
    const ENOUGH: u128 = 2 << 30;
    // SAFETY: a valid path, and a buffer of the right type.
    unsafe {
        let mut space: libc::statvfs = std::mem::zeroed();
        libc::statvfs(c"/dev/shm".as_ptr(), &mut space) == 0
            && u128::from(space.f_bavail) * u128::from(space.f_frsize) >= ENOUGH
    }
}

/// Moves the pipe's ends to descriptors 3 and 4, where Chromium expects them.
fn inherit(pipe: [RawFd; 2]) -> io::Result<()> {
    // SAFETY: plain descriptor calls. The ends are first copied above 4, in case one of them is 3 or 4.
    let copies = pipe.map(|end| unsafe { libc::fcntl(end, libc::F_DUPFD_CLOEXEC, 5) });
    for (copy, place) in copies.into_iter().zip(3..) {
        if unsafe { libc::dup2(copy, place) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// Removes the profiles of runs that were killed. A live run holds its profile's lock.
fn sweep_profiles() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let abandoned = entry.file_name().to_string_lossy().starts_with(PROFILE_PREFIX)
            && File::open(entry.path().join(PROFILE_LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if abandoned {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
