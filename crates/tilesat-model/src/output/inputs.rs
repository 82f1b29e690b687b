//! Keeping a command from writing over a file that it reads. Instances name further files, so only their readers know.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use same_file::Handle;

use crate::Source;

/// The command's output, if it is an existing file.
static OUTPUT: OnceLock<(PathBuf, Handle)> = OnceLock::new();
/// The name under which that file was read.
static CLASH: OnceLock<String> = OnceLock::new();

/// From now on, [`write_file`](super::write_file) refuses `output` once it has been read as an input, by any name.
pub fn spare_inputs_from(output: &Path) {
    if let Some(handle) = regular_file(output).filter(|_| output != Path::new("-")) {
        _ = OUTPUT.set((output.to_owned(), handle));
    }
}

/// Notes that `source`, unless it is the value of a flag, was read from the file that it names.
pub fn note_source(source: &Source) {
    if source.first_line.is_some() {
        let is_standard_input = source.name == Source::name_of(Path::new("-"));
        note_input(Path::new(if is_standard_input { "-" } else { &source.name }));
    }
}

/// Notes that a word list is read, and with it any Hunspell affixes beside it.
pub fn note_word_list(path: &Path) {
    let unzipped = if path.extension().is_some_and(|end| end == "gz") { path.with_extension("") } else { path.into() };
    note_input(path);
    ["aff", "aff.gz", "AFF"].iter().for_each(|extension| note_input(&unzipped.with_extension(extension)));
}

fn note_input(path: &Path) {
    let Some((_, output)) = OUTPUT.get() else { return };
    let input = if path == Path::new("-") { Handle::stdin().ok() } else { regular_file(path) };
    if input.as_ref() == Some(output) {
        _ = CLASH.set(Source::name_of(path));
    }
}

/// To open a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Fails if `path` is an output that has been read.
pub(super) fn check(path: &Path) -> io::Result<()> {
    match CLASH.get().filter(|_| OUTPUT.get().is_some_and(|output| output.0 == path)) {
        Some(name) => Err(io::Error::other(format!("it is an input of this command ({name}); give -o another file"))),
        None => Ok(()),
    }
}
