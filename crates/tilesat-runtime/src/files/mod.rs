//! Files and folders that appear whole or not at all.

#[cfg(unix)]
mod descriptor;
mod file;
mod folder;
mod scratch;

use std::io;
use std::path::Path;

pub use file::write_file;
pub use folder::{Draft, add_files, is_taken, occupied};
pub use scratch::{Scratch, abandon_unfinished};

/// Blames `path` for an error.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> io::Error + Copy {
    let name = if path == Path::new("-") {
        Path::new("standard output")
    } else {
        path
    };
    move |cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot write {}: {cause}", name.display()),
        )
    }
}

/// The folder that holds `path`, which for a bare name is the current one.
fn parent_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
