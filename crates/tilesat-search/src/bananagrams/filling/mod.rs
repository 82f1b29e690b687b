//! Filling a box cell by cell, along the automata of its rows and columns.
//!
//! All that matters of the cells so far is a [`Frontier`]. A [`Backtracker`] tries every one, and a [`Beam`] the likeliest.

mod backtrack;
mod beam;
mod lines;

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilesat_model::{Cell, HandRule, Objective, Symmetry};
use tilesat_prepare::bananagrams::{
    Extent, Laid, Layout, Letter, LineAutomaton, LineSpec, Problem,
};
use tilesat_runtime::{Halted, IsStopped};

use super::limits::is_within_limits;
pub use backtrack::Backtracker;
pub use beam::Beam;
use lines::Lines;

/// What a cell reads as: 0 for a hole, and else its letter plus one.
type Label = u8;
const HOLE: Label = 0;
const LABELS: usize = 48;
const WIDEST: usize = 16;

/// The cells filled so far, as far as the others care.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frontier {
    /// The state of each column's automaton, and of the current row's.
    columns: [u32; WIDEST],
    row: u32,
    /// How many of each label are left, holes among them.
    rack: [u8; LABELS],
    blanks: u8,
    tiles: u8,
    /// A bit for each label of which one is left.
    held: u64,
    /// For the last cell of each column: 0 for a hole, and else the number of its island.
    islands: [u8; WIDEST],
    /// A bit for each such number that is in use.
    numbers: u32,
    /// The holes that the columns cannot do without.
    owed: u16,
    /// In a square, the cell below the corner may have no lower label than this, which leaves transposes out.
    least_below: Label,
}

/// A box to fill. Its rows are the short way, which is the way that frontiers repeat.
pub struct Frame<'a> {
    problem: &'a Problem,
    /// The cell of its top left.
    origin: Cell,
    height: usize,
    width: usize,
    is_transposed: bool,
    /// Whether grids with an empty last row belong to a smaller box.
    is_tight: bool,
    /// Whether a grid may be moved up.
    floats: bool,
    /// Whether the transpose of a grid fits the box, and is as good.
    is_transposable: bool,
    /// The automaton of each row, and of each column.
    rows: Vec<Rc<Lines>>,
    columns: Vec<Rc<Lines>>,
    /// For each cell, the labels that the fixed tiles leave it.
    allowed: Vec<u64>,
    blankable: u64,
}

/// The automata built so far.
#[derive(Default)]
pub struct Automata(FxHashMap<LineSpec, Rc<Lines>>);

