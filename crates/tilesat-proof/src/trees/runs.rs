//! The tree that branches on the run through a tile.
//!
//! In any solution, the run through a tile along an axis is one of the words, or the tile alone. So
//! a solution that agrees with a node agrees with one of its branches, and so with some leaf.

use rustc_hash::FxHashSet;
use tilesat_model::{HandRule, Objective, Symmetry};

use super::Checked;
use super::reader::{Number, TreeReader};
use super::table::{AXES, Axis, Spot, Table};
use super::vocabulary::{Letter, NumberedHand, Spelling};
use crate::failure::AuditFailure;
use crate::judge::{GridJudge, require_rules};

/// The rules under which the branches hold every solution, or its translation or transpose.
const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::MinWordLength,
    HandRule::Forbid,
    HandRule::Allow,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::Dumping,
    HandRule::Interlock,
];

/// What one awkward tile weighs.
const UNIT: u64 = 6;

/// Checks the tree of all grids.
pub(super) fn check(hand: &NumberedHand, judge: &GridJudge, reader: &mut TreeReader) -> Checked {
    let most = if hand.hand.rules.distinct_words {
        1
    } else {
        usize::MAX
    };
    let copies = hand.certain_copies().into_iter().map(|least| Copies {
        least,
        most,
        laid: 0,
    });
    RunsCheck::new(hand, &hand.words, copies.collect(), judge, reader)?.root()
}

/// Checks the tree of the grids whose words are just those `chosen`, which it numbers afresh.
pub(super) fn check_layouts(
    hand: &NumberedHand,
    chosen: &[usize],
    judge: &GridJudge,
    reader: &mut TreeReader,
) -> Checked {
    let mut chosen = chosen.to_vec();
    chosen.sort_unstable();

    let mut words = Vec::new();
    let mut copies = Vec::new();
    for alike in chosen.chunk_by(|a, b| a == b) {
        words.push(hand.words[alike[0]].clone());
        copies.push(Copies {
            least: alike.len(),
            most: alike.len(),
            laid: 0,
        });
    }
    RunsCheck::new(hand, &words, copies, judge, reader)?.starts(&[0])
}

/// How often a word must be in the grid, may be, and is so far.
struct Copies {
    least: usize,
    most: usize,
    laid: usize,
}

struct RunsCheck<'a, 'r> {
    hand: &'a NumberedHand<'a>,
    words: &'a [Spelling],
    copies: Vec<Copies>,
    words_laid: usize,
    /// The letters that some word has side by side.
    pairs: FxHashSet<(Letter, Letter)>,
    /// How many tiles may stay on the rack.
    may_dump: usize,
    table: Table<'a>,
    judge: &'a GridJudge<'a>,
    reader: &'a mut TreeReader<'r>,
}

impl<'a, 'r> RunsCheck<'a, 'r> {
    fn new(
        hand: &'a NumberedHand<'a>,
        words: &'a [Spelling],
        copies: Vec<Copies>,
        judge: &'a GridJudge<'a>,
        reader: &'a mut TreeReader<'r>,
    ) -> Result<Self, AuditFailure> {
        require_rules(hand.hand, RULES).map_err(|fault| reader.fault(fault))?;

        let tiles = hand.hand.tiles.len();
        let may_dump = if hand.hand.interlock {
            tiles
        } else if hand.hand.minimize == Some(Objective::Dumped) {
            hand.bound(Objective::Dumped).unwrap_or(tiles)
        } else {
            0
        };
        let pairs = words.iter().flat_map(|word| word.letters.windows(2));

        Ok(Self {
            hand,
            words,
            copies,
            words_laid: 0,
            pairs: pairs.map(|pair| (pair[0], pair[1])).collect(),
            may_dump,
            table: Table::new(hand).map_err(|fault| reader.fault(fault))?,
            judge,
            reader,
        })
    }

    /// Every solution has the fixed tiles; or a required word; or a word with a given letter, unless
    /// that letter's tiles are all dumped.
    fn root(&mut self) -> Checked {
        if !self.hand.fixed.is_empty() {
            self.reader.expect("fixed", &[])?;
            return self.node(&Vec::from_iter(0..self.words.len()));
        }

        loop {
            let line = self.reader.next()?;
            let letter = match (line.keyword, &line.numbers[..]) {
                ("required", &[index]) => {
                    let index = self.reader.index(index, self.hand.required.len())?;
                    return self.starts(&self.hand.required[index]);
                }
                ("letter", &[letter]) => self.reader.index(letter, self.hand.symbols.len())?,
                _ => return Err(self.reader.misplaced()),
            };

            let has_two_tiles = self.table.tiles_left() >= self.may_dump + 2;
            self.reader
                .require(has_two_tiles, "a tile may lie alone, and so in no word")?;
            let has_letter = |&word: &usize| self.words[word].letters.contains(&letter);
            self.starts(&Vec::from_iter((0..self.words.len()).filter(has_letter)))?;

            let dumped = std::mem::take(&mut self.table.rack[letter]);
            let Some(may_dump) = self.may_dump.checked_sub(dumped) else {
                return Ok(());
            };
            self.may_dump = may_dump;
        }
    }

