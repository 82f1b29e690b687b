//! Text from a file or a flag, in whatever encoding it was saved, and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tilesat_model::limits::{MAX_ANSWER_BYTES, MAX_FILE_BYTES};

use crate::compression::read_within_limit;
use crate::decoding::{DecodedText, decode};
use crate::error::InputError;

/// A text, and where it came from.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The text. Lines read from a file end in a bare line feed.
    pub text: String,
    /// The folder that paths in the text are relative to.
    pub folder: PathBuf,
    /// The line of its file on which the text starts, counted from 1; `None` for the value of a
    /// flag.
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
        Self::read_up_to(path, MAX_FILE_BYTES)
    }

    /// As [`read`](Self::read), for an answer, which may be larger.
    pub fn read_answer(path: &Path) -> Result<Self, InputError> {
        Self::read_up_to(path, MAX_ANSWER_BYTES)
    }

    fn read_up_to(path: &Path, limit: usize) -> Result<Self, InputError> {
        let source = Self::decode(Self::name_of(path), read_bytes(path, limit)?)?;
        Ok(Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            ..source
        })
    }

    /// Reads the rest of something called `name`.
    pub fn read_from(name: &str, reader: io::Result<impl Read>) -> Result<Self, InputError> {
        let bytes = reader
            .and_then(|reader| read_within_limit(reader, None, MAX_FILE_BYTES))
            .map_err(|error| InputError::new(name, error))?;
        Self::decode(name, bytes)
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
        let DecodedText { text, guess } =
            decode(bytes, None).map_err(|message| InputError::new(&name, message))?;

        if let Some(guess) = guess {
            log::warn!(
                "{name} is not UTF-8, and was read as {}; if that is wrong, save it as UTF-8",
                guess.name()
            );
        }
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

    /// Whether the text stands in a file, rather than after a flag.
    pub(crate) fn is_from_a_file(&self) -> bool {
        self.first_line.is_some()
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

        let offset = offset.min(self.text.len());
        let before = String::from_utf8_lossy(&self.text.as_bytes()[..offset]);
        let line = first_line + before.matches('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        InputError::new(format!("{}:{line}:{column}", self.name), message)
    }
}

/// The byte of `text` at which `part` starts. It must be a slice of `text`.
pub(crate) fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, InputError> {
    let bytes = if path == Path::new("-") {
        read_within_limit(io::stdin().lock(), None, limit)
    } else {
        read_file(path, limit)
    };
    bytes.map_err(|error| InputError::new(Source::name_of(path), error))
}

fn read_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_within_limit(file, Some(length), limit)
}
