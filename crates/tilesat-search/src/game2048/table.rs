//! A set of positions, each with the one that it was first reached from.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as Slot;
use rustc_hash::FxBuildHasher;
use tilesat_model::{Game, Move, Spawn, Spawns};

use super::rules::{Action, Position};

/// Exponents stay below this, so a byte from here up stands for a run of empty cells.
const RUN: u8 = 128;

pub(super) struct Table<'a> {
    game: &'a Game,
    /// The packed positions, end to end.
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    /// Each entry's hash, so that growing reads no position, and its index.
    slots: HashTable<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    parent: u32,
    moves: u32,
    /// The action that led here from the parent. An exponent of 0 is no spawn.
    direction: Move,
    spawn_exponent: u8,
    spawn_cell: u32,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, bytes: Vec::new(), entries: Vec::new(), slots: HashTable::new() }
    }

    /// The table whose entry 0 is the start.
    pub fn with_start(game: &'a Game) -> Self {
        let mut table = Self::new(game);
        table.insert(&Position::start(game), 0, Action::NONE);
        table
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The bytes in use, with room for the slots to double.
    pub fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(&self.entries[..]) + 2 * self.slots.allocation_size()
    }

    /// The parent of an entry, and the action that leads from there.
    pub fn origin(&self, index: usize) -> (usize, Action) {
        let Entry { parent, direction, spawn_exponent: exponent, spawn_cell, .. } = self.entries[index];
        let (cell, columns) = (spawn_cell as usize, self.game.board.columns);
        let spawn = (exponent > 0).then(|| Spawn { exponent, cell: (cell / columns, cell % columns) });
        (parent as usize, Action { direction, spawn })
    }

    /// Adds a position unless it is there already. The number of moves matters only until the spawns run out.
    pub fn insert(&mut self, position: &Position, parent: usize, action: Action) -> bool {
        let start = self.bytes.len();
        let clock = match &self.game.spawns {
            Spawns::Listed(list) => list.len().min(position.moves as usize),
            Spawns::Best => position.moves as usize,
        };
        pack_number(&mut self.bytes, clock as u128);
        pack_number(&mut self.bytes, position.value);
        pack_cells(&mut self.bytes, &position.cells);
        let (stored, packed) = self.bytes.split_at(start);
        let hash = FxBuildHasher.hash_one(packed) as u32;
        // No packed position is the beginning of another, because all have the same number of cells.
        let same = |slot: &(u32, u32)| {
            slot.0 == hash && stored[self.entries[slot.1 as usize].start as usize..].starts_with(packed)
        };
        let Slot::Vacant(slot) = self.slots.entry(widened(hash), same, |slot| widened(slot.0)) else {
            self.bytes.truncate(start);
            return false;
        };
        slot.insert((hash, self.entries.len() as u32));
        let Spawn { exponent, cell: (row, column) } = action.spawn.unwrap_or(Spawn { exponent: 0, cell: (0, 0) });
        self.entries.push(Entry {
            start: start as u32,
            parent: parent as u32,
            moves: position.moves,
            direction: action.direction,
            spawn_exponent: exponent,
            spawn_cell: (row * self.game.board.columns + column) as u32,
        });
        true
    }

    pub fn load(&self, index: usize, position: &mut Position) {
        let Entry { start, moves, .. } = self.entries[index];
        let mut bytes = self.bytes[start as usize..].iter().copied();
        unpack_number(&mut bytes);
        (position.value, position.moves) = (unpack_number(&mut bytes), moves);
        position.cells.fill(0);
        let mut cell = 0;
        while cell < position.cells.len() {
            match bytes.next().unwrap_or(RUN) {
                run @ RUN.. => cell += usize::from(run - RUN),
                tile => position.cells[cell] = tile,
            }
            cell += 1;
        }
    }

    /// The actions that lead from the start to an entry.
    pub fn actions(&self, index: usize) -> Vec<Action> {
        let line = std::iter::successors(Some(index), |&index| Some(self.origin(index).0));
        let mut actions: Vec<_> = line.take_while(|&index| index != 0).map(|index| self.origin(index).1).collect();
        actions.reverse();
        actions
    }
}

/// The hash table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn pack_cells(bytes: &mut Vec<u8>, cells: &[u8]) {
    let mut end = bytes.len();
    bytes.resize(end + cells.len(), 0);
    let mut last = 0;
    for &tile in cells {
        let extends_run = tile == 0 && (RUN..u8::MAX).contains(&last);
        last = match tile {
            0 if extends_run => last + 1,
            0 => RUN,
            _ => tile,
        };
        end -= usize::from(extends_run);
        bytes[end] = last;
        end += 1;
    }
    bytes.truncate(end);
}

/// Seven bits a byte, the lowest first. The high bit says that more follow.
fn pack_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn unpack_number(bytes: &mut impl Iterator<Item = u8>) -> u128 {
    let byte = bytes.next().unwrap_or(0);
    u128::from(byte & 0x7f) | if byte >= 0x80 { unpack_number(bytes) << 7 } else { 0 }
}
