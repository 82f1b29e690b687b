//! The fields of an answer to the real game: its chances, and its strategy.
//!
//! A position of a strategy is a string such as `"120003450 7 16 L"`: a digit for each cell's
//! exponent, the moves made, the score or merging moves so far, and the move to play. Numbers that
//! are 0 may be left off from the right.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::ser::SerializeMap;
use tilesat_model::{Decision, Move, StatedChances, Strategy};

use crate::error::{InputError, excerpt};
use crate::values::writing::{LazyList, write_optional};
use crate::values::{Field, Fields};

pub(crate) const KEYS: [&str; 5] = ["chance", "chances", "move", "chance_bounds", "strategy"];

/// The digit of each exponent.
const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Moves are listed as the keys of the game are read: up, down, left, right.
const LISTED_MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

pub(crate) fn read(fields: &Fields<'_>) -> Result<StatedChances, InputError> {
    Ok(StatedChances {
        chance: fields.read("chance", Field::parse)?,
        by_move: fields.read("chances", read_by_move)?,
        best_move: fields.read("move", |field| read_move(field, &field.parse::<String>()?))?,
        bounds: fields.read("chance_bounds", Field::parse)?,
        strategy: fields.read("strategy", read_strategy)?.map(Into::into),
    })
}

fn move_of(letter: &str) -> Option<Move> {
    Move::ALL
        .into_iter()
        .find(|direction| letter.chars().eq([direction.letter()]))
}

fn read_move(field: &Field<'_>, letter: &str) -> Result<Move, InputError> {
    move_of(letter)
        .ok_or_else(|| field.error(format_args!("{} is none of U, D, L and R", excerpt(letter))))
}

fn read_by_move(field: &Field<'_>) -> Result<Vec<(Move, f64)>, InputError> {
    let mut by_move = Vec::new();
    for (letter, chance) in field.parse::<BTreeMap<String, f64>>()? {
        by_move.push((read_move(field, &letter)?, chance));
    }

    by_move.sort_by_key(|&(direction, _)| direction);
    Ok(by_move)
}

fn read_strategy(field: &Field<'_>) -> Result<Strategy, InputError> {
    let mut strategy = Strategy::default();
    let mut cells = None;

    for item in field.items(u32::MAX as usize, "positions")? {
        let Some((board, decision)) = item.text()?.and_then(|text| read_position(&text)) else {
            return Err(item.expected("a position and its move, such as \"120003450 L\""));
        };
        if *cells.get_or_insert(board.len()) != board.len() {
            return Err(item.error("this board has another size than the first"));
        }
        strategy.push(&board, decision);
    }
    Ok(strategy)
}

fn read_position(text: &str) -> Option<(Vec<u8>, Decision)> {
    let mut words = text.split_ascii_whitespace();
    let exponent = |digit: u8| Some(DIGITS.iter().position(|&known| known == digit)? as u8);
    let board = words.next()?.bytes().map(exponent).collect::<Option<_>>()?;

    let direction = move_of(words.next_back()?)?;
    let mut number = || words.next().map_or(Some(0), |word| word.parse().ok());
    let decision = Decision {
        moves_made: number()?,
        progress: number()?,
        direction,
    };
    words.next().is_none().then_some((board, decision))
}

/// Writes all but the strategy.
pub(crate) fn write<M: SerializeMap>(chances: &StatedChances, map: &mut M) -> Result<(), M::Error> {
    write_optional(map, "chance", chances.chance)?;

    if let Some(by_move) = &chances.by_move {
        let mut by_letter = serde_json::Map::new();
        for listed in LISTED_MOVES {
            if let Some(&(_, chance)) = by_move.iter().find(|(direction, _)| *direction == listed) {
                by_letter.insert(listed.letter().into(), chance.into());
            }
        }
        map.serialize_entry("chances", &by_letter)?;
    }

    write_optional(map, "move", chances.best_move.map(Move::letter))?;
    write_optional(map, "chance_bounds", chances.bounds)
}

/// A strategy as a list of strings.
pub fn written_strategy(strategy: &Strategy) -> impl serde::Serialize {
    LazyList(|| strategy.iter().map(written_position))
}

fn written_position((board, decision): (&[u8], Decision)) -> String {
    let digit = |&exponent: &u8| char::from(DIGITS[usize::from(exponent)]);
    let mut text: String = board.iter().map(digit).collect();

    let letter = decision.direction.letter();
    let written = match (decision.moves_made, decision.progress) {
        (0, 0) => write!(text, " {letter}"),
        (moves, 0) => write!(text, " {moves} {letter}"),
        (moves, progress) => write!(text, " {moves} {progress} {letter}"),
    };
    written.expect("a string takes any text");
    text
}
