//! Word lists that are read once, however many instances name them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{InputError, Source, WordList};

/// The word lists read so far. Threads may share it.
#[derive(Debug, Default)]
pub struct WordCache(Mutex<HashMap<Key, Result<Arc<WordList>, InputError>>>);

type Key = (PathBuf, bool, Option<bool>);

impl WordCache {
    /// The list in the file at `path`.
    pub fn load(&self, path: &Path) -> Result<Arc<WordList>, InputError> {
        self.load_folded(path, false, None)
    }

    /// The same, with the instance's fields of these names.
    pub(crate) fn load_folded(
        &self,
        path: &Path,
        ignore_accents: bool,
        dotless_i: Option<bool>,
    ) -> Result<Arc<WordList>, InputError> {
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || WordList::parse(Source::read_keeping_line_ends(path)?, ignore_accents, dotless_i).map(Arc::new);
        lists.entry((path.to_owned(), ignore_accents, dotless_i)).or_insert_with(read).clone()
    }
}
