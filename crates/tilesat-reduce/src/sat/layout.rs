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
    /// Each pattern, after the row and column of its top left tile.
    parts: Vec<(usize, usize, Pattern)>,
}

impl Gadget {
    /// The row, column and value of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize, u16)> {
        self.parts.iter().flat_map(|&(top, left, pattern)| {
            let rows = (top..).zip(pattern);
            rows.flat_map(move |(row, values)| {
                (left..)
                    .zip(*values)
                    .map(move |(column, &value)| (row, column, value))
            })
        })
    }
}

/// The exponent of the filler tile of a cell: a checkerboard of 2 and 4, which shifts by two cells never merge.
pub fn lattice(row: usize, column: usize) -> u8 {
    1 + ((row + column) % 2) as u8
}

/// The height and width of the board for `n` variables and `m` clauses.
pub(super) fn dimensions(n: u128, m: u128) -> (u128, u128) {
    (7 * n + 3, 14 * n + 10 * m + 16)
}

/// The geometry of a formula's board.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// The number of variables, at least 1.
    pub(super) n: usize,
    pub(super) clauses: &'a [Vec<i32>],
}

impl Layout<'_> {
    /// The height and width of the board.
    fn size(&self) -> (usize, usize) {
        let (rows, columns) = dimensions(self.n as u128, self.clauses.len() as u128);
        (rows as usize, columns as usize)
    }

    /// The number of bands: one for each variable, and one if the formula has none.
    pub fn bands(&self) -> usize {
        self.n
    }

    /// The upper of the two rows that variable `i` shifts. The first variable is lowest.
    pub fn band(&self, i: usize) -> usize {
        5 * self.n - 3 * i
    }

    /// The left of the two columns that clause `j` shifts.
    pub fn shaft(&self, j: usize) -> usize {
        self.margin() + 3 * self.n + 8 + 6 * j
    }

    /// The width of the lattice on either side, which keeps the gadgets clear of the holes that firing opens.
    pub fn margin(&self) -> usize {
        4 * self.n + 2 * self.clauses.len() + 2
    }

    /// The height of the lattice above and below.
    pub fn top(&self) -> usize {
        2 * self.n
    }

    /// Every gadget. Where two share a cell, they agree on its tile.
    pub fn gadgets(&self) -> impl Iterator<Item = Gadget> {
        let variables = (0..self.n).flat_map(|i| self.variable(i));
        let clauses = (0..self.clauses.len()).flat_map(|j| self.clause(j));
        variables.chain(clauses).chain(self.key_and_lock())
    }

    pub(super) fn board(&self) -> Board {
        let (rows, columns) = self.size();
        let mut exponents: Vec<u8> = (0..rows)
            .flat_map(|r| (0..columns).map(move |c| lattice(r, c)))
            .collect();
        for gadget in self.gadgets() {
            gadget.tiles().for_each(|(row, column, value)| {
                exponents[row * columns + column] = value.ilog2() as u8
            });
        }
        Board {
            rows,
            columns,
            exponents,
            ..Board::default()
        }
    }

    /// A displacer at each end of the band, and a connector further in.
    fn variable(&self, i: usize) -> impl Iterator<Item = Gadget> {
        let b = self.band(i);
        // Only the first variable starts active. The other cores wait above their bands for a connector.
        let core_row = if i == 0 { b } else { b - 2 };
        let left = self.margin() + 1 + 3 * i;
        let right = self.size().1 - 2 - left;
        [(left, left + 3, left + 5), (right, right - 3, right - 5)]
            .into_iter()
            .flat_map(move |(c, caps, spare)| {
                let displacer = vec![
                    (b, c - 1, LEFT_CAP),
                    (b, c + 2, RIGHT_CAP),
                    (core_row, c, CORE),
                ];
                [
                    Gadget {
                        role: Role::Variable(i),
                        parts: displacer,
                    },
                    upright(Role::Connector(i), LINK, b, caps, spare),
                ]
            })
    }

    /// A head, and below it each literal, its core one shift of the band away from the shaft.
    fn clause(&self, j: usize) -> impl Iterator<Item = Gadget> {
        let s = self.shaft(j);
        let literals = self.clauses[j].iter().unique().map(move |&literal| {
            let i = literal.unsigned_abs() as usize - 1;
            let pattern = if i.is_multiple_of(2) { CORE } else { FLIP };
            let core = if literal > 0 { s - 2 } else { s + 2 };
            upright(
                Role::Literal { clause: j, literal },
                pattern,
                self.band(i),
                s,
                core,
            )
        });
        std::iter::once(Gadget {
            role: Role::Clause(j),
            parts: vec![(self.top(), s, HEAD)],
        })
        .chain(literals)
    }

    fn key_and_lock(&self) -> [Gadget; 2] {
        let (row, column) = (self.top(), self.size().1 - self.margin() - 3);
        [
            Gadget {
                role: Role::Lock,
                parts: vec![(row, column, HALF_TARGET)],
            },
            Gadget {
                role: Role::Key,
                parts: vec![(row + 2, column + 1, HALF_TARGET)],
            },
        ]
    }
}

/// A vertical displacer: caps above and below a band, and a core in the band that is not yet between them.
fn upright(role: Role, pattern: Pattern, band: usize, caps: usize, core: usize) -> Gadget {
    Gadget {
        role,
        parts: vec![
            (band - 1, caps, &pattern[..1]),
            (band + 2, caps, &pattern[1..]),
            (band, core, pattern),
        ],
    }
}
