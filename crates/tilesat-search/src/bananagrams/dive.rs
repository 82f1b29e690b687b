//! Short random dives that keep a valid crossword on the table, and prove nothing when they fail.

use itertools::Itertools;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::{Axis, Layout, Letter};
use tilesat_runtime::IsStopped;

use super::Words;
use super::table::Table;
use super::words::{Tally, bit};

/// The most tiles that a new word takes from the table.
const BORROWED: usize = 2;
/// How many of the best words are tried in one position, and how many that fit are followed.
const SHORTLIST: usize = 40;
const FOLLOWED: usize = 3;

/// Plays the letter that the rack most needs to lose, in the word that takes most such letters with it.
pub struct Diver<'a> {
    words: &'a Words<'a>,
    table: Table<'a>,
    rng: Pcg64Mcg,
    /// For each letter, how often it has lately been the one that could not be played.
    blame: Vec<f32>,
    positions_left: usize,
    steps: usize,
}

impl<'a> Diver<'a> {
    /// `None` if the fixed tiles already break a rule.
    pub fn new(words: &'a Words<'a>, rng: Pcg64Mcg) -> Option<Self> {
        let blame = vec![0.0; words.uses.len()];
        Some(Self {
            words,
            table: Table::new(words)?,
            rng,
            blame,
            positions_left: 0,
            steps: 0,
        })
    }

    /// Dives once, unless it is stopped, and takes what it cost from `steps`. Where the rules leave the grid free, it
    /// keeps to a square of `side`.
    pub fn dive(
        &mut self,
        side: Option<usize>,
        steps: &mut i64,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        side.into_iter()
            .for_each(|side| self.table.keep_to_square(side));
        self.blame.iter_mut().for_each(|blame| *blame *= 0.9);
        self.positions_left = 30 + self.words.problem.size() / 2;
        let start = self.table.mark();
        let layout = self.descend(&self.words.all(), 0, is_stopped);
        self.table.undo(start);
        *steps -= std::mem::take(&mut self.steps) as i64;
        layout
    }

    /// Goes on from a table that has the first `required` of the required words.
    fn descend(
        &mut self,
        inherited: &[u32],
        required: usize,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        let (words, rack) = (self.words, &self.table.rack);
        if let Some(layout) = (rack.size() <= words.problem.may_dump())
            .then(|| self.table.solution())
            .flatten()
        {
            return Some(layout);
        }
        self.positions_left = self.positions_left.checked_sub(1)?;
        self.steps += 500 + 3 * inherited.len();
        let (held, most_lacking) = (
            Tally::of_counts(&rack.counts),
            rack.blanks + BORROWED.max(self.table.fixed.len()),
        );
        let usable = inherited
            .iter()
            .copied()
            .filter(|&w| held.lacks(&words.get(w).tally) <= most_lacking)
            .collect_vec();
        let urgency = self.urgency();
        let target = self
            .table
            .rack
            .letters()
            .max_by(|&a, &b| urgency[usize::from(a)].total_cmp(&urgency[usize::from(b)]));
        let spellings = words
            .problem
            .required
            .get(required)
            .into_iter()
            .flatten()
            .map(|word| (&word[..], None));
        let best = self
            .best_words(&usable, &held, &urgency, target)
            .into_iter()
            .map(|word| (word, target));
        let mut followed = 0;
        for (word, must_spend) in spellings.chain(best) {
            let mark = self.table.mark();
            if followed == FOLLOWED || self.positions_left == 0 || is_stopped() {
                break;
            }
            if self.attach(word, must_spend) {
                let is_required = words
                    .problem
                    .required
                    .get(required)
                    .is_some_and(|s| s.iter().any(|s| s == word));
                if let Some(layout) =
                    self.descend(&usable, required + usize::from(is_required), is_stopped)
                {
                    return Some(layout);
                }
                self.table.undo(mark);
                followed += 1;
            }
        }
        target
            .iter()
            .filter(|_| followed == 0)
            .for_each(|&letter| self.blame[usize::from(letter)] += 0.1);
        None
    }

    /// For each letter on the rack, the logarithm of how much commoner it is there than in words; with noise.
    fn urgency(&mut self) -> Vec<f32> {
        let (rack, uses) = (&self.table.rack, &self.words.uses);
        let scale = uses.iter().sum::<usize>() as f32 / rack.size() as f32;
        let letters = rack.counts.iter().zip(uses).zip(&self.blame);
        let excess = |count: usize, uses: usize| (count as f32 * scale / (uses + 1) as f32).ln();
        letters
            .map(|((&count, &uses), blame)| {
                excess(count, uses) + blame + self.rng.random_range(0.5..1.8)
            })
            .collect()
    }

    fn best_words(
        &self,
        usable: &[u32],
        held: &Tally,
        urgency: &[f32],
        target: Option<Letter>,
    ) -> Vec<&'a [Letter]> {
        let (rack, wanted) = (&self.table.rack, target.map_or(u64::MAX, bit));
        let words = usable
            .iter()
            .map(|&word| self.words.get(word))
            .filter(|word| word.mask & wanted != 0);
        let scored = words.map(|word| {
            let from_rack = word
                .letters
                .iter()
                .enumerate()
                .filter(|&(position, letter)| {
                    word.letters[..position]
                        .iter()
                        .filter(|other| *other == letter)
                        .count()
                        < rack.counts[usize::from(*letter)]
                });
            let gain: f32 = from_rack
                .map(|(_, &letter)| urgency[usize::from(letter)])
                .sum();
            // A word that needs two tiles from the table seldom finds them in line.
            let penalty = 100
                * held
                    .lacks(&word.tally)
                    .saturating_sub(rack.blanks + usize::from(!self.table.tiles.is_empty()));
            (penalty as f32 - gain, word.letters)
        });
        scored
            .k_smallest_relaxed_by(SHORTLIST, |a, b| a.0.total_cmp(&b.0))
            .map(|(_, word)| word)
            .collect()
    }

    /// Lays `word` through some tile, so that the runs it touches are words and it spends a tile of `must_spend`.
    fn attach(&mut self, word: &[Letter], must_spend: Option<Letter>) -> bool {
        let (before, table) = (self.table.tiles.len(), &mut self.table);
        if before == 0 {
            return table.lay(
                word,
                table.centre(),
                Axis::BOTH[self.rng.random_range(0..2)],
            );
        }
        self.steps += 4 * before;
        let held = |table: &Table| {
            must_spend.map_or(table.rack.size(), |letter| {
                table.rack.counts[usize::from(letter)]
            })
        };
        let (mark, held_before, first) =
            (table.mark(), held(table), self.rng.random_range(0..before));
        for index in (first..before).chain(0..first) {
            let (place, letter) = (table.tiles[index], table.letter(table.tiles[index]));
            for (position, axis) in word
                .iter()
                .positions(|&own| Some(own) == letter)
                .cartesian_product(Axis::BOTH)
            {
                if table.lay(word, place - position * table.step(axis), axis) {
                    let is_sound = table.tiles[before..]
                        .iter()
                        .all(|&new| table.reads_well(new, axis.other()));
                    if is_sound && held(table) < held_before {
                        return true;
                    }
                    table.undo(mark);
                }
            }
        }
        false
    }
}
