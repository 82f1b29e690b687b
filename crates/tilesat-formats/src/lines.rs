//! A file of one instance a line, read as it arrives.
//!
//! Only one line is held at a time, and only up to a limit. A longer line is an error, and the rest
//! go on.

mod stream;

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use tilesat_model::limits::MAX_FILE_BYTES;

use crate::error::InputError;
use crate::source::Source;
use stream::Stream;

/// However small the memory limit, a line may be this long.
const ALWAYS_ALLOWED_BYTES: usize = 1 << 20;

/// The lines of a file that are not blank. A line that is too long or not text is an error, and the
/// rest go on.
pub struct Lines {
    stream: Stream,
    name: String,
    folder: PathBuf,
    /// The number of the line that was read last, from 1.
    number: usize,
    /// The most bytes in a line.
    longest: usize,
    left_over: LeftOver,
}

/// What may be left of the line that was read last. It is skipped later, so that no answer waits
/// for more input.
#[derive(Clone, Copy, PartialEq)]
enum LeftOver {
    Nothing,
    /// The second half of CRLF.
    LineFeed,
    /// The rest of a line that was too long.
    Tail,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let name = Source::name_of(path);
        let stream = Stream::open(path).map_err(|error| InputError::new(&name, error))?;
        Ok(Self {
            stream,
            name,
            folder: path.parent().unwrap_or(path).to_owned(),
            number: 0,
            longest: MAX_FILE_BYTES,
            left_over: LeftOver::Nothing,
        })
    }

    /// Makes an error of each line that would take over half of this much memory, leaving room for
    /// its instance.
    #[must_use]
    pub fn within_memory(self, bytes: u64) -> Self {
        let half = usize::try_from(bytes / 2).unwrap_or(usize::MAX);
        Self {
            longest: half.clamp(ALWAYS_ALLOWED_BYTES, MAX_FILE_BYTES),
            ..self
        }
    }

    /// The next line with its line end, or nothing at the end of the file. It stops short once the
    /// line is too long.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while line.len() <= self.longest {
            let buffer = match self.stream.bytes.fill_buf() {
                Ok([]) => return Ok(line),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if self.left_over == LeftOver::LineFeed {
                let skipped = usize::from(buffer[0] == b'\n');
                self.stream.bytes.consume(skipped);
                self.left_over = LeftOver::Nothing;
                continue;
            }

            let end = if self.stream.carriage_return_ends_line {
                memchr::memchr2(b'\n', b'\r', buffer)
            } else {
                memchr::memchr(b'\n', buffer)
            };
            let length = end.map_or(buffer.len(), |end| end + 1);
            let is_tail = self.left_over == LeftOver::Tail;
            if !is_tail {
                line.extend_from_slice(&buffer[..length]);
            }
            if let Some(end) = end {
                self.left_over = match buffer[end] {
                    b'\r' => LeftOver::LineFeed,
                    _ => LeftOver::Nothing,
                };
            }
            self.stream.bytes.consume(length);

            if end.is_some() && !is_tail {
                return Ok(line);
            }
        }

        self.left_over = LeftOver::Tail;
        Ok(line)
    }

    fn source_of(&self, mut line: Vec<u8>) -> Result<Source, InputError> {
        if line.len() > self.longest {
            return Err(InputError::new(self.place(), self.too_long()));
        }

        line.truncate(line.trim_ascii_end().len());
        let text = Source::decode(self.place(), line)?.text;
        if self.stream.is_utf16 && text.contains(char::REPLACEMENT_CHARACTER) {
            let message = "the line is not UTF-16; save the file again as UTF-8";
            return Err(InputError::new(self.place(), message));
        }

        Ok(Source {
            name: self.name.clone(),
            text,
            folder: self.folder.clone(),
            first_line: Some(self.number),
        })
    }

    fn too_long(&self) -> String {
        let megabytes = self.longest >> 20;
        if self.longest == MAX_FILE_BYTES {
            format!("the line is larger than the limit of {megabytes} MB; give one instance a line")
        } else {
            format!(
                "the line is larger than {megabytes} MB, too much for the memory limit; raise \
                 --memory-limit"
            )
        }
    }

    fn place(&self) -> String {
        format!("{}:{}", self.name, self.number)
    }
}

impl Iterator for Lines {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let line = match self.read_line() {
                Ok(line) if line.is_empty() => return None,
                Ok(line) => self.source_of(line),
                Err(error) => {
                    // Nothing can be read past this fault, so the file ends here.
                    self.stream.bytes = Box::new(io::empty());
                    Err(InputError::new(self.place(), error))
                }
            };

            let is_blank = line.as_ref().is_ok_and(|line| line.text.trim().is_empty());
            if !is_blank {
                return Some(line);
            }
        }
    }
}
