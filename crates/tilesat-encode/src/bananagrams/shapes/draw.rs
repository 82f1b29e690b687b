//! Drawing shapes that suit a rack. No word is placed here: of a required word, a shape knows only the length.

use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Extent, Layout, Letter, Rack, Room, Span};

use super::{Affinity, Filling, Slot};

/// How many places for the next slot are weighed against each other, and how many may be tried to find them.
const PROPOSALS: usize = 8;
const TRIES: usize = 120;

/// What a shape must do.
pub struct Sketch<'a, 'w> {
    /// The grid so far.
    pub layout: &'a Layout,
    /// The tiles of `layout` from which new words may start, and along which axis.
    pub anchors: &'a [(Cell, Axis)],
    /// The words on offer.
    pub affinity: &'a Affinity<'w>,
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

/// The chance that a required word agrees with a letter that is no more free than its own.
const LUCKY_CROSSING: f32 = 0.02;

/// A slot, and whether it was drawn to have the length of a required word.
type Drawn = (Span, bool);

struct Drawing<'s, 'a, 'w> {
    sketch: &'s Sketch<'a, 'w>,
    slots: Vec<Drawn>,
    /// For each new cell, the first slot through it and its position there.
    open: FxHashMap<Cell, (usize, usize)>,
    /// Where a new slot may cross.
    crossable: Vec<(Cell, Axis)>,
    extent: Option<Extent>,
    /// How much each length is wanted in this drawing.
    appeal: Vec<f32>,
}

impl<'w> Sketch<'_, 'w> {
    /// A random shape with up to `offer` words for each slot, all of which pass `usable`. Drawing can hit a dead end.
    pub fn draw(
        &self,
        offer: usize,
        usable: impl Fn(&[Letter]) -> bool,
        rng: &mut impl Rng,
    ) -> Option<Filling<'w>> {
        let mut drawing = Drawing::new(self, rng);
        let mut required = self.required;
        while drawing.open.len() < self.cells {
            let reserved = required
                .first()
                .and_then(|word| drawing.next_slot(Some(word.len()), rng));
            required = &required[usize::from(reserved.is_some())..];
            drawing.add(reserved.or_else(|| drawing.next_slot(None, rng))?);
        }
        let slots = drawing.slots.iter().map(|&(span, _)| {
            let known: Vec<_> = span
                .cells()
                .enumerate()
                .filter_map(|(i, c)| Some((i, self.layout.letter(c)?)))
                .collect();
            let fits = |word: &[Letter]| {
                known
                    .iter()
                    .all(|&(position, letter)| word[position] == letter)
            };
            let is_offered =
                |word: &[Letter]| fits(word) && usable(word) && !self.required.contains(&word);
            let mut words = self.affinity.sample(span.length, offer, rng, is_offered);
            words.extend(
                self.required
                    .iter()
                    .filter(|word| word.len() == span.length && fits(word)),
            );
            Slot { span, words }
        });
        let (least, most) = (self.least.clone(), self.most.clone());
        let (open, slots) = (drawing.open.keys().copied().collect(), slots.collect());
        let filling = Filling {
            open,
            slots,
            required: self.required.to_vec(),
            least,
            most,
        };
        (required.is_empty() && filling.is_plausible()).then_some(filling)
    }
}

impl<'s, 'a, 'w> Drawing<'s, 'a, 'w> {
    fn new(sketch: &'s Sketch<'a, 'w>, rng: &mut impl Rng) -> Self {
        // Each drawing leans towards longer or shorter words, since no one mix suits every rack.
        let lean: f32 = rng.random_range(0.7..1.5);
        let appeal = (0..=sketch.affinity.longest())
            .map(|n| sketch.affinity.appeal(n) * lean.powi(n.min(40) as i32));
        let (crossable, extent) = (sketch.anchors.to_vec(), sketch.layout.extent());
        Self {
            sketch,
            slots: Vec::new(),
            open: FxHashMap::default(),
            crossable,
            extent,
            appeal: appeal.collect(),
        }
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.open.contains_key(&cell) || self.sketch.layout.letter(cell).is_some()
    }

    fn add(&mut self, slot: Drawn) {
        let span = slot.0;
        for (position, cell) in span.cells().enumerate() {
            if !self.is_taken(cell) {
                self.open.insert(cell, (self.slots.len(), position));
                self.crossable.push((cell, span.axis.other()));
            }
        }
        self.crossable
            .retain(|&(cell, axis)| axis != span.axis || span.cells().all(|own| own != cell));
        self.extent = Some(
            self.extent
                .unwrap_or(Extent::of(span.start))
                .with_span(span),
        );
        self.slots.push(slot);
    }

