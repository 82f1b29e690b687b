//! Instances and answers as JSON.

mod answer;
mod clauses;
mod fields;
mod game;
mod grid;
mod hand;
mod instance;
mod interlock;
mod shape;
mod table;
mod word_list;

pub use answer::{read_claim, write_claim};
pub use instance::{Instance, Override};

/// The version of the instance and answer formats that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;
