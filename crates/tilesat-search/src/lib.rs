//! All native search: whatever places words or plays moves without a SAT solver.
//!
//! Its rule code is its own, shared with neither the encoders nor the verifier.

pub mod bananagrams;
pub mod game2048;
