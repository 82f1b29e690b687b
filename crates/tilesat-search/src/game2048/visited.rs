//! The positions that breadth-first search has met, each with the way that it was first reached.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::arena::{PositionArena, hash_of};
use super::rules::{Origin, Rules};

/// A set of positions, numbered in the order in which they came. Number 0 is the start.
pub(super) struct VisitedSet {
    pub positions: PositionArena,
    origins: Vec<Origin>,
    slots: HashTable<Slot>,
}

struct Slot {
    /// Half of the position's hash, so that the table can grow without reading any position.
    hash: u32,
    index: u32,
}

impl VisitedSet {
    /// The set of the start alone.
    pub fn new(rules: &Rules) -> Self {
        let mut set = Self {
            positions: PositionArena::default(),
            origins: Vec::new(),
            slots: HashTable::new(),
        };
        let start = PositionArena::with_start(rules);
        set.insert(start.get(0), hash_of(start.get(0)), Origin::default());
        set
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// The bytes in use, with room for the slots to double.
    pub fn memory(&self) -> usize {
        self.positions.memory() + size_of_val(&self.origins[..]) + 2 * self.slots.allocation_size()
    }

    /// Adds a position unless it is there already. Returns whether it is new.
    pub fn insert(&mut self, packed: &[u8], hash: u64, origin: Origin) -> bool {
        let hash = hash as u32;
        let is_same =
            |slot: &Slot| slot.hash == hash && self.positions.get(slot.index as usize) == packed;
        let entry = self
            .slots
            .entry(widened(hash), is_same, |slot| widened(slot.hash));
        let Entry::Vacant(vacancy) = entry else {
            return false;
        };

        vacancy.insert(Slot {
            hash,
            index: self.origins.len() as u32,
        });
        self.positions.push(packed);
        self.origins.push(origin);
        true
    }

    /// One for each position.
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }
}

/// The hash table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    (u64::from(hash) << 32) | u64::from(hash)
}
