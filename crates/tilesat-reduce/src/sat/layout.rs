//! Where each gadget stands on the board of a formula.
//!
//! The gadgets follow Abdelkader, Acharya and Dasler, "2048 Without New Tiles Is Still Hard" (FUN 2016).
//! docs/3sat.md explains how they play. Variables and clauses are indexed from 0 here.

use itertools::Itertools;
use tilesat_model::Board;

/// Rows of tile values.
type Pattern = &'static [&'static [u16]];

const CORE: Pattern = &[&[8, 64], &[16, 128]];
const LINK: Pattern = &[&[16, 128], &[32, 256]];
/// The core upside down, so that literals of consecutive variables can share a cap.
const FLIP: Pattern = &[&[16, 128], &[8, 64]];
const LEFT_CAP: Pattern = &[&[8], &[16]];
const RIGHT_CAP: Pattern = &[&[64], &[128]];
const HEAD: Pattern = &[&[256, 512]];
const HALF_TARGET: Pattern = &[&[1024]];

/// What a group of tiles is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One of the two horizontal displacers that set the variable of this index.
    Variable(usize),
    /// One of the two vertical displacers that, once this variable is set, arm the next.
    Connector(usize),
    /// A vertical displacer that is active when its literal is true.
    Literal {
        /// The index of its clause.
        clause: usize,
        /// The literal, as DIMACS writes it.
        literal: i32,
    },
    /// The head of the clause of this index, which drops when a literal fires.
    Clause(usize),
    /// The 1024 that rises once every connector and clause has fired.
    Key,
    /// The 1024 that waits for the key.
    Lock,
}

/// A group of tiles on the starting board.
#[derive(Clone, Debug)]
pub struct Gadget {
    /// What it is for.
    pub role: Role,
    parts: Vec<Part>,
}

/// A pattern, and the cell of its top left tile.
#[derive(Clone, Copy, Debug)]
struct Part {
    top: usize,
    left: usize,
    pattern: Pattern,
}

impl Part {
    fn at(top: usize, left: usize, pattern: Pattern) -> Self {
        Self { top, left, pattern }
    }
}

impl Gadget {
    /// The row, column and value of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize, u16)> {
        let mut tiles = Vec::new();
        for part in &self.parts {
            for (row, values) in (part.top..).zip(part.pattern) {
                for (column, &value) in (part.left..).zip(*values) {
                    tiles.push((row, column, value));
                }
            }
        }
        tiles.into_iter()
    }
}

/// The exponent of the filler tile of a cell: a checkerboard of 2 and 4, which shifts by two cells never merge.
pub fn lattice(row: usize, column: usize) -> u8 {
    1 + ((row + column) % 2) as u8
}

/// The height and width of the board for so many variables and clauses.
pub(super) fn dimensions(variables: u128, clauses: u128) -> (u128, u128) {
    (7 * variables + 3, 14 * variables + 10 * clauses + 16)
}

/// The geometry of a formula's board.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// The number of variables, at least 1.
    pub(super) variables: usize,
    pub(super) clauses: &'a [Vec<i32>],
}

