//! Building a Bananagrams instance.

use tilesat_formats::{BuiltValue, PuzzleBuilder, VocabularyChoice};
use tilesat_model::{BoxSize, Puzzle};

use crate::{Grid, Instance, Objective, Result, Words};

/// A Bananagrams question in the making. Each method sets the field of the same name in a JSON
/// instance.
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
pub struct Hand {
    fields: PuzzleBuilder,
}

impl Hand {
    /// A tile for each letter of `tiles`; `?` is a blank, and `[qu]` is one tile.
    pub fn new(tiles: &str, words: &Words) -> Self {
        Self::with_words(words).set("tiles", BuiltValue::Text(tiles.to_owned()))
    }

    /// A tile for each symbol; `?` is a blank.
    pub fn of_symbols(tiles: impl IntoIterator<Item = impl Into<String>>, words: &Words) -> Self {
        Self::with_words(words).set("tiles", BuiltValue::texts(tiles))
    }

    /// Each of these words as often as it is listed, and no other run. The answer says which
    /// [tiles](crate::Answer::tiles) that takes.
    pub fn interlocking(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            fields: PuzzleBuilder::default().set("interlock", BuiltValue::texts(words)),
        }
    }

    /// The same, from pairs of a word and its clue. An empty clue is none.
    pub fn interlocking_with_clues(
        entries: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let entries = entries
            .into_iter()
            .map(|(word, clue)| BuiltValue::WordAndClue(word.into(), clue.into()));
        Self {
            fields: PuzzleBuilder::default().set("interlock", BuiltValue::List(entries.collect())),
        }
    }

    /// The heading of its sheets and pages.
    pub fn title(self, title: impl Into<String>) -> Self {
        self.set("title", BuiltValue::Text(title.into()))
    }

    /// The grid must fit this box.
    pub fn within(self, rows: u32, columns: u32) -> Self {
        self.set("box", BuiltValue::Size(BoxSize { rows, columns }))
    }

    /// No word has fewer tiles than this.
    pub fn min_word_length(self, tiles: usize) -> Self {
        self.set("min_word_length", BuiltValue::Number(tiles as u128))
    }

    /// Only the preferred words, or the built-in familiar ones, are legal.
    pub fn familiar_only(self) -> Self {
        self.set(
            "vocabulary",
            BuiltValue::Vocabulary(VocabularyChoice::Familiar),
        )
    }

    /// The tiles fill exactly the cells that these rows mark with `x`.
    pub fn shape(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.set("shape", BuiltValue::texts(rows))
    }

    /// This character, and not `x`, marks the cells of the [shape](Self::shape).
    pub fn shape_cell(self, mark: char) -> Self {
        self.set("shape_cell", BuiltValue::Text(mark.to_string()))
    }

    /// Each of these words must appear.
    pub fn require(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.set("require", BuiltValue::texts(words))
    }

    /// None of these words may appear.
    pub fn forbid(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.set("forbid", BuiltValue::texts(words))
    }

    /// These count as words too.
    pub fn allow(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.set("allow", BuiltValue::texts(words))
    }

    /// These words are used where possible.
    pub fn prefer(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.set("prefer", BuiltValue::texts(words))
    }

    /// No word appears twice.
    pub fn distinct_words(self) -> Self {
        self.set("distinct_words", BuiltValue::Boolean(true))
    }

    /// These tiles, which count among the hand's, stay where they are.
    pub fn fixed(self, grid: &Grid) -> Self {
        self.set("fixed", BuiltValue::Grid(grid.clone()))
    }

    /// The grid on the table, of which as few tiles move as possible, unless something else is
    /// minimised.
    pub fn previous(self, grid: &Grid) -> Self {
        self.set("previous", BuiltValue::Grid(grid.clone()))
    }

    /// What to make small.
    pub fn minimize(self, objective: Objective) -> Self {
        self.set("minimize", BuiltValue::Objective(objective))
    }

    /// Asks only whether what is minimised can be this small.
    pub fn at_most(self, value: u64) -> Self {
        self.set("at_most", BuiltValue::Number(value.into()))
    }

    /// Rules of the caller's own. A solution makes at least one name of each clause true:
    /// `[["word(cat)", "-word(act)"]]`.
    pub fn clauses(
        self,
        clauses: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        self.set("clauses", BuiltValue::clauses(clauses))
    }

    /// The instance, unless the fields contradict each other or pass a limit.
    pub fn build(&self) -> Result<Instance> {
        Ok(self.fields.build()?.into())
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

    fn with_words(words: &Words) -> Self {
        Self {
            fields: PuzzleBuilder::with_words(words.list.clone()),
        }
    }

    fn set(self, key: &'static str, value: BuiltValue) -> Self {
        Self {
            fields: self.fields.set(key, value),
        }
    }
}
