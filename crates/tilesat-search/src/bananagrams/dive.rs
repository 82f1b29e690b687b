//! Short random dives, which prove nothing when they fail.
//!
//! A dive keeps a valid crossword on the board, and adds one word at a time. It picks the letter
//! that the rack most needs to lose, and plays it in the word that takes most such letters with it.
//! It backtracks a little, and gives up after a few positions for each tile.

use std::ops::Range;

use super::clauses::Forced;
use super::exhaustive::starting_cells;
use itertools::Itertools;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Layout, Letter};
use tilesat_runtime::IsStopped;

use super::board::{Anchor, random_axis};
use super::partial_grid::PartialGrid;
use super::words::{LetterCounts, SearchWord, SearchWords, letter_bit};

/// A dive visits this many positions, and one more for every two tiles.
const LEAST_POSITIONS: usize = 30;
/// The most tiles that a new word takes from the board, unless more than this are fixed.
const MOST_CROSSINGS: usize = 2;
/// How many of the best words are tried in one position.
const WORDS_TRIED: usize = 40;
/// How many of those that fit are followed.
const MOST_BRANCHES: usize = 3;

/// What a letter's activity gains when it cannot be played, and what part of it outlasts a dive.
const ACTIVITY_BUMP: f32 = 0.1;
const ACTIVITY_DECAY: f32 = 0.9;
/// What chance adds to a letter's urgency. It is positive, so that longer words score more.
const URGENCY_NOISE: Range<f32> = 0.5..1.8;
/// The penalty for each further tile that a word needs from the board. Two are seldom in line.
const CROSSING_PENALTY: usize = 100;

const STEPS_A_POSITION: usize = 500;
const STEPS_A_WORD: usize = 3;
const STEPS_A_TILE: usize = 4;

/// A search by repeated dives.
pub struct Diver<'a> {
    words: &'a SearchWords<'a>,
    grid: PartialGrid<'a>,
    rng: Pcg64Mcg,
    /// For each letter, how often it has lately been the one that could not be played.
    activity: Vec<f32>,
    starting_cells: Vec<Cell>,
    positions_left: usize,
    steps_taken: usize,
}

impl<'a> Diver<'a> {
    /// `None` if the fixed tiles already break a rule.
    pub fn new(words: &'a SearchWords<'a>, rng: Pcg64Mcg) -> Option<Self> {
        Some(Self {
            words,
            grid: PartialGrid::new(words)?,
            rng,
            activity: vec![0.0; words.words_with.len()],
            starting_cells: starting_cells(words.problem),
            positions_left: 0,
            steps_taken: 0,
        })
    }

    /// Dives once, unless it is stopped, and takes what it cost from `steps`. Where the rules leave
    /// the grid free, it keeps to a square of `side`.
    pub fn dive(
        &mut self,
        side: Option<usize>,
        steps: &mut i64,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        if let Some(side) = side {
            self.grid.keep_to_square(side);
        }
        for activity in &mut self.activity {
            *activity *= ACTIVITY_DECAY;
        }
        self.positions_left = LEAST_POSITIONS + self.words.problem.size() / 2;
        self.steps_taken = 0;

        if self.starting_cells.len() > 1 {
            let index = self.rng.random_range(0..self.starting_cells.len());
            self.grid.board.centre_cell = self.starting_cells[index];
        }

        let start = self.grid.mark();
        let every_word = self.words.indices().collect_vec();
        let layout = self.descend(&every_word, 0, is_stopped);
        self.grid.undo(start);

        *steps -= self.steps_taken as i64;
        layout
    }

    /// Goes on from a grid that has the first `required_laid` of the required words. Only the
    /// `inherited` words were usable in the position before.
    fn descend(
        &mut self,
        inherited: &[u32],
        required_laid: usize,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        let problem = self.words.problem;
        if self.grid.rack.size() <= problem.may_dump()
            && let Some(layout) = self.grid.solution()
        {
            return Some(layout);
        }

        self.positions_left = self.positions_left.checked_sub(1)?;
        self.steps_taken += STEPS_A_POSITION + STEPS_A_WORD * inherited.len();

        let held = LetterCounts::new(&self.grid.rack.counts);
        let usable = self.usable_words(inherited, &held, &self.grid.forced_as_it_lies()?);
        let urgency = self.draw_urgencies();
        let target = self.most_urgent_letter(&urgency);
        let best_words = self.best_words(&usable, &held, &urgency, target);

        // The next required word goes first, and need not play the target.
        let spellings = problem.required.get(required_laid);
        let spellings = spellings.map_or(&[][..], Vec::as_slice);
        let required_words = spellings.iter().map(|word| (word.as_slice(), None));
        let other_words = best_words.into_iter().map(|word| (word, target));

        let mark = self.grid.mark();
        let mut branches = 0;
        for (word, must_play) in required_words.chain(other_words) {
            if branches == MOST_BRANCHES || self.positions_left == 0 || is_stopped() {
                break;
            }
            if !self.attach(word, must_play) {
                continue;
            }

            let is_required = spellings.iter().any(|spelling| spelling == word);
            let required_laid = required_laid + usize::from(is_required);
            if let Some(layout) = self.descend(&usable, required_laid, is_stopped) {
                return Some(layout);
            }
            self.grid.undo(mark);
            branches += 1;
        }

        if branches == 0
            && let Some(letter) = target
        {
            self.activity[usize::from(letter)] += ACTIVITY_BUMP;
        }
        None
    }

