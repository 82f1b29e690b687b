//! The complete search.
//!
//! An *anchor* is a tile and an axis. Each node takes one open anchor and tries every final run
//! through it: each word, and then the tile alone. Crossing runs are settled when their own anchors
//! come up, so the search reaches grids that are invalid part-way, such as those with parallel
//! words. A solution agrees with one branch at every node, and since it is connected, it is found
//! whole.

mod capacity;
mod openings;
mod position;
mod tree;

use tilesat_model::{Cell, HandRule};
use tilesat_prepare::bananagrams::{Axis, Layout, Letter, Problem};

use super::board::{Anchor, Square};
use super::limits::is_within_limits;
use super::outcome::SearchOutcome;
use super::partial_grid::{GridMark, PartialGrid};
use super::words::{SearchWords, letter_bit};
pub(super) use openings::starting_cells;
use openings::{Opening, box_to_start_in, openings};
use position::PositionAnalysis;
pub use tree::GrowthTree;

/// What a node costs, besides a step for each word that it filters.
const STEPS_A_NODE: i64 = 100;
/// Trying a word costs a step for so many letters. The node has paid for a shorter one.
const LETTERS_A_STEP: i64 = 16;

/// The largest box in which each first word is tried on every cell.
const MOST_STARTING_CELLS: u64 = 400;

/// A position on the path, and how far its branches have been tried.
struct AnchorNode {
    mark: GridMark,
    words_laid: usize,
    anchor: Anchor,
    /// The words that the rack and the open tiles can spell.
    usable: Vec<u32>,
    /// The next of them to try. One past the last stands for the tile alone.
    next_word: usize,
    /// The first position in that word that has not been laid on the anchor.
    next_position: usize,
}

/// A search that is split into cases, and can pause.
pub struct Exhaustive<'a> {
    words: &'a SearchWords<'a>,
    analysis: PositionAnalysis<'a>,
    scarcest_first: Vec<Letter>,
    openings: Vec<Opening<'a>>,
    starting_cells: Vec<Cell>,
    steps_for_clauses: usize,
    grid: PartialGrid<'a>,
    /// The grid with only its fixed tiles.
    start: GridMark,
    /// How many tiles may stay on the rack in this case.
    may_dump: usize,
    path: Vec<AnchorNode>,
    /// The number of words on the grid, if its position has yet to be visited.
    unvisited: Option<usize>,
    /// The lists of finished nodes, kept so that new nodes need not allocate.
    spare_lists: Vec<Vec<u32>>,
}

