//! Positions of the real game, their moves and their spawns.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use tilesat_model::{Game, Goal, Measure, Move};
use tilesat_prepare::game2048::{ceiling, exponent_for};

use super::SPAWNS;
use super::batch::{Batch, Geometry};
use crate::game2048::slide::{LANES, Points};

/// With more moves left than this, the ceiling of a score costs more than it prunes.
const SCORE_PRUNING_RANGE: u32 = 24;

/// A position on a board of up to `N` cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Position<const N: usize> {
    /// Exponents in reading order, and then zeros.
    pub cells: [u8; N],
    /// Counted only if the moves are limited, so that positions meet otherwise.
    pub moves_made: u32,
    /// The score or the merging moves, counted only if they are the goal, and only up to that.
    pub progress: u32,
}

impl<const N: usize> Position<N> {
    /// Half the sum of the tiles. A slide keeps it, and each spawn raises it by its exponent.
    pub fn level(&self) -> u64 {
        self.cells
            .iter()
            .map(|&exponent| (1 << exponent) >> 1)
            .sum()
    }
}

// This takes half the time of the derived one, which hashes the cells as a list of any length.
impl<const N: usize> Hash for Position<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let counts = u64::from(self.moves_made) << u32::BITS | u64::from(self.progress);
        let words = self
            .cells
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u64::from_le_bytes(bytes));
        for word in words.chain([counts]) {
            // A product lets high bits affect no lower ones.
            hasher.write_u64(word ^ (word >> 28));
        }
    }
}

/// What the player can do in a position.
#[derive(Clone, Copy)]
pub(super) enum Choice<'a, const N: usize> {
    HasWon,
    WinsWith(Move),
    /// The moves that leave the goal within reach, each with its afterstate. There may be none.
    Among(&'a [(Move, Position<N>)]),
}

/// A game, made ready for search.
pub(super) struct RealRules<'a, const N: usize> {
    pub game: &'a Game,
    measure: Measure,
    wanted: u128,
    /// For a goal that is a tile, its exponent.
    target: u8,
    geometry: Geometry,
    /// The cells that are no walls.
    open_cells: Vec<usize>,
}

impl<'a, const N: usize> RealRules<'a, N> {
    pub fn new(game: &'a Game) -> Self {
        let Goal::Reach(measure, wanted) = game.goal else {
            unreachable!("the real game has a goal to reach");
        };

        let board = &game.board;
        Self {
            game,
            measure,
            wanted,
            target: exponent_for(wanted),
            geometry: Geometry::new(board),
            open_cells: (0..board.exponents.len())
                .filter(|cell| !board.walls.contains(cell))
                .collect(),
        }
    }

    /// The number of cells, walls included.
    pub fn size(&self) -> usize {
        self.game.board.exponents.len()
    }

    pub fn start(&self) -> Position<N> {
        let mut cells = [0; N];
        cells[..self.size()].copy_from_slice(&self.game.board.exponents);
        Position {
            cells,
            moves_made: 0,
            progress: 0,
        }
    }

    /// Replaces each position by the one that stands for it and its images.
    pub fn make_canonical(&self, positions: &mut [Position<N>]) {
        for chunk in positions.chunks_mut(LANES) {
            let batch = Batch::of(chunk.iter().map(|position| &position.cells));
            for (position, cells) in chunk
                .iter_mut()
                .zip(self.geometry.least_images(&batch).boards())
            {
                position.cells = cells;
            }
        }
    }

    #[inline]
    pub fn has_won(&self, position: &Position<N>) -> bool {
        match self.measure {
            Measure::Tile => position.cells.iter().copied().fold(0, u8::max) >= self.target,
            Measure::Score | Measure::MergingMoves => u128::from(position.progress) >= self.wanted,
        }
    }

    pub fn empty_cells(&self, position: &Position<N>) -> impl Iterator<Item = usize> {
        self.open_cells
            .iter()
            .copied()
            .filter(|&cell| position.cells[cell] == 0)
    }

    /// The position after the tile of this exponent spawns, for each empty cell.
    pub fn with_spawn(
        &self,
        position: &Position<N>,
        exponent: u8,
    ) -> impl Iterator<Item = Position<N>> {
        self.empty_cells(position).map(move |cell| {
            let mut spawned = *position;
            spawned.cells[cell] = exponent;
            spawned
        })
    }

    /// The position after each spawn of either tile.
    pub fn with_any_spawn(&self, position: &Position<N>) -> impl Iterator<Item = Position<N>> {
        SPAWNS
            .into_iter()
            .flat_map(|(exponent, _)| self.with_spawn(position, exponent))
    }

