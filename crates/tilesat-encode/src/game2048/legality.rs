//! A move must change the board: it merges, or some tile has an empty cell in front of it.

use std::array;

use tilesat_cnf::gates::{Gates, Wire};

use super::choice::Choice;
use super::frame::{Frame, Lines, tile_at};

/// Whether some tile has an empty cell of the real board in front of it, for the two directions of an axis.
struct Room {
    forwards: Wire,
    backwards: Wire,
}

/// One clause a direction: chosen → merged ∨ there is room to slide.
pub(super) fn legality_clauses(
    gates: &mut Gates,
    before: &Frame,
    choice: Choice,
    merged: Wire,
) -> [Vec<Wire>; 4] {
    let chosen = choice.selectors(gates);
    let mut in_rows = room_to_slide(gates, before, &before.rows, before.transposed);
    let in_columns = room_to_slide(gates, before, &before.columns(), !before.transposed);
    if before.is_packed() {
        in_rows.forwards = Wire::FALSE;
    }

    let room = [
        in_rows.forwards,
        in_rows.backwards,
        in_columns.forwards,
        in_columns.backwards,
    ];
    array::from_fn(|direction| vec![!chosen[direction], merged, room[direction]])
}

/// ```text
/// forwards  = ∨ ¬occupied x[i] ∧ occupied x[i+1]
/// backwards = ∨ occupied x[i] ∧ ¬occupied x[i+1] ∧ the real board has a place i+1
/// ```
fn room_to_slide(gates: &mut Gates, frame: &Frame, lines: &Lines, are_real_columns: Wire) -> Room {
    let mut forwards = Vec::new();
    let mut backwards = Vec::new();
    for line in lines {
        let full_length = frame.full_length(line);
        for (place, tile) in line.iter().enumerate() {
            let here = tile.occupied();
            let next = tile_at(line, place + 1).occupied();
            let next_exists = gates.ite(
                are_real_columns,
                Wire::constant(place + 1 < full_length.columns),
                Wire::constant(place + 1 < full_length.rows),
            );
            forwards.push(gates.and([!here, next]));
            backwards.push(gates.and([here, !next, next_exists]));
        }
    }
    Room {
        forwards: gates.or(forwards),
        backwards: gates.or(backwards),
    }
}
