//! Word lists in JSON: lists of strings, rows or records, objects keyed by the word, and one value
//! a line.

use serde_json::{Deserializer, Map, Value};
use tilesat_model::{Reason, letters};

use super::cells::{is_among, is_number, is_part_of_speech, is_phrase, is_text, most, sample};
use super::columns::{HeaderEvidence, Row, choose, find_header, names_words};
use super::entries::EntrySink;
use super::options::{Layout, ListOptions};
use super::tables::add_row;
use crate::characters::fenced_code;
use crate::error::excerpt;

type Object = Map<String, Value>;

/// An object with more keys than this is keyed by words, even if one of them is "words".
const MAX_FIELDS: usize = 16;
/// Records with more different keys than this are no table.
const MAX_RECORD_KEYS: usize = 160;

/// A list may also open with a tile in brackets.
pub(super) fn is_json(text: &str) -> bool {
    let text = below_comments(text).unwrap_or(text);
    let text = unfenced(text).trim_start();
    text.starts_with('{')
        || text
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[', ']']))
}

fn unfenced(text: &str) -> &str {
    fenced_code(text).unwrap_or(text)
}

/// The rest of `text`, if it opens with `//` comments and the rest is one JSON list or object.
pub(super) fn below_comments(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    if !rest.starts_with("//") {
        return None;
    }
    while rest.starts_with("//") {
        let (_comment, after) = rest.split_once('\n')?;
        rest = after.trim_start();
    }

    let is_valid = serde_json::from_str::<serde::de::IgnoredAny>(rest).is_ok();
    (is_valid && rest.starts_with(['[', '{'])).then_some(rest)
}

/// The value in `text`, or that on each of its lines.
pub(super) fn values(text: &str) -> Result<Vec<Value>, String> {
    let text = below_comments(text).unwrap_or(text);
    let values: Result<_, _> = Deserializer::from_str(unfenced(text)).into_iter().collect();
    values.map_err(|error| format!("not valid JSON: {error}"))
}

pub(super) fn read_values(
    values: &[Value],
    options: &ListOptions,
    entries: &mut dyn EntrySink,
) -> Result<(), String> {
    let mut reader = JsonWordReader { options, entries };
    match values {
        [value] => reader.value(value),
        lines => reader.list(&lines.iter().collect::<Vec<_>>()),
    }
}

struct JsonWordReader<'a> {
    options: &'a ListOptions,
    entries: &'a mut dyn EntrySink,
}

