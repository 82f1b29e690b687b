//! The stretches of a board: its rows and columns, cut at the walls. Each slides on its own.

use std::cmp::Reverse;

use tilesat_model::Board;

use super::axis::{Axis, PerAxis};

/// The cells of one stretch, by their numbers in reading order.
pub(super) type Stretch = Vec<usize>;

/// Where a cell stands among the lines that a move slides.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    /// Its distance from the end that the tiles slide towards.
    pub offset: usize,
}

/// One circuit slides the nth stretch of either axis, so both lists have the longest first.
pub(super) fn stretches(board: &Board) -> PerAxis<Vec<Stretch>> {
    let cell = |row: usize, column: usize| row * board.columns + column;
    let row = |row| (0..board.columns).map(|column| cell(row, column)).collect();
    let column = |column| (0..board.rows).map(|row| cell(row, column)).collect();
    PerAxis {
        rows: cut_at_walls(board, (0..board.rows).map(row)),
        columns: cut_at_walls(board, (0..board.columns).map(column)),
    }
}

fn cut_at_walls(board: &Board, lines: impl Iterator<Item = Vec<usize>>) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for line in lines {
        for stretch in line.split(|cell| board.walls.contains(cell)) {
            if !stretch.is_empty() {
                stretches.push(stretch.to_vec());
            }
        }
    }
    stretches.sort_by_key(|stretch| Reverse(stretch.len()));
    stretches
}

/// For each cell: its place when the board slides left, right, up and down. A wall is in no line that exists.
pub(super) fn places(board: &Board) -> Vec<[Place; 4]> {
    let nowhere = Place {
        line: usize::MAX,
        offset: 0,
    };
    let mut places = vec![[nowhere; 4]; board.exponents.len()];

    let stretches = stretches(board);
    for (axis, forwards, backwards) in [(Axis::Rows, 0, 1), (Axis::Columns, 2, 3)] {
        for (line, stretch) in stretches[axis].iter().enumerate() {
            for (offset, &cell) in stretch.iter().enumerate() {
                places[cell][forwards] = Place { line, offset };
                places[cell][backwards] = Place {
                    line,
                    offset: stretch.len() - 1 - offset,
                };
            }
        }
    }
    places
}
