//! Puzzles to draw.

use serde_json::{Value, json};
use tilesat_formats::{Instance, Source};
use tilesat_reduce::Problem;
use tilesat_render::{PictureFormat, render};
use tilesat_verify::{Verified, verify};

/// Text that would run or load something if it became markup.
pub const MARKUP: &str = "</title></script></style><img src=x onerror=alert(1)>\"'&amp;]]><!--";

/// An instance, and perhaps its solution.
pub struct Case(pub Instance, pub Option<Verified>);

impl Case {
    /// `answer` is JSON, a typed answer as a string, or null.
    pub fn new(instance: Value, answer: Value) -> Self {
        let instance = Instance::from_json("instance", &instance.to_string()).unwrap();
        let solution = (!answer.is_null()).then(|| {
            let text = answer
                .as_str()
                .map_or_else(|| answer.to_string(), str::to_owned);
            let claim = tilesat_formats::read_claim(&Source::new("answer", text), &instance.puzzle)
                .unwrap();
            verify(&instance.puzzle, claim.solution.unwrap()).unwrap()
        });
        Self(instance, solution)
    }

    /// The reduction of X3C as JSON, or of a DIMACS formula, solved by a witness if there is one.
    pub fn reduced(source: &str, witness: Option<&str>) -> Self {
        let read = if source.starts_with('{') {
            Problem::read_x3c
        } else {
            Problem::read_dimacs
        };
        let problem = read(&Source::new("source", source)).unwrap();
        let instance = problem.reduce();
        let witness =
            witness.map(|text| problem.read_witness(&Source::new("witness", text)).unwrap());
        let solution = witness.map(|witness| problem.embed(&instance.puzzle, &witness).unwrap());
        Self(instance, solution)
    }

    /// A cover of two sets, whose title and first element are [`MARKUP`].
    pub fn hostile_cover() -> Self {
        let cover = json!([[MARKUP, "b", "c"], ["d", "e", "f"]]);
        let source = json!({"universe": [MARKUP, "b", "c", "d", "e", "f"], "sets": [cover[0], ["c", "d", "e"], cover[1]]});
        let Self(instance, solution) = Self::reduced(&source.to_string(), Some(&cover.to_string()));
        Self(
            Instance {
                id: Some(MARKUP.into()),
                ..instance
            },
            solution,
        )
    }

    /// A word of two tiles, whose title and first symbol are [`MARKUP`].
    pub fn hostile_word() -> Self {
        let word = json!([MARKUP, "<"]);
        Self::new(
            json!({"id": MARKUP, "tiles": word, "words": [word]}),
            json!({"grid": [word]}),
        )
    }

    /// Its picture.
    pub fn draw(&self, format: PictureFormat) -> String {
        render(&self.0, self.1.as_ref(), None, format).unwrap()
    }
}