impl<'a> Exhaustive<'a> {
    /// The rules that it obeys. So do [dives](super::Diver), which lay words in the same way.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::Dumping,
        HandRule::WordClauses,
        HandRule::CellClauses,
    ];

    /// Whether it can work on `problem`.
    pub fn applies_to(problem: &Problem) -> bool {
        let has_a_letter_to_start_from = problem.size() - problem.rack.blanks > problem.may_dump();
        let has_few_starting_cells = box_to_start_in(problem).is_none_or(|size| {
            u64::from(size.rows) * u64::from(size.columns) <= MOST_STARTING_CELLS
        });

        problem.has_only(Self::RULES)
            && is_within_limits(problem)
            && has_a_letter_to_start_from
            && has_few_starting_cells
    }

    /// `None` if the fixed tiles already break a rule.
    pub fn new(words: &'a SearchWords<'a>) -> Option<Self> {
        let grid = PartialGrid::new(words)?;
        let scarcest_first = words.problem.letters_by_scarcity();

        Some(Self {
            words,
            analysis: PositionAnalysis::new(words),
            openings: openings(words, &scarcest_first),
            starting_cells: starting_cells(words.problem),
            steps_for_clauses: words.clauses.steps(),
            scarcest_first,
            start: grid.mark(),
            grid,
            may_dump: 0,
            path: Vec::new(),
            unvisited: None,
            spare_lists: Vec::new(),
        })
    }

    /// The number of cases. The problem has no solution if none of them has.
    pub fn cases(&self) -> usize {
        self.openings.len() * self.starting_cells.len()
    }

    /// Turns to a case.
    pub fn begin(&mut self, case: usize) {
        self.path.clear();
        self.grid.undo(self.start);
        self.may_dump = self.words.problem.may_dump();

        let cells = self.starting_cells.len();
        self.grid.board.centre_cell = self.starting_cells[case % cells];

        match self.openings[case / cells] {
            Opening::FixedTiles => self.unvisited = Some(0),
            Opening::FirstWord {
                letters,
                axis,
                dumped_letters,
            } => {
                self.refill_rack(dumped_letters);
                let is_laid = self.lay_and_close(letters, self.grid.board.centre(), axis);
                self.unvisited = is_laid.then_some(1);
            }
        }
    }

    /// Gives the rack all its tiles but those of the scarcest `dumped_letters`.
    fn refill_rack(&mut self, dumped_letters: usize) {
        for (rank, &letter) in self.scarcest_first.iter().enumerate() {
            let letter = usize::from(letter);
            let tiles = self.words.problem.rack.counts[letter];

            if rank < dumped_letters {
                self.grid.rack.counts[letter] = 0;
                self.may_dump -= tiles;
            } else {
                self.grid.rack.counts[letter] = tiles;
            }
        }
    }

    /// Searches the current case while `steps` last. After a solution, searching on finds the
    /// others, some more than once.
    pub fn run(&mut self, steps: &mut i64) -> SearchOutcome {
        while *steps > 0 {
            if let Some(words_laid) = self.unvisited.take()
                && let Some(layout) = self.visit(words_laid, steps)
            {
                return SearchOutcome::Found(layout);
            }

            let Some(mut node) = self.path.pop() else {
                return SearchOutcome::Refuted;
            };
            self.grid.undo(node.mark);
            self.unvisited = self.next_branch(&mut node, steps);

            let is_finished = self.unvisited.is_none() && *steps > 0;
            if is_finished {
                self.spare_lists.push(node.usable);
            } else {
                self.path.push(node);
            }
        }
        SearchOutcome::Paused
    }

    /// Expands the position on the grid, and returns it if it is a solution.
    fn visit(&mut self, words_laid: usize, steps: &mut i64) -> Option<Layout> {
        let words_to_filter = match self.path.last() {
            Some(parent) => parent.usable.len(),
            None => self.words.list.len(),
        };
        *steps -= STEPS_A_NODE + (words_to_filter + self.steps_for_clauses) as i64;

        let tiles_left = self.grid.rack.size();
        if tiles_left + self.grid.detached > 0 {
            self.expand(words_laid);
        }

        if tiles_left > self.may_dump {
            return None;
        }
        self.grid.solution()
    }

    /// Adds a node for the position on the grid, unless a bound prunes it.
    fn expand(&mut self, words_laid: usize) {
        let analysis = &self.analysis;
        let rack = &self.grid.rack;
        let prospects = analysis.prospects(&self.grid);
        let Some(anchor) = prospects.best_anchor else {
            return;
        };

        let mut usable = self.spare_lists.pop().unwrap_or_default();
        usable.clear();
        if let Some(parent) = self.path.last() {
            analysis.find_usable(parent.usable.iter().copied(), &prospects, rack, &mut usable);
        } else {
            analysis.find_usable(self.words.indices(), &prospects, rack, &mut usable);
        }

        if self.grid.propagate_clauses(&mut usable)
            && analysis.has_words_enough(&usable, rack, words_laid)
            && analysis.can_take_tiles(&usable, &prospects, rack, self.may_dump)
        {
            self.path.push(AnchorNode {
                mark: self.grid.mark(),
                words_laid,
                anchor,
                usable,
                next_word: 0,
                next_position: 0,
            });
        } else {
            self.spare_lists.push(usable);
        }
    }

    /// Puts the node's next branch on the grid, and returns the number of words there. It returns
    /// `None` if no branch is left, or if `steps` run out.
    fn next_branch(&mut self, node: &mut AnchorNode, steps: &mut i64) -> Option<usize> {
        let Anchor { square, axis } = node.anchor;
        let letter = self.grid.board.letter(square)?;

        while let Some(&index) = node.usable.get(node.next_word) {
            let word = self.words.get(index);
            if word.mask & letter_bit(letter) != 0
                && self.lay_at_next_position(word.letters, letter, node, steps)
            {
                return Some(node.words_laid + 1);
            }

            node.next_word += 1;
            node.next_position = 0;
            if *steps <= 0 {
                return None;
            }
        }

        // The last branch leaves the tile alone along the axis.
        let is_untried = node.next_word == node.usable.len();
        node.next_word += 1;
        if !is_untried || self.grid.board.has_neighbour(square, axis) {
            return None;
        }
        self.grid.board.close_run(square, 1, axis);
        Some(node.words_laid)
    }

    /// Lays `word` through the node's anchor, which has `letter`, in the next way that fits.
    #[inline]
    fn lay_at_next_position(
        &mut self,
        word: &[Letter],
        letter: Letter,
        node: &mut AnchorNode,
        steps: &mut i64,
    ) -> bool {
        for position in (node.next_position..word.len()).filter(|&at| word[at] == letter) {
            *steps -= word.len() as i64 / LETTERS_A_STEP;

            let start = self.grid.board.start_of(node.anchor, position);
            if self.lay_and_close(word, start, node.anchor.axis) {
                node.next_position = position + 1;
                return true;
            }
        }
        false
    }

    /// Makes `word` a final run. Returns false if it does not fit.
    #[inline]
    fn lay_and_close(&mut self, word: &[Letter], start: Square, axis: Axis) -> bool {
        let is_laid = self.grid.lay(word, start, axis);
        if is_laid {
            self.grid.board.close_run(start, word.len(), axis);
        }
        is_laid
    }
}
