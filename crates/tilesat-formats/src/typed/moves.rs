//! Typed moves and spawns of 2048.

use tilesat_model::limits::{self, MAX_MOVES};
use tilesat_model::{Move, Spawn};

use super::board::exponent_of;
use super::table;
use crate::characters::{is_separator, visible};
use crate::error::excerpt;

/// Longer names come first, since each starts with its letter.
const NAMES: [(Move, &[&str]); 4] = [
    (Move::Left, &["left", "l", "←", "⬅", "⇐", "◀", "<-", "<"]),
    (Move::Right, &["right", "r", "→", "➡", "⇒", "▶", "->", ">"]),
    (Move::Up, &["up", "u", "↑", "⬆", "⇑", "▲", "^"]),
    (Move::Down, &["down", "d", "↓", "⬇", "⇓", "▼", "v"]),
];

/// Letters, words or arrows, with or without anything between them.
pub(crate) fn moves(text: &str) -> Result<Vec<Move>, String> {
    let text = visible(text).to_lowercase();
    let mut moves = Vec::new();
    for line in text.lines() {
        if table::is_decoration(line) || table::starts_with_hash(line) {
            continue;
        }

        let mut rest = line.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let Some((direction, after)) = split_first_move(rest) else {
                let number = moves.len() + 1;
                let found = excerpt(rest.split(is_gap).next().unwrap_or(rest));
                return Err(format!(
                    "move {number}: {found} is not a move; use U D L R, the words, or arrows"
                ));
            };
            moves.push(direction);
            limits::at_most(moves.len(), MAX_MOVES as usize, "moves")?;
            rest = after.trim_start_matches(is_gap);
        }
    }
    Ok(moves)
}

/// Whether `c` only stands between moves. The last two choose how an arrow is drawn.
fn is_gap(c: char) -> bool {
    is_separator(c) || matches!(c, '"' | '\'' | '.' | '|' | '\u{fe0e}' | '\u{fe0f}')
}

/// The move that `text` starts with, and the text after it.
fn split_first_move(text: &str) -> Option<(Move, &str)> {
    for (direction, names) in NAMES {
        for name in names {
            if let Some(after) = text.strip_prefix(name) {
                return Some((direction, after));
            }
        }
    }
    None
}

/// Spawns such as `2@0,3 4@1,1`: a value, then a row and a column counted from 0.
pub(crate) fn spawns(text: &str) -> Result<Vec<Spawn>, String> {
    let items = text
        .split(|c: char| c.is_whitespace() || c == ';')
        .filter(|item| !item.is_empty());
    limits::at_most(items.clone().count(), MAX_MOVES as usize, "spawns")?;

    let mut spawns = Vec::new();
    for item in items {
        let Some(spawn) = spawn(item) else {
            return Err(format!(
                "{} is not a spawn; use \"random\", \"worst\", \"best\", or VALUE@ROW,COL such as \
                 2@0,3",
                excerpt(item)
            ));
        };
        spawns.push(spawn);
    }
    Ok(spawns)
}

fn spawn(text: &str) -> Option<Spawn> {
    let (value, cell) = text.trim_end_matches(',').split_once('@')?;
    let (row, column) = cell.split_once(',')?;
    Some(Spawn {
        exponent: exponent_of(value.parse().ok()?).filter(|&exponent| exponent > 0)?,
        cell: (row.parse().ok()?, column.parse().ok()?),
    })
}
