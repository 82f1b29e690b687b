//! Words to interlock that stand in one column, beside their clues or other data.

use tilesat_model::Reason;

use super::doubts;
use super::lines::{InterlockLines, is_clue};
use super::list::{InterlockList, examples};
use crate::characters::{DELIMITERS, is_unspelt};
use crate::error::excerpt;
use crate::word_files::cells::{is_number, is_phrase, most, unquoted};
use crate::word_files::columns::{
    self, ColumnChoice, HeaderEvidence, Row, find_header, is_heading, names_words,
};
use crate::word_files::entries::EntrySink;
use crate::word_files::tables::{self, add_row, parts_cells, spaced, swallows_a_row, usual_width};

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parting {
    /// A colon, a dash or the like, between a word and its clue.
    Mark,
    /// A delimiter that a program wrote, or that nobody types between the items of a list.
    Delimiter(char),
    /// A comma and a space, as in any list.
    TypedComma,
    /// Spaces, or nothing: only a column that the user asked for makes this a table.
    Unmarked,
}

pub(super) struct ClueTable<'a> {
    lines: &'a InterlockLines<'a>,
    rows: Vec<Row>,
    parting: Parting,
    /// The fewest cells of any row that has several.
    narrowest: usize,
}

impl<'a> ClueTable<'a> {
    /// The lines as rows of cells, if they can be read so.
    pub fn of(lines: &'a InterlockLines<'a>, column: Option<&str>) -> Option<Self> {
        let content = &lines.content;
        if content.len() < 2 && column.is_none() {
            return None;
        }

        let table = |rows: Vec<Row>, parting| Self {
            narrowest: rows
                .iter()
                .map(Vec::len)
                .filter(|&cells| cells > 1)
                .min()
                .unwrap_or(0),
            lines,
            rows,
            parting,
        };
        let below_title = &content[lines.title_count..];
        if most(below_title, |line| lines.word_and_clue(line).is_some()) {
            let row = |line: &&str| match lines.word_and_clue(line) {
                Some((word, clue)) => vec![word.to_owned(), clue.to_owned()],
                None => vec![unquoted(line).to_owned()],
            };
            return Some(table(content.iter().map(row).collect(), Parting::Mark));
        }

        let text = content.join("\n");
        if let Some(delimiter) = delimiter_of(below_title, &text, column) {
            let is_typed = delimiter == ',' && most(below_title, |line| has_typed_comma(line));
            let parting = if is_typed {
                Parting::TypedComma
            } else {
                Parting::Delimiter(delimiter)
            };
            return Some(table(tables::records(&text, delimiter), parting));
        }

        let column = column?;
        let whole_lines: Vec<Row> = content
            .iter()
            .map(|line| vec![unquoted(line.trim_end_matches([':', ',', ';'])).to_owned()])
            .collect();
        let is_named = column.parse::<usize>().is_err()
            && find_header(&whole_lines, Some(column), HeaderEvidence::OneSign).is_some();
        let rows = if is_named {
            whole_lines
        } else {
            content.iter().map(|line| spaced(line)).collect()
        };
        Some(table(rows, Parting::Unmarked))
    }

    /// Whether nobody could mean every cell to be interlocked.
    pub fn is_evident(&self) -> bool {
        let delimiter = match self.parting {
            Parting::Mark => return self.sure_header().is_some() || self.has_clear_marks(),
            Parting::Delimiter('|') => return true,
            Parting::Unmarked => return false,
            Parting::Delimiter(delimiter) => delimiter,
            Parting::TypedComma => ',',
        };

        let is_data = |cell: &String| cell.contains(delimiter) || doubts::is_bare_number(cell);
        self.sure_header().is_some()
            || self.rows.iter().flatten().any(is_data)
            || (self.parting != Parting::TypedComma && self.has_words_beside_clues())
    }

