//! The board on which searches place tiles and lift them again.
//!
//! It is a flat array, with a margin so wide that no word reaches an edge. Every change goes on a
//! trail, as in a SAT solver, and backtracking pops the trail. The board knows no word list and no
//! rack: whoever puts a tile down has checked that it may.

use rand::Rng;
use smallvec::SmallVec;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Laid, Layout, Letter};

use super::clauses::Content;

/// The index of a cell on a board.
pub(super) type Square = usize;

// What a square holds is a plain `u32`, so that a new board is zeroed memory, which costs nothing
// until it is touched. These are its fields.

/// The tile's letter plus one, or zero if there is no tile.
const LETTER: u32 = 0xffff;
/// The tile is a blank.
const BLANK: u32 = 1 << 16;
/// The square is at the end of a closed run, and must stay empty.
const GAP: u32 = 1 << 17;
/// The tile was there before the search began.
const FIXED: u32 = 1 << 18;
/// The tile is fixed, and no word has yet connected it to the rest.
const DETACHED: u32 = 1 << 19;
/// The tile's run across is final. The next bit says the same of its run down.
const CLOSED_ACROSS: u32 = 1 << 20;

#[inline]
fn closed_flag(axis: Axis) -> u32 {
    CLOSED_ACROSS << axis as u32
}

#[inline]
fn letter_field(letter: Letter) -> u32 {
    u32::from(letter) + 1
}

pub(super) fn random_axis(rng: &mut impl Rng) -> Axis {
    Axis::BOTH[rng.random_range(0..Axis::BOTH.len())]
}

/// A tile, and an axis along which a word could run through it.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub square: Square,
    pub axis: Axis,
}

/// A state of the board to come back to.
#[derive(Clone, Copy)]
pub(super) struct BoardMark {
    trail: usize,
    connected: usize,
}

struct TrailEntry {
    square: Square,
    previous: u32,
}

pub(super) struct TileBoard {
    side: usize,
    pub centre_cell: Cell,
    squares: Vec<u32>,
    trail: Vec<TrailEntry>,
    /// Every tile that is not detached, in order of arrival.
    connected: Vec<Square>,
    fixed: Vec<Square>,
}

impl TileBoard {
    /// The side of a board for tiles within `reach` of the centre, and any word through them.
    pub fn side_for(reach: usize, longest_word: usize) -> usize {
        // Searches also look at the squares beside a word and beyond its ends.
        const MARGIN: usize = 2;
        2 * (reach + longest_word + MARGIN) + 1
    }

    /// An empty board. Its `side` must be odd.
    pub fn new(side: usize, centre_cell: Cell) -> Self {
        Self {
            side,
            centre_cell,
            squares: vec![0; side * side],
            trail: Vec::new(),
            connected: Vec::new(),
            fixed: Vec::new(),
        }
    }

    #[inline]
    pub fn centre(&self) -> Square {
        self.squares.len() / 2
    }

    /// The difference between neighbouring squares along `axis`.
    #[inline]
    pub fn stride(&self, axis: Axis) -> usize {
        match axis {
            Axis::Across => 1,
            Axis::Down => self.side,
        }
    }

