//! Lists of words to interlock. They are split into lines and columns as word lists are, but
//! nothing is filtered out.
//!
//! Every entry must end up in the grid, so a wrong guess changes the puzzle. A text is therefore a
//! plain list unless it is clearly a [table] of words and clues. Whatever else it might be is told
//! in a note, with the flag that settles it. Errors and notes are bare messages; the caller adds
//! the file.

mod doubts;
mod lines;
mod list;
mod table;

use serde_json::Value;
use tilesat_model::Reason;

use super::cells::first_word;
use super::entries::EntrySink;
use super::json;
use super::options::{Layout, ListOptions};
use super::text::several;
use crate::characters::without_colour;
use lines::InterlockLines;
use list::examples;
pub(crate) use list::{InterlockList, ListedEntry};
use table::ClueTable;

impl InterlockList {
    /// Reads a text that does not open as JSON does.
    pub fn from_text(text: &str, options: &ListOptions) -> Result<Self, String> {
        if let Some(json) = json::below_comments(text) {
            return Self::from_json(json, options);
        }

        let mut list = Self::default();
        let text = without_colour(text);
        let mut lines = InterlockLines::of(&text, &mut list)?;
        let column = options.column.as_deref();

        match options.layout {
            Some(Layout::Entries) if column.is_none() => list.add_whole_entries(&lines.content),
            Some(Layout::Words) if column.is_none() => list.add_every_word(&lines.content),
            Some(Layout::Definitions) if column.is_none() => {
                lines.remove_numbering();
                list.add_defined_words(&lines)?;
            }
            _ => {
                lines.remove_numbering();
                list.add_by_appearance(&lines, column)?;
            }
        }

        list.note_omissions();
        Ok(list)
    }

    /// Reads JSON of any shape that a word list may have.
    pub fn from_json(text: &str, options: &ListOptions) -> Result<Self, String> {
        let mut list = Self::default();
        let values = json::values(text)?;
        json::read_values(&values, options, &mut list)?;
        doubts::refuse_non_words(&list.entries)?;

        let is_settled = options.column.is_some() || options.layout == Some(Layout::Words);
        let has_one_word_an_item = count_items(&values) == Some(list.entries.len());
        if !list.omitted.is_empty() || !(is_settled || has_one_word_an_item) {
            list.notes.push(format!(
                "the words were taken to be {}; if they are not, give --dictionary-column with \
                 their key, or 1 for the keys of an object, or 2 for its values",
                examples(&list.entries)
            ));
        }
        Ok(list)
    }

    /// Reads the lines as a table if they clearly are one, or if a `column` is asked for; or else
    /// as a plain list.
    fn add_by_appearance(
        &mut self,
        lines: &InterlockLines<'_>,
        column: Option<&str>,
    ) -> Result<(), String> {
        match ClueTable::of(lines, column) {
            Some(table) if column.is_some() || table.is_evident() => table.read(column, self)?,
            _ => {
                self.add_plain_list(lines);
                if lines.content.len() == 1 {
                    self.notes.extend(doubts::about_lone_header(&self.entries));
                }
            }
        }
        doubts::refuse_non_words(&self.entries)
    }

    fn add_plain_list(&mut self, lines: &InterlockLines<'_>) {
        if let [line] = lines.content[..]
            && !line.contains(lines::is_gap)
        {
            self.add_every_word(&[line]);
            return;
        }

        if let Some(heading) = lines.heading() {
            self.omit(Reason::Title, heading);
            self.add_whole_entries(&lines.content[1..]);
        } else {
            self.add_whole_entries(&lines.content);
            self.notes
                .extend(doubts::about_heading(lines, &self.entries));
        }
        self.notes.extend(doubts::about_clues(lines, &self.entries));
    }

    /// Adds all that stands on a line of its own, or between commas or tabs.
    fn add_whole_entries(&mut self, lines: &[&str]) {
        for entry in lines.iter().flat_map(|line| line.split(lines::is_gap)) {
            self.add(entry);
        }
    }

    fn add_every_word(&mut self, lines: &[&str]) {
        for entry in lines.iter().flat_map(|line| several(line)) {
            self.add(entry);
        }
    }

    /// Adds what comes before each line's clue. Where nothing marks the clue, that is the first
    /// word.
    fn add_defined_words(&mut self, lines: &InterlockLines<'_>) -> Result<(), String> {
        if let Some(table) = ClueTable::of(lines, None).filter(ClueTable::starts_with_words) {
            return table.read(Some("1"), self);
        }

        for line in &lines.content {
            let (word, clue) = lines
                .word_and_clue(line)
                .unwrap_or_else(|| first_word_and_rest(line));
            self.add_with_clue(word, clue);
        }
        self.notes
            .extend(doubts::about_heading(lines, &self.entries));
        Ok(())
    }

    fn note_omissions(&mut self) {
        if !self.omitted.is_empty() {
            self.notes.push(format!(
                "left out as a heading, a comment or another column: {}; --dictionary-layout \
                 entries keeps headings and all columns, and --dictionary-column picks one",
                examples(&self.omitted)
            ));
        }
    }
}

fn first_word_and_rest(line: &str) -> (&str, &str) {
    let word = first_word(line);
    let (_, rest) = line.split_once(word).unwrap_or_default();
    (
        word,
        rest.trim_start_matches(|c: char| c.is_whitespace() || lines::is_gap(c)),
    )
}

/// How many items the JSON lists, if it is a list, one wrapped in an object, or a value a line.
fn count_items(values: &[Value]) -> Option<usize> {
    match values {
        [Value::Array(items)] => Some(items.len()),
        [Value::Object(fields)] if fields.len() == 1 => {
            fields.values().next()?.as_array().map(Vec::len)
        }
        [_] => None,
        lines => Some(lines.len()),
    }
}
