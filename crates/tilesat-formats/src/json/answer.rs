//! Reading and writing an answer.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::fields::{Field, Fields, optional};
use super::{FORMAT_VERSION, game, grid, hand};
use crate::typed::{self, Alphabet};
use crate::{InputError, Source};
use tilesat_model::limits::{MAX_MOVES, MAX_TILES};
use tilesat_model::{Grid, Move, Outcome, Play, Puzzle, Solution, Spawn, StatedAnswer, Tile};

const OWN_KEYS: [&str; 11] = [
    "id", "verdict", "grid", "cells", "blanks", "origin", "moves", "opening", "spawns", "version",
    "$schema",
];

/// The fields that stand beside a solution, each with its reader. A derived reader could not say where a fault is.
macro_rules! facts {
    ($($key:ident: $reader:expr,)*) => {
        pub(super) fn keys() -> Vec<&'static str> {
            [&OWN_KEYS[..], &[$(stringify!($key)),*]].concat()
        }

        fn read_facts(fields: &Fields<'_>) -> Result<StatedAnswer, InputError> {
            Ok(StatedAnswer { $($key: fields.read(stringify!($key), $reader)?,)* ..StatedAnswer::default() })
        }

        fn write_facts<M: SerializeMap>(claim: &StatedAnswer, map: &mut M) -> Result<(), M::Error> {
            $(optional(map, stringify!($key), claim.$key.as_ref())?;)*
            Ok(())
        }
    };
}

facts! {
    value: |field| field.number(0, u128::MAX),
    optimal: Field::boolean,
    bound: |field| field.number(0, u128::MAX),
    tiles: Field::parse,
    dumped: hand::read_symbols,
    moved: |field| field.items(MAX_TILES, "cells")?.map(|item| grid::read_cell(&item)).collect(),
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

/// Reads an answer to `puzzle`: JSON, a typed grid or move string, or the text that tilesat prints.
pub fn read_claim(source: &Source, puzzle: &Puzzle) -> Result<StatedAnswer, InputError> {
    let whole = Field::whole("", source);
    if whole.is_typed() {
        return typed::answer(&source.text, puzzle).map_err(|message| source.error(message));
    }
    let alphabet = Alphabet::of(puzzle);
    if whole.opens_with('{') {
        return read_object(&whole, &alphabet);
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
    serde_json::to_string(&Written(claim)).expect("every key is a string")
}

fn read_object(whole: &Field<'_>, alphabet: &Alphabet<'_>) -> Result<StatedAnswer, InputError> {
    let fields = whole.object(&keys())?;
    let opening = fields
        .read("opening", game::read_spawns)?
        .unwrap_or_default();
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
        (Outcome::Yes, None) if fields.get("hint").is_some() => {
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

    Ok(StatedAnswer {
        id: fields.read("id", Field::value)?,
        verdict,
        solution,
        placed: fields.get("origin").is_some(),
        opening: opening.len(),
        ..read_facts(&fields)?
    })
}

fn read_solution(
    fields: &Fields<'_>,
    opening: &[Spawn],
    alphabet: &Alphabet<'_>,
) -> Result<Option<Solution>, InputError> {
    if let Some(("moves", field)) = fields.one_of(&["grid", "cells", "moves"])? {
        let spawns = fields
            .read("spawns", game::read_spawns)?
            .unwrap_or_default();
        return Ok(Some(Solution::Play(Play {
            moves: read_moves(field)?,
            spawns: [opening, &spawns].concat(),
        })));
    }
    let origin = fields.read("origin", grid::read_cell)?.unwrap_or_default();
    Ok(grid::read_parts(fields, alphabet)?.map(|grid| Solution::Grid(grid.shifted(origin))))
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
    let (opening, spawns) = play.spawns.split_at(claim.opening.min(play.spawns.len()));
    if !opening.is_empty() {
        map.serialize_entry("opening", &game::spawn_list(opening))?;
    }

    let letters: String = play.moves.iter().map(|step| step.letter()).collect();
    map.serialize_entry("moves", &letters)?;

    if claim.placed || !spawns.is_empty() {
        map.serialize_entry("spawns", &game::spawn_list(spawns))?;
    }
    Ok(())
}

struct Written<'a>(&'a StatedAnswer);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(claim) = self;
        let mut map = serializer.serialize_map(None)?;
        optional(&mut map, "id", claim.id.as_ref())?;
        map.serialize_entry("verdict", &claim.verdict)?;

        match &claim.solution {
            Some(Solution::Grid(grid)) => write_grid(grid, claim, &mut map)?,
            Some(Solution::Play(play)) => write_play(play, claim, &mut map)?,
            None => {}
        }

        write_facts(claim, &mut map)?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        map.end()
    }
}
