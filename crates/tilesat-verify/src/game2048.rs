//! The rules of 2048.

use std::collections::BTreeSet;

use tilesat_model::{Board, Game, Goal, Measure, Move, Name, Play, Spawn, Spawns, names};

use crate::clauses::{self, FalseClause};

/// A broken rule of 2048. Moves, rows and columns are counted from 1 in messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PlayFault {
    #[error("there are {played} moves, but at most {allowed} are allowed")]
    TooManyMoves { played: usize, allowed: u32 },
    #[error("move {} ({}) changes nothing", .index + 1, .direction.letter())]
    NothingMoves { index: usize, direction: Move },
    #[error("the answer lists {listed} spawns, but {expected} happen")]
    SpawnCount { listed: usize, expected: usize },
    #[error("the spawn after move {} {problem}", .index + 1)]
    BadSpawn { index: usize, problem: String },
    #[error("after the last move {} is {reached}, short of {wanted}", describe(*.measure))]
    GoalMissed { measure: Measure, reached: u128, wanted: u128 },
    #[error(transparent)]
    Clause(#[from] FalseClause),
}

fn describe(measure: Measure) -> &'static str {
    match measure {
        Measure::Tile => "the largest tile",
        Measure::Score => "the score",
        Measure::MergingMoves => "the number of merging moves",
    }
}

/// What one move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The board after the move and its spawn.
    pub board: Board,
    /// The sum of the tiles that its merges made.
    pub points: u128,
    /// The tile that appeared.
    pub spawn: Option<Spawn>,
}

/// A legal line of play that meets its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedPlay {
    play: Play,
    value: Option<u128>,
}

impl VerifiedPlay {
    /// Judges `play`.
    pub fn new(game: &Game, play: Play) -> Result<Self, PlayFault> {
        if let Some(allowed) = game.max_moves.filter(|&allowed| play.moves.len() > allowed as usize) {
            return Err(PlayFault::TooManyMoves { played: play.moves.len(), allowed });
        }
        let (mut state, mut spawns) = (State { board: game.board.clone(), score: 0, merging_moves: 0 }, Vec::new());
        let mut facts = Facts::new(game);
        facts.observe(&state, &[]);
        for index in 0..play.moves.len() {
            let (points, spawn) = make_move(&mut state.board, game, &play, index)?;
            state.score += points;
            state.merging_moves += u128::from(points > 0);
            spawns.extend(spawn);
            facts.observe(&state, &play.moves[..=index]);
        }
        if !play.spawns.is_empty() && play.spawns.len() != spawns.len() {
            return Err(PlayFault::SpawnCount { listed: play.spawns.len(), expected: spawns.len() });
        }
        let value = match game.goal {
            Goal::Maximize(measure) => Some(state.reached(measure)),
            Goal::Reach(measure, wanted) if state.reached(measure) >= wanted => None,
            Goal::Reach(measure, wanted) => {
                return Err(PlayFault::GoalMissed { measure, reached: state.reached(measure), wanted });
            }
        };
        clauses::check(&game.clauses, |name| facts.true_names.contains(name))?;
        Ok(Self { play: Play { moves: play.moves, spawns }, value })
    }

    /// The moves, and the spawns that happened.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The quantity reached, if the game asks to maximise one.
    pub fn value(&self) -> Option<u128> {
        self.value
    }
}

struct State {
    board: Board,
    score: u128,
    merging_moves: u128,
}

impl State {
    fn reached(&self, measure: Measure) -> u128 {
        match measure {
            Measure::Tile => self.board.exponents.iter().filter(|&&e| e > 0).map(|&e| 1 << e).max().unwrap_or(0),
            Measure::Score => self.score,
            Measure::MergingMoves => self.merging_moves,
        }
    }
}

/// Which of the names in a game's clauses a play makes true. To them, it ends when it first reaches its goal.
struct Facts<'a> {
    game: &'a Game,
    /// The names about moves still to come, the earliest last.
    pending: Vec<&'a Name>,
    true_names: BTreeSet<&'a Name>,
}

impl<'a> Facts<'a> {
    fn new(game: &'a Game) -> Self {
        let mut pending: Vec<&Name> = names(&game.clauses).collect();
        pending.sort_by_key(|name| std::cmp::Reverse(name.moves()));
        Self { game, pending, true_names: BTreeSet::new() }
    }

