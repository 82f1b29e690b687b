//! Packed positions: a list of them, and a set that knows how each was first reached.
//!
//! A small board is stored whole. A large one shares with the start all the blocks of cells that play has left alone.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use tilesat_model::Spawns;

use super::rules::{Action, Position, Rules};

const MOST_WHOLE: usize = 256;
const BLOCK: usize = 16;

/// Packed positions, end to end.
#[derive(Default)]
pub(super) struct Shelf {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Shelf {
    pub fn of_start(rules: &Rules) -> Self {
        let mut shelf = Self::default();
        shelf.pack(rules, &rules.start());
        shelf
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..])
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] as usize)
            ..self.ends[index] as usize]
    }

    pub fn push(&mut self, packed: &[u8]) {
        self.bytes.extend_from_slice(packed);
        self.ends.push(self.bytes.len() as u32);
    }

    /// Adds a position, and returns its hash. Time is part of it only while it decides what spawns.
    pub fn pack(&mut self, rules: &Rules, position: &Position) -> u64 {
        let (first, given) = (self.bytes.len(), &rules.game.board.exponents);
        let timed = if let Spawns::Listed(list) = &rules.game.spawns {
            list.len() as u32
        } else {
            rules.game.opening_spawns
        };
        pack_number(&mut self.bytes, timed.min(position.plies).into());
        pack_number(&mut self.bytes, position.value);
        let blocks = shared_blocks(given);
        self.bytes
            .extend_from_slice(&position.cells[blocks.len() * BLOCK..given.len()]);
        let mut next = 0;
        for (index, (given, block)) in blocks
            .iter()
            .zip(position.cells.as_chunks::<BLOCK>().0)
            .enumerate()
        {
            if block != given {
                pack_number(&mut self.bytes, (index - next) as u128);
                self.bytes.extend_from_slice(block);
                next = index + 1;
            }
        }
        self.ends.push(self.bytes.len() as u32);
        FxBuildHasher.hash_one(&self.bytes[first..])
    }

    /// Writes the cells and the value of a position.
    pub fn unpack(&self, rules: &Rules, index: usize, position: &mut Position) {
        let (mut bytes, given) = (self.get(index), &rules.game.board.exponents);
        unpack_number(&mut bytes);
        position.value = unpack_number(&mut bytes);
        let shared = shared_blocks(given).as_flattened();
        let (own, mut bytes) = bytes.split_at(given.len() - shared.len());
        position.cells[..shared.len()].copy_from_slice(shared);
        position.cells[shared.len()..given.len()].copy_from_slice(own);
        let mut next = 0;
        while !bytes.is_empty() {
            next += unpack_number(&mut bytes) as usize;
            position.cells[next * BLOCK..][..BLOCK].copy_from_slice(&bytes[..BLOCK]);
            (bytes, next) = (&bytes[BLOCK..], next + 1);
        }
    }
}

fn shared_blocks(given: &[u8]) -> &[[u8; BLOCK]] {
    if given.len() > MOST_WHOLE {
        given.as_chunks().0
    } else {
        &[]
    }
}

/// A set of positions, of which number 0 is the start.
pub(super) struct Table {
    pub shelf: Shelf,
    /// For each position: its parent, and the action that leads from there.
    origins: Vec<(u32, Action)>,
    /// Each position's hash, so that growing reads none of them, and its number.
    slots: HashTable<(u32, u32)>,
}

impl Table {
    pub fn new(rules: &Rules) -> Self {
        let (mut table, start) = (
            Self {
                shelf: Shelf::default(),
                origins: Vec::new(),
                slots: HashTable::new(),
            },
            Shelf::of_start(rules),
        );
        table.insert(
            start.get(0),
            FxBuildHasher.hash_one(start.get(0)),
            (0, Action::default()),
        );
        table
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// The bytes in use, with room for the slots to double.
    pub fn memory(&self) -> usize {
        self.shelf.memory() + size_of_val(&self.origins[..]) + 2 * self.slots.allocation_size()
    }

    /// Adds a position unless it is there already.
    pub fn insert(&mut self, packed: &[u8], hash: u64, origin: (u32, Action)) -> bool {
        let hash = hash as u32;
        let same = |slot: &(u32, u32)| slot.0 == hash && self.shelf.get(slot.1 as usize) == packed;
        let Entry::Vacant(slot) = self
            .slots
            .entry(widened(hash), same, |slot| widened(slot.0))
        else {
            return false;
        };
        slot.insert((hash, self.origins.len() as u32));
        self.shelf.push(packed);
        self.origins.push(origin);
        true
    }

    pub fn origins(&self) -> &[(u32, Action)] {
        &self.origins
    }
}

/// The actions that lead from the start, which is number 0, to a position.
pub(super) fn line_to(origins: &[(u32, Action)], index: u32) -> Vec<Action> {
    let line = std::iter::successors(Some(index), |&index| Some(origins[index as usize].0));
    let mut actions: Vec<_> = line
        .take_while(|&index| index != 0)
        .map(|index| origins[index as usize].1)
        .collect();
    actions.reverse();
    actions
}

/// The hash table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Seven bits a byte, the lowest first. The high bit says that more follow.
fn pack_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn unpack_number(bytes: &mut &[u8]) -> u128 {
    let byte = bytes.split_off_first().copied().unwrap_or(0);
    u128::from(byte & 0x7f)
        | if byte >= 0x80 {
            unpack_number(bytes) << 7
        } else {
            0
        }
}
