//! The engine's rarer paths really run, and give what brute force gives.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;

use tilesat_model::{Game, Goal, Measure};
use tilesat_solve::{EngineOptions, Report, Tuning, Verdict, solve};

use crate::agreement::check_solve;
use crate::games::{self, dense, play_of, puzzle, rng, session, within};
use crate::limits::Interrupted;
use crate::oracle;
use crate::support::impatient;

fn pure(threads: usize, tuning: Tuning) -> EngineOptions {
    EngineOptions {
        pure: true,
        threads,
        tuning: tuning.into(),
        ..EngineOptions::default()
    }
}

#[test]
fn lanes_refute_the_cubes_of_a_question_between_them() {
    let hard_game = Game {
        max_moves: Some(6),
        goal: Goal::Maximize(Measure::Score),
        ..dense(&mut rng(2), 5, 3, 0)
    };
    let small_games = (1..40).map(|seed| games::small(&mut rng(seed)));

    let mut counts = BTreeMap::<&str, u64>::new();
    for game in small_games.chain([hard_game]) {
        let session = session(pure(3, impatient()));
        check_solve(&game, oracle::best(&game), &session, &format!("{game:?}"));
        for (path, count) in session.counts() {
            *counts.entry(path).or_default() += count;
        }
    }

    for path in ["races", "cubes", "shared refutations"] {
        assert!(counts[path] >= 5, "{counts:?}");
    }
}

#[test]
fn no_length_is_asked_twice_when_other_work_joins() {
    let game = within(&dense(&mut rng(1), 4, 3, 32), 7);
    let leader = thread::current().id();

    for threads in [1, 2] {
        let lengths = Arc::new(Mutex::new(Vec::<u32>::new()));
        let heard = lengths.clone();
        let session = session(pure(threads, impatient())).observed_by(Arc::new(move |event| {
            if let Report::Progress { stage, detail } = event
                && stage == "deepening"
                && thread::current().id() == leader
            {
                let (length, _) = detail.split_once(' ').unwrap();
                heard.lock().unwrap().push(length.parse().unwrap());
            }
        }));
        check_solve(&game, oracle::best(&game), &session, "");

        let lengths = lengths.lock().unwrap();
        assert!(!lengths.is_empty());
        assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
    }
}

#[test]
fn a_loose_bound_puts_a_win_in_hand_before_the_shortest_is_known() {
    let game = dense(&mut rng(1), 4, 3, 32);
    let best = oracle::best(&game);
    let tuning = Tuning {
        patience: 1,
        looseness: 12,
        ..impatient()
    };
    let options = pure(1, tuning);
    check_solve(&game, best, &session(options.clone()), "");

    let run = Interrupted::at_first_solution(options);
    let result = solve(&puzzle(&game), &run.session).unwrap();
    let Verdict::Yes { solution, optimal } = &result.verdict else {
        panic!("{result:?}")
    };
    assert_eq!(*optimal, Some(false));
    assert_eq!(result.stage, "loose bound");
    assert!(!result.lookahead);
    assert!(play_of(solution).moves.len() >= best.unwrap().moves);
}
