//! Word lists that are read from their files once, however many instances name them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tilesat_model::WordList;
use tilesat_model::limits::MAX_FILE_BYTES;

use crate::compression::{find_packed, unpacked_name};
use crate::error::InputError;
use crate::source::{Source, read_bytes};
use crate::word_files::{Dictionary, ListOptions, Sample, WordDemand, WordFile, parse_word_file};

/// The word lists read so far. Threads may share it.
#[derive(Debug, Default)]
pub struct WordCache {
    lists: Mutex<HashMap<(PathBuf, ListOptions), Result<CachedList, InputError>>>,
    /// The list of a hand that names none, if that is not the built-in one.
    pub(crate) fallback: Option<Arc<WordList>>,
}

/// What is kept of a file.
#[derive(Clone)]
pub(crate) enum CachedList {
    Whole(Arc<WordList>),
    /// A dictionary with too many forms to keep. It is listed anew for each hand.
    TooLarge {
        dictionary: Arc<Dictionary>,
        sample: Sample,
    },
}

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

    /// The whole list in the file at `path`.
    pub fn load(&self, path: &Path) -> Result<Arc<WordList>, InputError> {
        self.load_with(path, &ListOptions::default())?.words(None)
    }

    pub(crate) fn load_with(
        &self,
        path: &Path,
        options: &ListOptions,
    ) -> Result<CachedList, InputError> {
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        lists
            .entry((path.to_owned(), options.clone()))
            .or_insert_with(|| CachedList::read(path, options))
            .clone()
    }
}

impl CachedList {
    fn read(path: &Path, options: &ListOptions) -> Result<Self, InputError> {
        let read = |file: &Path| read_bytes(file, MAX_FILE_BYTES);
        let bytes = read(path)?;
        let affixes = affix_file(path).as_deref().map(read).transpose()?;
        let dictionary = match parse_word_file(&Source::name_of(path), bytes, affixes, options)? {
            WordFile::Listed(list) => return Ok(Self::Whole(list.into())),
            WordFile::Hunspell(dictionary) => dictionary,
        };

        let sample = dictionary.sample();
        if !sample.is_too_large
            && let Some(list) = dictionary.try_list_all()?
        {
            return Ok(Self::Whole(list.into()));
        }
        Ok(Self::TooLarge {
            dictionary: dictionary.into(),
            sample,
        })
    }

    /// At least the words that `demand` admits; without one, all.
    pub fn words(&self, demand: Option<&WordDemand>) -> Result<Arc<WordList>, InputError> {
        match (self, demand) {
            (Self::Whole(list), _) => Ok(list.clone()),
            (Self::TooLarge { dictionary, sample }, Some(demand)) => {
                dictionary.list_for(demand, *sample).map(Arc::new)
            }
            (Self::TooLarge { dictionary, .. }, None) => dictionary.list_all().map(Arc::new),
        }
    }
}

impl std::fmt::Debug for CachedList {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(list) => list.fmt(f),
            Self::TooLarge { .. } => f.write_str("TooLarge"),
        }
    }
}

/// The files that are read for the word list at `path`.
pub fn files_of_list(path: &Path) -> Vec<PathBuf> {
    affix_file(path)
        .into_iter()
        .chain([path.to_owned()])
        .collect()
}

/// The `.aff` file beside a `.dic`. Either may be packed.
fn affix_file(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_string_lossy();
    let is_packed = unpacked_name(&name) != name;
    let unpacked = if is_packed {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    if !unpacked.extension()?.eq_ignore_ascii_case("dic") {
        return None;
    }

    ["aff", "AFF"]
        .into_iter()
        .find_map(|extension| find_packed(&unpacked.with_extension(extension)))
}
