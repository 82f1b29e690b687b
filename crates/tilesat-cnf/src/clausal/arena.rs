//! Clauses in one array, which can be found by their literals: a DRAT deletion names nothing else.

use hashbrown::HashTable;

use super::codes::Code;

/// Where a clause starts in its arena.
pub(super) type Handle = u32;

/// A clause is stored as its length, whether it is live, and its literals.
const HEADER: usize = 2;
const LIVE: u32 = 1;
const REMOVED: u32 = 0;

/// A small arena is not worth compacting.
const TOLERATED_DEAD_WORDS: usize = 4096;

/// A multiset of clauses in one array, each without repeated literals.
#[derive(Default)]
pub(super) struct ClauseArena {
    words: Vec<u32>,
    /// The live clauses.
    by_content: HashTable<Handle>,
    /// The words that removed clauses still take.
    dead_words: usize,
}

impl ClauseArena {
    pub(super) fn insert(&mut self, clause: &[Code]) -> Handle {
        let handle = Handle::try_from(self.words.len()).expect("the live clauses take under 16 GB");
        self.words.extend([clause.len() as u32, LIVE]);
        self.words.extend_from_slice(clause);

        let rehash = |&stored: &Handle| hash(literals(&self.words, stored));
        self.by_content.insert_unique(hash(clause), handle, rehash);
        handle
    }

    /// Removes one copy of `clause`, whose literals are those that pass `has`. It stays readable until compaction.
    pub(super) fn remove(&mut self, clause: &[Code], has: impl Fn(Code) -> bool) -> Option<Handle> {
        let is_same = |&handle: &Handle| {
            let stored = literals(&self.words, handle);
            stored.len() == clause.len() && stored.iter().all(|&code| has(code))
        };
        let entry = self.by_content.find_entry(hash(clause), is_same).ok()?;
        let (handle, _) = entry.remove();

        self.words[handle as usize + 1] = REMOVED;
        self.dead_words += HEADER + clause.len();
        Some(handle)
    }

    pub(super) fn is_live(&self, handle: Handle) -> bool {
        self.words[handle as usize + 1] == LIVE
    }

    pub(super) fn get(&self, handle: Handle) -> &[Code] {
        literals(&self.words, handle)
    }

    /// The literals, to be reordered, unless the clause has been removed.
    pub(super) fn live_mut(&mut self, handle: Handle) -> Option<&mut [Code]> {
        let [length, LIVE, rest @ ..] = &mut self.words[handle as usize..] else {
            return None;
        };
        Some(&mut rest[..*length as usize])
    }

    /// The live clauses, oldest first.
    pub(super) fn handles(&self) -> impl Iterator<Item = Handle> {
        let mut next = 0;
        let all = std::iter::from_fn(move || {
            let handle = next;
            let length = self.words.get(handle as usize)?;
            next += HEADER as u32 + length;
            Some(handle)
        });
        all.filter(|&handle| self.is_live(handle))
    }

    pub(super) fn is_mostly_dead(&self) -> bool {
        self.dead_words > TOLERATED_DEAD_WORDS + self.words.len() / 2
    }
}

fn literals(words: &[u32], handle: Handle) -> &[Code] {
    let start = handle as usize;
    &words[start + HEADER..][..words[start] as usize]
}

/// A sum of scrambled literals, which is the same in any order.
fn hash(clause: &[Code]) -> u64 {
    let scatter = |code: &Code| {
        let product = u64::from(code + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (product ^ (product >> 29))
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .rotate_left(32)
    };
    clause.iter().map(scatter).fold(0, u64::wrapping_add)
}
