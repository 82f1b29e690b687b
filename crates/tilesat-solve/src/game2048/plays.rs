//! What every stage of a game does with plays.

use tilesat_model::{Game, Play};
use tilesat_verify::{Verified, VerifiedPlay, Violation};

use crate::engine::Incumbent;

pub(super) fn verify(game: &Game, play: Play) -> Result<Verified, Violation> {
    Ok(Verified::Play(VerifiedPlay::new(game, play)?))
}

/// The length of the shortest play that is not refuted.
pub(super) fn next_length(incumbent: &Incumbent) -> u32 {
    incumbent.floor().try_into().unwrap_or(u32::MAX)
}
