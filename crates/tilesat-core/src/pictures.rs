//! Pictures of puzzles and answers.
//!
//! ```
//! use tilesat::pictures::{PictureFormat, render};
//!
//! let instance = tilesat::Instance::from_json("board", r#"{"board": [[2, 2, 4]], "target": 8}"#)?;
//! assert!(render(&instance, None, PictureFormat::Svg)?.starts_with("<svg"));
//! # Ok::<(), tilesat::Error>(())
//! ```

use tilesat_model::{Game, Goal, Measure, Outcome, Puzzle, StatedAnswer};
pub use tilesat_render::PictureFormat;
pub use tilesat_render::text::on_one_line;
use tilesat_verify::{Verified, verify_claim};

use crate::{Answer, Error, Instance, Result, input};

/// Draws an instance, alone or with its answer. Fails if the answer's solution is not one of this instance.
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

/// An HTML page to print: the puzzle to solve, and on a sheet of its own the solution, if the answer has one.
pub fn worksheet(instance: &Instance, answer: Option<&input::Claim>) -> Result<String> {
    let solution = solution_of(instance, answer.map(|claim| &claim.0))?;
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
    let solution = solution_of(instance, claim)
        .or_else(|error| losing_play(instance, claim).map(Some).ok_or(error))?;
    tilesat_render::render(
        instance,
        solution.as_ref(),
        claim.and_then(remark).as_deref(),
        format,
    )
    .map_err(Error::bad_input)
}

fn solution_of(instance: &Instance, claim: Option<&StatedAnswer>) -> Result<Option<Verified>> {
    let yes = claim.filter(|claim| claim.verdict == Outcome::Yes);
    let solution = yes
        .map(|claim| verify_claim(&instance.puzzle, claim))
        .transpose();
    solution.map_err(|violation| Error::from(violation).at("the answer is invalid"))
}

/// On the board of a formula, legal moves that miss the target show which clause fails.
fn losing_play(instance: &Instance, claim: Option<&StatedAnswer>) -> Option<Verified> {
    let (
        Puzzle::Game2048(
            game @ Game {
                goal: Goal::Reach(_, target),
                ..
            },
        ),
        Some(_),
    ) = (&instance.puzzle, &instance.source)
    else {
        return None;
    };
    let legal = Puzzle::Game2048(Game {
        goal: Goal::Maximize(Measure::Tile),
        max_moves: None,
        ..game.clone()
    });
    verify_claim(&legal, claim?)
        .ok()
        .filter(|play| play.value() < Some(*target))
}

/// A picture cannot check these verdicts, so it only reports them.
fn remark(claim: &StatedAnswer) -> Option<String> {
    let verdict = match claim.verdict {
        Outcome::Yes => return None,
        Outcome::No => "no",
        Outcome::Unknown => "unknown",
    };
    let reason = claim
        .reason
        .as_ref()
        .map_or_else(String::new, |reason| format!(": {reason}"));
    Some(format!("The answer given is {verdict}{reason}."))
}