    /// Where a word starts if its letter at `position` lies on `anchor`.
    #[inline]
    pub fn start_of(&self, anchor: Anchor, position: usize) -> Square {
        anchor.square - position * self.stride(anchor.axis)
    }

    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        let (centre_row, centre_column) = self.centre_cell;
        let from_centre = |index: usize| index as i32 - (self.side / 2) as i32;
        (
            centre_row + from_centre(square / self.side),
            centre_column + from_centre(square % self.side),
        )
    }

    pub fn square(&self, (row, column): Cell) -> Square {
        let (centre_row, centre_column) = self.centre_cell;
        let down = (row - centre_row) as isize;
        let right = (column - centre_column) as isize;
        self.centre()
            .wrapping_add_signed(down * self.side as isize + right)
    }

    /// What is settled about a cell, which may be beyond the board and so out of any word's reach.
    pub fn content(&self, cell: Cell) -> Content {
        let (row, column) = cell;
        let (centre_row, centre_column) = self.centre_cell;
        if row.abs_diff(centre_row).max(column.abs_diff(centre_column)) as usize > self.side / 2 {
            return Content::Empty;
        }

        let square = self.square(cell);
        match self.letter(square) {
            Some(letter) => Content::Letter(letter),
            None if self.is_free(square) => Content::Open,
            None => Content::Empty,
        }
    }

    #[inline]
    pub fn letter(&self, square: Square) -> Option<Letter> {
        ((self.squares[square] & LETTER) as Letter).checked_sub(1)
    }

    #[inline]
    pub fn tile(&self, square: Square) -> Option<Laid> {
        Some(Laid {
            letter: self.letter(square)?,
            blank: self.has(square, BLANK),
        })
    }

    #[inline]
    fn has(&self, square: Square, field: u32) -> bool {
        self.squares[square] & field != 0
    }

    /// Whether the square is empty, and may take a tile.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.squares[square] == 0
    }

    #[inline]
    pub fn is_fixed(&self, square: Square) -> bool {
        self.has(square, FIXED)
    }

    #[inline]
    pub fn is_detached(&self, square: Square) -> bool {
        self.has(square, DETACHED)
    }

    /// Whether the tile's run along `axis` is final.
    #[inline]
    pub fn is_closed(&self, square: Square, axis: Axis) -> bool {
        self.has(square, closed_flag(axis))
    }

    /// Whether the tile's run along `axis` is neither closed nor between two gaps.
    #[inline]
    pub fn is_open(&self, square: Square, axis: Axis) -> bool {
        let stride = self.stride(axis);
        let on_both_sides = self.squares[square - stride] & self.squares[square + stride];
        !self.is_closed(square, axis) && on_both_sides & GAP == 0
    }

    /// Whether the square has an ordinary tile of `letter`, which is closed only across `axis`.
    #[inline]
    pub fn can_cross(&self, square: Square, letter: Letter, axis: Axis) -> bool {
        self.squares[square] == letter_field(letter) | closed_flag(axis.other())
    }

    #[inline]
    pub fn has_neighbour(&self, square: Square, axis: Axis) -> bool {
        !self.has_empty_ends(square, 1, axis)
    }

    /// Whether no tile lies just before or just after the `length` squares from `start`.
    #[inline]
    pub fn has_empty_ends(&self, start: Square, length: usize, axis: Axis) -> bool {
        let stride = self.stride(axis);
        let on_either_end = self.squares[start - stride] | self.squares[start + length * stride];
        on_either_end & LETTER == 0
    }

    /// Whether `is_pair` accepts `letter` on this square with each of its neighbours along `axis`.
    #[inline]
    pub fn pairs_with_neighbours(
        &self,
        square: Square,
        letter: Letter,
        axis: Axis,
        is_pair: impl Fn(Letter, Letter) -> bool,
    ) -> bool {
        let stride = self.stride(axis);
        self.letter(square - stride)
            .is_none_or(|before| is_pair(before, letter))
            && self
                .letter(square + stride)
                .is_none_or(|after| is_pair(letter, after))
    }

    /// The letters of each run of two or more tiles whose first tile `is_wanted`.
    pub fn runs(&self, is_wanted: impl Fn(Square, Axis) -> bool) -> Vec<SmallVec<[Letter; 16]>> {
        let mut runs = Vec::new();
        for square in self.tiles() {
            for axis in Axis::BOTH {
                let stride = self.stride(axis);
                let begins_a_run =
                    self.has(square + stride, LETTER) && !self.has(square - stride, LETTER);
                if begins_a_run && is_wanted(square, axis) {
                    runs.push(self.run_through(square, axis));
                }
            }
        }
        runs
    }

    /// The letters of the run along `axis` through a tile.
    #[inline]
    pub fn run_through(&self, square: Square, axis: Axis) -> SmallVec<[Letter; 16]> {
        let stride = self.stride(axis);
        let mut start = square;
        while self.has(start - stride, LETTER) {
            start -= stride;
        }

        (0..)
            .map_while(|position| self.letter(start + position * stride))
            .collect()
    }

    /// The tiles that are not detached, in order of arrival.
    #[inline]
    pub fn connected(&self) -> &[Square] {
        &self.connected
    }

    #[inline]
    pub fn connected_since(&self, mark: BoardMark) -> &[Square] {
        &self.connected[mark.connected..]
    }

    pub fn fixed_count(&self) -> usize {
        self.fixed.len()
    }

    /// The connected tiles, and then the detached ones.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = Square> {
        let detached = self.fixed.iter().filter(|&&tile| self.is_detached(tile));
        self.connected.iter().chain(detached).copied()
    }

    pub fn layout(&self) -> Layout {
        self.tiles()
            .filter_map(|square| Some((self.cell(square), self.tile(square)?)))
            .collect()
    }

    #[inline]
    fn set(&mut self, square: Square, contents: u32) {
        let previous = std::mem::replace(&mut self.squares[square], contents);
        self.trail.push(TrailEntry { square, previous });
    }

    /// Puts a tile on a free square.
    #[inline]
    pub fn put(&mut self, square: Square, tile: Laid) {
        let blank_flag = if tile.blank { BLANK } else { 0 };
        self.set(square, letter_field(tile.letter) | blank_flag);
        self.connected.push(square);
    }

    /// Fixes the tiles that are on the board, and detaches all but the one at the centre.
    pub fn fix_tiles(&mut self) {
        self.fixed = std::mem::take(&mut self.connected);
        for &square in &self.fixed {
            self.squares[square] |= FIXED;
            if square == self.centre() {
                self.connected.push(square);
            } else {
                self.squares[square] |= DETACHED;
            }
        }
    }

    /// Notes that a word has reached a detached tile.
    #[inline]
    pub fn connect(&mut self, square: Square) {
        self.set(square, self.squares[square] & !DETACHED);
        self.connected.push(square);
    }

    /// Makes the `length` tiles from `start` a final run. Its ends must be empty.
    #[inline]
    pub fn close_run(&mut self, start: Square, length: usize, axis: Axis) {
        let stride = self.stride(axis);
        self.set(start - stride, GAP);
        self.set(start + length * stride, GAP);

        for position in 0..length {
            let square = start + position * stride;
            self.set(square, self.squares[square] | closed_flag(axis));
        }
    }

    #[inline]
    pub fn mark(&self) -> BoardMark {
        BoardMark {
            trail: self.trail.len(),
            connected: self.connected.len(),
        }
    }

    /// Takes back every change since `mark`.
    #[inline]
    pub fn undo(&mut self, mark: BoardMark) {
        for entry in self.trail[mark.trail..].iter().rev() {
            self.squares[entry.square] = entry.previous;
        }
        self.trail.truncate(mark.trail);
        self.connected.truncate(mark.connected);
    }
}
