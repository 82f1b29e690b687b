//! Boards with a target.

use std::cell::Cell;
use std::collections::BTreeSet;

use rand::prelude::*;
use tilesat_model::limits::{MAX_CELLS, MAX_EXPONENT, MAX_MOVES};
use tilesat_model::{Board, Game, Goal, Measure, Play, Puzzle, Solution, Spawn, Spawns};
use tilesat_prepare::Bound;
use tilesat_search::game2048::{Referee, Search, each_shortest_win};
use tilesat_solve::{Session, SolveError, Verdict, solve};
use tilesat_verify::{VerifiedPlay, Violation};

use crate::{GenerateError, accepted, decided, has_exactly, require};

/// The largest tile drawn, as an exponent, unless the request says otherwise.
const USUAL_TOP: u8 = 4;
const SEARCH_MEMORY: u64 = 256 << 20;

/// Which boards to draw. The default is 4x4 with 14 tiles up to 16, which may or may not be winnable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Boards {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
    /// How many cells hold a tile. By default, seven in eight, or fewer where `shortest` needs that.
    pub tiles: Option<usize>,
    /// The largest tile to draw, a power of two.
    pub largest: Option<u64>,
    /// The tile to make. By default, one that suits the board.
    pub target: Option<u64>,
    /// How many cells are walls.
    pub walls: usize,
    /// The length of the list of spawns.
    pub spawns: u32,
    /// Only boards whose shortest win has exactly this many moves, which becomes their `max_moves`.
    pub shortest: Option<u32>,
    /// Only boards with one shortest win, but for the direction of its last move: a merge works both ways.
    pub unique: bool,
}

impl Default for Boards {
    fn default() -> Self {
        Self {
            rows: 4,
            columns: 4,
            tiles: None,
            largest: None,
            target: None,
            walls: 0,
            spawns: 0,
            shortest: None,
            unique: false,
        }
    }
}

/// Boards without end, from the session's seed.
pub fn boards(
    request: Boards,
    session: Session,
) -> Result<impl Iterator<Item = Result<Puzzle, GenerateError>>, GenerateError> {
    request.check()?;
    Ok(accepted(
        session,
        "try a larger board, another target or fewer moves",
        move |random, session| {
            let mut game = request.draw(random);
            if let Some(moves) = request.shortest {
                game.max_moves = Some(moves);
                let goal = if request.target.is_some() {
                    game.goal
                } else {
                    Goal::Maximize(Measure::Tile)
                };
                match best(
                    &Game {
                        goal,
                        ..game.clone()
                    },
                    session,
                )? {
                    Some((target, length)) if length == moves => {
                        game.goal = Goal::Reach(Measure::Tile, target)
                    }
                    _ => return Ok(None),
                }
            }
            Ok((!request.unique || is_unique(&game, session)?).then_some(Puzzle::Game2048(game)))
        },
    ))
}

