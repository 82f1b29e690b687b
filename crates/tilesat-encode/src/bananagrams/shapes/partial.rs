//! Growing a shape a slot at a time.
//!
//! Several random slots that cross the shape are proposed, and one is chosen by the chance that
//! words agree at its crossings.

use std::ops::Range;

use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Extent, Letter, Span};

use super::spec::ShapeSpec;

/// How many proposals for the next slot are weighed against each other.
const PROPOSALS: usize = 8;
/// How many spans may be tried to find them.
const TRIES: usize = 120;
/// The chance that a required word agrees with a letter that is no more free than its own.
const CHANCE_OF_FIXED_CROSSING: f32 = 0.02;
/// A reserved slot with such a crossing is taken once in so many times, unless there is no choice.
const FIXED_CROSSING_ODDS: u32 = 8;
/// Each shape multiplies the weight of a length n by biasⁿ, since no one mix suits every rack.
const LENGTH_BIAS: Range<f32> = 0.7..1.5;
/// Larger powers of the bias could overflow.
const LARGEST_BIAS_POWER: usize = 40;
/// So few cells can only be one last slot.
const LAST_SLOT_CELLS: Range<usize> = 1..3;
/// It keeps a length possible for the first slot even if no such word has the hardest letter.
const SMOOTHING: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct DrawnSlot {
    span: Span,
    /// Whether it was drawn to have the length of a required word.
    is_reserved: bool,
}

/// A slot that could come next.
#[derive(Clone, Copy)]
struct SlotProposal {
    slot: DrawnSlot,
    /// See [`PartialShape::agreement`].
    agreement: f32,
}

/// A cell, as a position in a slot.
#[derive(Clone, Copy)]
struct SlotPosition {
    slot: usize,
    position: usize,
}

/// A shape that is being drawn.
pub(super) struct PartialShape<'s, 'a, 'w> {
    spec: &'s ShapeSpec<'a, 'w>,
    slots: Vec<DrawnSlot>,
    /// Each new cell, in the first slot through it.
    open: FxHashMap<Cell, SlotPosition>,
    /// Where a new slot may cross.
    crossable: Vec<(Cell, Axis)>,
    extent: Option<Extent>,
    /// How much a slot of each length is wanted in this shape.
    length_weights: Vec<f32>,
}

impl<'s, 'a, 'w> PartialShape<'s, 'a, 'w> {
    pub fn new(spec: &'s ShapeSpec<'a, 'w>, rng: &mut impl Rng) -> Self {
        let bias = rng.random_range(LENGTH_BIAS);
        let biased_weight = |length: usize| {
            let power = length.min(LARGEST_BIAS_POWER) as i32;
            spec.words.slot_weight(length) * bias.powi(power)
        };

        Self {
            spec,
            slots: Vec::new(),
            open: FxHashMap::default(),
            crossable: spec.anchors.to_vec(),
            extent: spec.layout.extent(),
            length_weights: (0..=spec.words.longest()).map(biased_weight).collect(),
        }
    }

    /// Whether it has as many new cells as it must.
    pub fn is_finished(&self) -> bool {
        self.open.len() >= self.spec.cells
    }

