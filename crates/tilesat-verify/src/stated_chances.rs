//! What an answer says about the chances of its strategy.

use tilesat_model::{Game, StatedChances};
use tilesat_runtime::{Halted, IsStopped};

use crate::{VerifiedStrategy, Violation, false_field};

/// Chances that are summed in another order differ in their last digits.
const TOLERANCE: f64 = 1e-9;

/// Judges the strategy of an answer, and each chance that the answer gives it, unless it is stopped.
pub fn verify_chances(
    game: &Game,
    stated: &StatedChances,
    is_stopped: IsStopped,
) -> Result<Result<VerifiedStrategy, Violation>, Halted> {
    let Some(strategy) = stated.strategy.clone() else {
        return Ok(Err(Violation::NoStrategy));
    };

    Ok(match VerifiedStrategy::new(game, strategy, is_stopped)? {
        Ok(verified) => compare(stated, &verified).map(|()| verified),
        Err(fault) => Err(fault.into()),
    })
}

fn compare(stated: &StatedChances, verified: &VerifiedStrategy) -> Result<(), Violation> {
    let actual = verified.chances();
    let actual_by_move = actual.by_move.as_deref().unwrap_or_default();
    let agree = |a: f64, b: f64| (a - b).abs() <= TOLERANCE;

    if let Some(chance) = stated.chance
        && !agree(chance, actual.overall)
    {
        return Err(false_field("chance", chance, actual.overall));
    }

    if let Some((least, _)) = stated.bounds
        && !agree(least, actual.overall)
    {
        return Err(false_field(
            "the lower of chance_bounds",
            least,
            actual.overall,
        ));
    }

    if let Some(by_move) = &stated.by_move {
        let mut pairs = by_move.iter().zip(actual_by_move);
        let all_agree = pairs.all(|(said, real)| said.0 == real.0 && agree(said.1, real.1));
        if !all_agree || by_move.len() != actual_by_move.len() {
            return Err(false_field("chances", by_move, actual_by_move));
        }
    }

    if let Some(best) = stated.best_move
        && !actual_by_move
            .iter()
            .any(|&(direction, chance)| direction == best && agree(chance, actual.overall))
    {
        let actual = actual
            .best_move()
            .map_or("none".into(), |best| best.letter().to_string());
        return Err(false_field("move", best.letter().to_string(), actual));
    }

    Ok(())
}
