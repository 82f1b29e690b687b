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
    #[error("the answer's opening has {listed} spawns, but opening_spawns is {expected}")]
    OpeningCount { listed: usize, expected: u32 },
    #[error("opening spawn {} {problem}", .index + 1)]
    BadOpening { index: usize, problem: String },
    #[error("after the last move {} is {reached}, short of {wanted}", describe(*.measure))]
    GoalMissed {
        measure: Measure,
        reached: u128,
        wanted: u128,
    },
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
        // No field is left out with `..`, so that a new rule does not compile until it is judged here.
        let Game {
            board,
            goal,
            max_moves,
            // `make_move` applies the rule for spawns, and `Facts` knows where a play ends.
            spawns: _,
            play_on: _,
            opening_spawns,
            clauses,
        } = game;

        if let Some(allowed) = max_moves.filter(|&allowed| play.moves.len() > allowed as usize) {
            return Err(PlayFault::TooManyMoves {
                played: play.moves.len(),
                allowed,
            });
        }
        let (mut state, mut facts) = (
            State {
                board: board.clone(),
                score: 0,
                merging_moves: 0,
            },
            Facts::new(game),
        );
        facts.observe(&state, &[]);
        place_opening(&mut state.board, game, &play)?;
        facts.observe(&state, &[]);
        let mut spawns = play.spawns[..*opening_spawns as usize].to_vec();
        spawns.sort_by_key(|spawn| spawn.cell);
        for index in 0..play.moves.len() {
            let (points, spawn) = make_move(&mut state.board, game, &play, index)?;
            state.score += points;
            state.merging_moves += u128::from(points > 0);
            spawns.extend(spawn);
            facts.observe(&state, &play.moves[..=index]);
        }
        if !play.spawns.is_empty() && play.spawns.len() != spawns.len() {
            return Err(PlayFault::SpawnCount {
                listed: play.spawns.len(),
                expected: spawns.len(),
            });
        }
        let value = match *goal {
            Goal::Maximize(measure) => Some(state.reached(measure)),
            Goal::Reach(measure, wanted) if state.reached(measure) >= wanted => None,
            Goal::Reach(measure, wanted) => {
                return Err(PlayFault::GoalMissed {
                    measure,
                    reached: state.reached(measure),
                    wanted,
                });
            }
        };
        clauses::check(clauses, |name| facts.true_names.contains(name))?;
        Ok(Self {
            play: Play {
                moves: play.moves,
                spawns,
            },
            value,
        })
    }

    /// The moves, and the spawns that happened, those of the opening in reading order.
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
            Measure::Tile => self
                .board
                .exponents
                .iter()
                .filter(|&&e| e > 0)
                .map(|&e| 1 << e)
                .max()
                .unwrap_or(0),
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
        Self {
            game,
            pending,
            true_names: BTreeSet::new(),
        }
    }

    fn observe(&mut self, state: &State, moves: &[Move]) {
        let Board {
            columns, exponents, ..
        } = &state.board;
        while let Some(name) = self
            .pending
            .pop_if(|name| name.moves() as usize == moves.len())
        {
            let is_true = match *name {
                Name::Move(_, direction) => moves.last() == Some(&direction),
                Name::Cell(_, (row, column), exponent) => {
                    exponents.get(row * columns + column) == Some(&exponent)
                }
                Name::Word(_) | Name::Tile(..) | Name::Empty(_) => false,
            };
            self.true_names.extend(is_true.then_some(name));
        }
        if let (Goal::Reach(measure, wanted), false) =
            (self.game.goal, self.game.play_on || self.pending.is_empty())
            && state.reached(measure) >= wanted
        {
            self.pending.clear();
        }
    }
}

/// Plays the moves one at a time, whatever the goal. Nothing after an error means anything.
pub fn replay<'a>(
    game: &'a Game,
    play: &'a Play,
) -> impl Iterator<Item = Result<Step, PlayFault>> + 'a {
    let mut opened = opened(game, play);
    (0..play.moves.len()).map(move |index| {
        let board = opened.as_mut().map_err(|fault| fault.clone())?;
        let (points, spawn) = make_move(board, game, play, index)?;
        Ok(Step {
            board: board.clone(),
            points,
            spawn,
        })
    })
}

/// The board on which a play makes its first move.
pub fn opened(game: &Game, play: &Play) -> Result<Board, PlayFault> {
    let mut board = game.board.clone();
    place_opening(&mut board, game, play).map(|()| board)
}

