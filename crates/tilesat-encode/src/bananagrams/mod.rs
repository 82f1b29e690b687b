//! Formulas for a Bananagrams hand. `docs/bananagrams.md` says how they fit together.

mod cells;
mod counting;
mod decode;
mod export;
mod faces;
pub mod filling;
mod links;
mod map;
mod reachability;
mod recipe;
mod sample;
mod shapes;
mod size;
mod twins;
mod word_uses;

use tilesat_cnf::Sink;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

pub use counting::encode_crossings;
pub use decode::{decode, read_cells};
pub use export::cells_within;
pub(crate) use export::export_recipe;
pub use map::{Face, VariableMap};
pub use recipe::Recipe;
pub use sample::sampled;
pub use shapes::{ShapeFormula, ShapeSpec, WeightedWords, WordSlot};
pub(crate) use size::check_size;
pub use size::{advice_to_shrink, estimate};
pub(crate) use twins::TwinExcluder;

use crate::Encoded;
use cells::Purpose;

/// Writes the formula that `recipe` names into a sink that has no variables yet.
pub fn encode(problem: &Problem, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    check_size(problem, recipe)?;

    let mut encoded = match *recipe {
        Recipe::Shapes {
            shapes,
            words_a_slot,
            seed,
        } => shapes::encode(problem, shapes, words_a_slot, seed, sink)?,
        Recipe::Counting {} => {
            counting::encode_counting(problem, sink)?;
            counting::encoded(problem)
        }
        Recipe::Crossings {} => {
            counting::encode_crossings(problem, sink)?;
            counting::encoded(problem)
        }
        Recipe::Links { break_symmetry } => links::encode(problem, break_symmetry, sink)?,
        Recipe::Cells {
            break_symmetry,
            sample,
            reach,
        } => cells::encode_cells(&sampled(problem, sample), reach, break_symmetry, sink)?,
        Recipe::Lines {} => cells::encode_lines(problem, sink)?,
        Recipe::FirstLines {} => cells::encode_first_lines(problem, sink)?,
        Recipe::Named { weighted } => {
            cells::encode_named(problem, Purpose::of_named(weighted), sink)?
        }
        Recipe::NamedLines { weighted } => {
            cells::encode_named_lines(problem, Purpose::of_named(weighted), sink)?
        }
        Recipe::Filling {} => {
            filling::FillingFormula::new(problem, sink)?;
            Encoded {
                complete: true,
                ..Encoded::default()
            }
        }
    };

    // A formula shows nothing about a hand that has a rule which it does not know.
    if !problem.has_only(recipe.rules()) {
        encoded.complete = false;
        encoded.map = None;
    }
    if problem.narrowed {
        encoded.complete = false;
    }
    Ok(encoded)
}
