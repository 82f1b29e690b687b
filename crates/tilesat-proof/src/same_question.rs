//! Whether two puzzles ask the same thing.
//!
//! A certificate keeps only the playable part of a word list, so lists are compared by all that
//! they decide: which runs are legal, which runs are the same word, and what a blank may stand for.
//!
//! No field is left out with `..`, so that a new rule does not compile until it is compared here.

use std::collections::BTreeSet;

use tilesat_model::{
    Cell, Clause, Condition, Entry, Game, Hand, HouseRules, Objective, Puzzle, Word,
};

use tilesat_prepare::bananagrams::restated;

use crate::legal_runs::{HandWords, LegalRuns, count_tiles};

/// The first way in which `stored` differs from `given`, if it does.
pub fn difference(given: &Puzzle, stored: &Puzzle) -> Option<String> {
    match (given, stored) {
        (Puzzle::Bananagrams(given), Puzzle::Bananagrams(stored)) => {
            // A certificate may hold as house rules what the user wrote as clauses.
            let (given, stored) = (&restated(given), &restated(stored));
            rules_difference(given, stored).or_else(|| words_difference(given, stored))
        }
        (Puzzle::Game2048(given), Puzzle::Game2048(stored)) => game_difference(given, stored),
        _ => Some("it is the other puzzle".into()),
    }
}

/// Takes each field's name, and whether the two puzzles agree on it.
fn first_differing<const COUNT: usize>(fields: [(&str, bool); COUNT]) -> Option<String> {
    let (name, _) = fields.into_iter().find(|&(_, is_same)| !is_same)?;
    Some(format!("they differ in {name}"))
}

fn clause_set(clauses: &[Clause]) -> BTreeSet<BTreeSet<&Condition>> {
    clauses
        .iter()
        .map(|Clause(conditions)| conditions.iter().collect())
        .collect()
}

fn game_difference(given: &Game, stored: &Game) -> Option<String> {
    let Game {
        board,
        goal,
        final_board,
        largest_tile,
        max_moves,
        spawns,
        opening_spawns,
        clauses,
        play_on,
        title: _,
    } = given;

    first_differing([
        ("the board", *board == stored.board),
        (
            "the goal",
            *goal == stored.goal && *final_board == stored.final_board,
        ),
        ("largest_tile", *largest_tile == stored.largest_tile),
        ("max_moves", *max_moves == stored.max_moves),
        ("spawns", *spawns == stored.spawns),
        ("opening_spawns", *opening_spawns == stored.opening_spawns),
        (
            "clauses",
            clause_set(clauses) == clause_set(&stored.clauses),
        ),
        ("play_on", *play_on == stored.play_on),
    ])
}

fn rules_difference(given: &Hand, stored: &Hand) -> Option<String> {
    let Hand {
        tiles,
        bounds,
        shape,
        fixed,
        previous,
        minimize,
        at_most,
        interlock,
        entries,
        spare_tiles,
        clauses,
        // These never change the verdict.
        title: _,
        restated_clauses: _,
        written_tiles: _,
        prefer: _,
        // This and the three filters of words are compared by `words_difference`.
        words: _,
        rules:
            HouseRules {
                min_word_length: _,
                forbid: _,
                allow: _,
                require,
                distinct_words,
            },
    } = given;

    let required = |words| BTreeSet::<&Word>::from_iter(words);
    first_differing([
        (
            "the tiles",
            count_tiles(tiles) == count_tiles(&stored.tiles),
        ),
        ("the shape", placed_shape(given) == placed_shape(stored)),
        (
            "interlock",
            *interlock == stored.interlock && listed(entries) == listed(&stored.entries),
        ),
        ("the spare tiles", *spare_tiles == stored.spare_tiles),
        ("the box", shape.is_some() || *bounds == stored.bounds),
        (
            "require",
            required(require) == required(&stored.rules.require),
        ),
        (
            "distinct_words",
            *distinct_words == stored.rules.distinct_words,
        ),
        ("fixed", *fixed == stored.fixed),
        ("previous", *previous == stored.previous),
        ("minimize", *minimize == stored.minimize),
        ("at_most", minimize.is_none() || *at_most == stored.at_most),
        (
            "clauses",
            clause_set(clauses) == clause_set(&stored.clauses),
        ),
    ])
}

/// The words to interlock, each as often as it is listed.
fn listed(entries: &[Entry]) -> Vec<&str> {
    let mut words: Vec<&str> = entries.iter().map(|entry| entry.word.as_str()).collect();
    words.sort_unstable();
    words
}

