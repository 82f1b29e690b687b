//! Answers that tilesat stands behind.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tilesat_formats::{Instance, write_claim};
use tilesat_model::{
    Cell, Evidence, Hand, Objective, Outcome, Puzzle, Solution, Spawns, StatedAnswer,
};
use tilesat_solve::{ProofHint, SolveResult, Verdict};
use tilesat_verify::Verified;
use tilesat_verify::changes::Changes;

use crate::assumptions::assumptions;
use crate::hint::hint;

/// The answer to an instance. A `yes` can be made only from a solution that the verifier has accepted.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) claim: StatedAnswer,
    pub(crate) statistics: Option<Box<Statistics>>,
}

/// How an answer was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// The stage that gave the verdict.
    pub stage: &'static str,
    /// The SAT solver.
    pub backend: String,
    /// The variables of the formula that gave it, or of all of them if several did.
    pub variables: u32,
    /// Its clauses.
    pub clauses: u64,
    /// The positions of 2048 that look-ahead made.
    pub positions: u64,
    /// The time of each phase, summed over threads.
    pub phases: Vec<(&'static str, Duration)>,
    /// The time on the clock.
    pub total: Duration,
}

/// Answers are equal if they say the same, however long they took.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.claim == other.claim
    }
}

impl Eq for Answer {}

impl Answer {
    /// Yes, no or unknown.
    pub fn verdict(&self) -> Outcome {
        self.claim.verdict
    }

    /// With a `yes`, the grid or the moves.
    pub fn solution(&self) -> Option<&Solution> {
        self.claim.solution.as_ref()
    }

    /// The quantity that the instance minimises or maximises.
    pub fn value(&self) -> Option<u128> {
        self.claim.value
    }

    /// Where something is optimised (for 2048, at least the length): whether anything better is refuted.
    pub fn optimal(&self) -> Option<bool> {
        self.claim.optimal
    }

    /// If it is not optimal: no solution has a better value than this, or for a goal to reach, fewer moves.
    pub fn bound(&self) -> Option<u128> {
        self.claim.bound
    }

