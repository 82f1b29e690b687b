//! 2048 against brute force.

mod agreement;
mod clauses;
mod formulas;
mod games;
mod limits;
mod lucky;
mod oracle;
mod scheduling;
mod search;
#[path = "../support/mod.rs"]
mod support;
