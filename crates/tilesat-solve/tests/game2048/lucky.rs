//! Games in which the player chooses the spawns, and the arguments that bound them.

use rand::prelude::*;
use tilesat_model::{Game, Goal, Measure, Spawn, Spawns};
use tilesat_prepare::game2048::{Ceiling, ceiling_within, impossible_by_argument};
use tilesat_solve::{EngineOptions, Report, Tuning, Verdict, solve};

use crate::games::{self, default_session, dense, one_of, plain, play_of, puzzle, seeds, within};
use crate::limits::{Interrupted, is_unproved_win};
use crate::oracle;

fn from_empty(side: usize, target: u128) -> Game {
    let goal = Goal::Reach(Measure::Tile, target);
    Game {
        spawns: Spawns::Best,
        opening_spawns: 2,
        max_moves: Some(5000),
        ..plain(side, &vec![0; side * side], goal)
    }
}

/// The minima are John Lees-Miller's.
#[test]
fn the_luckiest_games_take_the_published_minimum() {
    for (side, target, fewest) in [
        (4, 4, 0),
        (4, 8, 1),
        (4, 16, 4),
        (4, 64, 18),
        (4, 256, 68),
        (3, 1024, 262),
        (2, 32, 9),
    ] {
        let game = from_empty(side, target);
        let result = solve(&puzzle(&game), &default_session()).unwrap();
        let Verdict::Yes { solution, optimal } = &result.verdict else {
            panic!("{result:?}")
        };
        assert_eq!(play_of(solution).moves.len(), fewest as usize);
        assert_eq!(*optimal, Some(true));

        if fewest > 0 {
            assert!(impossible_by_argument(&within(&game, fewest - 1)).is_some());
        }
    }
}

#[test]
fn too_few_cells_is_an_argument() {
    for (side, target) in [(2, 64), (3, 2048)] {
        let reason = impossible_by_argument(&from_empty(side, target)).unwrap();
        assert!(reason.contains("cells"), "{reason}");
    }
}

const MOVES_OF_A_CRAMPED_GAME: u32 = 200;

/// A board of a few cells on which tiles keep spawning.
fn cramped_game(seed: u64) -> Game {
    let rng = &mut games::rng(seed);
    let (columns, cells) = one_of(rng, &[(2, 2), (3, 3), (2, 4), (4, 4)]);
    let exponents: Vec<u8> = (0..cells)
        .map(|_| one_of(rng, &[0, 0, 0, 1, 2, 3, 4, 5, 6]))
        .collect();

    let mut game = plain(columns, &exponents, Goal::Maximize(Measure::Tile));
    game.max_moves = Some(MOVES_OF_A_CRAMPED_GAME);
    if exponents[0] == 0 && rng.random_bool(0.3) {
        game.board.walls.insert(0);
    }

    let listed = |_| Spawn {
        exponent: rng.random_range(1..=2),
        cell: (0, rng.random_range(0..columns)),
    };
    game.spawns = if seed.is_multiple_of(4) {
        Spawns::Listed((0..60).map(listed).collect())
    } else {
        Spawns::Best
    };
    game
}

#[test]
fn no_cramped_game_passes_its_ceiling() {
    let mut bounded_by_cells = 0;

    for game in seeds(1500).map(cramped_game) {
        let best = oracle::best(&game).unwrap();
        let ceiling = Ceiling::new(&game);
        let most = ceiling.within(MOVES_OF_A_CRAMPED_GAME);
        let fewest = ceiling.fewest_moves(best.value) as usize;
        assert!(best.value <= most, "{game:?}");
        assert!(fewest <= best.moves, "{game:?}");

        let by_merging = ceiling_within(&game, Measure::Tile, MOVES_OF_A_CRAMPED_GAME);
        if best.value == most && most < by_merging {
            bounded_by_cells += 1;
        }
    }
    assert!(bounded_by_cells > 100, "{bounded_by_cells}");
}

#[test]
fn a_hopeless_proof_is_announced_once_a_win_is_in_hand() {
    let tuning = Tuning {
        before_giving_up_hope: 20_000,
        ..Tuning::default()
    };
    let options = EngineOptions {
        tuning: tuning.into(),
        ..EngineOptions::default()
    };
    let run = Interrupted::at(|event| matches!(event, Report::Notice(_)), options);
    let game = Game {
        goal: Goal::Maximize(Measure::Score),
        spawns: Spawns::Best,
        max_moves: Some(60),
        ..dense(&mut games::rng(1), 6, 3, 0)
    };

    let result = solve(&puzzle(&game), &run.session).unwrap();
    assert!(is_unproved_win(&result.verdict), "{result:?}");
    assert!(run.notices()[0].contains("out of reach"));
}
