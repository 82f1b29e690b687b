//! What a branch of a tree has settled about a grid: some tiles, some cells that stay empty, and
//! some runs that are final.

use tilesat_model::{Cell, Objective};

use super::vocabulary::{Letter, NumberedHand, Spelling};

/// 0 is across, and 1 is down.
pub(super) type Axis = usize;
pub(super) const AXES: [Axis; 2] = [0, 1];

/// The index of a cell in the table's array.
pub(super) type Spot = usize;

#[derive(Clone, Copy, Default)]
struct Contents {
    letter: Option<u16>,
    /// It lies at the end of a final run, and so stays empty.
    is_gap: bool,
    /// For each axis, whether the run through this tile is final.
    is_settled: [bool; 2],
}

struct LaidTile {
    spot: Spot,
    letter: Letter,
    is_blank: bool,
    /// The top left and the bottom right of this tile and those before it.
    corners: (Cell, Cell),
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    tiles: usize,
    changes: usize,
}

pub(super) struct Table<'a> {
    hand: &'a NumberedHand<'a>,
    /// The array is a square around `centre`, wider than any word through any tile can reach.
    radius: usize,
    centre: Cell,
    contents: Vec<Contents>,
    /// Each spot that was changed, and what it held before.
    changes: Vec<(Spot, Contents)>,
    tiles: Vec<LaidTile>,
    /// For each letter, its tiles that are not laid.
    pub rack: Vec<usize>,
    pub blanks: usize,
}

impl<'a> Table<'a> {
    /// The table with the fixed tiles on it.
    pub fn new(hand: &'a NumberedHand<'a>) -> Result<Self, &'static str> {
        let size = hand.hand.tiles.len();
        let centre = hand.fixed.first().map_or((0, 0), |tile| tile.cell);
        let distance = |(row, column): Cell| row.abs_diff(centre.0).max(column.abs_diff(centre.1));
        let distances = hand.fixed.iter().map(|tile| distance(tile.cell) as usize);
        let farthest = distances.max().unwrap_or(0);
        if farthest > size {
            return Err("the fixed tiles are too far apart for a tree");
        }

        let longest = hand.words.first().map_or(0, |word| word.letters.len());
        let radius = farthest + size + longest + 2;
        let mut table = Self {
            hand,
            radius,
            centre,
            contents: vec![Contents::default(); (2 * radius + 1).pow(2)],
            changes: Vec::new(),
            tiles: Vec::new(),
            rack: hand.tiles.clone(),
            blanks: hand.blanks,
        };

