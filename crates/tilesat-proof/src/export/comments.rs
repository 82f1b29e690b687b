//! Keys and values in DIMACS comments.
//!
//! Each line is `c key: value`. A long value is JSON, cut into pieces on lines that repeat the key.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use serde::de::DeserializeOwned;
use tilesat_cnf::dimacs::ParseError;

/// Far below the line limit of any solver or checker.
const PIECE_BYTES: usize = 200;
/// The line that an error about a missing key names.
const FIRST_LINE: u64 = 1;

/// Writes compact `json` as the value of `key`.
pub(super) fn write_json(output: &mut dyn Write, key: &str, json: &str) -> io::Result<()> {
    for piece in escape_for_comment(json).as_bytes().chunks(PIECE_BYTES) {
        write!(output, "c {key}: ")?;
        output.write_all(piece)?;
        writeln!(output)?;
    }
    Ok(())
}

/// The same compact JSON in printable ASCII with no space, which could be lost at the end of a
/// piece, and no `--`, which CaDiCaL would obey as an option. All of these occur only inside
/// strings, where they can be escaped.
pub(super) fn escape_for_comment(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        let is_second_dash = character == '-' && escaped.ends_with('-');
        if character.is_ascii_graphic() && !is_second_dash {
            escaped.push(character);
            continue;
        }

        for unit in character.encode_utf16(&mut [0; 2]) {
            write!(escaped, "\\u{unit:04x}").expect("a string takes any text");
        }
    }
    escaped
}

/// The values in a file's comments.
pub(super) struct CommentFields<'a> {
    by_key: BTreeMap<&'a str, CommentField>,
}

struct CommentField {
    first_line: u64,
    /// All its pieces, joined.
    value: String,
}

impl<'a> CommentFields<'a> {
    /// Each of `comments` comes after the number of its line.
    pub fn new(comments: &'a [(u64, String)]) -> Self {
        let mut by_key = BTreeMap::new();
        for (line, comment) in comments {
            if let Some((key, piece)) = comment.split_once(':') {
                let field = by_key.entry(key).or_insert(CommentField {
                    first_line: *line,
                    value: String::new(),
                });
                field.value.push_str(piece.trim_start());
            }
        }
        Self { by_key }
    }

    /// The value of a key that may be missing.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.by_key.get(key).map(|field| field.value.as_str())
    }

    /// The value of a key that must be there.
    pub fn text(&self, key: &str) -> Result<&str, ParseError> {
        self.get(key).ok_or_else(|| ParseError::Malformed {
            line: FIRST_LINE,
            problem: format!(
                "the header has no \"c {key}:\" line, so this is not a file as tilesat wrote it"
            ),
        })
    }

    pub fn json<T: DeserializeOwned>(&self, key: &str) -> Result<T, ParseError> {
        serde_json::from_str(self.text(key)?).map_err(|error| self.error(key, error))
    }

    /// An error in the value of `key`.
    pub fn error(&self, key: &str, problem: impl Display) -> ParseError {
        let field = self.by_key.get(key);
        ParseError::Malformed {
            line: field.map_or(FIRST_LINE, |field| field.first_line),
            problem: format!("{key}: {problem}"),
        }
    }
}
