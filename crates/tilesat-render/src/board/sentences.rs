//! What a play came to, in a sentence.

use itertools::Itertools;
use tilesat_model::{Game, Goal, Move};
use tilesat_reduce::Sat;
use tilesat_verify::{VerifiedPlay, replay};

use super::overlay::literal_name;
use crate::sheet::counted;

/// A play that was judged by its value, though its game has a goal to reach, is one that loses.
pub(super) fn outcome(game: &Game, solved: &VerifiedPlay, sat: Option<&Sat>) -> String {
    let moves = counted(solved.play().moves.len(), "move");
    match (solved.value(), game.goal, sat) {
        (None, ..) => format!("Won in {moves}."),
        (_, Goal::Reach(..), Some(sat)) => {
            format!(
                "This play of {moves} does not win: {}.",
                why_lost(game, solved, sat)
            )
        }
        (Some(value), ..) => format!("The answer reaches {value} in {moves}."),
    }
}

fn why_lost(game: &Game, solved: &VerifiedPlay, sat: &Sat) -> String {
    let (mut literals, mut is_undecided, variables) = (Vec::new(), false, sat.layout().bands());
    for (&direction, step) in solved
        .play()
        .moves
        .iter()
        .zip(replay(game, solved.play()).flatten())
    {
        let is_horizontal = matches!(direction, Move::Left | Move::Right);
        // Until a vertical move fixes a variable, a horizontal one switches it.
        literals.pop_if(|_| is_horizontal && is_undecided);
        is_undecided =
            is_horizontal && (is_undecided || (step.points > 0 && literals.len() < variables));
        let variable = literals.len() as i32 + 1;
        literals.extend(is_undecided.then_some(if direction == Move::Right {
            variable
        } else {
            -variable
        }));
    }
    let values = literals
        .iter()
        .map(|&literal| format!("x{} {}", literal.abs(), literal > 0))
        .join(", ");
    let is_false = |clause: &&Vec<i32>| clause.iter().all(|literal| literals.contains(&-literal));
    match sat.clauses().iter().find_position(is_false) {
        Some((index, clause)) => {
            let clause = clause.iter().copied().map(literal_name).join(" ∨ ");
            format!(
                "it sets {values}, and so the clause C{} ({clause}) fails",
                index + 1
            )
        }
        None if literals.len() < variables => format!(
            "it sets only {} of the {variables} variables",
            literals.len()
        ),
        None => "every clause holds, but it does not bring the key to the lock".into(),
    }
}
