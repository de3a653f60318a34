//! What Chromium is started with.

use std::path::Path;

use super::find::is_shell;

const ALWAYS: &[&str] = &[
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
    // No page uses WebGL, and loading its driver changes the environment: see `ENVIRONMENT`.
    "--disable-software-rasterizer",
    // One tile for the default viewport: compositing in software pays for each.
    "--default-tile-width=1280",
    "--default-tile-height=736",
    "--max-untiled-layer-width=2048",
    "--max-untiled-layer-height=2048",
    // WebRTC would pass the proxy. The shell and the full browser spell this differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // These cost CPU, and the last is hardening. Their names change between versions, so nothing depends on them.
    "--disable-features=RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,\
     Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,PaintHolding,\
     NetworkServiceDedicatedThread,PartitionAllocSchedulerLoopQuarantine",
];

/// Chromium would add this itself as it starts, which can crash a thread that is reading the environment.
pub const ENVIRONMENT: [(&str, &str); 1] = [("FC_FONTATIONS", "1")];

/// What every browser gets.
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
    ALWAYS.iter().copied().chain(chosen).collect()
}

/// What saves the shell CPU. Each context still has a renderer process of its own.
///
/// Not for a browser that a program may close: with these it can crash on its way out.
pub fn frugal(program: &Path) -> Vec<String> {
    let flags = [
        // Every frame is drawn into a window that nobody sees. A screenshot is drawn apart, at the viewport's size.
        "--window-size=1,1",
        // Fewer messages between processes.
        "--in-process-gpu",
        "--enable-features=NetworkServiceInProcess2",
    ];
    if is_shell(program) { flags.map(String::from).into() } else { Vec::new() }
}

/// Whether `/dev/shm` has room for the pages' pixels. Files in its place are slower, but a container often has 64 MB.
fn has_shared_memory() -> bool {
    const ENOUGH_BYTES: u64 = 2 << 30;
    rustix::fs::statvfs("/dev/shm").is_ok_and(|space| space.f_bavail.saturating_mul(space.f_frsize) >= ENOUGH_BYTES)
}
