//! The bytes of a file, unpacked and turned from UTF-16 to UTF-8 as they are read, so that it is
//! never held whole.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::path::Path;
use std::thread::{self, JoinHandle};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::compression::{is_packed, unpacked};
use crate::decoding::needs_decoding;

type Bytes = Box<dyn BufRead + Send>;

pub(super) struct Stream {
    pub bytes: Bytes,
    /// Whether the file is UTF-16. Its faults then show as U+FFFD.
    pub is_utf16: bool,
    /// In a plain file of line feeds, a lone carriage return is only white space.
    pub carriage_return_ends_line: bool,
}

impl Stream {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut bytes = if path == Path::new("-") {
            buffered(io::stdin())
        } else {
            buffered(File::open(path)?)
        };
        let carriage_return_ends_line = needs_decoding(bytes.fill_buf()?);

        if is_packed(bytes.fill_buf()?) {
            bytes = buffered(Unpacking::start(bytes)?);
        }

        let utf16 = utf16_of(bytes.fill_buf()?);
        if utf16.is_some() {
            bytes = buffered(DecodeReaderBytesBuilder::new().encoding(utf16).build(bytes));
        }

        Ok(Self {
            bytes,
            is_utf16: utf16.is_some(),
            carriage_return_ends_line,
        })
    }
}

fn buffered(input: impl Read + Send + 'static) -> Bytes {
    Box::new(BufReader::new(input))
}

/// The byte order of a text that starts so, if it is UTF-16.
fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        _ if !needs_decoding(start) => None,
        [0xfe, 0xff, ..] | [0, ..] => Some(UTF_16BE),
        [0xff, 0xfe, ..] | [_, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

/// A file that a thread of its own unpacks, since the threads of a batch take turns to read.
struct Unpacking {
    output: PipeReader,
    thread: Option<JoinHandle<io::Result<u64>>>,
}

impl Unpacking {
    fn start(packed: Bytes) -> io::Result<Self> {
        let (output, mut pipe) = io::pipe()?;
        let unpack = move || io::copy(&mut unpacked(packed)?, &mut pipe);
        let thread = Some(thread::Builder::new().spawn(unpack)?);
        Ok(Self { output, thread })
    }
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.output.read(buffer)?;
        let is_at_end = length == 0 && !buffer.is_empty();
        if is_at_end
            && let Some(thread) = self.thread.take()
            && let Err(error) = thread.join().expect("unpacking does not panic")
        {
            let message = format!("cannot unpack this gzip or xz file: {error}");
            return Err(io::Error::other(message));
        }
        Ok(length)
    }
}
