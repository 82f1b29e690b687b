//! A box to fill, with the automata of its lines.

use std::rc::Rc;

use tilesat_model::{Cell, HandRule, Objective, Symmetry};
use tilesat_prepare::bananagrams::{Extent, Laid, Layout, LineSpec, Problem};
use tilesat_runtime::{Halted, IsStopped};

use super::automaton::{Automata, PackedAutomaton};
use super::frontier::WIDEST;
use super::label::{CellLabel, LABELS, LabelSet, label_of, letter_of};
use crate::bananagrams::limits::is_within_limits;

/// A frontier counts tiles and holes in a byte each.
const MOST_OF_A_KIND: usize = u8::MAX as usize;
/// The cells that a shape has in one line are the bits of a `u64`.
const LONGEST_IN_A_SHAPE: usize = u64::BITS as usize;

/// A cell, counted from the top left of a [`FillBox`].
#[derive(Clone, Copy)]
pub(super) struct BoxCell {
    pub row: usize,
    pub column: usize,
}

/// A box to fill. It is turned so that its rows are the short way, since narrow frontiers repeat
/// more often.
pub struct FillBox<'a> {
    pub(super) problem: &'a Problem,
    /// The problem's cell at its top left.
    origin: Cell,
    pub(super) height: usize,
    pub(super) width: usize,
    /// Whether its rows are the problem's columns.
    is_transposed: bool,
    /// Whether grids with an empty last row are left to a smaller box.
    pub(super) is_tight: bool,
    /// Whether a grid may be moved up, so that those with an empty first row can be left out.
    pub(super) is_translatable: bool,
    /// Whether the transpose of a grid fits the box, and is as good.
    pub(super) is_transposable: bool,
    /// The automaton of each row.
    pub(super) rows: Vec<Rc<PackedAutomaton>>,
    /// The automaton of each column.
    pub(super) columns: Vec<Rc<PackedAutomaton>>,
    /// For each cell in reading order, the labels that the fixed tiles leave it.
    pub(super) allowed: Vec<LabelSet>,
    /// The labels that a blank may stand for.
    pub(super) blankable: LabelSet,
}

impl<'a> FillBox<'a> {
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
        let fits_a_frontier = problem.size() <= MOST_OF_A_KIND && problem.symbols.len() < LABELS;

        // A grid that cannot slide has to lie in the one box that is given, and not in each small
        // box in turn.
        let given_box =
            Self::given_box(problem).filter(|_| problem.hand.minimize != Some(Objective::Area));
        let holds_fixed_tiles = |given: Extent| {
            let mut fixed = problem.fixed.iter();
            fixed.all(|(&cell, tile)| given.contains(cell) && !tile.blank)
        };
        let has_a_place =
            problem.keeps(Symmetry::Translation) || given_box.is_some_and(holds_fixed_tiles);

        problem.has_only(Self::RULES) && is_within_limits(problem) && fits_a_frontier && has_a_place
    }

    /// The hand's box, or the box around its shape.
    pub fn given_box(problem: &Problem) -> Option<Extent> {
        if let Some(shape) = &problem.hand.shape {
            return Extent::around(shape.iter().copied());
        }

        let size = problem.hand.bounds?;
        Some(Extent::from_origin(
            size.rows as usize,
            size.columns as usize,
        ))
    }

    /// Whether a box of this size, which must hold the tiles, is small enough.
    pub fn fits(problem: &Problem, (rows, columns): (usize, usize)) -> bool {
        rows.min(columns) <= WIDEST
            && rows * columns - problem.size() <= MOST_OF_A_KIND
            && (problem.hand.shape.is_none() || rows.max(columns) <= LONGEST_IN_A_SHAPE)
    }

    /// A box that [fits](Self::fits). If it `is_tight`, grids that would fit one with a shorter
    /// long side are left out.
    pub fn new(
        problem: &'a Problem,
        (rows, columns): (usize, usize),
        is_tight: bool,
        automata: &mut Automata,
        is_stopped: IsStopped,
    ) -> Result<Self, Halted> {
        let height = rows.max(columns);
        let width = rows.min(columns);
        let mut fill_box = Self {
            problem,
            origin: Self::given_box(problem).map_or((0, 0), |given| given.first),
            height,
            width,
            is_transposed: rows < columns,
            is_tight,
            is_translatable: problem.keeps(Symmetry::Translation),
            is_transposable: height == width && problem.keeps(Symmetry::Transposition),
            rows: Vec::new(),
            columns: Vec::new(),
            allowed: Vec::new(),
            blankable: blankable_labels(problem),
        };

        for row in 0..height {
            let line = fill_box.line(width, |column| BoxCell { row, column });
            let automaton = automata.get_or_build(problem, line, is_stopped)?;
            fill_box.rows.push(automaton);
        }
        for column in 0..width {
            let line = fill_box.line(height, |row| BoxCell { row, column });
            let automaton = automata.get_or_build(problem, line, is_stopped)?;
            fill_box.columns.push(automaton);
        }
        fill_box.allowed = (0..fill_box.cell_count())
            .map(|index| fill_box.allowed_labels(fill_box.cell_at(index)))
            .collect();

        Ok(fill_box)
    }

    /// Describes the line of `length` cells that has `cell_of` each position.
    fn line(&self, length: usize, cell_of: impl Fn(usize) -> BoxCell) -> LineSpec {
        let pattern = self.problem.hand.shape.as_ref().map(|shape| {
            (0..length)
                .filter(|&position| shape.contains(&self.problem_cell(cell_of(position))))
                .map(|position| 1 << position)
                .sum()
        });

        LineSpec {
            length,
            shortest_run: 1,
            has_holes: self.cell_count() > self.problem.size(),
            pattern,
        }
    }

    fn allowed_labels(&self, cell: BoxCell) -> LabelSet {
        let fixed = self.problem.fixed.get(&self.problem_cell(cell));
        match fixed.and_then(|tile| tile.letter) {
            Some(letter) => 1 << label_of(letter),
            None => LabelSet::MAX,
        }
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        self.height * self.width
    }

    pub(super) fn hole_count(&self) -> usize {
        self.cell_count() - self.problem.size()
    }

    /// The cell at this index in reading order.
    pub(super) fn cell_at(&self, index: usize) -> BoxCell {
        BoxCell {
            row: index / self.width,
            column: index % self.width,
        }
    }

    fn problem_cell(&self, BoxCell { row, column }: BoxCell) -> Cell {
        let (top, left) = self.origin;
        if self.is_transposed {
            (top + column as i32, left + row as i32)
        } else {
            (top + row as i32, left + column as i32)
        }
    }

    /// The grid with these labels in reading order, if its words obey the house rules.
    pub(super) fn layout(&self, labels: impl Iterator<Item = CellLabel>) -> Option<Layout> {
        let mut rack = self.problem.rack.clone();
        let mut layout = Layout::default();

        for (index, label) in labels.enumerate() {
            if let Some(letter) = letter_of(label) {
                let blank = !rack.take(Some(letter));
                let cell = self.problem_cell(self.cell_at(index));
                layout.push(cell, Laid { letter, blank });
            }
        }

        self.problem.allows_words_of(&layout).then_some(layout)
    }
}

fn blankable_labels(problem: &Problem) -> LabelSet {
    let mut labels = 0;
    for (letter, &is_blankable) in (0..).zip(&problem.blankable) {
        if is_blankable {
            labels |= 1 << label_of(letter);
        }
    }
    labels
}
