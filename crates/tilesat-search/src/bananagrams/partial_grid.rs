//! A grid that is being built from a rack: the state of the dives and of the exhaustive search.

use super::clauses::{Content, Forced};
use itertools::Itertools;
use tilesat_prepare::bananagrams::{Axis, Extent, Laid, Layout, Letter, Lexicon, Rack, Room};

use super::board::{BoardMark, Square, TileBoard};
use super::words::SearchWords;

/// A state of the grid to come back to.
#[derive(Clone, Copy)]
pub(super) struct GridMark {
    board: BoardMark,
    detached: usize,
    extent: Option<Extent>,
}

pub(super) struct PartialGrid<'a> {
    words: &'a SearchWords<'a>,
    pub board: TileBoard,
    /// The tiles that are not on the board.
    pub rack: Rack,
    /// How many fixed tiles no word has yet connected to the rest.
    pub detached: usize,
    room: Option<Room>,
    /// The box around the tiles. It is kept only if there is a room to compare it with.
    extent: Option<Extent>,
}

impl<'a> PartialGrid<'a> {
    /// A grid of the fixed tiles, unless the hand lacks them or they overflow the room.
    pub fn new(words: &'a SearchWords<'a>) -> Option<Self> {
        let problem = words.problem;
        let side = TileBoard::side_for(problem.size(), problem.words.longest());
        let first_fixed_cell = problem.fixed.keys().next().copied();
        let is_anchored = first_fixed_cell.is_some() || problem.hand.names_a_cell();
        let room = Room::new(problem, is_anchored);

        let mut grid = Self {
            words,
            board: TileBoard::new(side, first_fixed_cell.unwrap_or_default()),
            rack: problem.rack.clone(),
            detached: 0,
            room: problem.has_geometry().then_some(room),
            extent: None,
        };

        // Those that must be blanks go first, before another tile can take their blank.
        for (&cell, given) in problem.fixed.iter().sorted_by_key(|(_, tile)| !tile.blank) {
            let square = grid.board.square(cell);
            let wanted = Laid {
                letter: given.letter?,
                blank: given.blank,
            };
            if !grid.put(square, wanted) {
                return None;
            }
        }
        grid.board.fix_tiles();
        grid.detached = grid.board.fixed_count() - grid.board.connected().len();

        Some(grid)
    }

    /// Keeps the tiles to a square, unless the rules say where they go. No word may be laid yet.
    pub fn keep_to_square(&mut self, side: usize) {
        let problem = self.words.problem;
        if !problem.has_geometry() {
            self.room = Some(Room::floating(problem).or_square(side));
        }
    }

    #[inline]
    pub fn mark(&self) -> GridMark {
        GridMark {
            board: self.board.mark(),
            detached: self.detached,
            extent: self.extent,
        }
    }

    /// Takes back every change since `mark`, and returns the tiles to the rack.
    pub fn undo(&mut self, mark: GridMark) {
        for &square in self.board.connected_since(mark.board) {
            if !self.board.is_fixed(square)
                && let Some(tile) = self.board.tile(square)
            {
                *self.rack.count_mut(tile.kind()) += 1;
            }
        }

        self.board.undo(mark.board);
        self.detached = mark.detached;
        self.extent = mark.extent;
    }

    /// Makes `word` the whole run from `start`. Returns false, with nothing changed, if it cannot.
    pub fn lay(&mut self, word: &[Letter], start: Square, axis: Axis) -> bool {
        if !self.fits(word, start, axis) {
            return false;
        }

        let mark = self.mark();
        let stride = self.board.stride(axis);
        for (position, &letter) in word.iter().enumerate() {
            let square = start + position * stride;
            let wanted = Laid {
                letter,
                blank: false,
            };

            if self.board.is_detached(square) {
                self.board.connect(square);
                self.detached -= 1;
            } else if self.board.is_free(square) && !self.put(square, wanted) {
                self.undo(mark);
                return false;
            }
        }
        true
    }

