//! The table on which search lays words and takes them back.

use itertools::Itertools;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Extent, Laid, Layout, Letter, Rack, Room};

use super::Words;

/// The index of a square.
pub(super) type Place = usize;

// A square is a `u32`, so that a new table is zeroed memory that costs nothing until touched.
/// The letter plus one, or zero.
const LETTER: u32 = 0xffff;
const BLANK: u32 = 1 << 16;
/// The square must stay empty.
const GAP: u32 = 1 << 17;
/// A fixed tile that no word has yet joined to the rest.
const ADRIFT: u32 = 1 << 18;

/// The run through the square along `axis` is final.
fn closed(axis: Axis) -> u32 {
    1 << (19 + axis as u32)
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    tiles: usize,
    adrift: usize,
    extent: Option<Extent>,
}

pub(super) struct Table<'a> {
    words: &'a Words<'a>,
    side: usize,
    /// The cell of the middle square.
    middle: Cell,
    squares: Vec<u32>,
    /// Each changed square and what it held.
    trail: Vec<(Place, u32)>,
    room: Option<Room>,
    extent: Option<Extent>,
    pub(super) rack: Rack,
    /// The tiles that hang together, in order of arrival.
    pub(super) tiles: Vec<Place>,
    pub(super) fixed: Vec<Place>,
    /// How many fixed tiles are not among `tiles`.
    pub(super) adrift: usize,
}

impl<'a> Table<'a> {
    /// A table with the fixed tiles on it, unless the hand lacks them or they overflow the room.
    pub(super) fn new(words: &'a Words<'a>) -> Option<Self> {
        let problem = words.problem;
        let side = 2 * (problem.size() + problem.words.longest()) + 5;
        let mut table = Self {
            words,
            side,
            middle: problem.fixed.keys().next().copied().unwrap_or_default(),
            squares: vec![0; side * side],
            trail: Vec::new(),
            room: problem
                .has_geometry()
                .then(|| Room::new(problem, !problem.fixed.is_empty())),
            extent: None,
            rack: problem.rack.clone(),
            tiles: Vec::new(),
            fixed: Vec::new(),
            adrift: 0,
        };
        for (&(row, column), tile) in problem.fixed.iter().sorted_by_key(|(_, tile)| !tile.blank) {
            let offset = (row - table.middle.0) as isize * side as isize
                + (column - table.middle.1) as isize;
            let place = table.centre().wrapping_add_signed(offset);
            table.put(place, tile.letter?, tile.blank).then_some(())?;
            table.fixed.push(place);
        }
        for place in table
            .tiles
            .extract_if(.., |place| *place != side * side / 2)
        {
            table.squares[place] |= ADRIFT;
            table.adrift += 1;
        }
        Some(table)
    }

    /// Keeps the tiles to a square, unless the rules say where they go. No word may be on the table.
    pub(super) fn keep_to_square(&mut self, side: usize) {
        if !self.words.problem.has_geometry() {
            self.room = Some(Room::new(self.words.problem, false).or_square(side));
        }
    }

    pub(super) fn centre(&self) -> Place {
        self.squares.len() / 2
    }

    pub(super) fn step(&self, axis: Axis) -> usize {
        if axis == Axis::Across { 1 } else { self.side }
    }

    fn cell(&self, place: Place) -> Cell {
        let from_middle = |index: usize| index as i32 - (self.side / 2) as i32;
        (
            self.middle.0 + from_middle(place / self.side),
            self.middle.1 + from_middle(place % self.side),
        )
    }

    pub(super) fn letter(&self, place: Place) -> Option<Letter> {
        (self.squares[place] as Letter).checked_sub(1)
    }

    pub(super) fn is_adrift(&self, place: Place) -> bool {
        self.squares[place] & ADRIFT != 0
    }

    pub(super) fn has_neighbour(&self, place: Place, axis: Axis) -> bool {
        (self.squares[place - self.step(axis)] | self.squares[place + self.step(axis)]) & LETTER
            != 0
    }

