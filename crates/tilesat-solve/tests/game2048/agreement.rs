//! Solving, listing, exporting and refuting all give what brute force gives.

use std::collections::HashSet;

use tilesat_model::{Game, Goal, Spawn, Spawns};
use tilesat_prepare::impossible_by_argument;
use tilesat_solve::{
    Backend, EngineOptions, Session, SolveResult, Verdict, decode, enumerate, plan_proof, solve,
};

use crate::games::{
    self, MEASURES, default_recipe, impossible_variants, play_of, puzzle, run, seeds, session,
};
use crate::oracle::{self, Best};
use crate::support::{random_options, refuted_plan};

#[test]
fn agrees_with_brute_force() {
    for seed in seeds(400) {
        let mut rng = games::rng(seed);
        let game = games::small(&mut rng);
        let mut options = random_options(&mut rng);

        // Tiles can circle a wall for dozens of moves, which the solver alone takes hours to refute.
        if !game.board.walls.is_empty() && oracle::is_deeper_than(&game, 12) {
            options.pure = false;
        }
        check_everything(&game, options);
    }
}

/// Boards too large for the solver's first attempt, so that search gives the answer.
#[test]
fn large_boards_agree_with_brute_force() {
    for seed in 0..12 {
        let measure = MEASURES[seed as usize % 3];
        let mut game = games::dense(&mut games::rng(seed), 28, 12, 0);
        game.goal = Goal::Maximize(measure);
        game.max_moves = Some(3);
        if seed % 2 == 1 {
            game.spawns = Spawns::Listed(vec![Spawn {
                exponent: 1,
                cell: (27, 20),
            }]);
        }

        let best = oracle::best(&game);
        if seed % 4 > 1 {
            game.goal = Goal::Reach(measure, best.unwrap().value);
        }

        let threads = 1 + seed as usize / 6;
        let session = session(EngineOptions {
            threads,
            ..EngineOptions::default()
        });
        let result = check_solve(&game, best, &session, "");
        assert!(result.lookahead || threads > 1);
        check_wins(&game, best, &session, "");
    }
}

#[test]
#[ignore = "needs the program cadical"]
fn an_external_solver_agrees_with_brute_force() {
    for seed in 0..16 {
        let options = EngineOptions {
            backend: Backend::External(vec!["cadical".into()]),
            seed,
            pure: seed % 2 == 0,
            ..EngineOptions::default()
        };
        check_everything(&games::small(&mut games::rng(seed)), options);
    }
}

fn check_everything(game: &Game, options: EngineOptions) {
    let context = format!("{options:?} {game:?}");
    let session = session(options);
    let best = oracle::best(game);

    let result = check_solve(game, best, &session, &context);

    let longest_to_list = if game.spawns == Spawns::Best { 2 } else { 7 };
    if best.is_none_or(|best| best.moves <= longest_to_list) {
        check_wins(game, best, &session, &context);
    }
    if matches!(game.goal, Goal::Reach(..)) && game.max_moves.is_some_and(|moves| moves <= 8) {
        check_export(game, best, &session, &context);
    }
    if session.options.wants_proof || session.options.pure {
        for impossible in impossible_variants(game, best) {
            check_proof_plan(&impossible, &result, &session, &context);
        }
    }
}

pub fn check_solve(
    game: &Game,
    best: Option<Best>,
    session: &Session,
    context: &str,
) -> SolveResult {
    let result = solve(&puzzle(game), session).expect(context);
    assert!(!(session.options.pure && result.lookahead), "{context}");

    match (&result.verdict, best) {
        (Verdict::No { .. }, None) => {}
        (Verdict::Yes { solution, optimal }, Some(best)) => {
            let found = Best {
                value: solution.value().unwrap_or(best.value),
                moves: play_of(solution).moves.len(),
            };
            assert_eq!(found, best, "{context}");
            assert_eq!(*optimal, Some(true), "{context}");

            let needs_formula = best.moves > 0 && !result.lookahead;
            assert!(!needs_formula || result.size.variables > 0, "{context}");
        }
        (verdict, _) => panic!("{verdict:?}, but brute force gives {best:?}: {context}"),
    }
    result
}

fn check_wins(game: &Game, best: Option<Best>, session: &Session, context: &str) {
    let expected = match best {
        Some(best) => oracle::plays(game, best.value, best.moves),
        None => HashSet::new(),
    };
    if expected.len() > 200 {
        return;
    }

    let mut wins = HashSet::new();
    let mut take = |win| wins.insert(play_of(&win).clone());
    let (_, count) = enumerate(&puzzle(game), session, &mut take).expect(context);

    assert!(count.exact, "{context}");
    assert_eq!(count.solutions, expected.len() as u64, "{context}");
    assert_eq!(wins, expected, "{context}");
}

fn check_export(game: &Game, best: Option<Best>, session: &Session, context: &str) {
    let (encoded, model) = run(game, &default_recipe(game), session);
    assert!(encoded.complete, "{context}");
    assert_eq!(model.is_some(), best.is_some(), "{context}");

    if let Some(model) = model {
        let stored = serde_json::to_string(&encoded.map.unwrap()).unwrap();
        let map = serde_json::from_str(&stored).unwrap();
        decode(&puzzle(game), &map, &model).expect(context);
    }
}

/// Some formula that is planned from `result` refutes the game, unless an argument does.
pub fn check_proof_plan(game: &Game, result: &SolveResult, session: &Session, context: &str) {
    let puzzle = puzzle(game);
    if impossible_by_argument(&puzzle).is_some() {
        return;
    }

    let plans = plan_proof(&puzzle, &result.hint, session).expect(context);
    assert!(
        refuted_plan(&puzzle, &plans, session).is_some(),
        "{plans:?} do not refute {game:?}: {context}"
    );
}
