//! The formulas of a hand, by their parameters. DIMACS headers and certificates store these.

use serde::{Deserialize, Serialize};
use tilesat_cnf::Branching;
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::Problem;

use super::{cells, counting, filling, links, shapes};
use crate::catalogue::{self, Encoding};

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
    /// Version 1 of [`Lines`](Self::Lines). It is built only to check the certificates that hold
    /// it.
    #[serde(skip_deserializing, rename = "lines")]
    FirstLines {},
    /// Cells with named variables, and no solution left out. Complete.
    Named {
        /// Whether what is minimised becomes soft clauses.
        weighted: bool,
    },
    /// The same, with the automata of [`Lines`](Self::Lines).
    NamedLines {
        /// Whether what is minimised becomes soft clauses.
        weighted: bool,
    },
    /// A box that is read cell by cell, for proofs that search writes. It can only refute.
    Filling {},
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

        // Tiles in place leave few placements, and rules about all the words need every placement
        // anyway.
        let has_few_placements = problem.has_standing_tiles() && !problem.is_dense();
        let watches_every_word = problem.hand.rules.distinct_words
            || problem.hand.interlock
            || problem.familiar.is_some();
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
            Self::Filling {} => filling::RULES,
            Self::Cells { .. }
            | Self::Lines {}
            | Self::FirstLines {}
            | Self::Named { .. }
            | Self::NamedLines { .. } => cells::RULES,
        }
    }

    /// The recipe that these parameters meant in `version` of their encoding, if that is still
    /// built.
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
            Self::NamedLines { .. } => catalogue::NAMED_LINES,
            Self::Filling {} => catalogue::FILLING,
        }
    }

    /// How to set up a solver for this formula.
    pub fn branching(&self) -> Branching {
        match self {
            Self::Cells { .. }
            | Self::Lines {}
            | Self::FirstLines {}
            | Self::Named { .. }
            | Self::NamedLines { .. }
            | Self::Filling {} => Branching::Default,
            Self::Shapes { .. } | Self::Counting {} | Self::Crossings {} | Self::Links { .. } => {
                Branching::Light
            }
        }
    }
}
