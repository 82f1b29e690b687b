//! Choosing the formula whose refutation will be a certificate.

use tilesat_encode::bananagrams::{Recipe, estimate};
use tilesat_model::Hand;

use super::plan::relaxations;
use super::word_sets::WordSets;
use crate::{ProofHint, ProofPlan, Session, SolveError};

/// The formula that refuted the hand. If search did: each relaxation for a while, and then the complete formula.
pub(crate) fn plan_proof(
    hand: &Hand,
    hint: &ProofHint,
    session: &Session,
) -> Result<Vec<ProofPlan>, SolveError> {
    if let ProofHint::Refuted(recipe) = hint {
        return Ok(vec![ProofPlan {
            recipe: recipe.clone(),
            conflicts: None,
        }]);
    }
    let (problem, tuning) = (super::prepare(hand, session)?, &session.options.tuning);
    let (complete, fits) = (Recipe::complete(&problem), |recipe: &Recipe| {
        session.can_hold(estimate(&problem, recipe))
    });
    let plan = |recipe, conflicts| ProofPlan {
        recipe: tilesat_encode::Recipe::Bananagrams(recipe),
        conflicts,
    };
    let conflicts = fits(&complete).then_some(tuning.relaxation_conflicts);
    let crossings = (WordSets::applies_to(&problem, tuning) && !session.options.pure)
        .then_some(Recipe::Crossings {});
    let trials = relaxations(&problem)
        .into_iter()
        .chain(crossings)
        .filter(fits);
    Ok(trials
        .map(|recipe| plan(recipe, conflicts))
        .chain([plan(complete, None)])
        .collect())
}