/// The cells of the shape. Its margin counts only where another rule names cells too.
fn placed_shape(hand: &Hand) -> Option<Vec<Cell>> {
    let cells = hand.shape.as_deref()?;
    if !hand.lets_grids_slide() {
        return Some(cells.iter().copied().collect());
    }

    let top = cells.iter().map(|&(row, _)| row).min().unwrap_or(0);
    let left = cells.iter().map(|&(_, column)| column).min().unwrap_or(0);
    let without_margin = |&(row, column): &Cell| (row - top, column - left);
    Some(cells.iter().map(without_margin).collect())
}

/// For hands that agree on all other rules.
fn words_difference(given: &Hand, stored: &Hand) -> Option<String> {
    let given_words = HandWords::of(given);
    let stored_words = HandWords::of(stored);
    let given_runs = given_words.legal_runs();
    let stored_runs = stored_words.legal_runs();

    if let Some(run) = given_runs.all.difference(&stored_runs.all).next() {
        return Some(format!("it lacks the playable word {:?}", run.concat()));
    }
    if let Some(run) = stored_runs.all.difference(&given_runs.all).next() {
        return Some(format!("it adds the word {:?}", run.concat()));
    }

    if given.rules.distinct_words
        && let Some(text) = texts_with_several_splits(&given_runs)
            .symmetric_difference(&texts_with_several_splits(&stored_runs))
            .next()
    {
        return Some(format!(
            "under distinct_words, the splits of {text:?} are one word in one list and several in \
             the other"
        ));
    }

    // Even where one tile can show a symbol in each run alone, a grid may need a blank for a second
    // copy.
    let in_runs: BTreeSet<&str> = given_runs.all.iter().flatten().copied().collect();
    let matters = |symbol: &str| in_runs.contains(symbol) || may_ask_about_a_lone_tile(given);
    let given_symbols = given_words.blank_symbols();
    let stored_symbols = stored_words.blank_symbols();
    if let Some(symbol) = given_symbols
        .symmetric_difference(&stored_symbols)
        .find(|symbol| matters(symbol))
    {
        return Some(format!(
            "a blank can stand for {symbol:?} with only one of the two word lists"
        ));
    }

    None
}

/// The texts whose splits `distinct_words` takes for one word. Words given as symbols are each
/// their own.
fn texts_with_several_splits(runs: &LegalRuns<'_>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    for run in &runs.of_texts {
        if !seen.insert(run.concat()) {
            repeated.insert(run.concat());
        }
    }
    repeated
}

/// A tile that lies alone is in no run, so the legal runs do not show what it can read as.
fn may_ask_about_a_lone_tile(hand: &Hand) -> bool {
    let may_lie_alone = hand.tiles.len() == 1 || hand.minimize == Some(Objective::Dumped);
    may_lie_alone && (hand.fixed.is_some() || hand.names_a_cell())
}

#[cfg(test)]
mod tests {
    use tilesat_formats::Instance;

    use super::*;

    fn puzzle(fields: &str) -> Puzzle {
        Instance::from_json("test", &format!("{{{fields}}}"))
            .unwrap()
            .puzzle
    }

    #[test]
    fn only_what_changes_the_question_is_a_difference() {
        let stored = puzzle(r#""tiles": "abt", "words": ["at"]"#);
        for (fields, expected) in [
            (
                r#""tiles": "tba", "words": ["zoo", "at", "bat"], "forbid": ["bat"]"#,
                None,
            ),
            (
                r#""tiles": "abt", "words": ["at", "bat"]"#,
                Some("it lacks the playable word \"bat\""),
            ),
            (
                r#""tiles": "abt", "words": ["zoo"]"#,
                Some("it adds the word \"at\""),
            ),
            (
                r#""tiles": "abtt", "words": ["at"]"#,
                Some("they differ in the tiles"),
            ),
            (
                r#""tiles": "abt", "words": ["at"], "box": [3, 3]"#,
                Some("they differ in the box"),
            ),
            (
                r#""tiles": "abt", "words": ["at"], "require": ["at"]"#,
                Some("they differ in require"),
            ),
            (
                r#""board": [[2]], "target": 4"#,
                Some("it is the other puzzle"),
            ),
        ] {
            assert_eq!(difference(&puzzle(fields), &stored).as_deref(), expected);
        }
    }
}
