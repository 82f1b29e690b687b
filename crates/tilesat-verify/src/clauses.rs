//! The user's own rules.

use tilesat_model::{Clause, Condition, Count, Name, Quantity};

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

/// Whether `count` holds if so many of its names are true.
pub(crate) fn holds(count: &Count, true_names: usize) -> bool {
    match count.quantity {
        Quantity::Any => true_names > 0,
        Quantity::AtLeast(least) => true_names >= least as usize,
        Quantity::AtMost(most) => true_names <= most as usize,
    }
}

/// Whether an argument of a pattern is left open, or is `actual`.
pub(crate) fn admits<T: PartialEq>(argument: Option<T>, actual: T) -> bool {
    argument.is_none_or(|wanted| wanted == actual)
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
