//! "Some move leads out of this set of positions."
//!
//! If that is refuted, and the set holds the start and no win, then no play wins. The set comes from a search, but
//! nothing rests on that search: a set that misses a position gives a satisfiable formula.

mod cells;
mod lines;

use tilesat_cnf::{Lit, Sink};
use tilesat_model::Game;
use tilesat_prepare::game2048::Positions;

use super::tree::Tree;
use crate::{BuildError, Encoded, MAX_CLAUSES};

/// How a closure formula describes a move.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Cells,
    Lines,
}

pub(super) fn encode(
    game: &Game,
    wanted: u128,
    positions: &Positions,
    detail: Detail,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    let tree = Tree::new(game, positions)?;
    let board = &game.board;
    let (clauses_each, encode): (_, fn(_, _, _, _) -> _) = match detail {
        Detail::Cells => (8 * board.exponents.len(), cells::encode),
        Detail::Lines => (4 * (board.rows + board.columns), lines::encode),
    };
    if (clauses_each as u64).saturating_mul(tree.clocks.len() as u64) > MAX_CLAUSES {
        let count = tree.clocks.len();
        return Err(BuildError::TooLarge(format!(
            "a closure of {count} positions is too large; lower max_moves"
        )));
    }
    let holds_a_win: bool = encode(game, wanted, &tree, sink)?;
    let far_enough = positions
        .horizon
        .is_none_or(|horizon| game.max_moves.is_some_and(|moves| moves <= horizon));
    Ok(Encoded {
        map: None,
        complete: far_enough && !holds_a_win,
        ..Encoded::default()
    })
}

/// The variables that pick a position and judge where its move lands.
struct Selection {
    /// For each position: the move starts there. False at the horizon.
    from: Vec<Lit>,
    /// For each position: its clock allows it to stand for the position after the move.
    timely: Vec<Lit>,
}

impl Tree {
    /// Some position is picked, and it makes the next clock timely. Once the spawns have run out, so is every earlier
    /// clock by which they had: the same board with more moves left can do all that this one can.
    fn select(&self, sink: &mut dyn Sink) -> Selection {
        sink.group("a position of the set");
        let has_moves = |clock: u32| self.horizon.is_none_or(|horizon| clock < horizon);
        let from: Vec<Lit> = self
            .clocks
            .iter()
            .map(|&clock| {
                if has_moves(clock) {
                    sink.fresh()
                } else {
                    Lit::FALSE
                }
            })
            .collect();
        sink.clause(from.iter().copied());
        let timely = sink.fresh_many(self.clocks.iter().max().map_or(0, |&last| last as usize) + 2);
        from.iter()
            .zip(&self.clocks)
            .for_each(|(&from, &clock)| sink.implies(from, timely[self.tick(clock) as usize]));
        timely
            .windows(2)
            .skip(self.spawns as usize)
            .for_each(|pair| sink.implies(pair[1], pair[0]));
        Selection {
            from,
            timely: self
                .clocks
                .iter()
                .map(|&clock| timely[clock as usize])
                .collect(),
        }
    }
}
