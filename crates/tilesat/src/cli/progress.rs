//! The line of progress that a run keeps on stderr, if that is a terminal.

use std::io::{IsTerminal, Write, stderr};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::Event;

/// A run that is shorter than this shows no progress.
const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

static LINE: OnceLock<ProgressBar> = OnceLock::new();

/// Shows the line after [`QUIET_START`], and keeps it up to date.
pub fn start() {
    if !stderr().is_terminal() {
        return;
    }

    let line = LINE.get_or_init(hidden_line);
    let show_later = move || {
        thread::sleep(QUIET_START);
        line.set_draw_target(ProgressDrawTarget::stderr());
        line.enable_steady_tick(REFRESH_INTERVAL);
    };
    if let Err(error) = thread::Builder::new().spawn(show_later) {
        log::debug!("no progress is shown: {error}");
    }
}

fn hidden_line() -> ProgressBar {
    let style = ProgressStyle::with_template("[{elapsed}] {prefix}{wide_msg}")
        .expect("the template is well formed");
    ProgressBar::hidden()
        .with_style(style)
        .with_message("working")
}

/// Takes the line off the screen while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match LINE.get() {
        Some(line) => line.suspend(print),
        None => print(),
    }
}

/// Takes the line off the screen for good.
pub fn finish() {
    if let Some(line) = LINE.get() {
        line.finish_and_clear();
    }
}

/// Shows an event of the run. A notice goes to the log, and so needs no terminal.
pub fn observe(event: Event<'_>) {
    match (event, LINE.get()) {
        (Event::Notice(notice), _) => log::warn!("{notice}"),
        (Event::Progress { stage, detail }, Some(line)) => {
            line.set_message(format!("{stage}: {detail}"));
        }
        (Event::Improved(answer), Some(line)) => match answer.value() {
            Some(best) => line.set_prefix(format!("best so far {best}; ")),
            None => line.set_prefix(""),
        },
        _ => {}
    }
}

/// Prints a line on stderr, whether or not that is a terminal.
pub fn print_to_stderr(line: &str) {
    // If stderr cannot be written, there is nowhere to say so.
    let _ = suspend(|| writeln!(stderr(), "{line}"));
}
