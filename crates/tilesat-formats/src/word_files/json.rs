//! Word lists in JSON: lists of strings, rows or records, objects keyed by the word, and one value a line.

use serde_json::{Deserializer, Map, Value};
use tilesat_model::{Reason, letters};

use super::cells::{is_among, is_number, is_phrase, is_text, most, sample};
use super::columns::{Row, choose, find_header, names_words};
use super::entries::EntrySink;
use super::tables::add_row;
use super::{Layout, ListOptions};
use crate::source::excerpt;

/// An object with more keys than this is keyed by words, even if one of them is "words".
const MAX_FIELDS: usize = 16;

/// A list may also open with a tile in brackets.
pub(super) fn is_json(text: &str) -> bool {
    let text = unfenced(text).trim_start();
    text.starts_with('{')
        || text
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[', ']']))
}

fn unfenced(text: &str) -> &str {
    let code = text
        .trim()
        .strip_prefix("```")
        .and_then(|text| text.strip_suffix("```")?.split_once('\n'));
    code.map_or(text, |(_language, code)| code)
}

/// The value in `text`, or that on each of its lines.
pub(super) fn values(text: &str) -> Result<Vec<Value>, String> {
    let values: Result<_, _> = Deserializer::from_str(unfenced(text)).into_iter().collect();
    values.map_err(|error| format!("not valid JSON: {error}"))
}

pub(super) fn read_values(
    values: &[Value],
    options: &ListOptions,
    entries: &mut dyn EntrySink,
) -> Result<(), String> {
    let mut reader = Reader { options, entries };
    match values {
        [value] => reader.value(value),
        lines => reader.list(&lines.iter().collect::<Vec<_>>()),
    }
}

struct Reader<'a> {
    options: &'a ListOptions,
    entries: &'a mut dyn EntrySink,
}

impl Reader<'_> {
    fn value(&mut self, value: &Value) -> Result<(), String> {
        match value {
            Value::Array(items) => self.list(&items.iter().collect::<Vec<_>>()),
            Value::Object(fields) => self.object(value, fields),
            other => self.list(&[other]),
        }
    }

    fn list(&mut self, items: &[&Value]) -> Result<(), String> {
        for item in items.iter().filter(|item| !is_container(item)) {
            self.entries.add(&cell(item));
        }
        let rows = items.iter().filter_map(|item| item.as_array());
        let rows: Vec<Row> = rows.map(|row| row.iter().map(cell).collect()).collect();
        if most(rows.iter().flatten(), |cell| {
            letters(cell).count() == 1 && is_text(cell)
        }) {
            rows.iter()
                .for_each(|row| self.entries.add(&tilesat_model::typed_word(row)));
        } else {
            let header = find_header(&rows, self.options.column.as_deref(), false);
            let (top, rows) = rows.split_at(header.map_or(0, |at| at + 1));
            top.iter()
                .for_each(|row| self.entries.omit(Reason::Title, &row.join(" ")));
            self.table(top.last().map_or(&[], Vec::as_slice), rows)?;
        }
        let records: Vec<_> = items.iter().filter_map(|item| item.as_object()).collect();
        let mut header: Row = Vec::new();
        for key in records.iter().flat_map(|record| record.keys()) {
            if header.len() == 10 * MAX_FIELDS {
                return Err("its objects have too many different keys; expected one such as \"word\" in each".into());
            }
            header.extend((!header.contains(key)).then(|| key.clone()));
        }
        let row = |record: &&Map<_, _>| {
            header
                .iter()
                .map(|key| record.get(key).map(cell).unwrap_or_default())
                .collect()
        };
        self.table(&header, &records.iter().map(row).collect::<Vec<Row>>())
    }

    fn table(&mut self, header: &[String], rows: &[Row]) -> Result<(), String> {
        if self.options.layout == Some(Layout::Words) {
            rows.iter()
                .flatten()
                .for_each(|cell| self.entries.add(cell));
        } else if !rows.is_empty() {
            let choice = choose(
                header,
                &sample(rows.iter().cloned(), rows.len()),
                self.options.column.as_deref(),
            )?;
            rows.iter()
                .for_each(|row| add_row(row, &choice, self.entries));
        }
        Ok(())
    }

    fn object(&mut self, whole: &Value, fields: &Map<String, Value>) -> Result<(), String> {
        let wanted = self.options.column.as_deref();
        let is_wanted = |key: &str| wanted.map_or_else(|| names_words(key), |wanted| wanted == key);
        let lists: Vec<_> = fields
            .iter()
            .filter(|field| is_container(field.1))
            .collect();
        if fields.len() <= MAX_FIELDS {
            let named = lists
                .iter()
                .find(|(key, value)| is_wanted(key) && !is_definition(value));
            let wrapped = || {
                lists
                    .iter()
                    .find(|(key, _)| is_among(key, "data list items results dictionary wordlist"))
            };
            let only = || {
                lists.first().filter(|(_, value)| {
                    lists.len() == 1 && value.is_array() && !is_definition(value)
                })
            };
            if let Some((key, list)) = named.or_else(wrapped).or_else(only) {
                for (other, value) in fields.iter().filter(|field| field.0 != *key) {
                    self.entries.omit(Reason::OtherColumn, other);
                    strings(value).for_each(|text| self.entries.omit(Reason::OtherColumn, text));
                }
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
                .any(|(key, value)| is_wanted(key) && is_word(value))
            {
                return self.list(&[whole]);
            }
        }
        // The keys are numbers or initials, or the values are records that name their words.
        let is_record = |value: &Value| {
            value
                .as_object()
                .is_some_and(|record| record.keys().any(|key| is_wanted(key)))
        };
        let is_index = |key: &str| is_number(key) || letters(key).count() == 1;
        let is_grouped = most(fields, |(key, value)| {
            (is_index(key) && !value.is_number()) || is_record(value)
        });
        if wanted == Some("2")
            || self.options.layout == Some(Layout::Words)
            || (is_grouped && wanted != Some("1"))
        {
            let (groups, items): (Vec<_>, Vec<_>) =
                fields.values().partition(|value| value.is_array());
            groups.into_iter().try_for_each(|group| self.value(group))?;
            return self.list(&items);
        }
        let lists_words = |value: &Value| strings(value).any(|text| !is_part_of_a_definition(text));
        if wanted.is_none()
            && most(fields.values(), |value| {
                value.is_array() && lists_words(value) && !is_definition(value)
            })
        {
            return Err(format!(
                "the words may be the keys, such as {}, or the lists under them; \
                 say --dictionary-column 1 for the keys, or 2 for the lists",
                excerpt(lists[0].0)
            ));
        }
        for (key, value) in fields {
            self.entries.add(key);
            let others =
                strings(value).filter(|text| wanted.is_none() && !is_part_of_a_definition(text));
            others.for_each(|text| self.entries.omit(Reason::OtherColumn, text));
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
    is_phrase(text) || super::cells::is_part_of_speech(text)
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
