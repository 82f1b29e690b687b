//! The user's own clauses, over names such as `move(3,L)`. A name about a move that is never played is false.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tilesat_cnf::gates::Wire;
use tilesat_model::{Condition, Count, Goal, Move, Name, Pattern, names};
use tilesat_prepare::game2048::cells_at;

use super::goal::meets_goal;
use super::play::PlayCircuit;

/// Whether `name` is true of the moves so far. Unless it is a count, they must include its move.
pub(super) fn wire_for(play: &mut PlayCircuit, name: &Name) -> Wire {
    let board = &play.game.board;

    match *name {
        Name::Move(time, direction) => play.step(time).last_move.directions[direction as usize],
        Name::Cell(time, (row, column), exponent) => {
            cell_holds(play, time, row * board.columns + column, exponent)
        }
        Name::Count(ref count) => {
            has_reached(play, count, play.moves()).is(count.holds_at_threshold())
        }
        Name::Word(_) | Name::Tile(..) | Name::Empty(_) => Wire::FALSE,
    }
}

/// To a name, time 0 is before any opening spawns.
fn cell_holds(play: &mut PlayCircuit, time: u32, cell: usize, exponent: u8) -> Wire {
    if time == 0 && !play.game.has_unknown_cells() {
        Wire::constant(play.game.board.exponents[cell] == exponent)
    } else {
        play.holds(time, cell, exponent)
    }
}

/// Σ the count's names up to move number `time` ≥ its threshold.
fn has_reached(play: &mut PlayCircuit, count: &Count, time: u32) -> Wire {
    let counted = counted_names(play, count, 0..=time);
    play.gates.at_least_of(&counted, count.threshold())
}

/// A move or a cell has one true name at each time. So each gets one wire: that name matches a pattern.
fn counted_names(play: &mut PlayCircuit, count: &Count, times: RangeInclusive<u32>) -> Vec<Wire> {
    let mut counted = Vec::new();

    for time in times {
        let is_now = |number: Option<u32>| number.is_none_or(|number| number == time);
        let mut of_the_move = Vec::new();
        let mut of_cells = BTreeMap::<usize, Vec<Wire>>::new();

        for pattern in &count.patterns {
            match *pattern {
                Pattern::Move { number, direction } if is_now(number) && time > 0 => {
                    let goes =
                        |direction: Move| play.step(time).last_move.directions[direction as usize];
                    of_the_move.push(direction.map_or(Wire::TRUE, goes));
                }
                Pattern::Cell {
                    moves,
                    row,
                    column,
                    exponent,
                } if is_now(moves) => {
                    for cell in cells_at(&play.game.board, row, column) {
                        let matches = exponent.map_or(Wire::TRUE, |exponent| {
                            cell_holds(play, time, cell, exponent)
                        });
                        of_cells.entry(cell).or_default().push(matches);
                    }
                }
                _ => {}
            }
        }

        for matches in of_cells.into_values().chain([of_the_move]) {
            counted.push(play.gates.or(matches));
        }
    }
    counted
}

/// Whether a play that ends now meets `condition`.
fn is_met(play: &mut PlayCircuit, condition: &Condition) -> Wire {
    let name = &condition.name;
    let is_true = if name.moves() <= play.moves() || name.count().is_some() {
        wire_for(play, name)
    } else {
        Wire::FALSE
    };
    is_true.is(condition.holds)
}

/// Whether this play or a longer one may meet `condition`. A count never falls.
fn may_be_met(play: &mut PlayCircuit, condition: &Condition) -> Wire {
    let is_settled = condition.name.moves() <= play.moves();
    let can_only_fail = match condition.name.count() {
        Some(count) => {
            count.holds_at_threshold() != condition.holds
                || (is_settled && !count.spans_all_moves())
        }
        None => is_settled,
    };

    if can_only_fail {
        is_met(play, condition)
    } else {
        Wire::TRUE
    }
}

/// For each clause, ∨ its conditions as `judge` sees them.
fn clauses(play: &mut PlayCircuit, judge: fn(&mut PlayCircuit, &Condition) -> Wire) -> Vec<Wire> {
    play.gates.group("own clauses");

    let mut clauses = Vec::new();
    for clause in &play.game.clauses {
        let conditions: Vec<Wire> = clause
            .0
            .iter()
            .map(|condition| judge(play, condition))
            .collect();
        clauses.push(play.gates.or(conditions));
    }
    clauses
}

/// The moves so far obey the clauses, and no goal that would have ended the play is reached before the last.
pub(super) fn obeyed_by_ending_now(play: &mut PlayCircuit) -> Wire {
    let mut conditions = clauses(play, is_met);

    let ends_at_goal = !play.game.play_on && !play.game.clauses.is_empty();
    if ends_at_goal && let Goal::Reach(_, wanted) = play.game.goal {
        for time in 0..play.moves().min(play.named_moves.saturating_add(1)) {
            conditions.push(!meets_goal(play, time, wanted));
        }
    }

    play.gates.group("goal");
    play.gates.and(conditions)
}

/// Once the last move is the first that no name is about, the clauses are settled: played → they are obeyed. If
/// that time never comes: played → none of them has failed for good.
pub(super) fn require_once_settled(play: &mut PlayCircuit) {
    if play.game.clauses.is_empty() {
        return;
    }

    if play.named_moves == u32::MAX {
        for clause in clauses(play, may_be_met) {
            play.add_rule(vec![clause]);
        }
    } else if play.moves() - 1 == play.named_moves {
        let obeyed = obeyed_by_ending_now(play);
        play.add_rule(vec![obeyed]);
    }
}

/// For each count: it was short of its threshold after `earlier` moves, and has grown by move number `later`.
pub(super) fn counts_grow(play: &mut PlayCircuit, earlier: u32, later: u32) -> Vec<Wire> {
    let mut grows = Vec::new();

    for count in names(&play.game.clauses).filter_map(Name::count) {
        if count.spans_all_moves() {
            let was_short = !has_reached(play, count, earlier);
            let counted = counted_names(play, count, earlier + 1..=later);
            let has_grown = play.gates.or(counted);
            grows.push(play.gates.and([was_short, has_grown]));
        }
    }
    grows
}
