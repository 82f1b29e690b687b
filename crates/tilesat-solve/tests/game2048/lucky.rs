//! Games in which the player chooses the spawns, and the arguments that bound them.

use std::sync::{Arc, Mutex};

use rand::prelude::*;
use tilesat_model::{Game, Goal, Measure, Spawn, Spawns};
use tilesat_prepare::game2048::{Ceiling, ceiling_within, impossible_by_argument};
use tilesat_solve::{Event, Options, Tuning, Verdict, solve};

use crate::games::{self, dense, plain, play_of, puzzle, random, seeds, session};
use crate::oracle;

fn from_empty(side: usize, goal: Goal) -> Game {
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
        let game = from_empty(side, Goal::Reach(Measure::Tile, target));
        let verdict = solve(&puzzle(&game), &session(Options::default()))
            .unwrap()
            .verdict;
        let Verdict::Yes {
            solution,
            optimal: Some(true),
        } = verdict
        else {
            panic!("{verdict:?}")
        };
        assert_eq!(play_of(&solution).moves.len(), fewest);
        assert!(
            fewest == 0
                || impossible_by_argument(&Game {
                    max_moves: Some(fewest as u32 - 1),
                    ..game
                })
                .is_some()
        );
    }
}

#[test]
fn too_few_cells_is_an_argument() {
    for (side, target) in [(2, 64), (3, 2048)] {
        assert!(
            impossible_by_argument(&from_empty(side, Goal::Reach(Measure::Tile, target)))
                .unwrap()
                .contains("cells")
        );
    }
}

#[test]
fn no_cramped_game_passes_its_ceiling() {
    let mut cramped = 0;
    for seed in seeds(1500) {
        let random = &mut random(seed);
        let (columns, cells) = *[(2, 2), (3, 3), (2, 4), (4, 4)].choose(random).unwrap();
        let exponents: Vec<u8> = (0..cells)
            .map(|_| *[0, 0, 0, 1, 2, 3, 4, 5, 6].choose(random).unwrap())
            .collect();
        let mut game = plain(columns, &exponents, Goal::Maximize(Measure::Tile));
        game.board
            .walls
            .extend((exponents[0] == 0 && random.random_bool(0.3)).then_some(0));
        let listed = |_| Spawn {
            exponent: random.random_range(1..=2),
            cell: (0, random.random_range(0..columns)),
        };
        game.spawns = if seed % 4 == 0 {
            Spawns::Listed((0..60).map(listed).collect())
        } else {
            Spawns::Best
        };
        game.max_moves = Some(200);
        let (most, fewest) = oracle::best(&game).unwrap();
        let ceiling = Ceiling::new(&game);
        assert!(
            most <= ceiling.within(200) && ceiling.fewest_moves(most) as usize <= fewest,
            "{game:?}"
        );
        cramped += usize::from(
            most == ceiling.within(200) && most < ceiling_within(&game, Measure::Tile, 200),
        );
    }
    assert!(cramped > 100, "{cramped}");
}

#[test]
fn a_hopeless_proof_is_announced_once_a_win_is_in_hand() {
    let tuning = Tuning {
        before_giving_up_hope: 20_000,
        ..Tuning::default()
    }
    .into();
    let session = session(Options {
        tuning,
        ..Options::default()
    });
    let (stop, notice) = (session.stop.clone(), Arc::new(Mutex::new(String::new())));
    let heard = notice.clone();
    let session = session.observed_by(Arc::new(move |event| {
        if let Event::Notice(text) = event {
            heard.lock().unwrap().push_str(text);
            stop.cancel();
        }
    }));
    let game = Game {
        spawns: Spawns::Best,
        max_moves: Some(60),
        ..dense(&mut games::random(1), 6, 3, 0)
    };
    let result = solve(
        &puzzle(&Game {
            goal: Goal::Maximize(Measure::Score),
            ..game
        }),
        &session,
    )
    .unwrap();
    assert!(
        matches!(
            result.verdict,
            Verdict::Yes {
                optimal: Some(false),
                ..
            }
        ),
        "{result:?}"
    );
    assert!(notice.lock().unwrap().contains("out of reach"));
}
