//! Formulas for a Bananagrams hand. `docs/bananagrams.md` says how they fit together.

mod cells;
mod counting;
mod decode;
mod export;
mod links;
mod map;
mod rules;
mod shapes;

use serde::{Deserialize, Serialize};
use tilesat_cnf::Sink;
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::crossings;

pub use counting::encode as encode_counting;
pub use decode::{decode, read_cells};
pub(crate) use export::export_recipe;
pub use export::{cells_within, sampled};
pub use map::{Face, VariableMap};
pub use shapes::{Affinity, Filling, Sketch, Slot};

use crate::{Branching, Encoded, Encoding, MAX_CLAUSES, catalogue};
use cells::{Purpose, Transposes};

/// An encoding and its parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Recipe {
    /// A choice among fixed shapes. Narrowed.
    Shapes {
        /// How many shapes.
        shapes: usize,
        /// How many words each slot chooses from.
        words_a_slot: usize,
        /// Fixes the shapes and the words.
        seed: u64,
    },
    /// Letters counted with no grid. It can only refute.
    Counting {},
    /// Counting, sharpened by a native search for the crossings that can occur. It can only refute.
    Crossings {},
    /// Tiles and the links between them. Complete.
    Links {
        /// Whether to leave out transposes, and exchanges of equal tiles.
        break_symmetry: bool,
    },
    /// Cells and the words placed on them. Complete unless narrowed by `sample` or `reach`.
    Cells {
        /// Whether to leave out transposes.
        break_symmetry: bool,
        /// Offer only about this many words, drawn with this seed.
        sample: Option<(usize, u64)>,
        /// Use only the cells that so many tiles can get to.
        reach: Option<usize>,
    },
    /// Cells, with an automaton for each row and column in place of the placed words. Complete.
    Lines {},
    /// Version 1 of [`Lines`](Self::Lines). It is built only to check the certificates that hold it.
    #[serde(skip_deserializing, rename = "lines")]
    FirstLines {},
    /// Cells with named variables, and no solution left out. Complete.
    Named {
        /// Whether what is minimised becomes soft clauses.
        weighted: bool,
    },
}

impl Recipe {
    /// The complete formula of tiles and links.
    pub const LINKS: Self = Self::Links {
        break_symmetry: true,
    };
    /// The complete formula of cells and placements.
    pub const CELLS: Self = Self::Cells {
        break_symmetry: true,
        sample: None,
        reach: None,
    };

    /// The smaller of the complete formulas whose models are solutions.
    pub fn complete(problem: &Problem) -> Self {
        if Self::links_give_solutions(problem) {
            return Self::LINKS;
        }

        // Tiles in place leave few placements, and rules about all the words need every placement anyway.
        let has_few_placements = problem.has_standing_tiles() && !problem.is_dense();
        let watches_every_word = problem.hand.rules.distinct_words || problem.familiar.is_some();
        if has_few_placements || watches_every_word {
            Self::CELLS
        } else {
            Self::Lines {}
        }
    }

    /// Whether the formula of links states every rule. Otherwise it can only refute.
    pub fn links_give_solutions(problem: &Problem) -> bool {
        problem.has_only(links::STATED_RULES)
    }

    /// The rules under which this formula shows what its [`Strength`](crate::Strength) says.
    pub fn rules(&self) -> &'static [HandRule] {
        match self {
            Self::Shapes { .. } => shapes::RULES,
            Self::Counting {} | Self::Crossings {} => counting::RULES,
            Self::Links { .. } => links::RULES,
            Self::Cells { .. } | Self::Lines {} | Self::FirstLines {} | Self::Named { .. } => {
                cells::RULES
            }
        }
    }

    /// The recipe that these parameters meant in `version` of their encoding, if that is still built.
    pub fn in_version(self, version: u32) -> Option<Self> {
        match self {
            Self::Lines {} if version == 1 => Some(Self::FirstLines {}),
            recipe => (recipe.encoding().version == version).then_some(recipe),
        }
    }

    /// Its encoding.
    pub fn encoding(&self) -> Encoding {
        match self {
            Self::Shapes { .. } => catalogue::SHAPES,
            Self::Counting {} => catalogue::COUNTING,
            Self::Crossings {} => catalogue::CROSSINGS,
            Self::Links { .. } => catalogue::LINKS,
            Self::Cells { .. } => catalogue::CELLS,
            Self::Lines {} => catalogue::LINES,
            Self::FirstLines {} => Encoding {
                version: 1,
                ..catalogue::LINES
            },
            Self::Named { .. } => catalogue::NAMED_CELLS,
        }
    }

    /// How to set up a solver for this formula.
    pub fn branching(&self) -> Branching {
        match self {
            Self::Cells { .. } | Self::Lines {} | Self::FirstLines {} | Self::Named { .. } => {
                Branching::Default
            }
            _ => Branching::Light,
        }
    }
}

