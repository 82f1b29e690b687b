//! Random and hostile spawns, with every set of the rules that go with them, against brute force.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use tilesat_cnf::Lit;
use tilesat_cnf::dimacs::Block;
use tilesat_encode::game2048::Recipe;
use tilesat_model::{Chances, Game, GameRule, Goal, Measure, Move, Spawns, Strategy};
use tilesat_prepare::game2048::measure;
use tilesat_solve::{EngineOptions, RealVerdict, SessionSolver, Tuning, advise, solve_real_game};
use tilesat_verify::VerifiedStrategy;

use crate::games::{default_session, one_of, plain, puzzle, rng, seeds, session, with_goal};
use crate::oracle;
use crate::with_rules::add_rule;

const MOST_POSITIONS: usize = 3_000;

/// Every set of rules that a real game with these spawns can have.
fn rule_sets(spawns: GameRule) -> Vec<Vec<GameRule>> {
    let is_spawns =
        |rule: &GameRule| matches!(rule, GameRule::RandomSpawns | GameRule::HostileSpawns);
    let others = Game::REAL_RULES
        .iter()
        .copied()
        .filter(|rule| !is_spawns(rule));

    let mut sets = others.powerset().collect_vec();
    sets.retain(|rules| !rules.starts_with(&[GameRule::ScoreGoal, GameRule::MergingGoal]));
    for rules in &mut sets {
        rules.push(spawns);
    }
    sets
}

/// A game with these rules and its true chances, unless it turns out too large.
fn try_game(rules: &[GameRule], rng: &mut impl Rng) -> Option<(Game, Chances)> {
    // The last has more cells than the usual kind of position.
    let (rows, columns) = one_of(
        rng,
        &[
            (1, 3),
            (1, 4),
            (2, 2),
            (2, 2),
            (2, 3),
            (3, 2),
            (3, 3),
            (4, 4),
            (3, 6),
        ],
    );
    let tiles: &[u8] = if rows * columns > 6 {
        &[0, 1, 2, 3, 4, 5]
    } else {
        &[0, 0, 1, 1, 2, 3]
    };
    let exponents = (0..rows * columns)
        .map(|_| one_of(rng, tiles))
        .collect_vec();

    let mut game = plain(columns, &exponents, Goal::Maximize(Measure::Tile));
    for &rule in rules {
        add_rule(&mut game, rule, rng)?;
    }

    let largest = 1 << exponents.iter().max()?;
    let wanted = match measure(&game) {
        Measure::Tile => one_of(
            rng,
            &[
                4,
                largest,
                2 * largest,
                2 * largest,
                2 * largest,
                3 * largest,
            ],
        ),
        Measure::Score => rng.random_range(0..4 * largest + 8),
        Measure::MergingMoves => rng.random_range(0..6),
    };
    let game = with_goal(&game, Goal::Reach(measure(&game), wanted));

    let chances = oracle::chances(&game, MOST_POSITIONS)?;
    Some((game, chances))
}

fn games(spawns: GameRule, games_each: u64) -> impl Iterator<Item = (Game, Chances)> {
    let sets = rule_sets(spawns);

    seeds(games_each * sets.len() as u64).map(move |seed| {
        let rules = &sets[seed as usize % sets.len()];
        let mut rng = rng(seed);
        std::iter::repeat_with(|| try_game(rules, &mut rng))
            .flatten()
            .next()
            .unwrap()
    })
}

fn assert_agree(found: &Chances, expected: &Chances, game: &Game) {
    let listed = |chances: &Chances| {
        let by_move = chances.by_move.iter().flatten();
        let by_move = by_move.map(|&(direction, chance)| (Some(direction), chance));
        by_move.chain([(None, chances.overall)]).collect_vec()
    };

    for ((found_move, found), (expected_move, expected)) in
        listed(found).into_iter().zip_eq(listed(expected))
    {
        assert_eq!(found_move, expected_move, "{game:?}");
        assert!(
            (found - expected).abs() < 1e-12,
            "{found}, not {expected}, after {found_move:?}: {game:?}"
        );
    }
}

fn check_against_brute_force(spawns: GameRule) {
    let mut verdicts = BTreeSet::new();

    for (index, (game, expected)) in games(spawns, 20).enumerate() {
        let options = EngineOptions {
            threads: 1 + index % 2,
            ..EngineOptions::default()
        };
        let is_yes = match solve_real_game(&game, &session(options)).unwrap() {
            RealVerdict::Best(strategy) => {
                assert_agree(strategy.chances(), &expected, &game);
                true
            }
            RealVerdict::No { .. } => {
                assert_agree(
                    &tilesat_verify::chances_without_a_win(&game),
                    &expected,
                    &game,
                );
                false
            }
            other => panic!("{other:?}: {game:?}"),
        };
        verdicts.extend(game.rules_in_force().into_iter().map(|rule| (rule, is_yes)));
    }

    // Each rule, but for the other kind of spawn, has met both verdicts.
    assert_eq!(verdicts.len(), 2 * (Game::REAL_RULES.len() - 1));
}

#[test]
fn random_spawns_agree_with_brute_force() {
    check_against_brute_force(GameRule::RandomSpawns);
}

#[test]
fn hostile_spawns_agree_with_brute_force() {
    check_against_brute_force(GameRule::HostileSpawns);
}

