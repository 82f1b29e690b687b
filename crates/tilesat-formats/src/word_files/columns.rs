//! Which row of a table is its header, and which column holds the words.

use std::collections::HashSet;

use super::cells::{
    LetterCase, TITLE_LINES, is_among, is_number, is_part_of_speech, is_phrase, is_text, most,
};
use crate::error::excerpt;

pub(super) type Row = Vec<String>;

/// No more columns than this are searched for the words.
const MAX_COLUMNS: usize = 1000;

/// Names for the column of words, the surest first.
const WORD_NAMES: [&str; 3] = [
    "word words wort wörter mot mots palabra palabras parola palavra woord słowo слово λέξη kelime",
    "headword wordform form spelling ortho term terms entry entries token answer",
    "lemma lemmas",
];
const PROSE_NAMES: &str =
    "definition definitions def meaning meanings gloss description clue translation example";
/// Further names for a column of clues, which are too likely to be words to make a header.
const CLUE_NAMES: &str = "clues hint hints question questions";
const OTHER_NAMES: &str =
    "count freq frequency score points rank id index length pos tag type category language lang";

pub(super) fn names_words(name: &str) -> bool {
    WORD_NAMES.iter().any(|names| is_among(name, names))
}

/// Whether the first of a column of names is likely to be its heading.
pub(super) fn is_heading(entry: &str) -> bool {
    is_among(entry, "word words name names")
}

pub(super) fn names_prose(name: &str) -> bool {
    is_among(name, PROSE_NAMES)
}

pub(super) fn is_column_name(name: &str) -> bool {
    names_words(name) || names_prose(name) || is_among(name, OTHER_NAMES)
}

/// The cells of a column that hold something.
fn column(rows: &[Row], index: usize) -> impl Iterator<Item = &str> + Clone {
    let cells = rows
        .iter()
        .filter_map(move |row| row.get(index))
        .map(String::as_str);
    cells.filter(|cell| !is_missing(cell))
}

fn is_missing(cell: &str) -> bool {
    matches!(
        cell,
        "" | "-" | "n/a" | "N/A" | "#N/A" | "NaN" | "inf" | "Inf" | "Infinity"
    )
}

/// Whether a column is text, and more than parts of speech or truth values.
fn may_hold_words(rows: &[Row], index: usize) -> bool {
    let is_tag = |cell| is_part_of_speech(cell) || is_among(cell, "true false");
    most(column(rows, index), is_text) && !most(column(rows, index), is_tag)
}

/// How many signs the first full row must show to be taken for a header.
#[derive(Clone, Copy)]
pub(super) enum HeaderEvidence {
    OneSign = 1,
    /// For a table that spaces part, in which any title has cells.
    TwoSigns = 2,
}

/// The header among the first rows: the row that has the `wanted` name, if a name is wanted.
pub(super) fn find_header(
    rows: &[Row],
    wanted: Option<&str>,
    evidence: HeaderEvidence,
) -> Option<usize> {
    let top = &rows[..rows.len().min(TITLE_LINES)];
    if let Some(name) = wanted.filter(|name| name.parse::<usize>().is_err()) {
        return top.iter().position(|row| position(row, name).is_some());
    }

    let is_full = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let first_full = top.iter().position(is_full)?;
    let signs = |at: usize| header_signs(&rows[at], &rows[at + 1..]);
    let is_sure = |&at: &usize| rows[at].iter().any(|cell| names_words(cell)) && signs(at) > 1;

    let sure = (first_full..top.len()).find(is_sure);
    sure.or_else(|| (signs(first_full) >= evidence as usize).then_some(first_full))
}

/// One sign of a header for each name of a column in `row`, and one if it has text over numbers.
/// Data has none.
fn header_signs(row: &Row, below: &[Row]) -> usize {
    let names = row.iter().filter(|cell| is_column_name(cell)).count();
    let heads_numbers = row.iter().enumerate().any(|(index, cell)| {
        is_text(cell)
            && !is_missing(cell)
            && most(column(below, index).take(TITLE_LINES), is_number)
    });

    let has_number = row.iter().any(|cell| is_number(cell));
    let has_sentence = row.iter().any(|cell| cell.split_whitespace().count() > 3);
    if has_number || (has_sentence && !heads_numbers && names < 2) {
        return 0;
    }
    names + usize::from(heads_numbers)
}

fn position(header: &[String], name: &str) -> Option<usize> {
    header
        .iter()
        .position(|cell| cell.to_lowercase() == name.to_lowercase())
}

/// The column of words, and the others that might have been.
pub(super) struct ColumnChoice {
    pub words: usize,
    /// The column that says what each word means.
    pub clues: Option<usize>,
    pub rivals: Vec<usize>,
}