    /// Its new cells.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.open.keys().copied()
    }

    /// Its slots, in order of drawing.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.slots.iter().map(|slot| slot.span)
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.open.contains_key(&cell) || self.spec.layout.letter(cell).is_some()
    }

    fn extent_with(&self, span: Span) -> Extent {
        self.extent
            .unwrap_or(Extent::of(span.start))
            .with_span(span)
    }

    fn slots_left(&self) -> usize {
        self.spec.most_words.saturating_sub(self.slots.len())
    }

    fn cells_left(&self) -> usize {
        self.spec.cells - self.open.len()
    }

    /// The length of a slot that would finish the shape. It shares a cell, unless it is the first.
    fn longest_slot(&self) -> usize {
        self.cells_left() + usize::from(self.extent.is_some())
    }

    pub fn add(&mut self, drawn: DrawnSlot) {
        let span = drawn.span;
        let slot = self.slots.len();
        for (position, cell) in span.cells().enumerate() {
            if !self.is_taken(cell) {
                self.open.insert(cell, SlotPosition { slot, position });
                self.crossable.push((cell, span.axis.other()));
            }
        }

        let is_on_span = |cell: Cell| span.cells().any(|own| own == cell);
        self.crossable
            .retain(|&(cell, axis)| axis != span.axis || !is_on_span(cell));
        self.extent = Some(self.extent_with(span));
        self.slots.push(drawn);
    }

    /// A slot for any word.
    pub fn next_free_slot(&self, rng: &mut impl Rng) -> Option<DrawnSlot> {
        let free = |span| DrawnSlot {
            span,
            is_reserved: false,
        };
        let proposal = self.choose_slot(&self.weighted_lengths(), free, rng)?;
        Some(proposal.slot)
    }

    /// A slot for a required word of this length, unless it had better wait.
    pub fn next_reserved_slot(&self, length: usize, rng: &mut impl Rng) -> Option<DrawnSlot> {
        if self.slots_left() == 0 || length > self.longest_slot() {
            return None;
        }
        let reserved = |span| DrawnSlot {
            span,
            is_reserved: true,
        };
        let proposal = self.choose_slot(&[(length, 1.0)], reserved, rng)?;

        // Rather than cross a fixed letter, mostly wait for a free slot to cross instead.
        let crosses_nothing_fixed = proposal.agreement == 1.0;
        let cannot_wait = self.slots_left() == 1 || self.cells_left() < length;
        let is_taken =
            crosses_nothing_fixed || cannot_wait || rng.random_ratio(1, FIXED_CROSSING_ODDS);
        is_taken.then_some(proposal.slot)
    }

    /// One of a few random slots that fit, chosen by its agreement. `lengths` have their weights.
    fn choose_slot(
        &self,
        lengths: &[(usize, f32)],
        slot_on: impl Fn(Span) -> DrawnSlot,
        rng: &mut impl Rng,
    ) -> Option<SlotProposal> {
        let mut proposals = Vec::new();
        for _ in 0..TRIES {
            if let Some(span) = self.random_span(lengths, rng)
                && self.has_room_for(span)
            {
                let slot = slot_on(span);
                let agreement = self.agreement(slot);
                if agreement > 0.0 {
                    proposals.push(SlotProposal { slot, agreement });
                }
            }
            if proposals.len() == PROPOSALS {
                break;
            }
        }

        let chosen = proposals.choose_weighted(rng, |proposal| proposal.agreement);
        chosen.ok().copied()
    }

    /// A span that crosses the shape, or starts it.
    fn random_span(&self, lengths: &[(usize, f32)], rng: &mut impl Rng) -> Option<Span> {
        let &(length, _) = lengths.choose_weighted(rng, |&(_, weight)| weight).ok()?;
        let (start, axis) = match self.crossable.choose(rng) {
            Some(&(cell, axis)) => {
                let position = rng.random_range(0..length as i32);
                (axis.step(cell, -position), axis)
            }
            None if self.extent.is_none() => ((0, 0), *Axis::BOTH.choose(rng)?),
            None => return None,
        };
        Some(Span {
            start,
            axis,
            length,
        })
    }

    /// The lengths that the next free slot can have, and how much each is wanted.
    fn weighted_lengths(&self) -> Vec<(usize, f32)> {
        if self.slots_left() == 0 {
            return Vec::new();
        }

        let words = self.spec.words;
        let longest = self.longest_slot();
        let shortest = (longest - 1).div_ceil(self.slots_left()) + 1;
        let hardest = self.letter_for_first_slot();

        let mut lengths = Vec::new();
        for length in shortest..=longest.min(words.longest()) {
            let mut weight = self.length_weights[length];
            if self.is_dead_end(longest - length) {
                weight = 0.0;
            }
            if let Some(letter) = hardest {
                weight *= SMOOTHING + words.mean_occurrences(length, letter);
            }
            lengths.push((length, weight));
        }
        lengths
    }

    /// The first slot should have room for the letter that is hardest to use.
    fn letter_for_first_slot(&self) -> Option<Letter> {
        if !self.slots.is_empty() {
            return None;
        }
        let weight = |letter: &Letter| self.spec.words.letter_weight(*letter);
        let letters = self.spec.least.letters();
        letters.max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// Whether so many cells would be left for one last slot, of a length that no word has.
    fn is_dead_end(&self, cells_left: usize) -> bool {
        LAST_SLOT_CELLS.contains(&cells_left)
            && self.length_weights.get(cells_left + 1) == Some(&0.0)
    }

    /// Whether `span` would be a whole run that only crosses other runs, and touches nothing else.
    fn has_room_for(&self, span: Span) -> bool {
        let is_clear = |cell: Cell| {
            let axis = if self.is_taken(cell) {
                span.axis
            } else {
                span.axis.other()
            };
            self.are_free(axis.either_side(cell))
        };
        self.are_free(span.ends())
            && span.cells().all(is_clear)
            && self.spec.room.holds(self.extent_with(span))
    }

    fn are_free(&self, cells: [Cell; 2]) -> bool {
        cells.into_iter().all(|cell| !self.is_taken(cell))
    }

    /// How likely words are to agree wherever `slot` crosses others. Each shared letter is divided
    /// by its weight, since it takes one tile and not two.
    fn agreement(&self, slot: DrawnSlot) -> f32 {
        let positions = 0..slot.span.length;
        positions
            .map(|position| self.agreement_at(slot, position))
            .product()
    }

    fn agreement_at(&self, slot: DrawnSlot, position: usize) -> f32 {
        let words = self.spec.words;
        let length = slot.span.length;
        let cell = slot.span.cell(position);
        let own_chance =
            |letter: Letter| words.chance(length, position, letter) / words.letter_weight(letter);

        if let Some(letter) = self.spec.layout.letter(cell) {
            return if slot.is_reserved {
                CHANCE_OF_FIXED_CROSSING
            } else {
                own_chance(letter)
            };
        }
        let Some(crossing) = self.open.get(&cell) else {
            return 1.0;
        };

        let other = self.slots[crossing.slot];
        let (other_length, other_position) = match (slot.is_reserved, other.is_reserved) {
            (true, true) => return CHANCE_OF_FIXED_CROSSING,
            (true, false) => return 1.0,
            // The letters of a required word are not looked at, so this slot's own stand in.
            (false, true) => (length, position),
            (false, false) => (other.span.length, crossing.position),
        };
        let letters = 0..self.spec.most.counts.len() as Letter;
        letters
            .map(|letter| own_chance(letter) * words.chance(other_length, other_position, letter))
            .sum()
    }
}
