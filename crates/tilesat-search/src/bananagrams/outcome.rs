//! What a search returns.

use tilesat_prepare::bananagrams::Layout;

/// Why a search returned.
pub enum SearchOutcome {
    /// It found this solution.
    Found(Layout),
    /// No solution is left to find.
    Refuted,
    /// The steps ran out.
    Paused,
}
