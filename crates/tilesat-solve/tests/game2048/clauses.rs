//! Clauses, names, faithful formulas and MaxSAT, against a list of every play.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rand::prelude::*;
use tilesat_encode::export_recipe;
use tilesat_model::{Game, Goal, Measure, Move, Name, Play};
use tilesat_prepare::game2048::{ceiling_within, ending_with, measure};
use tilesat_prepare::impossible_by_argument;
use tilesat_solve::{Options, Verdict, decode, enumerate, plan_proof};
use tilesat_verify::VerifiedPlay;

use crate::games::{self, play_of, puzzle, random, run, seeds, session};
use crate::oracle::{self, Solution};
use crate::support::{
    cost, faithful, projected_models, random_clauses, random_options, refuted_plan,
};

/// A game with a bound and mostly with clauses, and all its solutions.
fn case(seed: u64) -> Option<(Game, Vec<Solution>, Options)> {
    let random = &mut random(seed + (7 << 32));
    let mut game = games::small(random);
    let moves = game.max_moves.unwrap_or(9).min(random.random_range(2..=6));
    game.max_moves = Some(moves);
    // Names are mostly taken from real plays, since a random cell seldom holds a random tile.
    let anything = Game {
        goal: Goal::Maximize(measure(&game)),
        ..game.clone()
    };
    let plays = oracle::solutions(&anything, moves)?;
    if random.random_bool(0.85) {
        game.clauses = random_clauses(random, |random| match random.random() {
            true => Name::Move(
                random.random_range(1..=4),
                *Move::ALL.choose(random).unwrap(),
            ),
            false => plays
                .choose(random)
                .unwrap()
                .facts
                .iter()
                .sorted()
                .choose(random)
                .unwrap()
                .clone(),
        });
    }
    game.play_on = random.random_bool(0.3);
    Some((
        game.clone(),
        oracle::solutions(&game, moves)?,
        random_options(random),
    ))
}

/// Lower is better.
fn rank(game: &Game, solution: &Solution) -> (Reverse<u128>, usize) {
    (
        Reverse(if matches!(game.goal, Goal::Maximize(_)) {
            solution.value
        } else {
            0
        }),
        solution.play.moves.len(),
    )
}

#[test]
fn the_best_plays_that_obey_the_clauses_are_found_and_the_rest_refuted() {
    let mut verdicts = [0; 2];
    for (game, solutions, options) in seeds(400).filter_map(case) {
        let (context, session) = (format!("{options:?} {game:?}"), session(options));
        let best = solutions
            .iter()
            .min_set_by_key(|solution| rank(&game, solution));
        let mut listed = HashSet::new();
        let (result, count) = enumerate(&puzzle(&game), &session, &mut |win| {
            listed.insert(play_of(&win).clone())
        })
        .expect(&context);
        assert_eq!(
            listed,
            best.iter().map(|solution| solution.play.clone()).collect(),
            "{context}"
        );
        assert!(
            count.exact && (!result.lookahead || game.clauses.is_empty()),
            "{context}"
        );
        verdicts[usize::from(best.is_empty())] += 1;
        let impossible = match (best.first(), game.goal) {
            (None, Goal::Reach(..)) => Some(game.clone()),
            (Some(best), Goal::Maximize(measure)) => {
                Some(ending_with(&game, measure, best.value + 1))
            }
            _ => None,
        };
        if let Some(impossible) = impossible
            .map(|game| puzzle(&game))
            .filter(|it| impossible_by_argument(it).is_none())
        {
            let plans = plan_proof(&impossible, &result.hint, &session).expect(&context);
            assert!(
                refuted_plan(&impossible, &plans, &session).is_some(),
                "{context}"
            );
        }
        if matches!(game.goal, Goal::Reach(..)) {
            let (encoded, model) = run(
                &game,
                &export_recipe(&puzzle(&game), &<_>::default(), &|| false).unwrap(),
                &session,
            );
            assert_eq!(model.is_some(), !solutions.is_empty(), "{context}");
            model.inspect(|model| {
                _ = decode(&puzzle(&game), encoded.map.as_ref().unwrap(), model).expect(&context)
            });
        }
    }
    assert!(
        verdicts.iter().all(|&count| count * 6 > seeds(400).count()),
        "{verdicts:?}"
    );
}

