//! Tiles, grids, boards and moves as people type, paste and save them.
//!
//! Errors here are bare messages; the caller adds the file.

mod answer;
mod board;
mod grid;
mod moves;
mod names;
mod symbols;
mod table;

pub(crate) use answer::answer;
pub(crate) use board::{
    UNKNOWN, WALL, board, exponent_of, exponent_of_float, not_a_tile, push_row,
};
pub use grid::cell_text;
pub(crate) use grid::{empty_cells, grid, grid_of_lines, is_near, rows_of_grid};
pub(crate) use moves::{moves, spawns};
pub(crate) use names::NameReader;
pub use names::condition;
pub(crate) use symbols::{Alphabet, check_symbol, tiles};
