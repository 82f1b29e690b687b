//! The tree that branches on the next of a grid's words, where there may be only a few.
//!
//! A letter of k tiles occurs k to 2k times in the words of a grid, and the words of n connected
//! tiles have at least n − 1 *joints* between neighbouring letters. What the chosen words leave of
//! that is the *demand* on the others. Under any weights, those must weigh as much as the demand, so
//! a word that is too light even beside copies of the heaviest is not among them.

use std::rc::Rc;

use tilesat_model::{HandRule, Objective};

use super::reader::{Number, TreeReader};
use super::vocabulary::{NumberedHand, Spelling};
use super::{Checked, runs};
use crate::failure::AuditFailure;
use crate::judge::{GridJudge, require_rules};

/// The rules under which every tile is in a word, and reads as itself.
const RULES: &[HandRule] = &[
    HandRule::MinWordLength,
    HandRule::Forbid,
    HandRule::Allow,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::WordBound,
];

/// With weights below this and few tiles, no sum overflows.
const WEIGHT_LIMIT: usize = u32::MAX as usize;

/// What the words that are not yet chosen must hold between them.
struct Demand {
    /// For each letter, how often they must have it, and how often they may.
    least: Vec<usize>,
    most: Vec<usize>,
    joints: usize,
}

/// A weight for each part of a [`Demand`]. None is negative.
struct Weights {
    least: Vec<i64>,
    most: Vec<i64>,
    joint: i64,
}

impl Weights {
    /// What is needed counts only as far as it is needed.
    fn of_word(&self, word: &Spelling, demand: &Demand) -> i64 {
        let mut weight = self.joint * (word.letters.len() - 1).min(demand.joints) as i64;
        for &(letter, count) in &word.counts {
            weight += self.least[letter] * count.min(demand.least[letter]) as i64;
            weight -= self.most[letter] * count as i64;
        }
        weight
    }

    fn of_demand(&self, demand: &Demand) -> i64 {
        let mut weight = self.joint * demand.joints as i64;
        for letter in 0..self.least.len() {
            weight += self.least[letter] * demand.least[letter] as i64;
            weight -= self.most[letter] * demand.most[letter] as i64;
        }
        weight
    }
}

pub(super) fn check(hand: &NumberedHand, judge: &GridJudge, reader: &mut TreeReader) -> Checked {
    require_rules(hand.hand, RULES).map_err(|fault| reader.fault(fault))?;
    let tiles = hand.hand.tiles.len();
    let Some(most_words) = hand.bound(Objective::Words).filter(|_| tiles >= 2) else {
        return Err(reader.fault("such a tree needs two tiles, and a bound on the words"));
    };

    let certain = hand.certain_copies();
    let by_length = Weights {
        least: vec![0; hand.symbols.len()],
        most: vec![0; hand.symbols.len()],
        joint: 1,
    };
    let mut check = WordsCheck {
        hand,
        // Each word has two tiles or more, and each tile is in two words or fewer.
        most_words: most_words.min(tiles),
        chosen: (0..certain.len())
            .filter(|&word| certain[word] > 0)
            .collect(),
        judge,
        reader,
    };
    check.node(&Vec::from_iter(0..hand.words.len()), Rc::new(by_length))
}

struct WordsCheck<'a, 'r> {
    hand: &'a NumberedHand<'a>,
    most_words: usize,
    chosen: Vec<usize>,
    judge: &'a GridJudge<'a>,
    reader: &'a mut TreeReader<'r>,
}

impl WordsCheck<'_, '_> {
    /// The grids that have the chosen words, and whose other words are among the `candidates`.
    fn node(&mut self, candidates: &[usize], mut weights: Rc<Weights>) -> Checked {
        let occurrences = self.occurrences();
        let Some(demand) = self.demand(&occurrences) else {
            return self.reader.expect("dead", &[]);
        };
        if demand.joints == 0 && demand.least.iter().all(|&least| least == 0) {
            self.reader.expect("layouts", &[])?;
            runs::check_layouts(self.hand, &self.chosen, self.judge, self.reader)?;
        }

        let mut candidates = self.fitting(candidates, &occurrences, &demand);
        self.drop_light_words(&mut candidates, &weights, &demand);

        let mut line = self.reader.next()?;
        if line.keyword == "weights" {
            weights = Rc::new(self.read_weights(&line.numbers)?);
            self.drop_light_words(&mut candidates, &weights, &demand);
            line = self.reader.next()?;
        }

        let letter = match (line.keyword, &line.numbers[..]) {
            ("dead", []) => {
                return self
                    .reader
                    .require(candidates.is_empty(), "this is no dead end");
            }
            ("any", []) => None,
            ("letter", &[letter]) => {
                let letter = self.reader.index(letter, demand.least.len())?;
                self.reader.require(
                    demand.least[letter] > 0,
                    "no further word needs this letter",
                )?;
                Some(letter)
            }
            _ => return Err(self.reader.misplaced()),
        };

        self.branches(&mut candidates, &weights)?;
        let is_a_case = |&word: &usize| {
            letter.is_none_or(|letter| self.hand.words[word].letters.contains(&letter))
        };
        match candidates.into_iter().find(is_a_case) {
            Some(word) => Err(self
                .reader
                .fault(format!("the case \"word {word}\" is missing"))),
            None => Ok(()),
        }
    }

