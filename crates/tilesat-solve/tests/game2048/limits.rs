//! Runs that stall, or end at a limit.

use std::sync::{Arc, Mutex};

use tilesat_encode::export_recipe;
use tilesat_model::{Evidence, Game, Goal, Measure, Spawns};
use tilesat_runtime::Failure;
use tilesat_solve::{Event, Options, SolveResult, Verdict, enumerate, solve};

use crate::games::{dense, plain, puzzle, random, session};

/// Solves until an event that `is_last` accepts. Returns the result and the notices.
fn interrupted(
    game: &Game,
    pure: bool,
    is_last: fn(Event<'_>) -> bool,
) -> (SolveResult, Vec<String>) {
    let (session, notices) = (
        session(Options {
            pure,
            ..Options::default()
        }),
        Arc::new(Mutex::new(Vec::new())),
    );
    let (stop, heard) = (session.stop.clone(), notices.clone());
    let session = session.observed_by(Arc::new(move |event| match event {
        Event::Notice(text) => heard.lock().unwrap().push(text.to_string()),
        _ if is_last(event) => stop.cancel(),
        _ => {}
    }));
    (
        solve(&puzzle(game), &session).unwrap(),
        notices.lock().unwrap().clone(),
    )
}

#[test]
fn a_win_in_hand_survives_a_limit() {
    let game = dense(&mut random(1), 16, 3, 512);
    let (result, _) = interrupted(&game, false, |event| {
        matches!(event, Event::Improved { .. })
    });
    assert!(
        matches!(
            result.verdict,
            Verdict::Yes {
                optimal: Some(false),
                ..
            }
        ) && result.lookahead
    );
}

#[test]
fn a_limit_gives_the_depth_proved_and_a_pure_run_warns() {
    let at_seven = |event: Event<'_>| matches!(event, Event::Progress { detail, .. } if detail.starts_with("7 moves"));
    let (result, notices) = interrupted(&dense(&mut random(1), 8, 3, 256), true, at_seven);
    let Verdict::Unknown { reason } = result.verdict else {
        panic!("{result:?}")
    };
    assert_eq!(
        (reason.as_str(), notices.len()),
        ("interrupted; no solution within 6 moves", 1)
    );
}

#[test]
fn a_board_too_large_for_the_solver_is_refuted_by_search() {
    // No two neighbours are equal, and only the lattice's edge can move.
    let lattice = |cell: usize| {
        if cell < 2 {
            0
        } else {
            1 + (cell / 40 + cell % 40) as u8 % 2
        }
    };
    let mut exponents: Vec<u8> = (0..1600).map(lattice).collect();
    (exponents[40], exponents[41]) = (0, 0);
    let result = solve(
        &puzzle(&plain(40, &exponents, Goal::Reach(Measure::Tile, 8))),
        &session(Options::default()),
    );
    let SolveResult {
        verdict: Verdict::No { evidence, .. },
        stage,
        lookahead,
        ..
    } = result.unwrap()
    else {
        panic!()
    };
    assert_eq!(
        (evidence, stage, lookahead),
        (Evidence::Search, "look-ahead", true)
    );
}

#[test]
fn an_enormous_formula_is_refused_before_it_is_built() {
    let game = Game {
        max_moves: Some(1_000_000),
        ..dense(&mut random(1), 16, 3, 512)
    };
    assert!(matches!(
        export_recipe(&puzzle(&game), &<_>::default(), &|| false),
        Err(Failure::TooLarge(_))
    ));
}

#[test]
fn a_malformed_game_is_an_error() {
    let sound = plain(2, &[1, 1], Goal::Reach(Measure::Tile, 4));
    for game in [
        plain(2, &[1, 1, 1], sound.goal),
        plain(1, &[200], sound.goal),
        Game {
            spawns: Spawns::Best,
            ..sound
        },
    ] {
        assert!(matches!(
            solve(&puzzle(&game), &session(Options::default())),
            Err(Failure::Unsuitable(_))
        ));
    }
}

#[test]
fn a_count_that_is_cut_short_includes_the_win_in_hand() {
    let session = session(Options::default());
    let stop = session.stop.clone();
    let session = session.observed_by(Arc::new(move |event| {
        if matches!(event, Event::Improved { .. }) {
            stop.cancel();
        }
    }));
    let (result, count) = enumerate(
        &puzzle(&dense(&mut random(1), 16, 3, 512)),
        &session,
        &mut |_| true,
    )
    .unwrap();
    assert!(matches!(
        result.verdict,
        Verdict::Yes {
            optimal: Some(false),
            ..
        }
    ));
    assert_eq!((count.solutions, count.exact), (1, false));
}

#[test]
fn a_board_that_no_stage_has_room_for_is_left_unknown() {
    let mut session = session(Options::default());
    session.options.tuning = tilesat_solve::Tuning {
        bytes_a_clause: 1 << 30,
        ..<_>::default()
    }
    .into();
    session.options.pure = true;
    session.stop = session.stop.child(None, Some(1 << 36));
    let result = solve(
        &puzzle(&plain(100, &[1; 100], Goal::Reach(Measure::Tile, 4))),
        &session,
    )
    .unwrap();
    let Verdict::Unknown { reason } = result.verdict else {
        panic!("{result:?}")
    };
    assert_eq!(reason, "memory limit; no solution within 0 moves");
}
