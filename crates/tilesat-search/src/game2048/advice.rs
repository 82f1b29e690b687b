//! A good next move in a real game: expectimax to a small depth, with a guess at the worth of each board there.
//!
//! It proves nothing. The depth grows until the next would cost too much, so the same board gets the same move.

use tilesat_model::{Board, Move};

use super::evaluation::Evaluation;
use super::real::SPAWNS;
use super::slide::{BoardGeometry, Points, padded};

/// A search may look at about so many cells, in all its boards.
const CELLS_TO_LOOK_AT: usize = 16 * 400_000;

/// No search looks further than so many moves beyond the first.
const MOST_DEPTH: usize = 6;

/// A line of play that is less likely than this is not followed.
const LEAST_CHANCE: f32 = 0.0005;

/// How much worse a dead board is than it looks.
const COST_OF_LOSING: f32 = 1.6e6;

/// The move that looks best, unless none is legal. The board must have no unknown cell.
pub fn advise(board: &Board) -> Option<Move> {
    let cells = board.exponents.len();
    let mut start = board.exponents.clone();
    start.resize(padded(cells), 0);

    let mut adviser = Adviser {
        geometry: BoardGeometry::new(board),
        evaluation: Evaluation::new(board),
        cells,
        boards_seen: 0,
    };

    // One more move has two tiles on each empty cell, and four answers to each.
    let growth = 8 * (board.empty_cells().count() + 2);
    let mut buffers = Vec::new();
    loop {
        adviser.boards_seen = 0;
        buffers.push(vec![0; start.len()]);
        let (best, _) = adviser.best_move(&start, &mut buffers, 1.0)?;

        let next_cost = adviser
            .boards_seen
            .saturating_mul(growth)
            .saturating_mul(cells);
        if buffers.len() > MOST_DEPTH || next_cost > CELLS_TO_LOOK_AT {
            return Some(best);
        }
    }
}

struct Adviser {
    geometry: BoardGeometry,
    evaluation: Evaluation,
    cells: usize,
    boards_seen: usize,
}

impl Adviser {
    /// The best legal move and its worth. It looks one move ahead for each of the `buffers`. The board has this
    /// `chance` of coming about.
    fn best_move(
        &mut self,
        board: &[u8],
        buffers: &mut [Vec<u8>],
        chance: f32,
    ) -> Option<(Move, f32)> {
        let (slid, deeper) = buffers.split_first_mut()?;
        let mut best = None;

        for direction in Move::ALL {
            if self
                .geometry
                .slide(board, slid, direction, Points::Ignored)
                .is_none()
            {
                continue;
            }

            let worth = self.mean_over_spawns(slid, deeper, chance);
            if best.is_none_or(|(_, best_worth)| worth > best_worth) {
                best = Some((direction, worth));
            }
        }
        best
    }

    fn mean_over_spawns(&mut self, board: &mut [u8], buffers: &mut [Vec<u8>], chance: f32) -> f32 {
        if buffers.is_empty() || chance < LEAST_CHANCE {
            self.boards_seen += 1;
            return self.evaluation.worth(board);
        }

        let empty_cells = (0..self.cells)
            .filter(|&cell| self.is_empty(board, cell))
            .count() as f32;
        let mut mean = 0.0;

        for cell in 0..self.cells {
            if !self.is_empty(board, cell) {
                continue;
            }

            for (exponent, weight) in SPAWNS {
                board[cell] = exponent;
                let weight = weight as f32 / empty_cells;
                mean += weight
                    * match self.best_move(board, buffers, chance * weight) {
                        Some((_, worth)) => worth,
                        None => self.evaluation.worth(board) - COST_OF_LOSING,
                    };
            }
            board[cell] = 0;
        }
        mean
    }

    fn is_empty(&self, board: &[u8], cell: usize) -> bool {
        board[cell] == 0 && !self.geometry.is_wall(cell)
    }
}
