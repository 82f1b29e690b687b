//! Reading and writing a whole instance.
//!
//! Reading has two steps. First the fields are gathered, from a document, from flags or from a
//! builder. Then the puzzle's reader turns them into a puzzle, and makes every check.

pub(crate) mod board;
mod builder;
mod clauses;
mod demand;
mod document;
mod game;
mod hand;
mod interlock;
mod puzzle;
mod saved_game;
mod shape;
mod table;
mod tiles;
mod unknown_cells;
mod word_list;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tilesat_model::Puzzle;

use crate::error::InputError;
use crate::fields::{self, PuzzleKind};
use crate::source::Source;
use crate::values::writing::{write_optional, write_unless_empty};
use crate::values::{FORMAT_VERSION, Field, Fields};
use crate::word_cache::WordCache;
pub use builder::PuzzleBuilder;
pub use document::Override;

/// A puzzle, with what travels beside it.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The user's label, which the answer repeats.
    pub id: Option<serde_json::Value>,
    /// The problem that a reduction made this puzzle from. Solving never sees it.
    pub source: Option<serde_json::Value>,
    /// The question itself.
    pub puzzle: Puzzle,
}

impl From<Puzzle> for Instance {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            id: None,
            source: None,
            puzzle,
        }
    }
}

impl Instance {
    /// Reads an instance from JSON text. Messages call it `name`, and its paths are relative to the
    /// current folder.
    pub fn from_json(name: &str, json: &str) -> Result<Self, InputError> {
        Self::read(Some(&Source::new(name, json)), &[], &WordCache::default())
    }

    /// Reads the instance in `source`, if there is one, with `overrides` in place of its fields.
    ///
    /// When an override gives a goal of 2048, `source` may also be a typed board, or a game that
    /// the original saved.
    pub fn read(
        source: Option<&Source>,
        overrides: &[Override],
        cache: &WordCache,
    ) -> Result<Self, InputError> {
        let fields = document::gather_fields(source, overrides)?;
        Ok(Self {
            puzzle: puzzle::read(&fields, source, cache)?,
            id: fields.read("id", Field::value)?,
            source: fields.read("source", Field::value)?,
        })
    }

    /// Reads the instance in a formula's header or a certificate. Its words were folded when it was
    /// written, perhaps by other rules than today's, so they are folded again only if it says so.
    #[doc(hidden)]
    pub fn read_stored(source: &Source) -> Result<Self, InputError> {
        let hand_keys = fields::keys(|field| field.applies_to(PuzzleKind::Bananagrams));

        let mut overrides = Vec::new();
        if let Ok(fields) = Fields::of(&Field::whole("", source), &hand_keys)
            && fields.has("words")
            && !fields.has("case_sensitive")
        {
            overrides.push(Override {
                key: "case_sensitive",
                value: Source::flag("", "true"),
            });
        }
        Self::read(Some(source), &overrides, &WordCache::default())
    }

    /// The instance as one line of JSON that names no other file, and reads back as the same
    /// instance.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_optional(&mut map, "id", self.id.as_ref())?;
        write_optional(&mut map, "title", self.puzzle.title())?;

        match &self.puzzle {
            Puzzle::Bananagrams(hand) => hand::write(hand, &mut map)?,
            Puzzle::Game2048(game) => game::write(game, &mut map)?,
        }
        write_unless_empty(&mut map, "clauses", self.puzzle.clauses())?;

        write_optional(&mut map, "source", self.source.as_ref())?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        map.end()
    }
}
