//! Every method, argument and encoding alone, with every pair of the rules that it claims, against
//! brute force. The soak script asks for triples.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_encode::game2048::Recipe;
use tilesat_model::{Game, GameRule, Goal, Spawns};
use tilesat_prepare::game2048::{Ceiling, Positions, impossible_by_argument};
use tilesat_proof::{Certification, Thesis};
use tilesat_runtime::Failure;
use tilesat_solve::{EngineOptions, GameMethod, Tuning, Verdict, Work, decode, enumerate};

use crate::games::{self, default_session, play_of, puzzle, run, seeds, session};
use crate::oracle::{self, Best};
use crate::positions::all_positions;
use crate::support::certificates::{can_be_stored, checked, is_certified, written};
use crate::support::{impatient, random_options, rules_at_once};
use crate::with_rules;

/// Far more than a complete method needs for these games.
const AMPLE_WORK: Work = 1 << 40;
/// The moves of a formula for a game that has no limit of its own.
const MOVES_TO_UNROLL: u32 = 5;

struct Case {
    game: Game,
    best: Option<Best>,
    rng: Pcg64Mcg,
    /// What a failure prints.
    context: String,
}

/// So many games for no rule, each rule and each combination, unless the soak script says otherwise.
fn cases(stream: u64, games_each: u64) -> impl Iterator<Item = Case> {
    let combinations = [0, 1, rules_at_once()].map(with_rules::combinations);
    let combinations = combinations.concat();

    seeds(games_each * combinations.len() as u64).map(move |seed| {
        let rules = &combinations[seed as usize % combinations.len()];
        let mut rng = games::rng(seed + (stream << 32));
        let game = with_rules::game(rules, &mut rng);
        Case {
            best: oracle::best(&game),
            context: format!("seed {seed}, {rules:?}: {game:?}"),
            game,
            rng,
        }
    })
}

#[test]
fn each_method_alone_agrees_with_brute_force() {
    let mut has_found_a_play = BTreeSet::new();

    for mut case in cases(50, 16) {
        // The arguments go first, and a method need not repeat them.
        if impossible_by_argument(&case.game).is_some() {
            continue;
        }

        for method in GameMethod::ALL {
            let moves = check_method(method, &mut case);
            if moves.is_some_and(|moves| moves > 0) {
                assert!(method.applies_to(&case.game), "{}", case.context);
                let rules = case.game.rules_in_force();
                has_found_a_play.extend(rules.into_iter().map(|rule| (method, rule)));
            }
        }
    }

    for method in GameMethod::ALL {
        for &rule in method.rules() {
            // A loose bound has nothing to offer where there is no goal to reach.
            // With unknown cells, these games are so short that no bound is loose.
            let has_no_use = matches!(rule, GameRule::Maximize | GameRule::UnknownCells);
            let stands_aside = method == GameMethod::LooseBound && has_no_use;
            assert!(
                stands_aside || has_found_a_play.contains(&(method, rule)),
                "{method:?} never found a play under {rule:?}"
            );
        }
    }
}

/// Returns the length of the play that the method found.
fn check_method(method: GameMethod, case: &mut Case) -> Option<usize> {
    let tuning = if case.rng.random() {
        impatient()
    } else {
        Tuning::default()
    };
    let session = session(EngineOptions {
        pure: method != GameMethod::NativeSearch,
        tuning: tuning.into(),
        ..EngineOptions::default()
    });
    let context = format!("{method:?}, {}", case.context);
    let result = method.run_alone(&case.game, AMPLE_WORK, &session);

    let must_decide = method != GameMethod::LooseBound && method.applies_to(&case.game);
    match result.expect(&context).verdict {
        Verdict::Yes { solution, optimal } => {
            let best = case.best.expect(&context);
            let found = Best {
                value: solution.value().unwrap_or(best.value),
                moves: play_of(&solution).moves.len(),
            };
            if must_decide || optimal == Some(true) {
                assert_eq!((found, optimal), (best, Some(true)), "{context}");
            }
            Some(found.moves)
        }
        Verdict::No { .. } => {
            assert!(method.applies_to(&case.game), "{context}");
            assert_eq!(case.best, None, "{context}");
            None
        }
        Verdict::Unknown { reason } => {
            assert!(!must_decide, "{reason}; {context}");
            None
        }
    }
}

