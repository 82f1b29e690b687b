//! A bound on how many awkward tiles the words still to come can take.
//!
//! A few *carrier* letters (in English, the vowels) are in nearly every word, and a tile is in at
//! most one word each way. So charge each word's awkward letters to its carriers. If the most that
//! the carriers can still be charged is less than the rack holds, the position has no solution.
//!
//! This is tried at several *grades* at once: with "awkward" meaning the scarcest letter, the
//! scarcest two, and so on.

use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;
use tilesat_prepare::bananagrams::{Letter, Rack};

use crate::bananagrams::words::{SearchWord, SearchWords, letter_bit};

/// The number of grades. At the last, every letter is awkward.
const GRADES: usize = 16;
/// Charges are in sixths of a tile, so that they divide evenly among up to three carriers.
const UNIT: usize = 6;
/// Each letter needs a bit of its own in a mask.
const MOST_LETTERS: usize = u64::BITS as usize;
/// At most one word in so many has no carrier.
const WORDS_A_MISS: usize = 20;

/// An amount for each grade.
type GradedCharge = [u8; GRADES];

/// How one word is charged.
#[derive(Clone, Copy)]
struct WordCharge {
    /// A bit for each letter that is charged.
    charged_letters: u64,
    /// The charge on each occurrence of such a letter.
    each: GradedCharge,
}

/// The grade at which the carriers cannot take the rack, in the numbers that show it.
pub(super) struct Overload {
    /// A bit for each awkward letter.
    awkward: u64,
    /// Each letter that is charged, and the most on one occurrence of it.
    charges: SmallVec<[(usize, u8); 8]>,
}

/// As a tree of cases has it.
impl fmt::Display for Overload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.awkward)?;
        for (letter, charge) in &self.charges {
            write!(f, " {letter} {charge}")?;
        }
        Ok(())
    }
}

pub(super) struct CapacityBound {
    /// A bit for each carrier.
    carriers: u64,
    /// For each letter, the first grade at which it counts as awkward.
    grades: Vec<usize>,
    /// For each word.
    charges: Vec<WordCharge>,
}

impl CapacityBound {
    /// `None` if the problem is too large for the masks and the charges, or has a blank, which
    /// could stand for a carrier.
    pub fn new(words: &SearchWords) -> Option<Self> {
        let problem = words.problem;
        if problem.rack.blanks > 0
            || problem.symbols.len() > MOST_LETTERS
            || problem.words.longest() * UNIT > usize::from(u8::MAX)
        {
            return None;
        }

        let carriers = choose_carriers(words);
        let grades = grade_letters(words, carriers);
        let charges = words
            .list
            .iter()
            .map(|word| charge(word, words, carriers, &grades))
            .collect();

        Some(Self {
            carriers,
            grades,
            charges,
        })
    }

    pub fn is_carrier(&self, letter: Letter) -> bool {
        self.carriers & letter_bit(letter) != 0
    }

    /// Whether `usable` words can take all but `may_dump` tiles of `rack`, if they have each letter
    /// at most `occurrences_left[letter]` times in all.
    pub fn suffices(
        &self,
        usable: &[u32],
        occurrences_left: &[usize],
        rack: &Rack,
        may_dump: usize,
    ) -> bool {
        let highest = self.highest_charges(usable);
        self.overloaded_grade(&highest, occurrences_left, rack, may_dump)
            .is_none()
    }

    /// Why they cannot, unless they [can](Self::suffices).
    pub fn overload(
        &self,
        usable: &[u32],
        occurrences_left: &[usize],
        rack: &Rack,
        may_dump: usize,
    ) -> Option<Overload> {
        let highest = self.highest_charges(usable);
        let grade = self.overloaded_grade(&highest, occurrences_left, rack, may_dump)?;

        let mut overload = Overload {
            awkward: 0,
            charges: SmallVec::new(),
        };
        for (letter, &own_grade) in self.grades.iter().enumerate() {
            if own_grade <= grade {
                overload.awkward |= 1 << letter;
            }
            if highest[letter][grade] > 0 {
                overload.charges.push((letter, highest[letter][grade]));
            }
        }
        Some(overload)
    }