    /// Calls `visit` with each position in turn, and each move that is allowed there with its canonical afterstate.
    #[inline]
    pub fn for_each_with_moves(
        &self,
        positions: &[Position<N>],
        mut visit: impl FnMut(&Position<N>, &mut [(Move, Position<N>)]),
    ) {
        let points = if self.measure == Measure::Tile {
            Points::Ignored
        } else {
            Points::Counted
        };
        let mut moves = [(Move::Left, self.start()); 4];

        for chunk in positions.chunks(LANES) {
            let batch = Batch::of(chunk.iter().map(|position| &position.cells));
            let slides = self.geometry.slide(&batch, points);
            let boards = slides
                .each_ref()
                .map(|slid| self.geometry.least_images(&slid.batch).boards());

            for (lane, position) in chunk.iter().enumerate() {
                let may_move = self.game.max_moves != Some(position.moves_made);
                let mut count = 0;
                for ((direction, slid), boards) in Move::ALL.into_iter().zip(&slides).zip(&boards) {
                    moves[count] = (
                        direction,
                        self.afterstate(position, boards[lane], slid.points[lane]),
                    );
                    count += usize::from(may_move && (slid.changed >> lane) & 1 == 1);
                }
                visit(position, &mut moves[..count]);
            }
        }
    }

    #[inline]
    fn afterstate(&self, before: &Position<N>, cells: [u8; N], points: u64) -> Position<N> {
        let gained = if self.measure == Measure::Score {
            points
        } else {
            points.min(1)
        };
        Position {
            cells,
            moves_made: before.moves_made + u32::from(self.game.max_moves.is_some()),
            progress: (u64::from(before.progress) + gained).min(self.wanted as u64) as u32,
        }
    }

    /// Calls `visit` with what the player can do in each position, in turn.
    #[inline(never)]
    pub fn for_each_choice(&self, positions: &[Position<N>], mut visit: impl FnMut(Choice<N>)) {
        self.for_each_with_moves(positions, |position, moves| {
            visit(self.choice(position, moves));
        });
    }

    #[inline]
    fn choice<'m>(
        &self,
        position: &Position<N>,
        moves: &'m mut [(Move, Position<N>)],
    ) -> Choice<'m, N> {
        if self.has_won(position) {
            return Choice::HasWon;
        }
        if let Some(&(direction, _)) = moves
            .iter()
            .find(|(_, afterstate)| self.has_won(afterstate))
        {
            return Choice::WinsWith(direction);
        }

        let Some(allowed) = self.game.max_moves else {
            return Choice::Among(moves);
        };
        let hopeful = itertools::partition(&mut *moves, |(_, afterstate)| {
            self.may_win(afterstate, allowed - afterstate.moves_made)
        });
        Choice::Among(&moves[..hopeful])
    }

    /// False if not even the luckiest spawns lead from an afterstate to the goal in so many moves.
    fn may_win(&self, afterstate: &Position<N>, moves_left: u32) -> bool {
        let so_far = u128::from(afterstate.progress);

        match self.measure {
            Measure::Tile => self.holds_enough(afterstate, moves_left),
            Measure::MergingMoves => so_far + u128::from(moves_left) >= self.wanted,
            Measure::Score if moves_left > SCORE_PRUNING_RANGE => true,
            Measure::Score => {
                // The spawn that is due is no better than both a 2 and a 4.
                let tiles: SmallVec<[u8; 2 * LANES]> =
                    afterstate.cells.into_iter().chain([1, 2]).collect();
                so_far + ceiling(self.game, Measure::Score, &tiles, 0..moves_left) >= self.wanted
            }
        }
    }

    /// The deadline: a tile at most doubles in a move, so those that can still become part of the target must sum to it.
    fn holds_enough(&self, afterstate: &Position<N>, moves_left: u32) -> bool {
        let least_useful = u32::from(self.target).saturating_sub(moves_left).max(1);
        let if_useful = |exponent: u8| u64::from(u32::from(exponent) >= least_useful) << exponent;
        let on_board: u64 = afterstate.cells.into_iter().map(if_useful).sum();

        // A 4 is of use if target - 2 moves follow it. One spawn is due now, and one after each move.
        let useful_fours =
            (moves_left + 1).saturating_sub(u32::from(self.target).saturating_sub(2));
        u128::from(on_board) + 4 * u128::from(useful_fours) >= 1 << self.target
    }
}
