//! Fix the shape, and let the solver pick the letters. These formulas are small and narrowed: they
//! only find a `yes`.
//!
//! A *shape* is a set of cells, and a *slot* is one of its runs.

mod choice;
mod draw;
mod fill;
mod partial;
mod spec;
mod weighted_words;

pub(super) use choice::{RULES, encode, estimate};
pub use fill::{ShapeFormula, WordSlot};
pub use spec::ShapeSpec;
pub use weighted_words::WeightedWords;
