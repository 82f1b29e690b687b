//! Some of the chosen words, laid on a board: the state of every search for a layout.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use tilesat_prepare::bananagrams::{Axis, Extent, Laid, Letter, Problem, Room, Span};

use crate::bananagrams::board::{Anchor, BoardMark, Square, TileBoard};
use crate::bananagrams::limits::MOST_TILES;

/// What laying and lifting one letter costs.
const STEPS_A_LETTER: i64 = 10;
/// What starting again from an empty board costs.
const STEPS_A_RESTART: i64 = 50;

pub(super) struct ChosenWord<'a> {
    pub letters: &'a [Letter],
    /// How many copies have yet to be laid.
    pub copies_left: usize,
}

/// Where a chosen word has some letter.
#[derive(Clone, Copy)]
pub(super) struct LetterUse {
    pub word: usize,
    pub position: usize,
}

/// What is left of one letter. A word's letter goes on a new tile, or crosses an old one.
#[derive(Clone, Copy)]
struct LetterBudget {
    tiles: usize,
    crossings: usize,
    /// Whether the words have it twice for each of its tiles.
    is_always_crossed: bool,
}

/// A word, by its index, on the square where it starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WordPlacement {
    pub word: usize,
    pub start: Square,
    pub axis: Axis,
}

/// How a word would lie among the others.
pub(super) struct WordFit {
    pub crossings: usize,
    /// The position in the word of its first crossing.
    pub first_crossing: Option<usize>,
    /// Whether a new tile has a neighbour beside the word, so that another word must cross both.
    pub touches: bool,
}

struct LaidWord {
    placement: WordPlacement,
    /// The box around this word and those before it.
    extent: Extent,
    /// The board before this word.
    mark: BoardMark,
}

pub(super) struct PartialLayout<'a> {
    /// The different words, longest first.
    pub words: Vec<ChosenWord<'a>>,
    /// For each letter, where the words have it.
    pub uses: Vec<Vec<LetterUse>>,
    /// The letters that some word has side by side.
    pairs: FxHashSet<(Letter, Letter)>,
    /// For each letter.
    budgets: Vec<LetterBudget>,
    /// So many of the words need not be laid.
    pub may_leave_out: usize,
    pub room: Room,
    pub board: TileBoard,
    laid: Vec<LaidWord>,
    /// The work done since the board was last cleared.
    pub steps_taken: i64,
}

impl<'a> PartialLayout<'a> {
    pub fn new(problem: &Problem, chosen: &[&'a [Letter]]) -> Self {
        let words = chosen
            .iter()
            .copied()
            .sorted_by_key(|&word| (Reverse(word.len()), word))
            .dedup_with_count()
            .map(|(copies_left, letters)| ChosenWord {
                letters,
                copies_left,
            })
            .collect_vec();

        let mut uses = vec![Vec::new(); problem.symbols.len()];
        for (word, ChosenWord { letters, .. }) in words.iter().enumerate() {
            for (position, &letter) in letters.iter().enumerate() {
                uses[usize::from(letter)].push(LetterUse { word, position });
            }
        }

        let room = Room::floating(problem).within_square(MOST_TILES);
        let reach = problem.size().min(room.longest_side());
        let longest_word = words.first().map_or(0, |word| word.letters.len());
        let side = TileBoard::side_for(reach, longest_word);
        let middle = (side / 2) as i32;

        Self {
            words,
            uses,
            pairs: chosen
                .iter()
                .flat_map(|word| word.iter().copied().tuple_windows())
                .collect(),
            budgets: budgets(problem, chosen),
            may_leave_out: problem
                .may_leave_out()
                .saturating_sub(problem.unplayable_entries()),
            room,
            board: TileBoard::new(side, (middle, middle)),
            laid: Vec::new(),
            steps_taken: 0,
        }
    }

    /// The words on the board, in order of laying.
    pub fn placements(&self) -> impl Iterator<Item = WordPlacement> {
        self.laid.iter().map(|laid| laid.placement)
    }

    pub fn words_laid(&self) -> usize {
        self.laid.len()
    }

    pub fn words_left(&self) -> usize {
        self.words.iter().map(|word| word.copies_left).sum()
    }

    pub fn has_enough_words(&self) -> bool {
        self.words_left() <= self.may_leave_out
    }

    /// How many of the longest words it takes to be sure that one of them is laid.
    pub fn first_words(&self) -> usize {
        self.words.len().min(self.may_leave_out + 1)
    }

    pub fn letters_left(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.letters.len() * word.copies_left)
            .sum()
    }

