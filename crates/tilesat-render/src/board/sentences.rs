//! The sentences above a board: what the game asks, and what the play came to.

use itertools::Itertools;
use tilesat_model::{Board, Chances, Game, Goal, Measure, Move, Play, Spawns};
use tilesat_reduce::Sat;
use tilesat_verify::{VerifiedPlay, replay};

use crate::wording::{chance, counted, direction, literal_name};

/// A board in a sentence is cut off after so many.
const MOST_CHARACTERS: usize = 400;

/// What is said of a board that was reduced from a formula.
pub const REDUCTION: &str =
    "It can be won exactly when the formula that it was built from can be made true.";

/// The goal, the move limit, and where new tiles come from.
pub fn question(game: &Game) -> String {
    let goal = match game.goal {
        _ if game.final_board.is_some() => "Reach the final board".to_owned(),
        Goal::Reach(Measure::Tile, value) => format!("Make {value}"),
        Goal::Reach(Measure::Score, value) => format!("Score {value}"),
        Goal::Reach(Measure::MergingMoves, value) => format!("Merge on {value} of the moves"),
        Goal::Maximize(Measure::Tile) => "Make the largest tile".to_owned(),
        Goal::Maximize(Measure::Score) => "Score the most".to_owned(),
        Goal::Maximize(Measure::MergingMoves) => "Merge on the most moves".to_owned(),
    };

    let limit = match game.max_moves {
        Some(moves) => format!(" within {}", counted(moves as usize, "move")),
        None => String::new(),
    };

    let opening = game.opening_spawns;
    let spawns = match &game.spawns {
        Spawns::Best if opening > 0 => format!(", choosing each new tile and the first {opening}"),
        Spawns::Best => ", choosing each new tile".to_owned(),
        Spawns::Random => ", as new tiles appear at random".to_owned(),
        Spawns::Worst => ", as an opponent places each new tile".to_owned(),
        Spawns::Listed(list) if list.is_empty() => String::new(),
        Spawns::Listed(_) => ", as new tiles appear".to_owned(),
    };

    let mut question = format!("{goal}{limit}{spawns}.");

    if let Some(end) = &game.final_board {
        question += &format!(
            " The final board is {:.MOST_CHARACTERS$}.",
            on_one_line(end)
        );
    }
    if game.has_unknown_cells() {
        question += &format!(
            " In {:.MOST_CHARACTERS$}, each ? may start empty, or as a tile of up to {}.",
            on_one_line(&game.board),
            1u64 << game.largest_tile
        );
    }
    question
}

/// "2 ? / # 0"
fn on_one_line(board: &Board) -> String {
    let cell = |cell: usize| match board.exponents[cell] {
        0 if board.walls.contains(&cell) => "#".to_owned(),
        0 if board.unknown.contains(&cell) => "?".to_owned(),
        0 => "0".to_owned(),
        exponent => (1u128 << exponent).to_string(),
    };

    let row = |row: usize| {
        (row * board.columns..(row + 1) * board.columns)
            .map(cell)
            .join(" ")
    };
    (0..board.rows).map(row).join(" / ")
}

/// What a strategy achieves, and how it begins.
pub fn prospects(game: &Game, chances: &Chances) -> String {
    let outcome = if game.spawns == Spawns::Worst {
        "The strategy wins whatever spawns".to_owned()
    } else {
        format!("The strategy's chance is {}", chance(chances.overall))
    };

    match chances.best_move() {
        Some(first) => format!("{outcome}, and it begins with {}.", direction(first)),
        None => format!("{outcome}."),
    }
}

/// Whether the play wins, or the value that it reaches.
pub fn outcome(game: &Game, solution: &VerifiedPlay, formula: Option<&Sat>) -> String {
    let moves = counted(solution.play().moves.len(), "move");
    let Some(value) = solution.value() else {
        return format!("The answer wins in {moves}.");
    };

    // A play that misses the target of a reduced board is verified as one that maximises instead.
    // So if the game has a target and the play has a value, the play loses.
    if let Goal::Reach(..) = game.goal
        && let Some(formula) = formula
    {
        let reason = why_lost(game, solution.play(), formula);
        return format!("This play of {moves} does not win: {reason}.");
    }

    format!("The answer reaches {value} in {moves}.")
}

/// Why a play on the board of a formula does not win.
fn why_lost(game: &Game, play: &Play, formula: &Sat) -> String {
    let variables = formula.layout().bands();
    let assignment = assignment_made(game, play, variables);

    let is_false = |literal: &i32| assignment.contains(&-literal);
    for (index, clause) in formula.clauses().iter().enumerate() {
        if clause.iter().all(is_false) {
            let values = assignment
                .iter()
                .map(|&literal| format!("x{} {}", literal.abs(), literal > 0))
                .join(", ");
            let number = index + 1;
            let clause = clause.iter().copied().map(literal_name).join(" ∨ ");
            return format!("it sets {values}, and so the clause C{number} ({clause}) fails");
        }
    }

    let assigned = assignment.len();
    if assigned < variables {
        return format!("it sets only {assigned} of the {variables} variables");
    }
    "every clause holds, but it does not bring the key to the lock".to_owned()
}

/// The DIMACS literals that a play makes true, from x1 on.
///
/// A horizontal move that merges sets the next variable: right is true, and left is false. Until a
/// vertical move fixes that variable, each further horizontal move sets it anew.
fn assignment_made(game: &Game, play: &Play, variables: usize) -> Vec<i32> {
    let mut literals = Vec::new();
    let mut last_can_change = false;

    for (direction, step) in play.moves.iter().zip(replay(game, play).flatten()) {
        let sign = match direction {
            Move::Right => 1,
            Move::Left => -1,
            Move::Up | Move::Down => {
                last_can_change = false;
                continue;
            }
        };

        if last_can_change {
            literals.pop();
        } else if step.points == 0 || literals.len() >= variables {
            continue;
        }

        let variable = literals.len() as i32 + 1;
        literals.push(sign * variable);
        last_can_change = true;
    }
    literals
}