impl JsonWordReader<'_> {
    fn value(&mut self, value: &Value) -> Result<(), String> {
        match value {
            Value::Array(items) => self.list(&items.iter().collect::<Vec<_>>()),
            Value::Object(fields) => self.object(fields),
            other => self.list(&[other]),
        }
    }

    /// Reads the strings of a list, then its rows, then its records.
    fn list(&mut self, items: &[&Value]) -> Result<(), String> {
        for item in items.iter().filter(|item| !is_container(item)) {
            self.entries.add(&cell(item));
        }

        let rows = items.iter().filter_map(|item| item.as_array());
        let rows: Vec<Row> = rows.map(|row| row.iter().map(cell).collect()).collect();
        self.rows(&rows)?;

        let records: Vec<&Object> = items.iter().filter_map(|item| item.as_object()).collect();
        self.records(&records)
    }

    /// Reads lists that are each a word's letters, or a row of a table.
    fn rows(&mut self, rows: &[Row]) -> Result<(), String> {
        let is_letter = |cell: &String| letters(cell).count() == 1 && is_text(cell);
        if most(rows.iter().flatten(), is_letter) {
            for row in rows {
                self.entries.add(&tilesat_model::typed_word(row));
            }
            return Ok(());
        }

        let header_at = find_header(
            rows,
            self.options.column.as_deref(),
            HeaderEvidence::OneSign,
        );
        let (top, rows) = rows.split_at(header_at.map_or(0, |at| at + 1));
        for row in top {
            self.entries.omit(Reason::Title, &row.join(" "));
        }
        self.table(top.last().map_or(&[], Vec::as_slice), rows)
    }

    /// Reads objects as the rows of a table whose header is their keys.
    fn records(&mut self, records: &[&Object]) -> Result<(), String> {
        let mut header = Row::new();
        for key in records.iter().flat_map(|record| record.keys()) {
            if header.len() == MAX_RECORD_KEYS {
                let message = "its objects have too many different keys; expected one such as \
                               \"word\" in each";
                return Err(message.into());
            }
            if !header.contains(key) {
                header.push(key.clone());
            }
        }

        let row = |record: &&Object| {
            let values = header.iter().map(|key| record.get(key));
            values
                .map(|value| value.map(cell).unwrap_or_default())
                .collect()
        };
        let rows: Vec<Row> = records.iter().map(row).collect();
        self.table(&header, &rows)
    }

    fn table(&mut self, header: &[String], rows: &[Row]) -> Result<(), String> {
        if self.options.layout == Some(Layout::Words) {
            for cell in rows.iter().flatten() {
                self.entries.add(cell);
            }
        } else if !rows.is_empty() {
            let sample = sample(rows.iter().cloned(), rows.len());
            let choice = choose(header, &sample, self.options.column.as_deref())?;
            for row in rows {
                add_row(row, &choice, self.entries);
            }
        }
        Ok(())
    }

    /// Reads an object that wraps a list, is one record, groups its words under keys, or has them
    /// as its keys.
    fn object(&mut self, fields: &Object) -> Result<(), String> {
        if fields.len() <= MAX_FIELDS {
            if let Some((key, list)) = self.wrapped_list(fields) {
                self.omit_fields_beside(key, fields);
                return self.value(list);
            }

            let is_word = |value: &Value| value.as_str().is_some_and(|text| !is_phrase(text));
            if fields.get("tiles").is_some_and(is_word) || fields.get("puzzle").is_some_and(is_word)
            {
                return Err(
                    "this is not a word list, but an instance; expected one word a line".into(),
                );
            }
            if fields
                .iter()
                .any(|(key, value)| self.is_wanted(key) && is_word(value))
            {
                return self.records(&[fields]);
            }
        }

        if !self.has_words_in_values(fields) {
            return self.keys(fields);
        }
        let (groups, items): (Vec<_>, Vec<_>) = fields.values().partition(|value| value.is_array());
        for group in groups {
            self.value(group)?;
        }
        self.list(&items)
    }

    /// Whether `key` is the column that was asked for, or else a name for words.
    fn is_wanted(&self, key: &str) -> bool {
        match &self.options.column {
            Some(wanted) => wanted == key,
            None => names_words(key),
        }
    }

    /// The field that holds the list: by its name, or because it is the only one that could.
    fn wrapped_list<'v>(&self, fields: &'v Object) -> Option<(&'v String, &'v Value)> {
        let lists: Vec<_> = fields
            .iter()
            .filter(|(_, value)| is_container(value))
            .collect();

        let named = lists
            .iter()
            .find(|(key, value)| self.is_wanted(key) && !is_definition(value));
        let usual = lists
            .iter()
            .find(|(key, _)| is_among(key, "data list items results dictionary wordlist"));
        let only = lists
            .first()
            .filter(|(_, value)| lists.len() == 1 && value.is_array() && !is_definition(value));
        named.or(usual).or(only).copied()
    }

    fn omit_fields_beside(&mut self, kept: &str, fields: &Object) {
        for (key, value) in fields.iter().filter(|(key, _)| *key != kept) {
            self.entries.omit(Reason::OtherColumn, key);
            for text in strings(value) {
                self.entries.omit(Reason::OtherColumn, text);
            }
        }
    }

    /// Whether the options say so, the keys are numbers or initials, or the values are records that
    /// name their words.
    fn has_words_in_values(&self, fields: &Object) -> bool {
        let wanted = self.options.column.as_deref();
        if wanted == Some("2") || self.options.layout == Some(Layout::Words) {
            return true;
        }

        let is_index = |key: &str| is_number(key) || letters(key).count() == 1;
        let is_record = |value: &Value| {
            value
                .as_object()
                .is_some_and(|record| record.keys().any(|key| self.is_wanted(key)))
        };
        wanted != Some("1")
            && most(fields, |(key, value)| {
                (is_index(key) && !value.is_number()) || is_record(value)
            })
    }

    /// Reads the keys, unless the lists under them are as likely to be the words.
    fn keys(&mut self, fields: &Object) -> Result<(), String> {
        let is_guess = self.options.column.is_none();
        let lists_words = |value: &Value| {
            value.is_array()
                && strings(value).any(|text| !is_part_of_a_definition(text))
                && !is_definition(value)
        };
        if is_guess
            && most(fields.values(), lists_words)
            && let Some((example, _)) = fields.iter().find(|(_, value)| is_container(value))
        {
            return Err(format!(
                "the words may be the keys, such as {}, or the lists under them; say \
                 --dictionary-column 1 for the keys, or 2 for the lists",
                excerpt(example)
            ));
        }

        for (key, value) in fields {
            let clue = strings(value).find(|text| !is_part_of_speech(text));
            self.entries.add_with_clue(key, clue.unwrap_or_default());
            for text in strings(value).filter(|text| is_guess && !is_part_of_a_definition(text)) {
                self.entries.omit(Reason::OtherColumn, text);
            }
        }
        Ok(())
    }
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

/// A string, or the strings of a list.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}

fn is_part_of_a_definition(text: &str) -> bool {
    is_phrase(text) || is_part_of_speech(text)
}

fn is_definition(value: &Value) -> bool {
    most(strings(value), is_part_of_a_definition)
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
    }
}