    /// The same answer to a hand, with one word of its grid in place of the grid and all that would give it away.
    /// It stays whole if no word is left to lay.
    pub fn into_hint(self, instance: &Instance) -> Self {
        let (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid))) =
            (&instance.puzzle, self.solution())
        else {
            return self;
        };
        let Some(hint) = hint(hand, grid) else {
            return self;
        };
        let (hint, solution, moved, new_tiles, new_words) = (Some(hint), None, None, None, None);
        Self {
            claim: StatedAnswer {
                hint,
                solution,
                moved,
                new_tiles,
                new_words,
                ..self.claim
            },
            ..self
        }
    }

    /// After [`into_hint`](Self::into_hint), the word to lay.
    pub fn hint(&self) -> Option<&crate::Hint> {
        self.claim.hint.as_ref()
    }

    /// The tiles placed before the first move. They are the first of the play's spawns.
    pub fn opening(&self) -> &[crate::Spawn] {
        if let Some(Solution::Play(play)) = self.solution() {
            &play.spawns[..self.claim.opening]
        } else {
            &[]
        }
    }

    /// For words that interlock, how many tiles of each symbol they take.
    pub fn tiles(&self) -> Option<&std::collections::BTreeMap<String, u64>> {
        self.claim.tiles.as_ref()
    }

    /// What a `no`, or a MaxSAT solver's optimum, rests on.
    pub fn evidence(&self) -> Option<Evidence> {
        self.claim.evidence
    }

    /// Why the verdict is `no` or `unknown`, what weighing shows about the fewest words, or that an optimum lacks its certificate.
    pub fn reason(&self) -> Option<&str> {
        self.claim.reason.as_deref()
    }

    /// The number of distinct solutions found, if they were counted.
    pub fn count(&self) -> Option<u64> {
        self.claim.count
    }

    /// Whether it is proved that there are no more solutions than [`count`](Self::count).
    pub fn exact(&self) -> Option<bool> {
        self.claim.exact
    }

    /// The tiles left out, if the hand minimises those.
    pub fn dumped(&self) -> Option<&[String]> {
        self.claim.dumped.as_deref()
    }

    /// The cells of the previous grid whose tiles moved, if the hand has such a grid.
    pub fn moved(&self) -> Option<&[Cell]> {
        self.claim.moved.as_deref()
    }

    /// Whether native search helped the SAT solver.
    pub fn used_lookahead(&self) -> bool {
        self.claim.lookahead == Some(true)
    }

    /// How it was found, if it was by solving.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_deref()
    }

    /// The answer as one line of JSON, as `tilesat solve --json` prints it.
    pub fn to_json(&self) -> String {
        write_claim(&self.claim)
    }

    /// The same answer, whose JSON and text show its [statistics](Self::statistics).
    #[must_use]
    pub fn showing_statistics(mut self) -> Self {
        self.claim.stats = self.statistics().map(|statistics| {
            let Statistics { stage, backend, variables, clauses, positions, phases, total } = statistics.clone();
            let in_seconds = |(name, time): (&str, Duration)| (name.into(), json!(time.as_micros() as f64 / 1e6));
            let seconds: Map<_, _> = phases.into_iter().chain([("total", total)]).map(in_seconds).collect();
            let lookahead = self.used_lookahead();
            let mut stats = json!({"stage": stage, "backend": backend, "variables": variables, "clauses": clauses,
                "lookahead": lookahead, "seconds": seconds});
            (positions > 0).then(|| stats["positions"] = positions.into());
            stats
        });
        self
    }

    /// One of the solutions that [`solve_all`](crate::solve_all) listed, with what its `summary` says of them all.
    #[must_use]
    pub fn summarised_by(self, summary: Self) -> Self {
        let StatedAnswer {
            optimal,
            bound,
            count,
            exact,
            lookahead,
            stats,
            ..
        } = summary.claim;
        Self {
            claim: StatedAnswer {
                optimal,
                bound,
                count,
                exact,
                lookahead,
                stats,
                ..self.claim
            },
            ..summary
        }
    }

    /// This answer from a run that was given up while counting. If it has no count yet, it is the one solution known.
    #[must_use]
    pub fn counted_so_far(mut self) -> Self {
        self.claim
            .count
            .get_or_insert((self.claim.verdict == Outcome::Yes).into());
        self.claim.exact.get_or_insert(false);
        self
    }

    /// The answer for a run that was given up, on an instance if one had been read.
    pub fn unknown(instance: Option<&Instance>, reason: &str) -> Self {
        instance.map(Subject::of).unwrap_or_default().answer(
            &Verdict::Unknown {
                reason: reason.into(),
            },
            false,
        )
    }
}

/// As much of an instance as its answers show.
#[derive(Default)]
pub(crate) struct Subject {
    id: Option<Value>,
    hand: Option<Hand>,
    has_spawns: bool,
    opening: usize,
    /// What follows the reason for a `no`.
    assumptions: String,
}

/// What is known of the best solution while a run goes on.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    /// Nothing.
    Unknown,
    /// No solution beats this bound.
    Bounded(u128),
    Optimal,
    /// It meets this bound, but the certificate that was asked for has yet to show that.
    Uncertified(u128),
}

/// The reason on an optimum that lacks the certificate that was asked for.
const UNCERTIFIED: &str = "the optimum is known, but not certified";

impl Subject {
    pub fn of(instance: &Instance) -> Self {
        let common = Self {
            id: instance.id.clone(),
            assumptions: assumptions(&instance.puzzle),
            ..Self::default()
        };
        match &instance.puzzle {
            Puzzle::Bananagrams(hand) => Self {
                hand: Some(hand.clone()),
                ..common
            },
            Puzzle::Game2048(game) => Self {
                has_spawns: game.spawns != Spawns::NONE,
                opening: game.opening_spawns as usize,
                ..common
            },
        }
    }