fn place_opening(board: &mut Board, game: &Game, play: &Play) -> Result<(), PlayFault> {
    (0..game.opening_spawns as usize).try_for_each(|index| {
        let spawn = chosen_spawn(board, play.spawns.get(index).copied());
        spawn
            .map(|spawn| put(board, spawn))
            .map_err(|problem| PlayFault::BadOpening { index, problem })
    })
}

fn put(
    board: &mut Board,
    Spawn {
        exponent,
        cell: (row, column),
    }: Spawn,
) {
    board.exponents[row * board.columns + column] = exponent;
}

/// Makes one move of a play. Returns its points, and the tile that appeared.
fn make_move(
    board: &mut Board,
    game: &Game,
    play: &Play,
    index: usize,
) -> Result<(u128, Option<Spawn>), PlayFault> {
    let direction = play.moves[index];
    let points = slide(board, direction).ok_or(PlayFault::NothingMoves { index, direction })?;
    let spawn = spawn_after(
        index,
        board,
        &game.spawns,
        play.spawns
            .get(game.opening_spawns as usize + index)
            .copied(),
    )
    .map_err(|problem| PlayFault::BadSpawn { index, problem })?;
    spawn.inspect(|&spawn| put(board, spawn));
    Ok((points, spawn))
}

/// Returns the sum of the tiles that merges made, unless the board stays as it was.
fn slide(board: &mut Board, direction: Move) -> Option<u128> {
    let (rows, columns) = (board.rows, board.columns);
    let (lines, length) = if matches!(direction, Move::Left | Move::Right) {
        (rows, columns)
    } else {
        (columns, rows)
    };
    let cell_at = |line: usize, from_edge: usize| match direction {
        Move::Left => line * columns + from_edge,
        Move::Right => line * columns + (columns - 1 - from_edge),
        Move::Up => from_edge * columns + line,
        Move::Down => (rows - 1 - from_edge) * columns + line,
    };
    let (mut points, mut has_changed) = (0, false);
    for line in 0..lines {
        let cells: Vec<usize> = (0..length)
            .map(|from_edge| cell_at(line, from_edge))
            .collect();
        for stretch in cells.split(|cell| board.walls.contains(cell)) {
            let tiles: Vec<u8> = stretch
                .iter()
                .map(|&cell| board.exponents[cell])
                .filter(|&tile| tile != 0)
                .collect();
            let mut waiting = tiles.into_iter().peekable();
            for &cell in stretch {
                let mut tile = waiting.next().unwrap_or(0);
                if waiting.next_if_eq(&tile).is_some() {
                    tile += 1;
                    points += 1 << tile;
                }
                has_changed |= board.exponents[cell] != tile;
                board.exponents[cell] = tile;
            }
        }
    }
    has_changed.then_some(points)
}

fn spawn_after(
    index: usize,
    board: &Board,
    rule: &Spawns,
    claimed: Option<Spawn>,
) -> Result<Option<Spawn>, String> {
    let size = board.exponents.len();
    match rule {
        Spawns::Listed(list) => {
            let Some(&Spawn {
                exponent,
                cell: (row, column),
            }) = list.get(index)
            else {
                return Ok(None);
            };
            let mut onwards = (0..size).map(|step| (row * board.columns + column + step) % size);
            let place = onwards
                .find(|&cell| board.is_empty(cell))
                .ok_or("finds no empty cell")?;
            let (row, column) = (place / board.columns, place % board.columns);
            let spawn = Spawn {
                exponent,
                cell: (row, column),
            };
            if claimed.is_some_and(|claimed| claimed != spawn) {
                return Err(format!(
                    "is a {} at row {}, column {}",
                    1u128 << exponent,
                    row + 1,
                    column + 1
                ));
            }
            Ok(Some(spawn))
        }
        Spawns::Best => chosen_spawn(board, claimed).map(Some),
    }
}

fn chosen_spawn(board: &Board, claimed: Option<Spawn>) -> Result<Spawn, String> {
    let spawn @ Spawn {
        exponent,
        cell: (row, column),
    } = claimed.ok_or("is missing from the answer")?;
    if !(1..=2).contains(&exponent) {
        Err("is neither a 2 nor a 4".into())
    } else if row >= board.rows || column >= board.columns {
        Err("is off the board".into())
    } else if !board.is_empty(row * board.columns + column) {
        let obstacle = if board.walls.contains(&(row * board.columns + column)) {
            "wall"
        } else {
            "tile"
        };
        Err(format!(
            "lands on the {obstacle} at row {}, column {}",
            row + 1,
            column + 1
        ))
    } else {
        Ok(spawn)
    }
}
