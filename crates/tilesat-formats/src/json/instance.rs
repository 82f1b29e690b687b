//! Reading and writing a whole instance.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tilesat_model::Puzzle;

use super::fields::{Field, Fields, optional};
use super::{FORMAT_VERSION, clauses, game, hand};
use crate::{InputError, Source, WordCache};

const COMMON_KEYS: [&str; 6] = ["clauses", "puzzle", "version", "id", "source", "$schema"];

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

/// A value that takes the place of an instance's field, as JSON or as a person would type it.
#[derive(Clone, Debug)]
pub struct Override {
    /// The field's key.
    pub key: &'static str,
    /// Its new value.
    pub value: Source,
}

impl Override {
    /// A goal replaces any other goal, and a word list any other list.
    fn put_into<'a>(&'a self, fields: &mut Fields<'a>) {
        let rivals = [&game::GOALS[..], &hand::WORD_SOURCES]
            .into_iter()
            .find(|keys| keys.contains(&self.key));

        // A path is text, even if it opens with a bracket.
        let field = if self.key == "dictionary" {
            Field::typed(self.key, &self.value)
        } else {
            Field::whole(self.key, &self.value)
        };
        fields.replace(rivals.unwrap_or_default(), field);
    }
}

impl Instance {
    /// Reads an instance from JSON text. Messages call it `name`, and its paths are relative to the current folder.
    pub fn from_json(name: &str, json: &str) -> Result<Self, InputError> {
        Self::read(Some(&Source::new(name, json)), &[], &WordCache::default())
    }

    /// Reads the instance in `source`, if there is one, with `overrides` in place of its fields.
    ///
    /// When an override gives a goal of 2048, `source` may also be a typed board, or a game that the original saved.
    pub fn read(
        source: Option<&Source>,
        overrides: &[Override],
        cache: &WordCache,
    ) -> Result<Self, InputError> {
        let has_goal = overrides
            .iter()
            .any(|given| game::GOALS.contains(&given.key));
        let mut fields = match source {
            Some(source) if has_goal => fields_or_board_in(source)?,
            Some(source) => fields_in(source)?,
            None => Fields::default(),
        };
        for given in overrides {
            given.put_into(&mut fields);
        }

        let lacks = |what: &str| match source {
            Some(source) => source.error_at(0, format_args!("the instance needs {what}")),
            None => InputError::new("the command line", format_args!("the puzzle needs {what}")),
        };
        let mut puzzle = match kind_of_puzzle(&fields)? {
            Some(Kind::Hand) => Puzzle::Bananagrams(hand::read(&fields, cache, &lacks)?),
            Some(Kind::Game) => Puzzle::Game2048(game::read(&fields, &lacks)?),
            None => return Err(lacks("\"tiles\" or a \"board\"")),
        };

        // Clauses name parts of the puzzle, so they are read last.
        if let Some(field) = fields.get("clauses") {
            let clauses = clauses::read(field, &puzzle)?;
            match &mut puzzle {
                Puzzle::Bananagrams(hand) => hand.clauses = clauses,
                Puzzle::Game2048(game) => game.clauses = clauses,
            }
        }

        Ok(Self {
            id: fields.read("id", Field::value)?,
            source: fields.read("source", Field::value)?,
            puzzle,
        })
    }

    /// Reads the instance in a formula's header or a certificate. Its words were folded when it was written, perhaps by
    /// other rules than today's, so they are folded again only if it says so.
    #[doc(hidden)]
    pub fn read_stored(source: &Source) -> Result<Self, InputError> {
        let fields = Field::whole("", source).object(&[&COMMON_KEYS[..], &hand::KEYS].concat());
        let is_folded = fields.is_ok_and(|fields| {
            fields.get("words").is_some() && fields.get("case_sensitive").is_none()
        });
        let exact = is_folded.then(|| Override {
            key: "case_sensitive",
            value: Source::flag("", "true"),
        });
        Self::read(Some(source), exact.as_slice(), &WordCache::default())
    }

    /// The instance as one line of JSON that names no other file, and reads back as the same instance.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

fn all_keys() -> Vec<&'static str> {
    [&COMMON_KEYS[..], &hand::KEYS, &game::KEYS].concat()
}

/// The fields of the JSON object in `source`.
fn fields_in(source: &Source) -> Result<Fields<'_>, InputError> {
    let whole = Field::whole("", source);
    if whole.is_typed() {
        return Err(not_json(source));
    }

    whole.object(&all_keys()).map_err(|error| {
        if game::saved_game::keys(&whole).is_none() {
            return error;
        }
        whole.error(
            "this is a saved game, which needs a goal: give it as it was saved, with a flag such \
             as --target 2048, or as the \"board\" of an instance",
        )
    })
}

/// The same, but `source` may also be just a board.
fn fields_or_board_in(source: &Source) -> Result<Fields<'_>, InputError> {
    let whole = Field::whole("", source);
    if whole.opens_with('{') {
        match fields_in(source) {
            Err(_) if is_just_a_saved_game(&whole) => {}
            result => return result,
        }
    }

    let mut fields = Fields::default();
    fields.replace(&[], Field::whole("board", source));
    Ok(fields)
}

/// Whether this is a saved game to which no field of an instance was added, as that would be lost.
fn is_just_a_saved_game(whole: &Field<'_>) -> bool {
    // A saved game has a score of its own, which is no goal.
    let is_instance_key = |key: &String| key != "score" && all_keys().contains(&key.as_str());
    game::saved_game::keys(whole).is_some_and(|keys| !keys.iter().any(is_instance_key))
}

fn not_json(source: &Source) -> InputError {
    if source.text.trim().is_empty() {
        return source
            .error("it is empty; expected an instance such as {\"puzzle\": \"bananagrams\", \"tiles\": \"cat\"}");
    }
    source.error_at(0, "expected a JSON object, which opens with {; a typed board needs a goal, such as --target 16")
}

#[derive(Clone, Copy)]
enum Kind {
    Hand,
    Game,
}

/// Which puzzle the fields describe, if they say. No field may belong to the other.
fn kind_of_puzzle(fields: &Fields<'_>) -> Result<Option<Kind>, InputError> {
    let has = |key: &str| fields.get(key).is_some();
    let kind = match fields.get("puzzle") {
        Some(field) if field.raw() == "2048" => Kind::Game,
        Some(field) => field.choice(&[("bananagrams", Kind::Hand), ("2048", Kind::Game)])?,
        None if hand::TILE_SOURCES.into_iter().any(has) => Kind::Hand,
        None if has("board") => Kind::Game,
        None => return Ok(None),
    };

    let (name, foreign_keys) = match kind {
        Kind::Hand => ("Bananagrams", &game::KEYS[..]),
        Kind::Game => ("2048", &hand::KEYS[..]),
    };
    for key in foreign_keys {
        if let Some(field) = fields.get(key) {
            return Err(field.error(format_args!("{key:?} does not apply to {name}")));
        }
    }
    Ok(Some(kind))
}

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        optional(&mut map, "id", self.id.as_ref())?;
        match &self.puzzle {
            Puzzle::Bananagrams(hand) => hand::write(hand, &mut map)?,
            Puzzle::Game2048(game) => game::write(game, &mut map)?,
        }
        optional(
            &mut map,
            "clauses",
            Some(self.puzzle.clauses()).filter(|clauses| !clauses.is_empty()),
        )?;
        optional(&mut map, "source", self.source.as_ref())?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        map.end()
    }
}
