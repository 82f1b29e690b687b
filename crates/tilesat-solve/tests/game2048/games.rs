//! Seeded games, and ways to put them to the solver.

use std::ops::Range;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Assignment;
use tilesat_encode::game2048::Recipe;
use tilesat_encode::{Encoded, Request, encode, export_recipe};
use tilesat_model::{Board, Game, Goal, Measure, Move, Play, Puzzle, Spawn, Spawns};
use tilesat_prepare::game2048::measure;
use tilesat_solve::{EngineOptions, Session, SessionSolver};
use tilesat_verify::Verified;

use crate::oracle::{self, Best};
pub use crate::support::session;

pub const MEASURES: [Measure; 3] = [Measure::Tile, Measure::Score, Measure::MergingMoves];

/// The seeds of a randomised test: TILESAT_CASES of them, from TILESAT_SEED on.
pub fn seeds(cases: u64) -> Range<u64> {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().expect(name))
    };
    let first = setting("TILESAT_SEED", 0);
    first..first + setting("TILESAT_CASES", cases)
}

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn one_of<T: Copy>(rng: &mut impl Rng, options: &[T]) -> T {
    *options.choose(rng).unwrap()
}

pub fn plain(columns: usize, exponents: &[u8], goal: Goal) -> Game {
    let board = Board {
        rows: exponents.len() / columns,
        columns,
        exponents: exponents.to_vec(),
        ..Board::default()
    };
    Game::new(board, goal)
}

/// A full board of tiles from 2 to `2^top`, with a target and no spawns.
pub fn dense(rng: &mut impl Rng, side: usize, top: u8, target: u128) -> Game {
    let exponents: Vec<u8> = (0..side * side)
        .map(|_| rng.random_range(1..=top))
        .collect();
    plain(side, &exponents, Goal::Reach(Measure::Tile, target))
}

pub fn with_goal(game: &Game, goal: Goal) -> Game {
    Game {
        goal,
        ..game.clone()
    }
}

pub fn within(game: &Game, moves: u32) -> Game {
    Game {
        max_moves: Some(moves),
        ..game.clone()
    }
}

/// Any kind of game that brute force decides at once. Goals lie near the most that can be reached.
pub fn small(rng: &mut impl Rng) -> Game {
    let game = loop {
        let game = to_maximize(rng);
        let most_positions = match game.spawns {
            Spawns::Best | Spawns::Random | Spawns::Worst => 2000,
            Spawns::Listed(_) => 200,
        };
        if !oracle::is_larger_than(&game, most_positions) {
            break game;
        }
    };

    let most = oracle::best(&game).unwrap().value;
    let tiny = rng.random_range(0..4);
    let goals = [most, most, most + 1, most + 1, most * 3 / 4, tiny];
    // One game in four stays one to maximise.
    match goals.get(rng.random_range(0..8)) {
        Some(&wanted) => with_goal(&game, Goal::Reach(measure(&game), wanted)),
        None => game,
    }
}

fn to_maximize(rng: &mut impl Rng) -> Game {
    let (rows, columns) = match rng.random_range(0..12) {
        0 => one_of(rng, &[(1, 8), (7, 1), (1, 1), (2, 6), (5, 2)]),
        _ => (rng.random_range(1..=3), rng.random_range(2..=4)),
    };
    // Added to every exponent, so that some tiles are huge.
    let base = one_of(rng, &[0, 0, 0, 0, 6, 58]);
    let board = board(rng, rows, columns, base);

    let mut game = Game::new(board, Goal::Maximize(Measure::Tile));
    if rng.random_bool(0.5) {
        game.max_moves = Some(one_of(rng, &[0, 1, 2, 3, 4, 5, 6, 8, 40]));
    }
    match rng.random_range(0..5) {
        0 => {
            let longest = if rows * columns > 6 { 2 } else { 4 };
            let empty_cells = game.board.empty_cells().count() as u32;
            game.max_moves = Some(rng.random_range(0..=longest));
            game.opening_spawns = rng.random_range(0..3).min(empty_cells);
            game.spawns = Spawns::Best;
        }
        1 | 2 => game.spawns = listed_spawns(rng, &game.board, base),
        _ => {}
    }

    let measures = [[Measure::Tile].as_slice(), &MEASURES].concat();
    game.goal = Goal::Maximize(one_of(rng, &measures));
    game
}

