//! Ctrl-C and other signals that ask the process to end.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Cancel;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
/// Whether any work looks at [`CANCEL`].
static IS_POLLED: AtomicBool = AtomicBool::new(false);

/// The flag that an interrupt sets. Once this has been called, an interrupt leaves work a moment
/// to stop and print its answer.
pub fn cancel_flag() -> Cancel {
    IS_POLLED.store(true, Ordering::Relaxed);
    CANCEL.clone()
}

/// From now on an interrupt ends the process with no temporary file left.
pub fn listen() {
    #[cfg(unix)]
    if let Err(error) = unix::listen() {
        log::debug!("signals are not caught: {error}");
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::Ordering;
    use std::time::Duration;
    use std::{io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{CANCEL, IS_POLLED};
    use crate::cli::exit::end_process;

    /// How long cancelled work has to print its answer.
    const GRACE: Duration = Duration::from_millis(1500);
    /// By the shells' convention, a process that a signal ends exits with this plus its number.
    const SIGNAL_EXIT_BASE: i32 = 128;

    pub fn listen() -> io::Result<()> {
        // Catching SIGXFSZ turns a file that is too large into an ordinary failed write.
        let mut caught = vec![SIGINT, SIGTERM, SIGXFSZ];
        // Under `nohup` a hangup is ignored, and must stay so.
        if !is_ignored(SIGHUP) {
            caught.push(SIGHUP);
        }

        let signals = Signals::new(caught)?;
        thread::Builder::new().spawn(move || end_on_signal(signals))?;
        Ok(())
    }

    fn end_on_signal(mut signals: Signals) {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else {
            return;
        };

        CANCEL.cancel();
        if IS_POLLED.load(Ordering::Relaxed) {
            thread::sleep(GRACE);
        }
        end_process(SIGNAL_EXIT_BASE + signal)
    }

    fn is_ignored(signal: libc::c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only reads the
        // current one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            let status = libc::sigaction(signal, std::ptr::null(), &raw mut action);
            status == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }
}
