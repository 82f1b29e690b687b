//! Running a child so that neither it nor its descendants outlive the wait.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

const SHORTEST_NAP: Duration = Duration::from_micros(100);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// How long a child has between being asked to end and being killed. `mpirun` uses it to end its remote ranks.
/// It is shorter than the wait of the command's watchdog, which would leave the child's descendants running.
const GRACE: Duration = Duration::from_millis(200);

/// Waits for `command` to exit, or ends it and returns `None` once `must_end` says so.
pub(super) fn run(
    mut command: Command,
    must_end: impl Fn() -> bool,
) -> io::Result<Option<ExitStatus>> {
    platform::isolate(&mut command);
    let mut child = command.spawn()?;
    let has_exited = wait_until(&mut child, must_end);
    let family = platform::Family::of(&child, has_exited);
    if !has_exited && family.ask_to_end() {
        let asked = Instant::now();
        wait_until(&mut child, || asked.elapsed() > GRACE);
    }
    family.kill();
    _ = child.kill();
    let exit = child.wait()?;
    Ok(has_exited.then_some(exit))
}

/// Whether the child exited before `give_up` said so. The naps grow with the wait, so they add a few percent to it.
fn wait_until(child: &mut Child, give_up: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !platform::has_exited(child) {
        if give_up() {
            return false;
        }
        sleep((start.elapsed() / 16).clamp(SHORTEST_NAP, LONGEST_NAP));
    }
    true
}

#[cfg(unix)]
mod platform {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
    };

    /// Gives the child a process group of its own. On Linux it also dies if this process is killed outright.
    pub(super) fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe {
            command.pre_exec(|| {
                Ok(rustix::process::set_parent_process_death_signal(Some(
                    Signal::KILL,
                ))?)
            });
        }
    }

    /// Leaves the child unreaped, so that its id cannot pass to another process before its group is killed.
    pub(super) fn has_exited(child: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(
            waitid(WaitId::Pid(Pid::from_child(child)), options),
            Ok(None) | Err(rustix::io::Errno::INTR)
        )
    }

    /// A child's process group, and those of its descendants that have left it, as under `timeout` or `mpirun`.
    pub(super) struct Family {
        group: Pid,
        descendants: Vec<Pid>,
    }

    impl Family {
        pub(super) fn of(child: &Child, has_exited: bool) -> Self {
            let group = Pid::from_child(child);
            Self {
                group,
                descendants: if has_exited {
                    Vec::new()
                } else {
                    descendants(group)
                },
            }
        }

        pub(super) fn ask_to_end(&self) -> bool {
            kill_process_group(self.group, Signal::TERM).is_ok()
        }

        pub(super) fn kill(&self) {
            _ = kill_process_group(self.group, Signal::KILL);
            self.descendants
                .iter()
                .for_each(|&descendant| _ = kill_process(descendant, Signal::KILL));
        }
    }

    /// Empty where there is no `/proc`.
    fn descendants(root: Pid) -> Vec<Pid> {
        let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
        let with_parent = |entry: fs::DirEntry| {
            let process = pid(entry.file_name().to_str()?)?;
            let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
            Some((process, pid(stat.rsplit_once(") ")?.1.split(' ').nth(1)?)?))
        };
        let mut others: Vec<_> = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(with_parent)
            .collect();
        let (mut found, mut parents) = (Vec::new(), vec![root]);
        while let Some(parent) = parents.pop() {
            for (child, _) in others.extract_if(.., |other| other.1 == parent) {
                parents.push(child);
                found.push(child);
            }
        }
        found
    }
}

/// Elsewhere, only the child itself is killed.
#[cfg(not(unix))]
mod platform {
    use std::process::{Child, Command};

    pub(super) fn isolate(_: &mut Command) {}

    pub(super) fn has_exited(child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }

    pub(super) struct Family;

    impl Family {
        pub(super) fn of(_: &Child, _: bool) -> Self {
            Self
        }

        pub(super) fn ask_to_end(&self) -> bool {
            false
        }

        pub(super) fn kill(&self) {}
    }
}
