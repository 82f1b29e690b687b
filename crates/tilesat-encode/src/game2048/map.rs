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
    /// One entry for each unknown cell of the start, and then one a move.
    Started(Vec<StartVariables>, Vec<MoveVariables>),
}

/// What an unknown cell holds at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartVariables {
    /// The cell, in reading order.
    pub cell: usize,
    /// It holds a tile.
    pub occupied: Lit,
    /// The tile's exponent less one, in binary with the lowest bit first.
    pub bits: Vec<Lit>,
}

impl StartVariables {
    /// All of them.
    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        [self.occupied].into_iter().chain(self.bits.iter().copied())
    }

    /// The exponent in `model`, or 0 for an empty cell.
    fn exponent(&self, model: &Assignment) -> u8 {
        if !model.holds(self.occupied) {
            return 0;
        }

        let append = |high: u8, &bit: &Lit| high.saturating_mul(2) | u8::from(model.holds(bit));
        self.bits.iter().rev().fold(0, append).saturating_add(1)
    }

    /// The literals that together choose `exponent`.
    fn cube(&self, exponent: u8) -> Vec<Lit> {
        let stored = exponent.saturating_sub(1);
        let bits = (0..).zip(&self.bits);

        let mut cube = vec![self.occupied.is(exponent > 0)];
        cube.extend(bits.map(|(place, bit)| bit.is(stored.unbounded_shr(place) & 1 == 1)));
        cube
    }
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
    fn start(&self) -> &[StartVariables] {
        match self {
            Self::Moves(_) | Self::Opened(..) => &[],
            Self::Started(start, _) => start,
        }
    }

    fn opening(&self) -> &[OpeningVariables] {
        match self {
            Self::Moves(_) | Self::Started(..) => &[],
            Self::Opened(opening, _) => opening,
        }
    }

    fn moves(&self) -> &[MoveVariables] {
        match self {
            Self::Moves(moves) | Self::Opened(_, moves) | Self::Started(_, moves) => moves,
        }
    }

    /// The play in `model`, on a board of `columns` columns. Nothing says that it is legal.
    pub fn play(&self, model: &Assignment, columns: usize) -> Play {
        let mut play = Play::default();
        for variables in self.start() {
            let exponent = variables.exponent(model);
            play.spawns
                .extend(spawn_at(variables.cell, exponent, columns));
        }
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

    /// For each unknown cell or opening spawn of `play`, and then each move with its spawn, the literals that together choose it.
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
        let (contents, spawns) = play.spawns.split_at(self.start().len());
        let (opening_spawns, later_spawns) = spawns.split_at(opening_count);

        let mut cubes = Vec::new();
        for (variables, content) in self.start().iter().zip(contents) {
            cubes.push(variables.cube(content.exponent));
        }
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
        for lit in self.start().iter().flat_map(StartVariables::lits) {
            choices.push(vec![lit]);
        }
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

/// The 2 or 4 that `model` puts in `cell`.
fn read_spawn(model: &Assignment, cell: usize, four: Lit, columns: usize) -> Option<Spawn> {
    spawn_at(cell, if model.holds(four) { 2 } else { 1 }, columns)
}

/// `None` only for a board without columns.
fn spawn_at(cell: usize, exponent: u8, columns: usize) -> Option<Spawn> {
    Some(Spawn {
        exponent,
        cell: (cell.checked_div(columns)?, cell % columns),
    })
}
