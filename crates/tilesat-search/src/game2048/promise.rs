//! The heuristic of the beams: how promising a position is.
//!
//! Without spawns, points decide. Where tiles spawn, a player lines up the tiles along a *snake* from one corner,
//! largest first, so a position is worth its tiles along that path, with weights that halve.

use itertools::iproduct;
use tilesat_model::{Board, Measure, Spawns};

use super::rules::{Position, Rules};
use super::successors::{Successors, TWO};

/// Beyond so many cells of a snake, weights that halve no longer count.
const LONGEST_SNAKE: usize = 48;

/// Larger is better. The fields are compared in order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Promise {
    /// Whether the ceiling still allows the fewest moves that it allows from the start.
    pub is_on_time: bool,
    worth: f64,
    /// The points of the play so far, which favour large merges made early.
    pub points: f64,
}

impl Promise {
    /// For the present successor of a position that had `points_before`.
    pub fn of(rules: &Rules, snake: &Snake, successors: &Successors, points_before: f64) -> Self {
        let child = &successors.child;
        let ideal = rules.ideal;
        let is_on_time = rules.measure == Measure::Tile
            && !snake.cells.is_empty()
            && rules.moves(child.plies) < ideal.moves
            && rules.may_reach(child, ideal.value, ideal.moves);

        let worth = match rules.measure {
            Measure::Tile => snake.weigh(child),
            Measure::Score => child.value as f64 + snake.weigh(child),
            // Tiles are worth more unmerged, but all of them less than one merging move.
            Measure::MergingMoves => {
                let tiles = child.cells.iter().filter(|&&exponent| exponent > 0).count() as f64;
                child.value as f64 + tiles / (tiles + 1.0)
            }
        };
        let points = points_before + successors.merges.points as f64;
        Self {
            is_on_time,
            worth,
            points,
        }
    }
}

/// Whether the player has chosen a 2 that has no other to pair with. That only slows the way to a tile.
pub(super) fn chose_unpaired_two(rules: &Rules, successors: &Successors) -> bool {
    let chooses_towards_a_tile =
        rules.measure == Measure::Tile && rules.game.spawns == Spawns::Best;
    if !chooses_towards_a_tile || successors.action.spawn_exponent != TWO {
        return false;
    }
    let twos = successors
        .child
        .cells
        .iter()
        .filter(|&&exponent| exponent == TWO);
    twos.count() % 2 == 1
}

/// A path that starts in a corner, and goes to and fro along the rows or the columns.
#[derive(Default)]
pub(super) struct Snake {
    cells: Vec<usize>,
}

/// One of the eight ways to lay a snake on a board.
#[derive(Clone, Copy)]
struct Orientation {
    by_columns: bool,
    from_bottom: bool,
    from_right: bool,
}

impl Snake {
    /// The snake that suits the start best. It is empty if nothing spawns.
    pub fn best_for(rules: &Rules) -> Self {
        if rules.game.spawns == Spawns::NONE {
            return Self::default();
        }

        let start = rules.start();
        let both = [true, false];
        iproduct!(both, both, both)
            .map(|(by_columns, from_bottom, from_right)| Orientation {
                by_columns,
                from_bottom,
                from_right,
            })
            .map(|orientation| Self::new(&rules.game.board, orientation))
            .max_by(|a, b| a.weigh(&start).total_cmp(&b.weigh(&start)))
            .unwrap_or_default()
    }

    fn new(board: &Board, orientation: Orientation) -> Self {
        let cells = (0..board.exponents.len())
            .map(|index| orientation.cell(board, index))
            .filter(|cell| !board.walls.contains(cell))
            .take(LONGEST_SNAKE)
            .collect();
        Self { cells }
    }

    /// The first tile, plus half the second, plus a quarter of the third, and so on.
    fn weigh(&self, position: &Position) -> f64 {
        let mut weight = 0.0;
        for &cell in self.cells.iter().rev() {
            let tile = match position.cells[cell] {
                0 => 0.0,
                exponent => (1u64 << exponent.min(63)) as f64,
            };
            weight = tile + weight / 2.0;
        }
        weight
    }
}

impl Orientation {
    /// The cell that is number `index` along the snake.
    fn cell(self, board: &Board, index: usize) -> usize {
        let length = if self.by_columns {
            board.rows
        } else {
            board.columns
        };
        let line = index / length;
        let mut place = index % length;
        if line % 2 == 1 {
            place = length - 1 - place;
        }

        let (mut row, mut column) = if self.by_columns {
            (place, line)
        } else {
            (line, place)
        };
        if self.from_bottom {
            row = board.rows - 1 - row;
        }
        if self.from_right {
            column = board.columns - 1 - column;
        }
        row * board.columns + column
    }
}
