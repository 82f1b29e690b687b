//! Pictures of puzzles and answers.
//!
//! ```
//! use tilesat::pictures::{PictureFormat, render};
//!
//! let instance = tilesat::Instance::from_json("board", r#"{"board": [[2, 2, 4]], "target": 8}"#)?;
//! assert!(render(&instance, None, PictureFormat::Svg)?.starts_with("<svg"));
//! # Ok::<(), tilesat::Error>(())
//! ```

use tilesat_model::{Claim, Outcome};
pub use tilesat_render::PictureFormat;
pub use tilesat_render::text::on_one_line;
use tilesat_verify::verify_claim;

use crate::{Answer, Error, Instance, Result, input};

/// Draws an instance, alone or with its answer. Fails if the answer's solution is not one of this instance.
pub fn render(instance: &Instance, answer: Option<&Answer>, format: PictureFormat) -> Result<String> {
    draw(instance, answer.map(|answer| &answer.claim), format)
}

/// The same for an answer from elsewhere. A `no` or `unknown` is reported as such, unchecked.
pub fn render_claim(instance: &Instance, claim: &input::Claim, format: PictureFormat) -> Result<String> {
    draw(instance, Some(&claim.0), format)
}

/// An answer as `tilesat solve` prints it, with or without a terminal's colours.
pub fn describe(instance: &Instance, answer: &Answer, colour: bool) -> String {
    tilesat_render::text::describe(&instance.puzzle, &answer.claim, colour)
}

fn draw(instance: &Instance, claim: Option<&Claim>, format: PictureFormat) -> Result<String> {
    let yes = claim.filter(|claim| claim.verdict == Outcome::Yes);
    let solution = yes.map(|claim| verify_claim(&instance.puzzle, claim)).transpose();
    let solution = solution.map_err(|violation| Error::from(violation).at("the answer is invalid"))?;
    tilesat_render::render(instance, solution.as_ref(), claim.and_then(remark).as_deref(), format)
        .map_err(Error::bad_input)
}

/// A picture cannot check these verdicts, so it only reports them.
fn remark(claim: &Claim) -> Option<String> {
    let verdict = match claim.verdict {
        Outcome::Yes => return None,
        Outcome::No => "no",
        Outcome::Unknown => "unknown",
    };
    let reason = claim.reason.as_ref().map_or_else(String::new, |reason| format!(": {reason}"));
    Some(format!("The answer given is {verdict}{reason}."))
}
