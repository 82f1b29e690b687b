//! Counting without a grid: a relaxation, which can only refute.
//!
//! In any solution of two or more tiles the across words use disjoint tiles, so do the down words,
//! and every tile is in at least one word. Only letters matter here, so anagrams share their
//! variables. All numbers are unary:
//!
//! - tiles(l): how many tiles read as the letter l, blanks included.
//! - across(w), down(w): how many copies of the word w lie along each axis.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::{Letter, Problem};
use tilesat_runtime::Halted;
use tilesat_search::bananagrams::crossings;

use crate::Encoded;

/// The rules under which its UNSAT is a `no`, as long as every tile is in a word. It states none of
/// them but the blanks, and the others only take solutions away.
pub(super) const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::MoveBound,
    HandRule::Interlock,
    HandRule::WordClauses,
    HandRule::CellClauses,
    HandRule::MostlyFamiliar,
];

/// Estimates are capped here, so that sums of them do not overflow.
const LARGEST_ESTIMATE: u64 = 1 << 60;

/// The words that share their variables.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Anagram {
    /// Their letters, sorted.
    letters: Vec<Letter>,
    /// The letters that they *hold*, sorted. Every tile of a solution is held by some word. Plainly
    /// a word holds all its tiles; knowing which words can cross, fewer will do.
    held: Vec<Letter>,
}

impl Anagram {
    fn new(word: &[Letter], held_positions: impl Iterator<Item = usize>) -> Self {
        Self {
            letters: word.iter().copied().sorted().collect(),
            held: held_positions.map(|index| word[index]).sorted().collect(),
        }
    }
}

/// `bananagrams-counting`.
pub(super) fn encode_counting(problem: &Problem, sink: &mut dyn Sink) -> Result<(), Halted> {
    let anagram = |word: &[Letter]| Anagram::new(word, 0..word.len());
    let anagrams = problem
        .words
        .iter()
        .map(anagram)
        .sorted()
        .dedup()
        .collect_vec();

    let tiles = count_tiles(problem, sink);
    count_words(&anagrams, &tiles, sink)?;
    Ok(())
}

/// `bananagrams-crossings`. Returns the words that it offers, each with the number of copies of it
/// and its anagrams.
pub fn encode_crossings<'a>(
    problem: &'a Problem,
    sink: &mut dyn Sink,
) -> Result<Vec<(&'a [Letter], Unary)>, Halted> {
    let mut words = Vec::new();
    for word in crossings::holding_positions(problem, || sink.checkpoint())? {
        let anagram = Anagram::new(word.letters, word.held_positions.into_iter());
        words.push((word.letters, anagram));
    }
    let anagrams = words.iter().map(|(_, anagram)| anagram);
    let anagrams = anagrams.sorted().dedup().cloned().collect_vec();

    let tiles = count_tiles(problem, sink);
    let copies = count_words(&anagrams, &tiles, sink)?;
    hold_every_tile(&anagrams, &copies, &tiles, sink)?;

    let copies_of: BTreeMap<&Anagram, Unary> = anagrams.iter().zip(copies).collect();
    let with_copies = words
        .iter()
        .map(|(word, anagram)| (*word, copies_of[anagram].clone()));
    Ok(with_copies.collect())
}

/// What is known of either formula besides its clauses.
pub(super) fn encoded(problem: &Problem) -> Encoded {
    Encoded {
        map: None,
        complete: problem.every_tile_is_in_a_word(),
        ..Encoded::default()
    }
}

/// tiles(l) = the hand's own tiles of l + blanks(l), where Σ blanks(l) = the hand's blanks.
fn count_tiles(problem: &Problem, sink: &mut dyn Sink) -> Vec<Unary> {
    sink.group("blanks");
    let blanks = problem.rack.blanks;
    let mut blanks_by_letter = Vec::new();
    for _ in 0..problem.symbols.len() {
        blanks_by_letter.push(Unary::fresh(sink, blanks));
    }
    Unary::sum_between(sink, &blanks_by_letter, blanks, blanks);

    let mut tiles = Vec::new();
    for (&own, extra) in problem.rack.counts.iter().zip(&blanks_by_letter) {
        let extra_digits = (1..=blanks).map(|count| extra.at_least(count));
        tiles.push(Unary::from_digits(
            repeat_n(Lit::TRUE, own).chain(extra_digits),
        ));
    }
    tiles
}

