//! Keeps a command from writing over a file that it reads.

use std::path::Path;

use same_file::Handle;

use super::exit::bad_input;
use crate::Result;
use crate::input::Source;

/// Fails if `output` is one of `inputs` (`-` for standard input), by any name.
pub fn refuse_overwrite(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    if output == Path::new("-") {
        return Ok(());
    }
    let Some(output_handle) = handle_of_file(output) else {
        return Ok(());
    };

    for input in inputs {
        let input = input.as_ref();
        if handle_of_input(input).as_ref() == Some(&output_handle) {
            return Err(bad_input(format!(
                "cannot write {}: it is an input of this command ({}); write somewhere else",
                output.display(),
                Source::name_of(input)
            )));
        }
    }
    Ok(())
}

fn handle_of_input(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        Handle::stdin().ok()
    } else {
        handle_of_file(path)
    }
}

/// Only a regular file is opened, since to open a named pipe would wait for its other end.
fn handle_of_file(path: &Path) -> Option<Handle> {
    if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}
