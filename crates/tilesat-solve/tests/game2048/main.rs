//! 2048 against brute force.

mod agreement;
mod clauses;
mod formulas;
mod games;
mod limits;
mod lucky;
mod oracle;
mod positions;
mod real_game;
mod rule_pairs;
mod scheduling;
mod search;
mod sizes;
mod slides;
#[path = "../support/mod.rs"]
mod support;
mod with_rules;
