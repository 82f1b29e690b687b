//! Running a child so that neither it nor its descendants outlive the wait.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

const SHORTEST_SLEEP: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(10);

/// How long a child has between being asked to end and being killed. `mpirun` uses it to end its remote ranks.
/// It is shorter than the wait of the command's watchdog, which would leave the child's descendants running.
const GRACE_PERIOD: Duration = Duration::from_millis(200);

/// Waits for `command` to exit, or ends it and returns `None` once `must_end` says so.
pub(super) fn run(
    mut command: Command,
    must_end: impl Fn() -> bool,
) -> io::Result<Option<ExitStatus>> {
    platform::isolate(&mut command);
    let mut child = command.spawn()?;
    let has_exited = wait_until(&mut child, must_end);

    let mut processes = platform::ProcessTree::of(&child);
    if !has_exited {
        processes.find_descendants();
        if processes.ask_to_end() {
            let asked = Instant::now();
            wait_until(&mut child, || asked.elapsed() > GRACE_PERIOD);
        }
    }

    processes.kill();
    _ = child.kill();
    let exit = child.wait()?;
    Ok(has_exited.then_some(exit))
}

/// Whether the child exited before `give_up` said so. The sleeps grow with the wait, so they add a few percent to it.
fn wait_until(child: &mut Child, give_up: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !platform::has_exited(child) {
        if give_up() {
            return false;
        }
        sleep((start.elapsed() / 16).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
    true
}
