//! Clauses, names, faithful formulas and MaxSAT, against a list of every play.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rand::prelude::*;
use tilesat_cnf::Assignment;
use tilesat_encode::Encoded;
use tilesat_model::{Game, Goal, Measure, Name, Play, Spawns};
use tilesat_prepare::game2048::{ceiling_within, ending_with, measure};
use tilesat_solve::{EngineOptions, Verdict, decode, enumerate, solve};
use tilesat_verify::VerifiedPlay;

use crate::agreement::check_proof_plan;
use crate::games::{self, default_recipe, play_of, puzzle, run, seeds, session, with_goal};
use crate::oracle::{self, Solution};
use crate::support::{cost, faithful, projected_models, random_options};
use crate::with_rules;

/// A game with a bound, and mostly with clauses.
struct Case {
    game: Game,
    solutions: Vec<Solution>,
    options: EngineOptions,
}

/// There is none if the game has too many plays to list.
fn case(seed: u64) -> Option<Case> {
    let rng = &mut games::rng(seed + (7 << 32));
    let mut game = games::small(rng);
    let moves = game.max_moves.unwrap_or(9).min(rng.random_range(2..=6));
    game.max_moves = Some(moves);

    if game.opening_spawns == 0 && rng.random_bool(0.2) {
        with_rules::add_unknown_cells(&mut game, rng)?;
    }
    if rng.random_bool(0.2) {
        game = with_rules::with_a_final_board(game, rng);
    }

    let clauses = with_rules::clauses(&with_any_play_a_solution(&game), moves, rng)?;
    if rng.random_bool(0.85) {
        game.clauses = clauses;
    }
    game.play_on = rng.random_bool(0.3);

    Some(Case {
        solutions: oracle::solutions(&game, moves)?,
        game,
        options: random_options(rng),
    })
}

fn with_any_play_a_solution(game: &Game) -> Game {
    Game {
        clauses: Vec::new(),
        final_board: None,
        ..with_goal(game, Goal::Maximize(measure(game)))
    }
}

/// Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    maximised: Reverse<u128>,
    moves: usize,
}

fn rank(game: &Game, solution: &Solution) -> Rank {
    let maximised = match game.goal {
        Goal::Maximize(_) => solution.value,
        Goal::Reach(..) => 0,
    };
    Rank {
        maximised: Reverse(maximised),
        moves: solution.play.moves.len(),
    }
}

#[test]
fn the_best_plays_that_obey_the_clauses_are_found_and_the_rest_refuted() {
    let mut won = 0;
    let mut lost = 0;

    for case in seeds(400).filter_map(case) {
        let game = &case.game;
        let context = format!("{:?} {game:?}", case.options);
        let session = session(case.options);
        let solutions = case.solutions.iter();
        let best = solutions.min_set_by_key(|solution| rank(game, solution));
        if best.is_empty() {
            lost += 1;
        } else {
            won += 1;
        }

        let mut listed = HashSet::new();
        let mut take = |win| listed.insert(play_of(&win).clone());
        let (result, count) = enumerate(&puzzle(game), &session, &mut take).expect(&context);
        let expected = best.iter().map(|solution| solution.play.clone()).collect();
        assert_eq!(listed, expected, "{context}");
        assert!(count.exact, "{context}");
        assert!(!result.lookahead || !game.has_unknown_cells(), "{context}");

        match (best.first(), game.goal) {
            (None, Goal::Reach(..)) => check_proof_plan(game, &result, &session, &context),
            (Some(best), Goal::Maximize(measure)) => {
                let one_more = ending_with(game, measure, best.value + 1);
                check_proof_plan(&one_more, &result, &session, &context);
            }
            _ => {}
        }

        if let Goal::Reach(..) = game.goal {
            let (encoded, model) = run(game, &default_recipe(game), &session);
            assert_eq!(model.is_some(), !best.is_empty(), "{context}");
            if let Some(model) = model {
                decode(&puzzle(game), &encoded.map.unwrap(), &model).expect(&context);
            }
        }
    }
    assert!(won.min(lost) * 6 > seeds(400).count(), "{won} {lost}");
}

