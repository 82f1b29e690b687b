//! Word lists that are read from their files once, however many instances name them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tilesat_model::WordList;

use crate::source::read_bytes;
use crate::{InputError, ListOptions, Source, parse_word_list};

/// The word lists read so far. Threads may share it.
#[derive(Debug, Default)]
pub struct WordCache {
    lists: Mutex<HashMap<(PathBuf, ListOptions), Loaded>>,
    /// The list of a hand that names none, if that is not the built-in one.
    pub(crate) fallback: Option<Arc<WordList>>,
}

type Loaded = Result<Arc<WordList>, InputError>;

impl WordCache {
    /// A cache that gives `list` to every hand that names none.
    pub fn falling_back_on(list: Arc<WordList>) -> Self {
        Self {
            fallback: Some(list),
            ..Self::default()
        }
    }

    /// Every file that has been read.
    pub fn files(&self) -> Vec<PathBuf> {
        let lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        lists
            .keys()
            .flat_map(|(path, _)| files_of_list(path))
            .collect()
    }

    /// The list in the file at `path`.
    pub fn load(&self, path: &Path) -> Result<Arc<WordList>, InputError> {
        self.load_with(path, &ListOptions::default())
    }

    pub(crate) fn load_with(&self, path: &Path, options: &ListOptions) -> Loaded {
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || {
            let (bytes, affixes) = (
                read_bytes(path)?,
                affix_file(path).as_deref().map(read_bytes).transpose()?,
            );
            parse_word_list(&Source::name_of(path), bytes, affixes, options).map(Arc::new)
        };
        lists
            .entry((path.to_owned(), options.clone()))
            .or_insert_with(read)
            .clone()
    }
}

/// The files that are read for the word list at `path`.
pub fn files_of_list(path: &Path) -> Vec<PathBuf> {
    affix_file(path)
        .into_iter()
        .chain([path.to_owned()])
        .collect()
}

/// The `.aff` file beside a `.dic`. Either may be gzipped.
fn affix_file(path: &Path) -> Option<PathBuf> {
    let unzipped = if path.extension()? == "gz" {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    let is_dictionary = unzipped.extension()?.eq_ignore_ascii_case("dic");
    let beside = ["aff", "aff.gz", "AFF"].map(|extension| unzipped.with_extension(extension));
    beside
        .into_iter()
        .find(|path| is_dictionary && path.exists())
}
