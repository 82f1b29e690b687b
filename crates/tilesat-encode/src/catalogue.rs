//! The encodings that a user can ask for, and the choice among them.

use tilesat_model::Puzzle;
use tilesat_runtime::{Failure, IsStopped};

use crate::{Recipe, bananagrams, game2048};

/// What a solver's answer on a formula shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// A model is a solution, and UNSAT means `no`.
    Complete,
    /// A model is a solution, and UNSAT shows nothing: an under-approximation.
    Narrowed,
    /// UNSAT means `no`, and a model shows nothing: a relaxation.
    OnlyRefutes,
}

impl std::fmt::Display for Strength {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Complete => "complete",
            Self::Narrowed => "narrowed",
            Self::OnlyRefutes => "only refutes",
        })
    }
}

/// One way of turning a puzzle into clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoding {
    /// What headers call it. Its first part is the puzzle.
    pub name: &'static str,
    /// It rises whenever the clauses change.
    pub version: u32,
    /// What an answer shows.
    pub strength: Strength,
    /// Whether native search has a part in the formula, so that a pure run cannot use it.
    pub looks_ahead: bool,
    /// Its idea, in a line.
    pub summary: &'static str,
}

macro_rules! encodings {
    ($($constant:ident: $name:literal $version:literal, $strength:ident, $looks_ahead:literal, $summary:literal;)*) => {
        $(pub(crate) const $constant: Encoding = Encoding {
            name: $name, version: $version, strength: Strength::$strength, looks_ahead: $looks_ahead, summary: $summary,
        };)*

        /// Every encoding.
        pub const ENCODINGS: &[Encoding] = &[$($constant),*];
    };
}

encodings! {
    SHAPES: "bananagrams-shapes" 2, Narrowed, false, "a choice among a few shapes, with a sample of words for each slot";
    LINKS: "bananagrams-links" 1, Complete, false, "tiles and their neighbours; only refutes if a rule is about positions";
    CELLS: "bananagrams-cells" 1, Complete, false, "a variable for each word at each place";
    LINES: "bananagrams-lines" 2, Complete, false, "an automaton for each row and column; for dense boxes";
    NAMED_CELLS: "bananagrams-named" 1, Complete, false, "cells, with named variables and one model for each grid";
    COUNTING: "bananagrams-counting" 1, OnlyRefutes, false, "across and down words that use the right letters, with no grid";
    CROSSINGS: "bananagrams-crossings" 1, OnlyRefutes, true, "counting, knowing which words can cross";
    BOUNDED: "2048-bounded" 1, Complete, false, "the circuit of each move, without plays that a shorter one stands for";
    NAMED_MOVES: "2048-named" 1, Complete, false, "bounded, with named variables and one model for each play";
    GUIDED: "2048-guided" 1, Complete, true, "whole lines, with only the contents that play gives them; for rigid boards";
    LOOP_FREE: "2048-loop-free" 1, OnlyRefutes, false, "no play wins, or lasts max_moves without a loop";
    CLOSURE: "2048-closure" 1, OnlyRefutes, true, "no move leaves the positions reached, and none of them is a win";
    LINE_CLOSURE: "2048-line-closure" 1, OnlyRefutes, true, "the closure over whole lines, for large boards";
}

/// Which formula of a puzzle to export. By default, one whose models are solutions and that is complete if that is practical.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// UNSAT must mean `no`.
    pub complete: bool,
    /// Variables must have names, and no solution may be left out.
    pub faithful: bool,
    /// The objective is to become soft clauses.
    pub weighted: bool,
    /// The name of an encoding, with or without its first part.
    pub encoding: Option<String>,
    /// Native search may have no part in it.
    pub pure: bool,
    /// Varies a narrowed formula.
    pub seed: u64,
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

impl Request {
    /// The encoding, if the request leaves no choice.
    fn encoding_for(&self, puzzle: &Puzzle) -> Result<Option<Encoding>, Failure> {
        let (prefix, named) = match puzzle {
            Puzzle::Bananagrams(_) => ("bananagrams-", NAMED_CELLS),
            Puzzle::Game2048(_) => ("2048-", NAMED_MOVES),
        };
        let needs_names = self.faithful || self.weighted;
        let Some(name) = &self.encoding else {
            return Ok(needs_names.then_some(named));
        };
        let suitable = || {
            ENCODINGS
                .iter()
                .filter_map(|encoding| Some((encoding.name.strip_prefix(prefix)?, *encoding)))
        };
        let wanted = name.to_lowercase().replace('_', "-");
        let problem = match suitable()
            .find(|(short, encoding)| [*short, encoding.name].contains(&wanted.as_str()))
        {
            None => {
                let names: Vec<_> = suitable().map(|(_, encoding)| encoding.name).collect();
                format!(
                    "is no encoding of this puzzle; they are {}",
                    names.join(", ")
                )
            }
            Some((_, encoding)) if needs_names && encoding != named => {
                format!(
                    "has no names or soft clauses; --faithful and --format wcnf use {}",
                    named.name
                )
            }
            Some((_, encoding)) if self.pure && encoding.looks_ahead => {
                "needs look-ahead, which --pure forbids".into()
            }
            Some((_, encoding)) if self.complete && encoding.strength == Strength::Narrowed => {
                "is never complete".into()
            }
            Some((_, encoding)) => return Ok(Some(encoding)),
        };
        Err(Failure::Unsuitable(format!("{name:?} {problem}")))
    }
}