    /// How many tiles are in two words.
    pub fn crossings(&self) -> usize {
        let letters_laid: usize = self
            .placements()
            .map(|placement| self.words[placement.word].letters.len())
            .sum();
        letters_laid - self.board.connected().len()
    }

    /// Whether another crossing on `letter` would still use up its tiles.
    #[inline]
    pub fn may_cross(&self, letter: Letter) -> bool {
        self.budgets[usize::from(letter)].crossings > 0
    }

    pub fn at_centre(&self, word: usize, axis: Axis) -> WordPlacement {
        WordPlacement {
            word,
            start: self.board.centre(),
            axis,
        }
    }

    /// The placement of `word` that has its letter at `position` on `anchor`.
    #[inline]
    pub fn through(&self, anchor: Anchor, word: usize, position: usize) -> WordPlacement {
        WordPlacement {
            word,
            start: self.board.start_of(anchor, position),
            axis: anchor.axis,
        }
    }

    /// The tile with the axis along which it is in no word, unless it is in two.
    #[inline]
    pub fn open_anchor(&self, square: Square) -> Option<Anchor> {
        let is_open = |&axis: &Axis| !self.board.is_closed(square, axis);
        let axis = Axis::BOTH.into_iter().find(is_open)?;
        Some(Anchor { square, axis })
    }

    /// Every open anchor, newest first.
    #[inline]
    pub fn open_anchors(&self) -> impl Iterator<Item = Anchor> {
        let newest_first = self.board.connected().iter().rev();
        newest_first.filter_map(|&square| self.open_anchor(square))
    }

    /// An anchor that some word must yet run through: it has a neighbour that way, or else its
    /// letter is always crossed.
    pub fn forced_anchor(&self) -> Option<Anchor> {
        let has_neighbour = |anchor: &Anchor| self.board.has_neighbour(anchor.square, anchor.axis);
        let is_always_crossed = |anchor: &Anchor| {
            let letter = self.board.letter(anchor.square);
            letter.is_some_and(|letter| self.budgets[usize::from(letter)].is_always_crossed)
        };

        self.open_anchors()
            .find(has_neighbour)
            .or_else(|| self.open_anchors().find(is_always_crossed))
    }

    /// How the word would lie, unless it cannot.
    pub fn fit(&self, placement: WordPlacement) -> Option<WordFit> {
        let WordPlacement { word, start, axis } = placement;
        let board = &self.board;
        let letters = self.words[word].letters;
        if !board.has_empty_ends(start, letters.len(), axis) {
            return None;
        }

        let stride = board.stride(axis);
        let is_pair = |first, second| self.pairs.contains(&(first, second));
        let mut fit = WordFit {
            crossings: 0,
            first_crossing: None,
            touches: false,
        };

        for (position, &letter) in letters.iter().enumerate() {
            let square = start + position * stride;
            if !board.is_free(square) {
                if !board.can_cross(square, letter, axis) {
                    return None;
                }
                fit.crossings += 1;
                fit.first_crossing = fit.first_crossing.or(Some(position));
            } else if board.has_neighbour(square, axis.other()) {
                if !board.pairs_with_neighbours(square, letter, axis.other(), is_pair) {
                    return None;
                }
                fit.touches = true;
            }
        }

        let has_room = self.room.holds(self.extent_with(placement));
        (has_room && self.is_within_budgets(placement)).then_some(fit)
    }