#[test]
fn a_game_with_clauses_and_no_bound_is_decided() {
    for (game, solutions, options) in seeds(150)
        .filter_map(case)
        .filter(|case| case.0.spawns != tilesat_model::Spawns::Best)
    {
        let endless = Game {
            max_moves: None,
            ..game.clone()
        };
        if !matches!(game.goal, Goal::Reach(..)) || oracle::is_larger_than(&endless, 40) {
            continue;
        }
        let shortest = solutions
            .iter()
            .map(|solution| solution.play.moves.len())
            .min();
        match tilesat_solve::solve(&puzzle(&endless), &session(options))
            .unwrap()
            .verdict
        {
            Verdict::Yes {
                solution,
                optimal: Some(true),
            } => {
                let moves = play_of(&solution).moves.len();
                assert_eq!(
                    Some(moves).filter(|&moves| moves as u32 <= game.max_moves.unwrap()),
                    shortest,
                    "{game:?}"
                );
            }
            Verdict::No { .. } => assert!(
                oracle::solutions(&endless, 8)
                    .unwrap_or(solutions)
                    .is_empty(),
                "{game:?}"
            ),
            verdict => panic!("{verdict:?} {game:?}"),
        }
    }
}

#[test]
fn faithful_models_are_the_plays_and_their_names_and_costs_are_true() {
    for (game, solutions, options) in seeds(300)
        .filter_map(case)
        .filter(|case| case.1.len() <= 60)
    {
        if game.goal == Goal::Maximize(Measure::Score)
            && ceiling_within(&game, Measure::Score, 9) >> 58 > 0
        {
            continue;
        }
        let (mut solver, encoded) = faithful(&puzzle(&game), true, &session(options));
        let models = projected_models(&puzzle(&game), &mut solver, &encoded);
        assert_eq!(models.len(), solutions.len(), "{game:?}");
        assert!(
            models.iter().map(|model| play_of(&model.1)).all_unique(),
            "{game:?}"
        );
        let mut costs = Vec::new();
        for (model, verified) in &models {
            let solution = solutions
                .iter()
                .find(|solution| solution.play == *play_of(verified))
                .unwrap();
            let named = encoded.naming.as_ref().unwrap().variables.iter();
            let true_names: HashSet<String> = named
                .filter(|(lit, _)| model.holds(*lit))
                .map(|it| it.1.clone())
                .collect();
            assert_eq!(
                true_names,
                solution.facts.iter().map(Name::to_string).collect(),
                "{game:?}"
            );
            costs.push((rank(&game, solution), cost(&encoded, model)));
        }
        costs.sort();
        assert!(
            costs
                .iter()
                .tuple_windows()
                .all(|(a, b)| a.0.cmp(&b.0) == a.1.cmp(&b.1)),
            "{costs:?} {game:?}"
        );
    }
}

#[test]
fn the_verifier_accepts_exactly_the_plays_that_obey() {
    for (game, solutions, _) in seeds(300).filter_map(case) {
        let anything = Game {
            goal: Goal::Maximize(measure(&game)),
            clauses: Vec::new(),
            ..game.clone()
        };
        let ends_at_goal = matches!(game.goal, Goal::Reach(..)) && !game.play_on;
        for Solution { play, .. } in oracle::solutions(&anything, game.max_moves.unwrap()).unwrap()
        {
            let starts = |own: &Play| {
                play.moves.starts_with(&own.moves) && play.spawns.starts_with(&own.spawns)
            };
            let expected = solutions.iter().any(|it| {
                if ends_at_goal {
                    starts(&it.play)
                } else {
                    it.play == play
                }
            });
            assert_eq!(
                VerifiedPlay::new(&game, play.clone()).is_ok(),
                expected,
                "{play:?} {game:?}"
            );
        }
    }
}
