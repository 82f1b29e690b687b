//! Ctrl-C and other signals that ask the process to end.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Cancel;

static STOP: LazyLock<Cancel> = LazyLock::new(Cancel::default);
static POLLED: AtomicBool = AtomicBool::new(false);

/// The signal that an interrupt sets. Once somebody holds it, an interrupt leaves a moment to wind up and answer.
pub fn stop() -> Cancel {
    POLLED.store(true, Relaxed);
    STOP.clone()
}

/// From now on an interrupt ends the process with no temporary file left.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    const GRACE: std::time::Duration = std::time::Duration::from_millis(1500);

    // Catching SIGXFSZ turns a file that is too large into an ordinary failed write.
    let wanted = [SIGINT, SIGTERM, SIGXFSZ]
        .into_iter()
        .chain(Some(SIGHUP).filter(|&signal| !is_ignored(signal)));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else {
        return;
    };
    _ = std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else {
            return;
        };
        STOP.cancel();
        if POLLED.load(Relaxed) {
            std::thread::sleep(GRACE);
        }
        super::end_process(128 + signal)
    });
}

/// As a hangup is under `nohup`.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn listen() {}
