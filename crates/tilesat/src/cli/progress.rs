//! What a run says on stderr while it works.

use std::io::{IsTerminal, Write, stderr};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::Event;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

static LINE: OnceLock<ProgressBar> = OnceLock::new();

/// On a terminal, keeps a line of progress up to date once a second has passed.
pub fn start() {
    let style = ProgressStyle::with_template("[{elapsed}] {prefix}{wide_msg}")
        .expect("the template is well formed");
    let line = ProgressBar::hidden()
        .with_style(style)
        .with_message("working");
    if stderr().is_terminal() && LINE.set(line.clone()).is_ok() {
        _ = thread::Builder::new().spawn(move || {
            thread::sleep(QUIET_START);
            line.set_draw_target(ProgressDrawTarget::stderr());
            line.enable_steady_tick(REFRESH);
        });
    }
}

/// Takes the line off the screen while `print` runs.
pub fn making_room<T>(print: impl FnOnce() -> T) -> T {
    match LINE.get() {
        Some(line) => line.suspend(print),
        None => print(),
    }
}

/// Takes the line off the screen for good.
pub fn finish() {
    LINE.get().inspect(|line| line.finish_and_clear());
}

/// Shows an event of the run.
pub fn observe(event: Event<'_>) {
    match (event, LINE.get()) {
        (Event::Notice(notice), _) => log::warn!("{notice}"),
        (Event::Progress { stage, detail }, Some(line)) => {
            line.set_message(format!("{stage}: {detail}"))
        }
        (Event::Improved(answer), Some(line)) => {
            line.set_prefix(
                answer
                    .value()
                    .map(|best| format!("best so far {best}; "))
                    .unwrap_or_default(),
            );
        }
        _ => {}
    }
}

/// Prints a line on stderr, whether or not that is a terminal.
pub fn announce(line: &str) {
    making_room(|| _ = writeln!(stderr(), "{line}"));
}

/// A logger that makes room for what it says.
pub struct Logger(pub env_logger::Logger);

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0
            .matches(record)
            .then(|| making_room(|| self.0.log(record)));
    }

    fn flush(&self) {}
}