    fn observe(&mut self, state: &State, moves: &[Move]) {
        let Board { columns, exponents, .. } = &state.board;
        while let Some(name) = self.pending.pop_if(|name| name.moves() as usize == moves.len()) {
            let is_true = match *name {
                Name::Move(_, direction) => moves.last() == Some(&direction),
                Name::Cell(_, (row, column), exponent) => exponents.get(row * columns + column) == Some(&exponent),
                Name::Word(_) | Name::Tile(..) | Name::Empty(_) => false,
            };
            self.true_names.extend(is_true.then_some(name));
        }
        if let (Goal::Reach(measure, wanted), false) = (self.game.goal, self.game.play_on || self.pending.is_empty())
            && state.reached(measure) >= wanted
        {
            self.pending.clear();
        }
    }
}

/// Plays the moves one at a time, whatever the goal. Nothing after an error means anything.
pub fn replay<'a>(game: &'a Game, play: &'a Play) -> impl Iterator<Item = Result<Step, PlayFault>> + 'a {
    let mut board = game.board.clone();
    (0..play.moves.len()).map(move |index| {
        let (points, spawn) = make_move(&mut board, game, play, index)?;
        Ok(Step { board: board.clone(), points, spawn })
    })
}

/// Makes one move of a play. Returns its points, and the tile that appeared.
fn make_move(board: &mut Board, game: &Game, play: &Play, index: usize) -> Result<(u128, Option<Spawn>), PlayFault> {
    let direction = play.moves[index];
    let points = slide(board, direction).ok_or(PlayFault::NothingMoves { index, direction })?;
    let spawn = spawn_after(index, board, &game.spawns, play.spawns.get(index).copied())
        .map_err(|problem| PlayFault::BadSpawn { index, problem })?;
    if let Some(Spawn { exponent, cell: (row, column) }) = spawn {
        board.exponents[row * board.columns + column] = exponent;
    }
    Ok((points, spawn))
}

/// Returns the sum of the tiles that merges made, unless the board stays as it was.
fn slide(board: &mut Board, direction: Move) -> Option<u128> {
    let (rows, columns) = (board.rows, board.columns);
    let (lines, length) = if matches!(direction, Move::Left | Move::Right) { (rows, columns) } else { (columns, rows) };
    let cell_at = |line: usize, from_wall: usize| match direction {
        Move::Left => line * columns + from_wall,
        Move::Right => line * columns + (columns - 1 - from_wall),
        Move::Up => from_wall * columns + line,
        Move::Down => (rows - 1 - from_wall) * columns + line,
    };
    let (mut points, mut has_changed) = (0, false);
    for line in 0..lines {
        let cells = (0..length).map(|from_wall| cell_at(line, from_wall));
        let tiles: Vec<u8> = cells.clone().map(|cell| board.exponents[cell]).filter(|&tile| tile != 0).collect();
        let mut waiting = tiles.into_iter().peekable();
        for cell in cells {
            let mut tile = waiting.next().unwrap_or(0);
            if waiting.next_if_eq(&tile).is_some() {
                tile += 1;
                points += 1 << tile;
            }
            has_changed |= board.exponents[cell] != tile;
            board.exponents[cell] = tile;
        }
    }
    has_changed.then_some(points)
}

fn spawn_after(index: usize, board: &Board, rule: &Spawns, claimed: Option<Spawn>) -> Result<Option<Spawn>, String> {
    let size = board.exponents.len();
    match rule {
        Spawns::Listed(list) => {
            let Some(&Spawn { exponent, cell: (row, column) }) = list.get(index) else { return Ok(None) };
            let mut onwards = (0..size).map(|step| (row * board.columns + column + step) % size);
            let place = onwards.find(|&cell| board.exponents[cell] == 0).ok_or("finds no empty cell")?;
            let (row, column) = (place / board.columns, place % board.columns);
            let spawn = Spawn { exponent, cell: (row, column) };
            if claimed.is_some_and(|claimed| claimed != spawn) {
                return Err(format!("is a {} at row {}, column {}", 1u128 << exponent, row + 1, column + 1));
            }
            Ok(Some(spawn))
        }
        Spawns::Best => {
            let Spawn { exponent, cell: (row, column) } = claimed.ok_or("is missing from the answer")?;
            if !(1..=2).contains(&exponent) {
                Err("is neither a 2 nor a 4".into())
            } else if row >= board.rows || column >= board.columns {
                Err("is off the board".into())
            } else if board.exponents[row * board.columns + column] != 0 {
                Err(format!("lands on the tile at row {}, column {}", row + 1, column + 1))
            } else {
                Ok(claimed)
            }
        }
    }
}
