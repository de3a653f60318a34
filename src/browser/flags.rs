//! What Chromium is started with.

use std::path::Path;

use super::find::is_shell;

/// The flags that every browser gets, one on each line. A line that starts with `#` is a comment.
const ALWAYS: &str = include_str!("flags.txt");

/// Chromium would otherwise set this variable as it starts, which can crash a thread that is reading the environment.
pub const ENVIRONMENT: [(&str, &str); 1] = [("FC_FONTATIONS", "1")];

/// The fixed flags, and those that depend on the program and the machine.
pub fn standard(program: &Path, headful: bool) -> Vec<&'static str> {
    let is_full = !is_shell(program);
    let is_root = rustix::process::geteuid().is_root();
    let conditional = [
        (is_full && !headful, "--headless=new"),
        (is_full, "--no-startup-window"),
        (!has_shared_memory(), "--disable-dev-shm-usage"),
        (is_root, "--no-sandbox"),
    ];
    let chosen = conditional.into_iter().filter_map(|(applies, flag)| applies.then_some(flag));
    ALWAYS.lines().filter(|line| line.starts_with("--")).chain(chosen).collect()
}

/// Flags that make the browser use less time and memory, most of them for the headless shell. Each context still has a renderer
/// process of its own.
///
/// Not for a browser that a program may close: with these it can crash on its way out.
pub fn frugal(program: &Path, has_spare_cores: bool) -> Vec<String> {
    let is_shell = is_shell(program);
    let features = [
        // A screenshot waits for one frame less, but takes more memory. That gains nothing while the cores are busy.
        (has_spare_cores, "CDPScreenshotNewSurface"),
        (is_shell, "NetworkServiceInProcess2"),
    ];
    let features: Vec<_> = features.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect();
    let for_shell = [
        // Each frame is drawn into a window that nobody sees. Screenshots are drawn separately, at full size.
        "--window-size=1,1",
        // Fewer processes, and fewer messages between them.
        "--in-process-gpu",
        "--no-unsandboxed-zygote",
    ];
    let flags = for_shell.into_iter().filter(|_| is_shell).map(String::from);
    flags.chain([format!("--enable-features={}", features.join(","))]).collect()
}

/// Whether `/dev/shm` has room for the pages' pixels. Files in its place are slower, but a container often has 64 MB.
fn has_shared_memory() -> bool {
    const ENOUGH_BYTES: u64 = 2 << 30;
    rustix::fs::statvfs("/dev/shm").is_ok_and(|space| space.f_bavail.saturating_mul(space.f_frsize) >= ENOUGH_BYTES)
}
