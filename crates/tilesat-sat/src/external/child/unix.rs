//! Ending a child with all that it has started, by its process group and by a search of `/proc`.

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
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        });
    }
}

/// Leaves the child unreaped, so that its id cannot pass to another process before its group is killed.
pub(super) fn has_exited(child: &mut Child) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = waitid(WaitId::Pid(Pid::from_child(child)), options);
    !matches!(status, Ok(None) | Err(rustix::io::Errno::INTR))
}

/// A child's process group, and those of its descendants that have left it, as under `timeout` or `mpirun`.
pub(super) struct ProcessTree {
    /// The child, whose id is also that of its group.
    root: Pid,
    descendants: Vec<Pid>,
}

impl ProcessTree {
    /// The group alone.
    pub(super) fn of(child: &Child) -> Self {
        Self {
            root: Pid::from_child(child),
            descendants: Vec::new(),
        }
    }

    /// Adds the descendants. They can be found only while the child lives, and only where there is a `/proc`.
    pub(super) fn find_descendants(&mut self) {
        let mut others = all_processes();
        let mut parents = vec![self.root];
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.id);
                self.descendants.push(child.id);
            }
        }
    }

    /// Returns whether the group got the request.
    pub(super) fn ask_to_end(&self) -> bool {
        kill_process_group(self.root, Signal::TERM).is_ok()
    }

    pub(super) fn kill(&self) {
        _ = kill_process_group(self.root, Signal::KILL);
        for &descendant in &self.descendants {
            _ = kill_process(descendant, Signal::KILL);
        }
    }
}

struct Process {
    id: Pid,
    parent: Pid,
}

fn all_processes() -> Vec<Process> {
    let Ok(entries) = fs::read_dir("/proc") else {
        return Vec::new();
    };
    entries.flatten().filter_map(read_process).collect()
}

/// The process that an entry of `/proc` stands for, if it stands for one.
fn read_process(entry: fs::DirEntry) -> Option<Process> {
    let id = parse_pid(entry.file_name().to_str()?)?;

    // The file reads "ID (NAME) STATE PARENT ...", and the name may hold any character.
    let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
    let (_, after_name) = stat.rsplit_once(") ")?;
    let parent = parse_pid(after_name.split(' ').nth(1)?)?;
    Some(Process { id, parent })
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}