fn board(rng: &mut impl Rng, rows: usize, columns: usize, base: u8) -> Board {
    let kinds = rng.random_range(1..=4);
    let density = rng.random_range(0.3..1.0);
    let mut board = Board {
        rows,
        columns,
        exponents: vec![0; rows * columns],
        ..Board::default()
    };
    for exponent in &mut board.exponents {
        if rng.random_bool(density) {
            *exponent = base + rng.random_range(1..=kinds);
        }
    }

    for _ in 0..one_of(rng, &[0, 0, 0, 1, 2, 3]) {
        add_wall(rng, &mut board);
    }
    board
}

pub fn add_wall(rng: &mut impl Rng, board: &mut Board) {
    let wall = rng.random_range(0..board.exponents.len());
    board.exponents[wall] = 0;
    board.walls.insert(wall);
}

pub fn listed_spawns(rng: &mut impl Rng, board: &Board, base: u8) -> Spawns {
    let mut spawns = Vec::new();
    for _ in 0..rng.random_range(1..5) {
        let exponent = one_of(rng, &[1, 1, 2, base + 1, base + 4]);
        let row = rng.random_range(0..board.rows);
        let column = rng.random_range(0..board.columns);
        spawns.push(Spawn {
            exponent,
            cell: (row, column),
        });
    }
    Spawns::Listed(spawns)
}

/// The small games that ask to reach something.
pub fn yes_or_no_games(cases: u64) -> impl Iterator<Item = Game> {
    seeds(cases)
        .map(|seed| small(&mut rng(seed)))
        .filter(|game| matches!(game.goal, Goal::Reach(..)))
}

/// The questions whose answer is `no`: the game itself, or the game made one step harder.
pub fn impossible_variants(game: &Game, best: Option<Best>) -> Vec<Game> {
    let Some(Best { value, moves }) = best else {
        return vec![game.clone()];
    };
    let reaching = |wanted| with_goal(game, Goal::Reach(measure(game), wanted));

    let mut variants = Vec::new();
    if moves > 0 {
        variants.push(within(&reaching(value), moves as u32 - 1));
    }
    if let Goal::Maximize(_) = game.goal {
        variants.push(reaching(value + 1));
    }
    variants
}

pub fn puzzle(game: &Game) -> Puzzle {
    Puzzle::Game2048(game.clone())
}

pub fn play_of(solution: &Verified) -> &Play {
    let Verified::Play(play) = solution else {
        panic!("a grid for a game")
    };
    play.play()
}

pub fn play_without_spawns(moves: &[Move]) -> Play {
    Play {
        moves: moves.to_vec(),
        spawns: Vec::new(),
    }
}

pub fn default_session() -> Session {
    session(EngineOptions::default())
}

/// The recipe that `encode` writes when nothing else is asked for.
pub fn default_recipe(game: &Game) -> Recipe {
    match export_recipe(&puzzle(game), &Request::default(), &|| false) {
        Ok(tilesat_encode::Recipe::Game2048(recipe)) => recipe,
        other => panic!("{other:?} for {game:?}"),
    }
}

/// Builds a formula and solves it.
pub fn run(game: &Game, recipe: &Recipe, session: &Session) -> (Encoded, Option<Assignment>) {
    let recipe = tilesat_encode::Recipe::Game2048(recipe.clone());
    let mut solver = SessionSolver::new(session, recipe.branching(&puzzle(game)));
    let encoded = encode(&puzzle(game), &recipe, &mut solver).unwrap();
    (encoded, solver.model(&[]).unwrap())
}

/// Whether the formula shows that the answer is `no`.
pub fn refutes(game: &Game, recipe: &Recipe) -> bool {
    let (encoded, model) = run(game, recipe, &default_session());
    encoded.complete && model.is_none()
}
