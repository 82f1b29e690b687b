//! Turning the engine's verdicts into answers, in the terms of the instance that was asked.

use crate::real_game::real_game;
use serde_json::Value;
use tilesat_formats::Instance;
use tilesat_model::{
    Hand, Objective, Outcome, Puzzle, Solution, Spawns, StatedAnswer, StatedChances,
};
use tilesat_solve::{ProofHint, SolveResult, Verdict};
use tilesat_verify::changes::Changes;
use tilesat_verify::{Verified, VerifiedGrid, chances_without_a_win, placed_entries};

use super::public::Answer;
use crate::assumptions::assumptions;

/// The reason on an optimum that lacks the certificate that was asked for.
const UNCERTIFIED: &str = "the optimum is known, but not certified";

/// As much of an instance as its answers show.
#[derive(Default)]
pub(crate) struct Subject {
    id: Option<Value>,
    /// `None` for a game of 2048.
    hand: Option<Hand>,
    has_spawns: bool,

    /// The chances that a `no` has, in the real game.
    chances_of_a_no: StatedChances,
    /// What follows the reason for a `no`.
    assumptions: String,
}

/// What is known of the best solution while a run goes on.
#[derive(Clone, Copy)]
pub(crate) enum Optimality {
    /// Nothing.
    Unknown,
    /// No solution beats this bound.
    Bounded(u128),
    /// Every better solution is refuted.
    Optimal,
    /// It meets this bound, but the certificate that was asked for has yet to show that.
    Uncertified(u128),
}

impl Subject {
    pub fn of(instance: &Instance) -> Self {
        let common = Self {
            id: instance.id.clone(),
            assumptions: assumptions(&instance.puzzle),
            chances_of_a_no: real_game(instance)
                .map(|game| (&chances_without_a_win(game)).into())
                .unwrap_or_default(),
            ..Self::default()
        };

        match &instance.puzzle {
            Puzzle::Bananagrams(hand) => Self {
                hand: Some(hand.clone()),
                ..common
            },
            Puzzle::Game2048(game) => Self {
                has_spawns: game.spawns != Spawns::NONE,

                ..common
            },
        }
    }

    /// The answer that states `verdict`, and whether native search had a part in it.
    pub fn answer(&self, verdict: &Verdict, lookahead: bool) -> Answer {
        let answer = match verdict {
            Verdict::Yes { solution, optimal } => {
                let mut answer = self.verified(solution);
                answer.claim.optimal = *optimal;
                answer
            }
            Verdict::No { evidence, reason } => self.labelled(StatedAnswer {
                verdict: Outcome::No,
                chances: self.chances_of_a_no.clone(),
                evidence: Some(*evidence),
                reason: Some(format!("{reason}{}", self.assumptions)),
                ..StatedAnswer::default()
            }),
            Verdict::Unknown { reason } => self.unknown(reason),
        };
        answer.with_lookahead(lookahead)
    }

    /// The answer of a run that has ended.
    pub fn result(&self, result: &SolveResult) -> Answer {
        let mut answer = self.answer(&result.verdict, result.lookahead);
        let Some(is_optimal) = answer.optimal() else {
            return answer;
        };

        if !is_optimal {
            answer.claim.bound = Some(result.bound);
        }
        if let Some(limit) = &result.uncertified {
            answer.claim.reason = Some(format!("{UNCERTIFIED}: {limit}"));
        } else if let ProofHint::Weighed(weighed) = &result.hint {
            answer.claim.reason = Some(weighed.reason.clone());
        }
        answer
    }

    /// A `yes` that says nothing of optima or of where it came from.
    pub fn verified(&self, solution: &Verified) -> Answer {
        let mut claim = match (&self.hand, solution) {
            (Some(hand), Verified::Grid(grid)) => claim_of_grid(hand, grid),
            _ => StatedAnswer {
                placed: self.has_spawns,
                ..solution.stated()
            },
        };
        claim.value = solution.value();
        self.labelled(claim)
    }

    /// A `yes` from a run that goes on.
    pub fn so_far(&self, solution: &Verified, optimality: Optimality) -> Answer {
        let mut answer = self.verified(solution);
        if !self.is_optimised() {
            return answer;
        }

        answer.claim.optimal = Some(matches!(optimality, Optimality::Optimal));
        match optimality {
            Optimality::Unknown | Optimality::Optimal => {}
            Optimality::Bounded(bound) => answer.claim.bound = Some(bound),
            Optimality::Uncertified(bound) => {
                answer.claim.bound = Some(bound);
                answer.claim.reason = Some(UNCERTIFIED.into());
            }
        }
        answer
    }

    /// A game always is, since its shortest win is wanted.
    fn is_optimised(&self) -> bool {
        self.hand
            .as_ref()
            .is_none_or(|hand| hand.minimize.is_some() && hand.at_most.is_none())
    }

    fn unknown(&self, reason: &str) -> Answer {
        self.labelled(StatedAnswer {
            verdict: Outcome::Unknown,
            reason: Some(reason.into()),
            ..StatedAnswer::default()
        })
    }

    /// Adds what every answer says of its instance.
    pub fn labelled(&self, mut claim: StatedAnswer) -> Answer {
        let word_list = self.hand.as_ref().and_then(|hand| hand.words.name());
        claim.id.clone_from(&self.id);
        claim.word_list = word_list.map(str::to_owned);

        Answer {
            claim,
            statistics: None,
        }
    }
}

/// The grid in the symbols that the hand was written in, with what the hand's rules make of it.
fn claim_of_grid(hand: &Hand, grid: &VerifiedGrid) -> StatedAnswer {
    let (written, left_over) = hand.as_written(grid.grid().clone());
    let mut claim = StatedAnswer::from(Solution::Grid(written.clone()));
    claim.placed = hand.has_frame() && hand.shape.is_none();

    if hand.interlock {
        claim.tiles = Some(written.counts());
        claim.entries = Some(placed_entries(hand, grid.grid()));
    }
    if hand.leaves_words_out() {
        claim.left_out = Some(grid.left_out().to_vec());
    } else if hand.minimize == Some(Objective::Dumped) {
        claim.dumped = Some(left_over);
    }
    if hand.previous.is_some() {
        let changes = Changes::new(hand, &written, grid.moved());
        let new_words = changes.new_words.iter().map(|run| run.symbols.concat());
        claim.new_words = Some(new_words.collect());
        claim.new_tiles = Some(changes.new_tiles);
        claim.moved = Some(grid.moved().to_vec());
    }
    claim
}

impl Answer {
    /// The answer for a run that was given up, on an instance if one had been read.
    pub fn unknown(instance: Option<&Instance>, reason: &str) -> Self {
        let subject = instance.map(Subject::of).unwrap_or_default();
        subject.unknown(reason)
    }
}
