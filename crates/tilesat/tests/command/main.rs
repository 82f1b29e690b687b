//! `solve` and `verify`, driven as a user drives them, and the manual's examples.

mod batch;
mod boards;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod faults;
mod hard_hands;
mod interlock_lists;
mod levels;
mod rules_meet;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod symbols;
mod table;
mod text;
mod verify;
mod word_lists;

/// A solver that says it has started, and never answers.
const ENDLESS: &str = "--pure --solver 'sh -c \"touch started; exec sleep 600\"'";
