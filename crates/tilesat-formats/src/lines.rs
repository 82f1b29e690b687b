//! A file of one instance a line, read as it arrives.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use crate::decoding::needs_decoding;
use crate::source::{read_within_limit, too_large};
use crate::{InputError, Source};
use tilesat_model::limits::MAX_FILE_BYTES;

/// The lines of a file that are not blank. A line that is not text is an error, and the rest go on.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    name: String,
    folder: PathBuf,
    number: usize,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let name = Source::name_of(path);
        let failed = |error| InputError::new(&name, error);
        let input: Box<dyn Read + Send> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(failed)?)
        };
        let mut reader: Box<dyn BufRead + Send> = Box::new(BufReader::new(input));
        if needs_decoding(reader.fill_buf().map_err(failed)?) {
            reader = Box::new(Cursor::new(
                Source::decode(&name, read_within_limit(reader, 0).map_err(failed)?)?.text,
            ));
        }
        Ok(Self {
            reader,
            name,
            folder: path.parent().unwrap_or(path).to_owned(),
            number: 0,
        })
    }

    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader
            .by_ref()
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let place = format!("{}:{}", self.name, self.number);
            let line = match self.read_line() {
                Ok(bytes) if bytes.is_empty() => return None,
                Ok(bytes) => Source::decode(place, bytes.trim_ascii_end().to_vec()),
                Err(error) => {
                    self.reader = Box::new(io::empty());
                    Err(InputError::new(place, error))
                }
            };
            if !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()) {
                let (name, folder, first_line) =
                    (self.name.clone(), self.folder.clone(), Some(self.number));
                return Some(line.map(|line| Source {
                    name,
                    folder,
                    first_line,
                    ..line
                }));
            }
        }
    }
}
