//! Between variables and plays.

use serde::{Deserialize, Serialize};
use tilesat_cnf::{Assignment, Lit};
use tilesat_model::{Move, Play, Spawn};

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
    fn parts(&self) -> (&[OpeningVariables], &[MoveVariables]) {
        match self {
            Self::Moves(moves) => (&[], moves),
            Self::Opened(opening, moves) => (opening, moves),
        }
    }

    /// The play in `model`, on a board of `columns` columns. Nothing says that it is legal.
    pub fn play(&self, model: &Assignment, columns: usize) -> Play {
        let (opening, moves) = self.parts();
        let (mut play, mut heading) = (Play::default(), Heading::UPRIGHT);
        let spawn = |cell: usize, four: Lit| {
            Some(Spawn {
                exponent: 1 + u8::from(model.holds(four)),
                cell: (cell.checked_div(columns)?, cell % columns),
            })
        };
        play.spawns.extend(
            opening
                .iter()
                .filter(|it| model.holds(it.lands))
                .filter_map(|it| spawn(it.cell, it.four)),
        );
        for variables in moves
            .iter()
            .take_while(|variables| model.holds(variables.played))
        {
            heading = heading
                .before(variables)
                .after(model.holds(variables.keep), model.holds(variables.flip));
            play.moves.push(heading.toward);
            let chosen = |it: &SpawnVariables| {
                spawn(it.cells.iter().position(|&lit| model.holds(lit))?, it.four)
            };
            play.spawns
                .extend(variables.spawn.as_ref().and_then(chosen));
        }
        play
    }

    /// For each opening spawn of `play`, and then each move with its spawn, the literals that together choose it.
    pub fn literals(&self, play: &Play, columns: usize) -> Vec<Vec<Lit>> {
        let (opening, moves) = self.parts();
        let opened = if opening.is_empty() {
            0
        } else {
            play.spawns.len().saturating_sub(play.moves.len())
        };
        let (first, spawns) = play.spawns.split_at(opened);
        let place = |spawn: &Spawn| {
            let there = opening
                .iter()
                .filter(|it| it.cell == spawn.cell.0 * columns + spawn.cell.1);
            there
                .flat_map(|it| [it.lands, it.four.is(spawn.exponent == 2)])
                .collect()
        };
        let mut heading = Heading::UPRIGHT;
        let choose = |(index, (variables, &direction)): (usize, (&MoveVariables, &Move))| {
            let (keep, flip) = heading.before(variables).bits_for(direction);
            heading = heading.before(variables).after(keep, flip);
            let mut lits = vec![variables.keep.is(keep), variables.flip.is(flip)];
            if let (Some(variables), Some(spawn)) = (&variables.spawn, spawns.get(index)) {
                lits.push(variables.four.is(spawn.exponent == 2));
                lits.extend(variables.cells.get(spawn.cell.0 * columns + spawn.cell.1));
            }
            lits
        };
        first
            .iter()
            .map(place)
            .chain(moves.iter().zip(&play.moves).enumerate().map(choose))
            .collect()
    }

    /// The decisions in the order of time. Each lists literals of which at most one holds.
    pub fn choices(&self) -> Vec<Vec<Lit>> {
        let (opening, moves) = self.parts();
        let decisions = |variables: &MoveVariables| {
            let spawn = variables
                .spawn
                .iter()
                .flat_map(|spawn| [vec![spawn.four], spawn.cells.clone()]);
            [vec![variables.keep], vec![variables.flip]]
                .into_iter()
                .chain(spawn)
                .collect::<Vec<_>>()
        };
        opening
            .iter()
            .flat_map(|it| [vec![it.lands], vec![it.four]])
            .chain(moves.iter().flat_map(decisions))
            .collect()
    }
}

/// The directions of the last move, and of the last one on the other axis.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    toward: Move,
    across: Move,
}

impl Heading {
    pub const UPRIGHT: Self = Self {
        toward: Move::Left,
        across: Move::Up,
    };

    fn before(self, variables: &MoveVariables) -> Self {
        if variables.upright {
            Self::UPRIGHT
        } else {
            self
        }
    }

    fn after(self, keep: bool, flip: bool) -> Self {
        let (toward, across) = if keep {
            (self.toward, self.across)
        } else {
            (self.across, self.toward)
        };
        Self {
            toward: if flip { opposite(toward) } else { toward },
            across,
        }
    }

    /// The values of `keep` and `flip` that give `direction`.
    pub fn bits_for(self, direction: Move) -> (bool, bool) {
        let keep = direction == self.toward || direction == opposite(self.toward);
        (keep, direction != self.toward && direction != self.across)
    }
}

fn opposite(direction: Move) -> Move {
    match direction {
        Move::Left => Move::Right,
        Move::Right => Move::Left,
        Move::Up => Move::Down,
        Move::Down => Move::Up,
    }
}
