//! Counting without a grid. It can only refute.
//!
//! In any solution of two or more tiles the across words use disjoint tiles, so do the down words, and every tile is
//! *held* by at least one word. Plainly a word holds all its tiles; knowing which words can cross, fewer will do.
//! Only letters matter here, so anagrams share their variables.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::{Letter, Problem};

use tilesat_runtime::Halted;
use tilesat_search::bananagrams::crossings;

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

/// A word's letters, and those that it holds, both sorted.
type Anagram = (Vec<Letter>, Vec<Letter>);

/// Roughly how many clauses the formula has. Adding a word's copies to a letter's total takes their product.
pub(super) fn estimate(problem: &Problem) -> u64 {
    let supply =
        |&letter: &Letter| (problem.rack.counts[usize::from(letter)] + problem.rack.blanks) as u64;
    let most = (problem.rack.counts.iter().max().unwrap_or(&0) + problem.rack.blanks) as u64;
    let per_word = |word: &[Letter]| {
        word.len() as u64 * (8 + 4 * most * word.iter().map(supply).min().unwrap_or(0))
    };
    let totals = 2 * most * most * problem.symbols.len() as u64;
    problem
        .words
        .iter()
        .map(per_word)
        .fold(totals, u64::saturating_add)
        .min(1 << 60)
}

/// Writes the counting formula. Returns the words that it offers, each with the copies of it and its anagrams.
pub fn encode<'a>(
    problem: &'a Problem,
    with_crossings: bool,
    sink: &mut dyn Sink,
) -> Result<Vec<(&'a [Letter], Unary)>, Halted> {
    let words = match with_crossings {
        true => crossings::holding_positions(problem, || sink.checkpoint())?,
        false => problem
            .words
            .iter()
            .map(|word| (word, (0..word.len()).collect()))
            .collect(),
    };
    let anagram = |(word, held): &crossings::Holding| {
        (
            word.iter().copied().sorted().collect(),
            held.iter()
                .map(|&position| word[position])
                .sorted()
                .collect(),
        )
    };
    let anagrams: BTreeSet<Anagram> = words.iter().map(anagram).collect();
    sink.group("blanks");
    let tiles = tiles_reading_each_letter(problem, sink);
    sink.group("copies of words");
    let across = anagrams
        .iter()
        .map(|anagram| copies(&anagram.0, &tiles, sink))
        .collect_vec();
    let down = anagrams
        .iter()
        .map(|anagram| copies(&anagram.0, &tiles, sink))
        .collect_vec();
    sink.group("letter totals");
    let letters = || anagrams.iter().map(|anagram| &anagram.0[..]);
    let in_across = totals(letters().zip(&across), &tiles, sink)?;
    let in_down = totals(letters().zip(&down), &tiles, sink)?;
    for ((tiles, across), down) in tiles.iter().zip(&in_across).zip(&in_down) {
        at_most(across, tiles, sink);
        at_most(down, tiles, sink);
        at_most(
            tiles,
            &Unary::sum(sink, &[across.clone(), down.clone()], tiles.max()),
            sink,
        );
    }
    let either_way = across
        .into_iter()
        .zip(down)
        .map(|(a, d)| Unary::sum(sink, &[a, d], usize::MAX))
        .collect_vec();
    if with_crossings {
        sink.group("crossings");
        let held = totals(
            anagrams
                .iter()
                .map(|anagram| &anagram.1[..])
                .zip(&either_way),
            &tiles,
            sink,
        )?;
        tiles
            .iter()
            .zip(&held)
            .for_each(|(tiles, held)| at_most(tiles, held, sink));
    }
    let used: BTreeMap<&Anagram, Unary> = anagrams.iter().zip(either_way).collect();
    Ok(words
        .iter()
        .map(|word| (word.0, used[&anagram(word)].clone()))
        .collect())
}

/// a ≤ b
fn at_most(a: &Unary, b: &Unary, sink: &mut dyn Sink) {
    (1..=a.max()).for_each(|value| sink.implies(a.at_least(value), b.at_least(value)));
}

/// The hand's own tiles, and the blanks that stand for the letter. Every blank stands for one letter.
fn tiles_reading_each_letter(problem: &Problem, sink: &mut dyn Sink) -> Vec<Unary> {
    let blanks = problem.rack.blanks;
    let stand_ins: Vec<Unary> = problem
        .symbols
        .iter()
        .map(|_| Unary::fresh(sink, blanks))
        .collect();
    Unary::sum_between(sink, &stand_ins, blanks, blanks);
    let total = |(&own, extra): (&usize, &Unary)| {
        Unary::from_digits(
            std::iter::repeat_n(Lit::TRUE, own)
                .chain((1..=blanks).map(|count| extra.at_least(count))),
        )
    };
    problem
        .rack
        .counts
        .iter()
        .zip(&stand_ins)
        .map(total)
        .collect()
}

/// How many times a word of these sorted letters lies along one axis.
fn copies(letters: &[Letter], tiles: &[Unary], sink: &mut dyn Sink) -> Unary {
    let most = letters
        .iter()
        .dedup_with_count()
        .map(|(need, &letter)| tiles[usize::from(letter)].max() / need)
        .min();
    Unary::fresh(sink, most.unwrap_or(0))
}

/// For each letter, Σ copies × occurrences, counted to one more than there can be tiles.
fn totals<'a>(
    words: impl Iterator<Item = (&'a [Letter], &'a Unary)>,
    tiles: &[Unary],
    sink: &mut dyn Sink,
) -> Result<Vec<Unary>, Halted> {
    let mut terms = vec![Vec::new(); tiles.len()];
    for (letters, copies) in words {
        for (times, &letter) in letters.iter().dedup_with_count() {
            let digits = (1..=copies.max())
                .flat_map(|copy| std::iter::repeat_n(copies.at_least(copy), times));
            terms[usize::from(letter)].push(Unary::from_digits(digits));
        }
    }
    let sums = terms.iter().zip(tiles).map(|(terms, tiles)| {
        sink.checkpoint()?;
        Ok(Unary::sum(sink, terms, tiles.max() + 1))
    });
    sums.collect()
}