impl From<VariableMap> for crate::VariableMap {
    fn from(map: VariableMap) -> Self {
        Self::Bananagrams(map)
    }
}

/// Roughly how many clauses a formula has, or would have to have to take as long to build.
pub fn estimate(problem: &Problem, recipe: &Recipe) -> u64 {
    match *recipe {
        Recipe::Shapes {
            shapes,
            words_a_slot,
            ..
        } => (shapes as u64)
            .saturating_mul(problem.size() as u64)
            .saturating_mul(words_a_slot as u64 + 300),
        Recipe::Counting {} => counting::estimate(problem),
        Recipe::Crossings {} => 2 * counting::estimate(problem) + crossings::estimate(problem) / 50,
        Recipe::Links { .. } => links::estimate(problem),
        Recipe::Cells { sample, reach, .. } => {
            cells::estimate_placements(&sampled(problem, sample), Purpose::Decide { reach })
        }
        Recipe::Lines {} | Recipe::FirstLines {} => cells::estimate_lines(problem),
        Recipe::Named { weighted: false } => cells::estimate_placements(problem, Purpose::Count),
        Recipe::Named { weighted: true } => cells::estimate_placements(problem, Purpose::Optimise),
    }
}

/// What would make the formulas of a hand smaller.
pub fn advice_to_shrink(problem: &Problem) -> &'static str {
    match (
        problem.hand.interlock,
        problem.rules().contains(&HandRule::Box),
    ) {
        (true, true) => "use fewer words or a smaller box",
        (true, false) => "use fewer words",
        (false, true) => "use fewer tiles, fewer words or a smaller box",
        (false, false) => "use fewer tiles or fewer words",
    }
}

/// Writes the formula that `recipe` names into a sink that has no variables yet.
pub fn encode(problem: &Problem, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    let clauses = estimate(problem, recipe);
    if clauses > MAX_CLAUSES {
        return Err(Failure::TooLarge(format!(
            "the formula would have about {} million clauses, over the limit of {} million: \
                 {}",
            clauses / 1_000_000,
            MAX_CLAUSES / 1_000_000,
            advice_to_shrink(problem)
        )));
    }
    let mut encoded = match *recipe {
        Recipe::Shapes {
            shapes,
            words_a_slot,
            seed,
        } => shapes::encode(problem, shapes, words_a_slot, seed, sink)?,
        Recipe::Counting {} | Recipe::Crossings {} => {
            encode_counting(problem, recipe.encoding().looks_ahead, sink)?;
            Encoded {
                map: None,
                complete: problem.every_tile_is_in_a_word(),
                ..Encoded::default()
            }
        }
        Recipe::Links { break_symmetry } => links::encode(problem, break_symmetry, sink)?,
        Recipe::Cells {
            break_symmetry,
            sample,
            reach,
        } => {
            let sampled = sampled(problem, sample);
            let transposes = if break_symmetry {
                Transposes::LeftOut
            } else {
                Transposes::Kept
            };
            let encoded = cells::encode_cells(&sampled, reach, transposes, sink)?;
            Encoded {
                complete: encoded.complete && !sampled.narrowed,
                ..encoded
            }
        }
        Recipe::Lines {} => cells::encode_lines(problem, sink)?,
        Recipe::FirstLines {} => cells::encode_first_lines(problem, sink)?,
        Recipe::Named { weighted: false } => cells::encode_named(problem, Purpose::Count, sink)?,
        Recipe::Named { weighted: true } => cells::encode_named(problem, Purpose::Optimise, sink)?,
    };

    // A formula shows nothing about a hand that has a rule which it does not know.
    if !problem.has_only(recipe.rules()) {
        encoded.complete = false;
        encoded.map = None;
    }
    encoded.complete &= !problem.narrowed;
    Ok(encoded)
}
