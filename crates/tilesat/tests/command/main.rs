//! `solve` and `verify`, driven as a user drives them, and the manual's examples.

mod batch;
mod boards;
mod counts;
#[cfg(unix)]
mod crosswords;
mod docs;
#[cfg(unix)]
mod faults;
mod fields;
mod hard_hands;
mod hints;
mod homework;
mod interlock;
mod interlock_lists;
mod levels;
mod peels;
mod real_game;
mod rules_meet;
mod shapes;
mod solve;
#[path = "../support/mod.rs"]
pub mod support;
mod symbols;
mod text;
mod verify;
mod vocabulary;
mod word_lists;
mod worksheets;