    /// The grids that have one of `first_words`. A word whose grids are done is not laid again.
    fn starts(&mut self, first_words: &[usize]) -> Checked {
        self.reader.require(
            self.hand.fixed.is_empty(),
            "a grid with fixed tiles cannot slide",
        )?;
        let hand = self.hand.hand;
        let rules = hand.rules_in_force();
        let keeps_transposes =
            |rule: &HandRule| rule.symmetries().contains(&Symmetry::Transposition);
        let is_transposable = rules.iter().all(keeps_transposes)
            && hand.bounds.is_none_or(|size| size.rows == size.columns);
        let axes = if is_transposable { &AXES[..1] } else { &AXES };

        let candidates = Vec::from_iter(0..self.words.len());
        for &word in first_words {
            for &axis in axes {
                let start = self.table.centre();
                if self.copies[word].most > 0 {
                    self.branch(word, start, axis, ("start", axis), &candidates)?;
                }
            }
            self.copies[word].most = 0;
        }
        Ok(())
    }

    /// If the word can lie there, that is a case, whose line has this keyword and this last number.
    fn branch(
        &mut self,
        word: usize,
        start: Spot,
        axis: Axis,
        (keyword, number): (&str, usize),
        candidates: &[usize],
    ) -> Checked {
        let before = self.table.snapshot();
        let is_pair = |first, second| self.pairs.contains(&(first, second));
        if !self.table.lay(&self.words[word], start, axis, is_pair) {
            return Ok(());
        }
        self.reader.expect(keyword, &[word, number])?;

        self.copies[word].laid += 1;
        self.words_laid += 1;
        self.node(candidates)?;
        self.words_laid -= 1;
        self.copies[word].laid -= 1;
        self.table.restore(before);
        Ok(())
    }

    /// Every further word is among the `candidates`.
    fn node(&mut self, candidates: &[usize]) -> Checked {
        let line = self.reader.next()?;
        if line.keyword == "final" {
            return self.check_final();
        }

        let usable = self.usable(candidates);
        let holds = match (line.keyword, &line.numbers[..]) {
            ("through", &[row, column, axis]) => return self.through((row, column), axis, &usable),
            ("stranded", []) => self.is_stranded(&usable),
            ("too-long", []) => self.needs_too_many_words(&usable),
            ("apart", &[word]) => {
                self.is_apart(self.reader.index(word, self.words.len())?, &usable)
            }
            ("weigh", &[awkward, ref charges @ ..]) => {
                let mut by_letter = vec![0; self.hand.symbols.len()];
                for pair in charges.chunks_exact(2) {
                    let letter = self.reader.index(pair[0], by_letter.len())?;
                    by_letter[letter] = self.reader.index(pair[1], u16::MAX.into())? as u64;
                }
                self.is_overloaded(awkward as u64, &by_letter, &usable)
            }
            _ => return Err(self.reader.misplaced()),
        };
        self.reader.require(holds, "this is no dead end")
    }

    /// The words that the rack and the open tiles can spell.
    fn usable(&self, candidates: &[usize]) -> Vec<usize> {
        let mut supply = self.table.rack.clone();
        for (spot, letter) in self.table.tiles() {
            if AXES.iter().any(|&axis| self.table.is_open(spot, axis)) {
                supply[letter] += 1;
            }
        }

        let mut usable = Vec::with_capacity(candidates.len());
        for &word in candidates {
            let counts = self.words[word].counts.iter();
            let lacking: usize = counts
                .map(|&(letter, count)| count.saturating_sub(supply[letter]))
                .sum();
            if lacking <= self.table.blanks && self.copies[word].laid < self.copies[word].most {
                usable.push(word);
            }
        }
        usable
    }

