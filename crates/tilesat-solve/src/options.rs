//! How to solve, as opposed to what.

use std::sync::Arc;

use tilesat_sat::Backend;

use crate::tuning::Tuning;

/// Settings that never change a `yes` into a `no` or back.
#[derive(Clone, Debug)]
pub struct EngineOptions {
    /// The solver for every formula.
    pub backend: Backend,
    /// With one thread, the same seed gives the same answer.
    pub seed: u64,
    /// How many threads may work at once; at least one.
    pub threads: usize,
    /// Whether native search is forbidden.
    pub pure: bool,
    /// If given, the name of the only encoding to use. No native search then joins.
    pub encoding: Option<String>,
    /// Whether a certificate will follow, so that search should keep what that needs.
    pub wants_proof: bool,
    /// The scheduling constants.
    pub tuning: Arc<Tuning>,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            backend: Backend::bundled().remove(0),
            seed: 0,
            threads: 1,
            pure: false,
            encoding: None,
            wants_proof: false,
            tuning: Arc::default(),
        }
    }
}
