//! The user's own word lists, each known by a digest of its words.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use tilesat_core::{Result, Words};
use tilesat_formats::{Layout, ListOptions};

use crate::errors::bad_input;
use crate::protocol::{ListForm, ListRead};

/// Enough to tell a user's lists and formulas apart, and short enough for a link.
const DIGEST_DIGITS: usize = 12;

pub struct WordLists(BTreeMap<String, Words>);

impl WordLists {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn read(&mut self, form: &ListForm, bytes: Vec<u8>) -> Result<ListRead> {
        let options = ListOptions {
            layout: match form.layout.as_str() {
                "entries" => Some(Layout::Entries),
                "definitions" => Some(Layout::Definitions),
                "words" => Some(Layout::Words),
                _ => None,
            },
            column: Some(form.column.trim().to_owned()).filter(|column| !column.is_empty()),
            ..ListOptions::default()
        };

        // A `no` names the list by its file, but an error must name the page's field.
        let words = Words::parse_with(&form.name, bytes, &options)
            .map_err(|error| bad_input(error.to_string().replacen(&form.name, "list", 1)))?;
        for doubt in words.doubts() {
            log::warn!("{doubt}");
        }

        let sorted = words.sorted();
        let read = ListRead {
            count: sorted.len(),
            id: digest(sorted),
        };
        self.0.insert(read.id.clone(), words);
        Ok(read)
    }

    pub fn get(&self, id: &str) -> Result<&Words> {
        let words = self.0.get(id);
        words.ok_or_else(|| bad_input("list: choose the file of your word list"))
    }
}

pub fn digest(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut hasher = Sha256::new();
    for line in lines {
        hasher.update(line.as_ref());
        hasher.update("\n");
    }
    format!("{:.DIGEST_DIGITS$x}", hasher.finalize())
}