impl Boards {
    fn cells(&self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    fn open_cells(&self) -> usize {
        self.cells().saturating_sub(self.walls)
    }

    fn check(&self) -> Result<(), GenerateError> {
        let is_tile =
            |tile: u64| tile.is_power_of_two() && (1..=MAX_EXPONENT.into()).contains(&tile.ilog2());
        require(
            (1..=MAX_CELLS).contains(&self.cells()),
            format!("a board has from 1 to {MAX_CELLS} cells"),
        )?;
        let cells = self.open_cells();
        require(
            cells > 0,
            format!("ask for fewer than {} walls", self.cells()),
        )?;
        require(
            self.tiles.is_none_or(|tiles| (1..=cells).contains(&tiles)),
            format!("ask for 1 to {cells} tiles"),
        )?;
        require(
            self.largest.is_none_or(is_tile),
            "the largest tile must be a power of two from 2 to 2^62",
        )?;
        let is_target = |target: u64| is_tile(target) && target > self.largest.unwrap_or(2);
        require(
            self.target.is_none_or(is_target),
            "the target must be a power of two above the largest tile",
        )?;
        require(
            self.spawns <= MAX_MOVES,
            format!("ask for at most {MAX_MOVES} spawns"),
        )?;
        let is_length = |moves: u32| (1..=MAX_MOVES).contains(&moves);
        require(
            self.shortest.is_none_or(is_length),
            format!("the shortest win must have 1 to {MAX_MOVES} moves"),
        )
    }

    fn draw(&self, random: &mut impl Rng) -> Game {
        let mut exponents = self.draw_tiles(random);
        let sum: u128 = exponents.iter().map(|&exponent| 1 << exponent).sum();
        let top = u32::from(exponents.iter().copied().max().unwrap_or(1));
        let target = self
            .target
            .map_or(1 << sum.ilog2().clamp(top + 1, top + 2), u128::from);
        exponents.resize(self.open_cells(), 0);
        exponents.shuffle(random);
        let walls: BTreeSet<usize> = rand::seq::index::sample(random, self.cells(), self.walls)
            .into_iter()
            .collect();
        let mut tiles = exponents.into_iter();
        let exponents = (0..self.cells())
            .filter_map(|cell| {
                if walls.contains(&cell) {
                    Some(0)
                } else {
                    tiles.next()
                }
            })
            .collect();
        let spawn = |_| Spawn {
            exponent: 1 + u8::from(random.random_ratio(1, 10)),
            cell: (
                random.random_range(0..self.rows),
                random.random_range(0..self.columns),
            ),
        };
        let spawns = Spawns::Listed((0..self.spawns).map(spawn).collect());
        let board = Board {
            rows: self.rows,
            columns: self.columns,
            exponents,
            walls,
        };
        Game {
            spawns,
            ..Game::new(board, Goal::Reach(Measure::Tile, target))
        }
    }

    fn draw_tiles(&self, random: &mut impl Rng) -> Vec<u8> {
        let exponent = |tile: u64| tile.ilog2() as u8;
        let (target, usual) = (
            self.target.map(exponent),
            self.open_cells() - self.open_cells() / 8,
        );
        // A given length needs variety. Wins are longest where every tile is needed.
        let varies = self.shortest.is_some() && self.largest.is_none();
        if varies && random.random() {
            let tiles = self
                .tiles
                .unwrap_or_else(|| random.random_range(1..=usual.min(24)));
            let whole = target.unwrap_or(tiles.ilog2() as u8 + random.random_range(3..=6));
            if let Some(pieces) = split(whole, tiles, random) {
                return pieces;
            }
        }
        let below_target = |most: u8| target.map_or(most, |target| most.min(target - 1));
        let top = match self.largest {
            Some(largest) => exponent(largest),
            None if varies => random.random_range(1..=below_target(target.unwrap_or(7))),
            None => target.map_or(USUAL_TOP, |target| target.saturating_sub(2).max(1)),
        };
        (0..self.tiles.unwrap_or(usual))
            .map(|_| random.random_range(1..=top))
            .collect()
    }
}

/// So many tiles that sum to `2^whole`, if there are.
fn split(whole: u8, tiles: usize, random: &mut impl Rng) -> Option<Vec<u8>> {
    let (mut splittable, mut twos) = (vec![whole], Vec::new());
    while splittable.len() + twos.len() < tiles {
        let index = (!splittable.is_empty()).then(|| random.random_range(0..splittable.len()))?;
        let half = splittable.swap_remove(index) - 1;
        if half > 1 { &mut splittable } else { &mut twos }.extend([half; 2]);
    }
    Some([splittable, twos].concat())
}

/// The target, or else the largest tile, that can be made, and the fewest moves that make it.
fn best(game: &Game, session: &Session) -> Result<Option<(u128, u32)>, SolveError> {
    if session.options.pure {
        let verdict = decided(
            solve(&Puzzle::Game2048(game.clone()), session)?.verdict,
            session,
        )?;
        let Verdict::Yes { solution, .. } = verdict else {
            return Ok(None);
        };
        let Solution::Play(play) = solution.to_solution() else {
            return Ok(None);
        };
        let target = if let Goal::Reach(_, target) = game.goal {
            Some(target)
        } else {
            solution.value()
        };
        return Ok(target.map(|target| (target, play.moves.len() as u32)));
    }
    // Most boards are rejected, and search rejects them far sooner than a solver.
    let tally = Tally {
        game,
        bound: Cell::new(Bound::new(&Puzzle::Game2048(game.clone()))),
        session,
    };
    let memory = session
        .stop
        .memory_limit()
        .map_or(SEARCH_MEMORY, |limit| SEARCH_MEMORY.min(limit / 3));
    Search::new(game, memory as usize, 1).advance(u64::MAX, &tally)?;
    Ok(tally
        .bound
        .get()
        .best()
        .map(|(target, moves)| (target, moves as u32)))
}

/// Whether there is one shortest win, but for the direction of its last move.
fn is_unique(game: &Game, session: &Session) -> Result<bool, SolveError> {
    if session.options.pure {
        return has_exactly(&Puzzle::Game2048(game.clone()), 2, session);
    }
    let (Some((target, moves @ 1..)), mut wins) = (best(game, session)?, 0) else {
        return Ok(false);
    };
    let count = |play| {
        VerifiedPlay::new(game, play).map_err(Violation::from)?;
        wins += 1;
        Ok(wins <= 2)
    };
    each_shortest_win(game, target, moves, || session.check(), count).map(|()| wins == 2)
}

struct Tally<'a> {
    game: &'a Game,
    bound: Cell<Bound>,
    session: &'a Session,
}

impl Referee for Tally<'_> {
    type Error = SolveError;

    fn bound(&self) -> Bound {
        self.bound.get()
    }

    fn found(&self, play: Play, value: u128) -> Result<(), SolveError> {
        let verified = VerifiedPlay::new(self.game, play).map_err(Violation::from)?;
        let mut bound = self.bound.get();
        bound.tighten(
            verified.value().unwrap_or(value),
            verified.play().moves.len() as u32,
        );
        self.bound.set(bound);
        Ok(())
    }

    fn refuted(&self, _moves: u32) {}

    fn poll(&self) -> Result<(), SolveError> {
        self.session.check()
    }
}
