//! Preparing a hand within a session's limits.

use tilesat_model::Hand;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use crate::session::Session;

pub(crate) fn prepare(hand: &Hand, session: &Session) -> Result<Problem, Failure> {
    let is_stopped = || session.stop.is_set();
    session.timed("prepare", || Problem::prepare(hand, &is_stopped))
}
