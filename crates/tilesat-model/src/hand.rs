//! A Bananagrams question.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::{Cell, Clause, Entry, Folding, Grid, Name, Word, WordList, letters, names};

/// The symbol of a blank tile.
pub const BLANK: &str = "?";

/// Tiles, the words they may spell, and the rules of the house. Every symbol and word in it is
/// [folded](WordList::folding).
#[derive(Clone, Debug)]
pub struct Hand {
    /// One symbol a tile; [`BLANK`] for a blank.
    pub tiles: Vec<String>,
    /// The tiles as the user wrote them, which is how answers show them. No rule depends on this.
    pub written_tiles: Arc<[String]>,
    /// The word list, before `rules` adds to it or takes from it.
    pub words: Arc<WordList>,
    /// The box that the grid must fit. If the hand [has a frame](Self::has_frame) its top left is
    /// cell (0, 0); otherwise it floats.
    pub bounds: Option<BoxSize>,
    /// The cells that the tiles must fill, which are as many as the tiles. `bounds` is then the box
    /// that they were drawn in.
    pub shape: Option<Arc<BTreeSet<Cell>>>,
    /// Rules about words.
    pub rules: HouseRules,
    /// Cells that must read as given. A blank here (symbol `?`) asks for a blank that reads as
    /// anything.
    pub fixed: Option<Grid>,
    /// The grid on the table, against which [`Objective::Moved`] is counted.
    pub previous: Option<Grid>,
    /// Familiar words, used where possible. They never change the verdict.
    pub prefer: Option<Arc<WordList>>,
    /// What the answer's `value` measures.
    pub minimize: Option<Objective>,
    /// With `minimize`: ask only whether the value can be this low.
    pub at_most: Option<u64>,
    /// Whether the tiles are only a supply, of which any may be left over. See
    /// [`Hand::interlocking`].
    pub interlock: bool,
    /// The words to interlock. Each appears as often as it is listed, unless [`Objective::Dumped`] lets it be left out.
    pub entries: Arc<[Entry]>,
    /// So many tiles may be left over, though something else is minimised. No instance has any: this breaks a tie.
    pub spare_tiles: usize,
    /// The heading of its pictures.
    pub title: Option<String>,
    /// The user's own rules.
    pub clauses: Vec<Clause>,
    /// Clauses that have been restated as `require`, `forbid` or `fixed`, and so add no rule. The
    /// verifier still checks them.
    pub restated_clauses: Vec<Clause>,
}

impl Hand {
    /// The plain question: can all of `tiles` form a crossword of `words`?
    pub fn new(tiles: Vec<String>, words: Arc<WordList>) -> Self {
        let folding = words.folding();
        Self {
            tiles: tiles.iter().map(|symbol| folding.apply(symbol)).collect(),
            written_tiles: tiles.into(),
            words,
            bounds: None,
            shape: None,
            rules: HouseRules::default(),
            fixed: None,
            previous: None,
            prefer: None,
            minimize: None,
            at_most: None,
            interlock: false,
            entries: Arc::default(),
            spare_tiles: 0,
            title: None,
            clauses: Vec::new(),
            restated_clauses: Vec::new(),
        }
    }

    /// The question whether each entry can appear as often as it is listed, with no other run. There is
    /// a tile for each of their letters.
    pub fn interlocking(entries: Vec<Entry>, folding: Folding) -> Self {
        let mut words = WordList::default().with_folding(folding);
        let mut seen = BTreeSet::new();
        for entry in &entries {
            if seen.insert(&entry.word) {
                words.push_text(&entry.word);
            }
        }

        // House rules say as much of it as they can, since more methods know those.
        let rules = HouseRules {
            require: words.texts().map(|text| Word::Text(text.into())).collect(),
            distinct_words: seen.len() == entries.len(),
            ..HouseRules::default()
        };
        let tiles = entries.iter().flat_map(|entry| letters(&entry.word));
        let tiles = tiles.map(String::from).collect();

        Self {
            rules,
            interlock: true,
            entries: entries.into(),
            ..Self::new(tiles, words.into())
        }
    }

    /// The same hand, to make `objective` small.
    pub fn minimizing(mut self, objective: Option<Objective>) -> Self {
        self.minimize = objective;
        if self.leaves_words_out() {
            self.rules.require.clear();
        }
        self
    }

