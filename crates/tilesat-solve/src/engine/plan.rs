//! What a game tells the scheduler: its stages, and how much work each gets.

use super::incumbent::Incumbent;
use super::stage::Stage;
use crate::tuning::{FULL_SHARE, Work};

/// How to go about one question.
pub(crate) trait Plan: Sync {
    /// The stages of one lane, in the order of their turns.
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>>;

    /// Whether the question needs no more work.
    fn is_answered(&self, incumbent: &Incumbent) -> bool;

    fn pace(&self) -> Pace;
}

/// How the rounds begin.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The work of the first round.
    pub first_round: Work,
    /// The work that the first lane does before other threads join it.
    pub work_alone: Work,
}

/// A stage, and its place in the rounds.
pub(crate) struct Scheduled<'a> {
    pub(super) stage: Box<dyn Stage + 'a>,
    /// How much of each round's work it gets, where [`FULL_SHARE`] is all of it.
    share: Work,
    /// The work of the rounds that it sits out.
    delay: Work,
}

impl<'a> Scheduled<'a> {
    pub fn new(stage: Box<dyn Stage + 'a>, share: Work) -> Self {
        Self {
            stage,
            share,
            delay: 0,
        }
    }

    /// The same, but it joins only once the rounds have added up to `delay`.
    pub fn after(self, delay: Work) -> Self {
        Self { delay, ..self }
    }

    /// Its work in a round of size `round`, when earlier rounds add up to `elapsed`. This is not
    /// positive until its delay is over.
    pub(super) fn work_in(&self, round: Work, elapsed: Work) -> Work {
        let after_delay = round.min(elapsed + round - self.delay);
        after_delay * self.share / FULL_SHARE
    }
}
