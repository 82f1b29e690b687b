//! The engine's rarer paths really run, and give what brute force gives.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tilesat_model::{Game, Goal, Measure};
use tilesat_solve::{Event, Options, Tuning, Verdict, solve};

use crate::agreement::check_solve;
use crate::games::{self, dense, play_of, puzzle, random, session};
use crate::oracle;
use crate::support::impatient;

#[test]
fn lanes_refute_the_cubes_of_a_question_between_them() {
    let mut counts = BTreeMap::<&str, u64>::new();
    for seed in 0..40 {
        let game = match seed {
            0 => Game {
                max_moves: Some(6),
                goal: Goal::Maximize(Measure::Score),
                ..dense(&mut random(2), 5, 3, 0)
            },
            _ => games::small(&mut random(seed)),
        };
        let session = session(Options {
            pure: true,
            threads: 3,
            tuning: impatient().into(),
            ..Options::default()
        });
        check_solve(&game, oracle::best(&game), &session, &format!("{game:?}"));
        session
            .stats()
            .counts
            .into_iter()
            .for_each(|(path, count)| *counts.entry(path).or_default() += count);
    }
    assert!(
        ["races", "cubes", "shared refutations"]
            .iter()
            .all(|path| counts[path] >= 5),
        "{counts:?}"
    );
}

#[test]
fn no_length_is_asked_twice_when_other_work_joins() {
    let game = Game {
        max_moves: Some(7),
        ..dense(&mut random(1), 4, 3, 32)
    };
    for threads in [1, 2] {
        let (asked, leader) = (
            Arc::new(Mutex::new(Vec::new())),
            std::thread::current().id(),
        );
        let heard = asked.clone();
        let session = session(Options {
            pure: true,
            threads,
            tuning: impatient().into(),
            ..Options::default()
        });
        let session = session.observed_by(Arc::new(move |event| match event {
            Event::Progress {
                stage: "deepening",
                detail,
            } if std::thread::current().id() == leader => {
                heard
                    .lock()
                    .unwrap()
                    .push(detail.split(' ').next().unwrap().parse::<u32>().unwrap());
            }
            _ => {}
        }));
        check_solve(&game, oracle::best(&game), &session, "");
        let asked = asked.lock().unwrap();
        assert!(
            !asked.is_empty() && asked.is_sorted_by(|a, b| a < b),
            "{asked:?}"
        );
    }
}

#[test]
fn a_loose_bound_puts_a_win_in_hand_before_the_shortest_is_known() {
    let game = dense(&mut random(1), 4, 3, 32);
    let tuning = Tuning {
        patience: 1,
        looseness: 12,
        ..impatient()
    }
    .into();
    let session = session(Options {
        pure: true,
        tuning,
        ..Options::default()
    });
    check_solve(&game, oracle::best(&game), &session, "");
    let stop = session.stop.clone();
    let session = session.observed_by(Arc::new(move |event| {
        if matches!(event, Event::Improved { .. }) {
            stop.cancel();
        }
    }));
    let result = solve(&puzzle(&game), &session).unwrap();
    let Verdict::Yes {
        solution,
        optimal: Some(false),
    } = &result.verdict
    else {
        panic!("{result:?}")
    };
    assert_eq!((result.stage, result.lookahead), ("loose bound", false));
    assert!(play_of(solution).moves.len() >= oracle::best(&game).unwrap().1);
}
