//! A hand with its symbols numbered and its playable words found, and the geometry of grids.

mod argument;
mod automaton;
mod counted;
mod dual;
mod geometry;
mod interlock;
mod layout;
mod lexicon;
mod playable;
mod problem;
mod rack;
mod restating;
mod room;
mod rules;
mod spelling;
mod weighing;

pub use argument::ARGUMENT_RULES;
pub use automaton::{AutomatonState, LineAutomaton, LineSpec, Transition};
pub use counted::Counted;
pub use dual::{DualSolution, LetterDemand};
pub use geometry::{Axis, Extent, Span, neighbours};
pub use layout::{Laid, Layout};
pub use lexicon::{Letter, Lexicon, partition_point};
pub(crate) use playable::self_contained;
pub use problem::{Given, Problem, TOO_MANY_SPELLINGS};
pub use rack::Rack;
pub use restating::restated;
pub use room::Room;
pub use weighing::{WEIGHING_RULES, Weighed, Weights};