    pub fn answer(&self, verdict: &Verdict, lookahead: bool) -> Answer {
        let (verdict, evidence, reason) = match verdict {
            Verdict::Yes { solution, optimal } => return self.yes(solution, *optimal, lookahead),
            Verdict::No { evidence, reason } => (
                Outcome::No,
                Some(*evidence),
                Some(format!("{reason}{}", self.assumptions)),
            ),
            Verdict::Unknown { reason } => (Outcome::Unknown, None, Some(reason.clone())),
        };
        self.labelled(
            StatedAnswer {
                verdict,
                evidence,
                reason,
                ..StatedAnswer::default()
            },
            lookahead,
        )
    }

    pub fn result(&self, result: &SolveResult) -> Answer {
        let mut answer = self.answer(&result.verdict, result.lookahead);
        if let Verdict::Yes {
            optimal: Some(is_optimal),
            ..
        } = result.verdict
        {
            answer.claim.bound = (!is_optimal).then_some(result.bound);
            answer.claim.reason = match (&result.uncertified, &result.hint) {
                (Some(limit), _) => Some(format!("{UNCERTIFIED}: {limit}")),
                (None, ProofHint::Weighed(weighed)) => Some(weighed.reason.clone()),
                (None, _) => None,
            };
        }
        answer
    }

    /// A `yes` that says nothing of optima or of where it came from.
    pub fn verified(&self, solution: &Verified) -> Answer {
        self.yes(solution, None, false)
    }

    /// A `yes` from a run that goes on.
    pub fn so_far(&self, solution: &Verified, standing: Standing, lookahead: bool) -> Answer {
        let mut answer = self.yes(solution, None, lookahead);
        let optimises = self
            .hand
            .as_ref()
            .is_none_or(|hand| hand.minimize.is_some() && hand.at_most.is_none());
        if !optimises {
            return answer;
        }

        answer.claim.optimal = Some(matches!(standing, Standing::Optimal));
        match standing {
            Standing::Unknown | Standing::Optimal => {}
            Standing::Bounded(bound) => answer.claim.bound = Some(bound),
            Standing::Uncertified(bound) => {
                answer.claim.bound = Some(bound);
                answer.claim.reason = Some(UNCERTIFIED.into());
            }
        }
        answer
    }

    fn yes(&self, solution: &Verified, optimal: Option<bool>, lookahead: bool) -> Answer {
        let claim = match (&self.hand, solution) {
            (Some(hand), Verified::Grid(grid)) => {
                let (written, left_over) = hand.as_written(grid.grid().clone());
                let changes = hand
                    .previous
                    .is_some()
                    .then(|| Changes::new(hand, &written, grid.moved()));
                StatedAnswer {
                    new_words: changes.as_ref().map(|it| {
                        it.new_words
                            .iter()
                            .map(|run| run.symbols.concat())
                            .collect()
                    }),
                    new_tiles: changes.map(|changes| changes.new_tiles),
                    placed: hand.has_frame() && hand.shape.is_none(),
                    tiles: hand.interlock.then(|| written.counts()),
                    dumped: (hand.minimize == Some(Objective::Dumped)).then_some(left_over),
                    moved: hand.previous.is_some().then(|| grid.moved().to_vec()),
                    ..Solution::Grid(written).into()
                }
            }
            _ => StatedAnswer {
                placed: self.has_spawns,
                opening: self.opening,
                ..solution.to_solution().into()
            },
        };
        self.labelled(
            StatedAnswer {
                value: solution.value(),
                optimal,
                ..claim
            },
            lookahead,
        )
    }

    fn labelled(&self, claim: StatedAnswer, lookahead: bool) -> Answer {
        let word_list = self
            .hand
            .as_ref()
            .and_then(|hand| hand.words.name())
            .map(str::to_owned);
        let claim = StatedAnswer {
            id: self.id.clone(),
            word_list,
            lookahead: lookahead.then_some(true),
            ..claim
        };
        Answer {
            claim,
            statistics: None,
        }
    }
}
