//! Each encoding on its own: its size, and that it refutes only what is false.

use std::collections::HashSet;

use rand::prelude::*;
use tilesat_cnf::{Assignment, Lit, Size};
use tilesat_encode::game2048::{
    Keep, MOVES_IN_ORDER, Recipe, Unrolling, clauses_per_move, suits_lines,
};
use tilesat_encode::{encode, export_recipe};
use tilesat_model::{Game, Goal, Measure, Move, Play, Spawns};
use tilesat_prepare::game2048::{Positions, measure};
use tilesat_runtime::Failure;
use tilesat_solve::{Options, Solver, decode};
use tilesat_verify::{Step, replay};

use crate::games::{self, plain, puzzle, random, run, seeds, session};
use crate::oracle;

fn refutes(game: &Game, recipe: Recipe) -> bool {
    let (encoded, model) = run(
        game,
        &tilesat_encode::Recipe::Game2048(recipe),
        &session(Options::default()),
    );
    encoded.complete && model.is_none()
}

/// By the verifier's rules, and with no search of the product's.
pub fn all_positions(game: &Game) -> Positions {
    let Spawns::Listed(spawns) = &game.spawns else {
        panic!("{game:?}")
    };
    let key = |moves: &[Move]| {
        let play = Play {
            moves: moves.into(),
            spawns: Vec::new(),
        };
        let steps: Vec<Step> = replay(game, &play).collect::<Result<_, _>>().ok()?;
        let gain = |step: &Step| match measure(game) {
            Measure::Tile => 0,
            Measure::Score => step.points,
            Measure::MergingMoves => (step.points > 0).into(),
        };
        let board = steps.last().map_or(&game.board, |step| &step.board).clone();
        Some((
            board,
            steps.iter().map(gain).sum::<u128>(),
            moves.len().min(spawns.len()),
        ))
    };
    let (mut plays, mut seen) = (vec![Vec::new()], HashSet::from([key(&[]).unwrap()]));
    let mut positions = Positions {
        parents: Vec::new(),
        moves: String::new(),
        horizon: None,
    };
    for parent in 0.. {
        let Some(play) = plays.get(parent).cloned() else {
            break;
        };
        if game.max_moves == Some(play.len() as u32) {
            positions.horizon = game.max_moves;
            break;
        }
        for longer in Move::ALL.map(|direction| [&play[..], &[direction]].concat()) {
            if key(&longer).is_some_and(|key| seen.insert(key)) {
                positions.parents.push(parent as u32);
                positions.moves.push(longer[play.len()].letter());
                plays.push(longer);
            }
        }
    }
    positions
}

fn closures(game: &Game, positions: &Positions) -> Vec<Recipe> {
    let lines = suits_lines(game).then(|| Recipe::LineClosure(positions.clone()));
    lines
        .into_iter()
        .chain([Recipe::Closure(positions.clone())])
        .collect()
}

fn yes_or_no_games(cases: u64) -> impl Iterator<Item = Game> {
    seeds(cases)
        .map(|seed| games::small(&mut random(seed)))
        .filter(|game| matches!(game.goal, Goal::Reach(..)))
}

#[test]
fn a_closure_refutes_exactly_the_lost_games_and_only_when_whole() {
    for game in yes_or_no_games(300).filter(|game| game.spawns != Spawns::Best) {
        let mut positions = all_positions(&game);
        for recipe in closures(&game, &positions) {
            assert_eq!(
                refutes(&game, recipe),
                oracle::best(&game).is_none(),
                "{game:?}"
            );
        }
        if positions.parents.pop().is_some() {
            assert!(
                !closures(&game, &positions)
                    .into_iter()
                    .any(|recipe| refutes(&game, recipe)),
                "{game:?}"
            );
        }
    }
}

