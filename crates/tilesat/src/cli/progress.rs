//! What a run says on stderr while it works.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tilesat_solve::Event;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
/// A line that wraps cannot be erased, and few terminals are narrower than this.
const WIDTH: usize = 79;

struct Status {
    stage: String,
    best: Option<u128>,
    on_screen: bool,
    finished: bool,
}

static STATUS: Mutex<Status> =
    Mutex::new(Status { stage: String::new(), best: None, on_screen: false, finished: false });

fn status() -> MutexGuard<'static, Status> {
    STATUS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Status {
    fn erase(&mut self) {
        if std::mem::take(&mut self.on_screen) {
            _ = write!(stderr(), "\r{:WIDTH$}\r", "");
        }
    }

    fn draw(&mut self, elapsed: Duration) {
        let best = self.best.map(|best| format!("best so far {best}; ")).unwrap_or_default();
        let stage = if self.stage.is_empty() { "working" } else { &self.stage };
        let line = format!("[{:.1} s] {best}{stage}", elapsed.as_secs_f64());
        _ = write!(stderr(), "\r{line:WIDTH$.WIDTH$}");
        self.on_screen = true;
    }
}

/// On a terminal, keeps a line of progress up to date once a second has passed.
pub fn start() {
    static STARTED: Once = Once::new();
    let start = Instant::now();
    let tick = move || {
        thread::sleep(QUIET_START);
        while Some(status()).filter(|status| !status.finished).map(|mut status| status.draw(start.elapsed())).is_some()
        {
            thread::sleep(REFRESH);
        }
    };
    if stderr().is_terminal() {
        STARTED.call_once(|| _ = thread::Builder::new().spawn(tick));
    }
}

/// Takes the line off the screen, to make room for other output.
pub fn clear() {
    status().erase();
}

/// Takes the line off the screen for good.
pub fn finish() {
    let mut status = status();
    status.finished = true;
    status.erase();
}

/// Shows an event of the run.
pub fn observe(event: Event<'_>) {
    match event {
        Event::Progress { stage, detail } => status().stage = format!("{stage}: {detail}"),
        Event::Improved { solution, .. } => status().best = solution.value(),
        Event::Notice(notice) => log::warn!("{notice}"),
    }
}

/// Prints a line on stderr, whether or not that is a terminal.
pub fn announce(line: &str) {
    let mut status = status();
    status.erase();
    _ = writeln!(stderr(), "{line}");
}
