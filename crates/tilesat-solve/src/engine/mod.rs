//! The one scheduler, for any game. Stages take turns in rounds of doubling work, and report to one
//! [`Incumbent`].
//!
//! A game supplies a [`Criterion`], which says what makes a solution better, and a [`Plan`], which
//! lists its stages. Each thread is a *lane* with stages of its own.

mod credit;
mod criterion;
mod cube_solver;
mod cubes;
mod incumbent;
mod lane;
mod plan;
mod race;
mod stage;

pub(crate) use credit::Credit;
pub(crate) use criterion::{Criterion, Optimised};
pub(crate) use cube_solver::{CubeOutcome, CubeQueue, CubeSolver};
pub use cubes::{Cube, split_into_cubes};
pub(crate) use incumbent::{Incumbent, Refutation};
pub(crate) use plan::{Pace, Plan, Scheduled};
pub(crate) use race::run;
pub(crate) use stage::{Progress, Searcher, Stage, Turn};
