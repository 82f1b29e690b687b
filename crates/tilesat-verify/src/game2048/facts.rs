//! Which of the names in a game's clauses a play makes true.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tilesat_model::{Board, Clause, Move, Name, names};

/// It watches a play go by. A name about a time that the play does not reach is false.
pub(super) struct Facts<'a> {
    /// The names about times still to come, the earliest last.
    pending: Vec<&'a Name>,
    true_names: BTreeSet<&'a Name>,
}

impl<'a> Facts<'a> {
    pub fn new(clauses: &'a [Clause]) -> Self {
        let mut pending: Vec<&Name> = names(clauses).collect();
        pending.sort_by_key(|name| Reverse(name.moves()));
        Self {
            pending,
            true_names: BTreeSet::new(),
        }
    }

    /// Settles the names about the time at which `moves` have led to `board`.
    pub fn observe(&mut self, board: &Board, moves: &[Move]) {
        let is_due = |name: &mut &Name| name.moves() as usize == moves.len();
        while let Some(name) = self.pending.pop_if(is_due) {
            let is_true = match *name {
                Name::Move(_, direction) => moves.last() == Some(&direction),
                Name::Cell(_, (row, column), exponent) => {
                    board.exponents.get(row * board.columns + column) == Some(&exponent)
                }
                Name::Word(_) | Name::Tile(..) | Name::Empty(_) => false,
            };
            if is_true {
                self.true_names.insert(name);
            }
        }
    }

    /// Makes all names about later times false.
    pub fn finish(&mut self) {
        self.pending.clear();
    }

    /// Whether every name is settled.
    pub fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn is_true(&self, name: &Name) -> bool {
        self.true_names.contains(name)
    }
}