#[test]
fn no_argument_rules_out_the_best_play() {
    let mut refuted = 0;

    for case in cases(51, 30) {
        let reason = impossible_by_argument(&case.game);
        let Some(best) = case.best else {
            refuted += usize::from(reason.is_some());
            continue;
        };

        let ceiling = Ceiling::new(&case.game);
        let moves = best.moves as u32;
        assert_eq!(reason, None, "{}", case.context);
        assert!(ceiling.within(moves) >= best.value, "{}", case.context);
        assert!(
            ceiling.fewest_moves(best.value) <= moves,
            "{}",
            case.context
        );
    }
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn each_encoding_shows_what_it_claims_or_refuses_the_game() {
    for case in cases(52, 8) {
        if let Goal::Maximize(_) = case.game.goal {
            continue;
        }
        for recipe in every_recipe(&case.game) {
            if case.game.has_only(recipe.rules()) {
                check_formula(&recipe, &case);
            } else {
                check_refusal(recipe, &case);
            }
        }
    }
}

fn every_recipe(game: &Game) -> Vec<Recipe> {
    let moves = game.max_moves.unwrap_or(MOVES_TO_UNROLL);
    let positions = match game.spawns {
        Spawns::Listed(_) => all_positions(game),
        Spawns::Best | Spawns::Random | Spawns::Worst => Positions {
            parents: Vec::new(),
            moves: String::new(),
            horizon: None,
        },
    };

    let mut recipes = vec![
        Recipe::Bounded { moves },
        Recipe::Named {
            moves,
            weighted: false,
        },
        Recipe::LoopFree { moves },
        Recipe::Closure(positions.clone()),
        Recipe::LineClosure(positions.clone()),
    ];
    if game.max_moves.is_some() {
        recipes.push(Recipe::Guided(positions));
    }
    recipes
}

fn check_formula(recipe: &Recipe, case: &Case) {
    let game = &case.game;
    let context = format!("{recipe:?}, {}", case.context);
    let (encoded, model) = run(game, recipe, &default_session());
    let is_refuted = encoded.complete && model.is_none();
    assert!(!is_refuted || case.best.is_none(), "{context}");

    match recipe {
        Recipe::Bounded { .. } | Recipe::Named { .. } | Recipe::Guided(_) => {
            let moves = game.max_moves.unwrap_or(MOVES_TO_UNROLL) as usize;
            let can_win = case.best.is_some_and(|best| best.moves <= moves);
            assert_eq!(model.is_some(), can_win, "{context}");
            assert_eq!(encoded.complete, game.max_moves.is_some(), "{context}");
            if let Some(model) = model {
                decode(&puzzle(game), &encoded.map.unwrap(), &model).expect(&context);
            }
        }
        Recipe::Closure(_) | Recipe::LineClosure(_) => {
            let without_clauses = Game {
                clauses: Vec::new(),
                ..game.clone()
            };
            let is_lost_anyway = oracle::best(&without_clauses).is_none();
            assert_eq!(is_refuted, is_lost_anyway, "{context}");
        }
        // Its models mean nothing.
        Recipe::LoopFree { .. } => {}
        Recipe::Quantified { .. } => unreachable!("real_game tests it"),
    }
}

fn check_refusal(recipe: Recipe, case: &Case) {
    let rule = case.game.first_rule_beyond(recipe.rules()).unwrap();
    let recipe = tilesat_encode::Recipe::Game2048(recipe);

    match tilesat_encode::encode(&puzzle(&case.game), &recipe, &mut Size::default()) {
        Err(Failure::Unsuitable(message)) => assert!(message.contains(rule.description())),
        other => panic!("{other:?} for {recipe:?}, {}", case.context),
    }
}

#[test]
fn the_engine_lists_what_brute_force_does() {
    let mut several = 0;

    for mut case in cases(53, 8) {
        let Some(expected) = best_plays(&case) else {
            continue;
        };
        let options = random_options(&mut case.rng);
        let context = format!("{options:?}, {}", case.context);

        let mut listed = HashSet::new();
        let mut take = |win| listed.insert(play_of(&win).clone());
        let (_, count) =
            enumerate(&puzzle(&case.game), &session(options), &mut take).expect(&context);

        assert!(count.exact, "{context}");
        assert_eq!(listed, expected, "{context}");
        several += usize::from(listed.len() > 1);
    }
    assert!(several > 50, "{several}");
}

/// Every play that is as good as the best, unless they are too many to list.
fn best_plays(case: &Case) -> Option<HashSet<tilesat_model::Play>> {
    let Some(best) = case.best else {
        return Some(HashSet::new());
    };
    let solutions = oracle::solutions(&case.game, best.moves as u32)?;
    let plays = solutions
        .into_iter()
        .filter(|solution| solution.value >= best.value)
        .map(|solution| solution.play)
        .collect_vec();
    (plays.len() <= 100).then(|| plays.into_iter().collect())
}

#[test]
fn only_the_true_count_is_certified() {
    const MOST_WINS: usize = 300;
    let mut largest_count = 0;

    for mut case in cases(55, 4) {
        let context = &case.context;
        let puzzle = puzzle(&case.game);
        if !can_be_stored(&puzzle) {
            continue;
        }
        let session = session(EngineOptions {
            wants_proof: true,
            ..EngineOptions::default()
        });

        let mut wins = Vec::new();
        let mut keep = |win| {
            wins.push(win);
            wins.len() <= MOST_WINS
        };
        let (result, count) = enumerate(&puzzle, &session, &mut keep).expect(context);
        let Some(best) = case.best.filter(|_| count.exact) else {
            continue;
        };
        if case.game.clauses.is_empty() {
            let expected = oracle::plays(&case.game, best.value, best.moves);
            assert_eq!(wins.len(), expected.len(), "{context}");
        }
        largest_count = largest_count.max(wins.len());

        let files = written(
            &puzzle,
            &Thesis::Count(wins.clone()),
            &result.hint,
            &session,
        );
        let certification = checked(&files.expect(context));
        assert!(
            matches!(certification, Certification::Valid(_)),
            "{certification:?}; {context}"
        );

        wins.swap_remove(case.rng.random_range(0..wins.len()));
        if !wins.is_empty() {
            let thesis = Thesis::Count(wins);
            assert!(
                !is_certified(&puzzle, &thesis, &result.hint, &session),
                "{context}"
            );
        }
    }
    assert!(largest_count > 10);
}

#[test]
fn a_run_that_is_kept_to_the_named_encoding_agrees_with_brute_force() {
    let session = session(EngineOptions {
        encoding: Some("named".into()),
        ..EngineOptions::default()
    });

    for case in cases(56, 3).filter(|case| case.game.max_moves.is_some()) {
        let context = &case.context;
        let result = tilesat_solve::solve(&puzzle(&case.game), &session).expect(context);

        match (result.verdict, case.best) {
            (Verdict::Yes { solution, optimal }, Some(best)) => {
                let found = Best {
                    value: solution.value().unwrap_or(best.value),
                    moves: play_of(&solution).moves.len(),
                };
                assert_eq!((found, optimal), (best, Some(true)), "{context}");
            }
            (Verdict::No { .. }, None) => {}
            (verdict, _) => panic!("{verdict:?}; {context}"),
        }
    }
}
