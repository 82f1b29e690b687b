//! Bananagrams, from hand to verified grid.

mod differential;
mod encodings;
mod examples;
mod faithful;
mod oracle;
mod planted;
mod planted_symbols;
mod purity;
mod random;
mod scheduling;
mod specialists;
#[path = "../support/mod.rs"]
mod support;
