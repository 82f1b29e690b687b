//! The native half of the web page. Requests and replies cross as JSON, whose types are in
//! `protocol`. On the host the crate is empty, but for its tests.
#![cfg(any(target_family = "wasm", test))]

#[cfg(target_family = "wasm")]
mod exports;
mod protocol;
mod puzzle;
mod responder;
mod shown;
#[cfg(test)]
mod tests;
