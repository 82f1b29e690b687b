//! How to solve, as opposed to what.

use std::sync::Arc;

use crate::Tuning;

/// A SAT solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// Bundled, in pure Rust.
    Varisat,
    /// Bundled, with the `cadical` feature.
    #[cfg(feature = "cadical")]
    Cadical,
    /// A program and its arguments.
    External(Vec<String>),
}

impl Backend {
    /// The bundled solvers of this build, the default first.
    pub fn bundled() -> Vec<Self> {
        vec![
            #[cfg(feature = "cadical")]
            Self::Cadical,
            Self::Varisat,
        ]
    }

    /// Whether it is a program, which starts afresh for each question.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::External(_))
    }

    /// What statistics call it.
    pub fn name(&self) -> String {
        match self {
            Self::Varisat => "varisat".into(),
            #[cfg(feature = "cadical")]
            Self::Cadical => "cadical".into(),
            Self::External(command) => command.join(" "),
        }
    }
}

/// Settings that never change a `yes` into a `no` or back.
#[derive(Clone, Debug)]
pub struct Options {
    /// The solver for every formula.
    pub backend: Backend,
    /// With one thread, the same seed gives the same answer.
    pub seed: u64,
    /// How many threads may work at once; at least one.
    pub threads: usize,
    /// Whether native search is forbidden.
    pub pure: bool,
    /// Whether a certificate will follow, so that search should keep what that needs.
    pub wants_proof: bool,
    /// Who works when.
    pub tuning: Arc<Tuning>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            backend: Backend::bundled().remove(0),
            seed: 0,
            threads: 1,
            pure: false,
            wants_proof: false,
            tuning: Arc::default(),
        }
    }
}
