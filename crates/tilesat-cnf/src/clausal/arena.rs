//! Compact storage for clauses, on literals numbered for use as indices.

use crate::{Cnf, Lit};
use hashbrown::HashTable;
use rustc_hash::FxHashMap;

/// Twice a variable's index, plus one if it is negated.
pub(super) type Code = u32;

/// Numbers literals densely, so that a huge variable in a file costs no more memory than a small one.
pub(super) struct Codes {
    /// Variables below this are their own index.
    direct: u32,
    renamed: FxHashMap<u32, u32>,
}

impl Codes {
    pub(super) fn new(formula: &Cnf) -> Self {
        let occurrences = formula.clauses().map(<[Lit]>::len).sum::<usize>();
        let direct = (formula.size().variables as usize).min(occurrences) as u32 + 1;
        Self {
            direct,
            renamed: FxHashMap::default(),
        }
    }

    pub(super) fn of(&mut self, lit: Lit) -> Code {
        let next = self.direct + self.renamed.len() as u32;
        let index = match lit.variable() {
            variable if variable < self.direct => variable,
            variable => *self.renamed.entry(variable).or_insert(next),
        };
        2 * index + u32::from(!lit.is_positive())
    }

    /// One more than the highest code so far.
    pub(super) fn bound(&self) -> usize {
        2 * (self.direct as usize + self.renamed.len())
    }
}

/// Where a clause starts in its arena.
pub(super) type Handle = u32;

/// A clause is stored as its length, whether it is live, and its literals.
const HEADER: usize = 2;

/// A multiset of clauses in one array, each without repeated literals.
#[derive(Default)]
pub(super) struct Arena {
    words: Vec<u32>,
    by_content: HashTable<Handle>,
    dead_words: usize,
}

impl Arena {
    pub(super) fn insert(&mut self, clause: &[Code]) -> Handle {
        let handle = Handle::try_from(self.words.len()).expect("the live clauses take under 16 GB");
        self.words.extend([clause.len() as u32, 1]);
        self.words.extend_from_slice(clause);
        self.by_content
            .insert_unique(hash(clause), handle, |&other| {
                hash(literals(&self.words, other))
            });
        handle
    }

    /// Removes one copy of `clause`, whose literals are those that pass `has`. It stays readable until compaction.
    pub(super) fn remove(&mut self, clause: &[Code], has: impl Fn(Code) -> bool) -> Option<Handle> {
        let is_same = |&handle: &Handle| {
            let stored = literals(&self.words, handle);
            stored.len() == clause.len() && stored.iter().all(|&code| has(code))
        };
        let (handle, _) = self
            .by_content
            .find_entry(hash(clause), is_same)
            .ok()?
            .remove();
        self.words[handle as usize + 1] = 0;
        self.dead_words += HEADER + clause.len();
        Some(handle)
    }

    pub(super) fn is_live(&self, handle: Handle) -> bool {
        self.words[handle as usize + 1] != 0
    }

    pub(super) fn get(&self, handle: Handle) -> &[Code] {
        literals(&self.words, handle)
    }

    /// The literals, to be reordered, unless the clause has been removed.
    pub(super) fn live_mut(&mut self, handle: Handle) -> Option<&mut [Code]> {
        let [length, 1, rest @ ..] = &mut self.words[handle as usize..] else {
            return None;
        };
        Some(&mut rest[..*length as usize])
    }

    /// The live clauses, oldest first.
    pub(super) fn handles(&self) -> impl Iterator<Item = Handle> {
        let next = |&handle: &Handle| {
            self.words
                .get(handle as usize)
                .map(|length| handle + HEADER as u32 + length)
        };
        let starts = std::iter::successors(Some(0), next)
            .take_while(|&handle| (handle as usize) < self.words.len());
        starts.filter(|&handle| self.is_live(handle))
    }

    pub(super) fn is_mostly_dead(&self) -> bool {
        self.dead_words > 4096 + self.words.len() / 2
    }
}

fn literals(words: &[u32], handle: Handle) -> &[Code] {
    let start = handle as usize;
    &words[start + HEADER..][..words[start] as usize]
}

/// The same for any order of the literals.
fn hash(clause: &[Code]) -> u64 {
    let scatter = |code: &Code| {
        let product = u64::from(code + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (product ^ product >> 29)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .rotate_left(32)
    };
    clause.iter().map(scatter).fold(0, u64::wrapping_add)
}
