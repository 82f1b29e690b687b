//! What must be impossible for a claim to hold.

use tilesat_model::{Game, Goal, Measure, Puzzle};
use tilesat_prepare::game2048::ending_with;
use tilesat_verify::Verified;

const SOLUTION: &str = "solution";
const BETTER: &str = "better";
const SHORTER: &str = "shorter";

/// Every name that a question can have.
pub const QUESTION_NAMES: [&str; 3] = [SOLUTION, BETTER, SHORTER];

/// A puzzle whose answer must be `no`.
#[derive(Clone, Debug)]
pub struct Question {
    /// What it asks for, and so what its files are called.
    pub name: &'static str,
    /// The puzzle.
    pub puzzle: Puzzle,
}

/// The questions that show `best` to be optimal; or, with no `best`, the puzzle itself.
pub fn questions(puzzle: &Puzzle, best: Option<&Verified>) -> Vec<Question> {
    let Some(best) = best else {
        return vec![Question {
            name: SOLUTION,
            puzzle: any_solution(puzzle),
        }];
    };

    let mut questions = Vec::new();
    for (name, puzzle) in [
        (BETTER, better(puzzle, best)),
        (SHORTER, shorter(puzzle, best)),
    ] {
        if let Some(puzzle) = puzzle {
            questions.push(Question { name, puzzle });
        }
    }
    questions
}

/// Is there a solution? Every play is one of a game that maximises, unless clauses say otherwise.
fn any_solution(puzzle: &Puzzle) -> Puzzle {
    if let Puzzle::Game2048(game) = puzzle
        && let Goal::Maximize(_) = game.goal
    {
        return Puzzle::Game2048(ending_with(game, Measure::MergingMoves, 0));
    }
    puzzle.clone()
}

/// Is there a solution of a better value?
fn better(puzzle: &Puzzle, best: &Verified) -> Option<Puzzle> {
    let value = best.value()?;
    match puzzle {
        Puzzle::Bananagrams(hand) => {
            let mut hand = hand.clone();
            hand.at_most = u64::try_from(value.checked_sub(1)?).ok();
            Some(Puzzle::Bananagrams(hand))
        }
        Puzzle::Game2048(game) => {
            let Goal::Maximize(measure) = game.goal else {
                return None;
            };
            Some(Puzzle::Game2048(ending_with(game, measure, value + 1)))
        }
    }
}

/// Do fewer moves reach as much?
fn shorter(puzzle: &Puzzle, best: &Verified) -> Option<Puzzle> {
    let (Puzzle::Game2048(game), Verified::Play(winner)) = (puzzle, best) else {
        return None;
    };

    let max_moves = Some(winner.play().moves.len().checked_sub(1)? as u32);
    let game = match game.goal {
        Goal::Maximize(measure) => ending_with(game, measure, best.value()?),
        Goal::Reach(..) => game.clone(),
    };
    Some(Puzzle::Game2048(Game { max_moves, ..game }))
}
