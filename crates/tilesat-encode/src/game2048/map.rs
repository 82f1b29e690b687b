//! What the variables of a formula mean: how to read a play from a model, and which literals choose a given play.

use serde::{Deserialize, Serialize};
use tilesat_cnf::{Assignment, Lit};
use tilesat_model::{Play, Spawn};

use super::choice::{Choice, Heading};

/// What variables mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VariableMap {
    /// One entry a move, in order.
    Moves(Vec<MoveVariables>),
    /// One entry for each cell that may get an opening spawn, and then one a move.
    Opened(Vec<OpeningVariables>, Vec<MoveVariables>),
}

/// A tile that the player may put down before the first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpeningVariables {
    /// Its cell, in reading order.
    pub cell: usize,
    /// It is there.
    pub lands: Lit,
    /// It is there, and a 4.
    pub four: Lit,
}

/// The variables of one move. They give its direction relative to the move before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveVariables {
    /// The play has not ended before this move.
    pub played: Lit,
    /// It stays on the axis of the move before.
    pub keep: Lit,
    /// It goes against the last move on its axis.
    pub flip: Lit,
    /// It is read like a first move: as if up and then left had come before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub upright: bool,
    /// The tile that the player puts down after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawn: Option<SpawnVariables>,
}

/// A tile of the player's choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpawnVariables {
    /// It is a 4 and not a 2.
    pub four: Lit,
    /// For each cell in reading order: it lands there.
    pub cells: Vec<Lit>,
}

impl VariableMap {
    fn opening(&self) -> &[OpeningVariables] {
        match self {
            Self::Moves(_) => &[],
            Self::Opened(opening, _) => opening,
        }
    }

    fn moves(&self) -> &[MoveVariables] {
        match self {
            Self::Moves(moves) | Self::Opened(_, moves) => moves,
        }
    }

    /// The play in `model`, on a board of `columns` columns. Nothing says that it is legal.
    pub fn play(&self, model: &Assignment, columns: usize) -> Play {
        let mut play = Play::default();
        for tile in self.opening() {
            if model.holds(tile.lands) {
                play.spawns
                    .extend(read_spawn(model, tile.cell, tile.four, columns));
            }
        }

        let mut heading = Heading::UPRIGHT;
        for variables in self.moves() {
            if !model.holds(variables.played) {
                break;
            }
            if variables.upright {
                heading = Heading::UPRIGHT;
            }
            heading = heading.after(Choice {
                keep: model.holds(variables.keep),
                flip: model.holds(variables.flip),
            });
            play.moves.push(heading.direction());

            if let Some(spawn) = &variables.spawn
                && let Some(cell) = spawn.cells.iter().position(|&lit| model.holds(lit))
            {
                play.spawns
                    .extend(read_spawn(model, cell, spawn.four, columns));
            }
        }
        play
    }

    /// For each opening spawn of `play`, and then each move with its spawn, the literals that together choose it.
    pub fn literals(&self, play: &Play, columns: usize) -> Vec<Vec<Lit>> {
        let cell_of = |spawn: &Spawn| {
            let (row, column) = spawn.cell;
            row * columns + column
        };
        let opening_count = if self.opening().is_empty() {
            0
        } else {
            play.spawns.len().saturating_sub(play.moves.len())
        };
        let (opening_spawns, later_spawns) = play.spawns.split_at(opening_count);

        let mut cubes = Vec::new();
        for spawn in opening_spawns {
            let cube = self
                .opening()
                .iter()
                .filter(|tile| tile.cell == cell_of(spawn))
                .flat_map(|tile| [tile.lands, tile.four.is(spawn.exponent == 2)]);
            cubes.push(cube.collect());
        }

        let mut heading = Heading::UPRIGHT;
        for (index, (variables, &direction)) in self.moves().iter().zip(&play.moves).enumerate() {
            if variables.upright {
                heading = Heading::UPRIGHT;
            }
            let choice = heading.choice_for(direction);
            heading = heading.after(choice);

            let mut cube = vec![
                variables.keep.is(choice.keep),
                variables.flip.is(choice.flip),
            ];
            if let Some(variables) = &variables.spawn
                && let Some(spawn) = later_spawns.get(index)
            {
                cube.push(variables.four.is(spawn.exponent == 2));
                cube.extend(variables.cells.get(cell_of(spawn)));
            }
            cubes.push(cube);
        }
        cubes
    }

    /// The decisions in the order of time. Each lists literals of which at most one holds.
    pub fn choices(&self) -> Vec<Vec<Lit>> {
        let mut choices = Vec::new();
        for tile in self.opening() {
            choices.push(vec![tile.lands]);
            choices.push(vec![tile.four]);
        }
        for variables in self.moves() {
            choices.push(vec![variables.keep]);
            choices.push(vec![variables.flip]);
            if let Some(spawn) = &variables.spawn {
                choices.push(vec![spawn.four]);
                choices.push(spawn.cells.clone());
            }
        }
        choices
    }
}

/// The 2 or 4 that `model` puts in `cell`. `None` only for a board without columns.
fn read_spawn(model: &Assignment, cell: usize, four: Lit, columns: usize) -> Option<Spawn> {
    Some(Spawn {
        exponent: if model.holds(four) { 2 } else { 1 },
        cell: (cell.checked_div(columns)?, cell % columns),
    })
}
