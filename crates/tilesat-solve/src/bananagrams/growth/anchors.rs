//! Choosing the *anchors* of a part: tiles of the grid that a new word may cross.
//!
//! They are drawn at random. A tile's weight is how common its letter is, times the square of the
//! free space along the new word.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Extent, Layout, Room};

use super::context::PartContext;

/// How many anchors a part gets, as a rule.
const USUAL_ANCHORS: usize = 3;
/// In a tight box it gets more, since few of them lead anywhere.
const CRAMPED_ANCHORS: usize = 16;
/// So many of the latest tiles are considered, and as many older ones.
const CONSIDERED: usize = 40;
/// Free space is counted up to so many cells on each side of a tile.
const FARTHEST: i32 = 5;

/// Some tiles of the layout, each with an axis along which there is room for a new word.
pub(super) fn choose_anchors(
    context: &PartContext,
    layout: &Layout,
    room: Room,
    rng: &mut impl Rng,
) -> Vec<(Cell, Axis)> {
    let Some(extent) = layout.extent() else {
        return Vec::new();
    };
    let space = FreeSpace {
        layout,
        extent,
        room,
    };

    let mut weighted = Vec::new();
    for cell in considered_cells(layout, rng) {
        let commonness = layout
            .letter(cell)
            .map_or(0.0, |letter| context.commonness(letter));
        for axis in Axis::BOTH {
            let free_cells = space.along(cell, axis) as f32;
            let weight = free_cells * free_cells * commonness;
            if weight > 0.0 {
                weighted.push(((cell, axis), weight));
            }
        }
    }

    let count = if context.is_cramped {
        CRAMPED_ANCHORS
    } else {
        USUAL_ANCHORS
    };
    match weighted.choose_multiple_weighted(rng, count, |&(_, weight)| weight) {
        Ok(chosen) => chosen.map(|&(anchor, _)| anchor).collect(),
        Err(_) => Vec::new(),
    }
}

/// The latest tiles are likeliest to have room, and older ones keep the grid compact.
fn considered_cells(layout: &Layout, rng: &mut impl Rng) -> impl Iterator<Item = Cell> {
    let first_of_latest = layout.len().saturating_sub(CONSIDERED);
    let older =
        (0..first_of_latest.min(CONSIDERED)).map(move |_| rng.random_range(0..first_of_latest));

    older
        .chain(first_of_latest..layout.len())
        .unique()
        .map(|index| layout.cell(index))
}

/// The cells around a layout that a new word could take.
struct FreeSpace<'a> {
    layout: &'a Layout,
    extent: Extent,
    room: Room,
}

impl FreeSpace<'_> {
    /// How many cells a word through the tile at `cell` could take besides it. There are none if
    /// the tile is in a word along this axis already.
    fn along(&self, cell: Cell, axis: Axis) -> usize {
        if self.has_free_sides(cell, axis) {
            self.ahead(cell, axis, -1) + self.ahead(cell, axis, 1)
        } else {
            0
        }
    }

    /// How many cells a word could take from `cell` on in one direction, touching no other tile.
    fn ahead(&self, cell: Cell, axis: Axis, direction: i32) -> usize {
        let is_usable = |&next: &Cell| {
            self.is_free(axis.step(next, direction))
                && self.has_free_sides(next, axis.other())
                && self.room.holds(self.extent.with(next))
        };

        (1..=FARTHEST)
            .map(|distance| axis.step(cell, direction * distance))
            .take_while(is_usable)
            .count()
    }

    fn has_free_sides(&self, cell: Cell, axis: Axis) -> bool {
        self.is_free(axis.step(cell, -1)) && self.is_free(axis.step(cell, 1))
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.layout.letter(cell).is_none()
    }
}
