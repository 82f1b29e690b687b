//! Reading and writing an answer.

use std::io::{self, BufWriter, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tilesat_model::limits::{MAX_MOVES, MAX_TILES};
use tilesat_model::{
    Cell, Grid, Move, Outcome, Play, Puzzle, Solution, Spawn, StatedAnswer, Strategy, Tile,
};

use crate::chances;
use crate::error::InputError;
use crate::instance::board;
use crate::source::Source;
use crate::typed::{self, Alphabet};
use crate::values::spawns::{read_spawns, written_spawns};
use crate::values::symbols::read_symbols;
use crate::values::writing::write_optional;
use crate::values::{FORMAT_VERSION, Field, Fields, grid};

/// The keys of the verdict and the solution, and those that any document has.
const OWN_KEYS: [&str; 12] = [
    "id", "verdict", "grid", "cells", "blanks", "origin", "start", "moves", "opening", "spawns",
    "version", "$schema",
];

/// The fields that stand beside a solution, each with its reader. A derived reader could not say
/// where a fault is.
macro_rules! facts {
    ($($key:ident: $reader:expr,)*) => {
        /// Every key of an answer.
        pub(crate) fn keys() -> Vec<&'static str> {
            [&OWN_KEYS[..], &chances::KEYS, &[$(stringify!($key)),*]].concat()
        }

        fn read_facts(fields: &Fields<'_>) -> Result<StatedAnswer, InputError> {
            Ok(StatedAnswer {
                $($key: fields.read(stringify!($key), $reader)?,)*
                ..StatedAnswer::default()
            })
        }

        fn write_facts<M: SerializeMap>(claim: &StatedAnswer, map: &mut M) -> Result<(), M::Error> {
            $(write_optional(map, stringify!($key), claim.$key.as_ref())?;)*
            Ok(())
        }
    };
}

facts! {
    value: |field| field.number(0, u128::MAX),
    optimal: Field::boolean,
    bound: |field| field.number(0, u128::MAX),
    tiles: Field::parse,
    entries: Field::parse,
    left_out: Field::parse,
    dumped: read_symbols,
    moved: read_cell_list,
    new_tiles: Field::parse,
    new_words: Field::parse,
    hint: Field::parse,
    evidence: Field::parse,
    reason: Field::parse,
    count: |field| field.number(0, u64::MAX),
    exact: Field::boolean,
    rerun: Field::parse,
    lookahead: Field::boolean,
    word_list: Field::parse,
    stats: Field::value,
}

fn read_cell_list(field: &Field<'_>) -> Result<Vec<Cell>, InputError> {
    let items = field.items(MAX_TILES, "cells")?;
    items.map(|item| grid::read_cell(&item)).collect()
}

/// Reads an answer to `puzzle`: JSON, a typed grid or move string, or the text that tilesat prints.
pub fn read_claim(source: &Source, puzzle: &Puzzle) -> Result<StatedAnswer, InputError> {
    let whole = Field::whole("", source);
    if let Some(text) = whole.as_typed() {
        return typed::answer(text, puzzle).map_err(|message| source.error(message));
    }

    let alphabet = Alphabet::of(puzzle);
    if whole.is_object() {
        return read_object(&whole, &alphabet, puzzle);
    }

    let solution = match puzzle {
        Puzzle::Bananagrams(_) => Solution::Grid(grid::read_rows(&whole, &alphabet)?),
        Puzzle::Game2048(_) => Solution::Play(Play {
            moves: read_moves(&whole)?,
            spawns: Vec::new(),
        }),
    };
    Ok(solution.into())
}

/// An answer as one line of JSON.
pub fn write_claim(claim: &StatedAnswer) -> String {
    let written = WrittenAnswer {
        claim,
        strategy: None,
    };
    serde_json::to_string(&written).expect("every key is a string")
}

/// The same with its strategy, if it has one, and a line feed.
pub fn write_claim_with_strategy(claim: &StatedAnswer, output: impl Write) -> io::Result<()> {
    let written = WrittenAnswer {
        claim,
        strategy: claim.chances.strategy.as_deref(),
    };

    let mut output = BufWriter::new(output);
    serde_json::to_writer(&mut output, &written)?;
    writeln!(output)?;
    output.flush()
}

