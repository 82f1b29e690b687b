//! Bananagrams hands and 2048 move sequences as CNF. This crate knows no solver.
//!
//! A [`Recipe`] names one formula for a puzzle. [`encode`] turns the two into the same clauses every time, which is
//! what lets a certificate be checked against a formula that is built again.

pub mod bananagrams;
pub mod game2048;

use serde::{Deserialize, Serialize};
pub use tilesat_cnf::Branching;
use tilesat_cnf::{Assignment, Lit, Sink};
use tilesat_model::{Puzzle, Solution};
pub use tilesat_prepare::BuildError;
use tilesat_prepare::bananagrams::Problem;

/// An encoding and its parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    /// For a hand.
    Bananagrams(bananagrams::Recipe),
    /// For a board.
    Game2048(game2048::Recipe),
}

impl Recipe {
    /// The encoding's name, and its version, which rises whenever its clauses change.
    pub fn encoding(&self) -> (&'static str, u32) {
        match self {
            Self::Bananagrams(recipe) => recipe.encoding(),
            Self::Game2048(recipe) => recipe.encoding(),
        }
    }

    /// Whether native search has a part in the formula.
    pub fn looks_ahead(&self) -> bool {
        match self {
            Self::Bananagrams(recipe) => recipe.looks_ahead(),
            Self::Game2048(recipe) => recipe.looks_ahead(),
        }
    }

    /// How to set up a solver for this formula.
    pub fn branching(&self) -> Branching {
        match self {
            Self::Bananagrams(recipe) => recipe.branching(),
            Self::Game2048(recipe) => recipe.branching(),
        }
    }
}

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
#[derive(Clone, Debug)]
pub struct Encoded {
    /// How a model gives a solution. `None` for a formula that can only refute.
    pub map: Option<VariableMap>,
    /// Whether UNSAT means `no`. The encoder works this out, whatever the recipe's origin.
    pub complete: bool,
    /// Decisions to split on, the most telling first. Each lists literals of which at most one is expected to hold.
    pub choices: Vec<Vec<Lit>>,
}

/// The largest formula that an encoder will start on, by its own estimate.
pub const MAX_CLAUSES: u64 = 200_000_000;

/// Writes the formula that `recipe` names into a sink that has no variables yet.
pub fn encode(puzzle: &Puzzle, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Encoded, BuildError> {
    match (puzzle, recipe) {
        (Puzzle::Bananagrams(hand), Recipe::Bananagrams(recipe)) => {
            bananagrams::encode(&Problem::new(hand)?, recipe, sink)
        }
        (Puzzle::Game2048(game), Recipe::Game2048(recipe)) => game2048::encode(game, recipe, sink),
        _ => Err(BuildError::Unsuitable(format!("{} is an encoding of the other puzzle", recipe.encoding().0))),
    }
}

/// The formula to export: one whose models are solutions, and a complete one if that is practical or `complete` is set.
pub fn export_recipe(puzzle: &Puzzle, complete: bool, seed: u64) -> Result<Recipe, BuildError> {
    match puzzle {
        Puzzle::Bananagrams(hand) => bananagrams::export_recipe(hand, complete, seed).map(Recipe::Bananagrams),
        Puzzle::Game2048(game) => game2048::export_recipe(game).map(Recipe::Game2048),
    }
}

/// The solution in a model, not yet verified. The map may come from a file, so nothing in it is trusted.
pub fn decode(puzzle: &Puzzle, map: &VariableMap, model: &Assignment) -> Result<Solution, BuildError> {
    match (puzzle, map) {
        (Puzzle::Bananagrams(_), VariableMap::Bananagrams(map)) => bananagrams::decode(map, model).map(Solution::Grid),
        (Puzzle::Game2048(game), VariableMap::Game2048(map)) => Ok(Solution::Play(map.play(model, game.board.columns))),
        _ => Err(BuildError::Unsuitable("the variable map belongs to the other puzzle".into())),
    }
}