    /// For each letter, the most that any of the `usable` words charges to it.
    #[inline]
    fn highest_charges(&self, usable: &[u32]) -> [GradedCharge; MOST_LETTERS] {
        let mut highest = [GradedCharge::default(); MOST_LETTERS];
        for &word in usable {
            let charge = self.charges[word as usize];
            let mut letters = charge.charged_letters;
            while letters != 0 {
                let so_far = &mut highest[letters.trailing_zeros() as usize];
                *so_far = std::array::from_fn(|grade| so_far[grade].max(charge.each[grade]));
                letters &= letters - 1;
            }
        }

        highest
    }

    /// The first grade at which the rack has more awkward tiles than can be charged or dumped.
    #[inline]
    fn overloaded_grade(
        &self,
        highest: &[GradedCharge; MOST_LETTERS],
        occurrences_left: &[usize],
        rack: &Rack,
        may_dump: usize,
    ) -> Option<usize> {
        let mut capacity = [0u32; GRADES];
        let mut held = [0; GRADES];
        for (letter, &occurrences) in occurrences_left.iter().enumerate() {
            for (total, &each) in capacity.iter_mut().zip(&highest[letter]) {
                *total += occurrences as u32 * u32::from(each);
            }
            held[self.grades[letter]] += rack.counts[letter];
        }

        let mut awkward = 0;
        for grade in 0..GRADES {
            awkward += held[grade];
            if awkward > capacity[grade] as usize / UNIT + may_dump {
                return Some(grade);
            }
        }
        None
    }
}

/// Greedily chooses letters of few tiles that between them are in nearly all the words.
fn choose_carriers(words: &SearchWords) -> u64 {
    /// Keeps some of the fraction in a division of whole numbers.
    const PRECISION: usize = 64;

    let rack = &words.problem.rack;
    let mut carriers = 0;
    let mut missed = words.list.iter().map(|word| word.mask).collect_vec();

    while missed.len() * WORDS_A_MISS > words.list.len() {
        let merit = |&letter: &Letter| {
            let bit = letter_bit(letter);
            let covered = missed.iter().filter(|&&mask| mask & bit != 0).count();
            covered * covered * PRECISION / rack.counts[usize::from(letter)]
        };
        let Some(best) = rack.letters().max_by_key(merit) else {
            break;
        };

        carriers |= letter_bit(best);
        missed.retain(|mask| mask & carriers == 0);
    }
    carriers
}

/// Ranks the letters that are not carriers, from the one with the fewest words a tile.
fn grade_letters(words: &SearchWords, carriers: u64) -> Vec<usize> {
    let rack = &words.problem.rack;
    let scarcest_first = rack
        .letters()
        .filter(|&letter| carriers & letter_bit(letter) == 0)
        .map(usize::from)
        .sorted_by_key(|&letter| words.words_with[letter] / rack.counts[letter]);

    let mut grades = vec![GRADES - 1; words.problem.symbols.len()];
    for (rank, letter) in scarcest_first.enumerate() {
        grades[letter] = rank.min(GRADES - 1);
    }
    grades
}

/// Shares a word's awkward letters among its carriers. With none, its scarcest letter is charged.
fn charge(word: &SearchWord, words: &SearchWords, carriers: u64, grades: &[usize]) -> WordCharge {
    let letters = || word.letters.iter().copied();

    let mut charged_letters = word.mask & carriers;
    if charged_letters == 0 {
        let scarcest = letters().min_by_key(|&letter| words.words_with[usize::from(letter)]);
        charged_letters = scarcest.map_or(0, letter_bit);
    }
    let shares = letters()
        .filter(|&letter| charged_letters & letter_bit(letter) != 0)
        .count();

    let each = std::array::from_fn(|grade| {
        let awkward = letters()
            .filter(|&letter| grades[usize::from(letter)] <= grade)
            .count();
        // Each word crosses a tile that was there before it.
        let from_rack = awkward.min(word.letters.len() - 1);
        (from_rack * UNIT).div_ceil(shares) as u8
    });

    WordCharge {
        charged_letters,
        each,
    }
}