    /// Whether `word` agrees with the tiles under it, and forms only pairs that some word has with
    /// the tiles beside it.
    #[inline]
    fn fits(&self, word: &[Letter], start: Square, axis: Axis) -> bool {
        let board = &self.board;
        let stride = board.stride(axis);
        let is_pair = |first, second| self.words.has_pair(first, second);

        let fits_square = |(position, &letter): (usize, &Letter)| {
            let square = start + position * stride;
            match board.letter(square) {
                Some(there) => there == letter,
                None => {
                    board.is_free(square)
                        && board.pairs_with_neighbours(square, letter, axis.other(), is_pair)
                }
            }
        };
        board.has_empty_ends(start, word.len(), axis) && word.iter().enumerate().all(fits_square)
    }

    /// Moves a tile from the rack to the board. Returns false if there is no room or no such tile.
    ///
    /// A blank stands in for an ordinary tile only when none is left. That loses no solution, since
    /// the two could change places.
    fn put(&mut self, square: Square, wanted: Laid) -> bool {
        if !self.extend_to(square) {
            return false;
        }

        let letter = wanted.letter;
        let blank = if !wanted.blank && self.rack.take(Some(letter)) {
            false
        } else if self.words.problem.blankable[usize::from(letter)] && self.rack.take(None) {
            true
        } else {
            return false;
        };

        self.board.put(square, Laid { letter, blank });
        true
    }

    /// Grows the extent to hold `square`. Returns false if that would overflow the room.
    #[inline]
    fn extend_to(&mut self, square: Square) -> bool {
        let Some(room) = &self.room else {
            return true;
        };

        let cell = self.board.cell(square);
        let extent = match self.extent {
            Some(extent) => extent.with(cell),
            None => Extent::of(cell),
        };
        if !room.holds(extent) {
            return false;
        }

        self.extent = Some(extent);
        true
    }

    /// Whether the tile is alone along `axis`, or in a word.
    pub fn is_valid_run(&self, square: Square, axis: Axis) -> bool {
        if !self.board.has_neighbour(square, axis) {
            return true;
        }

        let run = self.board.run_through(square, axis);
        self.words.problem.words.contains(&run)
    }

    /// Takes from `usable` the words that the clauses now bar. Returns false if they cannot hold in
    /// any grid that keeps the closed runs, and takes its other words from `usable`.
    pub fn propagate_clauses(&self, usable: &mut Vec<u32>) -> bool {
        let words = self.words;
        if words.clauses.is_idle() {
            return true;
        }

        let board = &self.board;
        let runs = board.runs(|square, axis| board.is_closed(square, axis));
        let may_gain = |counted: &Lexicon| {
            usable
                .iter()
                .any(|&word| counted.contains(words.get(word).letters))
        };
        let Some(forced) = words
            .clauses
            .assess(&runs, |cell| board.content(cell), may_gain)
        else {
            return false;
        };

        usable.retain(|&word| !forced.bars(words.get(word).letters));
        forced.tiles_needed() <= self.rack.size()
    }

    /// What the clauses force if every run stays as it lies, unless they cannot hold then.
    pub fn forced_as_it_lies(&self) -> Option<Forced<'a>> {
        let clauses = &self.words.clauses;
        if clauses.is_idle() {
            return Some(Forced::default());
        }

        let runs = self.board.runs(|_, _| true);
        let forced = clauses.assess(&runs, |cell| self.board.content(cell), |_| true)?;
        (forced.tiles_needed() <= self.rack.size()).then_some(forced)
    }

    /// Whether the clauses hold if no more tiles come.
    fn obeys_clauses(&self) -> bool {
        let content = |cell| match self.board.content(cell) {
            Content::Open => Content::Empty,
            settled => settled,
        };

        let clauses = &self.words.clauses;
        clauses.is_idle()
            || clauses
                .assess(&self.board.runs(|_, _| true), content, |_| false)
                .is_some()
    }

    /// The tiles as they lie, if they obey every rule but the one about using them all.
    pub fn solution(&self) -> Option<Layout> {
        if self.detached > 0 {
            return None;
        }

        // The newest tiles are the likeliest to be in a run that is no word.
        for &square in self.board.connected().iter().rev() {
            for axis in Axis::BOTH {
                if self.board.is_open(square, axis) && !self.is_valid_run(square, axis) {
                    return None;
                }
            }
        }

        let layout = self.board.layout();
        let is_allowed = self.words.problem.allows_words_of(&layout) && self.obeys_clauses();
        is_allowed.then_some(layout)
    }
}
