//! A guess at how good a board is for a player of the real game.
//!
//! Each row and column earns for its empty cells and for tiles that can merge, and pays for holding large tiles and
//! for being out of order. The terms and their weights are those that Robert Xiao and Petr Morávek published for 4x4.

use itertools::Itertools;
use tilesat_model::Board;

const EMPTY_CELL: f32 = 270.0;
const TILE_THAT_CAN_MERGE: f32 = 700.0;
const DISORDER: f32 = 47.0;
const DISORDER_POWER: f32 = 4.0;
const BULK: f32 = 11.0;
const BULK_POWER: f32 = 3.5;

pub(super) struct Evaluation {
    /// The cells of each row and column, cut at the walls.
    lines: Vec<Vec<usize>>,
    /// By exponent: the height of a tile, whose steps are the disorder, and its bulk.
    heights: [f32; 256],
    bulks: [f32; 256],
}

impl Evaluation {
    pub fn new(board: &Board) -> Self {
        let Board { rows, columns, .. } = *board;
        let row = |row: usize| (row * columns..(row + 1) * columns).collect_vec();
        let column = |column: usize| (column..rows * columns).step_by(columns).collect_vec();

        let mut lines = Vec::new();
        for line in (0..rows).map(row).chain((0..columns).map(column)) {
            lines.extend(
                line.split(|cell| board.walls.contains(cell))
                    .map(<[usize]>::to_vec),
            );
        }

        Self {
            lines,
            heights: std::array::from_fn(|exponent| {
                DISORDER * (exponent as f32).powf(DISORDER_POWER)
            }),
            bulks: std::array::from_fn(|exponent| BULK * (exponent as f32).powf(BULK_POWER)),
        }
    }

    /// Larger is better. Mirrors and turns of the board make no difference.
    pub fn worth(&self, cells: &[u8]) -> f32 {
        self.lines
            .iter()
            .map(|line| self.worth_of_line(line, cells))
            .sum()
    }

    fn worth_of_line(&self, line: &[usize], cells: &[u8]) -> f32 {
        let mut worth = 0.0;
        let mut rises = 0.0;
        let mut falls = 0.0;
        let mut last_height = None;
        let mut last_tile = 0;
        let mut last_could_merge = false;

        for &cell in line {
            let tile = cells[cell];
            let height = self.heights[usize::from(tile)];
            let step = height - last_height.unwrap_or(height);
            rises += step.max(0.0);
            falls += (-step).max(0.0);
            last_height = Some(height);

            worth -= self.bulks[usize::from(tile)];
            if tile == 0 {
                worth += EMPTY_CELL;
                continue;
            }

            // The first of some equal tiles earns together with the second.
            let can_merge = tile == last_tile;
            if can_merge {
                worth += TILE_THAT_CAN_MERGE * if last_could_merge { 1.0 } else { 2.0 };
            }
            last_tile = tile;
            last_could_merge = can_merge;
        }

        worth - f32::min(rises, falls)
    }
}
