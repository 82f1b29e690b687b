//! The circuit of a move does what the rules say, when assumptions choose the moves.

use itertools::Itertools;
use rand::prelude::*;
use tilesat_encode::game2048::{Keep, Unrolling, branching_for};
use tilesat_model::{Game, Goal, Measure, Move, Play};
use tilesat_solve::SessionSolver;

use crate::games::{self, default_session, one_of, plain, play_without_spawns, yes_or_no_games};
use crate::oracle::{self, Best};

/// Every play of a game that has so many moves.
pub struct Circuit<'a> {
    game: &'a Game,
    solver: SessionSolver,
    unrolling: Unrolling<'a>,
}

impl<'a> Circuit<'a> {
    pub fn new(game: &'a Game, moves: usize) -> Self {
        let mut solver = SessionSolver::new(&default_session(), branching_for(game));
        let mut unrolling = Unrolling::new(game, Keep::EveryPlay);
        unrolling.extend_to(&mut solver, moves as u32).unwrap();
        Self {
            game,
            solver,
            unrolling,
        }
    }

    /// Whether the encoding agrees that `play` is legal and reaches `wanted`.
    pub fn accepts(&mut self, play: &Play, wanted: u128) -> bool {
        let map = self.unrolling.map();
        let mut assumptions = map.literals(play, self.game.board.columns).concat();
        assumptions.push(self.unrolling.reaches(&mut self.solver, wanted).unwrap());
        self.solver.model(&assumptions).unwrap().is_some()
    }
}

/// The points that the moves earn on a board of one row, if they are legal.
fn points_of(line: &[u8], moves: &[Move]) -> Option<u128> {
    let mut line = line.to_vec();
    let mut total = 0;
    for &direction in moves {
        let game = plain(line.len(), &line, Goal::Maximize(Measure::Score));
        let (slid, points) = oracle::after(&game, direction)?;
        line = slid;
        total += points;
    }
    Some(total)
}

/// The points of two moves depend on every tile that the first one leaves.
fn check_slides(line: &[u8]) {
    let game = plain(line.len(), line, Goal::Maximize(Measure::Score));
    let mut circuit = Circuit::new(&game, 2);

    for moves in [
        [Move::Left, Move::Left],
        [Move::Left, Move::Right],
        [Move::Right, Move::Left],
        [Move::Up, Move::Up],
    ] {
        let play = play_without_spawns(&moves);
        match points_of(line, &moves) {
            Some(points) => {
                assert!(circuit.accepts(&play, points), "{line:?} {moves:?}");
                assert!(!circuit.accepts(&play, points + 1), "{line:?} {moves:?}");
            }
            None => assert!(!circuit.accepts(&play, 0), "{line:?} {moves:?}"),
        }
    }
}

#[test]
fn every_short_line_slides_by_the_rules() {
    for length in 1..=5 {
        for line in std::iter::repeat_n(0..4, length).multi_cartesian_product() {
            check_slides(&line);
        }
    }
}

#[test]
fn long_lines_and_large_tiles_slide_by_the_rules() {
    for seed in 0..60 {
        let rng = &mut games::rng(seed);
        let exponents = [[0, 1, 2, 3], [0, 7, 8, 9], [0, 1, 61, 62]][seed as usize % 3];
        let length = rng.random_range(6..50);
        let line: Vec<u8> = (0..length).map(|_| one_of(rng, &exponents)).collect();
        check_slides(&line);
    }
}

#[test]
fn a_given_play_has_a_model_exactly_if_it_wins() {
    for game in yes_or_no_games(200) {
        let Some(Best {
            value,
            moves: moves @ 1..=3,
        }) = oracle::best(&game)
        else {
            continue;
        };
        let wins = oracle::plays(&game, value, moves);
        let mut plays: Vec<Play> = oracle::plays(&game, 0, moves).into_iter().collect();
        plays.sort_by_key(|play| format!("{play:?}"));

        for play in plays.iter().step_by(plays.len() / 8 + 1) {
            let is_accepted = Circuit::new(&game, moves).accepts(play, value);
            assert_eq!(is_accepted, wins.contains(play), "{play:?} {game:?}");
        }
    }
}