/// Decides a QBF by trying both values of each variable up to the last universal one, and asking the solver about the rest.
fn is_true(solver: &mut SessionSolver, prefix: &[(Lit, bool)], chosen: &mut Vec<Lit>) -> bool {
    if solver.model(chosen).unwrap().is_none() {
        return false;
    }
    let Some((&(variable, is_universal), rest)) = prefix.split_first() else {
        return true;
    };

    let mut values = [variable, !variable].into_iter().map(|value| {
        chosen.push(value);
        let holds = is_true(solver, rest, chosen);
        chosen.pop();
        holds
    });
    if is_universal {
        values.all(|holds| holds)
    } else {
        values.any(|holds| holds)
    }
}

#[test]
fn the_quantified_formula_agrees_with_brute_force() {
    let mut verdicts = BTreeSet::new();

    for (game, expected) in games(GameRule::HostileSpawns, 12) {
        let Some(moves) = game.max_moves else {
            continue;
        };
        if game.board.exponents.len() > 6 || moves + game.opening_spawns > 3 {
            continue;
        }

        let recipe = tilesat_encode::Recipe::Game2048(Recipe::Quantified { moves });
        let mut solver = SessionSolver::new(&default_session(), recipe.branching(&puzzle(&game)));
        let encoded = tilesat_encode::encode(&puzzle(&game), &recipe, &mut solver).unwrap();
        assert!(encoded.complete, "{game:?}");

        let universal = encoded.universal.unwrap();
        let last = universal.last().map_or(0, |lit| lit.variable());
        let blocks = Block::in_order(last, &universal);
        let prefix = blocks
            .iter()
            .flat_map(|block| block.variables.iter().map(|&lit| (lit, block.is_universal)));

        let is_forced = expected.overall > 0.0;
        assert_eq!(
            is_true(&mut solver, &prefix.collect_vec(), &mut Vec::new()),
            is_forced,
            "{game:?}"
        );
        verdicts.insert(is_forced);
    }
    assert_eq!(verdicts.len(), 2);
}

/// A strategy with one move changed or dropped may be refused, but never beats best play.
#[test]
fn no_forged_strategy_beats_brute_force() {
    let mut weakened = 0;
    let all_games = games(GameRule::RandomSpawns, 5).chain(games(GameRule::HostileSpawns, 5));

    for (seed, (game, expected)) in (0..).zip(all_games) {
        let RealVerdict::Best(best) = solve_real_game(&game, &default_session()).unwrap() else {
            continue;
        };
        let mut rng = rng(seed);
        let Some(victim) = (0..best.strategy().len()).choose(&mut rng) else {
            continue;
        };

        let mut forged = Strategy::default();
        for (index, (board, mut decision)) in best.strategy().iter().enumerate() {
            if index == victim {
                decision.direction = one_of(&mut rng, &Move::ALL);
            }
            if index != victim || rng.random() {
                forged.push(board, decision);
            }
        }

        let verified = VerifiedStrategy::new(&game, forged.into(), &|| false).unwrap();
        let chance = verified.map_or(0.0, |verified| verified.chances().overall);
        assert!(chance <= expected.overall + 1e-12, "{game:?}");
        weakened += usize::from(chance < expected.overall - 1e-12);
    }
    assert!(weakened > 20, "{weakened}");
}

fn whole_game(rows: usize, columns: usize, target: u128, spawns: Spawns) -> Game {
    Game {
        spawns,
        opening_spawns: 2,
        ..plain(
            columns,
            &vec![0; rows * columns],
            Goal::Reach(Measure::Tile, target),
        )
    }
}

#[test]
fn bounds_at_a_memory_limit_hold_the_true_chance() {
    let game = whole_game(2, 4, 64, Spawns::Random);
    let RealVerdict::Best(best) = solve_real_game(&game, &default_session()).unwrap() else {
        panic!("64 has a chance on 2x4");
    };
    let chance = best.chances().overall;

    let mut bounded = 0;
    for real_game_memory in (1..10).map(|step| step << 19) {
        let tuning = Tuning {
            real_game_memory,
            ..Tuning::default()
        };
        let options = EngineOptions {
            tuning: tuning.into(),
            ..EngineOptions::default()
        };

        match solve_real_game(&game, &session(options)).unwrap() {
            RealVerdict::Bounded {
                strategy, at_most, ..
            } => {
                assert!((strategy.chances().overall..=at_most).contains(&chance));
                bounded += 1;
            }
            RealVerdict::Best(strategy) => assert_agree(strategy.chances(), best.chances(), &game),
            RealVerdict::Unknown(limit) => assert!(limit.contains("do not fit"), "{limit}"),
            RealVerdict::No { reason, .. } => panic!("{reason}"),
        }
    }
    assert!(bounded > 0);
}

#[test]
fn advice_is_a_legal_move_if_there_is_one() {
    for (game, _) in games(GameRule::RandomSpawns, 2) {
        let one_move = Game {
            max_moves: Some(1),
            opening_spawns: 0,
            ..game
        };
        let by_move = oracle::chances(&one_move, MOST_POSITIONS)
            .unwrap()
            .by_move
            .unwrap();

        match advise(&one_move.board) {
            Some(advice) => assert!(
                by_move.iter().any(|&(legal, _)| legal == advice),
                "{one_move:?}"
            ),
            None => assert_eq!(by_move, []),
        }
    }
}