#[test]
fn no_recipe_refutes_a_game_that_can_be_won() {
    for game in yes_or_no_games(300).filter(|game| game.spawns != Spawns::Best) {
        let Some((_, moves @ 1..)) = oracle::best(&game) else {
            continue;
        };
        let moves = moves as u32;
        let too_near = all_positions(&Game {
            max_moves: Some(moves - 1),
            ..game.clone()
        });
        let mut recipes = closures(&game, &too_near);
        recipes.extend(closures(
            &game,
            &Positions {
                horizon: None,
                ..too_near
            },
        ));
        recipes.extend([moves - 1, moves, moves + 9].map(|moves| Recipe::LoopFree { moves }));
        recipes.extend([moves - 1, moves + 9].map(|moves| Recipe::Bounded { moves }));
        recipes
            .into_iter()
            .for_each(|recipe| assert!(!refutes(&game, recipe.clone()), "{recipe:?} {game:?}"));
    }
}

#[test]
fn the_guided_slide_decides_a_game_and_its_refutation_rests_on_no_guide() {
    let mut escapes = 0;
    for game in yes_or_no_games(900).filter(suits_lines) {
        let game = Game {
            max_moves: Some(game.max_moves.unwrap_or(9).min(7)),
            ..game
        };
        let (is_lost, mut guide) = (oracle::best(&game).is_none(), all_positions(&game));
        assert_eq!(
            tilesat_search::game2048::reachable(&game, 999, || Ok::<_, ()>(()))
                .unwrap()
                .unwrap()
                .parents,
            guide.parents
        );
        let solve = |guide: &Positions| {
            let recipe = tilesat_encode::Recipe::Game2048(Recipe::Guided(guide.clone()));
            let (encoded, model) = run(&game, &recipe, &session(Options::default()));
            model.map(|model| decode(&puzzle(&game), &encoded.map.unwrap(), &model).is_ok())
        };
        assert_eq!(solve(&guide), (!is_lost).then_some(true), "{game:?}");
        for kept in [guide.parents.len() / 2, 0] {
            guide.parents.truncate(kept);
            assert!(is_lost || solve(&guide).is_some(), "{game:?}");
            escapes += usize::from(solve(&guide) == Some(false));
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
        let result = encode(
            &game,
            &tilesat_encode::Recipe::Game2048(Recipe::Closure(positions)),
            &mut Size::default(),
        );
        assert!(matches!(result, Err(Failure::Unsuitable(_))));
    }
}

/// The points of two moves, both chosen by assumptions, depend on every tile that the first one leaves.
fn check_slides(line: &[u8]) {
    let game = plain(line.len(), line, Goal::Maximize(Measure::Score));
    let mut solver = Solver::new(&session(Options::default()), MOVES_IN_ORDER);
    let mut unrolling = Unrolling::new(&game, Keep::EveryPlay);
    unrolling.extend_to(&mut solver, 2).unwrap();
    for moves in [
        [Move::Left, Move::Left],
        [Move::Left, Move::Right],
        [Move::Right, Move::Left],
        [Move::Up; 2],
    ] {
        let points = moves
            .iter()
            .try_fold((line.to_vec(), 0), |(line, points), &direction| {
                oracle::after(&plain(line.len(), &line, game.goal), direction)
                    .map(|(line, more)| (line, points + more))
            });
        let chosen = unrolling
            .map()
            .literals(
                &Play {
                    moves: moves.into(),
                    spawns: Vec::new(),
                },
                line.len(),
            )
            .concat();
        let mut reaches = |wanted: u128| {
            let goal = unrolling.reaches(&mut solver, wanted).unwrap();
            solver
                .model(&[&chosen[..], &[goal]].concat())
                .unwrap()
                .is_some()
        };
        match points {
            Some((_, points)) => assert!(
                reaches(points) && !reaches(points + 1),
                "{line:?} {moves:?}"
            ),
            None => assert!(!reaches(0), "{line:?} {moves:?}"),
        }
    }
}

#[test]
fn every_short_line_slides_by_the_rules() {
    for length in 1..=5 {
        for code in 0..4_u32.pow(length) {
            check_slides(
                &(0..length)
                    .map(|place| (code >> (2 * place) & 3) as u8)
                    .collect::<Vec<_>>(),
            );
        }
    }
}

#[test]
fn long_lines_and_large_tiles_slide_by_the_rules() {
    for seed in 0..60 {
        let mut random = random(seed);
        let tiles = [[0, 1, 2, 3], [0, 7, 8, 9], [0, 1, 61, 62]][seed as usize % 3];
        check_slides(
            &(0..random.random_range(6..50))
                .map(|_| *tiles.choose(&mut random).unwrap())
                .collect::<Vec<_>>(),
        );
    }
}

/// Whether the encoding agrees that `play` is legal and reaches `wanted`.
pub fn has_model(game: &Game, play: &Play, wanted: u128) -> bool {
    let mut solver = Solver::new(&session(Options::default()), MOVES_IN_ORDER);
    let mut unrolling = Unrolling::new(game, Keep::EveryPlay);
    unrolling
        .extend_to(&mut solver, play.moves.len() as u32)
        .unwrap();
    let mut assumptions = unrolling.map().literals(play, game.board.columns).concat();
    assumptions.push(unrolling.reaches(&mut solver, wanted).unwrap());
    solver.model(&assumptions).unwrap().is_some()
}

#[test]
fn a_given_play_has_a_model_exactly_if_it_wins() {
    for game in yes_or_no_games(200) {
        let Some((wanted, moves @ 1..=3)) = oracle::best(&game) else {
            continue;
        };
        let wins = oracle::plays(&game, wanted, moves);
        let mut plays: Vec<Play> = oracle::plays(&game, 0, moves).into_iter().collect();
        plays.sort_by_key(|play| format!("{play:?}"));
        for play in plays.iter().step_by(plays.len() / 8 + 1) {
            assert_eq!(
                has_model(&game, play, wanted),
                wins.contains(play),
                "{play:?} {game:?}"
            );
        }
    }
}

fn clauses(game: &Game, moves: u32) -> u64 {
    let (game, mut size) = (
        puzzle(&Game {
            max_moves: Some(moves),
            ..game.clone()
        }),
        Size::default(),
    );
    encode(
        &game,
        &export_recipe(&game, &<_>::default(), &|| false).unwrap(),
        &mut size,
    )
    .unwrap();
    size.clauses
}

#[test]
fn a_move_adds_few_clauses_and_always_as_many() {
    for (side, most) in [(4, 4000), (8, 20_000)] {
        let game = games::dense(&mut random(0), side, 5, 128);
        let [ten, twenty, thirty] = [10, 20, 30].map(|moves| clauses(&game, moves));
        assert!(
            ten <= 10 * most && twenty - ten <= 10 * most,
            "{ten} {twenty}"
        );
        assert_eq!(thirty - twenty, twenty - ten);
    }
}

#[test]
fn the_estimate_is_within_a_factor_of_three() {
    for (columns, cells, top) in [(4, 16, 4), (12, 144, 3), (40, 120, 10), (60, 60, 30)] {
        let exponents: Vec<u8> = (0..cells)
            .map(|cell| 1 + (cell * cell / 3 % top) as u8)
            .collect();
        for measure in [Measure::Tile, Measure::Score] {
            let game = plain(columns, &exponents, Goal::Reach(measure, 16 << top));
            let ratio =
                (clauses(&game, 13) - clauses(&game, 12)) as f64 / clauses_per_move(&game) as f64;
            assert!(
                (0.33..3.0).contains(&ratio),
                "{columns} {measure:?} {ratio}"
            );
        }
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
        let map = format!(
            r#"{{"game2048":{{"moves":[{{"played":true,"keep":1,"flip":2000000000,"spawn":{spawn}}}]}}}}"#
        );
        assert!(decode(&puzzle(&game), &serde_json::from_str(&map).unwrap(), &model).is_err());
    }
}