    fn extent_with(&self, placement: WordPlacement) -> Extent {
        let span = Span {
            start: self.board.cell(placement.start),
            axis: placement.axis,
            length: self.words[placement.word].letters.len(),
        };
        let so_far = match self.laid.last() {
            Some(last) => last.extent,
            None => Extent::of(span.start),
        };
        so_far.with_span(span)
    }

    /// Whether enough tiles and crossings are left of each letter.
    fn is_within_budgets(&self, WordPlacement { word, start, axis }: WordPlacement) -> bool {
        let letters = self.words[word].letters;
        let stride = self.board.stride(axis);
        let needs = || {
            letters.iter().enumerate().map(|(position, &letter)| {
                let is_new_tile = self.board.is_free(start + position * stride);
                (letter, is_new_tile)
            })
        };

        needs().all(|need| {
            let (letter, is_new_tile) = need;
            let budget = self.budgets[usize::from(letter)];
            let left = if is_new_tile {
                budget.tiles
            } else {
                budget.crossings
            };
            // Most budgets are so large that the word's own needs are not worth counting.
            left >= letters.len() || needs().filter(|&other| other == need).count() <= left
        })
    }

    /// Lays a word, which must [fit](Self::fit).
    pub fn lay(&mut self, placement: WordPlacement) {
        self.laid.push(LaidWord {
            placement,
            extent: self.extent_with(placement),
            mark: self.board.mark(),
        });

        let WordPlacement { word, start, axis } = placement;
        let letters = self.words[word].letters;
        let stride = self.board.stride(axis);
        for (position, &letter) in letters.iter().enumerate() {
            let square = start + position * stride;
            let budget = &mut self.budgets[usize::from(letter)];

            if self.board.is_free(square) {
                budget.tiles -= 1;
                let blank = false;
                self.board.put(square, Laid { letter, blank });
            } else {
                budget.crossings -= 1;
            }
        }
        self.board.close_run(start, letters.len(), axis);

        self.words[word].copies_left -= 1;
        self.steps_taken += STEPS_A_LETTER * letters.len() as i64;
    }

    /// Takes back the last word.
    pub fn lift(&mut self) {
        let Some(last) = self.laid.pop() else {
            return;
        };
        self.board.undo(last.mark);

        let WordPlacement { word, start, axis } = last.placement;
        let stride = self.board.stride(axis);
        for (position, &letter) in self.words[word].letters.iter().enumerate() {
            let budget = &mut self.budgets[usize::from(letter)];
            if self.board.is_free(start + position * stride) {
                budget.tiles += 1;
            } else {
                budget.crossings += 1;
            }
        }

        self.words[word].copies_left += 1;
    }

    /// Takes back every word, and returns the steps taken since the last time.
    pub fn clear(&mut self) -> i64 {
        while !self.laid.is_empty() {
            self.lift();
        }
        STEPS_A_RESTART + std::mem::take(&mut self.steps_taken)
    }
}

/// Words that only have to interlock may cross as they like. Otherwise they must use every tile, so
/// each occurrence of a letter beyond its tiles is a crossing.
fn budgets(problem: &Problem, chosen: &[&[Letter]]) -> Vec<LetterBudget> {
    let mut occurrences = vec![0; problem.symbols.len()];
    for &letter in chosen.iter().copied().flatten() {
        occurrences[usize::from(letter)] += 1;
    }

    let budget = |(&tiles, occurrences): (&usize, usize)| {
        if problem.hand.interlock {
            LetterBudget {
                tiles: occurrences,
                crossings: occurrences,
                is_always_crossed: false,
            }
        } else {
            LetterBudget {
                tiles,
                crossings: occurrences - tiles,
                is_always_crossed: occurrences == 2 * tiles,
            }
        }
    };
    let tiles = problem.rack.counts.iter();
    tiles.zip(occurrences).map(budget).collect()
}
