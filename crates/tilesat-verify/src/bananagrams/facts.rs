//! Which of the names in a hand's clauses a grid makes true.

use std::collections::BTreeSet;

use tilesat_model::{BoxSize, Cell, Count, Grid, Name, Pattern, Word, WordPart};

use super::Run;
use crate::clauses::{admits, holds};

pub(super) struct Facts<'a> {
    pub grid: &'a Grid,
    pub runs: &'a [Run],
    /// What a wildcard over cells ranges over.
    pub bounds: Option<BoxSize>,
}

impl Facts<'_> {
    pub fn is_true(&self, name: &Name) -> bool {
        let count = Count::of(name);
        let patterns = &count.patterns;

        let is_counted = |run: &&Run| patterns.iter().any(|pattern| matches(pattern, run));
        let runs = self.runs.iter().filter(is_counted).count();

        // A cell is empty or reads as one symbol, so it has one true name.
        let cells: BTreeSet<Cell> = patterns
            .iter()
            .flat_map(|pattern| self.matching_cells(pattern))
            .collect();

        holds(&count, runs + cells.len())
    }

    fn matching_cells(&self, pattern: &Pattern) -> Vec<Cell> {
        let symbol_at = |cell: &Cell| self.grid.tiles.get(cell).map(|tile| &tile.symbol);

        match pattern {
            Pattern::Tile {
                row,
                column,
                symbol,
            } => {
                let reads_so = |cell: &Cell| {
                    symbol_at(cell).is_some_and(|actual| admits(symbol.as_ref(), actual))
                };
                self.cells(*row, *column).filter(reads_so).collect()
            }
            Pattern::Empty { row, column } => {
                let is_empty = |cell: &Cell| symbol_at(cell).is_none();
                self.cells(*row, *column).filter(is_empty).collect()
            }
            _ => Vec::new(),
        }
    }

    fn cells(&self, row: Option<i32>, column: Option<i32>) -> impl Iterator<Item = Cell> {
        let (rows, columns) = self.bounds.map_or((0, 0), |size| (size.rows, size.columns));
        let range =
            |index: Option<i32>, side: u32| index.map_or(0..side as i32, |index| index..index + 1);

        range(row, rows)
            .flat_map(move |row| range(column, columns).map(move |column| (row, column)))
    }
}

fn matches(pattern: &Pattern, run: &Run) -> bool {
    match pattern {
        Pattern::Word(Word::Text(text)) => run.symbols.concat() == *text,
        Pattern::Word(Word::Symbols(symbols)) => run.symbols == *symbols,
        Pattern::WordLike(parts) => can_be_cut_into(&run.symbols, parts),
        _ => false,
    }
}

/// Whether the tiles can be cut into one piece for each of the parts.
fn can_be_cut_into(tiles: &[String], parts: &[WordPart]) -> bool {
    // The places at which the pieces for the parts so far can end.
    let mut ends = vec![0];

    for part in parts {
        let can_end_at = |end: &usize| {
            let mut starts = ends.iter().filter(|&start| start <= end);
            starts.any(|&start| fits(&tiles[start..*end], part))
        };
        ends = (0..=tiles.len()).filter(can_end_at).collect();
    }
    ends.contains(&tiles.len())
}

fn fits(piece: &[String], part: &WordPart) -> bool {
    match part {
        WordPart::Text(text) => piece.concat() == *text,
        WordPart::Symbol(symbol) => matches!(piece, [only] if only == symbol),
        WordPart::AnyTile => piece.len() == 1,
        WordPart::AnyTiles => true,
    }
}
