//! Settling a question by a solver's proof.

use std::cell::RefCell;
use std::io::Write;

use tilesat_cnf::{Cnf, Stoppable};
use tilesat_encode::{Excluded, Recipe, bananagrams, encode_excluding, game2048};
use tilesat_model::Puzzle;
use tilesat_proof::Question;
use tilesat_proof::export::Header;
use tilesat_runtime::Failure;

use super::Prover;
use crate::bananagrams::prepare;
use crate::one_encoding::chosen_recipe;
use crate::report::Report;
use crate::result::{ProofHint, ProofPlan};
use crate::solving::plan_proof;

impl Prover<'_> {
    /// Tries the formulas that the engine plans, until one is refuted.
    pub(super) fn by_solver(
        &mut self,
        question: &Question,
        hint: &ProofHint,
    ) -> Result<(), Failure> {
        if !question.known.is_empty() {
            let recipe = self.recipe_for_count(&question.puzzle)?;
            return self.by_first_of(question, &[ProofPlan::unlimited(recipe)]);
        }

        let plans = plan_proof(&question.puzzle, hint, self.session)?;
        self.by_first_of(question, &plans)
    }

    /// The same, for a run that is kept to one encoding.
    pub(super) fn by_chosen_encoding(
        &mut self,
        question: &Question,
        hint: &ProofHint,
    ) -> Result<(), Failure> {
        match chosen_recipe(&question.puzzle, self.session)? {
            Some(recipe) => self.by_first_of(question, &[ProofPlan::unlimited(recipe)]),
            None => self.by_solver(question, hint),
        }
    }

    /// A formula that has a model for each solution.
    fn recipe_for_count(&self, puzzle: &Puzzle) -> Result<Recipe, Failure> {
        Ok(match puzzle {
            Puzzle::Bananagrams(hand) => {
                let problem = prepare(hand, self.session)?.with_empty_grid();
                Recipe::Bananagrams(bananagrams::Recipe::complete(&problem))
            }
            Puzzle::Game2048(game) => Recipe::Game2048(game2048::Recipe::Named {
                moves: game.max_moves.unwrap_or(0),
                weighted: false,
            }),
        })
    }

    fn by_first_of(&mut self, question: &Question, plans: &[ProofPlan]) -> Result<(), Failure> {
        for plan in plans {
            if self.try_to_refute(question, plan)? {
                return Ok(());
            }
        }
        if let Puzzle::Game2048(game) = &question.puzzle
            && game.max_moves.is_none()
            && plans.len() > 1
        {
            let advice = "plays of this game last too long for a proof: give max_moves";
            return Err(Failure::TooLarge(advice.into()));
        }

        Err(Failure::SolverFailed(
            "a formula that was said to have no model has one after all".into(),
        ))
    }

    /// Returns whether the plan's formula was refuted within the plan's conflicts.
    pub(super) fn try_to_refute(
        &mut self,
        question: &Question,
        plan: &ProofPlan,
    ) -> Result<bool, Failure> {
        let session = self.session;
        let recipe = &plan.recipe;

        let mut formula = Cnf::default();
        let encoded = session.timed("encode", || {
            let sink = &mut Stoppable {
                sink: &mut formula,
                is_stopped: &|| session.stop.is_set(),
            };
            encode_excluding(
                &question.puzzle,
                recipe,
                Excluded::Solutions(&question.known),
                sink,
            )
        })?;
        session.report(Report::Progress {
            stage: "proof",
            detail: &format!("{}, {} clauses", question.name, formula.size().clauses),
        });

        // The solver decides the format, and an external one writes nothing unless it refutes.
        let started = RefCell::new(None);
        let start_proof = |format| {
            let file = self.writer.start_proof(question, format)?;
            started.replace(Some((file.clone(), format)));
            Ok(Box::new(file) as Box<dyn Write>)
        };
        let setup = session.setup(recipe.branching(&question.puzzle));
        let is_refuted = session.timed("prove", || {
            let backend = &session.options.backend;
            backend.refute(&formula, plan.conflicts, &setup, &start_proof)
        })?;

        match started.into_inner() {
            Some((file, format)) if is_refuted => {
                self.writer.keep_proof(file, format, formula.size())?;
            }
            Some((file, _)) => self.writer.discard(file)?,
            None => {}
        }

        if is_refuted {
            let hash = self.writer.word_list_sha256();
            let header = Header::new(question.puzzle.clone().into(), hash, recipe, encoded);
            self.writer.add_formula(question, &header, &formula, &[])?;
            self.summary.size = Some(formula.size());
            self.summary.lookahead |= recipe.encoding().looks_ahead;
        }
        Ok(is_refuted)
    }
}
