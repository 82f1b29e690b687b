//! Which formula to compile, and what came of it.

use tilesat_cnf::{Census, Sink, Stoppable};
use tilesat_encode::{Recipe, encode, export_recipe};
use tilesat_proof::export::{Header, stored_form, word_list_hash};

use crate::{Instance, Options, Result};

/// Which formula of an instance is wanted.
///
/// By default its models are solutions, and it is complete unless the hand is too large for a stock solver. The seed
/// of the [`Options`] varies a narrowed formula, and [pure](Options::pure) ones forbid encodings that look ahead.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request(tilesat_encode::Request);

impl Request {
    /// Whether UNSAT must mean `no`, however large the hand.
    pub fn complete(self, complete: bool) -> Self {
        Self(tilesat_encode::Request { complete, ..self.0 })
    }

    /// Whether variables have names, and the models on the projection are the solutions, one to one. That is complete.
    pub fn faithful(self, faithful: bool) -> Self {
        Self(tilesat_encode::Request { faithful, ..self.0 })
    }

    /// Whether what is optimised becomes the soft clauses of MaxSAT. The hard clauses are then faithful.
    pub fn maxsat(self, weighted: bool) -> Self {
        Self(tilesat_encode::Request { weighted, ..self.0 })
    }

    /// One of the [encodings](super::ENCODINGS), by its name with or without the first part.
    pub fn encoding(self, name: &str) -> Self {
        Self(tilesat_encode::Request {
            encoding: Some(name.into()),
            ..self.0
        })
    }

    /// Writes the formula into `sink`.
    pub(super) fn build(
        &self,
        instance: &Instance,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Result<Built> {
        let (stored, session) = (stored_form(instance), options.session());
        let (is_stopped, tilesat_solve::Options { seed, pure, .. }) =
            (&|| session.stop.is_set(), session.options.clone());
        let recipe = export_recipe(
            &stored.puzzle,
            &tilesat_encode::Request {
                seed,
                pure,
                ..self.0.clone()
            },
            is_stopped,
        )?;
        let mut census = Census::new(sink);
        let mut encoded = encode(
            &stored.puzzle,
            &recipe,
            &mut Stoppable {
                sink: &mut census,
                is_stopped,
            },
        )?;
        let groups = census.groups().into_iter();
        let groups = groups.map(|(name, size)| Group {
            name,
            variables: size.variables,
            clauses: size.clauses,
        });
        let choices = std::mem::take(&mut encoded.choices);
        let header = Header::new(stored, word_list_hash(&instance.puzzle), &recipe, encoded);
        Ok(Built {
            header,
            recipe,
            groups: groups.collect(),
            choices,
        })
    }
}

/// What is known of a formula besides its clauses.
#[cfg_attr(
    not(feature = "system"),
    allow(dead_code, reason = "only files need the recipe and the choices")
)]
pub(super) struct Built {
    pub header: Header,
    pub recipe: Recipe,
    pub groups: Vec<Group>,
    pub choices: Vec<Vec<tilesat_cnf::Lit>>,
}

/// The part of a formula that states one kind of constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// What it states.
    pub name: &'static str,
    /// The variables that it brings in.
    pub variables: u32,
    /// Its clauses.
    pub clauses: u64,
}
