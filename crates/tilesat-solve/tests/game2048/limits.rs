//! Runs that stall, or end at a limit.

use std::sync::{Arc, Mutex};

use tilesat_encode::{Request, export_recipe};
use tilesat_model::{Evidence, Game, Goal, Measure, Spawns};
use tilesat_runtime::Failure;
use tilesat_solve::{EngineOptions, Report, Session, Tuning, Verdict, enumerate, solve};

use crate::games::{default_session, dense, plain, puzzle, rng, session, within};

/// A session that is interrupted at some event, and the notices that it gave.
pub struct Interrupted {
    pub session: Session,
    notices: Arc<Mutex<Vec<String>>>,
}

impl Interrupted {
    pub fn at(is_last: fn(Report<'_>) -> bool, options: EngineOptions) -> Self {
        let session = session(options);
        let stop = session.stop.clone();
        let notices = Arc::new(Mutex::new(Vec::new()));

        let heard = notices.clone();
        let session = session.observed_by(Arc::new(move |event| {
            if let Report::Notice(text) = event {
                heard.lock().unwrap().push(text.to_string());
            }
            if is_last(event) {
                stop.cancel();
            }
        }));
        Self { session, notices }
    }

    pub fn at_first_solution(options: EngineOptions) -> Self {
        Self::at(|event| matches!(event, Report::Improved { .. }), options)
    }

    pub fn notices(&self) -> Vec<String> {
        self.notices.lock().unwrap().clone()
    }
}

pub fn is_unproved_win(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Yes { optimal, .. } if *optimal == Some(false))
}

fn reason_of_unknown(verdict: Verdict) -> String {
    match verdict {
        Verdict::Unknown { reason } => reason,
        verdict => panic!("{verdict:?}"),
    }
}

/// A win is found at once, but the shortest is out of reach.
fn large_game() -> Game {
    dense(&mut rng(1), 16, 3, 512)
}

#[test]
fn a_win_in_hand_survives_a_limit() {
    let run = Interrupted::at_first_solution(EngineOptions::default());
    let result = solve(&puzzle(&large_game()), &run.session).unwrap();

    assert!(is_unproved_win(&result.verdict));
    assert!(result.lookahead);
}

#[test]
fn a_count_that_is_cut_short_includes_the_win_in_hand() {
    let run = Interrupted::at_first_solution(EngineOptions::default());
    let (result, count) = enumerate(&puzzle(&large_game()), &run.session, &mut |_| true).unwrap();

    assert!(is_unproved_win(&result.verdict));
    assert_eq!(count.solutions, 1);
    assert!(!count.exact);
}

#[test]
fn a_limit_gives_the_depth_proved_and_a_pure_run_warns() {
    let is_at_seven_moves = |event: Report<'_>| match event {
        Report::Progress { detail, .. } => detail.starts_with("7 moves"),
        _ => false,
    };
    let pure = EngineOptions {
        pure: true,
        ..EngineOptions::default()
    };
    let run = Interrupted::at(is_at_seven_moves, pure);
    let result = solve(&puzzle(&dense(&mut rng(1), 8, 3, 256)), &run.session).unwrap();

    assert_eq!(
        reason_of_unknown(result.verdict),
        "interrupted; no solution within 6 moves"
    );
    assert_eq!(run.notices().len(), 1);
}

#[test]
fn a_board_too_large_for_the_solver_is_refuted_by_search() {
    // No two neighbours are equal, and only the lattice's edge can move.
    let mut exponents: Vec<u8> = (0..1600_usize)
        .map(|cell| 1 + (cell / 40 + cell % 40) as u8 % 2)
        .collect();
    for corner_cell in [0, 1, 40, 41] {
        exponents[corner_cell] = 0;
    }
    let game = plain(40, &exponents, Goal::Reach(Measure::Tile, 8));

    let result = solve(&puzzle(&game), &default_session()).unwrap();
    let Verdict::No { evidence, .. } = result.verdict else {
        panic!("{result:?}")
    };
    assert_eq!(evidence, Evidence::Search);
    assert_eq!(result.stage, "look-ahead");
    assert!(result.lookahead);
}

#[test]
fn an_enormous_formula_is_refused_before_it_is_built() {
    let game = within(&large_game(), 1_000_000);
    let recipe = export_recipe(&puzzle(&game), &Request::default(), &|| false);
    assert!(matches!(recipe, Err(Failure::TooLarge(_))));
}

#[test]
fn a_malformed_game_is_an_error() {
    let goal = Goal::Reach(Measure::Tile, 4);
    let ragged = plain(2, &[1, 1, 1], goal);
    let huge_tile = plain(1, &[200], goal);
    let endless_spawns = Game {
        spawns: Spawns::Best,
        ..plain(2, &[1, 1], goal)
    };

    for game in [ragged, huge_tile, endless_spawns] {
        let result = solve(&puzzle(&game), &default_session());
        assert!(matches!(result, Err(Failure::Unsuitable(_))));
    }
}

#[test]
fn a_board_that_no_stage_has_room_for_is_left_unknown() {
    let tuning = Tuning {
        bytes_a_clause: 1 << 30,
        ..Tuning::default()
    };
    let mut session = session(EngineOptions {
        pure: true,
        tuning: tuning.into(),
        ..EngineOptions::default()
    });
    session.stop = session.stop.child(None, Some(1 << 36));
    let game = plain(100, &[1; 100], Goal::Reach(Measure::Tile, 4));

    let result = solve(&puzzle(&game), &session).unwrap();
    assert_eq!(
        reason_of_unknown(result.verdict),
        "memory limit; no solution within 0 moves"
    );
}
