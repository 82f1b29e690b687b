//! Where there are no process groups, only the child itself is killed.

use std::process::{Child, Command};

pub(super) fn isolate(_: &mut Command) {}

pub(super) fn has_exited(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

pub(super) struct ProcessTree;

impl ProcessTree {
    pub(super) fn of(_: &Child) -> Self {
        Self
    }

    pub(super) fn find_descendants(&mut self) {}

    pub(super) fn ask_to_end(&self) -> bool {
        false
    }

    pub(super) fn kill(&self) {}
}