    fn through(
        &mut self,
        (row, column): (Number, Number),
        axis: Number,
        usable: &[usize],
    ) -> Checked {
        let axis = self.reader.index(axis, AXES.len())?;
        let cell = i32::try_from(row).ok().zip(i32::try_from(column).ok());
        let spot = cell.and_then(|cell| self.table.spot(cell));
        let tile = spot.and_then(|spot| Some((spot, self.table.letter(spot)?)));
        let Some((spot, letter)) = tile.filter(|&(spot, _)| self.table.is_open(spot, axis)) else {
            return Err(self.reader.fault("no tile is open there"));
        };

        let words = self.words;
        for &word in usable {
            for (position, &own) in words[word].letters.iter().enumerate() {
                if own == letter {
                    let start = spot - position * self.table.stride(axis);
                    self.branch(word, start, axis, ("word", position), usable)?;
                }
            }
        }

        if !self.table.has_neighbour(spot, axis) {
            self.reader.expect("alone", &[])?;
            let before = self.table.snapshot();
            self.table.settle_run(spot, 1, axis);
            self.node(usable)?;
            self.table.restore(before);
        }
        Ok(())
    }

    /// No tile can be added, so only the grid as it lies could be a solution.
    fn check_final(&self) -> Checked {
        let tiles_left = self.table.tiles_left();
        self.reader.require(
            tiles_left == 0 || self.table.is_sealed(),
            "the grid can still grow",
        )?;

        if tiles_left > self.may_dump {
            return Ok(());
        }
        let verdict = self.judge.dismiss(self.table.reading());
        verdict.map_err(|fault| self.reader.fault(fault))
    }

    /// More tiles are in no usable word than may be dumped.
    fn is_stranded(&self, usable: &[usize]) -> bool {
        let mut stranded = self.table.rack.clone();
        for &word in usable {
            for &(letter, _) in &self.words[word].counts {
                stranded[letter] = 0;
            }
        }
        stranded.iter().sum::<usize>() > self.may_dump
    }

    /// A connected grid can be laid so that each further word crosses a tile that is there already.
    /// It then takes one tile less from the rack than it is long.
    fn needs_too_many_words(&self, usable: &[usize]) -> bool {
        let Some(most_words) = self.hand.bound(Objective::Words) else {
            return false;
        };
        let new_tiles = usable
            .iter()
            .map(|&word| self.words[word].letters.len() - 1);
        let words_left = most_words.saturating_sub(self.words_laid);
        words_left.saturating_mul(new_tiles.max().unwrap_or(0)) + self.may_dump
            < self.table.tiles_left()
    }

    /// `word` must yet be laid, but no chain of shared letters leads to it from an open tile.
    fn is_apart(&self, word: usize, usable: &[usize]) -> bool {
        let mut is_reached = vec![false; self.hand.symbols.len()];
        for (spot, letter) in self.table.tiles() {
            is_reached[letter] |= AXES.iter().any(|&axis| self.table.is_open(spot, axis));
        }

        let mut apart = usable.to_vec();
        let touches = |word: usize, is_reached: &[bool]| {
            self.words[word]
                .letters
                .iter()
                .any(|&letter| is_reached[letter])
        };
        while let Some(index) = apart.iter().position(|&other| touches(other, &is_reached)) {
            for &letter in &self.words[apart.swap_remove(index)].letters {
                is_reached[letter] = true;
            }
        }

        let is_missing = self.copies[word].laid < self.copies[word].least;
        is_missing && (apart.contains(&word) || !usable.contains(&word))
    }

    /// Each usable word pays for the `awkward` tiles that it can take from the rack, by the
    /// `charges` on its letters. All further words together cannot pay for those that are left.
    fn is_overloaded(&self, awkward: u64, charges: &[u64], usable: &[usize]) -> bool {
        let is_awkward = |letter: Letter| letter < u64::BITS as usize && awkward >> letter & 1 == 1;

        let pays_its_way = |&word: &usize| {
            let letters = &self.words[word].letters;
            let paid: u64 = letters.iter().map(|&letter| charges[letter]).sum();
            let awkward_tiles = letters.iter().filter(|&&letter| is_awkward(letter)).count();
            paid >= UNIT * awkward_tiles.min(letters.len() - 1) as u64
        };

        // A tile of the rack will be in two words at most, and one on the table in one for each
        // axis that is open.
        let mut payable = 0;
        let mut owed = 0;
        for (letter, &count) in self.table.rack.iter().enumerate() {
            payable += 2 * count as u64 * charges[letter];
            if is_awkward(letter) {
                owed += UNIT * count as u64;
            }
        }
        for (spot, letter) in self.table.tiles() {
            let open_axes = AXES.iter().filter(|&&axis| self.table.is_open(spot, axis));
            payable += open_axes.count() as u64 * charges[letter];
        }

        self.table.blanks == 0
            && owed > payable + UNIT * self.may_dump as u64
            && usable.iter().all(pays_its_way)
    }
}
