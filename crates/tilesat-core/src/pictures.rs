//! Pictures of puzzles and answers.
//!
//! ```
//! use tilesat::pictures::{PictureFormat, render};
//!
//! let instance = tilesat::Instance::from_json("board", r#"{"board": [[2, 2, 4]], "target": 8}"#)?;
//! assert!(render(&instance, None, PictureFormat::Svg)?.starts_with("<svg"));
//! # Ok::<(), tilesat::Error>(())
//! ```

use tilesat_model::{Game, Goal, Measure, Outcome, Puzzle, Solution, StatedAnswer};
pub use tilesat_render::PictureFormat;
pub use tilesat_render::text::on_one_line;
use tilesat_verify::{Verified, verify_claim};

use crate::real_game::{real_game, verified_strategy};
use crate::{Answer, Error, Instance, Result, Violation, input};

/// Draws an instance, alone or with its answer. Fails if the answer's solution is not one of this
/// instance.
pub fn render(
    instance: &Instance,
    answer: Option<&Answer>,
    format: PictureFormat,
) -> Result<String> {
    draw(instance, answer.map(|answer| &answer.claim), format)
}

/// The same for an answer from elsewhere. A `no` or `unknown` is reported as such, unchecked.
/// On the board of a reduced formula, a legal play that loses is drawn too.
pub fn render_claim(
    instance: &Instance,
    claim: &input::Claim,
    format: PictureFormat,
) -> Result<String> {
    draw(instance, Some(&claim.0), format)
}

/// Draws a grid that breaks the rules of its hand, with each fault marked and named. There is no such picture of
/// a valid grid, or of moves.
pub fn render_faults(
    instance: &Instance,
    claim: &input::Claim,
    format: PictureFormat,
) -> Option<String> {
    match (&instance.puzzle, claim.solution()) {
        (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid))) => {
            tilesat_render::render_faults(instance, hand, grid, format)
        }
        _ => None,
    }
}

/// A solved crossword in the ipuz format, which other programs play and print.
pub fn ipuz(instance: &Instance, answer: &input::Claim) -> Result<String> {
    match (
        &instance.puzzle,
        verified_solution(instance, Some(&answer.0))?,
    ) {
        (Puzzle::Bananagrams(hand), Some(Verified::Grid(grid))) => {
            tilesat_render::ipuz(instance, hand, grid.grid()).map_err(Error::bad_input)
        }
        _ => Err(Error::bad_input(
            "ipuz needs a hand or words to interlock, and an answer with a grid",
        )),
    }
}

/// An HTML page to print: the puzzle to solve, and on a sheet of its own the solution, if the
/// answer has one.
pub fn worksheet(instance: &Instance, answer: Option<&input::Claim>) -> Result<String> {
    let solution = verified_solution(instance, answer.map(|claim| &claim.0))?;
    tilesat_render::worksheet(instance, solution.as_ref()).map_err(Error::bad_input)
}

/// An answer as `tilesat solve` prints it, with or without a terminal's colours.
pub fn describe(instance: &Instance, answer: &Answer, colour: bool) -> String {
    tilesat_render::text::describe(&instance.puzzle, &answer.claim, colour)
}

fn draw(
    instance: &Instance,
    claim: Option<&StatedAnswer>,
    format: PictureFormat,
) -> Result<String> {
    if let Some(game) = real_game(instance)
        && let Some(claim) = claim.filter(|claim| claim.verdict == Outcome::Yes)
    {
        return match verified_strategy(game, claim) {
            Ok(strategy) => Ok(tilesat_render::render_strategy(
                instance, game, &strategy, format,
            )),
            Err(Violation::NoStrategy) => {
                let remark = Some("The answer given is yes, but it holds no strategy to play.");
                tilesat_render::render(instance, None, remark, format).map_err(Error::bad_input)
            }
            Err(violation) => Err(Error::from(violation).at("the answer is invalid")),
        };
    }

    let solution = match verified_solution(instance, claim) {
        Ok(solution) => solution,
        Err(error) => match claim.and_then(|claim| losing_play(instance, claim)) {
            Some(play) => Some(play),
            None => return Err(error),
        },
    };

    let remark = claim.and_then(remark_on_verdict);
    tilesat_render::render(instance, solution.as_ref(), remark.as_deref(), format)
        .map_err(Error::bad_input)
}

/// The solution of an answer that says `yes`. Fails if it breaks a rule.
fn verified_solution(
    instance: &Instance,
    claim: Option<&StatedAnswer>,
) -> Result<Option<Verified>> {
    let Some(claim) = claim.filter(|claim| claim.verdict == Outcome::Yes) else {
        return Ok(None);
    };

    match verify_claim(&instance.puzzle, claim) {
        Ok(solution) => Ok(Some(solution)),
        Err(violation) => Err(Error::from(violation).at("the answer is invalid")),
    }
}

/// The answer's play, if it is legal on the board of a reduced formula but misses the target. Its
/// picture shows which clause fails.
fn losing_play(instance: &Instance, claim: &StatedAnswer) -> Option<Verified> {
    let is_reduced = instance.source.is_some();
    let game = match &instance.puzzle {
        Puzzle::Game2048(game) if is_reduced => game,
        _ => return None,
    };
    let Goal::Reach(_, target) = game.goal else {
        return None;
    };

    // Every legal play solves this game, and its value is its largest tile.
    let game_without_target = Puzzle::Game2048(Game {
        goal: Goal::Maximize(Measure::Tile),
        max_moves: None,
        ..game.clone()
    });
    let play = verify_claim(&game_without_target, claim).ok()?;

    let misses_target = play.value() < Some(target);
    misses_target.then_some(play)
}

/// A picture cannot check a `no` or an `unknown`, so it only reports it.
fn remark_on_verdict(claim: &StatedAnswer) -> Option<String> {
    let verdict = match claim.verdict {
        Outcome::Yes => return None,
        Outcome::No => "no",
        Outcome::Unknown => "unknown",
    };

    Some(match &claim.reason {
        Some(reason) => format!("The answer given is {verdict}: {reason}."),
        None => format!("The answer given is {verdict}."),
    })
}
