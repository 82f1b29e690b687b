//! Choosing the formula whose refutation will be a certificate.

use tilesat_encode::bananagrams::{Recipe, estimate};
use tilesat_model::Hand;

use tilesat_runtime::Failure;

use super::method::HandMethod;
use super::prepare::prepare;
use crate::result::{ProofHint, ProofPlan};
use crate::session::Session;

/// The formula that refuted the hand. If search did: each relaxation for a while, and then the
/// complete formula.
pub(crate) fn plan_proof(
    hand: &Hand,
    hint: &ProofHint,
    session: &Session,
) -> Result<Vec<ProofPlan>, Failure> {
    if let ProofHint::Refuted(recipe) = hint {
        return Ok(vec![ProofPlan {
            recipe: recipe.clone(),
            conflicts: None,
        }]);
    }

    let problem = prepare(hand, session)?;
    let fits = |recipe: &Recipe| session.can_hold(estimate(&problem, recipe));
    let plan = |recipe, conflicts| ProofPlan {
        recipe: tilesat_encode::Recipe::Bananagrams(recipe),
        conflicts,
    };

    // Where the complete formula is too large, a relaxation is the only hope, and so has no budget.
    let complete = Recipe::complete(&problem);
    let conflicts = fits(&complete).then_some(session.tuning().relaxation_conflicts);

    let mut plans = Vec::new();
    for (method, recipe) in [
        (HandMethod::Counting, Recipe::Counting {}),
        (HandMethod::LinksToRefute, Recipe::LINKS),
        (HandMethod::Crossings, Recipe::Crossings {}),
    ] {
        let is_forbidden = session.options.pure && recipe.encoding().looks_ahead;
        if !is_forbidden && method.applies_to(&problem, session) && fits(&recipe) {
            plans.push(plan(recipe, conflicts));
        }
    }
    plans.push(plan(complete, None));

    Ok(plans)
}
