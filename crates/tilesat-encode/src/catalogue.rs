//! The encodings that a user can ask for.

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

/// Every encoding.
pub const ENCODINGS: &[Encoding] = &[
    SHAPES,
    LINKS,
    CELLS,
    LINES,
    NAMED_CELLS,
    NAMED_LINES,
    COUNTING,
    CROSSINGS,
    FILLING,
    BOUNDED,
    NAMED_MOVES,
    GUIDED,
    LOOP_FREE,
    CLOSURE,
    LINE_CLOSURE,
    QUANTIFIED,
];

pub(crate) const SHAPES: Encoding = Encoding {
    name: "bananagrams-shapes",
    version: 2,
    strength: Strength::Narrowed,
    looks_ahead: false,
    summary: "a choice among a few shapes, with a sample of words for each slot",
};

pub(crate) const LINKS: Encoding = Encoding {
    name: "bananagrams-links",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "tiles and their neighbours; only refutes if a rule is about positions",
};

pub(crate) const CELLS: Encoding = Encoding {
    name: "bananagrams-cells",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "a variable for each word at each place",
};

pub(crate) const LINES: Encoding = Encoding {
    name: "bananagrams-lines",
    version: 2,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "an automaton for each row and column; for dense boxes",
};

pub(crate) const NAMED_CELLS: Encoding = Encoding {
    name: "bananagrams-named",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "cells, with named variables and one model for each grid",
};

pub(crate) const NAMED_LINES: Encoding = Encoding {
    name: "bananagrams-named-lines",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "lines, with named variables and one model for each grid",
};

pub(crate) const FILLING: Encoding = Encoding {
    name: "bananagrams-filling",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: false,
    summary: "a box read cell by cell, for the proofs that search writes",
};

pub(crate) const COUNTING: Encoding = Encoding {
    name: "bananagrams-counting",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: false,
    summary: "across and down words that use the right letters, with no grid",
};

pub(crate) const CROSSINGS: Encoding = Encoding {
    name: "bananagrams-crossings",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: true,
    summary: "counting, knowing which words can cross",
};

pub(crate) const BOUNDED: Encoding = Encoding {
    name: "2048-bounded",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "the circuit of each move, without plays that a shorter one stands for",
};

pub(crate) const NAMED_MOVES: Encoding = Encoding {
    name: "2048-named",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "bounded, with named variables and one model for each play",
};

pub(crate) const GUIDED: Encoding = Encoding {
    name: "2048-guided",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: true,
    summary: "whole lines, with only the contents that play gives them; for rigid boards",
};

pub(crate) const LOOP_FREE: Encoding = Encoding {
    name: "2048-loop-free",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: false,
    summary: "no play wins, or lasts max_moves without a loop",
};

pub(crate) const CLOSURE: Encoding = Encoding {
    name: "2048-closure",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: true,
    summary: "no move leaves the positions reached, and none of them is a win",
};

pub(crate) const LINE_CLOSURE: Encoding = Encoding {
    name: "2048-line-closure",
    version: 1,
    strength: Strength::OnlyRefutes,
    looks_ahead: true,
    summary: "the closure over whole lines, for large boards",
};

pub(crate) const QUANTIFIED: Encoding = Encoding {
    name: "2048-quantified",
    version: 1,
    strength: Strength::Complete,
    looks_ahead: false,
    summary: "a QBF: some move, for every spawn, some move, and so on",
};
