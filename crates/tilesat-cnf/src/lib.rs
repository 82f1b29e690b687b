//! CNF: literals, clause sinks, gates, cardinality constraints, DIMACS and clausal proofs. Nothing here knows a puzzle
//! or a solver.

mod assignment;
mod branching;
mod cardinality;
mod census;
pub mod clausal;
pub mod dimacs;
mod formula;
pub mod gates;
mod lit;
mod sink;
mod stoppable;

pub use assignment::Assignment;
pub use branching::Branching;
pub use cardinality::Unary;
pub use census::Census;
pub use formula::{Cnf, Size, Soft};
pub use lit::Lit;
pub use sink::Sink;
pub use stoppable::Stoppable;
