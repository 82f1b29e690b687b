//! What must be impossible for a claim to hold.

use std::sync::Arc;

use tilesat_model::{Game, Goal, Hand, Measure, Puzzle, Solution};
use tilesat_prepare::game2048::ending_with;
use tilesat_verify::Verified;

use crate::boxes::largest_boxes;

const SOLUTION: &str = "solution";
const BETTER: &str = "better";
const SHORTER: &str = "shorter";

const ANOTHER: &str = "another";

/// Every name that a question can have, before it is split.
pub(crate) const QUESTION_NAMES: [&str; 4] = [SOLUTION, BETTER, SHORTER, ANOTHER];

/// A puzzle that must have no solution but those that are `known`.
#[derive(Clone, Debug)]
pub struct Question {
    /// What it asks for, and so what its files are called.
    pub name: String,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The solutions of a count. Each stands for all that count as the same.
    pub known: Arc<[Solution]>,
}

impl Question {
    fn new(name: &str, puzzle: Puzzle) -> Self {
        Self {
            name: name.into(),
            puzzle,
            known: Arc::default(),
        }
    }

    /// A question for each of the [largest boxes](largest_boxes), if this one bounds the area.
    pub fn by_boxes(&self) -> Option<Vec<Self>> {
        let Puzzle::Bananagrams(hand) = &self.puzzle else {
            return None;
        };

        let mut cases = Vec::new();
        for boxed in largest_boxes(hand)? {
            let size = boxed.bounds?;
            cases.push(Self {
                name: format!("{}-{}x{}", self.name, size.rows, size.columns),
                puzzle: Puzzle::Bananagrams(boxed),
                known: self.known.clone(),
            });
        }
        Some(cases)
    }
}

/// Whether only the best solutions count. In a game those are the shortest.
pub(crate) fn is_optimised(puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Bananagrams(hand) => hand.minimize.is_some() && hand.at_most.is_none(),
        Puzzle::Game2048(_) => true,
    }
}

/// Is there a solution besides these, and as good as the first?
pub fn any_other(puzzle: &Puzzle, solutions: &[Verified]) -> Question {
    let value = solutions.first().and_then(Verified::value);

    let as_good = match (puzzle, solutions.first()) {
        (Puzzle::Bananagrams(hand), _) => Puzzle::Bananagrams(Hand {
            at_most: hand.at_most.or(value.map(|value| value as u64)),
            ..hand.clone()
        }),
        (Puzzle::Game2048(game), Some(Verified::Play(first))) => {
            Puzzle::Game2048(as_good_within(game, value, first.play().moves.len()))
        }
        (Puzzle::Game2048(_), _) => puzzle.clone(),
    };

    Question {
        known: solutions.iter().map(Verified::to_solution).collect(),
        ..Question::new(ANOTHER, as_good)
    }
}

/// The questions that show `best` to be optimal; or, with no `best`, the puzzle itself.
pub fn questions(puzzle: &Puzzle, best: Option<&Verified>) -> Vec<Question> {
    let Some(best) = best else {
        return vec![Question::new(SOLUTION, any_solution(puzzle))];
    };

    let mut questions = Vec::new();
    for (name, puzzle) in [
        (BETTER, better(puzzle, best)),
        (SHORTER, shorter(puzzle, best)),
    ] {
        if let Some(puzzle) = puzzle {
            questions.push(Question::new(name, puzzle));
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

    let moves = winner.play().moves.len().checked_sub(1)?;
    Some(Puzzle::Game2048(as_good_within(game, best.value(), moves)))
}

/// Do so many moves reach the goal, or if the game maximises, `value`?
fn as_good_within(game: &Game, value: Option<u128>, moves: usize) -> Game {
    let game = match (game.goal, value) {
        (Goal::Maximize(measure), Some(value)) => ending_with(game, measure, value),
        _ => game.clone(),
    };
    Game {
        max_moves: Some(moves as u32),
        ..game
    }
}
