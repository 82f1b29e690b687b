//! The real game, in which tiles spawn at random or against the player: its answers, and advice.

use tilesat_formats::Instance;
use tilesat_model::{Evidence, Game, Move, Outcome, Puzzle, StatedAnswer, StatedChances};
use tilesat_solve::{RealVerdict, Verdict};
use tilesat_verify::{VerifiedStrategy, verify_chances};

use crate::answer::Subject;
use crate::{Answer, Error, Result};

const BEST_BY_SEARCH: &str = "the verifier played the strategy against every spawn; that no strategy does better rests on search";

/// A good next move on the instance's board, in a game that goes on for as long as it can. The
/// goal and the other rules play no part. It is a guess, and there is none if no move is legal.
///
/// ```
/// use tilesat::{Game, Measure, Move};
///
/// let game = Game::new([[4, 2], [8, 0]]).reach(Measure::Tile, 2048).build()?;
/// assert!(matches!(tilesat::advise(&game)?, Some(Move::Down | Move::Right)));
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn advise(instance: &Instance) -> Result<Option<Move>> {
    match &instance.puzzle {
        Puzzle::Game2048(game) if !game.has_unknown_cells() => {
            Ok(tilesat_solve::advise(&game.board))
        }
        _ => Err(Error::bad_input(
            "advice needs a board of 2048 with no ? on it",
        )),
    }
}

/// The instance's game, if its spawns are unforeseen.
pub(crate) fn real_game(instance: &Instance) -> Option<&Game> {
    match &instance.puzzle {
        Puzzle::Game2048(game) if game.spawns.are_unforeseen() => Some(game),
        _ => None,
    }
}

/// The strategy of an answer, if it has the chances that the answer gives it.
pub(crate) fn verified_strategy(
    game: &Game,
    claim: &StatedAnswer,
) -> Result<VerifiedStrategy, crate::Violation> {
    if claim.solution.is_some() {
        return Err(crate::PlayFault::NeedsStrategy.into());
    }
    verify_chances(game, &claim.chances, &|| false).expect("nothing stops it")
}

impl Subject {
    /// The answer that states `verdict`.
    pub fn real_answer(&self, verdict: RealVerdict) -> Answer {
        match verdict {
            RealVerdict::Best(strategy) => {
                let mut answer = self.strategy_answer(&strategy).with_lookahead(true);
                answer.claim.optimal = Some(true);
                answer.claim.evidence = Some(Evidence::Search);
                answer.claim.reason = Some(BEST_BY_SEARCH.into());
                answer
            }
            RealVerdict::Bounded {
                strategy,
                at_most,
                limit,
            } => {
                let mut answer = self.strategy_answer(&strategy).with_lookahead(true);
                let first_move = strategy.chances().best_move();
                let begins = first_move
                    .map(|direction| format!(", which begins with {}", direction.letter()));

                answer.claim.chances = StatedChances {
                    bounds: Some((strategy.chances().overall, at_most)),
                    strategy: Some(strategy.strategy().clone()),
                    ..StatedChances::default()
                };
                answer.claim.optimal = Some(false);
                answer.claim.reason = Some(format!(
                    "{limit}; the lower bound is the chance of a verified strategy{}, and the upper rests on search",
                    begins.unwrap_or_default()
                ));
                answer
            }
            RealVerdict::No { evidence, reason } => self.answer(
                &Verdict::No { evidence, reason },
                evidence == Evidence::Search,
            ),
            RealVerdict::Unknown(reason) => self.answer(&Verdict::Unknown { reason }, true),
        }
    }

    /// A `yes` that says what a strategy achieves, and nothing of any other.
    pub fn strategy_answer(&self, verified: &VerifiedStrategy) -> Answer {
        self.labelled(StatedAnswer {
            verdict: Outcome::Yes,
            chances: StatedChances {
                strategy: Some(verified.strategy().clone()),
                ..verified.chances().into()
            },
            ..StatedAnswer::default()
        })
    }
}
