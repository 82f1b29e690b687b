//! Writing files as the command does: whole, or not at all.

pub use tilesat_files::{abandon_unfinished, write_file};