#[test]
fn a_game_with_clauses_and_no_bound_is_decided() {
    for case in seeds(150).filter_map(case) {
        let game = Game {
            max_moves: None,
            ..case.game
        };
        if game.spawns == Spawns::Best
            || game.has_unknown_cells()
            || matches!(game.goal, Goal::Maximize(_))
            || oracle::is_larger_than(&game, 40)
        {
            continue;
        }

        let result = solve(&puzzle(&game), &session(case.options)).unwrap();
        let moves = match result.verdict {
            Verdict::Yes {
                solution,
                optimal: Some(true),
            } => Some(play_of(&solution).moves.len()),
            Verdict::No { .. } => None,
            verdict => panic!("{verdict:?} {game:?}"),
        };
        let fewest = oracle::best(&game).map(|best| best.moves);
        assert_eq!(moves, fewest, "{game:?}");
    }
}

#[test]
fn faithful_models_are_the_plays_and_their_names_and_costs_are_true() {
    for case in seeds(300).filter_map(case) {
        let game = &case.game;
        // MaxSAT refuses scores whose weights would not fit in 64 bits.
        let has_huge_score = game.goal == Goal::Maximize(Measure::Score)
            && ceiling_within(game, Measure::Score, 9) >= 1 << 58;
        if case.solutions.len() > 60 || has_huge_score {
            continue;
        }

        let weighted = true;
        let (mut solver, encoded) = faithful(&puzzle(game), weighted, &session(case.options));
        let models = projected_models(&puzzle(game), &mut solver, &encoded);
        let mut plays = models.iter().map(|(_, verified)| play_of(verified));
        assert_eq!(models.len(), case.solutions.len(), "{game:?}");
        assert!(plays.all_unique(), "{game:?}");

        let mut costs = Vec::new();
        for (model, verified) in &models {
            let is_its_play = |solution: &&Solution| solution.play == *play_of(verified);
            let solution = case.solutions.iter().find(is_its_play).unwrap();
            let facts = solution.facts.iter().map(Name::to_string).collect();
            assert_eq!(true_names(&encoded, model), facts, "{game:?}");
            costs.push((rank(game, solution), cost(&encoded, model)));
        }

        costs.sort();
        for ((rank, cost), (next_rank, next_cost)) in costs.iter().tuple_windows() {
            assert_eq!(rank.cmp(next_rank), cost.cmp(next_cost), "{game:?}");
        }
    }
}

fn true_names(encoded: &Encoded, model: &Assignment) -> HashSet<String> {
    let mut names = HashSet::new();
    for (lit, name) in &encoded.naming.as_ref().unwrap().variables {
        if model.holds(*lit) {
            names.insert(name.clone());
        }
    }
    names
}

fn starts_with(play: &Play, start: &Play) -> bool {
    play.moves.starts_with(&start.moves) && play.spawns.starts_with(&start.spawns)
}

#[test]
fn the_verifier_accepts_exactly_the_plays_that_obey() {
    for case in seeds(300).filter_map(case) {
        let game = &case.game;
        let ends_at_goal = matches!(game.goal, Goal::Reach(..)) && !game.play_on;
        let moves = game.max_moves.unwrap();

        let without_clauses = Game {
            clauses: Vec::new(),
            play_on: true,
            ..game.clone()
        };
        let ending_at_goal = oracle::solutions(&without_clauses, moves).unwrap();

        for Solution { play, .. } in
            oracle::solutions(&with_any_play_a_solution(game), moves).unwrap()
        {
            // Moves after the end of a play are let pass, if the goal still holds after them.
            let meets_goal = ending_at_goal.iter().any(|solution| solution.play == play);
            let is_solution = meets_goal
                && case.solutions.iter().any(|solution| {
                    solution.play == play || (ends_at_goal && starts_with(&play, &solution.play))
                });
            let is_accepted = VerifiedPlay::new(game, play.clone()).is_ok();
            assert_eq!(is_accepted, is_solution, "{play:?} {game:?}");
        }
    }
}
