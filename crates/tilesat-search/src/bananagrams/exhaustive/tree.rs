//! The complete search again, writing down each node and why each leaf is one.
//!
//! It also counts the copies of each word, so that it can lay out words that are already chosen.

use itertools::Itertools;
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem};
use tilesat_runtime::Failure;

use super::position::{PositionAnalysis, Prospects};
use crate::bananagrams::board::{Anchor, Square};
use crate::bananagrams::limits::is_within_limits;
use crate::bananagrams::partial_grid::PartialGrid;
use crate::bananagrams::tree::TreeWriter;
use crate::bananagrams::words::{SearchWords, letter_bit};

/// The writer of a tree that grows grids word by word.
pub struct GrowthTree<'a> {
    words: &'a SearchWords<'a>,
    analysis: PositionAnalysis<'a>,
    grid: PartialGrid<'a>,
    /// How many tiles may stay on the rack.
    may_dump: usize,
    /// For each word, how often it may be laid, must be, and is.
    most: Vec<usize>,
    least: Vec<usize>,
    laid: Vec<usize>,
    /// The words that must be laid.
    needed: Vec<usize>,
}

impl<'a> GrowthTree<'a> {
    /// The rules under which the tree holds every solution.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::Dumping,
        HandRule::Interlock,
    ];

    /// Whether `problem` has such a tree.
    pub fn applies_to(problem: &Problem) -> bool {
        let has_a_beginning = if problem.hand.interlock {
            !problem.required.is_empty()
        } else {
            is_within_limits(problem) && problem.size() - problem.rack.blanks > problem.may_dump()
        };
        problem.has_only(Self::RULES) && has_a_beginning
    }

    /// `None` if the fixed tiles already break a rule.
    pub fn new(words: &'a SearchWords<'a>) -> Option<Self> {
        let problem = words.problem;
        let count = words.list.len();
        let most = if problem.hand.rules.distinct_words {
            1
        } else {
            usize::MAX
        };
        let may_dump = if problem.hand.interlock {
            problem.size()
        } else {
            problem.may_dump()
        };

        let mut least = vec![0; count];
        for spellings in &problem.required {
            if let [only_spelling] = spellings.as_slice() {
                least[words.index_of(only_spelling)] = 1;
            }
        }

        Some(Self {
            words,
            analysis: PositionAnalysis::new(words),
            grid: PartialGrid::new(words)?,
            may_dump,
            most: vec![most; count],
            needed: least.iter().positions(|&least| least > 0).collect(),
            least,
            laid: vec![0; count],
        })
    }

    /// Writes the tree of all grids.
    pub fn write(mut self, tree: &mut TreeWriter) -> Result<(), Failure> {
        let words = self.words;
        let problem = words.problem;

        if !problem.fixed.is_empty() {
            tree.line("fixed")?;
            return self.write_node(&words.indices().collect_vec(), 0, tree);
        }

        // A long word leaves the least freedom.
        let length = |index: &usize| problem.required[*index].first().map(Vec::len);
        if let Some(index) = (0..problem.required.len()).max_by_key(length) {
            tree.line(format_args!("required {index}"))?;
            let spellings = problem.required[index].iter();
            let first_words = spellings.map(|spelling| words.index_of(spelling)).sorted();
            return self.write_starts(first_words, tree);
        }

        for letter in problem.letters_by_scarcity() {
            tree.line(format_args!("letter {letter}"))?;
            let with_letter = words
                .list
                .iter()
                .positions(|word| word.letters.contains(&letter));
            self.write_starts(with_letter, tree)?;

            // What is left are the grids without this letter.
            let dumped = std::mem::take(self.grid.rack.count_mut(Some(letter)));
            if dumped > self.may_dump {
                break;
            }
            self.may_dump -= dumped;
        }
        Ok(())
    }

    /// Writes the tree of the grids that have just the words in `chosen`, each as often as it is
    /// there. The problem must have no other word.
    pub(in crate::bananagrams) fn write_layouts(
        mut self,
        chosen: &[&[Letter]],
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        self.least.fill(0);
        for word in chosen {
            self.least[self.words.index_of(word)] += 1;
        }
        self.most.clone_from(&self.least);
        self.needed = (0..self.least.len()).collect();

        self.write_starts([0], tree)
    }

    /// Starts a grid with each of `first_words`. A word whose grids are done is not laid again.
    fn write_starts(
        &mut self,
        first_words: impl IntoIterator<Item = usize>,
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        let axes: &[Axis] = if self.words.problem.is_transposable() {
            &[Axis::Across]
        } else {
            &Axis::BOTH
        };
        let candidates = self.words.indices().collect_vec();
        let empty = self.grid.mark();

        for word in first_words {
            for &axis in axes {
                if self.most[word] > 0 && self.lay(word, self.grid.board.centre(), axis) {
                    tree.line(format_args!("start {word} {}", axis as usize))?;
                    self.write_node(&candidates, 1, tree)?;
                    self.laid[word] -= 1;
                    self.grid.undo(empty);
                }
            }
            self.most[word] = 0;
        }
        Ok(())
    }

    fn write_node(
        &mut self,
        candidates: &[u32],
        words_laid: usize,
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        let prospects = self.analysis.prospects(&self.grid);
        let rack = &self.grid.rack;
        let Some(anchor) = prospects.best_anchor.filter(|_| rack.size() > 0) else {
            return tree.line("final");
        };

        let has_copies_left = |&word: &u32| self.laid[word as usize] < self.most[word as usize];
        let candidates = candidates.iter().copied().filter(has_copies_left);
        let mut usable = Vec::new();
        self.analysis
            .find_usable(candidates, &prospects, rack, &mut usable);

        if !self.analysis.has_words_enough(&usable, rack, words_laid) {
            tree.line("too-long")
        } else if self.analysis.stranded_tiles(&usable, rack) > self.may_dump {
            tree.line("stranded")
        } else if let Some(overload) =
            self.analysis
                .overload(&usable, &prospects, rack, self.may_dump)
        {
            tree.line(format_args!("weigh {overload}"))
        } else if let Some(word) = self.word_out_of_reach(&usable, &prospects) {
            tree.line(format_args!("apart {word}"))
        } else {
            self.write_branches(anchor, &usable, words_laid, tree)
        }
    }

    /// A word that must yet be laid, but that no chain of shared letters joins to an open tile.
    fn word_out_of_reach(&self, usable: &[u32], prospects: &Prospects) -> Option<usize> {
        let is_missing = |word: &usize| self.laid[*word] < self.least[*word];
        let mut missing = self.needed.iter().copied().filter(is_missing).peekable();
        missing.peek()?;

        let mut reached = prospects.open_letters;
        loop {
            let before = reached;
            for &word in usable {
                let mask = self.words.get(word).mask;
                if mask & reached != 0 {
                    reached |= mask;
                }
            }
            if reached == before {
                break;
            }
        }

        missing.find(|&word| {
            let is_usable = usable.binary_search(&(word as u32)).is_ok();
            !is_usable || self.words.list[word].mask & reached == 0
        })
    }

    /// Tries each final run through `anchor`: every word, and then the tile alone.
    fn write_branches(
        &mut self,
        anchor: Anchor,
        usable: &[u32],
        words_laid: usize,
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        let Anchor { square, axis } = anchor;
        let (row, column) = self.grid.board.cell(square);
        tree.line(format_args!("through {row} {column} {}", axis as usize))?;

        let letter = self.grid.board.letter(square).expect("an anchor is a tile");
        let mark = self.grid.mark();

        for &index in usable {
            let word = self.words.get(index);
            if word.mask & letter_bit(letter) == 0 {
                continue;
            }

            for position in word.letters.iter().positions(|&own| own == letter) {
                let start = self.grid.board.start_of(anchor, position);
                if self.lay(index as usize, start, axis) {
                    tree.line(format_args!("word {index} {position}"))?;
                    self.write_node(usable, words_laid + 1, tree)?;
                    self.laid[index as usize] -= 1;
                    self.grid.undo(mark);
                }
            }
        }

        if !self.grid.board.has_neighbour(square, axis) {
            tree.line("alone")?;
            self.grid.board.close_run(square, 1, axis);
            self.write_node(usable, words_laid, tree)?;
            self.grid.undo(mark);
        }
        Ok(())
    }

    /// Makes a word a final run. Returns false if it does not fit.
    #[inline]
    fn lay(&mut self, word: usize, start: Square, axis: Axis) -> bool {
        let letters = self.words.list[word].letters;
        let is_laid = self.grid.lay(letters, start, axis);
        if is_laid {
            self.grid.board.close_run(start, letters.len(), axis);
            self.laid[word] += 1;
        }
        is_laid
    }
}
