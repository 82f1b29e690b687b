//! Tiny games that have chosen rules.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use tilesat_model::{Board, Clause, Game, GameRule, Goal, Measure, Move, Name, Spawns};
use tilesat_prepare::game2048::measure;
use tilesat_solve::GameMethod;

use crate::games::{add_wall, listed_spawns, one_of, plain, with_goal};
use crate::oracle;
use crate::support::random_clauses;

/// Clauses name moves up to this one.
const LAST_NAMED_MOVE: u32 = 3;

/// Every rule that some method claims.
pub fn every_rule() -> Vec<GameRule> {
    let claimed = GameMethod::ALL.iter().flat_map(|method| method.rules());
    claimed.copied().sorted().dedup().collect()
}

/// Every set of `size` rules that one instance can have, each with the rules that those need.
pub fn combinations(size: usize) -> Vec<Vec<GameRule>> {
    let rivals = [
        [GameRule::ScoreGoal, GameRule::MergingGoal],
        [GameRule::ListedSpawns, GameRule::ChosenSpawns],
        [GameRule::UnknownCells, GameRule::OpeningSpawns],
        [GameRule::FinalBoard, GameRule::ScoreGoal],
        [GameRule::FinalBoard, GameRule::MergingGoal],
        [GameRule::FinalBoard, GameRule::Maximize],
    ];
    let has_rivals = |rules: &Vec<GameRule>| {
        let has_both = |pair: &[GameRule; 2]| pair.iter().all(|rule| rules.contains(rule));
        rivals.iter().any(has_both)
    };

    let sets = every_rule().into_iter().combinations(size);
    sets.map(with_needed_rules)
        .filter(|rules| !has_rivals(rules))
        .collect()
}

fn with_needed_rules(mut rules: Vec<GameRule>) -> Vec<GameRule> {
    for (rule, needed) in [
        (GameRule::OpeningSpawns, GameRule::ChosenSpawns),
        (GameRule::ChosenSpawns, GameRule::MoveLimit),
        (GameRule::PlayOn, GameRule::Clauses),
        (GameRule::UnknownCells, GameRule::MoveLimit),
    ] {
        if rules.contains(&rule) && !rules.contains(&needed) {
            rules.push(needed);
        }
    }
    rules.sort();
    rules
}

/// A game with exactly these rules. Its goal is about the most that can be reached, so that the
/// rules decide whether it can be won.
pub fn game(rules: &[GameRule], rng: &mut impl Rng) -> Game {
    let mut game = loop {
        if let Some(game) = try_game(rules, rng) {
            break game;
        }
    };

    if rules.contains(&GameRule::FinalBoard) {
        game = with_a_final_board(game, rng);
    } else if !rules.contains(&GameRule::Maximize) {
        if rng.random_bool(0.5) {
            game = with_a_goal_to_reach(&game, rng);
        } else {
            // The goal is set without the clauses, so that they are what may put it out of reach.
            let clauses = std::mem::take(&mut game.clauses);
            game = with_a_goal_to_reach(&game, rng);
            game.clauses = clauses;
        }
    }

    let in_force = game.rules_in_force().into_iter().sorted();
    assert_eq!(in_force.collect_vec(), rules, "{game:?}");
    game
}

/// The goal is where a random play leads. Some of its cells may be anything, and two may have
/// changed places.
pub fn with_a_final_board(game: Game, rng: &mut impl Rng) -> Game {
    let moves = rng.random_range(0..=game.max_moves.unwrap_or(5));
    let mut end = Board {
        exponents: oracle::after_a_random_play(&game, moves, rng),
        unknown: BTreeSet::new(),
        ..game.board.clone()
    };

    let cells = (0..end.exponents.len()).filter(|cell| !end.walls.contains(cell));
    let cells = cells.collect_vec();
    if let [first, second] = cells.iter().choose_multiple(rng, 2)[..]
        && rng.random_bool(0.2)
    {
        end.exponents.swap(*first, *second);
    }

    let share_unknown = one_of(rng, &[0.0, 0.0, 0.3, 0.7]);
    for cell in cells {
        if rng.random_bool(share_unknown) {
            end.exponents[cell] = 0;
            end.unknown.insert(cell);
        }
    }
    game.ending_on(end)
}

