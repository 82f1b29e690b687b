//! The state of a box that is partly filled.
//!
//! An *island* is a connected group of tiles. Each must reach the last filled cell of some column,
//! or it could never be joined to the others.

use super::label::{CellLabel, HOLE, LABELS, LabelSet};

/// The most columns that a box may have.
pub(super) const WIDEST: usize = 16;

/// What stands for the number of an island where there is a hole.
pub(super) const NO_ISLAND: u8 = 0;

/// All that the remaining cells need to know of those filled so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier {
    /// The state of each column's automaton.
    pub column_states: [u32; WIDEST],
    /// The state of the current row's automaton.
    pub row_state: u32,
    /// How many of each label are left, holes among them.
    pub rack: [u8; LABELS],
    pub blanks: u8,
    /// How many tiles are left, blanks among them.
    pub tiles: u8,
    /// The labels of which some are left.
    pub held: LabelSet,
    /// For the last filled cell of each column, the number of its island.
    pub islands: [u8; WIDEST],
    /// A bit for each such number that is in use.
    pub island_numbers: u32,
    /// The fewest holes with which the columns can be finished.
    pub holes_needed: u16,
    /// In a square, the cell below the corner may have no lower label than the cell beside the
    /// corner, which leaves transposes out. This holds that label in between.
    pub least_below_corner: CellLabel,
}

impl Frontier {
    /// Takes a label from the rack. A blank stands in only when none of the letter's own tiles is
    /// left. That loses no solution, since the two could change places.
    #[inline]
    pub fn take(&mut self, label: CellLabel) {
        let left = &mut self.rack[usize::from(label)];
        if *left == 0 {
            self.blanks -= 1;
        } else {
            *left -= 1;
            // This clears the bit with the last tile, and needs no branch.
            self.held ^= LabelSet::from(*left == 0) << label;
        }
    }

    #[inline]
    pub fn holes_left(&self) -> u16 {
        u16::from(self.rack[usize::from(HOLE)])
    }

    /// Leaves the next cell of `column` empty. Returns false if that cuts an island off.
    #[inline]
    pub fn add_hole(&mut self, column: usize) -> bool {
        let above = std::mem::replace(&mut self.islands[column], NO_ISLAND);
        above == NO_ISLAND || self.tiles == 0 || self.islands.contains(&above)
    }

    /// Puts a tile on the next cell of `column`. Returns false if it is the last, and leaves
    /// several islands.
    #[inline]
    pub fn add_tile(&mut self, column: usize) -> bool {
        let above = self.islands[column];
        let left = if column > 0 {
            self.islands[column - 1]
        } else {
            NO_ISLAND
        };

        if above == NO_ISLAND {
            let island = if left == NO_ISLAND {
                self.unused_island_number()
            } else {
                left
            };
            self.islands[column] = island;
            self.island_numbers |= 1 << island;
        } else if left != NO_ISLAND && left != above {
            self.merge_islands(above.min(left), above.max(left));
        }

        self.tiles -= 1;
        self.tiles > 0 || self.island_numbers.is_power_of_two()
    }

    #[inline]
    fn unused_island_number(&self) -> u8 {
        (self.island_numbers | 1 << NO_ISLAND).trailing_ones() as u8
    }

    #[inline]
    fn merge_islands(&mut self, kept: u8, lost: u8) {
        self.islands = self
            .islands
            .map(|island| if island == lost { kept } else { island });
        self.island_numbers ^= 1 << lost;
    }
}
