//! Bananagrams hands and 2048 move sequences as CNF. This crate knows no solver.
//!
//! A [`Recipe`] names one formula for a puzzle. [`encode`] turns the two into the same clauses
//! every time, which is what lets a certificate be checked against a formula that is built again.

pub mod bananagrams;
mod catalogue;
mod encoded;
mod exclusion;
pub mod game2048;
mod naming;
mod request;

use serde::{Deserialize, Serialize};
use tilesat_cnf::{Assignment, Sink};
use tilesat_model::{Puzzle, Solution};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::{Failure, IsStopped};

pub use catalogue::{ENCODINGS, Encoding, Strength};
pub use encoded::{Encoded, MAX_CLAUSES, VariableMap};
pub use exclusion::{Excluded, Excluder, encode_excluding, encode_filling};
pub use naming::Naming;
pub use request::Request;
pub use tilesat_cnf::Branching;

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
    /// The formula whose proofs are written by search.
    pub const FILLING: Self = Self::Bananagrams(bananagrams::Recipe::Filling {});

    /// Its encoding.
    pub fn encoding(&self) -> Encoding {
        match self {
            Self::Bananagrams(recipe) => recipe.encoding(),
            Self::Game2048(recipe) => recipe.encoding(),
        }
    }

    /// The recipe that these parameters meant in `version` of their encoding, if that is still
    /// built.
    pub fn in_version(self, version: u32) -> Option<Self> {
        match self {
            Self::Bananagrams(recipe) => recipe.in_version(version).map(Self::Bananagrams),
            Self::Game2048(_) => (self.encoding().version == version).then_some(self),
        }
    }

    /// How to set up a solver for this formula of `puzzle`.
    pub fn branching(&self, puzzle: &Puzzle) -> Branching {
        match (self, puzzle) {
            (Self::Bananagrams(recipe), _) => recipe.branching(),
            (Self::Game2048(recipe), Puzzle::Game2048(game)) => recipe.branching(game),
            (Self::Game2048(_), Puzzle::Bananagrams(_)) => Branching::Default,
        }
    }
}

/// The formula that `request` asks for.
pub fn export_recipe(
    puzzle: &Puzzle,
    request: &Request,
    is_stopped: IsStopped,
) -> Result<Recipe, Failure> {
    let encoding = request.encoding_for(puzzle)?;
    match puzzle {
        Puzzle::Bananagrams(hand) => {
            bananagrams::export_recipe(hand, encoding, request).map(Recipe::Bananagrams)
        }
        Puzzle::Game2048(game) => {
            game2048::export_recipe(game, encoding, request, is_stopped).map(Recipe::Game2048)
        }
    }
}

/// Writes the formula that `recipe` names into a sink that has no variables yet.
pub fn encode(puzzle: &Puzzle, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    match (puzzle, recipe) {
        (Puzzle::Bananagrams(hand), Recipe::Bananagrams(recipe)) => {
            bananagrams::encode(&Problem::new(hand)?, recipe, sink)
        }
        (Puzzle::Game2048(game), Recipe::Game2048(recipe)) => game2048::encode(game, recipe, sink),
        _ => Err(Failure::Unsuitable(format!(
            "{} is an encoding of the other puzzle",
            recipe.encoding().name
        ))),
    }
}

/// The solution in a model, not yet verified. The map may come from a file, so nothing in it is
/// trusted.
pub fn decode(puzzle: &Puzzle, map: &VariableMap, model: &Assignment) -> Result<Solution, Failure> {
    match (puzzle, map) {
        (Puzzle::Bananagrams(_), VariableMap::Bananagrams(map)) => {
            bananagrams::decode(map, model).map(Solution::Grid)
        }
        (Puzzle::Game2048(game), VariableMap::Game2048(map)) => {
            Ok(Solution::Play(map.play(model, game.board.columns)))
        }
        _ => Err(Failure::Unsuitable(
            "the variable map belongs to the other puzzle".into(),
        )),
    }
}
