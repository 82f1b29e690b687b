//! The sentences above a crossword.

use tilesat_model::{Grid, Hand};
use tilesat_verify::changes::Changes;

use super::ReadingDirection;
use crate::wording::counted;

/// "21 tiles, within 5 × 5."
pub(super) fn unsolved(hand: &Hand, direction: ReadingDirection) -> String {
    let contents = if hand.interlock {
        format!("{} to interlock", counted(hand.entries.len(), "word"))
    } else {
        counted(hand.tiles.len(), "tile")
    };
    summary(contents, hand, direction)
}

/// "21 tiles, 8 words, within 5 × 5."
pub(super) fn solved(
    hand: &Hand,
    grid: &Grid,
    words: usize,
    direction: ReadingDirection,
) -> String {
    // With words to interlock, only the grid tells how many tiles they take.
    let tiles = if hand.interlock {
        grid.tiles.len()
    } else {
        hand.tiles.len()
    };
    let contents = format!("{}, {}", counted(tiles, "tile"), counted(words, "word"));
    summary(contents, hand, direction)
}

fn summary(contents: String, hand: &Hand, direction: ReadingDirection) -> String {
    let mut parts = vec![contents];
    if let Some(size) = hand.bounds {
        parts.push(format!("within {} × {}", size.rows, size.columns));
    }
    if direction == ReadingDirection::RightToLeft {
        parts.push("read from the right".to_owned());
    }
    parts.join(", ") + "."
}

/// "2 tiles moved, and 1 is new."
pub(super) fn changes(changes: &Changes) -> String {
    let moved = counted(changes.moves.len(), "tile");
    let new = changes.new_tiles.len();
    let verb = if new == 1 { "is" } else { "are" };
    format!("{moved} moved, and {new} {verb} new.")
}

/// "They spell an exact cover of 4 sets."
pub(super) fn cover(sets: usize) -> String {
    format!("They spell an exact cover of {}.", counted(sets, "set"))
}
