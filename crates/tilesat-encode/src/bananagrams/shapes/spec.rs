//! What is asked of a random shape.

use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Layout, Letter, Rack, Room};

use super::weighted_words::WeightedWords;

/// What a shape must do.
pub struct ShapeSpec<'a, 'w> {
    /// The grid so far.
    pub layout: &'a Layout,
    /// The tiles of `layout` from which new words may start, and along which axis.
    pub anchors: &'a [(Cell, Axis)],
    /// The words on offer.
    pub words: &'a WeightedWords<'w>,
    /// Words that the solver must use.
    pub required: &'a [&'w [Letter]],
    /// How far the grid may spread.
    pub room: Room,
    /// How many new cells there must be.
    pub cells: usize,
    /// How many new slots there may be.
    pub most_words: usize,
    /// The tiles that must be used.
    pub least: &'a Rack,
    /// The tiles that may be.
    pub most: &'a Rack,
}
