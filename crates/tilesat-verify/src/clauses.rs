//! The user's own rules.

use tilesat_model::{Clause, Condition, Name};

/// A clause of which a solution meets no condition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("clause {} is false: {text:.200}", .index + 1)]
#[non_exhaustive]
pub struct FalseClause {
    /// Its place among the instance's clauses, from 0.
    pub index: usize,
    /// Its conditions.
    pub text: String,
}

/// Finds the first false clause, given which names a solution makes true.
pub(crate) fn check(
    clauses: &[Clause],
    is_true: impl Fn(&Name) -> bool,
) -> Result<(), FalseClause> {
    let is_met = |condition: &Condition| is_true(&condition.name) == condition.holds;
    let is_obeyed = |Clause(conditions): &Clause| conditions.iter().any(is_met);

    match clauses.iter().position(|clause| !is_obeyed(clause)) {
        Some(index) => Err(FalseClause {
            index,
            text: clauses[index].to_string(),
        }),
        None => Ok(()),
    }
}
