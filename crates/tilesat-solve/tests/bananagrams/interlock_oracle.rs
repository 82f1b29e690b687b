//! Brute force for a few words to interlock, which have too many letters for polyominoes: every
//! way to put each word down near the first, judged by the verifier.

use itertools::{Itertools, iproduct};
use tilesat_model::{Cell, Grid, Hand, Tile};
use tilesat_verify::VerifiedGrid;

/// No larger grid is tried.
pub const MOST_AREA: u64 = 20;

/// The least area of any solution.
pub fn least_area(hand: &Hand) -> Option<u64> {
    let words = hand.words.texts().collect_vec();
    let letters = hand.tiles.len();
    let mut placer = WordPlacer {
        reach: letters as i32 - 3,
        most_tiles: letters - (words.len() - 1),
        tiles: Vec::new(),
        grids: Vec::new(),
    };
    placer.place(&words);

    let smallest_first = placer.grids.into_iter().sorted_by_key(Grid::area);
    smallest_first
        .filter(|grid| grid.area() <= MOST_AREA)
        .find_map(|grid| VerifiedGrid::new(hand, grid).ok())
        .map(|solution| solution.grid().area())
}

struct WordPlacer {
    /// How many rows or columns a word may start from where the first does.
    reach: i32,
    /// It takes n − 1 crossings to connect n words, and each crossing saves a tile.
    most_tiles: usize,
    tiles: Vec<(Cell, char)>,
    grids: Vec<Grid>,
}

impl WordPlacer {
    /// Adds the remaining words in every way, and collects the grids.
    fn place(&mut self, words: &[&str]) {
        let [word, later_words @ ..] = words else {
            if self.tiles.len() <= self.most_tiles {
                let tiles = self.tiles.iter();
                let grid = tiles.map(|&(cell, letter)| (cell, Tile::new(letter)));
                self.grids.push(grid.collect());
            }
            return;
        };

        let old_tiles = self.tiles.len();
        let reach = if old_tiles == 0 { 0 } else { self.reach };
        for start in iproduct!(-reach..=reach, -reach..=reach) {
            for direction in [(0, 1), (1, 0)] {
                if self.put(word, start, direction) {
                    self.place(later_words);
                }
                self.tiles.truncate(old_tiles);
            }
        }
    }

    /// Adds the tiles of a word. Returns false if another letter is in its way.
    fn put(&mut self, word: &str, (row, column): Cell, (down, right): Cell) -> bool {
        for (steps, letter) in (0..).zip(word.chars()) {
            let cell = (row + steps * down, column + steps * right);
            match self.tiles.iter().find(|&&(other, _)| other == cell) {
                Some(&(_, there)) if there != letter => return false,
                Some(_) => {}
                None => self.tiles.push((cell, letter)),
            }
        }
        true
    }
}
