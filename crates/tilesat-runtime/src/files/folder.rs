//! Adding files to a folder that may hold the user's own.
//!
//! All are written in a scratch folder first. That becomes the folder if there is none, and else
//! its files are moved in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::paths::{parent_of, unwritable};
use super::scratch::{Scratch, lock_unfinished};

/// The free space is looked at whenever a file has grown by this much.
const BYTES_BETWEEN_CHECKS: u64 = 32 << 20;
/// A file that large leaves this much of the disk to other programs.
const RESERVED_BYTES: u64 = 128 << 20;

/// The error for a file that is in the way.
pub fn occupied(folder: &Path, name: &str) -> io::Error {
    let problem = format!("it already holds {name:?}; name a new or empty folder");
    unwritable(folder)(io::Error::other(problem))
}

/// Whether there is anything at `path`, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Files that are being written, out of sight.
pub struct DraftFolder {
    /// Where they are.
    pub path: PathBuf,
    destination: PathBuf,
}

impl DraftFolder {
    /// A new file, whose errors name the place where it was to go.
    pub fn create(&self, name: &str) -> io::Result<impl Write + use<>> {
        let destination = self.destination.join(name);
        let file = File::create(self.path.join(name)).map_err(unwritable(&destination))?;
        Ok(DraftFile {
            file,
            destination,
            unchecked_bytes: 0,
        })
    }

    /// Removes a file that is not wanted after all.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path.join(name)).map_err(unwritable(&self.destination.join(name)))
    }
}

struct DraftFile {
    file: File,
    destination: PathBuf,
    /// What has been written since the free space was last looked at.
    unchecked_bytes: u64,
}

impl DraftFile {
    /// Fails if the disk is nearly full.
    fn make_room(&mut self, bytes: usize) -> io::Result<()> {
        self.unchecked_bytes += bytes as u64;
        if self.unchecked_bytes < BYTES_BETWEEN_CHECKS {
            return Ok(());
        }

        self.unchecked_bytes = 0;
        if free_bytes(&self.file).is_some_and(|free| free < RESERVED_BYTES) {
            let problem = "it would fill the disk; name a folder on a larger one";
            return Err(io::Error::new(io::ErrorKind::StorageFull, problem));
        }
        Ok(())
    }
}

#[cfg(unix)]
fn free_bytes(file: &File) -> Option<u64> {
    let disk = rustix::fs::fstatvfs(file).ok()?;
    // Some file systems report no size at all.
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}

impl Write for DraftFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.make_room(bytes.len())
            .and_then(|()| self.file.write(bytes))
            .map_err(unwritable(&self.destination))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Has `fill` write a draft, whose files join `folder` and replace those in `old` only if all goes
/// well.
pub fn add_files<T, E: From<io::Error>>(
    folder: &Path,
    old: &[PathBuf],
    fill: impl FnOnce(&DraftFolder) -> Result<T, E>,
) -> Result<T, E> {
    let failed = unwritable(folder);
    let exists = folder.is_dir();
    let parent = if exists { folder } else { parent_of(folder) };
    fs::create_dir_all(parent).map_err(failed)?;
    let scratch = Scratch::new_in(parent).map_err(failed)?;

    let draft = DraftFolder {
        path: scratch.path().join("draft"),
        destination: folder.to_owned(),
    };
    fs::create_dir(&draft.path).map_err(failed)?;
    let result = fill(&draft)?;

    // While this lock is held, a signal cannot end the process with only some of the files in
    // place.
    let _lock = lock_unfinished();
    if exists {
        move_files(&draft.path, folder, old)?;
    } else {
        fs::rename(&draft.path, folder).map_err(failed)?;
    }
    Ok(result)
}

/// Removes `old`, and moves the files of `draft` into `folder`. It changes nothing if any other
/// file is in the way.
fn move_files(draft: &Path, folder: &Path, old: &[PathBuf]) -> io::Result<()> {
    let failed = unwritable(folder);
    let mut names = Vec::new();
    for entry in fs::read_dir(draft).map_err(failed)? {
        names.push(entry.map_err(failed)?.file_name());
    }

    for name in &names {
        let target = folder.join(name);
        if is_taken(&target) && !old.contains(&target) {
            return Err(occupied(folder, &name.to_string_lossy()));
        }
    }

    for path in old {
        fs::remove_file(path).map_err(failed)?;
    }
    for name in &names {
        fs::rename(draft.join(name), folder.join(name)).map_err(failed)?;
    }
    Ok(())
}
