//! What solving returns.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_encode::Recipe;
use tilesat_model::Evidence;
use tilesat_prepare::bananagrams::Weighed;
use tilesat_search::game2048::Reachable;
use tilesat_verify::Verified;

/// The answer to a puzzle.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// There is a solution.
    Yes {
        /// It has passed the verifier, or it could not be of this type.
        solution: Verified,
        /// Where something is optimised (for 2048, at least the length): whether anything better is
        /// refuted.
        optimal: Option<bool>,
    },
    /// There is none, for the question exactly as asked.
    No {
        /// What kind of reason it is.
        evidence: Evidence,
        /// The reason, for a person.
        reason: String,
    },
    /// A limit came first.
    Unknown {
        /// Which limit, and what was established before it.
        reason: String,
    },
}

/// A verdict, and where it came from.
#[derive(Clone, Debug)]
pub struct SolveResult {
    /// The answer.
    pub verdict: Verdict,
    /// No solution has a better value than this, or for a goal to reach, fewer moves.
    pub bound: u128,
    /// The stage that gave it.
    pub stage: &'static str,
    /// Whether native search (placing words, playing moves) had any part in it.
    pub lookahead: bool,
    /// The size of the formula that gave it, or of all of them if several did. Zero if none did.
    pub size: Size,
    /// The limit that was reached after the optimum was known, but before its certificate was made.
    pub uncertified: Option<String>,
    /// How to prove a `no`, or that a solution is optimal.
    pub hint: ProofHint,
    /// How to prove that a count is exact.
    pub count_hint: ProofHint,
}

/// How many distinct solutions were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The number found.
    pub solutions: u64,
    /// Whether it is proved that there are no others.
    pub exact: bool,
}

impl Count {
    /// It is proved that there is no solution.
    pub(crate) const NONE: Self = Self {
        solutions: 0,
        exact: true,
    };

    /// No solution was found, but there may be some.
    pub(crate) const UNKNOWN: Self = Self {
        solutions: 0,
        exact: false,
    };
}

/// What a refutation leaves for a certificate, so that nothing is searched or tried again to choose
/// its formulas.
#[derive(Clone, Debug, Default)]
pub enum ProofHint {
    /// Nothing.
    #[default]
    None,
    /// This formula has no model.
    Refuted(Recipe),
    /// The positions that search went through.
    Reachable(Arc<Reachable>),
    /// The weights of the letters.
    Weighed(Arc<Weighed>),
    /// This search has tried everything.
    Searched(HandSearch),
}

/// A complete native search for a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandSearch {
    /// It fills a box cell by cell.
    Filling,
    /// It fills the slots of a shape.
    Slots,
    /// It chooses few words, and lays them out.
    Choosing,
    /// It lays word after word.
    Outward,
}

impl From<HandSearch> for ProofHint {
    fn from(search: HandSearch) -> Self {
        Self::Searched(search)
    }
}

/// The hints for all the questions of a certificate.
#[derive(Clone, Copy)]
pub struct ProofHints<'a> {
    /// For a `no` or an optimum.
    pub verdict: &'a ProofHint,
    /// For a count.
    pub count: &'a ProofHint,
}

/// A complete formula whose refutation would prove a `no`.
#[derive(Clone, Debug)]
pub struct ProofPlan {
    /// The formula.
    pub recipe: Recipe,
    /// If it may have a model all the same: the conflicts after which to go on to the next plan.
    pub conflicts: Option<u64>,
}

impl ProofPlan {
    /// The plan for a formula that is known to have no model.
    pub(crate) fn unlimited(recipe: Recipe) -> Self {
        Self {
            recipe,
            conflicts: None,
        }
    }
}
