//! The runs that a hand's tiles can legally spell.
//!
//! This filter shares nothing with the encoder's, whose work it checks.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{BLANK, Hand, Word, letters};

/// A hand's word list with the words that `allow` adds.
pub(crate) struct HandWords<'a> {
    hand: &'a Hand,
    texts: Vec<&'a str>,
    symbol_words: Vec<&'a [String]>,
}

/// The legal runs, by how the list gives them. A run that both forms give is a text's.
#[derive(Default)]
pub(crate) struct LegalRuns<'a> {
    /// The splits of words that are given as text.
    pub of_texts: BTreeSet<Vec<&'a str>>,
    /// Those splits, and the words that are given as symbols.
    pub all: BTreeSet<Vec<&'a str>>,
}

impl<'a> HandWords<'a> {
    pub fn of(hand: &'a Hand) -> Self {
        let mut texts: Vec<&str> = hand.words.texts().collect();
        let mut symbol_words: Vec<&[String]> = hand.words.symbol_words().collect();
        for word in &hand.rules.allow {
            match word {
                Word::Text(text) => texts.push(text),
                Word::Symbols(symbols) => symbol_words.push(symbols),
            }
        }
        Self {
            hand,
            texts,
            symbol_words,
        }
    }

    /// What the hand's blanks may stand for. Without a blank that is nothing.
    pub fn blank_symbols(&self) -> BTreeSet<&'a str> {
        let mut symbols = BTreeSet::new();
        if self.hand.tiles.iter().any(|tile| tile == BLANK) {
            symbols.extend(self.texts.iter().flat_map(|text| letters(text)));
            for &word in &self.symbol_words {
                symbols.extend(word.iter().map(String::as_str));
            }
        }
        symbols
    }

    /// Every sequence of symbols that is a word under the house rules, and that the tiles can make.
    pub fn legal_runs(&self) -> LegalRuns<'a> {
        let mut builder = RunBuilder::new(self.hand, &self.blank_symbols());
        let mut runs = LegalRuns::default();
        for text in &self.texts {
            builder.spell(text, &mut runs.of_texts);
        }
        for word in &self.symbol_words {
            if let Some(run) = builder.lay_out(word) {
                runs.all.insert(run);
            }
        }
        runs.all.extend(runs.of_texts.iter().cloned());

        let rules = &self.hand.rules;
        let forbidden: BTreeSet<&Word> = rules.forbid.iter().collect();
        let is_forbidden = |run: &[&str]| {
            let symbols = run.iter().map(|&symbol| symbol.to_owned()).collect();
            forbidden.contains(&Word::Text(run.concat()))
                || forbidden.contains(&Word::Symbols(symbols))
        };
        let is_legal = |run: &Vec<&str>| {
            run.len() >= rules.min_word_length.max(2)
                && (forbidden.is_empty() || !is_forbidden(run))
        };
        runs.of_texts.retain(is_legal);
        runs.all.retain(is_legal);

        runs
    }
}

/// How many tiles show each symbol.
pub(crate) fn count_tiles(tiles: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for tile in tiles {
        *counts.entry(tile.as_str()).or_default() += 1;
    }
    counts
}

/// A symbol that some tile can show.
struct SymbolSupply<'a> {
    symbol: &'a str,
    held: usize,
    blank_may_show: bool,
    used: usize,
}

/// The tiles, some of which are laid in a run. A blank is used only when a symbol's own tiles are
/// gone.
struct RunBuilder<'a> {
    /// In order of symbol.
    kinds: Vec<SymbolSupply<'a>>,
    blanks_left: usize,
    /// The kind of each tile that is laid.
    run: Vec<usize>,
}

impl<'a> RunBuilder<'a> {
    fn new(hand: &'a Hand, blank_symbols: &BTreeSet<&'a str>) -> Self {
        let mut held = count_tiles(&hand.tiles);
        let blanks_left = held.remove(BLANK).unwrap_or(0);

        let symbols: BTreeSet<&str> = held.keys().chain(blank_symbols).copied().collect();
        let kinds = symbols.into_iter().map(|symbol| SymbolSupply {
            symbol,
            held: held.get(symbol).copied().unwrap_or(0),
            blank_may_show: blank_symbols.contains(symbol),
            used: 0,
        });

        Self {
            kinds: kinds.collect(),
            blanks_left,
            run: Vec::new(),
        }
    }

    /// Lays a tile that shows the kind at `index`, if one is left.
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

    /// Takes back the last tile, and returns the index of its kind.
    fn pop(&mut self) -> Option<usize> {
        let index = self.run.pop()?;
        let kind = &mut self.kinds[index];
        kind.used -= 1;
        if kind.used >= kind.held {
            self.blanks_left += 1;
        }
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
        for symbol in word {
            let index = self.kinds.iter().position(|kind| kind.symbol == symbol);
            let is_laid = index.is_some_and(|index| self.push(index));
            if !is_laid {
                break;
            }
        }
        let run = (self.run.len() == word.len()).then(|| self.symbols());

        while !self.run.is_empty() {
            self.pop();
        }
        run
    }

    /// Adds every split of `text` that the tiles can make. It backtracks in a loop, as words may be
    /// very long.
    fn spell(&mut self, text: &str, runs: &mut BTreeSet<Vec<&'a str>>) {
        let mut bytes_spelt = 0;
        let mut first_untried = 0;

        loop {
            if let Some(index) = self.push_prefix_of(&text[bytes_spelt..], first_untried) {
                bytes_spelt += self.kinds[index].symbol.len();
                first_untried = 0;
                if bytes_spelt == text.len() {
                    runs.insert(self.symbols());
                }
            } else if let Some(index) = self.pop() {
                bytes_spelt -= self.kinds[index].symbol.len();
                first_untried = index + 1;
            } else {
                return;
            }
        }
    }

    /// Lays the first untried kind whose symbol begins `text`, and returns its index.
    fn push_prefix_of(&mut self, text: &str, first_untried: usize) -> Option<usize> {
        // The kinds are sorted, so those that begin the text are close together.
        let first_byte = |text: &str| text.bytes().next();
        let first = self
            .kinds
            .partition_point(|kind| first_byte(kind.symbol) < first_byte(text));
        let end = self.kinds.partition_point(|kind| kind.symbol <= text);

        let mut untried = first.max(first_untried)..end;
        untried.find(|&index| text.starts_with(self.kinds[index].symbol) && self.push(index))
    }
}

#[cfg(test)]
mod tests {
    use tilesat_formats::Instance;
    use tilesat_model::Puzzle;

    use super::*;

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
            let instance = Instance::from_json("test", &format!("{{{fields}}}")).unwrap();
            let Puzzle::Bananagrams(hand) = instance.puzzle else {
                unreachable!()
            };

            let runs = HandWords::of(&hand).legal_runs().all;
            let runs: Vec<String> = runs.iter().map(|run| run.join(".")).collect();
            assert_eq!(runs.join(" "), expected, "{fields}");
        }
    }
}
