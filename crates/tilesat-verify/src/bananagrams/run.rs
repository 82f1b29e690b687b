//! The runs of a grid, which must be words.

use std::fmt;

use tilesat_model::{Cell, Grid};

/// A maximal line of two or more tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Its first cell.
    pub start: Cell,
    /// Whether it reads downwards.
    pub down: bool,
    /// What its tiles read as.
    pub symbols: Vec<String>,
}

impl Run {
    /// `across` or `down`.
    pub fn direction(&self) -> &'static str {
        if self.down { "down" } else { "across" }
    }

    /// Its cells, from the first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (row, column) = self.start;
        (0..self.symbols.len() as i32).map(move |steps| {
            if self.down {
                (row + steps, column)
            } else {
                (row, column + steps)
            }
        })
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.symbols.concat();
        let direction = self.direction();
        write!(f, "\"{text}\" ({direction} from {})", place(&self.start))
    }
}

/// A cell in a message, counted from 1 as a reader of the grid does.
pub(super) fn place(&(row, column): &Cell) -> String {
    let row = i64::from(row) + 1;
    let column = i64::from(column) + 1;
    format!("row {row}, column {column}")
}

/// Every run of a grid: those across in reading order, then those down.
pub fn runs(grid: &Grid) -> Vec<Run> {
    let mut runs = Vec::new();
    for down in [false, true] {
        let step = |(row, column): Cell, steps: i32| {
            if down {
                (row + steps, column)
            } else {
                (row, column + steps)
            }
        };

        for &start in grid.tiles.keys() {
            if grid.tiles.contains_key(&step(start, -1)) {
                continue;
            }

            let tiles = (0..).map_while(|steps| grid.tiles.get(&step(start, steps)));
            let symbols: Vec<String> = tiles.map(|tile| tile.symbol.clone()).collect();
            if symbols.len() > 1 {
                runs.push(Run {
                    start,
                    down,
                    symbols,
                });
            }
        }
    }
    runs
}
