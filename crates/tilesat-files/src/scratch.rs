//! Temporary folders, which are listed so that a signal need leave none behind.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

/// Every temporary path that exists now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end: removes all unfinished output, and blocks every thread that would write more.
pub fn abandon_unfinished() {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_dir_all(path));
    std::mem::forget(paths);
}

/// A temporary folder, removed when it is dropped or by [`abandon_unfinished`].
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes a new folder inside `parent`.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut paths = unfinished();
        let made = tempfile::Builder::new()
            .prefix(".tilesat-")
            .tempdir_in(parent);
        // The library's message would name the temporary folder, which means nothing to the user.
        let path = made
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => {
                    io::Error::other(format!("there is no folder {}", parent.display()))
                }
                kind => kind.into(),
            })?
            .keep();
        paths.push(path.clone());
        Ok(Self(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut paths = unfinished();
        _ = fs::remove_dir_all(&self.0);
        paths.retain(|path| *path != self.0);
    }
}
