//! The parts of an answer.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Board, Cell, Game, Grid, PlacedEntry, Play, Spawn, StatedChances};

/// A proposed solution, not yet judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A crossword.
    Grid(Grid),
    /// Moves of 2048.
    Play(Play),
}

/// What a `no` rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evidence {
    /// A one-line reason, such as the tile sum.
    Argument,
    /// An exhaustive native search.
    Search,
    /// A solver's UNSAT on a complete formula, taken on trust.
    Solver,
    /// A refutation that was checked.
    Proof,
}

/// The three verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// There is a solution.
    Yes,
    /// There is none.
    No,
    /// A limit came first.
    #[default]
    Unknown,
}

/// One word of a solution, and where it goes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Hint {
    /// The word.
    pub word: String,
    /// Its first cell, in the frame of the grid on the table if there is one.
    pub cell: Cell,
    /// `across` or `down`.
    pub direction: String,
}

/// A hint, with what must be done before its word can be laid.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct StatedHint {
    /// The word and its place.
    #[serde(flatten)]
    pub hint: Hint,
    /// The cells of the previous grid to clear first.
    #[serde(default)]
    pub lift: Vec<Cell>,
    /// The word's tiles, which only its text tells of.
    #[serde(skip)]
    pub tiles: Vec<crate::Tile>,
}

/// An answer as a file holds it. Nothing in it has been checked against the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatedAnswer {
    /// The instance's label.
    pub id: Option<Value>,
    /// The verdict.
    pub verdict: Outcome,
    /// With a `yes`, the grid (in the instance's frame) or the moves.
    pub solution: Option<Solution>,
    /// Whether the instance asks where things lie, so that `origin` or `spawns` is written even if
    /// it says nothing.
    pub placed: bool,
    /// The board from which the play starts, if the instance leaves cells of it unknown.
    pub start: Option<Board>,
    /// How many of the play's spawns only say what those cells hold.
    pub unknown_cells: usize,
    /// How many more of them came before its first move.
    pub opening: usize,
    /// For the real game, what stands in place of a solution.
    pub chances: StatedChances,
    /// The quantity minimised or maximised.
    pub value: Option<u128>,
    /// Whether anything better is refuted.
    pub optimal: Option<bool>,
    /// If it is not: no solution has a better value than this, or for a goal to reach, fewer moves.
    pub bound: Option<u128>,
    /// For words that interlock, how many tiles of each symbol they take.
    pub tiles: Option<BTreeMap<String, u64>>,
    /// For words that interlock, where each lies.
    pub entries: Option<Vec<PlacedEntry>>,
    /// Those of them that are left out, as they were written.
    pub left_out: Option<Vec<String>>,
    /// The tiles left out.
    pub dumped: Option<Vec<String>>,
    /// The cells of `previous` whose tiles moved.
    pub moved: Option<Vec<Cell>>,
    /// The cells of the tiles that were not on the table.
    pub new_tiles: Option<Vec<Cell>>,
    /// The words that were not.
    pub new_words: Option<Vec<String>>,
    /// In place of the solution, one word of it.
    pub hint: Option<StatedHint>,
    /// What a `no` rests on.
    pub evidence: Option<Evidence>,
    /// Why the verdict is `no` or `unknown`, or why a value cannot be much better.
    pub reason: Option<String>,
    /// How many distinct solutions were found.
    pub count: Option<u64>,
    /// Whether there are no more than `count`.
    pub exact: Option<bool>,
    /// The jobs of a split that must run again.
    pub rerun: Option<Vec<String>>,
    /// Whether native search helped.
    pub lookahead: Option<bool>,
    /// The name and version of the built-in list, if it was used.
    pub word_list: Option<String>,
    /// How the answer was found.
    pub stats: Option<Value>,
}

impl StatedAnswer {
    /// The tiles that the play puts down before its first move, and those that appear later.
    pub fn opening_and_later_spawns(&self) -> (&[Spawn], &[Spawn]) {
        let Some(Solution::Play(play)) = &self.solution else {
            return (&[], &[]);
        };

        let spawns = play.spawns.get(self.unknown_cells..).unwrap_or_default();
        spawns.split_at(self.opening.min(spawns.len()))
    }

    /// The same answer with `start`. Its play, which must not have them yet, gains the contents of
    /// the game's unknown cells.
    #[must_use]
    pub fn starting_from(mut self, start: Board, game: &Game) -> Self {
        let columns = game.board.columns;
        let content = |&cell: &usize| Spawn {
            exponent: start.exponents.get(cell).copied().unwrap_or(0),
            cell: (cell / columns, cell % columns),
        };

        if let Some(Solution::Play(play)) = &mut self.solution {
            play.spawns
                .splice(0..0, game.board.unknown.iter().map(content));
            self.unknown_cells = game.board.unknown.len();
        }

        self.start = Some(start);
        self
    }
}

impl From<Solution> for StatedAnswer {
    fn from(solution: Solution) -> Self {
        Self {
            verdict: Outcome::Yes,
            solution: Some(solution),
            ..Self::default()
        }
    }
}
