//! Building a Bananagrams instance.

use serde_json::{Value, json};
use tilesat_model::Puzzle;

use crate::input::Reader;
use crate::{Grid, Instance, Objective, Result, Words};

/// A Bananagrams question in the making. Each method sets the field of the same name in a JSON instance.
///
/// ```
/// use tilesat::{Hand, Objective, Options, Words};
///
/// let words = Words::new(["cat", "at", "to"]);
/// let hand = Hand::new("catoq", &words).within(3, 3).minimize(Objective::Dumped).build()?;
/// let answer = tilesat::solve(&hand, &Options::default())?;
/// assert_eq!(answer.dumped(), Some(&["q".to_owned()][..]));
/// # Ok::<(), tilesat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hand(Reader);

fn list(texts: impl IntoIterator<Item = impl Into<String>>) -> Value {
    texts
        .into_iter()
        .map(Into::into)
        .collect::<Vec<String>>()
        .into()
}

fn table(grid: &Grid) -> Value {
    let cells: Vec<_> = grid
        .tiles
        .iter()
        .map(|((row, column), tile)| json!([row, column, tile.symbol]))
        .collect();
    let blanks: Vec<_> = grid
        .tiles
        .iter()
        .filter(|(_, tile)| tile.blank)
        .map(|(cell, _)| cell)
        .collect();
    json!({"cells": cells, "blanks": blanks})
}

impl Hand {
    /// A tile for each letter of `tiles`; `?` is a blank, and `[qu]` is one tile.
    pub fn new(tiles: &str, words: &Words) -> Self {
        Self(Reader::with_words(words).value("tiles", tiles))
    }

    /// A tile for each symbol; `?` is a blank.
    pub fn of_symbols(tiles: impl IntoIterator<Item = impl Into<String>>, words: &Words) -> Self {
        Self(Reader::with_words(words).value("tiles", list(tiles)))
    }

    /// Each of these words once, and no other run. The answer says which [tiles](crate::Answer::tiles) that takes.
    pub fn interlocking(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Reader::default().value("interlock", list(words)))
    }

    /// The grid must fit this box.
    pub fn within(self, rows: u32, columns: u32) -> Self {
        Self(self.0.value("box", format!("{rows}x{columns}")))
    }

    /// No word has fewer tiles than this.
    pub fn min_word_length(self, tiles: usize) -> Self {
        Self(self.0.value("min_word_length", tiles))
    }

    /// Only the preferred words, or the built-in familiar ones, are legal.
    pub fn familiar_only(self) -> Self {
        Self(self.0.value("vocabulary", "familiar"))
    }

    /// The tiles fill exactly the cells that these rows mark with `x`.
    pub fn shape(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.value("shape", list(rows)))
    }

    /// This character, and not `x`, marks the cells of the [shape](Self::shape).
    pub fn shape_cell(self, mark: char) -> Self {
        Self(self.0.value("shape_cell", mark.to_string()))
    }

    /// Each of these words must appear.
    pub fn require(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.value("require", list(words)))
    }

    /// None of these words may appear.
    pub fn forbid(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.value("forbid", list(words)))
    }

    /// These count as words too.
    pub fn allow(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.value("allow", list(words)))
    }

    /// These words are used where possible.
    pub fn prefer(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.value("prefer", list(words)))
    }

    /// No word appears twice.
    pub fn distinct_words(self) -> Self {
        Self(self.0.value("distinct_words", true))
    }

    /// These tiles, which count among the hand's, stay where they are.
    pub fn fixed(self, grid: &Grid) -> Self {
        Self(self.0.value("fixed", table(grid)))
    }

    /// The grid on the table, of which as few tiles move as possible, unless something else is minimised.
    pub fn previous(self, grid: &Grid) -> Self {
        Self(self.0.value("previous", table(grid)))
    }

    /// What to make small.
    pub fn minimize(self, objective: Objective) -> Self {
        Self(self.0.value("minimize", json!(objective)))
    }

    /// Asks only whether what is minimised can be this small.
    pub fn at_most(self, value: u64) -> Self {
        Self(self.0.value("at_most", value))
    }

    /// Rules of the caller's own. A solution makes at least one name of each clause true: `[["word(cat)", "-word(act)"]]`.
    pub fn clauses(
        self,
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        Self(self.0.clauses(clauses))
    }

    /// The instance, unless the fields contradict each other or pass a limit.
    pub fn build(&self) -> Result<Instance> {
        self.0.build()
    }

    /// The tiles of an instance that is a hand, as they were written.
    pub fn tiles_of(instance: &Instance) -> Option<&[String]> {
        if let Puzzle::Bananagrams(hand) = &instance.puzzle {
            Some(&hand.written_tiles)
        } else {
            None
        }
    }

    /// What an instance that is a hand makes as small as it can.
    pub fn objective_of(instance: &Instance) -> Option<Objective> {
        if let Puzzle::Bananagrams(hand) = &instance.puzzle {
            hand.minimize.filter(|_| hand.at_most.is_none())
        } else {
            None
        }
    }
}
