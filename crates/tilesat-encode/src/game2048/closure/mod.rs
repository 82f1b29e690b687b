//! "Some move leads out of this set of positions": the check that a set is an inductive invariant.
//!
//! If that is refuted, and the set holds the start and no win, then no play wins. The set comes from a search, but
//! nothing rests on that search: a set that misses a position gives a satisfiable formula.

pub(super) mod cells;
pub(super) mod lines;

use tilesat_cnf::{Lit, Sink};
use tilesat_model::Game;
use tilesat_runtime::Failure;

use super::covers_every_play;
use super::tree::PositionTree;
use crate::MAX_CLAUSES;

/// Refuses a formula that would pass the limit.
fn check_size(tree: &PositionTree, clauses_per_position: usize) -> Result<(), Failure> {
    let count = tree.clocks.len();
    if (clauses_per_position as u64).saturating_mul(count as u64) > MAX_CLAUSES {
        return Err(Failure::TooLarge(format!(
            "a closure of {count} positions is too large; lower max_moves"
        )));
    }
    Ok(())
}

/// Whether the set's horizon, if it has one, cuts off no play that the game allows.
fn reaches_far_enough(game: &Game, tree: &PositionTree) -> bool {
    tree.horizon
        .is_none_or(|horizon| covers_every_play(game, horizon))
}

/// The variables that pick a position and judge where its move lands.
struct Selection {
    /// For each position: the move starts there. False at the horizon.
    from: Vec<Lit>,
    /// For each position: its clock allows it to stand for the position after the move.
    clock_matches: Vec<Lit>,
}

impl Selection {
    /// ```text
    /// ∨ from(p)
    /// from(p) → clock_matches(the clock after that of p)
    /// clock_matches(c + 1) → clock_matches(c), if the spawns have run out by c
    /// ```
    ///
    /// The last is sound because the same board with more moves left can do all that this one can.
    fn new(tree: &PositionTree, sink: &mut dyn Sink) -> Self {
        sink.group("a position of the set");
        let mut from = Vec::new();
        for &clock in &tree.clocks {
            let has_moves = tree.horizon.is_none_or(|horizon| clock < horizon);
            from.push(if has_moves { sink.fresh() } else { Lit::FALSE });
        }
        sink.clause(from.iter().copied());

        let last_clock = tree.clocks.iter().copied().max().unwrap_or(0);
        let by_clock = sink.fresh_many(last_clock as usize + 2);
        for (&from, &clock) in from.iter().zip(&tree.clocks) {
            sink.implies(from, by_clock[tree.next_clock(clock) as usize]);
        }
        for clock in tree.spawn_count as usize..=last_clock as usize {
            sink.implies(by_clock[clock + 1], by_clock[clock]);
        }

        let clock_matches = tree
            .clocks
            .iter()
            .map(|&clock| by_clock[clock as usize])
            .collect();
        Self {
            from,
            clock_matches,
        }
    }
}
