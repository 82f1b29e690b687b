//! The user's own clauses, over names such as `move(3,L)`. A name about a move that is never played is false.

use tilesat_cnf::gates::Wire;
use tilesat_model::{Game, Goal, Name, names};

use super::goal::has_value;
use super::play::PlayCircuit;

/// The last move that a clause of `game` is about.
pub(super) fn named_moves(game: &Game) -> u32 {
    names(&game.clauses).map(Name::moves).max().unwrap_or(0)
}

/// Whether `name` is true of a play that has at least its moves.
pub(super) fn wire_for(play: &mut PlayCircuit, name: &Name) -> Wire {
    let board = &play.game.board;
    match *name {
        Name::Move(time, direction) => play.step(time).last_move.directions[direction as usize],
        Name::Cell(0, (row, column), exponent) => {
            Wire::constant(board.exponents[row * board.columns + column] == exponent)
        }
        Name::Cell(time, (row, column), exponent) => {
            let tile = play.step(time).cells[row * board.columns + column];
            if exponent == 0 {
                !tile.occupied()
            } else {
                play.code.is(&mut play.gates, tile, exponent)
            }
        }
        Name::Word(_) | Name::Tile(..) | Name::Empty(_) => Wire::FALSE,
    }
}

/// The moves so far obey the clauses, and no goal that would have ended the play is reached before the last.
pub(super) fn obeyed_by_ending_now(play: &mut PlayCircuit) -> Wire {
    let length = play.moves();
    play.gates.group("own clauses");
    let mut conditions = Vec::new();
    for clause in &play.game.clauses {
        let mut literals = Vec::new();
        for condition in clause.0.iter() {
            let is_true = if condition.name.moves() <= length {
                wire_for(play, &condition.name)
            } else {
                Wire::FALSE
            };
            literals.push(is_true.is(condition.holds));
        }
        conditions.push(play.gates.or(literals));
    }

    let ends_at_goal = !play.game.play_on && !play.game.clauses.is_empty();
    if ends_at_goal && let Goal::Reach(_, wanted) = play.game.goal {
        for time in 0..length.min(play.named_moves + 1) {
            conditions.push(!has_value(play, time, wanted));
        }
    }

    play.gates.group("goal");
    play.gates.and(conditions)
}

/// Once the last move is the first that no name is about, the clauses are settled: played → they are obeyed.
pub(super) fn require_once_settled(play: &mut PlayCircuit) {
    if !play.game.clauses.is_empty() && play.moves() - 1 == play.named_moves {
        let obeyed = obeyed_by_ending_now(play);
        play.add_rule(vec![obeyed]);
    }
}