fn read_object(
    whole: &Field<'_>,
    alphabet: &Alphabet<'_>,
    puzzle: &Puzzle,
) -> Result<StatedAnswer, InputError> {
    let fields = Fields::of(whole, &keys())?;
    let opening = fields.read("opening", read_spawns)?.unwrap_or_default();
    let solution = read_solution(&fields, &opening, alphabet)?;

    let verdicts = [
        ("yes", Outcome::Yes),
        ("no", Outcome::No),
        ("unknown", Outcome::Unknown),
    ];
    let verdict = fields
        .read("verdict", |field| field.choice(&verdicts))?
        .unwrap_or(Outcome::Yes);
    match (verdict, &solution) {
        (Outcome::Yes, None) if chances::KEYS.iter().any(|key| fields.has(key)) => {}
        (Outcome::Yes, None) if fields.has("hint") => {
            return Err(whole.error("a hint is no whole answer"));
        }
        (Outcome::Yes, None) => {
            return Err(whole.error("a yes needs \"grid\", \"cells\" or \"moves\""));
        }
        (Outcome::No | Outcome::Unknown, Some(_)) => {
            return Err(whole.error("only a yes can hold a solution"));
        }
        _ => {}
    }

    let claim = StatedAnswer {
        id: fields.read("id", Field::value)?,
        verdict,
        solution,
        placed: fields.has("origin"),
        opening: opening.len(),
        chances: chances::read(&fields)?,
        ..read_facts(&fields)?
    };

    match (fields.read("start", board::read)?, puzzle) {
        (Some(start), Puzzle::Game2048(game)) => Ok(claim.starting_from(start, game)),
        _ => Ok(claim),
    }
}

fn read_solution(
    fields: &Fields<'_>,
    opening: &[Spawn],
    alphabet: &Alphabet<'_>,
) -> Result<Option<Solution>, InputError> {
    if let Some(field) = fields.one_of(&["grid", "cells", "moves"])?
        && field.key() == "moves"
    {
        let spawns = fields.read("spawns", read_spawns)?.unwrap_or_default();
        return Ok(Some(Solution::Play(Play {
            moves: read_moves(field)?,
            spawns: [opening, &spawns].concat(),
        })));
    }

    let origin = fields.read("origin", grid::read_cell)?.unwrap_or_default();
    let grid = grid::read_parts(fields, alphabet)?;
    Ok(grid.map(|grid| Solution::Grid(grid.shifted(origin))))
}

fn read_moves(field: &Field<'_>) -> Result<Vec<Move>, InputError> {
    let text = if let Some(text) = field.text()? {
        text.into_owned()
    } else {
        let items = field.items(MAX_MOVES as usize, "moves")?;
        let names: Result<Vec<String>, _> = items.map(|item| item.parse()).collect();
        names?.join(" ")
    };
    typed::moves(&text).map_err(|message| field.error(message))
}

fn write_grid<M: SerializeMap>(
    grid: &Grid,
    claim: &StatedAnswer,
    map: &mut M,
) -> Result<(), M::Error> {
    let looks_empty = |tile: &Tile| tile.blank && grid::is_empty_mark(tile);
    grid::write_parts(&grid.at_origin(), looks_empty, map)?;

    let (origin, _) = grid.corners().unwrap_or_default();
    if claim.placed || origin != (0, 0) {
        map.serialize_entry("origin", &origin)?;
    }
    Ok(())
}

fn write_play<M: SerializeMap>(
    play: &Play,
    claim: &StatedAnswer,
    map: &mut M,
) -> Result<(), M::Error> {
    write_optional(map, "start", claim.start.as_ref().map(board::written))?;

    let (opening, spawns) = claim.opening_and_later_spawns();
    if !opening.is_empty() {
        map.serialize_entry("opening", &written_spawns(opening))?;
    }

    let letters: String = play.moves.iter().map(|step| step.letter()).collect();
    map.serialize_entry("moves", &letters)?;

    if claim.placed || !spawns.is_empty() {
        map.serialize_entry("spawns", &written_spawns(spawns))?;
    }
    Ok(())
}

struct WrittenAnswer<'a> {
    claim: &'a StatedAnswer,
    strategy: Option<&'a Strategy>,
}

impl Serialize for WrittenAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { claim, strategy } = self;
        let mut map = serializer.serialize_map(None)?;
        write_optional(&mut map, "id", claim.id.as_ref())?;
        map.serialize_entry("verdict", &claim.verdict)?;

        match &claim.solution {
            Some(Solution::Grid(grid)) => write_grid(grid, claim, &mut map)?,
            Some(Solution::Play(play)) => write_play(play, claim, &mut map)?,
            None => {}
        }

        chances::write(&claim.chances, &mut map)?;
        write_facts(claim, &mut map)?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        write_optional(
            &mut map,
            "strategy",
            strategy.map(chances::written_strategy),
        )?;
        map.end()
    }
}
