//! The library of tilesat: everything that the crate `tilesat` exports, without its command.
//!
//! With no feature it is pure Rust, works in memory, and builds for WebAssembly. The feature
//! `cadical` adds that solver, and `system` adds external solvers and the calls that write files.

mod answer;
mod assumptions;
mod error;
pub mod formulas;
mod game;
pub mod generate;
mod hand;
mod hint;
pub mod input;
mod options;
#[cfg(feature = "system")]
pub mod output;
pub mod pictures;
mod real_game;
pub mod reductions;
mod run;
mod solving;
mod words;

pub use answer::{Answer, Statistics};
pub use error::{Error, ErrorKind, Result};
pub use game::Game;
pub use hand::Hand;
pub use options::{Cancel, Event, Options};
pub use real_game::advise;
pub use solving::{count, read_instance, solve, solve_all, verify, verify_solution};
pub use tilesat_formats::{InputError, Instance};
pub use tilesat_model::{
    Cell, Evidence, Grid, Hint, Measure, Move, Objective, Outcome, PlacedEntry, Play, Solution,
    Spawn, Tile,
};
pub use tilesat_sat::plugin::{Query, Reply, Solver};
pub use tilesat_verify::{FalseClause, GridFault, PlayFault, Violation};
pub use words::Words;
