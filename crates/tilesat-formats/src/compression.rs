//! gzip and xz: known by their first bytes when read, and by a file's name when written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};
use tilesat_model::limits::MAX_FILE_BYTES;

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

    let is_gzip = start.starts_with(GZIP);
    let is_xz = start == XZ;
    let input = Cursor::new(start).chain(input);
    if is_gzip {
        let member = Some(GzDecoder::new(input));
        Ok(Box::new(BufReader::new(GzipMembers { member })))
    } else if is_xz {
        let allows_several_streams = true;
        let reader = XzReader::new(input, allows_several_streams);
        Ok(Box::new(BufReader::new(reader)))
    } else {
        Ok(Box::new(input))
    }
}

/// The bytes of a file, unpacked if they are packed.
pub(crate) fn unpack_all(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if !is_packed(&bytes) {
        return Ok(bytes);
    }

    unpacked(bytes.as_slice())
        .and_then(|input| read_within_limit(input, None, MAX_FILE_BYTES))
        .map_err(|error| format!("cannot unpack this gzip or xz file: {error}"))
}

/// All that `reader` holds, unless that is more than `limit` bytes. A known `length` saves copying.
pub(crate) fn read_within_limit(
    reader: impl Read,
    length: Option<u64>,
    limit: usize,
) -> io::Result<Vec<u8>> {
    let expected = length.unwrap_or(0);
    if expected > limit as u64 {
        return Err(too_large(limit));
    }

    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

fn too_large(limit: usize) -> io::Error {
    let megabytes = limit >> 20;
    io::Error::other(format!(
        "larger than the limit of {megabytes} MB; use a smaller file"
    ))
}

/// Reads the members of a gzip file in turn. Like `gzip`, it skips the zeros that pad a file to a
/// whole block.
struct GzipMembers<R> {
    /// `None` at the end of the file.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }

            let has_more = skip_zeros(member.get_mut())?;
            if let Some(finished) = self.member.take()
                && has_more
            {
                self.member = Some(GzDecoder::new(finished.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Says whether anything follows the zeros.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        input.consume(zeros);
    }
}

/// A file's name without its `.gz` or `.xz`.
pub(crate) fn unpacked_name(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, "gz" | "xz" | "GZ" | "XZ")) => stem,
        _ => name,
    }
}

/// The first of `path`, `path.gz` and `path.xz` that exists.
pub fn find_packed(path: &Path) -> Option<PathBuf> {
    for ending in ["", ".gz", ".xz"] {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);

        let candidate = PathBuf::from(name);
        if candidate.exists() {
            return Some(candidate);
        }
    }
    None
}

/// Opens the file that [`find_packed`] finds, or standard input for `-`. It is not yet unpacked.
pub fn open_packed(path: &Path) -> io::Result<Box<dyn BufRead>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(find_packed(path).as_deref().unwrap_or(path))?;
    Ok(Box::new(BufReader::new(file)))
}

/// Passes what `fill` writes on to `output`, packed if `path` ends in `.gz` or `.xz`.
pub fn packing<T, E: From<io::Error>>(
    path: &Path,
    output: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let extension = path.extension().and_then(|ending| ending.to_str());
    match extension.map(str::to_ascii_lowercase).as_deref() {
        Some("gz") => {
            let mut packer = GzEncoder::new(output, flate2::Compression::default());
            let result = fill(&mut packer)?;
            packer.finish()?;
            Ok(result)
        }
        Some("xz") => {
            let mut packer = XzWriter::new(output, XzOptions::with_preset(XZ_PRESET))?;
            let result = fill(&mut packer)?;
            packer.finish()?;
            Ok(result)
        }
        _ => fill(output),
    }
}
