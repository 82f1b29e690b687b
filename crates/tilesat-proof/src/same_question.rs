//! Whether two puzzles ask the same thing.
//!
//! Hands are compared by the runs that their tiles can legally spell. That filter shares nothing with the encoder's,
//! whose work it checks.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{BLANK, Clause, Game, Hand, Puzzle, Word, letters};

/// The first way in which `stored` differs from `given`, if it does.
pub(crate) fn difference(given: &Puzzle, stored: &Puzzle) -> Option<String> {
    match (given, stored) {
        (Puzzle::Bananagrams(given), Puzzle::Bananagrams(stored)) => {
            rules_difference(given, stored).or_else(|| words_difference(given, stored))
        }
        (Puzzle::Game2048(given), Puzzle::Game2048(stored)) => game_difference(given, stored),
        _ => Some("it is the other puzzle".into()),
    }
}

fn first_differing<const N: usize>(fields: [(&str, bool); N]) -> Option<String> {
    fields
        .into_iter()
        .find(|&(_, is_same)| !is_same)
        .map(|(name, _)| format!("they differ in {name}"))
}

fn are_same(given: &[Clause], stored: &[Clause]) -> bool {
    let [given, stored] = [given, stored]
        .map(|all| BTreeSet::from_iter(all.iter().map(|clause| BTreeSet::from_iter(&clause.0))));
    given == stored
}

fn game_difference(given: &Game, stored: &Game) -> Option<String> {
    let Game {
        board,
        goal,
        max_moves,
        spawns,
        opening_spawns,
        clauses,
        play_on,
    } = given;
    first_differing([
        ("the board", *board == stored.board),
        ("the goal", *goal == stored.goal),
        ("max_moves", *max_moves == stored.max_moves),
        ("spawns", *spawns == stored.spawns),
        ("opening_spawns", *opening_spawns == stored.opening_spawns),
        ("clauses", are_same(clauses, &stored.clauses)),
        ("play_on", *play_on == stored.play_on),
    ])
}

fn rules_difference(given: &Hand, stored: &Hand) -> Option<String> {
    // Every field is named, so that a new one cannot be overlooked.
    let Hand {
        tiles,
        written_tiles: _,
        words: _,
        bounds,
        shape,
        rules,
        fixed,
        previous,
        prefer: _,
        minimize,
        at_most,
        interlock,
        clauses,
    } = given;
    first_differing([
        ("the tiles", counts(tiles) == counts(&stored.tiles)),
        ("the shape", *shape == stored.shape),
        ("interlock", *interlock == stored.interlock),
        ("the box", *bounds == stored.bounds),
        (
            "require",
            BTreeSet::from_iter(&rules.require) == BTreeSet::from_iter(&stored.rules.require),
        ),
        (
            "distinct_words",
            rules.distinct_words == stored.rules.distinct_words,
        ),
        ("fixed", *fixed == stored.fixed),
        ("previous", *previous == stored.previous),
        ("minimize", *minimize == stored.minimize),
        ("at_most", minimize.is_none() || *at_most == stored.at_most),
        ("clauses", are_same(clauses, &stored.clauses)),
    ])
}

fn words_difference(given: &Hand, stored: &Hand) -> Option<String> {
    let (given, stored) = (legal_runs(given), legal_runs(stored));
    let lacking = given
        .difference(&stored)
        .next()
        .map(|run| format!("it lacks the playable word {:?}", run.concat()));
    lacking.or_else(|| {
        stored
            .difference(&given)
            .next()
            .map(|run| format!("it adds the word {:?}", run.concat()))
    })
}

fn counts(tiles: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    tiles
        .iter()
        .for_each(|tile| *counts.entry(tile.as_str()).or_default() += 1);
    counts
}

/// Every sequence of symbols that is a word under the house rules, and that the tiles can make.
fn legal_runs(hand: &Hand) -> BTreeSet<Vec<&str>> {
    let (mut texts, mut symbol_words): (Vec<&str>, Vec<&[String]>) = (
        hand.words.texts().collect(),
        hand.words.symbol_words().collect(),
    );
    for word in &hand.rules.allow {
        match word {
            Word::Text(text) => texts.push(text),
            Word::Symbols(symbols) => symbol_words.push(symbols),
        }
    }
    let symbols = texts
        .iter()
        .flat_map(|text| letters(text))
        .chain(symbol_words.iter().copied().flatten().map(|s| &**s));
    let mut rack = Rack::new(hand, symbols);
    let mut runs: BTreeSet<Vec<&str>> = symbol_words
        .iter()
        .filter_map(|word| rack.lay_out(word))
        .collect();
    texts.iter().for_each(|text| rack.spell(text, &mut runs));
    let forbidden: BTreeSet<&Word> = hand.rules.forbid.iter().collect();
    let is_forbidden = |run: &[&str]| {
        forbidden.contains(&Word::Text(run.concat()))
            || forbidden.contains(&Word::Symbols(
                run.iter().map(|symbol| symbol.to_string()).collect(),
            ))
    };
    runs.retain(|run| {
        run.len() >= hand.rules.min_word_length.max(2)
            && (forbidden.is_empty() || !is_forbidden(run))
    });
    runs
}

