//! Positions packed into bytes, end to end in one array.
//!
//! A small board is stored whole. A large one shares with the start all the blocks of cells that play has left alone.
//! A packed position holds, in order:
//!
//! 1. its plies, counted only while they decide what spawns or what a clause is about;
//! 2. its value, and the state of the clauses;
//! 3. the cells that are in no block, which on a small board are all;
//! 4. each block that differs from the start, after the number of equal ones before it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tilesat_model::Spawns;

use super::rules::{Position, Rules};

/// A board of up to so many cells is stored whole.
const LARGEST_WHOLE_BOARD: usize = 256;
/// The cells in a block.
const BLOCK: usize = 16;

/// A list of packed positions. Two are equal exactly when their bytes are.
#[derive(Default)]
pub(super) struct PositionArena {
    bytes: Vec<u8>,
    /// Where each position ends in `bytes`.
    ends: Vec<u32>,
}

impl PositionArena {
    /// A list of the start alone.
    pub fn with_start(rules: &Rules) -> Self {
        let mut arena = Self::default();
        arena.pack(rules, &rules.start());
        arena
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The bytes in use.
    pub fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..])
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn get(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.bytes[start as usize..self.ends[index] as usize]
    }

    /// Adds a position that is packed already.
    pub fn push(&mut self, packed: &[u8]) {
        self.bytes.extend_from_slice(packed);
        self.ends.push(self.bytes.len() as u32);
    }

    /// Adds a position, and returns its hash.
    pub fn pack(&mut self, rules: &Rules, position: &Position) -> u64 {
        let start = self.bytes.len();
        let plies_that_matter = match &rules.game.spawns {
            Spawns::Listed(list) => list.len() as u32,
            Spawns::Best | Spawns::Random | Spawns::Worst => rules.game.opening_spawns,
        };
        let plies_that_matter =
            plies_that_matter.max(rules.game.opening_spawns + rules.numbered_moves);
        pack_number(
            &mut self.bytes,
            position.plies.min(plies_that_matter).into(),
        );
        pack_number(&mut self.bytes, position.value);

        for &tally in &position.clauses.tallies {
            pack_number(&mut self.bytes, tally.into());
        }
        for &is_met in &position.clauses.is_met {
            self.bytes.push(is_met.into());
        }

        let given = &rules.game.board.exponents;
        let given_blocks = shared_blocks(given);
        self.bytes
            .extend_from_slice(&position.cells[given_blocks.len() * BLOCK..given.len()]);

        let (blocks, _) = position.cells.as_chunks::<BLOCK>();
        let mut first_unwritten = 0;
        for (index, (given_block, block)) in given_blocks.iter().zip(blocks).enumerate() {
            if block != given_block {
                pack_number(&mut self.bytes, (index - first_unwritten) as u128);
                self.bytes.extend_from_slice(block);
                first_unwritten = index + 1;
            }
        }

        self.ends.push(self.bytes.len() as u32);
        hash_of(&self.bytes[start..])
    }

    /// Writes all of a position but its plies, which the caller knows.
    pub fn unpack(&self, rules: &Rules, index: usize, position: &mut Position) {
        let mut bytes = self.get(index);
        let _plies = unpack_number(&mut bytes);
        position.value = unpack_number(&mut bytes);

        for tally in &mut position.clauses.tallies {
            *tally = unpack_number(&mut bytes) as u32;
        }
        for is_met in &mut position.clauses.is_met {
            *is_met = unpack_number(&mut bytes) == 1;
        }

        let given = &rules.game.board.exponents;
        let shared = shared_blocks(given).as_flattened();
        let (unshared, mut changes) = bytes.split_at(given.len() - shared.len());
        position.cells[..shared.len()].copy_from_slice(shared);
        position.cells[shared.len()..given.len()].copy_from_slice(unshared);

        let mut block = 0;
        while !changes.is_empty() {
            block += unpack_number(&mut changes) as usize;
            position.cells[block * BLOCK..][..BLOCK].copy_from_slice(&changes[..BLOCK]);
            changes = &changes[BLOCK..];
            block += 1;
        }
    }
}

/// The hash of a packed position.
#[inline]
pub(super) fn hash_of(packed: &[u8]) -> u64 {
    FxBuildHasher.hash_one(packed)
}

/// The blocks of the start that positions share. None if the board is small.
fn shared_blocks(given: &[u8]) -> &[[u8; BLOCK]] {
    if given.len() <= LARGEST_WHOLE_BOARD {
        return &[];
    }
    let (blocks, _) = given.as_chunks();
    blocks
}

/// Seven bits a byte, the lowest first. The high bit says that more follow.
fn pack_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes one number off the front of `bytes`.
fn unpack_number(bytes: &mut &[u8]) -> u128 {
    let byte = bytes.split_off_first().copied().unwrap_or(0);
    let higher_bits = if byte >= 0x80 {
        unpack_number(bytes)
    } else {
        0
    };
    (higher_bits << 7) | u128::from(byte & 0x7f)
}