impl Layout<'_> {
    /// The height and width of the board.
    fn size(&self) -> (usize, usize) {
        let (rows, columns) = dimensions(self.variables as u128, self.clauses.len() as u128);
        (rows as usize, columns as usize)
    }

    /// The number of bands: one for each variable, and one if the formula has none.
    pub fn bands(&self) -> usize {
        self.variables
    }

    /// The upper of the two rows that a variable shifts. The first variable is lowest.
    pub fn band(&self, variable: usize) -> usize {
        5 * self.variables - 3 * variable
    }

    /// The left of the two columns that a clause shifts.
    pub fn shaft(&self, clause: usize) -> usize {
        self.margin() + 3 * self.variables + 8 + 6 * clause
    }

    /// The width of the lattice on either side, which keeps the gadgets clear of the holes that firing opens.
    pub fn margin(&self) -> usize {
        4 * self.variables + 2 * self.clauses.len() + 2
    }

    /// The height of the lattice above and below.
    pub fn top(&self) -> usize {
        2 * self.variables
    }

    /// Every gadget. Where two share a cell, they agree on its tile.
    pub fn gadgets(&self) -> impl Iterator<Item = Gadget> {
        let variables = (0..self.variables).flat_map(|variable| self.variable_gadgets(variable));
        let clauses = (0..self.clauses.len()).flat_map(|clause| self.clause_gadgets(clause));
        variables.chain(clauses).chain(self.key_and_lock())
    }

    /// The gadgets, laid over the lattice.
    pub(super) fn board(&self) -> Board {
        let (rows, columns) = self.size();
        let mut exponents = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            exponents.extend((0..columns).map(|column| lattice(row, column)));
        }

        for gadget in self.gadgets() {
            for (row, column, value) in gadget.tiles() {
                exponents[row * columns + column] = value.ilog2() as u8;
            }
        }

        Board {
            rows,
            columns,
            exponents,
            ..Board::default()
        }
    }

    /// A displacer at each end of the band, and a connector further in.
    fn variable_gadgets(&self, variable: usize) -> [Gadget; 4] {
        let band = self.band(variable);
        // Only the first variable starts active. The other cores wait above their bands for a connector.
        let core_row = if variable == 0 { band } else { band - 2 };
        let displacer = |core_column: usize| Gadget {
            role: Role::Variable(variable),
            parts: vec![
                Part::at(band, core_column - 1, LEFT_CAP),
                Part::at(band, core_column + 2, RIGHT_CAP),
                Part::at(core_row, core_column, CORE),
            ],
        };

        let (_, columns) = self.size();
        let left = self.margin() + 1 + 3 * variable;
        let right = columns - 2 - left;
        let connector = Role::Connector(variable);
        [
            displacer(left),
            vertical_displacer(connector, LINK, band, left + 3, left + 5),
            displacer(right),
            vertical_displacer(connector, LINK, band, right - 3, right - 5),
        ]
    }

    /// A head, and below it each literal, its core one shift of the band away from the shaft.
    fn clause_gadgets(&self, clause: usize) -> Vec<Gadget> {
        let shaft = self.shaft(clause);
        let mut gadgets = vec![Gadget {
            role: Role::Clause(clause),
            parts: vec![Part::at(self.top(), shaft, HEAD)],
        }];

        for &literal in self.clauses[clause].iter().unique() {
            let variable = literal.unsigned_abs() as usize - 1;
            let pattern = if variable.is_multiple_of(2) {
                CORE
            } else {
                FLIP
            };
            let core_column = if literal > 0 { shaft - 2 } else { shaft + 2 };
            let role = Role::Literal { clause, literal };
            let band = self.band(variable);
            gadgets.push(vertical_displacer(role, pattern, band, shaft, core_column));
        }
        gadgets
    }

    fn key_and_lock(&self) -> [Gadget; 2] {
        let (_, columns) = self.size();
        let row = self.top();
        let column = columns - self.margin() - 3;
        [
            Gadget {
                role: Role::Lock,
                parts: vec![Part::at(row, column, HALF_TARGET)],
            },
            Gadget {
                role: Role::Key,
                parts: vec![Part::at(row + 2, column + 1, HALF_TARGET)],
            },
        ]
    }
}

/// Caps above and below a band, and a core in the band that is not yet between them.
fn vertical_displacer(
    role: Role,
    core: Pattern,
    band: usize,
    caps_column: usize,
    core_column: usize,
) -> Gadget {
    let (upper_cap, lower_cap) = core.split_at(1);
    Gadget {
        role,
        parts: vec![
            Part::at(band - 1, caps_column, upper_cap),
            Part::at(band + 2, caps_column, lower_cap),
            Part::at(band, core_column, core),
        ],
    }
}
