//! Positions of the real game, and which of them are the same but for a mirror or a turn.

use tilesat_model::{Board, Game, Goal, Measure, Move};

use super::moves::slide;

/// All that the rest of a game depends on.
#[derive(Clone)]
pub(super) struct Position {
    pub board: Board,
    /// Counted only if the moves are limited.
    pub moves_made: u32,
    /// The score or the merging moves, counted only if they are the goal.
    pub progress: u128,
}

impl Position {
    pub fn start(game: &Game) -> Self {
        Self {
            board: game.board.clone(),
            moves_made: 0,
            progress: 0,
        }
    }

    pub fn has_won(&self, game: &Game) -> bool {
        match game.goal {
            Goal::Reach(Measure::Tile, target) => {
                let largest = self.board.exponents.iter().copied().max().unwrap_or(0);
                tile(largest) >= target
            }
            Goal::Reach(Measure::Score | Measure::MergingMoves, wanted) => self.progress >= wanted,
            Goal::Maximize(_) => false,
        }
    }

    /// The position after a move and before its spawn, unless the move is not allowed.
    pub fn after(&self, direction: Move, game: &Game) -> Option<Self> {
        let mut next = self.clone();
        let points = slide(&mut next.board, direction)?;

        if let Some(allowed) = game.max_moves {
            if self.moves_made >= allowed {
                return None;
            }
            next.moves_made += 1;
        }

        match game.goal {
            Goal::Reach(Measure::Score, _) => next.progress += points,
            Goal::Reach(Measure::MergingMoves, _) => next.progress += u128::from(points > 0),
            Goal::Reach(Measure::Tile, _) | Goal::Maximize(_) => {}
        }
        Some(next)
    }
}

/// The sum of some tiles.
pub(super) fn tile_sum(exponents: &[u8]) -> u128 {
    exponents.iter().copied().map(tile).sum()
}

fn tile(exponent: u8) -> u128 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

/// The mirrors and turns that take a board and its walls onto themselves. Each takes moves to moves
/// and spawns to spawns, and so keeps every chance.
pub(super) struct Symmetries {
    /// For each of them and each cell, the cell that it shows there.
    sources: Vec<Vec<usize>>,
}

impl Symmetries {
    pub fn of(board: &Board) -> Self {
        let Board { rows, columns, .. } = *board;
        let cells = || 0..rows * columns;

        let upside_down = |cell: usize| (rows - 1 - cell / columns) * columns + cell % columns;
        let mirrored = |cell: usize| cell / columns * columns + (columns - 1 - cell % columns);
        let transposed = |cell: usize| cell % columns * columns + cell / columns;

        let mut flips: Vec<&dyn Fn(usize) -> usize> = vec![&upside_down, &mirrored];
        if rows == columns {
            flips.push(&transposed);
        }

        let mut sources: Vec<Vec<usize>> = vec![cells().collect()];
        for flip in flips {
            for source in sources.clone() {
                sources.push(source.into_iter().map(flip).collect());
            }
        }

        sources.retain(|source| {
            board
                .walls
                .iter()
                .all(|&wall| board.walls.contains(&source[wall]))
        });
        Self { sources }
    }

    /// Makes `key` the bytes that `position` shares with its images, and with no other position.
    pub fn write_key(&self, position: &Position, key: &mut Vec<u8>) {
        let exponents = &position.board.exponents;
        let content = |&cell: &usize| exponents[cell];
        let least = self
            .sources
            .iter()
            .min_by(|a, b| a.iter().map(content).cmp(b.iter().map(content)));

        key.clear();
        key.extend(least.into_iter().flatten().map(content));
        if position.moves_made > 0 || position.progress > 0 {
            key.extend(position.moves_made.to_le_bytes());
            key.extend(position.progress.to_le_bytes());
        }
    }
}