        for tile in &hand.fixed {
            let spot = table
                .spot(tile.cell)
                .ok_or("a fixed tile is off the table")?;
            let is_blank = tile.is_blank || table.rack[tile.letter] == 0;
            if !table.put(spot, tile.letter, is_blank) {
                return Err("the fixed tiles break a rule by themselves, which no tree shows");
            }
        }
        Ok(table)
    }

    pub fn centre(&self) -> Spot {
        self.contents.len() / 2
    }

    pub fn stride(&self, axis: Axis) -> usize {
        [1, 2 * self.radius + 1][axis]
    }

    pub fn spot(&self, (row, column): Cell) -> Option<Spot> {
        let (centre_row, centre_column) = self.centre;
        let place = |index: i32, centre: i32| {
            let place = i64::from(index) - i64::from(centre) + self.radius as i64;
            usize::try_from(place)
                .ok()
                .filter(|&place| place <= 2 * self.radius)
        };
        Some(place(row, centre_row)? * self.stride(1) + place(column, centre_column)?)
    }

    fn cell(&self, spot: Spot) -> Cell {
        let (centre_row, centre_column) = self.centre;
        let side = self.stride(1);
        let from_centre = |place: usize| place as i32 - self.radius as i32;
        (
            centre_row + from_centre(spot / side),
            centre_column + from_centre(spot % side),
        )
    }

    pub fn letter(&self, spot: Spot) -> Option<Letter> {
        self.contents[spot].letter.map(Letter::from)
    }

    /// Each tile's spot and letter.
    pub fn tiles(&self) -> impl Iterator<Item = (Spot, Letter)> {
        self.tiles.iter().map(|tile| (tile.spot, tile.letter))
    }

    /// Each tile's cell and symbol.
    pub fn reading(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.tiles()
            .map(|(spot, letter)| (self.cell(spot), self.hand.symbols[letter].as_str()))
    }

    pub fn tiles_left(&self) -> usize {
        self.rack.iter().sum::<usize>() + self.blanks
    }

    /// Whether a further word can run through a tile along `axis`.
    pub fn is_open(&self, spot: Spot, axis: Axis) -> bool {
        let stride = self.stride(axis);
        let is_between_gaps =
            self.contents[spot - stride].is_gap && self.contents[spot + stride].is_gap;
        !self.contents[spot].is_settled[axis] && !is_between_gaps
    }

    pub fn has_neighbour(&self, spot: Spot, axis: Axis) -> bool {
        let stride = self.stride(axis);
        self.letter(spot - stride)
            .or(self.letter(spot + stride))
            .is_some()
    }

    /// Whether no further word can run through the first tile, or any that is joined to it. No
    /// other tile can then be joined to them.
    pub fn is_sealed(&self) -> bool {
        let mut piece: Vec<Spot> = self.tiles().map(|(spot, _)| spot).take(1).collect();
        let mut visited = 0;

        while let Some(&spot) = piece.get(visited) {
            visited += 1;
            for axis in AXES {
                if self.is_open(spot, axis) {
                    return false;
                }
                for beside in [spot - self.stride(axis), spot + self.stride(axis)] {
                    if self.letter(beside).is_some() && !piece.contains(&beside) {
                        piece.push(beside);
                    }
                }
            }
        }
        true
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tiles: self.tiles.len(),
            changes: self.changes.len(),
        }
    }

    pub fn restore(&mut self, snapshot: Snapshot) {
        for tile in self.tiles.drain(snapshot.tiles..) {
            if tile.is_blank {
                self.blanks += 1;
            } else {
                self.rack[tile.letter] += 1;
            }
        }
        for (spot, before) in self.changes.drain(snapshot.changes..).rev() {
            self.contents[spot] = before;
        }
    }

    /// Makes `word` the final run from `start`, if a solution could have that. Two tiles side by
    /// side must be a pair that `is_pair` knows from some word.
    pub fn lay(
        &mut self,
        word: &Spelling,
        start: Spot,
        axis: Axis,
        is_pair: impl Fn(Letter, Letter) -> bool,
    ) -> bool {
        let stride = self.stride(axis);
        let sideways = self.stride(1 - axis);
        let length = word.letters.len();
        let places = || (start..).step_by(stride).zip(word.letters.iter().copied());

        let fits = |(spot, letter): (Spot, Letter)| {
            if let Some(there) = self.letter(spot) {
                return there == letter;
            }
            !self.contents[spot].is_gap
                && self
                    .letter(spot - sideways)
                    .is_none_or(|before| is_pair(before, letter))
                && self
                    .letter(spot + sideways)
                    .is_none_or(|after| is_pair(letter, after))
        };
        let ends = [start - stride, start + length * stride];
        if ends.iter().any(|&end| self.letter(end).is_some()) || !places().all(fits) {
            return false;
        }

        // A blank could change places with a tile that it copies, so it may wait until those are gone.
        let before = self.snapshot();
        for (spot, letter) in places() {
            if self.letter(spot).is_none() && !self.put(spot, letter, self.rack[letter] == 0) {
                self.restore(before);
                return false;
            }
        }
        self.settle_run(start, length, axis);
        true
    }

    /// Makes the `length` tiles from `start` a final run.
    pub fn settle_run(&mut self, start: Spot, length: usize, axis: Axis) {
        let stride = self.stride(axis);
        self.change(start - stride).is_gap = true;
        self.change(start + length * stride).is_gap = true;

        for position in 0..length {
            self.change(start + position * stride).is_settled[axis] = true;
        }
    }

    fn change(&mut self, spot: Spot) -> &mut Contents {
        self.changes.push((spot, self.contents[spot]));
        &mut self.contents[spot]
    }

    /// Moves a tile from the rack to an empty spot, unless there is no such tile or no room.
    fn put(&mut self, spot: Spot, letter: Letter, is_blank: bool) -> bool {
        let cell @ (row, column) = self.cell(spot);
        let ((top, left), (bottom, right)) =
            self.tiles.last().map_or((cell, cell), |tile| tile.corners);
        let corners = (
            (top.min(row), left.min(column)),
            (bottom.max(row), right.max(column)),
        );

        let is_blank_missing = self.blanks == 0 || !self.hand.blankable[letter];
        if (is_blank && is_blank_missing) || !self.has_room(corners) {
            return false;
        }
        if is_blank {
            self.blanks -= 1;
        } else {
            self.rack[letter] -= 1;
        }

        self.change(spot).letter = Some(letter as u16);
        self.tiles.push(LaidTile {
            spot,
            letter,
            is_blank,
            corners,
        });
        true
    }

    /// A grid may slide into its box, unless it has fixed tiles.
    fn has_room(&self, ((top, left), (bottom, right)): (Cell, Cell)) -> bool {
        let height = bottom.abs_diff(top) + 1;
        let width = right.abs_diff(left) + 1;

        let is_in_box = self.hand.hand.bounds.is_none_or(|size| {
            if self.hand.fixed.is_empty() {
                return height <= size.rows && width <= size.columns;
            }
            top >= 0 && left >= 0 && (bottom as u32) < size.rows && (right as u32) < size.columns
        });
        let area = height as usize * width as usize;
        is_in_box
            && self
                .hand
                .bound(Objective::Area)
                .is_none_or(|most| area <= most)
    }
}