/// Leaves up to two cells to the solver. It fails on a board of nothing but walls.
pub fn add_unknown_cells(game: &mut Game, rng: &mut impl Rng) -> Option<()> {
    let board = &mut game.board;
    for _ in 0..2 {
        let cells = (0..board.exponents.len()).filter(|cell| !board.walls.contains(cell));
        let cell = cells.choose(rng)?;
        board.exponents[cell] = 0;
        board.unknown.insert(cell);
    }

    game.largest_tile = one_of(rng, &[0, 1, 2, 2, 3, 3]);
    Some(())
}

fn with_a_goal_to_reach(game: &Game, rng: &mut impl Rng) -> Game {
    let most = oracle::best(game).map_or(1, |best| best.value);
    let wanted = one_of(rng, &[most, most, most + 1, most * 2 / 3]);
    with_goal(game, Goal::Reach(measure(game), wanted))
}

/// A game to maximise, unless it turns out too large or has no room for a rule.
fn try_game(rules: &[GameRule], rng: &mut impl Rng) -> Option<Game> {
    let (rows, columns) = one_of(rng, &[(1, 4), (1, 5), (2, 2), (2, 3), (3, 2), (3, 3)]);
    let exponents: Vec<u8> = (0..rows * columns)
        .map(|_| one_of(rng, &[0, 0, 1, 1, 1, 2, 2, 3]))
        .collect();
    let mut game = plain(columns, &exponents, Goal::Maximize(Measure::Tile));

    // The rules are sorted, so each finds those that it depends on already there.
    for &rule in rules {
        add_rule(&mut game, rule, rng)?;
    }

    let is_small = !oracle::is_larger_than(&game, 300) && !oracle::is_deeper_than(&game, 9);
    is_small.then_some(game)
}

pub fn add_rule(game: &mut Game, rule: GameRule, rng: &mut impl Rng) -> Option<()> {
    match rule {
        GameRule::ScoreGoal => game.goal = Goal::Maximize(Measure::Score),
        GameRule::MergingGoal => game.goal = Goal::Maximize(Measure::MergingMoves),
        // Every game starts out as one to maximise.
        GameRule::Maximize => {}
        GameRule::MoveLimit => game.max_moves = Some(rng.random_range(1..=5)),
        GameRule::Walls => add_wall(rng, &mut game.board),
        GameRule::ListedSpawns => game.spawns = listed_spawns(rng, &game.board, 0),
        GameRule::ChosenSpawns => game.spawns = Spawns::Best,
        GameRule::RandomSpawns => game.spawns = Spawns::Random,
        GameRule::HostileSpawns => game.spawns = Spawns::Worst,
        GameRule::OpeningSpawns => {
            game.opening_spawns = rng.random_range(1..=2);
            if game.board.empty_cells().count() < game.opening_spawns as usize {
                return None;
            }
        }
        GameRule::Clauses => game.clauses = clauses(game, LAST_NAMED_MOVE, rng)?,
        GameRule::PlayOn => game.play_on = true,
        GameRule::UnknownCells => add_unknown_cells(game, rng)?,
        // The goal is set last.
        GameRule::FinalBoard => {}
    }
    Some(())
}

/// Clauses about the first `moves` moves of a game to maximise, unless it has too many plays.
pub fn clauses(game: &Game, moves: u32, rng: &mut impl Rng) -> Option<Vec<Clause>> {
    let plays = oracle::solutions(game, moves.min(game.max_moves.unwrap_or(moves)))?;

    Some(random_clauses(rng, None, |rng| {
        if rng.random() {
            return Name::Move(rng.random_range(1..=moves + 1), one_of(rng, &Move::ALL));
        }
        // A random cell seldom holds a random tile, so this name is taken from a real play.
        let play = plays.choose(rng).unwrap();
        play.facts.iter().choose(rng).unwrap().clone()
    }))
}
