//! `certify --instance` must never take two questions with different answers for the same one. Here
//! it is shown pairs of hands that differ in one field.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_formats::{Instance, Source};
use tilesat_model::{BLANK, Grid, Hand, HandRule, Objective, Puzzle, Tile, Word, letters};
use tilesat_proof::difference;

use crate::hands::{listed_words, puzzle, word_list};
use crate::oracle::{self, OracleSolutions};
use crate::{random, with_rules};

/// The hand as a certificate holds it, after it has been written and read again.
fn stored(hand: &Hand) -> Option<Puzzle> {
    let written = Instance::from(tilesat_prepare::self_contained(&puzzle(hand))).to_json();
    let read = Instance::read_stored(&Source::new("stored", written)).ok()?;
    Some(read.puzzle)
}

/// Every way to spell `text` in single letters and the symbol `ab`.
fn splits(text: &str) -> Vec<Vec<String>> {
    let Some(first_letter) = letters(text).next() else {
        return vec![Vec::new()];
    };

    let mut found = Vec::new();
    for symbol in [first_letter, "ab"] {
        if let Some(rest) = text.strip_prefix(symbol) {
            for split in splits(rest) {
                found.push([vec![symbol.to_owned()], split].concat());
            }
        }
    }
    found
}

/// The same words, with each text replaced by all its splits into symbols.
fn as_symbols(words: &[Word]) -> Vec<Word> {
    let mut found = Vec::new();
    for word in words {
        match word {
            Word::Text(text) => found.extend(splits(text).into_iter().map(Word::Symbols)),
            Word::Symbols(_) => found.push(word.clone()),
        }
    }
    found
}

/// Hands that differ from `hand` in one field, each with the name of the change. `other` has values
/// to borrow.
fn neighbours(hand: &Hand, other: &Hand, rng: &mut Pcg64Mcg) -> Vec<(&'static str, Hand)> {
    let words = listed_words(hand);
    let unplayable = Word::Text("d".repeat(9) + ["a", "b", "c"].choose(rng).unwrap());
    let with_unplayable = [words.clone(), vec![unplayable.clone()]].concat();

    let mut neighbours = Vec::new();
    let mut add = |name, change: &dyn Fn(&mut Hand)| {
        let mut neighbour = hand.clone();
        change(&mut neighbour);
        neighbours.push((name, neighbour));
    };

    for (name, list) in [
        ("a word fewer", words[1..].to_vec()),
        ("another list", listed_words(other)),
        ("words as symbols", as_symbols(&words)),
        ("an unplayable word", with_unplayable),
    ] {
        add(name, &|hand| hand.words = word_list(list.clone()));
    }

    add("allow", &|hand| hand.rules.allow.push(unplayable.clone()));
    add("forbid", &|hand| hand.rules.forbid = words[..1].to_vec());
    add("require", &|hand| hand.rules.require = words[..1].to_vec());
    add("min_word_length", &|hand| {
        let length = &mut hand.rules.min_word_length;
        *length = if *length == 0 { 3 } else { 0 };
    });
    add("distinct_words", &|hand| {
        hand.rules.distinct_words = !hand.rules.distinct_words;
    });
    add("fixed", &|hand| {
        hand.fixed = hand.fixed.as_ref().map(|fixed| fixed.shifted((0, 1)));
    });
    add("previous", &|hand| hand.previous = other.previous.clone());
    add("at_most", &|hand| {
        hand.at_most = hand.at_most.map(|bound| bound + 1);
    });
    add("minimize", &|hand| {
        hand.minimize = hand.minimize.and(Some(Objective::Words));
    });
    add("clauses", &|hand| hand.clauses.truncate(1));
    add("tiles", &|hand| hand.tiles[0] = BLANK.into());

    if let Some(shape) = &hand.shape {
        add("shape", &|hand| {
            let shifted = shape.iter().map(|&(row, column)| (row, column + 1));
            *hand = hand.clone().filling(shifted.collect());
        });
    } else {
        add("box", &|hand| hand.bounds = other.bounds);
    }

    neighbours
}

/// A lone blank that must read as a symbol which only some lists have.
fn lone_blank(hand: &Hand, rng: &mut Pcg64Mcg) -> Hand {
    let tile = Tile::new(random::symbol(&["a", "c", "d"], rng));
    Hand {
        fixed: Some(Grid::from_iter([((0, 0), tile)])),
        ..Hand::new(vec![BLANK.into()], hand.words.clone())
    }
}

/// With other symbols to stand for, a lone blank has other readings. So where there is a lone tile,
/// only the verdicts and the least values are compared.
fn are_the_same(first: &OracleSolutions, second: &OracleSolutions) -> bool {
    let mut grids = first.keys().chain(second.keys());
    if grids.any(|grid| grid.tiles.len() == 1) {
        first.values().min() == second.values().min()
    } else {
        first == second
    }
}

/// How often one kind of change had each effect.
#[derive(Debug, Default)]
struct ChangeEffects {
    passed_for_none: usize,
    changed_the_solutions: usize,
}

#[test]
fn hands_that_pass_for_the_same_question_have_the_same_solutions() {
    const STREAM: u64 = 45;
    const MOST_TILES: usize = 5;

    let mut combinations = with_rules::combinations(2);
    combinations.retain(|rules| !rules.contains(&HandRule::Interlock));
    let mut effects = BTreeMap::<&str, ChangeEffects>::new();

    for seed in random::seeds(600) {
        let rng = &mut random::stream_rng(STREAM, seed);
        let rules = &combinations[seed as usize % combinations.len()];
        let other = with_rules::hand(rules, rng);
        let hand = if seed % 16 == 0 {
            lone_blank(&other, rng)
        } else {
            with_rules::hand(rules, rng)
        };
        let Some(certified) = stored(&hand).filter(|_| hand.tiles.len() <= MOST_TILES) else {
            continue;
        };

        let own_difference = difference(&puzzle(&hand), &certified);
        assert_eq!(own_difference, None, "seed {seed}: {hand:?}");

        let solutions = oracle::solutions(&hand);
        for (change, neighbour) in neighbours(&hand, &other, rng) {
            let is_same = are_the_same(&solutions, &oracle::solutions(&neighbour));
            let effect = effects.entry(change).or_default();
            effect.changed_the_solutions += usize::from(!is_same);

            if difference(&puzzle(&neighbour), &certified).is_none() {
                assert!(is_same, "seed {seed}, {change}: {hand:?}\n{neighbour:?}");
                effect.passed_for_none += 1;
            }
        }
    }

    for (change, effect) in &effects {
        assert!(effect.changed_the_solutions > 0, "{change}: {effect:?}");
    }
    for change in ["an unplayable word", "words as symbols"] {
        assert!(effects[change].passed_for_none > 0, "{change}: {effects:?}");
    }
}
