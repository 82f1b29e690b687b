//! The native half of the web page. Requests and replies cross as JSON, whose types are in
//! `protocol`. On the host the crate is empty, but for its tests.
#![cfg(any(target_family = "wasm", test))]

mod board;
mod compiler;
mod crossword;
mod errors;
#[cfg(target_family = "wasm")]
mod exports;
mod grid;
mod notes;
mod proofs;
mod protocol;
mod puzzle;
mod responder;
mod solving;
mod table;
#[cfg(test)]
mod tests;
mod word_lists;
mod wording;
