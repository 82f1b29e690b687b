//! Clauses that leave out a grid and its *twins*: all grids that read the same after a translation
//! or a transposition, whichever tiles they are laid with.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Cell, Grid};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, neighbours};

use super::map::{Face, VariableMap};

/// What the cells of a grid read as.
type Reading = BTreeMap<Cell, Letter>;

/// What the clauses need to know of one formula.
pub(crate) struct TwinExcluder {
    symbols: Vec<String>,
    /// Whether a solution may have more tiles than another.
    may_dump: bool,
    variables: GridVariables,
}

enum GridVariables {
    Cells(BTreeMap<Cell, Face>),
    Links(LinkVariables),
}

struct LinkVariables {
    tiles: Vec<Face>,
    /// next(a, b), after its axis and its tiles.
    links: BTreeMap<(Axis, usize, usize), Lit>,
    /// How many tiles are on the table, if that can vary.
    present: Unary,
}

impl TwinExcluder {
    pub fn new(problem: &Problem, map: &VariableMap, sink: &mut dyn Sink) -> Self {
        let may_dump = problem.may_dump() > 0;

        let variables = match map {
            VariableMap::Cells { cells, .. } => {
                GridVariables::Cells(cells.iter().cloned().collect())
            }
            VariableMap::Links {
                tiles,
                across,
                down,
                ..
            } => {
                let mut links = BTreeMap::new();
                for (axis, listed) in [(Axis::Across, across), (Axis::Down, down)] {
                    links.extend(listed.iter().map(|&(a, b, link)| ((axis, a, b), link)));
                }

                let mut present = Unary::default();
                if may_dump {
                    let each: Vec<Lit> =
                        tiles.iter().map(|face| sink.any_of(face.lits())).collect();
                    present = Unary::count(sink, each, tiles.len());
                }

                GridVariables::Links(LinkVariables {
                    tiles: tiles.clone(),
                    links,
                    present,
                })
            }
        };

        Self {
            symbols: problem.symbols.to_vec(),
            may_dump,
            variables,
        }
    }

    /// No model is `grid`, which must be in one piece, or a twin of it.
    pub fn exclude(&self, grid: &Grid, sink: &mut dyn Sink) {
        let twins = BTreeSet::from([grid.at_origin(), grid.transposed().at_origin()]);

        // No model has a symbol that is not in the alphabet.
        for reading in twins.iter().filter_map(|twin| self.reading(twin)) {
            match &self.variables {
                GridVariables::Cells(faces) => self.exclude_on_cells(faces, &reading, sink),
                GridVariables::Links(variables) => variables.exclude(&reading, sink),
            }
        }
    }

    fn reading(&self, grid: &Grid) -> Option<Reading> {
        let mut reading = Reading::new();
        for (&cell, tile) in &grid.tiles {
            let letter = self.symbols.iter().position(|own| *own == tile.symbol)?;
            reading.insert(cell, letter as Letter);
        }
        Some(reading)
    }

    /// For each place of the grid: its cells read so → some other cell holds a tile.
    fn exclude_on_cells(
        &self,
        faces: &BTreeMap<Cell, Face>,
        reading: &Reading,
        sink: &mut dyn Sink,
    ) {
        let Some(&(first_row, first_column)) = reading.keys().next() else {
            sink.clause(faces.values().flat_map(Face::lits));
            return;
        };

        // A larger grid is connected too, and so has a tile right beside these.
        let mut border = BTreeSet::new();
        if self.may_dump {
            border.extend(reading.keys().copied().flat_map(neighbours));
            border.retain(|cell| !reading.contains_key(cell));
        }

        for &(top, left) in faces.keys() {
            let face_at = |&(row, column): &Cell| {
                faces.get(&(row - first_row + top, column - first_column + left))
            };
            let reads = |(cell, &letter): (&Cell, &Letter)| {
                face_at(cell).map_or(Lit::FALSE, |face| face.reads(letter))
            };

            let other_tiles = border.iter().filter_map(face_at).flat_map(Face::lits);
            sink.implies_any(reading.iter().map(reads), other_tiles);
        }
    }
}

impl LinkVariables {
    /// Some tile is the root of a spanning tree of the grid → more tiles than those are present.
    fn exclude(&self, reading: &Reading, sink: &mut dyn Sink) {
        let has_more_tiles = self.present.at_least(reading.len() + 1);
        let Some(&root) = reading.keys().next() else {
            sink.clause([has_more_tiles]);
            return;
        };

        let mut visited = BTreeSet::from([root]);
        for is_root in self.roots_of_subtree(root, reading, &mut visited, sink) {
            sink.implies(is_root, has_more_tiles);
        }
    }

    /// For each tile t: it reads as `cell` does, and for each child of `cell`, it is linked to the
    /// root of that child's subtree.
    fn roots_of_subtree(
        &self,
        cell: Cell,
        reading: &Reading,
        visited: &mut BTreeSet<Cell>,
        sink: &mut dyn Sink,
    ) -> Vec<Lit> {
        let reads = |face: &Face| vec![face.reads(reading[&cell])];
        let mut conditions: Vec<Vec<Lit>> = self.tiles.iter().map(reads).collect();

        for (axis, step) in itertools::iproduct!(Axis::BOTH, [-1, 1]) {
            let child = axis.step(cell, step);
            if !reading.contains_key(&child) || !visited.insert(child) {
                continue;
            }
            let child_roots = self.roots_of_subtree(child, reading, visited, sink);

            for (tile, conditions) in conditions.iter_mut().enumerate() {
                if conditions.contains(&Lit::FALSE) {
                    continue;
                }

                let mut ways = Vec::new();
                for (other, &is_root) in child_roots.iter().enumerate() {
                    let (a, b) = if step > 0 {
                        (tile, other)
                    } else {
                        (other, tile)
                    };
                    if let Some(&link) = self.links.get(&(axis, a, b)) {
                        ways.push(sink.all_of([link, is_root]));
                    }
                }
                conditions.push(sink.any_of(ways));
            }
        }

        conditions
            .into_iter()
            .map(|conditions| sink.all_of(conditions))
            .collect()
    }
}
