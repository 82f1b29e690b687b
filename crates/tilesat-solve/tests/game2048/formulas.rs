//! Each encoding on its own: it refutes only what is false, and trusts nothing that it is given.

use tilesat_cnf::{Assignment, Lit, Size};
use tilesat_encode::encode;
use tilesat_encode::game2048::{Recipe, suits_lines};
use tilesat_model::{Game, Goal, Measure, Spawns};
use tilesat_prepare::game2048::Positions;
use tilesat_runtime::Failure;
use tilesat_search::game2048::reachable;
use tilesat_solve::decode;

use crate::games::{default_session, plain, puzzle, refutes, run, within, yes_or_no_games};
use crate::oracle::{self, Best};
use crate::positions::all_positions;

fn closures(game: &Game, positions: &Positions) -> Vec<Recipe> {
    let mut recipes = vec![Recipe::Closure(positions.clone())];
    if suits_lines(game) {
        recipes.push(Recipe::LineClosure(positions.clone()));
    }
    recipes
}

fn games_without_chosen_spawns() -> impl Iterator<Item = Game> {
    yes_or_no_games(300).filter(|game| game.spawns != Spawns::Best)
}

#[test]
fn a_closure_refutes_exactly_the_lost_games_and_only_when_whole() {
    for game in games_without_chosen_spawns() {
        let is_lost = oracle::best(&game).is_none();
        let mut positions = all_positions(&game);
        for recipe in closures(&game, &positions) {
            assert_eq!(refutes(&game, &recipe), is_lost, "{game:?}");
        }

        if positions.parents.pop().is_some() {
            for recipe in closures(&game, &positions) {
                assert!(!refutes(&game, &recipe), "{game:?}");
            }
        }
    }
}

#[test]
fn no_recipe_refutes_a_game_that_can_be_won() {
    for game in games_without_chosen_spawns() {
        let Some(Best {
            moves: fewest @ 1..,
            ..
        }) = oracle::best(&game)
        else {
            continue;
        };
        let fewest = fewest as u32;
        let too_near = all_positions(&within(&game, fewest - 1));
        let without_horizon = Positions {
            horizon: None,
            ..too_near.clone()
        };

        let mut recipes = closures(&game, &too_near);
        recipes.extend(closures(&game, &without_horizon));
        recipes.extend([fewest - 1, fewest, fewest + 9].map(|moves| Recipe::LoopFree { moves }));
        recipes.extend([fewest - 1, fewest + 9].map(|moves| Recipe::Bounded { moves }));
        for recipe in recipes {
            assert!(!refutes(&game, &recipe), "{recipe:?} {game:?}");
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Guided {
    Refuted,
    Wins,
    /// The model's play leaves the guide, and does not win.
    Escapes,
}

fn solve_guided(game: &Game, guide: &Positions) -> Guided {
    let (encoded, model) = run(game, &Recipe::Guided(guide.clone()), &default_session());
    let Some(model) = model else {
        return Guided::Refuted;
    };
    match decode(&puzzle(game), &encoded.map.unwrap(), &model) {
        Ok(_) => Guided::Wins,
        Err(_) => Guided::Escapes,
    }
}

#[test]
fn the_guided_slide_decides_a_game_and_its_refutation_rests_on_no_guide() {
    let mut escapes = 0;

    for game in yes_or_no_games(900).filter(suits_lines) {
        let game = within(&game, game.max_moves.unwrap_or(9).min(7));
        let mut guide = all_positions(&game);
        let searched = reachable(&game, 999, || Ok::<_, ()>(())).unwrap().unwrap();
        assert_eq!(searched.parents, guide.parents);

        let expected = match oracle::best(&game) {
            Some(_) => Guided::Wins,
            None => Guided::Refuted,
        };
        assert_eq!(solve_guided(&game, &guide), expected, "{game:?}");

        for kept in [guide.parents.len() / 2, 0] {
            guide.parents.truncate(kept);
            match solve_guided(&game, &guide) {
                Guided::Escapes => escapes += 1,
                outcome => assert_eq!(outcome, expected, "{game:?}"),
            }
        }
    }
    assert!(escapes > 10, "{escapes}");
}

#[test]
fn a_corrupt_closure_is_an_error() {
    let game = puzzle(&plain(2, &[1, 0], Goal::Reach(Measure::Tile, 4)));

    for (parent, moves) in [(1, "R"), (0, ""), (0, "é")] {
        let positions = Positions {
            parents: vec![parent],
            moves: moves.into(),
            horizon: None,
        };
        let recipe = tilesat_encode::Recipe::Game2048(Recipe::Closure(positions));
        let result = encode(&game, &recipe, &mut Size::default());
        assert!(matches!(result, Err(Failure::Unsuitable(_))));
    }
}

#[test]
fn a_corrupt_map_is_rejected_without_a_panic() {
    let game = Game {
        spawns: Spawns::Best,
        max_moves: Some(1),
        ..plain(2, &[1, 1], Goal::Reach(Measure::Tile, 4))
    };
    let model: Assignment = [Lit::positive(1)].into_iter().collect();

    for spawn in [
        "null",
        r#"{"four":1,"cells":[]}"#,
        r#"{"four":1,"cells":[2,2,2,2,2,1]}"#,
    ] {
        let only_move = format!(r#"{{"played":true,"keep":1,"flip":2000000000,"spawn":{spawn}}}"#);
        let text = format!(r#"{{"game2048":{{"moves":[{only_move}]}}}}"#);
        let map = serde_json::from_str(&text).unwrap();
        assert!(decode(&puzzle(&game), &map, &model).is_err());
    }
}
