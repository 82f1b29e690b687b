//! Small questions about paths, and errors that name one.

use std::io;
use std::path::Path;

/// Whether `path` is `-`.
pub(super) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Blames `path` for an error.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> io::Error + Copy {
    let name = if is_standard_output(path) {
        Path::new("standard output")
    } else {
        path
    };
    move |cause| {
        let message = format!("cannot write {}: {cause}", name.display());
        io::Error::new(cause.kind(), message)
    }
}

/// The folder that holds `path`, which for a bare name is the current one.
pub(super) fn parent_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
