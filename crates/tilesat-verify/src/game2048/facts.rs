//! Which of the names in a game's clauses a play makes true.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{Board, Clause, Count, Move, Name, Pattern, names};

use crate::clauses::{admits, holds};

/// It watches a play go by. A name about a time that the play does not reach is false.
pub(super) struct Facts<'a> {
    /// The plain names about times still to come, the earliest last.
    pending: Vec<&'a Name>,
    true_names: BTreeSet<&'a Name>,
    /// For each count, how many of its names have been true.
    tallies: BTreeMap<&'a Count, usize>,
    has_ended: bool,
}

impl<'a> Facts<'a> {
    pub fn new(clauses: &'a [Clause]) -> Self {
        let plain_names = names(clauses).filter(|name| name.count().is_none());
        let mut pending: Vec<&Name> = plain_names.collect();
        pending.sort_by_key(|name| Reverse(name.moves()));

        let counts = names(clauses).filter_map(Name::count);
        Self {
            pending,
            true_names: BTreeSet::new(),
            tallies: counts.map(|count| (count, 0)).collect(),
            has_ended: false,
        }
    }

    /// Settles the names about the time at which `moves` have led to `board`.
    pub fn observe(&mut self, board: &Board, moves: &[Move]) {
        if self.has_ended {
            return;
        }

        let is_due = |name: &mut &Name| name.moves() as usize == moves.len();
        while let Some(name) = self.pending.pop_if(is_due) {
            if true_names_among(&Count::of(name).patterns, board, moves) > 0 {
                self.true_names.insert(name);
            }
        }

        for (count, tally) in &mut self.tallies {
            *tally += true_names_among(&count.patterns, board, moves);
        }
    }

    /// Makes all names about later times false.
    pub fn finish(&mut self) {
        self.has_ended = true;
    }

    /// Whether every name is settled.
    pub fn is_finished(&self) -> bool {
        self.has_ended || (self.pending.is_empty() && self.tallies.is_empty())
    }

    pub fn is_true(&self, name: &Name) -> bool {
        match name.count() {
            Some(count) => holds(count, self.tallies[count]),
            None => self.true_names.contains(name),
        }
    }
}

/// How many names match a pattern, are about the time at which `played` has led to `board`, and are
/// true. There is at most one for the last move, and one for each cell.
fn true_names_among(patterns: &[Pattern], board: &Board, played: &[Move]) -> usize {
    let now = played.len() as u32;
    let mut has_the_move = false;
    let mut cells = BTreeSet::new();

    for pattern in patterns {
        match *pattern {
            Pattern::Move { number, direction } if admits(number, now) => {
                has_the_move |= played.last().is_some_and(|&last| admits(direction, last));
            }
            Pattern::Cell {
                moves,
                row,
                column,
                exponent,
            } if admits(moves, now) => {
                for row in row.map_or(0..board.rows, |row| row..row + 1) {
                    for column in column.map_or(0..board.columns, |column| column..column + 1) {
                        let content = board.exponents.get(row * board.columns + column);
                        if content.is_some_and(|&content| admits(exponent, content)) {
                            cells.insert((row, column));
                        }
                    }
                }
            }
            _ => {}
        }
    }

    usize::from(has_the_move) + cells.len()
}