    /// Whether the first cell of a row is a whole entry, and not the start of a sentence.
    pub fn starts_with_words(&self) -> bool {
        let is_comma = matches!(self.parting, Parting::TypedComma | Parting::Delimiter(','));
        !is_comma || !most(&self.rows, |row| is_phrase(&row[0]))
    }

    /// Adds the words of the `column` that is asked for, or else of the likeliest.
    pub fn read(&self, column: Option<&str>, list: &mut InterlockList) -> Result<(), String> {
        self.refuse_open_quote()?;

        let header_at = self.header(column);
        let header = header_at.map_or(&[][..], |at| &self.rows[at]);
        let title_count = header_at.unwrap_or_else(|| self.title_count());
        let body = &self.rows[title_count + usize::from(header_at.is_some())..];
        let choice = if self.parting == Parting::Mark && header_at.is_none() && column.is_none() {
            ColumnChoice {
                words: 0,
                clues: Some(1),
                rivals: Vec::new(),
            }
        } else {
            columns::choose(header, body, column)?
        };

        for title in &self.rows[..title_count] {
            list.omit(Reason::Title, title.join(" ").trim_end());
        }
        for row in body.iter().filter(|row| *row != header) {
            add_row(
                &self.with_clue_rejoined(row, &choice, header),
                &choice,
                list,
            );
        }

        let has_sure_header = header_at.is_some() && header_at == self.sure_header();
        if column.is_none() && (!has_sure_header || self.parting == Parting::TypedComma) {
            let clues = choice
                .clues
                .map(|clues| format!(", with column {} for their clues", clues + 1));
            list.notes.push(format!(
                "only column {} was taken for words: {}{}; --dictionary-column picks a column by its \
                 number, or by its name if the first line is a header, and --dictionary-layout \
                 entries keeps everything",
                choice.words + 1,
                examples(&list.entries),
                clues.unwrap_or_default()
            ));
        }
        list.notes.extend(self.doubt_about_rows(body));
        Ok(())
    }

    /// A clue in the last column may have been cut at its own commas or spaces.
    fn with_clue_rejoined(&self, row: &Row, choice: &ColumnChoice, header: &[String]) -> Row {
        let joint = match self.parting {
            Parting::Delimiter(',') | Parting::TypedComma => ", ",
            Parting::Delimiter(';') => "; ",
            Parting::Unmarked => " ",
            Parting::Delimiter(_) | Parting::Mark => return row.clone(),
        };

        let width = if header.is_empty() {
            self.narrowest
        } else {
            header.len()
        };
        let mut row = row.clone();
        if let Some(clues) = choice.clues
            && clues > choice.words
            && clues + 1 >= width
            && row.len() > clues + 1
        {
            let mut pieces = row.split_off(clues);
            pieces.retain(|piece| !piece.is_empty());
            row.push(pieces.join(joint));
        }
        row
    }

    fn header(&self, column: Option<&str>) -> Option<usize> {
        let is_named = column.is_some_and(|column| column.parse::<usize>().is_err());
        if is_named {
            return find_header(&self.rows, column, HeaderEvidence::OneSign);
        }

        // In `answer: a reply`, one name of a column proves nothing.
        let evidence = match self.parting {
            Parting::Mark | Parting::Unmarked => HeaderEvidence::TwoSigns,
            Parting::Delimiter(_) | Parting::TypedComma => HeaderEvidence::OneSign,
        };
        self.sure_header()
            .or_else(|| find_header(&self.rows, None, evidence))
    }

    /// A header that names the words and shows a second sign of being one, or that opens with a
    /// cell such as `Name`.
    fn sure_header(&self) -> Option<usize> {
        let by_heading = || {
            let at = self.rows.iter().position(|row| filled_cells(row) > 1)?;
            let row = &self.rows[at];
            let opens_with_heading = is_heading(&row[0]) && !row.iter().any(|cell| is_clue(cell));
            (opens_with_heading && self.parting != Parting::Mark).then_some(at)
        };
        let names_the_words = |&at: &usize| {
            self.rows[at]
                .iter()
                .any(|cell| names_words(cell) || is_heading(cell))
        };

        find_header(&self.rows, None, HeaderEvidence::TwoSigns)
            .filter(names_the_words)
            .or_else(by_heading)
    }

