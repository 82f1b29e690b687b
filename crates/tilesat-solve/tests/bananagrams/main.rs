//! Bananagrams, from hand to verified grid.

mod differential;
mod encodings;
mod examples;
mod faithful;
mod neighbours;
mod oracle;
mod planted;
mod planted_symbols;
mod purity;
mod random;
mod rule_pairs;
mod scheduling;
mod specialists;
#[path = "../support/mod.rs"]
mod support;
mod with_rules;
