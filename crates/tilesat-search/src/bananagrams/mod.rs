//! Searches that place words without a SAT solver.
//!
//! | Search | Works on | Complete |
//! |---|---|---|
//! | [`Diver`] | any hand | no |
//! | [`Exhaustive`] | any hand | yes |
//! | [`filling`] | tight boxes and shapes | by backtracking, but not by a beam |
//! | [`SlotFiller`] | shapes | yes |
//! | [`Layouter`] | words that are already chosen | by backtracking, but not by rebuilding |
//! | [`Chooser`] | a bound on the number of words | unless it gives up a layout |
//!
//! Each search can pause. It takes its work from a count of *steps*, and a step is about the time
//! to look at one word. [`crossings`] is not a search for a grid, but a filter for an encoding.
//!
//! [`GrowthTree`], [`SlotFiller`] and [`Chooser`] can write their trees down for a certificate.

mod board;
mod choosing;
mod clauses;
pub mod crossings;
mod dive;
mod exhaustive;
pub mod filling;
mod layouts;
mod limits;
mod outcome;
mod partial_grid;
mod slots;
mod tree;
mod words;

pub use choosing::Chooser;
pub use dive::Diver;
pub use exhaustive::{Exhaustive, GrowthTree};
pub use layouts::Layouter;
pub use outcome::SearchOutcome;
pub use slots::SlotFiller;
pub use tree::TreeWriter;
pub use words::SearchWords;