    /// The rows at the top that a word list would take for a title, and that have no clue.
    fn title_count(&self) -> usize {
        let top = self.rows.iter().take(self.lines.title_count);
        top.take_while(|row| filled_cells(row) < 2).count()
    }

    /// Spaces and hyphens may also stand within a name, as in `Baden - Baden`, but hardly before
    /// several words.
    fn has_clear_marks(&self) -> bool {
        self.lines.content.iter().any(|line| {
            let Some((word, clue)) = self.lines.word_and_clue(line) else {
                return false;
            };
            let is_one_name = line.chars().all(|c| c.is_alphanumeric() || is_unspelt(c));
            !is_one_name || is_phrase(clue) || is_clue(word)
        })
    }

    fn has_words_beside_clues(&self) -> bool {
        let holds_clues = |index: usize| {
            most(&self.rows, |row| {
                row.get(index).is_some_and(|cell| is_clue(cell))
            })
        };
        let width = usual_width(&self.rows).min(MAX_COLUMNS);
        (0..width).any(holds_clues) && !(0..width).all(holds_clues)
    }

    fn refuse_open_quote(&self) -> Result<(), String> {
        let delimiter = match self.parting {
            Parting::Delimiter(delimiter) => delimiter,
            Parting::TypedComma => ',',
            Parting::Mark | Parting::Unmarked => return Ok(()),
        };

        // Any line of a cell that has a delimiter may be a row, whose word would be lost.
        let mut cells = self.rows.iter().flatten();
        let width = usual_width(&self.rows).min(2);
        match cells.find(|cell| swallows_a_row(cell, delimiter, width)) {
            Some(cell) => Err(format!(
                "the quote before {} is not closed; close it",
                excerpt(cell)
            )),
            None => Ok(()),
        }
    }

    /// A note on a row that was read, but is unlike the others.
    fn doubt_about_rows(&self, body: &[Row]) -> Option<String> {
        let (first, last) = (body.first()?, body.last()?);
        let lacks_clue = filled_cells(first) == 1 && most(body, |row| filled_cells(row) > 1);
        let is_sum =
            last[0].eq_ignore_ascii_case("total") && last.iter().any(|cell| is_number(cell));

        if lacks_clue && self.parting != Parting::Unmarked {
            Some(doubts::may_be_heading(first.concat().as_str()))
        } else if is_sum {
            Some(doubts::may_be_heading(&last[0]))
        } else {
            None
        }
    }
}

/// No more columns than this are searched for clues.
const MAX_COLUMNS: usize = 100;

/// The delimiter that a word list would have; or else one that gives a header, or that most lines
/// hold.
fn delimiter_of(lines: &[&str], text: &str, column: Option<&str>) -> Option<char> {
    let first = |passes: &dyn Fn(char) -> bool| DELIMITERS.into_iter().find(|&c| passes(c));
    let gives_header = |delimiter: char| {
        let rows = tables::records(text, delimiter);
        find_header(&rows, column, HeaderEvidence::TwoSigns)
            .is_some_and(|at| filled_cells(&rows[at]) > 1)
    };

    first(&gives_header)
        .or_else(|| first(&|delimiter| parts_cells(lines, delimiter, column)))
        .or_else(|| first(&|delimiter| most(lines, |line| line.contains(delimiter))))
}

/// Whether a space follows the first comma, and no quote opens the line.
fn has_typed_comma(line: &str) -> bool {
    let rest = line.split_once(',').map(|(_, rest)| rest);
    rest.is_some_and(|rest| rest.starts_with(' ')) && !line.starts_with('"')
}

fn filled_cells(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}
