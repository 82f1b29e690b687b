//! The choice of solver.

use tilesat_cnf::Cnf;
use tilesat_runtime::Failure;

use crate::plugin::Plugin;
use crate::{Incremental, NewProof, Setup, varisat};

/// A SAT solver.
#[derive(Clone, Debug)]
pub enum Backend {
    /// Bundled, in pure Rust.
    Varisat,
    /// Bundled, with the `cadical` feature.
    #[cfg(feature = "cadical")]
    Cadical,
    /// A program and its arguments.
    #[cfg(feature = "external")]
    External(Vec<String>),
    /// The caller's own.
    Plugin(Plugin),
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
        match self {
            #[cfg(feature = "external")]
            Self::External(_) => true,
            _ => false,
        }
    }

    /// What statistics call it.
    pub fn name(&self) -> String {
        match self {
            Self::Varisat => "varisat".into(),
            #[cfg(feature = "cadical")]
            Self::Cadical => "cadical".into(),
            #[cfg(feature = "external")]
            Self::External(command) => command.join(" "),
            Self::Plugin(plugin) => plugin.name.clone(),
        }
    }

    /// A solver with no clause yet.
    pub fn start(&self, setup: &Setup) -> Box<dyn Incremental> {
        match self {
            Self::Varisat => Box::new(varisat::Varisat::new(setup, None)),
            #[cfg(feature = "cadical")]
            Self::Cadical => Box::new(crate::cadical::Cadical::new(setup, None)),
            #[cfg(feature = "external")]
            Self::External(command) => Box::new(crate::external::External::new(command, setup)),
            Self::Plugin(plugin) => Box::new(plugin.start(setup)),
        }
    }

    /// Writes a proof, not yet checked, that `formula` has no model. False if it has one, or takes more than `conflicts`.
    ///
    /// A plugin writes no proofs, so the default bundled solver does.
    pub fn refute(
        &self,
        formula: &Cnf,
        conflicts: Option<u64>,
        setup: &Setup,
        proof: NewProof,
    ) -> Result<bool, Failure> {
        let is_refuted = match self {
            Self::Varisat => varisat::refute(formula, conflicts, setup, proof),
            #[cfg(feature = "cadical")]
            Self::Cadical => crate::cadical::refute(formula, conflicts, setup, proof),
            #[cfg(feature = "external")]
            Self::External(command) => {
                crate::external::refute(command, formula, conflicts, setup, proof)
            }
            Self::Plugin(_) => Self::bundled()[0].refute(formula, conflicts, setup, proof),
        }?;

        if !is_refuted && setup.stop.is_set() {
            Err(Failure::Stopped)
        } else {
            Ok(is_refuted)
        }
    }
}