    /// Whether a word may yet be chosen to run through the tile along `axis`.
    pub(super) fn is_open(&self, place: Place, axis: Axis) -> bool {
        let hemmed_in =
            self.squares[place - self.step(axis)] & self.squares[place + self.step(axis)] & GAP
                != 0;
        self.squares[place] & closed(axis) == 0 && !hemmed_in
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            trail: self.trail.len(),
            tiles: self.tiles.len(),
            adrift: self.adrift,
            extent: self.extent,
        }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for index in (mark.trail..self.trail.len()).rev() {
            let (place, before) = self.trail[index];
            if let Some(letter) = self.letter(place).filter(|_| before & LETTER == 0) {
                *self
                    .rack
                    .count_mut((self.squares[place] & BLANK == 0).then_some(letter)) += 1;
            }
            self.squares[place] = before;
        }
        self.trail.truncate(mark.trail);
        self.tiles.truncate(mark.tiles);
        (self.adrift, self.extent) = (mark.adrift, mark.extent);
    }

    fn set(&mut self, place: Place, square: u32) {
        self.trail
            .push((place, std::mem::replace(&mut self.squares[place], square)));
    }

    /// Lays a tile from the rack: a real one if there is one, since the two could change places later.
    fn put(&mut self, place: Place, letter: Letter, must_be_blank: bool) -> bool {
        if let Some(room) = self.room {
            let extent = self.extent.map_or(Extent::of(self.cell(place)), |extent| {
                extent.with(self.cell(place))
            });
            if !room.holds(extent) {
                return false;
            }
            self.extent = Some(extent);
        }
        let real = !must_be_blank && self.rack.take(Some(letter));
        let is_taken =
            real || (self.words.problem.blankable[usize::from(letter)] && self.rack.take(None));
        if !is_taken {
            return false;
        }
        self.set(
            place,
            (u32::from(letter) + 1) | if real { 0 } else { BLANK },
        );
        self.tiles.push(place);
        true
    }

    /// Makes `word` the whole run from `start`. New tiles must form pairs that some word has with those beside them.
    pub(super) fn lay(&mut self, word: &[Letter], start: Place, axis: Axis) -> bool {
        let (step, sideways) = (self.step(axis), self.step(axis.other()));
        let places = || {
            word.iter()
                .enumerate()
                .map(|(index, &letter)| (start + index * step, letter))
        };
        let fits = |(place, letter): (Place, Letter)| match self.letter(place) {
            Some(there) => there == letter,
            None => {
                self.squares[place] & GAP == 0
                    && self
                        .letter(place - sideways)
                        .is_none_or(|before| self.words.can_follow(before, letter))
                    && self
                        .letter(place + sideways)
                        .is_none_or(|after| self.words.can_follow(letter, after))
            }
        };
        if (self.squares[start - step] | self.squares[start + word.len() * step]) & LETTER != 0
            || !places().all(fits)
        {
            return false;
        }
        let mark = self.mark();
        for (place, letter) in places() {
            if self.is_adrift(place) {
                self.set(place, self.squares[place] & !ADRIFT);
                self.tiles.push(place);
                self.adrift -= 1;
            } else if self.letter(place).is_none() && !self.put(place, letter, false) {
                self.undo(mark);
                return false;
            }
        }
        true
    }

    /// Makes the `length` tiles from `start` a final run.
    pub(super) fn close(&mut self, start: Place, length: usize, axis: Axis) {
        let step = self.step(axis);
        [start - step, start + length * step]
            .into_iter()
            .for_each(|end| self.set(end, GAP));
        (0..length)
            .map(|i| start + i * step)
            .for_each(|place| self.set(place, self.squares[place] | closed(axis)));
    }

    /// Whether the tile is alone along `axis`, or in a word.
    pub(super) fn reads_well(&self, mut place: Place, axis: Axis) -> bool {
        if !self.has_neighbour(place, axis) {
            return true;
        }
        while self.letter(place - self.step(axis)).is_some() {
            place -= self.step(axis);
        }
        let run: smallvec::SmallVec<[Letter; 16]> = (0..)
            .map_while(|i| self.letter(place + i * self.step(axis)))
            .collect();
        self.words.problem.words.contains(&run)
    }

    pub(super) fn layout(&self) -> Layout {
        let places = self
            .tiles
            .iter()
            .chain(self.fixed.iter().filter(|&&place| self.is_adrift(place)));
        let laid = |place: Place| {
            Some(Laid {
                letter: self.letter(place)?,
                blank: self.squares[place] & BLANK != 0,
            })
        };
        places
            .filter_map(|&place| Some((self.cell(place), laid(place)?)))
            .collect()
    }

    /// The tiles as they lie, if they obey every rule but the one about using them all.
    pub(super) fn solution(&self) -> Option<Layout> {
        let mut slots = self.tiles.iter().rev().cartesian_product(Axis::BOTH);
        if !slots.all(|(&place, axis)| !self.is_open(place, axis) || self.reads_well(place, axis))
            || self.adrift > 0
        {
            return None;
        }
        Some(self.layout()).filter(|layout| self.words.problem.allows_words_of(layout))
    }
}
