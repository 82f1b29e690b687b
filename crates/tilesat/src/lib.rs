//! A compiler from Bananagrams and 2048 to SAT, with verified answers.
//!
//! An [`Instance`] is built with [`Hand`] or [`Game`], or read from the JSON that the command
//! takes. [`solve`] encodes it, runs a SAT solver, and returns an [`Answer`], whose `yes` has
//! always passed the verifier.
//!
//! ```
//! use tilesat::{Hand, Options, Outcome, Solution, Words};
//!
//! let hand = Hand::new("aaaacettp", &Words::english()).build()?;
//! let answer = tilesat::solve(&hand, &Options::default())?;
//! assert_eq!(answer.verdict(), Outcome::Yes);
//! let Some(Solution::Grid(grid)) = answer.solution() else { unreachable!() };
//! assert_eq!(grid.tiles.len(), 9);
//! # Ok::<(), tilesat::Error>(())
//! ```
//!
//! [`formulas`] compiles to CNF and checks certificates, [`reductions`] runs the NP-hardness
//! proofs, [`pictures`] draws, and [`generate`] makes puzzles. All of it is the crate
//! `tilesat-core`, which does without the command.

#[doc(hidden)]
pub mod cli;

pub use tilesat_core::*;
