//! Satisfiability as 2048: a full board on which 2048 can be made exactly when a formula has a model.
//!
//! The player sets each variable in turn, with `R` for true or `L` for false, and then `D`. Each clause with a true
//! literal then drops by two cells. Only if all have dropped can the two tiles of 1024 meet.

mod layout;

use serde::Serialize;
use tilesat_model::{Game, Goal, Measure, Move, Play, Spawns, limits};

pub use layout::{Gadget, Layout, Role, lattice};

use crate::{ProblemError, WitnessFault};

const GOAL: Goal = Goal::Reach(Measure::Tile, 2048);
/// Gathers the notches, lifts the key, and merges it with the lock.
const UNLOCK: [Move; 3] = [Move::Left, Move::Up, Move::Left];

/// Does this CNF formula have a model? Its clauses may have any length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sat {
    variables: u32,
    clauses: Vec<Vec<i32>>,
}

impl Sat {
    /// Checks that every literal names one of the `variables`, and that the board is within the limits.
    pub fn new(variables: u32, clauses: Vec<Vec<i32>>) -> Result<Self, ProblemError> {
        Self::check_size(variables, clauses.len() as u64)?;

        let is_unknown = |literal: &&i32| !(1..=variables).contains(&literal.unsigned_abs());
        for (index, clause) in clauses.iter().enumerate() {
            if let Some(&literal) = clause.iter().find(is_unknown) {
                return Err(ProblemError::UnknownVariable {
                    index,
                    literal,
                    variables,
                });
            }
        }
        Ok(Self { variables, clauses })
    }

    pub(crate) fn check_size(variables: u32, clauses: u64) -> Result<(), ProblemError> {
        let (rows, columns) = layout::dimensions(variables.max(1).into(), clauses.into());
        ProblemError::unless_within(
            rows * columns,
            limits::MAX_CELLS,
            "cells",
            "variables or clauses",
        )
    }

    pub(crate) fn variables(&self) -> u32 {
        self.variables
    }

    /// The clauses, as DIMACS literals.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// Where the gadgets stand.
    pub fn layout(&self) -> Layout<'_> {
        Layout {
            variables: self.variables.max(1) as usize,
            clauses: &self.clauses,
        }
    }

    pub(crate) fn game(&self) -> Game {
        let layout = self.layout();
        let max_moves = 2 * layout.bands() + UNLOCK.len();
        Game {
            max_moves: Some(max_moves as u32),
            ..Game::new(layout.board(), GOAL)
        }
    }

    /// The move limit may have been changed or removed: a win of any length spells a model.
    pub(crate) fn check_game(&self, game: &Game) -> Result<(), WitnessFault> {
        if game.board != self.layout().board() {
            Err(WitnessFault::NotTheReduction("its board differs"))
        } else if game.goal != GOAL || game.spawns != Spawns::NONE {
            Err(WitnessFault::NotTheReduction(
                "its goal or its spawns differ",
            ))
        } else {
            Ok(())
        }
    }

    /// Checks a model, and gives the value of each variable. Those left out are false.
    pub(crate) fn check(&self, assignment: &[i32]) -> Result<Vec<bool>, WitnessFault> {
        let values = self.values_in(assignment)?;

        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
        for (index, clause) in self.clauses.iter().enumerate() {
            if !clause.iter().any(holds) {
                let clause = clause.clone();
                return Err(WitnessFault::FalseClause { index, clause });
            }
        }
        Ok(values)
    }

    fn values_in(&self, assignment: &[i32]) -> Result<Vec<bool>, WitnessFault> {
        let variables = self.variables;
        let mut given = vec![None; variables as usize];
        for &literal in assignment {
            let variable = literal.unsigned_abs();
            if !(1..=variables).contains(&variable) {
                return Err(WitnessFault::UnknownVariable { literal, variables });
            }

            let value = literal > 0;
            let slot = &mut given[variable as usize - 1];
            if *slot == Some(!value) {
                return Err(WitnessFault::Contradiction(variable));
            }
            *slot = Some(value);
        }
        Ok(given.into_iter().map(|value| value == Some(true)).collect())
    }

    /// `RD` for each true variable and `LD` for each false one, then `LUL`.
    pub(crate) fn play(&self, values: &[bool]) -> Play {
        let mut moves = Vec::new();
        for variable in 0..self.layout().bands() {
            let is_true = values.get(variable) == Some(&true);
            moves.push(if is_true { Move::Right } else { Move::Left });
            moves.push(Move::Down);
        }
        moves.extend(UNLOCK);

        Play {
            moves,
            spawns: Vec::new(),
        }
    }

    /// Variable k is true if the kth run of horizontal moves ends in `R`.
    pub(crate) fn assignment(&self, moves: &[Move]) -> Vec<i32> {
        let ends_of_runs = moves
            .split(|direction| matches!(direction, Move::Up | Move::Down))
            .filter_map(<[Move]>::last);

        let mut literals = Vec::new();
        for (variable, &end) in (1..=self.variables as i32).zip(ends_of_runs) {
            let is_true = end == Move::Right;
            literals.push(if is_true { variable } else { -variable });
        }
        literals
    }
}
