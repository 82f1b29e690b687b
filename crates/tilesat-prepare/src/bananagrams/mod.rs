//! A hand with its symbols numbered and its playable words found, and the geometry of grids.

mod argument;
mod automaton;
mod geometry;
mod layout;
mod lexicon;
mod problem;
mod rules;
mod spelling;
mod weighing;

pub use argument::ARGUMENT_RULES;
pub use automaton::{Edge, Line, LineAutomaton};
pub use geometry::{Axis, Extent, Room, Span, neighbours};
pub use layout::{Laid, Layout};
pub use lexicon::{Letter, Lexicon, Rack, partition_point};
pub(crate) use problem::self_contained;
pub use problem::{Given, Problem};
pub use weighing::{Demand, Scale, WEIGHING_RULES, Weighed, Weights};

/// Why a problem that [lacks spellings](Problem::lacks_spellings) cannot be refuted.
pub const TOO_MANY_SPELLINGS: &str = "the tiles spell the words in too many ways to try them all: give those words as lists of symbols";
