//! Files and folders that appear whole or not at all.

#[cfg(unix)]
mod descriptor;
mod inputs;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use inputs::{note_source, note_word_list, spare_inputs_from};

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", if path == Path::new("-") { Path::new("standard output") } else { path }.display())]
pub struct WriteError {
    /// What was to be written.
    pub path: PathBuf,
    /// Why it failed.
    pub cause: io::Error,
}

/// Every temporary path that exists now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every [`Scratch`] folder, and so all unfinished output, and ends the process.
pub fn abandon_and_exit(code: i32) -> ! {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_dir_all(path));
    std::process::exit(code)
}

/// A temporary folder, removed when it is dropped or by [`abandon_and_exit`].
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes a new folder inside `parent`.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut paths = unfinished();
        let made = tempfile::Builder::new().prefix(".tilesat-").tempdir_in(parent);
        // The library's message would name the temporary folder, which means nothing to the user.
        let path = made
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => io::Error::other(format!("there is no folder {}", parent.display())),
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

/// Streams what `fill` writes to a temporary file, which takes the place of `path` only if all goes well.
///
/// `-` is standard output; that, a pipe, a device and a file that is open already are written directly. If a write
/// fails, the result is a [`WriteError`], whatever `fill` made of the failure.
pub fn write_file<T, E: From<WriteError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = |cause| WriteError { path: path.to_owned(), cause };
    if path == Path::new("-") {
        return stream(io::stdout().lock(), fill).map_err(failed)?;
    }
    inputs::check(path).map_err(failed)?;
    #[cfg(unix)]
    if let Some(file) = descriptor::open(path) {
        return stream(file.map_err(failed)?, fill).map_err(failed)?;
    }
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return stream(File::create(path).map_err(failed)?, fill).map_err(failed)?;
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let scratch = Scratch::new_in(parent_of(&target)).map_err(failed)?;
    let draft = scratch.path().join("draft");
    let file = File::create(&draft).map_err(failed)?;
    let result = stream(&file, fill).map_err(failed)??;
    existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions())).map_err(failed)?;
    file.sync_data().and_then(|()| fs::rename(draft, target)).map_err(failed)?;
    Ok(result)
}

/// Has `fill` write into a temporary folder, whose contents appear at `path` only if all goes well.
///
/// If `path` exists, `may_replace` must accept the name of everything in it, and those files are then removed.
pub fn write_directory<T, E: From<WriteError>>(
    path: &Path,
    may_replace: impl Fn(&str) -> bool,
    fill: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<T, E> {
    let failed = |cause| WriteError { path: path.to_owned(), cause };
    let old = replaceable_files(path, may_replace)?;
    let parent = if old.is_some() { path } else { parent_of(path) };
    let scratch = fs::create_dir_all(parent).and_then(|()| Scratch::new_in(parent)).map_err(failed)?;
    let draft = scratch.path().join("draft");
    fs::create_dir(&draft).map_err(failed)?;
    let result = fill(&draft)?;
    let _no_exit_midway = unfinished();
    match old {
        // The folder itself stays: it may be the current one, or a mount point.
        Some(old) => old.iter().try_for_each(fs::remove_file).and_then(|()| move_contents(&draft, path)),
        None => fs::rename(&draft, path),
    }
    .map_err(failed)?;
    Ok(result)
}

/// The files that [`write_directory`] would remove, or `None` if there is no folder yet. Fails if it would refuse.
pub fn replaceable_files(path: &Path, may_replace: impl Fn(&str) -> bool) -> Result<Option<Vec<PathBuf>>, WriteError> {
    let check = |entry: io::Result<fs::DirEntry>| {
        let entry = entry?;
        let name = entry.file_name();
        if entry.file_type()?.is_dir() || !name.to_str().is_some_and(&may_replace) {
            return Err(io::Error::other(format!("it already holds {name:?}; name a new or empty folder")));
        }
        Ok(entry.path())
    };
    match fs::read_dir(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        entries => entries.and_then(|entries| entries.map(check).collect()).map(Some),
    }
    .map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    let entries: Vec<_> = fs::read_dir(from)?.collect::<io::Result<_>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), to.join(entry.file_name())))
}

fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The outer error is the first write that failed.
fn stream<T, E>(sink: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> io::Result<Result<T, E>> {
    let mut writer = BufWriter::with_capacity(1 << 16, Watched { sink, failure: None });
    let result = fill(&mut writer);
    let flushed = if result.is_ok() { writer.flush() } else { Ok(()) };
    writer.into_parts().0.failure.map_or(flushed, Err).map(|()| result)
}

/// Keeps the first failure of its sink.
struct Watched<W> {
    sink: W,
    failure: Option<io::Error>,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| {
            let kind = error.kind();
            if kind != io::ErrorKind::Interrupted {
                self.failure.get_or_insert(error);
            }
            kind.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