/// A symbol that some tile can show.
struct Kind<'a> {
    symbol: &'a str,
    held: usize,
    blank_may_show: bool,
    used: usize,
}

/// The tiles, some of which are laid in a run. A blank is used only when a symbol's own tiles are gone.
struct Rack<'a> {
    /// In order of symbol.
    kinds: Vec<Kind<'a>>,
    blanks_left: usize,
    run: Vec<usize>,
}

impl<'a> Rack<'a> {
    fn new(hand: &'a Hand, symbols_of_the_list: impl Iterator<Item = &'a str>) -> Self {
        let mut held = counts(&hand.tiles);
        let blanks_left = held.remove(BLANK).unwrap_or(0);
        let mut shown_by_blanks = BTreeSet::new();
        if blanks_left > 0 {
            shown_by_blanks.extend(symbols_of_the_list);
        }
        let kind = |symbol: &'a str| Kind {
            symbol,
            held: held.get(symbol).copied().unwrap_or(0),
            blank_may_show: shown_by_blanks.contains(symbol),
            used: 0,
        };
        let symbols: BTreeSet<&str> = held.keys().chain(&shown_by_blanks).copied().collect();
        Self {
            kinds: symbols.into_iter().map(kind).collect(),
            blanks_left,
            run: Vec::new(),
        }
    }

    fn push(&mut self, index: usize) -> bool {
        let kind = &mut self.kinds[index];
        if kind.used >= kind.held {
            if !kind.blank_may_show || self.blanks_left == 0 {
                return false;
            }
            self.blanks_left -= 1;
        }
        kind.used += 1;
        self.run.push(index);
        true
    }

    fn pop(&mut self) -> Option<usize> {
        let index = self.run.pop()?;
        let kind = &mut self.kinds[index];
        kind.used -= 1;
        self.blanks_left += usize::from(kind.used >= kind.held);
        Some(index)
    }

    fn symbols(&self) -> Vec<&'a str> {
        self.run
            .iter()
            .map(|&index| self.kinds[index].symbol)
            .collect()
    }

    /// The run of exactly these symbols, if the tiles can make it.
    fn lay_out(&mut self, word: &[String]) -> Option<Vec<&'a str>> {
        let fits = word.iter().all(|symbol| {
            self.kinds
                .iter()
                .position(|kind| kind.symbol == symbol)
                .is_some_and(|index| self.push(index))
        });
        let run = fits.then(|| self.symbols());
        while self.pop().is_some() {}
        run
    }

    /// Adds every split of `text` that the tiles can make. It backtracks in a loop, as words may be very long.
    fn spell(&mut self, text: &str, runs: &mut BTreeSet<Vec<&'a str>>) {
        let (mut spelt, mut first_untried) = (0, 0);
        loop {
            let rest = &text[spelt..];
            let first = self
                .kinds
                .partition_point(|kind| kind.symbol.bytes().next() < rest.bytes().next());
            let end = self.kinds.partition_point(|kind| kind.symbol <= rest);
            let next = (first.max(first_untried)..end)
                .find(|&index| rest.starts_with(self.kinds[index].symbol) && self.push(index));
            if let Some(index) = next {
                (spelt, first_untried) = (spelt + self.kinds[index].symbol.len(), 0);
                runs.extend((spelt == text.len()).then(|| self.symbols()));
            } else if let Some(index) = self.pop() {
                (spelt, first_untried) = (spelt - self.kinds[index].symbol.len(), index + 1);
            } else {
                return;
            }
        }
    }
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
    fn legal_runs_follow_tiles_blanks_and_house_rules() {
        for (fields, expected) in [
            (
                r#""tiles": "aabt", "words": ["a", "at", "baa", "tat", "cat"]"#,
                "a.t b.a.a",
            ),
            (
                r#""tiles": "at?", "words": ["tat", "cat", "cab", "att"]"#,
                "a.t.t c.a.t t.a.t",
            ),
            (
                r#""tiles": ["ll", "l", "l", "a"], "words": ["all", "lll"]"#,
                "a.l.l a.ll l.ll ll.l",
            ),
            (
                r#""tiles": ["qu", "?"], "words": ["qua", "aqu", "quqx", "qi"]"#,
                "a.qu qu.a",
            ),
            (
                r#""tiles": ["x1", "?"], "words": [["x1", "y2"], ["y2", "y2"], ["x", "1"]]"#,
                "x1.y2",
            ),
            (
                r#""tiles": "abt", "words": ["at", "bat", "tab"], "forbid": ["bat"], "allow": ["ba"]"#,
                "a.t b.a t.a.b",
            ),
            (
                r#""tiles": "abt", "words": ["at", "bat"], "min_word_length": 3"#,
                "b.a.t",
            ),
        ] {
            let Puzzle::Bananagrams(hand) = puzzle(fields) else {
                unreachable!()
            };
            let runs: Vec<String> = legal_runs(&hand).iter().map(|run| run.join(".")).collect();
            assert_eq!(runs.join(" "), expected, "{fields}");
        }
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
