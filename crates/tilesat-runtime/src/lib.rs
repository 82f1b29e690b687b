//! What all long work shares: the signal to stop, the ways to fail, and files that appear whole or
//! not at all. Nothing here knows a puzzle or a formula.

mod failure;
#[cfg(feature = "files")]
pub mod files;
mod stop;

pub use failure::{Failure, Halted};
pub use stop::{IsStopped, Limit, Stop};
