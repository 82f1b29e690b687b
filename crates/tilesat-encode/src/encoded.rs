//! What an encoder returns besides the clauses.

use serde::{Deserialize, Serialize};
use tilesat_cnf::{Lit, Soft};

use crate::naming::Naming;
use crate::{bananagrams, game2048};

/// What variables mean. Stored in DIMACS headers, so it only ever gains forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VariableMap {
    /// From variables to tiles on cells.
    Bananagrams(bananagrams::VariableMap),
    /// From variables to moves and spawns.
    Game2048(game2048::VariableMap),
}

/// What is known about a formula besides its clauses.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    /// How a model gives a solution. `None` for a formula that can only refute.
    pub map: Option<VariableMap>,
    /// Whether UNSAT means `no`. The encoder works this out, whatever the recipe's origin.
    pub complete: bool,
    /// Decisions to split on, the most telling first. Each lists literals of which at most one is
    /// expected to hold.
    pub choices: Vec<Vec<Lit>>,
    /// The names of its variables, if it is faithful.
    pub naming: Option<Naming>,
    /// Its soft clauses, if it is MaxSAT.
    pub soft: Option<Vec<Soft>>,
    /// Its universal variables, if it is a QBF. Variables are quantified in the order of their
    /// numbers.
    pub universal: Option<Vec<Lit>>,
}

/// The largest formula that an encoder will start on, by its own estimate.
pub const MAX_CLAUSES: u64 = 200_000_000;

impl From<bananagrams::VariableMap> for VariableMap {
    fn from(map: bananagrams::VariableMap) -> Self {
        Self::Bananagrams(map)
    }
}
