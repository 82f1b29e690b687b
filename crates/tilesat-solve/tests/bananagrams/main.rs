//! Bananagrams, from hand to verified grid.

// What the tests share.
mod answers;
mod hands;
mod interlock_oracle;
mod oracle;
mod random;
#[path = "../support/mod.rs"]
mod support;
mod with_rules;

// The tests.
mod certificates;
mod differential;
mod encodings;
mod examples;
mod faithful;
mod forgeries;
mod neighbours;
mod planted;
mod planted_symbols;
mod purity;
mod rule_pairs;
mod scheduling;
mod specialists;
