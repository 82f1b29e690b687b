//! Solving, listing, exporting and refuting all give what brute force gives.

use std::collections::HashSet;

use tilesat_encode::export_recipe;
use tilesat_model::{Game, Goal, Measure, Spawn, Spawns};
use tilesat_prepare::impossible_by_argument;
use tilesat_solve::{
    Backend, Options, Session, SolveResult, Verdict, decode, enumerate, plan_proof, solve,
};

use crate::games::{self, impossible_variants, play_of, puzzle, random, run, seeds, session};
use crate::oracle;
use crate::support::{random_options, refuted_plan};

type Best = Option<(u128, usize)>;

#[test]
fn agrees_with_brute_force() {
    for seed in seeds(400) {
        let mut random = random(seed);
        let game = games::small(&mut random);
        let mut options = random_options(&mut random);
        // Tiles can circle a wall for dozens of moves, and the solver alone would take hours to rule that out.
        options.pure &= game.board.walls.is_empty() || !oracle::is_deeper_than(&game, 12);
        check_everything(&game, options);
    }
}

/// Boards too large for the solver's first attempt, so that look-ahead gives the answer.
#[test]
fn large_boards_agree_with_brute_force() {
    for seed in 0..12 {
        let mut random = random(seed);
        let measure = [Measure::Tile, Measure::Score, Measure::MergingMoves][seed as usize % 3];
        let mut game = Game {
            max_moves: Some(3),
            ..games::dense(&mut random, 28, 12, 0)
        };
        game.goal = Goal::Maximize(measure);
        if seed % 2 == 1 {
            game.spawns = Spawns::Listed(vec![Spawn {
                exponent: 1,
                cell: (27, 20),
            }]);
        }
        let best = oracle::best(&game);
        if seed % 4 > 1 {
            game.goal = Goal::Reach(measure, best.unwrap().0);
        }
        let session = session(Options {
            threads: 1 + seed as usize / 6,
            ..Options::default()
        });
        assert!(check_solve(&game, best, &session, "").lookahead || session.options.threads > 1);
        check_wins(&game, best, &session, "");
    }
}

#[test]
#[ignore = "needs the program cadical"]
fn an_external_solver_agrees_with_brute_force() {
    for seed in 0..16 {
        let backend = Backend::External(vec!["cadical".into()]);
        check_everything(
            &games::small(&mut random(seed)),
            Options {
                backend,
                seed,
                pure: seed % 2 == 0,
                ..Options::default()
            },
        );
    }
}

fn check_everything(game: &Game, options: Options) {
    let (context, session, best) = (
        format!("{options:?} {game:?}"),
        session(options),
        oracle::best(game),
    );
    let result = check_solve(game, best, &session, &context);
    if best.is_none_or(|(_, moves)| moves <= if game.spawns == Spawns::Best { 2 } else { 7 }) {
        check_wins(game, best, &session, &context);
    }
    if matches!(game.goal, Goal::Reach(..)) && game.max_moves.is_some_and(|moves| moves <= 8) {
        check_export(game, best, &session, &context);
    }
    if session.options.wants_proof || session.options.pure {
        impossible_variants(game, best)
            .iter()
            .for_each(|game| check_proof_plan(game, &result, &session, &context));
    }
}

pub fn check_solve(game: &Game, best: Best, session: &Session, context: &str) -> SolveResult {
    let result = solve(&puzzle(game), session).expect(context);
    match (&result.verdict, best) {
        (Verdict::No { .. }, None) => {}
        (
            Verdict::Yes {
                solution,
                optimal: Some(true),
            },
            Some((value, moves)),
        ) => {
            assert_eq!(
                (
                    solution.value().unwrap_or(value),
                    play_of(solution).moves.len()
                ),
                (value, moves),
                "{context}"
            );
            assert!(
                moves == 0 || result.lookahead || result.size.variables > 0,
                "no formula: {context}"
            );
        }
        (verdict, _) => panic!("{verdict:?}, but brute force gives {best:?}: {context}"),
    }
    assert!(!(session.options.pure && result.lookahead), "{context}");
    result
}

fn check_wins(game: &Game, best: Best, session: &Session, context: &str) {
    let expected = best.map_or_else(HashSet::new, |(value, moves)| {
        oracle::plays(game, value, moves)
    });
    if expected.len() > 200 {
        return;
    }
    let mut wins = HashSet::new();
    let (_, count) = enumerate(&puzzle(game), session, &mut |win| {
        wins.insert(play_of(&win).clone())
    })
    .expect(context);
    assert_eq!(
        (count.solutions, count.exact),
        (expected.len() as u64, true),
        "{context}"
    );
    assert_eq!(wins, expected, "{context}");
}

fn check_export(game: &Game, best: Best, session: &Session, context: &str) {
    let (encoded, model) = run(
        game,
        &export_recipe(&puzzle(game), &<_>::default(), &|| false).expect(context),
        session,
    );
    assert!(encoded.complete, "{context}");
    assert_eq!(model.is_some(), best.is_some(), "{context}");
    if let Some(model) = model {
        let stored = serde_json::to_string(&encoded.map.unwrap()).unwrap();
        decode(
            &puzzle(game),
            &serde_json::from_str(&stored).unwrap(),
            &model,
        )
        .expect(context);
    }
}

fn check_proof_plan(game: &Game, result: &SolveResult, session: &Session, context: &str) {
    if impossible_by_argument(&puzzle(game)).is_none() {
        let plans = plan_proof(&puzzle(game), &result.hint, session).expect(context);
        assert!(
            refuted_plan(&puzzle(game), &plans, session).is_some(),
            "{plans:?} do not refute {game:?}: {context}"
        );
    }
}
