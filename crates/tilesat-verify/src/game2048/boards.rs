//! The rules about whole boards: the start that a play chooses, and the board that it must end on.

use tilesat_model::{Board, Game, Play};

use super::PlayFault;

/// The game's board, with what the play puts on its unknown cells.
pub(super) fn chosen_start(game: &Game, play: &Play) -> Result<Board, PlayFault> {
    let mut board = game.board.clone();
    let unknown = std::mem::take(&mut board.unknown);

    for (index, cell) in unknown.into_iter().enumerate() {
        let chosen = play.spawns.get(index);
        let Some(chosen) = chosen.filter(|chosen| chosen.cell == place_of(&board, cell)) else {
            return Err(PlayFault::NoStart);
        };

        if chosen.exponent > game.largest_tile {
            let largest = 1u128 << game.largest_tile;
            let fault = format!("has a tile above the largest_tile of {largest}");
            return Err(bad_start(&board, cell, &fault));
        }
        board.exponents[cell] = chosen.exponent;
    }
    Ok(board)
}

/// The start that an answer shows must be the game's board, with nothing left unknown.
pub(crate) fn check_stated_start(game: &Game, start: Option<&Board>) -> Result<(), PlayFault> {
    let given = &game.board;
    let Some(start) = start else {
        return if game.has_unknown_cells() {
            Err(PlayFault::NoStart)
        } else {
            Ok(())
        };
    };

    if (start.rows, start.columns) != (given.rows, given.columns) {
        let problem = format!(
            "is {}x{}, but the board is {}x{}",
            start.rows, start.columns, given.rows, given.columns
        );
        return Err(PlayFault::BadStart { problem });
    }

    if let Some(&cell) = start.unknown.first() {
        return Err(bad_start(given, cell, "leaves a cell unknown"));
    }

    let other_wall = start.walls.symmetric_difference(&given.walls).next();
    match other_wall.copied().or(first_difference(given, start)) {
        Some(cell) => Err(bad_start(given, cell, "differs from the board")),
        None => Ok(()),
    }
}

/// Every cell that `wanted` gives must read so on `board`.
pub(super) fn check_final_board(wanted: &Board, board: &Board) -> Result<(), PlayFault> {
    let Some(cell) = first_difference(wanted, board) else {
        return Ok(());
    };

    let value = |exponent: u8| if exponent == 0 { 0 } else { 1 << exponent };
    Err(PlayFault::FinalBoardMissed {
        cell: place_of(board, cell),
        found: value(board.exponents[cell]),
        wanted: value(wanted.exponents[cell]),
    })
}

/// The first cell that `partly_known` gives, and that reads otherwise on `board`.
fn first_difference(partly_known: &Board, board: &Board) -> Option<usize> {
    (0..board.exponents.len()).find(|cell| {
        partly_known.exponents[*cell] != board.exponents[*cell]
            && !partly_known.unknown.contains(cell)
    })
}

fn place_of(board: &Board, cell: usize) -> (usize, usize) {
    (cell / board.columns, cell % board.columns)
}

fn bad_start(board: &Board, cell: usize, fault: &str) -> PlayFault {
    let (row, column) = place_of(board, cell);
    PlayFault::BadStart {
        problem: format!("{fault} at row {}, column {}", row + 1, column + 1),
    }
}
