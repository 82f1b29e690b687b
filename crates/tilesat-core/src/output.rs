//! Writing files as the command does: whole, or not at all.

#[doc(hidden)]
pub mod names;

pub use tilesat_runtime::files::{abandon_unfinished, write_file};