/// Picks the column that is `wanted`, or that the header names, or the only one that looks like
/// words.
pub(super) fn choose(
    header: &[String],
    rows: &[Row],
    wanted: Option<&str>,
) -> Result<ColumnChoice, String> {
    let longest_row = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = longest_row.max(header.len());

    let texts = (0..width.min(MAX_COLUMNS)).filter(|&index| may_hold_words(rows, index));
    let columns = Columns {
        header,
        rows,
        texts: texts.collect(),
    };
    if let Some(wanted) = wanted {
        let words = find_wanted(header, width, wanted)?;
        return Ok(ColumnChoice {
            words,
            clues: columns.clues_for(words),
            rivals: Vec::new(),
        });
    }

    let words = match columns.named_for_words() {
        Some(index) => index,
        None => columns.likeliest()?,
    };
    Ok(ColumnChoice {
        words,
        clues: columns.clues_for(words),
        rivals: columns.rivals_of(words),
    })
}

/// The column with this name, or else with this number from 1.
fn find_wanted(header: &[String], width: usize, wanted: &str) -> Result<usize, String> {
    if let Some(index) = position(header, wanted) {
        return Ok(index);
    }
    if let Ok(number) = wanted.parse::<usize>()
        && (1..=width).contains(&number)
    {
        return Ok(number - 1);
    }

    let names: String = header
        .iter()
        .take(20)
        .map(|name| format!("{}, ", excerpt(name)))
        .collect();
    Err(format!(
        "there is no column {wanted:?}; --dictionary-column takes {names}1 to {width}"
    ))
}

/// A table in which the column of words is sought.
struct Columns<'a> {
    header: &'a [String],
    rows: &'a [Row],
    /// The columns that [may hold words](may_hold_words).
    texts: Vec<usize>,
}

impl Columns<'_> {
    fn name(&self, index: usize) -> &str {
        self.header.get(index).map_or("", String::as_str)
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        column(self.rows, index)
    }

    /// The column with the surest name for words, or else one with a name such as `english_word`.
    fn named_for_words(&self) -> Option<usize> {
        let find = |is_name: &dyn Fn(&str) -> bool| {
            self.texts
                .iter()
                .copied()
                .find(|&index| is_name(self.name(index)))
        };
        let ends_in_word = |name: &str| {
            name.rsplit([' ', '_', '-', '.'])
                .next()
                .is_some_and(names_words)
        };

        let exact = WORD_NAMES
            .iter()
            .find_map(|names| find(&|name| is_among(name, names)));
        exact.or_else(|| find(&ends_in_word))
    }

    /// The first column that looks like words. Fails if a later one does too.
    fn likeliest(&self) -> Result<usize, String> {
        let mut likely = self.texts.clone();
        likely.retain(|&index| !is_column_name(self.name(index)));
        // A column that repeats itself holds labels, provided that another could hold the words.
        if likely
            .iter()
            .any(|&index| !self.repeats(index) && !self.is_prose(index))
        {
            likely.retain(|&index| !self.repeats(index));
        }

        let Some((&first, later)) = likely.split_first() else {
            return Ok(self.texts.first().copied().unwrap_or(0));
        };
        match later.iter().find(|&&index| !self.defines(index, first)) {
            None => Ok(first),
            Some(&other) => Err(format!(
                "the words may be in {} or in {}; pick one with --dictionary-column, or read them \
                 all with --dictionary-layout words",
                self.describe(first),
                self.describe(other)
            )),
        }
    }

    /// The other columns that might hold the words. A header vouches for those that it names as
    /// something else.
    fn rivals_of(&self, words: usize) -> Vec<usize> {
        let is_rival = |&index: &usize| {
            let name = self.name(index);
            index != words && !self.is_prose(index) && (names_words(name) || !is_column_name(name))
        };
        self.texts.iter().copied().filter(is_rival).collect()
    }

    /// The column with a name for clues, or else the first of phrases. Without a header, any text will do.
    fn clues_for(&self, words: usize) -> Option<usize> {
        let is_named = |&index: &usize| {
            names_prose(self.name(index)) || is_among(self.name(index), CLUE_NAMES)
        };
        let mut others = self.texts.iter().copied().filter(|&index| index != words);

        let named = (0..self.header.len())
            .filter(|&index| index != words)
            .find(is_named);
        let prose = || others.clone().find(|&index| self.is_prose(index));
        named
            .or_else(prose)
            .or_else(|| others.next().filter(|_| self.header.is_empty()))
    }

    fn is_prose(&self, index: usize) -> bool {
        most(self.cells(index), is_phrase)
    }

    fn repeats(&self, index: usize) -> bool {
        let distinct: HashSet<&str> = self.cells(index).collect();
        distinct.len() * 2 <= self.cells(index).count()
    }

    /// Whether the column at `index` looks like definitions of the column `words`.
    fn defines(&self, index: usize, words: usize) -> bool {
        let is_upper = |index: usize| LetterCase::usual(self.cells(index)) == LetterCase::Upper;
        let filled = self.cells(index).count();
        let phrases = self.cells(index).filter(|cell| is_phrase(cell)).count();

        let is_sparse = filled * 2 < self.cells(words).count();
        is_sparse
            || (phrases * 4 >= filled && !self.is_prose(words))
            || (is_upper(words) && !is_upper(index))
    }

    /// The column's name or number, and its first cell.
    fn describe(&self, index: usize) -> String {
        let label = match self.name(index) {
            "" => (index + 1).to_string(),
            name => excerpt(name),
        };
        let example = excerpt(self.cells(index).next().unwrap_or_default());
        format!("column {label} ({example})")
    }
}
