//! The user's clauses, as search carries them along a play.
//!
//! Every name is taken as a count with a threshold; a plain name counts to one. A position holds how far each count
//! has got, and which clauses are met for good. A count *closes* at the last move that it is about. It then leaves
//! its mark on the clauses and is forgotten, so that plays which differ only in the past meet in one position.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tilesat_model::{Board, Count, Game, Move, Pattern, names};
use tilesat_prepare::game2048::cells_at;

/// What a play has done about the clauses so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ClauseState {
    /// For each count, its true names up to its threshold, or 0 once it has closed.
    pub tallies: Vec<u32>,
    /// For each clause, whether a closed count has met it.
    pub is_met: Vec<bool>,
}

/// What the clauses say of a play, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Neither it nor any longer play obeys them.
    Broken,
    /// A longer play may obey them.
    Open,
    /// It obeys them if it ends here.
    Obeyed,
}

pub(super) struct Monitor<'a> {
    board: &'a Board,
    counters: Vec<Counter>,
    clauses: Vec<Vec<Demand>>,
}

struct Counter {
    patterns: Vec<Pattern>,
    threshold: u32,
    closes_at: u32,
}

/// A condition of a clause: that a counter reaches its threshold, or that it does not.
struct Demand {
    counter: usize,
    reaches: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut counters = Vec::new();
        let mut known = FxHashMap::default();
        for name in names(&game.clauses).unique() {
            let count = Count::of(name);
            known.insert(name, (counters.len(), count.holds_at_threshold()));
            counters.push(Counter::new(count));
        }

        let mut clauses = Vec::new();
        for clause in &game.clauses {
            let demands = clause.conditions().iter().map(|condition| {
                let (counter, holds_at_threshold) = known[&condition.name];
                Demand {
                    counter,
                    reaches: holds_at_threshold == condition.holds,
                }
            });
            clauses.push(demands.collect());
        }

        Self {
            board: &game.board,
            counters,
            clauses,
        }
    }

    /// Whether the game has no clause.
    pub fn is_idle(&self) -> bool {
        self.clauses.is_empty()
    }

    /// About how many nanoseconds it adds to a position.
    pub fn cost(&self) -> usize {
        let cells_looked_at = |pattern: &Pattern| match *pattern {
            Pattern::Cell { row, column, .. } => cells_at(self.board, row, column).size_hint().0,
            _ => 1,
        };

        let patterns = self.counters.iter().flat_map(|counter| &counter.patterns);
        let demands: usize = self.clauses.iter().map(Vec::len).sum();
        4 * (demands + patterns.map(cells_looked_at).sum::<usize>())
    }

    /// The state before anything has been seen.
    pub fn blank(&self) -> ClauseState {
        ClauseState {
            tallies: vec![0; self.counters.len()],
            is_met: vec![false; self.clauses.len()],
        }
    }

    /// Takes note that move number `time` has led to `cells`. At time 0 there is no move.
    pub fn observe(
        &self,
        state: &mut ClauseState,
        time: u32,
        last_move: Option<Move>,
        cells: &[u8],
    ) -> Standing {
        for (counter, tally) in self.counters.iter().zip(&mut state.tallies) {
            if time <= counter.closes_at && *tally < counter.threshold {
                let new_names = counter.true_names(self.board, time, last_move, cells);
                *tally = tally.saturating_add(new_names).min(counter.threshold);
            }
        }

        let mut standing = Standing::Obeyed;
        for (demands, is_met) in self.clauses.iter().zip(&mut state.is_met) {
            if !*is_met {
                standing = standing.min(self.judge(demands, &state.tallies, time, is_met));
            }
        }

        for (counter, tally) in self.counters.iter().zip(&mut state.tallies) {
            if time == counter.closes_at {
                *tally = 0;
            }
        }
        standing
    }

    /// The standing of a clause that was not met before `time`. Sets `is_met` if it now is for good.
    fn judge(&self, demands: &[Demand], tallies: &[u32], time: u32, is_met: &mut bool) -> Standing {
        let mut standing = Standing::Broken;

        for demand in demands {
            let counter = &self.counters[demand.counter];
            if time > counter.closes_at {
                continue;
            }

            let has_reached = tallies[demand.counter] >= counter.threshold;
            if has_reached == demand.reaches {
                standing = Standing::Obeyed;
                *is_met |= time == counter.closes_at;
            } else if !has_reached && time < counter.closes_at {
                standing = standing.max(Standing::Open);
            }
        }
        standing
    }
}

impl Counter {
    fn new(count: Count) -> Self {
        Self {
            threshold: count.threshold().try_into().unwrap_or(u32::MAX),
            closes_at: if count.spans_all_moves() {
                u32::MAX
            } else {
                count.last_numbered_move()
            },
            patterns: count.patterns,
        }
    }

    /// How many of its names are about `time`, and are true.
    fn true_names(&self, board: &Board, time: u32, last_move: Option<Move>, cells: &[u8]) -> u32 {
        let is_now = |number: Option<u32>| number.is_none_or(|number| number == time);
        let mut has_the_move = false;
        let mut matching_cells = smallvec::SmallVec::<[usize; 32]>::new();

        for pattern in &self.patterns {
            match *pattern {
                Pattern::Move { number, direction } if is_now(number) => {
                    has_the_move |=
                        last_move.is_some() && (direction.is_none() || direction == last_move);
                }
                Pattern::Cell {
                    moves,
                    row,
                    column,
                    exponent,
                } if is_now(moves) => {
                    let reads_so =
                        |&cell: &usize| exponent.is_none_or(|exponent| cells[cell] == exponent);
                    matching_cells.extend(cells_at(board, row, column).filter(reads_so));
                }
                _ => {}
            }
        }

        matching_cells.sort_unstable();
        matching_cells.dedup();
        u32::from(has_the_move) + matching_cells.len() as u32
    }
}