impl<'a> Frame<'a> {
    /// The rules that filling obeys.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Shape,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
    ];

    /// Whether filling can work on `problem`.
    pub fn applies_to(problem: &Problem) -> bool {
        let fits_a_frontier = problem.size() <= u8::MAX.into() && problem.symbols.len() < LABELS;

        // A grid that cannot slide has to lie in the one box that is given, and not in each small box in turn.
        let given_box =
            Self::given_box(problem).filter(|_| problem.hand.minimize != Some(Objective::Area));
        let holds_fixed_tiles = |given: Extent| {
            problem
                .fixed
                .iter()
                .all(|(&cell, tile)| given.contains(cell) && !tile.blank)
        };
        let has_a_place =
            problem.keeps(Symmetry::Translation) || given_box.is_some_and(holds_fixed_tiles);

        problem.has_only(Self::RULES) && is_within_limits(problem) && fits_a_frontier && has_a_place
    }

    /// The hand's box, or the box around its shape.
    pub fn given_box(problem: &Problem) -> Option<Extent> {
        match &problem.hand.shape {
            Some(shape) => Extent::around(shape.iter().copied()),
            None => problem
                .hand
                .bounds
                .map(|size| Extent::from_origin(size.rows as usize, size.columns as usize)),
        }
    }

    /// Whether a box of this size, which must hold the tiles, is small enough.
    pub fn fits(problem: &Problem, (rows, columns): (usize, usize)) -> bool {
        rows.min(columns) <= WIDEST
            && rows * columns - problem.size() <= u8::MAX.into()
            && (problem.hand.shape.is_none() || rows.max(columns) <= u64::BITS as usize)
    }

    /// A box that [fits](Self::fits). If it `is_tight`, grids that would fit one with a shorter long side are left out.
    pub fn new(
        problem: &'a Problem,
        (rows, columns): (usize, usize),
        is_tight: bool,
        automata: &mut Automata,
        is_stopped: IsStopped,
    ) -> Result<Self, Halted> {
        let (height, width, is_transposed) = (rows.max(columns), rows.min(columns), rows < columns);
        let origin = Self::given_box(problem).map_or((0, 0), |given| given.first);
        let mut lines = |length: usize, is_a_row: bool, index: usize| {
            let cell = |place: usize| {
                let (row, column) = if is_a_row == is_transposed {
                    (place, index)
                } else {
                    (index, place)
                };
                (origin.0 + row as i32, origin.1 + column as i32)
            };
            let shape = problem.hand.shape.as_ref();
            let pattern = shape.map(|shape| {
                (0..length)
                    .map(|place| u64::from(shape.contains(&cell(place))) << place)
                    .sum()
            });
            let line = LineSpec {
                length,
                shortest_run: 1,
                has_holes: rows * columns > problem.size(),
                pattern,
            };
            if let Entry::Vacant(entry) = automata.0.entry(line) {
                let automaton =
                    LineAutomaton::new(&problem.words, problem.symbols.len(), line, is_stopped)?;
                entry.insert(Lines::new(&automaton).into());
            }
            Ok(automata.0[&line].clone())
        };
        let blankable = problem
            .blankable
            .iter()
            .zip(1..)
            .map(|(&can, label)| u64::from(can) << label)
            .sum();
        let rows = (0..height)
            .map(|row| lines(width, true, row))
            .collect::<Result<_, Halted>>()?;
        let columns = (0..width)
            .map(|column| lines(height, false, column))
            .collect::<Result<_, Halted>>()?;
        let mut frame = Self {
            problem,
            origin,
            height,
            width,
            is_transposed,
            is_tight,
            floats: problem.keeps(Symmetry::Translation),
            is_transposable: height == width && problem.keeps(Symmetry::Transposition),
            rows,
            columns,
            allowed: Vec::new(),
            blankable,
        };
        let fixed = |index| {
            problem
                .fixed
                .get(&frame.cell(index))
                .and_then(|tile| tile.letter)
        };
        frame.allowed = (0..height * width)
            .map(|index| fixed(index).map_or(u64::MAX, |letter| 2 << letter))
            .collect();
        Ok(frame)
    }

    fn cells(&self) -> usize {
        self.height * self.width
    }

    fn cell(&self, index: usize) -> Cell {
        let (row, column) = ((index / self.width) as i32, (index % self.width) as i32);
        let (down, right) = if self.is_transposed {
            (column, row)
        } else {
            (row, column)
        };
        (self.origin.0 + down, self.origin.1 + right)
    }

    /// `None` if some line can read nothing at all.
    fn start(&self) -> Option<Frontier> {
        let (problem, mut rack, mut columns) = (self.problem, [0; LABELS], [0; WIDEST]);
        self.rows.iter().try_for_each(|row| row.start().map(drop))?;
        self.columns
            .iter()
            .zip(&mut columns)
            .try_for_each(|(column, state)| column.start().map(|start| *state = start))?;
        rack[usize::from(HOLE)] = (self.cells() - problem.size()) as u8;
        rack[1..]
            .iter_mut()
            .zip(&problem.rack.counts)
            .for_each(|(left, &count)| *left = count as u8);
        Some(Frontier {
            columns,
            row: self.rows[0].start()?,
            rack,
            blanks: problem.rack.blanks as u8,
            tiles: problem.size() as u8,
            held: rack
                .iter()
                .zip(0..)
                .map(|(&left, label)| u64::from(left > 0) << label)
                .sum(),
            islands: [0; WIDEST],
            numbers: 0,
            owed: self
                .columns
                .iter()
                .zip(columns)
                .map(|(column, start)| column.holes(start))
                .sum(),
            least_below: HOLE,
        })
    }

    fn playable(&self, frontier: &Frontier) -> u64 {
        frontier.held
            | if frontier.blanks > 0 {
                self.blankable
            } else {
                0
            }
    }

    /// The labels that the cell at `row` and `column` may take next.
    #[inline]
    fn options(&self, frontier: &Frontier, (row, column): (usize, usize)) -> u64 {
        let by_lines = self.rows[row].labels(frontier.row)
            & self.columns[column].labels(frontier.columns[column]);
        let by_symmetry = if column == 0 {
            u64::MAX << frontier.least_below
        } else {
            u64::MAX
        };
        by_lines & by_symmetry & self.playable(frontier) & self.allowed[row * self.width + column]
    }

    /// Whether a label leaves the next cell of its row no option. Most do, and this costs less than to advance.
    #[inline]
    fn blocks_next_cell(
        &self,
        frontier: &Frontier,
        (row, column): (usize, usize),
        label: Label,
    ) -> bool {
        let by_row = || self.rows[row].labels(self.rows[row].next(frontier.row, label));
        column + 1 < self.width
            && by_row()
                & self.columns[column + 1].labels(frontier.columns[column + 1])
                & self.playable(frontier)
                == 0
    }

    /// Gives a cell one of its options. Returns false, with the frontier spoilt, if no grid can come of that.
    #[inline]
    fn advance(
        &self,
        frontier: &mut Frontier,
        (row, column): (usize, usize),
        label: Label,
    ) -> bool {
        // A blank is used only when the letter's own tiles are gone, since the two could change places.
        match &mut frontier.rack[usize::from(label)] {
            0 => frontier.blanks -= 1,
            left => {
                *left -= 1;
                frontier.held ^= u64::from(*left == 0) << label;
            }
        }
        let (above, is_row_done, down) = (
            frontier.columns[column],
            column + 1 == self.width,
            &self.columns[column],
        );
        let (below, onward) = (
            down.next(above, label),
            self.rows[row].next(frontier.row, label),
        );
        let (playable, holes) = (
            self.playable(frontier),
            u16::from(frontier.rack[usize::from(HOLE)]),
        );
        frontier.owed = frontier.owed + down.holes(below) - down.holes(above);
        if frontier.owed > holes || (row + 1 < self.height && down.labels(below) & playable == 0) {
            return false;
        }
        frontier.columns[column] = below;
        frontier.row = if is_row_done {
            self.rows
                .get(row + 1)
                .and_then(|next| next.start())
                .unwrap_or(0)
        } else {
            onward
        };
        if row + column == 1 && self.is_transposable {
            frontier.least_below = if row == 0 { label } else { HOLE };
        }
        let floats_lower =
            is_row_done && row == 0 && frontier.numbers == 0 && label == HOLE && self.floats;
        let ends_early =
            self.is_tight && row + 1 < self.height && label != HOLE && frontier.tiles == 1;
        !floats_lower && !ends_early && frontier.join_islands(column, label)
    }

    /// The grid of a whole box, if its words obey the house rules.
    fn layout(&self, labels: impl Iterator<Item = Label>) -> Option<Layout> {
        let mut rack = self.problem.rack.clone();
        let laid = labels
            .enumerate()
            .filter(|cell| cell.1 != HOLE)
            .map(|(index, label)| {
                let letter = Letter::from(label - 1);
                (
                    self.cell(index),
                    Laid {
                        letter,
                        blank: !rack.take(Some(letter)),
                    },
                )
            });
        Some(laid.collect::<Layout>()).filter(|layout| self.problem.allows_words_of(layout))
    }
}

impl Frontier {
    /// Returns false if the tiles can no longer be connected.
    #[inline]
    fn join_islands(&mut self, column: usize, label: Label) -> bool {
        let (up, left) = (
            self.islands[column],
            if column > 0 {
                self.islands[column - 1]
            } else {
                0
            },
        );
        if label == HOLE {
            self.islands[column] = 0;
            return up == 0 || self.tiles == 0 || self.islands.contains(&up);
        }
        if up == 0 {
            self.islands[column] = if left == 0 {
                (self.numbers | 1).trailing_ones() as u8
            } else {
                left
            };
            self.numbers |= 1 << self.islands[column];
        } else if left != 0 && left != up {
            let (kept, lost) = (up.min(left), up.max(left));
            self.islands = self
                .islands
                .map(|island| if island == lost { kept } else { island });
            self.numbers ^= 1 << lost;
        }
        self.tiles -= 1;
        self.tiles > 0 || self.numbers.is_power_of_two()
    }
}
