//! gzip and xz: known by their first bytes when read, and by a file's name when written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};

const GZIP: &[u8] = b"\x1f\x8b";
const XZ: &[u8] = b"\xfd7zXZ\0";
/// On DIMACS, xz's usual preset takes several times as long for little gain.
const XZ_PRESET: u32 = 3;

pub(crate) fn is_packed(start: &[u8]) -> bool {
    start.starts_with(GZIP) || start.starts_with(XZ)
}

/// What `input` holds, unpacked if it is packed.
pub fn unpacked<'a>(mut input: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut start = Vec::new();
    input
        .by_ref()
        .take(XZ.len() as u64)
        .read_to_end(&mut start)?;
    let (is_gzip, is_xz, input) = (
        start.starts_with(GZIP),
        start == XZ,
        Cursor::new(start).chain(input),
    );
    Ok(match (is_gzip, is_xz) {
        (true, _) => Box::new(BufReader::new(MultiGzDecoder::new(input))),
        (_, true) => Box::new(BufReader::new(XzReader::new(input, true))),
        _ => Box::new(input),
    })
}

/// The first of `path`, `path.gz` and `path.xz` that exists.
pub fn find_packed(path: &Path) -> Option<PathBuf> {
    let with = |ending: &str| PathBuf::from([path.as_os_str(), ending.as_ref()].join("".as_ref()));
    ["", ".gz", ".xz"]
        .map(with)
        .into_iter()
        .find(|path| path.exists())
}

/// Opens the file that [`find_packed`] finds, or standard input for `-`. It is not yet unpacked.
pub fn open_packed(path: &Path) -> io::Result<Box<dyn BufRead>> {
    match path == Path::new("-") {
        true => Ok(Box::new(io::stdin().lock())),
        false => Ok(Box::new(BufReader::new(File::open(
            find_packed(path).as_deref().unwrap_or(path),
        )?))),
    }
}

/// Passes what `fill` writes on to `output`, packed if `path` ends in `.gz` or `.xz`.
pub fn packing<T, E: From<io::Error>>(
    path: &Path,
    output: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    match path
        .extension()
        .and_then(|ending| ending.to_str())
        .map(str::to_ascii_lowercase)
        .as_deref()
    {
        Some("gz") => {
            let mut packer = GzEncoder::new(output, flate2::Compression::default());
            fill(&mut packer).and_then(|result| Ok(packer.finish().map(|_| result)?))
        }
        Some("xz") => {
            let mut packer = XzWriter::new(output, XzOptions::with_preset(XZ_PRESET))?;
            fill(&mut packer).and_then(|result| Ok(packer.finish().map(|_| result)?))
        }
        _ => fill(output),
    }
}