    /// Whether some word to interlock is listed more than once.
    pub fn repeats_words(&self) -> bool {
        self.interlock && !self.rules.distinct_words
    }

    /// Whether it is words to interlock that may be left out, and not tiles.
    pub fn leaves_words_out(&self) -> bool {
        self.interlock && self.minimize == Some(Objective::Dumped)
    }

    /// The same hand, to fill exactly these cells, none of them above or left of cell (0, 0).
    pub fn filling(self, shape: BTreeSet<Cell>) -> Self {
        let last_row = shape.iter().map(|&(row, _)| row).max().unwrap_or(0);
        let last_column = shape.iter().map(|&(_, column)| column).max().unwrap_or(0);
        let size = BoxSize {
            rows: last_row as u32 + 1,
            columns: last_column as u32 + 1,
        };

        Self {
            bounds: Some(size),
            shape: Some(shape.into()),
            ..self
        }
    }

    /// Whether cells have absolute positions, so that a translated solution is a different one.
    pub fn has_frame(&self) -> bool {
        self.shape.is_some() || !self.lets_grids_slide()
    }

    /// Whether a grid that is given in the wrong place may be slid into the right one, since no
    /// rule but a box or a shape says where that is.
    pub fn lets_grids_slide(&self) -> bool {
        self.fixed.is_none() && self.previous.is_none() && !self.names_a_cell()
    }

    /// Whether a clause is about a cell.
    pub fn names_a_cell(&self) -> bool {
        names(&self.clauses).any(Name::is_about_grid_cells)
    }

    /// `grid` with its symbols folded as the hand's are.
    pub fn folded(&self, mut grid: Grid) -> Grid {
        let folding = self.words.folding();
        for tile in grid.tiles.values_mut() {
            tile.symbol = folding.apply(&tile.symbol);
        }
        grid
    }

    /// A folded grid with its tiles as the user wrote them, and likewise the tiles that it leaves
    /// over, sorted.
    pub fn as_written(&self, mut grid: Grid) -> (Grid, Vec<String>) {
        // The written forms of each symbol. The last of each list is used first.
        let mut forms = BTreeMap::<&str, Vec<&String>>::new();
        for (symbol, written) in self.tiles.iter().zip(self.written_tiles.iter()).rev() {
            forms.entry(symbol).or_default().push(written);
        }

        // A blank copies the capital of a tile, but not its accent.
        for tile in grid.tiles.values_mut().filter(|tile| tile.blank) {
            if let Some(written) = forms.get(tile.symbol.as_str())
                && self.words.folding().lower_case(written[0]) == tile.symbol
            {
                tile.symbol.clone_from(written[0]);
            }
        }

        for tile in grid.tiles.values_mut() {
            let kind = if tile.blank { BLANK } else { &tile.symbol };
            let written = forms.get_mut(kind).and_then(Vec::pop);
            if let Some(written) = written
                && !tile.blank
            {
                tile.symbol.clone_from(written);
            }
        }

        let mut left_over: Vec<String> = forms.into_values().flatten().cloned().collect();
        left_over.sort();
        (grid, left_over)
    }
}

/// The size of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct BoxSize {
    /// Its height.
    pub rows: u32,
    /// Its width.
    pub columns: u32,
}

/// Rules about words. A run is a word if the list or `allow` has it, `forbid` does not, and it is
/// long enough.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseRules {
    /// The fewest tiles in a word. Values below two change nothing.
    pub min_word_length: usize,
    /// Words that must each be a whole run. Requiring a word does not allow it.
    pub require: Vec<Word>,
    /// Words taken out of the list.
    pub forbid: Vec<Word>,
    /// Words added to the list.
    pub allow: Vec<Word>,
    /// Whether no two runs may spell the same word. Two splits of one [`Word::Text`] are the same
    /// word.
    pub distinct_words: bool,
}

/// A quantity to make small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objective {
    /// Cells in the bounding box.
    Area,
    /// Runs of two or more tiles.
    Words,
    /// Over each kind of tile (a blank is one kind): the lesser of its counts in `previous` and in
    /// the hand, less the cells of `previous` that still hold that kind.
    Moved,
    /// Tiles left out, or of words to interlock, the words.
    Dumped,
}