    /// The words that the rack can spell, with its blanks and a few tiles of the board, and that
    /// the clauses do not bar.
    fn usable_words(&self, inherited: &[u32], held: &LetterCounts, forced: &Forced) -> Vec<u32> {
        let from_board = MOST_CROSSINGS.max(self.grid.board.fixed_count());
        let most_lacking = self.grid.rack.blanks + from_board;

        inherited
            .iter()
            .copied()
            .filter(|&word| held.lacks(&self.words.get(word).counts) <= most_lacking)
            .filter(|&word| !forced.bars(self.words.get(word).letters))
            .collect()
    }

    /// For each letter: the logarithm of how much commoner it is on the rack than in words, plus
    /// its activity, plus noise.
    fn draw_urgencies(&mut self) -> Vec<f32> {
        let rack = &self.grid.rack;
        let words_with = &self.words.words_with;
        let scale = words_with.iter().sum::<usize>() as f32 / rack.size() as f32;

        let mut urgency = Vec::with_capacity(words_with.len());
        for (letter, &held) in rack.counts.iter().enumerate() {
            let excess = (held as f32 * scale / (words_with[letter] + 1) as f32).ln();
            let noise = self.rng.random_range(URGENCY_NOISE);
            urgency.push(excess + self.activity[letter] + noise);
        }
        urgency
    }

    fn most_urgent_letter(&self, urgency: &[f32]) -> Option<Letter> {
        let urgency_of = |letter: &Letter| urgency[usize::from(*letter)];
        let letters = self.grid.rack.letters();
        letters.max_by(|first, second| urgency_of(first).total_cmp(&urgency_of(second)))
    }

    /// The best of the words that have the `target` letter, best first.
    fn best_words(
        &self,
        usable: &[u32],
        held: &LetterCounts,
        urgency: &[f32],
        target: Option<Letter>,
    ) -> Vec<&'a [Letter]> {
        let wanted = target.map_or(u64::MAX, letter_bit);

        usable
            .iter()
            .map(|&word| self.words.get(word))
            .filter(|word| word.mask & wanted != 0)
            .map(|word| (self.cost(word, held, urgency), word.letters))
            .k_smallest_relaxed_by(WORDS_TRIED, |(first, _), (second, _)| {
                first.total_cmp(second)
            })
            .map(|(_, letters)| letters)
            .collect()
    }

    /// A word's penalty for crossings, less the urgency of the tiles that it takes from the rack.
    #[inline]
    fn cost(&self, word: &SearchWord, held: &LetterCounts, urgency: &[f32]) -> f32 {
        let rack = &self.grid.rack;

        let mut gain = 0.0;
        for (position, &letter) in word.letters.iter().enumerate() {
            let earlier = word.letters[..position].iter();
            let earlier_copies = earlier.filter(|&&other| other == letter).count();
            if earlier_copies < rack.counts[usize::from(letter)] {
                gain += urgency[usize::from(letter)];
            }
        }

        let free_crossings = usize::from(!self.grid.board.connected().is_empty());
        let lacking = held.lacks(&word.counts);
        let penalty = CROSSING_PENALTY * lacking.saturating_sub(rack.blanks + free_crossings);

        penalty as f32 - gain
    }

    /// Lays `word` through some tile, so that the runs that it touches are words and it plays a
    /// tile of `must_play`. Returns false if there is no such place.
    fn attach(&mut self, word: &[Letter], must_play: Option<Letter>) -> bool {
        let tiles = self.grid.board.connected().len();
        if tiles == 0 {
            let axis = random_axis(&mut self.rng);
            return self.grid.lay(word, self.grid.board.centre(), axis);
        }

        self.steps_taken += STEPS_A_TILE * tiles;
        let mark = self.grid.mark();
        let held_before = self.tiles_held(must_play);
        let first = self.rng.random_range(0..tiles);

        for index in (first..tiles).chain(0..first) {
            let square = self.grid.board.connected()[index];
            let letter = self.grid.board.letter(square);

            for position in word.iter().positions(|&own| Some(own) == letter) {
                for axis in Axis::BOTH {
                    let start = self.grid.board.start_of(Anchor { square, axis }, position);
                    if !self.grid.lay(word, start, axis) {
                        continue;
                    }
                    if self.are_valid_runs(tiles, axis.other())
                        && self.tiles_held(must_play) < held_before
                        && self.may_obey_clauses()
                    {
                        return true;
                    }
                    self.grid.undo(mark);
                }
            }
        }
        false
    }

    fn may_obey_clauses(&mut self) -> bool {
        self.steps_taken += self.words.clauses.steps();
        self.grid.forced_as_it_lies().is_some()
    }

    /// Whether the run along `axis` is valid for each tile but the first `old_tiles`.
    fn are_valid_runs(&self, old_tiles: usize, axis: Axis) -> bool {
        self.grid.board.connected()[old_tiles..]
            .iter()
            .all(|&square| self.grid.is_valid_run(square, axis))
    }

    /// How many tiles of `letter` the rack has, or with `None` how many in all.
    fn tiles_held(&self, letter: Option<Letter>) -> usize {
        match letter {
            Some(letter) => self.grid.rack.counts[usize::from(letter)],
            None => self.grid.rack.size(),
        }
    }
}
