//! Text from a file or a flag, in whatever encoding it was saved, and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::decoding::{declared_text, guess_encoding, unzip};
use tilesat_model::limits::MAX_FILE_BYTES;

/// Input that cannot be used, and where the trouble is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct InputError {
    place: String,
    message: String,
}

impl InputError {
    /// `place` is a file or a flag, with a line and a column if they are known.
    pub fn new(place: impl Display, message: impl Display) -> Self {
        Self {
            place: place.to_string(),
            message: message.to_string(),
        }
    }
}

/// A text, and where it came from.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The text. Lines read from a file end in a bare line feed.
    pub text: String,
    /// The folder that paths in the text are relative to.
    pub folder: PathBuf,
    /// The line of its file on which the text starts, counted from 1; `None` for the value of a flag.
    pub first_line: Option<usize>,
}

impl Source {
    /// The whole text of something called `name`, whose paths are relative to the current folder.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            folder: PathBuf::new(),
            first_line: Some(1),
        }
    }

    /// The value of a flag.
    pub fn flag(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            first_line: None,
            ..Self::new(name, text)
        }
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = Self::decode(Self::name_of(path), read_bytes(path)?)?;
        Ok(Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            ..source
        })
    }

    /// Reads the rest of something called `name`.
    pub fn read_from(name: &str, reader: io::Result<impl Read>) -> Result<Self, InputError> {
        let bytes = reader.and_then(|reader| read_within_limit(reader, 0));
        Self::decode(name, bytes.map_err(|error| InputError::new(name, error))?)
    }

    /// What messages call the file at `path`.
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        }
    }

    /// Decodes Unicode, or else the likeliest older encoding; gzipped or not, with any line ends.
    pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, InputError> {
        let name = name.into();
        let declared = unzip(bytes)
            .and_then(|bytes| declared_text(bytes, None))
            .map_err(|message| InputError::new(&name, message))?;

        let text = match declared {
            Ok(text) => text,
            Err(bytes) => {
                let guess = guess_encoding(&bytes);
                log::warn!(
                    "{name} is not UTF-8, and was read as {}; if that is wrong, save it as UTF-8",
                    guess.name()
                );
                let (text, _had_errors) = guess.decode_without_bom_handling(&bytes);
                text.into_owned()
            }
        };
        Ok(Self::new(name, text).with_line_feeds())
    }

    pub(crate) fn with_line_feeds(self) -> Self {
        if !self.text.contains('\r') {
            return self;
        }
        Self {
            text: self.text.replace("\r\n", "\n").replace('\r', "\n"),
            ..self
        }
    }

    /// An error about the text as a whole.
    pub fn error(&self, message: impl Display) -> InputError {
        InputError::new(&self.name, message)
    }

    /// An error at a byte of the text.
    pub fn error_at(&self, offset: usize, message: impl Display) -> InputError {
        let Some(first_line) = self.first_line else {
            return self.error(message);
        };
        let before = String::from_utf8_lossy(&self.text.as_bytes()[..offset.min(self.text.len())]);
        let line = first_line + before.matches('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        InputError::new(format!("{}:{line}:{column}", self.name), message)
    }
}

/// The start of a value, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).collect();
    format!(
        "{shown:?}{}",
        if shown.len() < text.len() { "..." } else { "" }
    )
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "larger than the limit of {} MB; use a smaller file",
        MAX_FILE_BYTES >> 20
    ))
}

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    let bytes = if path == Path::new("-") {
        read_within_limit(io::stdin().lock(), 0)
    } else {
        File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len()))
    };
    bytes.map_err(|error| InputError::new(Source::name_of(path), error))
}

/// All that `reader` holds, unless that is more than a file may be. `expected` is its length, or 0 if that is unknown.
pub(crate) fn read_within_limit(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    if expected > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
