//! Which formula to compile, and what came of it.

use tilesat_cnf::{Census, Lit, Sink, Stoppable};
use tilesat_encode::{Recipe, encode, export_recipe};
use tilesat_proof::export::{Header, stored_form, word_list_hash};

use crate::{Instance, Options, Result};

/// Which formula of an instance is wanted.
///
/// By default its models are solutions, and it is complete unless the hand is too large for a stock
/// solver. The seed of the [`Options`] varies a narrowed formula, and [pure](Options::pure) ones
/// forbid encodings that look ahead.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    inner: tilesat_encode::Request,
}

impl Request {
    /// Whether UNSAT must mean `no`, however large the hand.
    pub fn complete(mut self, complete: bool) -> Self {
        self.inner.complete = complete;
        self
    }

    /// Whether variables have names, and the models on the projection are the solutions, one to
    /// one. Such a formula is complete.
    pub fn faithful(mut self, faithful: bool) -> Self {
        self.inner.faithful = faithful;
        self
    }

    /// Whether what is optimised becomes the soft clauses of MaxSAT. The hard clauses are then
    /// faithful.
    pub fn maxsat(mut self, weighted: bool) -> Self {
        self.inner.weighted = weighted;
        self
    }

    /// Whether it is a QBF, as a game against [hostile spawns](crate::Game::worst_spawns) needs. It
    /// is written as QDIMACS.
    pub fn quantified(mut self, quantified: bool) -> Self {
        self.inner.quantified = quantified;
        self
    }

    /// One of the [encodings](super::ENCODINGS), by its name with or without the first part.
    pub fn encoding(mut self, name: &str) -> Self {
        self.inner.encoding = Some(name.into());
        self
    }

    /// Chooses an encoding, and writes its clauses into `sink`.
    pub(super) fn build(
        &self,
        instance: &Instance,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Result<BuiltFormula> {
        let stored = stored_form(instance);
        let session = options.session();
        let is_stopped = &|| session.stop.is_set();

        let mut request = self.inner.clone();
        request.seed = session.options.seed;
        request.pure = session.options.pure;
        let recipe = export_recipe(&stored.puzzle, &request, is_stopped)?;

        let mut census = Census::new(sink);
        let mut stoppable = Stoppable {
            sink: &mut census,
            is_stopped,
        };
        let mut encoded = encode(&stored.puzzle, &recipe, &mut stoppable)?;

        let mut groups = Vec::new();
        for (name, size) in census.groups() {
            groups.push(Group {
                name,
                variables: size.variables,
                clauses: size.clauses,
            });
        }

        let choices = std::mem::take(&mut encoded.choices);
        let header = Header::new(stored, word_list_hash(&instance.puzzle), &recipe, encoded);
        Ok(BuiltFormula {
            header,
            recipe,
            groups,
            choices,
        })
    }
}

/// What is known of a formula besides its clauses.
#[cfg_attr(
    not(feature = "system"),
    allow(dead_code, reason = "only files need the recipe and the choices")
)]
pub(super) struct BuiltFormula {
    pub header: Header,
    pub recipe: Recipe,
    pub groups: Vec<Group>,
    /// The groups of literals that the encoder suggests splitting on.
    pub choices: Vec<Vec<Lit>>,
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
