//! A hand's formula in a solver, and what its answers mean.

use tilesat_cnf::Assignment;
use tilesat_encode::Encoded;
use tilesat_encode::bananagrams::{Recipe, VariableMap, decode, encode};
use tilesat_model::{Evidence, Grid};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use crate::engine::Refutation;
use crate::result::ProofHint;
use crate::session::Session;
use crate::solver::SessionSolver;

pub(super) struct LoadedFormula {
    pub solver: SessionSolver,
    pub encoded: Encoded,
}

impl LoadedFormula {
    pub fn new(problem: &Problem, recipe: &Recipe, session: &Session) -> Result<Self, Failure> {
        let mut solver = SessionSolver::new(session, recipe.branching());
        let encoded = session.timed("encode", || encode(problem, recipe, &mut solver))?;
        Ok(Self { solver, encoded })
    }

    /// How to read a model, unless the formula can only refute.
    pub fn map(&self) -> Option<&VariableMap> {
        match &self.encoded.map {
            Some(tilesat_encode::VariableMap::Bananagrams(map)) => Some(map),
            _ => None,
        }
    }

    /// The grid in a model, unless the formula can only refute.
    pub fn grid(&self, model: &Assignment) -> Result<Option<Grid>, Failure> {
        match self.map() {
            Some(map) => Ok(Some(decode(map, model)?)),
            None => Ok(None),
        }
    }
}

/// What statistics call the stage that solves this formula.
pub(super) fn stage_name(recipe: &Recipe) -> &'static str {
    match recipe {
        Recipe::Shapes { .. } => "shapes",
        Recipe::Counting {} => "counting",
        Recipe::Crossings {} => "crossings",
        Recipe::Links { .. } => "links",
        Recipe::Lines {} | Recipe::FirstLines {} | Recipe::NamedLines { .. } => "lines",
        Recipe::Filling {} => "filling",
        Recipe::Cells { .. } | Recipe::Named { .. } => "cells",
    }
}

/// What the solver's UNSAT on a complete formula amounts to.
pub(super) fn refutation(recipe: &Recipe) -> Refutation {
    let reason = match recipe {
        Recipe::Shapes { .. } => "no shape can be filled",
        Recipe::Counting {} => "no choice of across words and down words uses every tile",
        Recipe::Crossings {} => "no choice of words that can cross each other uses every tile",
        Recipe::Links { .. } => "no way of joining these tiles makes a connected grid of words",
        Recipe::Lines {}
        | Recipe::FirstLines {}
        | Recipe::NamedLines { .. }
        | Recipe::Filling {} => "no filling of the rows and columns obeys every rule",
        Recipe::Cells { .. } | Recipe::Named { .. } => {
            "no placement of the playable words obeys every rule"
        }
    };

    let refuted = tilesat_encode::Recipe::Bananagrams(recipe.clone());
    Refutation::new(Evidence::Solver, reason).with_hint(ProofHint::Refuted(refuted))
}