    fn next_slot(&self, required_length: Option<usize>, rng: &mut impl Rng) -> Option<Drawn> {
        let (lengths, is_reserved) = (self.lengths(required_length), required_length.is_some());
        let mut propose = || {
            let length = lengths.choose_weighted(rng, |entry| entry.1).ok()?.0;
            let span = match self.crossable.choose(rng) {
                Some(&(cell, axis)) => Span {
                    start: axis.step(cell, -rng.random_range(0..length as i32)),
                    axis,
                    length,
                },
                None if self.extent.is_none() => Span {
                    start: (0, 0),
                    axis: *Axis::BOTH.choose(rng)?,
                    length,
                },
                None => return None,
            };
            self.has_room_for(span)
                .then(|| (span, self.promise(span, is_reserved)))
                .filter(|proposal| proposal.1 > 0.0)
        };
        let proposals: Vec<(Span, f32)> = (0..TRIES)
            .filter_map(|_| propose())
            .take(PROPOSALS)
            .collect();
        let (span, promise) = *proposals.choose_weighted(rng, |proposal| proposal.1).ok()?;
        // Mostly a free slot is drawn first, for the required word to hang on.
        let must_try = self.slots.len() + 2 > self.sketch.most_words
            || self.sketch.cells < self.open.len() + span.length;
        (!is_reserved || promise == 1.0 || must_try || rng.random_ratio(1, 8))
            .then_some((span, is_reserved))
    }

    /// The lengths that the next slot can have, and how much each is wanted.
    fn lengths(&self, required_length: Option<usize>) -> Vec<(usize, f32)> {
        let Sketch {
            affinity, least, ..
        } = self.sketch;
        let shared = usize::from(self.extent.is_some());
        let cells_left = self.sketch.cells - self.open.len();
        let words_left = self.sketch.most_words.saturating_sub(self.slots.len());
        if words_left == 0 {
            return Vec::new();
        }
        if let Some(length) = required_length {
            return Vec::from_iter((length <= cells_left + shared).then_some((length, 1.0)));
        }
        // The first slot should have room for the letter that is hardest to be rid of.
        let hardest = least.letters().max_by(|&a, &b| {
            affinity
                .letter_weight(a)
                .total_cmp(&affinity.letter_weight(b))
        });
        let hardest = hardest.filter(|_| self.slots.is_empty());
        let shortest = (cells_left - 1 + shared).div_ceil(words_left) + 1;
        let lengths = shortest..=(cells_left + shared).min(affinity.longest());
        let weigh = |length: usize| {
            let rest = cells_left + shared - length;
            let can_finish = if (1..3).contains(&rest) && self.appeal.get(rest + 1) == Some(&0.0) {
                0.0
            } else {
                1.0
            };
            self.appeal[length]
                * can_finish
                * hardest.map_or(1.0, |letter| 0.01 + affinity.share_with(length, letter))
        };
        lengths.map(|length| (length, weigh(length))).collect()
    }

    /// Whether `span` would be a whole run that only crosses other runs, and touches nothing else.
    fn has_room_for(&self, span: Span) -> bool {
        let beside = |cell: Cell, axis: Axis| {
            [-1, 1]
                .into_iter()
                .any(|steps| self.is_taken(axis.step(cell, steps)))
        };
        let is_clear = |cell: Cell| {
            !beside(
                cell,
                if self.is_taken(cell) {
                    span.axis
                } else {
                    span.axis.other()
                },
            )
        };
        !span.ends().into_iter().any(|end| self.is_taken(end))
            && span.cells().all(is_clear)
            && self.sketch.room.holds(
                self.extent
                    .unwrap_or(Extent::of(span.start))
                    .with_span(span),
            )
    }

    /// How likely the words agree where `span` crosses them, each shared tile counting for what it saves.
    fn promise(&self, span: Span, is_reserved: bool) -> f32 {
        let affinity = self.sketch.affinity;
        let chance = |span: Span, position: usize, letter: Letter| {
            affinity.shares(span.length, position)[usize::from(letter)]
        };
        let agreement = |(position, cell): (usize, Cell)| {
            let own =
                |letter: Letter| chance(span, position, letter) / affinity.letter_weight(letter);
            let crossed = self
                .open
                .get(&cell)
                .map(|&(slot, theirs)| (self.slots[slot], theirs));
            match (self.sketch.layout.letter(cell), crossed) {
                (Some(_), _) | (_, Some(((_, true), _))) if is_reserved => LUCKY_CROSSING,
                (Some(letter), _) => own(letter),
                (None, Some(((other, other_is_reserved), theirs))) if !is_reserved => {
                    let (other, theirs) = if other_is_reserved {
                        (span, position)
                    } else {
                        (other, theirs)
                    };
                    let letters = 0..self.sketch.most.counts.len() as Letter;
                    letters
                        .map(|letter| own(letter) * chance(other, theirs, letter))
                        .sum()
                }
                (None, _) => 1.0,
            }
        };
        span.cells().enumerate().map(agreement).product()
    }
}
