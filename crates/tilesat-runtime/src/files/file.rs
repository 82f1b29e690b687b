//! Writing one file: a draft is written beside it, and renamed over it once it is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::Path;

#[cfg(unix)]
use super::descriptor::Descriptor;
use super::paths::{is_standard_output, parent_of, unwritable};
use super::scratch::Scratch;

const BUFFER_BYTES: usize = 1 << 16;

/// Streams what `fill` writes to a temporary file, which takes the place of `path` only if all goes
/// well.
///
/// `-` is standard output; that, a pipe, a device and a file that is open already are written
/// directly. If a write fails, that is the error, whatever `fill` made of the failure.
pub fn write_file<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = unwritable(path);
    if is_standard_output(path) {
        return stream(io::stdout().lock(), path, fill);
    }
    #[cfg(unix)]
    if let Some(descriptor) = Descriptor::behind(path) {
        return stream(descriptor.open().map_err(failed)?, path, fill);
    }

    match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => {
            stream(File::create(path).map_err(failed)?, path, fill)
        }
        existing => replace(path, existing.ok(), fill),
    }
}

/// Writes a draft, and renames it. A link is followed, and the permissions of an `existing` file
/// are kept.
fn replace<T, E: From<io::Error>>(
    path: &Path,
    existing: Option<Metadata>,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = unwritable(path);
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let scratch = Scratch::new_in(parent_of(&target)).map_err(failed)?;
    let draft = scratch.path().join("draft");

    let file = File::create(&draft).map_err(failed)?;
    let result = stream(&file, path, fill)?;

    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())
            .map_err(failed)?;
    }
    file.sync_data().map_err(failed)?;
    fs::rename(draft, target).map_err(failed)?;
    Ok(result)
}

/// Has `fill` write to `sink`. The first write that fails is blamed on `path`, and comes before any
/// error of `fill`.
fn stream<T, E: From<io::Error>>(
    sink: impl Write,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let recorder = FailureRecorder {
        sink,
        failure: None,
    };
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, recorder);
    let result = fill(&mut writer);
    let flushed = if result.is_ok() {
        writer.flush()
    } else {
        Ok(())
    };

    // Dropping the writer would flush what a failed `fill` has left in the buffer.
    let (recorder, _unwritten) = writer.into_parts();
    if let Some(failure) = recorder.failure.or(flushed.err()) {
        return Err(unwritable(path)(failure).into());
    }
    result
}

/// Keeps the first failure of its sink.
struct FailureRecorder<W> {
    sink: W,
    failure: Option<io::Error>,
}

impl<W: Write> Write for FailureRecorder<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| {
            let kind = error.kind();
            // An interrupted write is tried again.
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
