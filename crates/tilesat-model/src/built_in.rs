//! The English word list that is part of the program.

use std::sync::{Arc, LazyLock};

use crate::{Rank, WordList};

/// The number after the plus rises whenever the list of words left out changes.
const NAME: &str = "wordnik_list 0.2.1+1";
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/english.txt"));
static RANKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/english.ranks"));
static ENGLISH: LazyLock<Arc<WordList>> =
    LazyLock::new(|| Arc::new(indexed().with_name(Some(NAME))));

/// By the index that was made when the program was built.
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

/// The index would take longer to download than to make.
#[cfg(target_family = "wasm")]
fn indexed() -> WordList {
    let (ends, masks) = crate::index::index_lines(TEXT, false);
    WordList::packed(TEXT, ends.leak(), masks.leak())
}

impl WordList {
    /// The built-in English list.
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&ENGLISH)
    }

    /// The words of this list that `familiar` has too, or else the built-in familiar words.
    pub fn only_familiar(&self, familiar: Option<&Self>) -> Self {
        let list = match familiar {
            None if self.name() == Some(NAME) && self.len() == ENGLISH.len() => {
                Self::up_to(Rank::Familiar).with_folding(self.folding())
            }
            None => self.shared_with(&Self::up_to(Rank::Familiar)),
            Some(familiar) => self.shared_with(familiar),
        };
        list.with_name(
            self.name()
                .map(|name| format!("{name}, familiar words"))
                .as_deref(),
        )
    }

    /// Its words of this rank or a better one.
    pub fn up_to(rank: Rank) -> Self {
        WordList::clone(&ENGLISH)
            .with_name(None)
            .showing(RANKS, rank)
    }
}
