//! Seeded games, and ways to put them to the solver.

use std::ops::Range;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Assignment;
use tilesat_encode::{Encoded, Recipe, encode};
use tilesat_model::{Board, Game, Goal, Measure, Play, Puzzle, Spawn, Spawns};
use tilesat_solve::{Session, Solver};
use tilesat_verify::Verified;

use crate::oracle;
pub use crate::support::session;

/// The seeds of a randomised test: TILESAT_CASES of them, from TILESAT_SEED on.
pub fn seeds(cases: u64) -> Range<u64> {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().expect(name))
    };
    let first = setting("TILESAT_SEED", 0);
    first..first + setting("TILESAT_CASES", cases)
}

pub fn random(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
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
pub fn dense(random: &mut impl Rng, side: usize, top: u8, target: u128) -> Game {
    let exponents: Vec<u8> = (0..side * side)
        .map(|_| random.random_range(1..=top))
        .collect();
    plain(side, &exponents, Goal::Reach(Measure::Tile, target))
}

/// Any kind of game that brute force decides at once. Goals lie near the most that can be reached.
pub fn small(random: &mut impl Rng) -> Game {
    let (rows, columns) = match random.random_range(0..12) {
        0 => *[(1, 8), (7, 1), (1, 1), (2, 6), (5, 2)]
            .choose(random)
            .unwrap(),
        _ => (random.random_range(1..=3), random.random_range(2..=4)),
    };
    let (base, kinds) = (
        *[0, 0, 0, 0, 6, 58].choose(random).unwrap(),
        random.random_range(1..=4),
    );
    let filled = random.random_range(0.3..1.0);
    let mut tile = |_| {
        if random.random_bool(filled) {
            base + random.random_range(1..=kinds)
        } else {
            0
        }
    };
    let mut board = Board {
        rows,
        columns,
        exponents: (0..rows * columns).map(&mut tile).collect(),
        ..Board::default()
    };
    for _ in 0..*[0, 0, 0, 1, 2, 3].choose(random).unwrap() {
        let wall = random.random_range(0..rows * columns);
        board.exponents[wall] = 0;
        board.walls.insert(wall);
    }
    let mut opening_spawns = 0;
    let mut max_moves = random
        .random_bool(0.5)
        .then(|| *[0, 1, 2, 3, 4, 5, 6, 8, 40].choose(random).unwrap());
    let spawns = match random.random_range(0..5) {
        0 => {
            max_moves = Some(random.random_range(0..=if rows * columns > 6 { 2 } else { 4 }));
            opening_spawns = random
                .random_range(0..3)
                .min(board.empty_cells().count() as u32);
            Spawns::Best
        }
        1 | 2 => Spawns::Listed(
            (0..random.random_range(1..5))
                .map(|_| spawn(random, &board, base))
                .collect(),
        ),
        _ => Spawns::NONE,
    };
    let measure = *[
        Measure::Tile,
        Measure::Tile,
        Measure::Score,
        Measure::MergingMoves,
    ]
    .choose(random)
    .unwrap();
    let game = Game {
        max_moves,
        spawns,
        opening_spawns,
        ..Game::new(board, Goal::Maximize(measure))
    };
    if oracle::is_larger_than(
        &game,
        if game.spawns == Spawns::Best {
            2000
        } else {
            200
        },
    ) {
        return small(random);
    }
    let most = oracle::best(&game).unwrap().0;
    let wanted = [
        most,
        most,
        most + 1,
        most + 1,
        most * 3 / 4,
        random.random_range(0..4),
    ];
    match wanted.get(random.random_range(0..8)) {
        Some(&wanted) => Game {
            goal: Goal::Reach(measure, wanted),
            ..game
        },
        None => game,
    }
}

fn spawn(random: &mut impl Rng, board: &Board, base: u8) -> Spawn {
    let exponent = *[1, 1, 2, base + 1, base + 4].choose(random).unwrap();
    Spawn {
        exponent,
        cell: (
            random.random_range(0..board.rows),
            random.random_range(0..board.columns),
        ),
    }
}

/// The questions whose answer is `no`, given the best value and length: the game itself, or the game made one harder.
pub fn impossible_variants(game: &Game, best: Option<(u128, usize)>) -> Vec<Game> {
    let Some((value, moves)) = best else {
        return vec![game.clone()];
    };
    let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = game.goal;
    let shorter = (moves > 0).then(|| (value, Some(moves as u32 - 1)));
    let higher = matches!(game.goal, Goal::Maximize(_)).then_some((value + 1, game.max_moves));
    let variant = |(wanted, max_moves)| Game {
        goal: Goal::Reach(measure, wanted),
        max_moves,
        ..game.clone()
    };
    shorter.into_iter().chain(higher).map(variant).collect()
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

/// Builds a formula and solves it.
pub fn run(game: &Game, recipe: &Recipe, session: &Session) -> (Encoded, Option<Assignment>) {
    let mut solver = Solver::new(session, recipe.branching());
    let encoded = encode(&puzzle(game), recipe, &mut solver).unwrap();
    (encoded, solver.model(&[]).unwrap())
}