/// With A(l) and D(l) for the occurrences of l in the across words and in the down words:
/// A(l) ≤ tiles(l), D(l) ≤ tiles(l), and tiles(l) ≤ A(l) + D(l). Returns across(w) + down(w).
fn count_words(
    anagrams: &[Anagram],
    tiles: &[Unary],
    sink: &mut dyn Sink,
) -> Result<Vec<Unary>, Halted> {
    sink.group("copies of words");
    let across = fresh_copies(anagrams, tiles, sink);
    let down = fresh_copies(anagrams, tiles, sink);

    sink.group("letter totals");
    let letters = || anagrams.iter().map(|anagram| anagram.letters.as_slice());
    let in_across = occurrences(letters().zip(&across), tiles, sink)?;
    let in_down = occurrences(letters().zip(&down), tiles, sink)?;
    for (tiles, in_across, in_down) in itertools::izip!(tiles, in_across, in_down) {
        at_most(&in_across, tiles, sink);
        at_most(&in_down, tiles, sink);
        let in_either = Unary::sum(sink, &[in_across, in_down], tiles.max());
        at_most(tiles, &in_either, sink);
    }

    let mut copies = Vec::new();
    for (across, down) in across.into_iter().zip(down) {
        copies.push(Unary::sum(sink, &[across, down], usize::MAX));
    }
    Ok(copies)
}

/// tiles(l) ≤ Σ copies(w) × the number of times that w holds l.
fn hold_every_tile(
    anagrams: &[Anagram],
    copies: &[Unary],
    tiles: &[Unary],
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    sink.group("crossings");
    let held_letters = anagrams.iter().map(|anagram| anagram.held.as_slice());
    let held = occurrences(held_letters.zip(copies), tiles, sink)?;

    for (tiles, held) in tiles.iter().zip(&held) {
        at_most(tiles, held, sink);
    }
    Ok(())
}

/// For each anagram, a new number, up to as many copies as the tiles could spell along one axis.
fn fresh_copies(anagrams: &[Anagram], tiles: &[Unary], sink: &mut dyn Sink) -> Vec<Unary> {
    let mut copies = Vec::new();
    for anagram in anagrams {
        let needs = anagram.letters.iter().dedup_with_count();
        let limits = needs.map(|(needed, &letter)| tiles[usize::from(letter)].max() / needed);
        copies.push(Unary::fresh(sink, limits.min().unwrap_or(0)));
    }
    copies
}

/// For each letter, Σ copies(w) × its occurrences in w, counted to one more than there can be
/// tiles. Each of `words` is its sorted letters and its copies.
fn occurrences<'a>(
    words: impl Iterator<Item = (&'a [Letter], &'a Unary)>,
    tiles: &[Unary],
    sink: &mut dyn Sink,
) -> Result<Vec<Unary>, Halted> {
    let mut terms = vec![Vec::new(); tiles.len()];
    for (letters, copies) in words {
        for (times, &letter) in letters.iter().dedup_with_count() {
            let digits = (1..=copies.max()).flat_map(|copy| repeat_n(copies.at_least(copy), times));
            terms[usize::from(letter)].push(Unary::from_digits(digits));
        }
    }

    let mut sums = Vec::new();
    for (terms, tiles) in terms.iter().zip(tiles) {
        sink.checkpoint()?;
        sums.push(Unary::sum(sink, terms, tiles.max() + 1));
    }
    Ok(sums)
}

/// a ≤ b
fn at_most(a: &Unary, b: &Unary, sink: &mut dyn Sink) {
    for value in 1..=a.max() {
        sink.implies(a.at_least(value), b.at_least(value));
    }
}

/// Roughly how many clauses the counting formula has. Adding two unary numbers takes their product.
pub(super) fn estimate(problem: &Problem) -> u64 {
    let rack = &problem.rack;
    let supply = |&letter: &Letter| (rack.count(letter) + rack.blanks) as u64;
    let largest_supply = (rack.counts.iter().max().unwrap_or(&0) + rack.blanks) as u64;

    let mut clauses = 2 * largest_supply.pow(2) * problem.symbols.len() as u64;
    for word in problem.words.iter() {
        let most_copies = word.iter().map(supply).min().unwrap_or(0);
        let per_letter = 8 + 4 * largest_supply * most_copies;
        clauses = clauses.saturating_add(word.len() as u64 * per_letter);
    }
    clauses.min(LARGEST_ESTIMATE)
}
