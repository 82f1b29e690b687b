//! The plays of no moves, which need no search unless the board has unknown cells.

use itertools::iproduct;
use tilesat_model::{Board, Condition, Count, Game, Pattern, Play, Spawn};

/// The best play of no moves that obeys the clauses, and ends on any final board. Its opening
/// spawns are 4s where they may be. There is none to offer if the solver chooses the start.
pub fn play_of_no_moves(game: &Game) -> Option<Play> {
    if game.has_unknown_cells() || !may_stay(game) {
        return None;
    }

    let board = &game.board;
    let count = game.opening_spawns as usize;
    let tiles = match &game.final_board {
        Some(end) => opening_towards(board, end, count)?,
        None => board
            .empty_cells()
            .take(count)
            .map(|cell| (cell, 2))
            .collect(),
    };

    let spawn = |(cell, exponent): (usize, u8)| Spawn {
        exponent,
        cell: (cell / board.columns, cell % board.columns),
    };
    Some(Play {
        moves: Vec::new(),
        spawns: tiles.into_iter().map(spawn).collect(),
    })
}

/// Whether every play begins on the final board, if there is one.
pub(super) fn starts_on_final_board(game: &Game) -> bool {
    game.final_board.as_ref().is_none_or(|end| {
        game.spawns_before_first_move() == 0 && opening_towards(&game.board, end, 0).is_some()
    })
}

/// The cell and the exponent of each of `count` 2s and 4s that make `board` read as `end`.
fn opening_towards(board: &Board, end: &Board, count: usize) -> Option<Vec<(usize, u8)>> {
    let mut tiles = Vec::new();
    for (cell, &wanted) in end.exponents.iter().enumerate() {
        if end.unknown.contains(&cell) || board.exponents[cell] == wanted {
            continue;
        }
        if !board.is_empty(cell) || wanted > 2 {
            return None;
        }
        tiles.push((cell, wanted));
    }

    let spare = count.checked_sub(tiles.len())?;
    let free_cells = end.unknown.iter().filter(|&&cell| board.is_empty(cell));
    tiles.extend(free_cells.take(spare).map(|&cell| (cell, 2)));
    (tiles.len() == count).then_some(tiles)
}

/// Whether a play of no moves obeys the clauses of a game that has no unknown cells.
pub(super) fn may_stay(game: &Game) -> bool {
    let is_met = |condition: &Condition| {
        let count = Count::of(&condition.name);
        let has_reached = true_names_at_start(&count, &game.board) >= count.threshold();
        (has_reached == count.holds_at_threshold()) == condition.holds
    };
    game.clauses
        .iter()
        .all(|clause| clause.0.iter().any(is_met))
}

fn true_names_at_start(count: &Count, board: &Board) -> usize {
    let mut cells = Vec::new();
    for pattern in &count.patterns {
        if let Pattern::Cell {
            moves: Some(0) | None,
            row,
            column,
            exponent,
        } = *pattern
        {
            let reads_so =
                |cell: &usize| exponent.is_none_or(|exponent| board.exponents[*cell] == exponent);
            cells.extend(cells_at(board, row, column).filter(reads_so));
        }
    }

    cells.sort_unstable();
    cells.dedup();
    cells.len()
}

/// The cells in this row and this column, where `None` stands for any.
pub fn cells_at(
    board: &Board,
    row: Option<usize>,
    column: Option<usize>,
) -> impl Iterator<Item = usize> + use<> {
    let range = |index: Option<usize>, side: usize| index.map_or(0..side, |index| index..index + 1);
    let columns = board.columns;

    iproduct!(range(row, board.rows), range(column, columns))
        .map(move |(row, column)| row * columns + column)
}
