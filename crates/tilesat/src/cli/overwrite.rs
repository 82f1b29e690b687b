//! Keeping a command from writing over a file that it reads.

use std::io;
use std::path::Path;

use same_file::Handle;

use crate::Result;
use crate::input::Source;

/// Fails if `output` is one of `inputs` (`-` for standard input), by any name.
pub fn spare(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    // To open a named pipe would wait for its other end.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(written) = file(output).filter(|_| output != Path::new("-")) else {
        return Ok(());
    };
    let read = |path: &Path| {
        if path == Path::new("-") {
            Handle::stdin().ok()
        } else {
            file(path)
        }
    };
    let Some(input) = inputs
        .into_iter()
        .find(|input| read(input.as_ref()).as_ref() == Some(&written))
    else {
        return Ok(());
    };
    let (output, input) = (output.display(), Source::name_of(input.as_ref()));
    Err(io::Error::other(format!(
        "cannot write {output}: it is an input of this command ({input}); write somewhere else"
    ))
    .into())
}
