//! What a count in the user's clauses is about, in the problem's letters and words.

use std::collections::BTreeMap;

use itertools::iproduct;
use tilesat_model::{Cell, Count, Pattern, Word, WordPart};

use super::{Letter, Lexicon, Problem};

/// The runs and the cells that a count counts.
#[derive(Clone, Debug, Default)]
pub struct Counted {
    /// Each run that is one of these words counts.
    pub words: Lexicon,
    /// Each of these cells counts if it has one of its contents: a letter, or `None` for no tile.
    /// They are sorted.
    pub cells: BTreeMap<Cell, Vec<Option<Letter>>>,
}

impl Problem {
    /// Matches the patterns of `count` against the playable words and the cells.
    pub fn match_patterns(&self, count: &Count) -> Counted {
        let mut words = Lexicon::default();
        let mut cells = BTreeMap::<Cell, Vec<Option<Letter>>>::new();

        for pattern in &count.patterns {
            let (row, column, contents) = match pattern {
                Pattern::Tile {
                    row,
                    column,
                    symbol,
                } => (*row, *column, self.letters_reading(symbol.as_deref())),
                Pattern::Empty { row, column } => (*row, *column, vec![None]),
                _ => {
                    for word in self.words_matching(pattern) {
                        words.push(word);
                    }
                    continue;
                }
            };

            for cell in self.cells_at(row, column) {
                cells.entry(cell).or_default().extend(&contents);
            }
        }

        for contents in cells.values_mut() {
            contents.sort_unstable();
            contents.dedup();
        }

        Counted {
            words: words.sorted(),
            cells,
        }
    }

    fn words_matching(&self, pattern: &Pattern) -> Vec<&[Letter]> {
        match pattern {
            Pattern::Word(word) => self.named[word].iter().map(Vec::as_slice).collect(),
            Pattern::WordLike(parts) => {
                let matches = |word: &&[Letter]| self.is_like(word, parts);
                self.words.iter().filter(matches).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Matches as a shell does: on a mismatch, the last `*` takes one more tile.
    fn is_like(&self, mut word: &[Letter], mut parts: &[WordPart]) -> bool {
        let mut after_last_star = None;

        loop {
            match parts.split_first() {
                None if word.is_empty() => return true,
                Some((WordPart::AnyTiles, later)) => {
                    parts = later;
                    after_last_star = Some((word, parts));
                    continue;
                }
                Some((part, later)) => {
                    if let Some(rest) = self.after(part, word) {
                        (word, parts) = (rest, later);
                        continue;
                    }
                }
                None => {}
            }

            let Some(([_, rest @ ..], later)) = after_last_star else {
                return false;
            };
            (word, parts) = (rest, later);
            after_last_star = Some((word, parts));
        }
    }

    /// The rest of `word`, if it begins with `part`, which is no `*`.
    fn after<'w>(&self, part: &WordPart, mut word: &'w [Letter]) -> Option<&'w [Letter]> {
        let WordPart::Text(text) = part else {
            let (&first, rest) = word.split_first()?;
            let is_another =
                matches!(part, WordPart::Symbol(symbol) if symbol != self.symbol(first));
            return (!is_another).then_some(rest);
        };

        let mut text = text.as_str();
        while !text.is_empty() {
            let &first = word.split_off_first()?;
            text = text.strip_prefix(self.symbol(first))?;
        }
        Some(word)
    }

    /// The letter of `symbol` if a tile can show it, or with `None` every such letter.
    fn letters_reading(&self, symbol: Option<&str>) -> Vec<Option<Letter>> {
        (0..self.symbols.len() as Letter)
            .filter(|&letter| self.can_show(letter))
            .filter(|&letter| symbol.is_none_or(|symbol| symbol == self.symbol(letter)))
            .map(Some)
            .collect()
    }

    /// The cells in this row and this column, where `None` stands for any of the box.
    fn cells_at(&self, row: Option<i32>, column: Option<i32>) -> impl Iterator<Item = Cell> {
        let (rows, columns) = self
            .hand
            .bounds
            .map_or((0, 0), |size| (size.rows, size.columns));
        let range =
            |index: Option<i32>, side: u32| index.map_or(0..side as i32, |index| index..index + 1);
        iproduct!(range(row, rows), range(column, columns))
    }
}

/// Every word that the clauses spell out, repeats included.
pub(super) fn named_words(hand: &tilesat_model::Hand) -> impl Iterator<Item = &Word> {
    tilesat_model::names(&hand.clauses).flat_map(|name| {
        let patterns = name.count().into_iter().flat_map(|count| &count.patterns);
        let in_patterns = patterns.filter_map(|pattern| match pattern {
            Pattern::Word(word) => Some(word),
            _ => None,
        });
        name.word().into_iter().chain(in_patterns)
    })
}
