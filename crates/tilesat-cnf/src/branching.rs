//! What an encoder can tell a solver besides clauses.

/// How a solver does best on a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branching {
    /// Its usual heuristics.
    #[default]
    Default,
    /// The formula is small and soon decided, so simplifying it would not pay.
    Light,
    /// Decide variables in the order of their numbers, trying `first` first.
    InOrder {
        /// The value to try first.
        first: bool,
    },
}
