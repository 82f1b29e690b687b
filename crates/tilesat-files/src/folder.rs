//! Adding files to a folder that may hold the user's own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::scratch::unfinished;
use crate::{Scratch, parent_of, unwritable};

/// The error for a file that is in the way.
pub fn occupied(folder: &Path, name: &str) -> io::Error {
    unwritable(folder)(io::Error::other(format!(
        "it already holds {name:?}; name a new or empty folder"
    )))
}

/// Whether there is anything at `path`, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Files that are being written, out of sight.
pub struct Draft {
    /// Where they are.
    pub path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// A new file, whose errors name the place where it was to go.
    pub fn create(&self, name: &str) -> io::Result<impl Write + use<>> {
        let destination = self.destination.join(name);
        Ok(DraftFile {
            file: File::create(self.path.join(name)).map_err(unwritable(&destination))?,
            destination,
        })
    }
}

struct DraftFile {
    file: File,
    destination: PathBuf,
}

impl Write for DraftFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .map_err(unwritable(&self.destination))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Has `fill` write a draft, whose files join `folder` and replace those in `old` only if all goes well.
pub fn add_files<T, E: From<io::Error>>(
    folder: &Path,
    old: &[PathBuf],
    fill: impl FnOnce(&Draft) -> Result<T, E>,
) -> Result<T, E> {
    let (failed, exists) = (unwritable(folder), folder.is_dir());
    let parent = if exists { folder } else { parent_of(folder) };
    let scratch = fs::create_dir_all(parent)
        .and_then(|()| Scratch::new_in(parent))
        .map_err(failed)?;
    let draft = Draft {
        path: scratch.path().join("draft"),
        destination: folder.to_owned(),
    };
    fs::create_dir(&draft.path).map_err(failed)?;
    let result = fill(&draft)?;
    let _no_exit_midway = unfinished();
    if !exists {
        return Ok(fs::rename(&draft.path, folder)
            .map(|()| result)
            .map_err(failed)?);
    }
    let entries = fs::read_dir(&draft.path)
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .map_err(failed)?;
    let target = |entry: &fs::DirEntry| folder.join(entry.file_name());
    if let Some(entry) = entries
        .iter()
        .find(|entry| is_taken(&target(entry)) && !old.contains(&target(entry)))
    {
        return Err(occupied(folder, &entry.file_name().to_string_lossy()).into());
    }
    old.iter().try_for_each(fs::remove_file).map_err(failed)?;
    entries
        .iter()
        .try_for_each(|entry| fs::rename(entry.path(), target(entry)))
        .map_err(failed)?;
    Ok(result)
}