    /// Checks the grids with each listed word, which then is a candidate no more.
    fn branches(&mut self, candidates: &mut Vec<usize>, weights: &Rc<Weights>) -> Checked {
        loop {
            let line = self.reader.next()?;
            let word = match (line.keyword, &line.numbers[..]) {
                ("end", []) => return Ok(()),
                ("word", &[word]) => self.reader.index(word, self.hand.words.len())?,
                _ => return Err(self.reader.misplaced()),
            };
            let Ok(place) = candidates.binary_search(&word) else {
                return Err(self.reader.fault("this word is no case here"));
            };

            self.chosen.push(word);
            self.node(candidates, Rc::clone(weights))?;
            self.chosen.pop();
            candidates.remove(place);
        }
    }

    /// How often the chosen words have each letter.
    fn occurrences(&self) -> Vec<usize> {
        let mut occurrences = vec![0; self.hand.symbols.len()];
        for &word in &self.chosen {
            for &(letter, count) in &self.hand.words[word].counts {
                occurrences[letter] += count;
            }
        }
        occurrences
    }

    /// `None` if the chosen words are too many, or have a letter too often.
    fn demand(&self, occurrences: &[usize]) -> Option<Demand> {
        self.most_words.checked_sub(self.chosen.len())?;
        let chosen_joints = occurrences.iter().sum::<usize>() - self.chosen.len();

        let mut demand = Demand {
            least: Vec::new(),
            most: Vec::new(),
            joints: (self.hand.hand.tiles.len() - 1).saturating_sub(chosen_joints),
        };
        for (&tiles, &occurrences) in self.hand.tiles.iter().zip(occurrences) {
            demand.least.push(tiles.saturating_sub(occurrences));
            demand.most.push((2 * tiles).checked_sub(occurrences)?);
        }
        Some(demand)
    }

    /// The candidates that could be one of the words that are left.
    fn fitting(&self, candidates: &[usize], occurrences: &[usize], demand: &Demand) -> Vec<usize> {
        let words_left = self.most_words - self.chosen.len();
        let tiles_left: usize = demand.least.iter().sum();

        // Each occurrence beyond a letter's tiles is a crossing. Two words cross once at most, and
        // only if one goes across and the other down.
        let most_crossings = self.most_words * self.most_words / 4;
        let letters = occurrences.iter().zip(&self.hand.tiles);
        let crossings: usize = letters
            .map(|(&all, &tiles)| all.saturating_sub(tiles))
            .sum();

        let fits = |&word: &usize| {
            let word = &self.hand.words[word];
            let mut new_tiles = 0;
            for &(letter, count) in &word.counts {
                if count > demand.most[letter] {
                    return false;
                }
                new_tiles += count.min(demand.least[letter]);
            }

            let can_finish = words_left > 1 || (words_left == 1 && new_tiles == tiles_left);
            can_finish && crossings + word.letters.len() - new_tiles <= most_crossings
        };
        candidates.iter().copied().filter(fits).collect()
    }

    fn drop_light_words(&self, candidates: &mut Vec<usize>, weights: &Weights, demand: &Demand) {
        let weight_of = |&word: &usize| weights.of_word(&self.hand.words[word], demand);
        let heaviest = candidates.iter().map(weight_of).fold(0, i64::max);

        let other_words = (self.most_words - self.chosen.len()).saturating_sub(1);
        let lightest = weights.of_demand(demand) - heaviest * other_words as i64;
        candidates.retain(|word| weight_of(word) >= lightest);
    }

    /// The joint's weight comes first, then those of the lower bounds, and then the upper.
    fn read_weights(&self, numbers: &[Number]) -> Result<Weights, AuditFailure> {
        let letters = self.hand.symbols.len();
        self.reader.require(
            numbers.len() == 1 + 2 * letters,
            "expected two weights for each symbol",
        )?;

        let mut weights = Vec::new();
        for &number in numbers {
            weights.push(self.reader.index(number, WEIGHT_LIMIT)? as i64);
        }
        Ok(Weights {
            joint: weights[0],
            least: weights[1..=letters].to_vec(),
            most: weights[1 + letters..].to_vec(),
        })
    }
}
