//! The English word list that is part of the program.

use std::sync::{Arc, LazyLock};

use crate::{Rank, WordList};

/// The number after the plus rises whenever the list of words left out changes.
const NAME: &str = "wordnik_list 0.2.1+1";
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/english.txt"));
static RANKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/english.ranks"));
static ENGLISH: LazyLock<Arc<WordList>> =
    LazyLock::new(|| Arc::new(indexed().with_name(Some(NAME))));

/// The list, with the index that the build script made.
#[cfg(not(target_family = "wasm"))]
fn indexed() -> WordList {
    /// Aligns embedded bytes for reading as numbers.
    #[repr(C, align(4))]
    struct Aligned<Bytes: ?Sized>(Bytes);

    static ENDS: &Aligned<[u8]> =
        &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/english.ends")));
    static MASKS: &Aligned<[u8]> =
        &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/english.masks")));
    WordList::packed(
        TEXT,
        bytemuck::cast_slice(&ENDS.0),
        bytemuck::cast_slice(&MASKS.0),
    )
}

/// The list, indexed now, since the index would take longer to download than to make.
#[cfg(target_family = "wasm")]
fn indexed() -> WordList {
    let index = crate::index::LineIndex::of(TEXT, crate::LineEnd::LineFeed);
    WordList::packed(TEXT, index.ends.leak(), index.masks.leak())
}

impl WordList {
    /// The built-in English list.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&ENGLISH)
    }

    /// The words of this list that `familiar` has too, or else the built-in words that count as familiar.
    pub fn only_familiar(&self, familiar: Option<&Self>) -> Self {
        let is_built_in = self.name() == Some(NAME) && self.len() == ENGLISH.len();
        let list = match familiar {
            None if is_built_in => Self::up_to(Rank::Odd).with_folding(self.folding()),
            None => self.shared_with(&Self::up_to(Rank::Odd)),
            Some(familiar) => self.shared_with(familiar),
        };

        let name = self
            .name()
            .map(|name| format!("{name}, revised familiar words"));
        list.with_name(name.as_deref())
    }

    /// The built-in words of this rank or a better one.
    pub fn up_to(rank: Rank) -> Self {
        WordList::clone(&ENGLISH)
            .with_name(None)
            .filtered_by_rank(RANKS, rank)
    }
}
