//! Answers that tilesat stands behind.

use serde_json::{Map, json};
use tilesat_model::{Claim, Evidence, Instance, Objective, Outcome, Puzzle, Solution, Spawns};
use tilesat_solve::{Count, Finding, Session, Verdict};
use tilesat_verify::Verified;

/// The answer to an instance. A `yes` can be made only from a solution that the verifier has accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Claim);

impl Answer {
    /// Yes, no or unknown.
    pub fn verdict(&self) -> Outcome {
        self.0.verdict
    }

    /// With a `yes`, the grid or the moves.
    pub fn solution(&self) -> Option<&Solution> {
        self.0.solution.as_ref()
    }

    /// The quantity that the instance minimises or maximises.
    pub fn value(&self) -> Option<u128> {
        self.0.value
    }

    /// Where something is optimised (for 2048, at least the length): whether anything better is refuted.
    pub fn optimal(&self) -> Option<bool> {
        self.0.optimal
    }

    /// What a `no` rests on.
    pub fn evidence(&self) -> Option<Evidence> {
        self.0.evidence
    }

    /// Why the verdict is `no` or `unknown`.
    pub fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }

    /// The number of distinct solutions found, if they were counted.
    pub fn count(&self) -> Option<u64> {
        self.0.count
    }

    /// Whether it is proved that there are no more solutions than [`count`](Self::count).
    pub fn exact(&self) -> Option<bool> {
        self.0.exact
    }

    /// Whether native search helped the SAT solver.
    pub fn used_lookahead(&self) -> bool {
        self.0.lookahead
    }

    /// The answer as one line of JSON, as `tilesat solve --json` prints it.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    pub(crate) fn new(instance: &Instance, verdict: &Verdict) -> Self {
        let mut claim = match verdict {
            Verdict::Yes { solution, optimal } => Claim { optimal: *optimal, ..yes(&instance.puzzle, solution) },
            Verdict::No { evidence, reason } => Claim {
                verdict: Outcome::No,
                evidence: Some(*evidence),
                reason: Some(reason.clone()),
                ..Claim::default()
            },
            Verdict::Unknown { reason } => Claim { reason: Some(reason.clone()), ..Claim::default() },
        };
        claim.id = instance.id.clone();
        if let Puzzle::Bananagrams(hand) = &instance.puzzle {
            claim.word_list = hand.words.name().map(str::to_owned);
        }
        Self(claim)
    }

    /// A `yes` that claims no optimum.
    pub(crate) fn verified(instance: &Instance, solution: Verified) -> Self {
        Self::new(instance, &Verdict::Yes { solution, optimal: None })
    }

    /// The verdict of a finding, saying whether look-ahead helped.
    pub(crate) fn found(instance: &Instance, finding: &Finding) -> Self {
        Self(Claim { lookahead: finding.lookahead, ..Self::new(instance, &finding.verdict).0 })
    }

    pub(crate) fn with_count(self, count: Count) -> Self {
        Self(Claim { count: Some(count.solutions), exact: Some(count.exact), ..self.0 })
    }

    /// Adds the jobs of a split that must run again.
    pub(crate) fn with_rerun(self, jobs: Vec<String>) -> Self {
        Self(Claim { rerun: Some(jobs), ..self.0 })
    }

    pub(crate) fn with_stats(self, finding: &Finding, session: &Session, total: std::time::Duration) -> Self {
        let phases = session.stats().phases.into_iter().chain([("total", total)]);
        let seconds: Map<_, _> =
            phases.map(|(name, time)| (name.into(), json!(time.as_micros() as f64 / 1e6))).collect();
        let stats = json!({
            "stage": finding.stage,
            "backend": session.options.backend.name(),
            "variables": finding.size.variables,
            "clauses": finding.size.clauses,
            "lookahead": finding.lookahead,
            "seconds": seconds,
        });
        Self(Claim { stats: Some(stats), ..self.0 })
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.0
    }
}

fn yes(puzzle: &Puzzle, solution: &Verified) -> Claim {
    let mut claim = Claim { value: solution.value(), ..solution.to_solution().into() };
    match (puzzle, solution) {
        (Puzzle::Bananagrams(hand), Verified::Grid(grid)) => {
            claim.placed = hand.has_frame();
            let (written, left_over) = hand.as_written(grid.grid().clone());
            claim.solution = Some(Solution::Grid(written));
            claim.dumped = (hand.minimize == Some(Objective::Dumped)).then_some(left_over);
            claim.moved = hand.previous.is_some().then(|| grid.moved().to_vec());
        }
        (Puzzle::Game2048(game), _) => claim.placed = game.spawns != Spawns::NONE,
        (Puzzle::Bananagrams(_), Verified::Play(_)) => {}
    }
    claim
}
