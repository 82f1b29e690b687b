//! Positions of the real game, their moves and their spawns.

use smallvec::SmallVec;
use tilesat_model::limits::MAX_REAL_CELLS;
use tilesat_model::{Game, Goal, Measure, Move};
use tilesat_prepare::game2048::{ceiling, exponent_for};

use super::SPAWNS;
use super::symmetry::Symmetries;
use crate::game2048::slide::{BoardGeometry, LANES, Points, padded};

/// Room for any board, as the slide wants it.
type Buffer = [u8; MAX_REAL_CELLS + LANES];

/// With more moves left than this, the ceiling of a score costs more than it prunes.
const SCORE_PRUNING_RANGE: u32 = 24;

/// A position on a board of up to `N` cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

/// What the player can do in a position.
pub(super) enum Choice<const N: usize> {
    HasWon,
    WinsWith(Move),
    /// The moves that leave the goal within reach, each with its afterstate. There may be none.
    Among(SmallVec<[(Move, Position<N>); 4]>),
}

/// A game, made ready for search.
pub(super) struct RealRules<'a, const N: usize> {
    pub game: &'a Game,
    measure: Measure,
    wanted: u128,
    /// For a goal that is a tile, its exponent.
    target: u8,
    geometry: BoardGeometry,
    symmetries: Symmetries<N>,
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
            geometry: BoardGeometry::new(board),
            symmetries: Symmetries::new(board),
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

    /// The position that stands for this one and its images.
    #[inline]
    pub fn canonical(&self, position: Position<N>) -> Position<N> {
        Position {
            cells: self.symmetries.chosen_image(&position.cells),
            ..position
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

    /// Each move that is allowed, with its afterstate as it lies.
    #[inline]
    pub fn moves(&self, position: &Position<N>) -> SmallVec<[(Move, Position<N>); 4]> {
        let mut moves = SmallVec::new();
        if self.game.max_moves == Some(position.moves_made) {
            return moves;
        }

        let length = padded(self.size());
        let mut from: Buffer = [0; _];
        let mut to: Buffer = [0; _];
        from[..N].copy_from_slice(&position.cells);

        let points = if self.measure == Measure::Score {
            Points::Counted
        } else {
            Points::Ignored
        };

        for direction in Move::ALL {
            let Some(merges) =
                self.geometry
                    .slide(&from[..length], &mut to[..length], direction, points)
            else {
                continue;
            };

            let gained = match self.measure {
                Measure::Tile => 0,
                Measure::Score => merges.points,
                Measure::MergingMoves => merges.any().into(),
            };
            let afterstate = Position {
                cells: std::array::from_fn(|cell| to[cell]),
                moves_made: position.moves_made + u32::from(self.game.max_moves.is_some()),
                progress: (u128::from(position.progress) + gained).min(self.wanted) as u32,
            };
            moves.push((direction, afterstate));
        }
        moves
    }

    /// What the player can do. The afterstates are [canonical](Self::canonical).
    #[inline]
    pub fn choice(&self, position: &Position<N>) -> Choice<N> {
        if self.has_won(position) {
            return Choice::HasWon;
        }

        let mut moves = self.moves(position);
        if let Some(&(direction, _)) = moves
            .iter()
            .find(|(_, afterstate)| self.has_won(afterstate))
        {
            return Choice::WinsWith(direction);
        }

        if let Some(allowed) = self.game.max_moves {
            moves.retain(|(_, afterstate)| {
                self.may_win(afterstate, allowed - afterstate.moves_made)
            });
        }
        for (_, afterstate) in &mut moves {
            *afterstate = self.canonical(*afterstate);
        }
        Choice::Among(moves)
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
                let tiles: SmallVec<Buffer> = afterstate.cells.into_iter().chain([1, 2]).collect();
                so_far + ceiling(self.game, Measure::Score, &tiles, 0..moves_left) >= self.wanted
            }
        }
    }

    /// The deadline: a tile at most doubles in a move, so those that can still become part of the target must sum to it.
    fn holds_enough(&self, afterstate: &Position<N>, moves_left: u32) -> bool {
        let least_useful = u32::from(self.target).saturating_sub(moves_left).max(1);
        let useful = afterstate
            .cells
            .iter()
            .filter(|&&exponent| u32::from(exponent) >= least_useful);
        let on_board: u64 = useful.map(|&exponent| 1 << exponent).sum();

        // A 4 is of use if target - 2 moves follow it. One spawn is due now, and one after each move.
        let useful_fours =
            (moves_left + 1).saturating_sub(u32::from(self.target).saturating_sub(2));
        u128::from(on_board) + 4 * u128::from(useful_fours) >= 1 << self.target
    }
}
