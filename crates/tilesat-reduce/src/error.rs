//! What can go wrong.

use tilesat_verify::Violation;

use crate::Element;

/// A source problem that cannot be used. Sets and clauses are counted from 1 in messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ProblemError {
    #[error("the universe has {0} elements, which is not divisible by three")]
    UniverseSize(usize),
    #[error("the universe lists {0} twice")]
    RepeatedInUniverse(Element),
    #[error("set {} has {size} elements, but every set must have three", .index + 1)]
    SetSize { index: usize, size: usize },
    #[error("set {} lists {element} twice, but every set must have three different elements", .index + 1)]
    RepeatedInSet { index: usize, element: Element },
    #[error("set {} holds {element}, which is not in the universe", .index + 1)]
    UnknownElement { index: usize, element: Element },
    #[error("clause {} holds {literal}, but the formula has {variables} variables", .index + 1)]
    UnknownVariable {
        index: usize,
        literal: i32,
        variables: u32,
    },
    #[error(
        "the instance would have {needed} {unit}, above the limit of {limit}: use fewer {remedy}"
    )]
    TooLarge {
        needed: u128,
        limit: usize,
        unit: &'static str,
        remedy: &'static str,
    },
    #[error("the instance has no \"source\": only what `tilesat reduce` prints can be lifted")]
    Absent,
    #[error("\"source\" is not one that `tilesat reduce` writes: {0}")]
    Foreign(String),
}

impl ProblemError {
    pub(crate) fn unless_within(
        needed: u128,
        limit: usize,
        unit: &'static str,
        remedy: &'static str,
    ) -> Result<(), Self> {
        if needed > limit as u128 {
            Err(Self::TooLarge {
                needed,
                limit,
                unit,
                remedy,
            })
        } else {
            Ok(())
        }
    }
}

/// Why a well-formed witness or answer is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum WitnessFault {
    #[error("[{}, {}, {}] is not one of the sets", .0[0], .0[1], .0[2])]
    NotASet(Box<[Element; 3]>),
    #[error("the cover holds {0} twice")]
    CoveredTwice(Element),
    #[error("the cover leaves out {0}")]
    Uncovered(Element),
    #[error("the assignment holds {literal}, but the formula has {variables} variables")]
    UnknownVariable { literal: i32, variables: u32 },
    #[error("the assignment makes variable {0} both true and false")]
    Contradiction(u32),
    #[error("the assignment leaves clause {} {clause:?} false", .index + 1)]
    FalseClause { index: usize, clause: Vec<i32> },
    #[error("the witness belongs to the other source problem")]
    WrongProblem,
    #[error("the instance is not the reduction of its \"source\": {0}")]
    NotTheReduction(&'static str),
    #[error("the answer is invalid: {0}")]
    Rule(#[from] Violation),
}
