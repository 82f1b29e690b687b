//! `reduce`, `lift` and `render`, through the real binary.

mod commands;
mod pictures;
mod solving;
mod sources;
#[path = "../support/mod.rs"]
pub mod support;
