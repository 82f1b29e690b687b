//! The rules about what tiles read as: words, blanks and the user's clauses.

use std::collections::BTreeSet;

use super::facts::Facts;
use tilesat_model::{
    BLANK, BoxSize, Cell, Clause, Grid, HouseRules, Tile, Word, WordList, letters,
};

use super::fault::GridFault;
use super::run::Run;
use crate::clauses::{self, FalseClause};

/// Every run is a word under the house rules, and every required word is a run.
pub(super) fn check_words(
    list: &WordList,
    rules: &HouseRules,
    runs: &[Run],
    faults: &mut Vec<GridFault>,
) {
    // No field is left out with `..`, so that a new rule does not compile until it is judged here.
    let HouseRules {
        min_word_length,
        require,
        forbid,
        allow,
        distinct_words,
    } = rules;
    let allowed = BTreeSet::from_iter(allow);
    let forbidden = BTreeSet::from_iter(forbid);
    let mut missing = BTreeSet::from_iter(require);
    let mut seen = BTreeSet::new();

    for run in runs {
        let as_text = Word::Text(run.symbols.concat());
        let as_symbols = Word::Symbols(run.symbols.clone());
        let is_text_word = list.has_text(&run.symbols.concat()) || allowed.contains(&as_text);
        let is_word =
            is_text_word || list.has_symbols(&run.symbols) || allowed.contains(&as_symbols);
        // Two splits of one text word are the same word.
        let identity = if is_text_word { &as_text } else { &as_symbols };

        if !is_word {
            faults.push(GridFault::NotAWord(run.clone()));
        } else if forbidden.contains(&as_text) || forbidden.contains(&as_symbols) {
            faults.push(GridFault::Forbidden(run.clone()));
        } else if run.symbols.len() < *min_word_length {
            faults.push(GridFault::TooShort(run.clone(), *min_word_length));
        } else if *distinct_words && !seen.insert(identity.clone()) {
            faults.push(GridFault::Repeated(run.clone()));
        }

        missing.remove(&as_text);
        missing.remove(&as_symbols);
    }

    faults.extend(missing.into_iter().cloned().map(GridFault::Missing));
}

/// What a blank may stand for: one letter of a text word, or one symbol of a word given as symbols.
pub(super) struct BlankAlphabet<'a> {
    pub words: &'a WordList,
    pub allow: &'a [Word],
}

impl BlankAlphabet<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let allowed = self.allow.iter().filter_map(|word| match word {
            Word::Text(text) => Some(text.as_str()),
            Word::Symbols(_) => None,
        });
        self.words.texts().chain(allowed)
    }

    fn given_symbols(&self) -> impl Iterator<Item = &str> {
        let allowed = self.allow.iter().filter_map(|word| match word {
            Word::Text(_) => None,
            Word::Symbols(symbols) => Some(symbols.as_slice()),
        });
        self.words
            .symbol_words()
            .chain(allowed)
            .flatten()
            .map(String::as_str)
    }

    fn contains(&self, symbol: &str) -> bool {
        let has_it =
            |text: &str| text.contains(symbol) && letters(text).any(|letter| letter == symbol);
        self.texts().any(has_it) || self.given_symbols().any(|given| given == symbol)
    }

    fn symbols(&self) -> BTreeSet<&str> {
        self.texts()
            .flat_map(letters)
            .chain(self.given_symbols())
            .collect()
    }
}

/// The cell of a blank that lies alone, and so need not say what it stands for.
fn open_blank(grid: &Grid) -> Option<Cell> {
    let (&cell, tile) = grid.tiles.first_key_value()?;
    (grid.tiles.len() == 1 && tile.symbol == BLANK).then_some(cell)
}

/// Every blank stands for a symbol of the alphabet. One fault for each symbol that is not.
pub(super) fn check_blanks(alphabet: &BlankAlphabet<'_>, grid: &Grid, faults: &mut Vec<GridFault>) {
    if open_blank(grid).is_some() {
        return;
    }

    let mut judged = BTreeSet::new();
    for (&cell, tile) in &grid.tiles {
        if tile.blank && judged.insert(&tile.symbol) && !alphabet.contains(&tile.symbol) {
            faults.push(GridFault::BadBlank {
                symbol: tile.symbol.clone(),
                cell,
            });
        }
    }
}

/// An open blank obeys the clauses if it does so as some symbol.
pub(super) fn check_clauses(
    clauses: &[Clause],
    bounds: Option<BoxSize>,
    alphabet: &BlankAlphabet<'_>,
    grid: &Grid,
    runs: &[Run],
) -> Result<(), FalseClause> {
    let check = |grid: &Grid| {
        let facts = Facts { grid, runs, bounds };
        clauses::check(clauses, |name| facts.is_true(name))
    };

    if clauses.is_empty() {
        return Ok(());
    }
    let Some(cell) = open_blank(grid) else {
        return check(grid);
    };

    let readings = alphabet.symbols().into_iter();
    let verdicts = readings.map(|symbol| check(&Grid::from_iter([(cell, Tile::new(symbol))])));
    verdicts.reduce(Result::or).unwrap_or_else(|| check(grid))
}
