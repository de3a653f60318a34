//! Results go to standard output; progress and logs go to standard error.

use std::fmt::{self, Display};
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

use crate::text::terminal;

/// How often progress is logged where there is no terminal to draw a bar on.
const LOG_EVERY: Duration = Duration::from_secs(15);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static PRINT_ERROR: OnceLock<std::io::Error> = OnceLock::new();

/// Prints a result and a line break. It is no error if the reader, such as `head`, has closed the pipe.
pub fn print(text: impl Display) {
    if let Err(error) = writeln!(std::io::stdout().lock(), "{text}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        PRINT_ERROR.get_or_init(|| error);
    }
}

/// Fails if any result could not be printed. The command still ends its work, so that a run folder is whole.
pub fn check_printed() -> Result<()> {
    PRINT_ERROR.get().map_or(Ok(()), |error| Err(anyhow!("cannot write to standard output: {error}")))
}

pub fn start_logging() {
    let filter = EnvFilter::try_from_env("OVERSHARE_LOG").unwrap_or_else(|_| EnvFilter::new("overshare=info"));
    tracing_subscriber::registry().with(filter).with(Plain).try_init().ok();
}

/// Writes each log message as plain, safe text above any progress bar.
struct Plain;

impl<S: Subscriber> Layer<S> for Plain {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut line = match *event.metadata().level() {
            Level::ERROR => "error: ",
            Level::WARN => "warning: ",
            Level::INFO => "",
            _ => "debug: ",
        }
        .to_owned();
        event.record(&mut |field: &tracing::field::Field, value: &dyn fmt::Debug| match field.name() {
            "message" => line += &format!("{value:?}"),
            name => line += &format!(" {name}={value:?}"),
        });
        BARS.suspend(|| writeln!(std::io::stderr().lock(), "{}", terminal::lines(&line)).ok());
    }
}

/// A progress bar on a terminal, and an occasional line elsewhere.
pub struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let bar = BARS.add(ProgressBar::new(total as u64));
        bar.set_style(style("{pos}/{len}  {msg}  {elapsed} (about {eta} left)"));
        bar.enable_steady_tick(Duration::from_millis(500));
        Self { bar, logged: Instant::now() }
    }

    pub fn advance(&mut self, message: String) {
        self.bar.inc(1);
        if !std::io::stderr().is_terminal() && self.logged.elapsed() >= LOG_EVERY {
            self.logged = Instant::now();
            tracing::info!("{}/{}  {message}", self.bar.position(), self.bar.length().unwrap_or_default());
        }
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A function to call with the bytes done and in all. From the first call for a large file, it shows a bar.
pub fn judge_download() -> impl Fn(u64, u64) + Clone + Send + Sync {
    const LARGE: u64 = 20 << 20;
    let bar = Arc::new(OnceLock::new());
    move |done, total| {
        let start = || {
            tracing::info!("Downloading the judge's model: {}, once", HumanBytes(total));
            let style = style("{bytes}/{total_bytes}  (about {eta} left)");
            BARS.add(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear))
        };
        if total >= LARGE {
            bar.get_or_init(start).set_position(done);
        }
    }
}

/// The look of every bar, with this template after it.
fn style(figures: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(&format!("{{bar:32.cyan/blue}} {figures}"));
    style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─")
}
