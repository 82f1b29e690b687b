//! Filling a box cell by cell, along the automata of its rows and columns.
//!
//! Each line of the box has an automaton that accepts what the line may read. All that matters of
//! the cells so far is their *frontier*: the states of the automata, the tiles that are left, and
//! which columns are connected. A [`Backtracker`] tries every frontier, and a [`FillingBeam`] only
//! the likeliest.

mod automaton;
mod backtrack;
mod beam;
mod fill_box;
mod frontier;
mod label;
mod likelihood;
mod transitions;

pub use automaton::Automata;
pub use backtrack::Backtracker;
pub use beam::FillingBeam;
pub use fill_box::FillBox;
