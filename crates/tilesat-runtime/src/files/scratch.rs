//! Temporary folders, which are listed so that a signal need leave none behind.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

/// Every temporary path that exists now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn lock_unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end: removes all unfinished output, and blocks every thread that
/// would write more.
pub fn abandon_unfinished() {
    let paths = lock_unfinished();
    for path in paths.iter() {
        remove_if_possible(path);
    }
    // The lock is never released.
    std::mem::forget(paths);
}

/// Nothing can be done about a failure to tidy up, so it is ignored.
fn remove_if_possible(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}

/// A temporary folder, removed when it is dropped or by [`abandon_unfinished`].
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    /// Makes a new folder inside `parent`.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut paths = lock_unfinished();
        let made = tempfile::Builder::new()
            .prefix(".tilesat-")
            .tempdir_in(parent);

        // The library's message would name the temporary folder, which means nothing to the user.
        let folder = made.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                io::Error::other(format!("there is no folder {}", parent.display()))
            }
            kind => kind.into(),
        })?;

        let path = folder.keep();
        paths.push(path.clone());
        Ok(Self { path })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut paths = lock_unfinished();
        remove_if_possible(&self.path);
        paths.retain(|path| *path != self.path);
    }
}
