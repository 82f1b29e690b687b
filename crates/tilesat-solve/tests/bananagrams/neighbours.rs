//! `certify --instance` must never take two questions with different answers for the same one. Here
//! it is shown pairs of hands that differ in one field.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_formats::{Instance, Source};
use tilesat_model::{
    BLANK, Grid, Hand, HandRule, Objective, Puzzle, Tile, Word, WordList, letters,
};
use tilesat_proof::difference;

use crate::{oracle, random, with_rules};

/// The hand as a certificate holds it, after it has been written and read again.
fn stored(hand: &Hand) -> Option<Puzzle> {
    let instance = Instance::from(tilesat_prepare::self_contained(&Puzzle::Bananagrams(
        hand.clone(),
    )));
    Some(
        Instance::read_stored(&Source::new("stored", instance.to_json()))
            .ok()?
            .puzzle,
    )
}

fn words_of(hand: &Hand) -> Vec<Word> {
    let texts = hand.words.texts().map(|text| Word::Text(text.into()));
    texts
        .chain(
            hand.words
                .symbol_words()
                .map(|symbols| Word::Symbols(symbols.to_vec())),
        )
        .collect()
}

fn with_words(hand: &Hand, words: Vec<Word>) -> Hand {
    Hand {
        words: Arc::new(WordList::new(words, <_>::default())),
        ..hand.clone()
    }
}

/// Every way to spell `text` in a, b and ab.
fn splits(text: &str) -> Vec<Vec<String>> {
    let Some(first) = letters(text).next() else {
        return vec![Vec::new()];
    };

    let mut found = Vec::new();
    for symbol in [first, "ab"]
        .into_iter()
        .filter(|symbol| text.starts_with(symbol))
    {
        for rest in splits(&text[symbol.len()..]) {
            found.push([vec![symbol.to_owned()], rest].concat());
        }
    }
    found
}

/// Hands that differ from `hand` in one field, each with the name of the change. `other` has values to borrow.
fn neighbours(hand: &Hand, other: &Hand, rng: &mut Pcg64Mcg) -> Vec<(&'static str, Hand)> {
    let words = words_of(hand);
    let split_up = words.iter().flat_map(|word| match word {
        Word::Text(text) => splits(text).into_iter().map(Word::Symbols).collect(),
        Word::Symbols(_) => vec![word.clone()],
    });
    let unplayable = Word::Text("d".repeat(9) + ["a", "b", "c"].choose(rng).unwrap());
    let changed = |change: &dyn Fn(&mut Hand)| {
        let mut neighbour = hand.clone();
        change(&mut neighbour);
        neighbour
    };

    let mut neighbours = vec![
        ("a word fewer", with_words(hand, words[1..].to_vec())),
        ("another list", with_words(hand, words_of(other))),
        ("words as symbols", with_words(hand, split_up.collect())),
        (
            "an unplayable word",
            with_words(hand, [words.clone(), vec![unplayable.clone()]].concat()),
        ),
        (
            "allow",
            changed(&|hand| hand.rules.allow.push(unplayable.clone())),
        ),
        (
            "forbid",
            changed(&|hand| hand.rules.forbid = vec![words[0].clone()]),
        ),
        (
            "require",
            changed(&|hand| hand.rules.require = vec![words[0].clone()]),
        ),
        (
            "min_word_length",
            changed(&|hand| hand.rules.min_word_length ^= 3),
        ),
        (
            "distinct_words",
            changed(&|hand| hand.rules.distinct_words ^= true),
        ),
        (
            "fixed",
            changed(&|hand| hand.fixed = hand.fixed.as_ref().map(|fixed| fixed.shifted((0, 1)))),
        ),
        (
            "previous",
            changed(&|hand| hand.previous.clone_from(&other.previous)),
        ),
        (
            "at_most",
            changed(&|hand| hand.at_most = hand.at_most.map(|bound| bound + 1)),
        ),
        (
            "minimize",
            changed(&|hand| hand.minimize = hand.minimize.map(|_| Objective::Words)),
        ),
        ("clauses", changed(&|hand| hand.clauses.truncate(1))),
        ("tiles", changed(&|hand| hand.tiles[0] = BLANK.into())),
    ];
    match &hand.shape {
        Some(shape) => {
            let shifted = shape
                .iter()
                .map(|&(row, column)| (row, column + 1))
                .collect();
            neighbours.push(("shape", hand.clone().filling(shifted)));
        }
        None => neighbours.push(("box", changed(&|hand| hand.bounds = other.bounds))),
    }
    neighbours
}

/// A lone blank that must read as a symbol which only some lists have.
fn lone_blank(hand: &Hand, rng: &mut Pcg64Mcg) -> Hand {
    let fixed = Grid::from_iter([((0, 0), Tile::new(*["a", "c", "d"].choose(rng).unwrap()))]);
    Hand {
        fixed: Some(fixed),
        ..Hand::new(vec![BLANK.into()], hand.words.clone())
    }
}

#[test]
fn hands_that_pass_for_the_same_question_have_the_same_solutions() {
    let mut combinations = with_rules::combinations(2);
    combinations.retain(|rules| !rules.contains(&HandRule::Interlock));
    // For each change, how often it passed for none, and how often it changed the solutions.
    let mut passed = BTreeMap::<&str, usize>::new();
    let mut mattered = BTreeMap::<&str, usize>::new();

    for seed in random::seeds(600) {
        let rng = &mut random::rng(seed + (45 << 32));
        let rules = &combinations[seed as usize % combinations.len()];
        let other = with_rules::hand(rules, rng);
        let hand = if seed % 16 == 0 {
            lone_blank(&other, rng)
        } else {
            with_rules::hand(rules, rng)
        };
        let Some(certified) = stored(&hand).filter(|_| hand.tiles.len() <= 5) else {
            continue;
        };

        let solutions = oracle::solutions(&hand);
        assert_eq!(
            difference(&Puzzle::Bananagrams(hand.clone()), &certified),
            None,
            "seed {seed}: {hand:?}"
        );

        for (change, neighbour) in neighbours(&hand, &other, rng) {
            let found = oracle::solutions(&neighbour);
            // With other symbols to stand for, a lone blank has other readings, but no other verdict or value.
            let has_a_lone_blank = solutions
                .keys()
                .chain(found.keys())
                .any(|grid| grid.tiles.len() == 1);
            let is_same = if has_a_lone_blank {
                found.values().min() == solutions.values().min()
            } else {
                found == solutions
            };

            if difference(&Puzzle::Bananagrams(neighbour.clone()), &certified).is_none() {
                assert!(is_same, "seed {seed}, {change}: {hand:?}\n{neighbour:?}");
                *passed.entry(change).or_default() += 1;
            }
            *mattered.entry(change).or_default() += usize::from(!is_same);
        }
    }

    let idle = mattered
        .iter()
        .filter(|(_, count)| **count == 0)
        .collect_vec();
    assert!(
        idle.is_empty(),
        "these changes never changed an answer: {idle:?}"
    );
    assert!(
        passed["an unplayable word"] > 0 && passed["words as symbols"] > 0,
        "{passed:?}"
    );
}
