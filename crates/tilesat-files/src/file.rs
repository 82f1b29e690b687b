//! Writing one file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Scratch, parent_of, unwritable};

/// Streams what `fill` writes to a temporary file, which takes the place of `path` only if all goes well.
///
/// `-` is standard output; that, a pipe, a device and a file that is open already are written directly. If a write
/// fails, that is the error, whatever `fill` made of the failure.
pub fn write_file<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = unwritable(path);
    if path == Path::new("-") {
        return stream(io::stdout().lock(), fill).map_err(failed)?;
    }
    #[cfg(unix)]
    if let Some(file) = crate::descriptor::open(path) {
        return stream(file.map_err(failed)?, fill).map_err(failed)?;
    }
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return stream(File::create(path).map_err(failed)?, fill).map_err(failed)?;
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let scratch = Scratch::new_in(parent_of(&target)).map_err(failed)?;
    let draft = scratch.path().join("draft");
    let file = File::create(&draft).map_err(failed)?;
    let result = stream(&file, fill).map_err(failed)??;
    existing
        .map_or(Ok(()), |existing| {
            file.set_permissions(existing.permissions())
        })
        .map_err(failed)?;
    file.sync_data()
        .and_then(|()| fs::rename(draft, target))
        .map_err(failed)?;
    Ok(result)
}

/// The outer error is the first write that failed.
fn stream<T, E>(
    sink: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> io::Result<Result<T, E>> {
    let mut writer = BufWriter::with_capacity(
        1 << 16,
        Watched {
            sink,
            failure: None,
        },
    );
    let result = fill(&mut writer);
    let flushed = if result.is_ok() {
        writer.flush()
    } else {
        Ok(())
    };
    writer
        .into_parts()
        .0
        .failure
        .map_or(flushed, Err)
        .map(|()| result)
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
