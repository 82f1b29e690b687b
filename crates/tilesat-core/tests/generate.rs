//! Generated puzzles are what was asked for.

use serde_json::Value;

use tilesat_core::generate::{Boards, Hands, boards, hands};
use tilesat_core::{ErrorKind, Hand, Instance, Options, Result, Solution, count, solve};

fn seeded(seed: u64) -> Options {
    Options::default().seed(seed)
}

/// Options under which all search is the SAT solver's.
fn pure(seed: u64) -> Options {
    seeded(seed).pure(true)
}

fn boards_of_size(rows: usize, columns: usize) -> Boards {
    let mut request = Boards::default();
    request.rows = rows;
    request.columns = columns;
    request
}

fn hands_of_size(tiles: usize) -> Hands {
    let mut request = Hands::default();
    request.tiles = tiles;
    request
}

fn first_games(count: usize, request: &Boards, options: &Options) -> Result<Vec<Instance>> {
    boards(request.clone(), options)?.take(count).collect()
}

fn first_hand(request: Hands, seed: u64) -> Instance {
    let mut instances = hands(request, &seeded(seed)).unwrap();
    instances.next().unwrap().unwrap()
}

fn first_tiles(request: Hands, seed: u64) -> String {
    Hand::tiles_of(&first_hand(request, seed)).unwrap().concat()
}

fn count_solutions(instance: &Instance) -> u64 {
    count(instance, None, &pure(0)).unwrap().count().unwrap()
}

/// The length of the shortest win, as the SAT solver proves it.
fn shortest_win_length(game: &Instance) -> u32 {
    let answer = solve(game, &pure(0)).unwrap();
    assert_eq!(answer.optimal(), Some(true));

    let Some(Solution::Play(play)) = answer.solution() else {
        panic!("the game is not won: {answer:?}")
    };
    play.moves.len() as u32
}

#[test]
fn whole_bags_hold_the_standard_letters() {
    for bags in [1, 10] {
        let tiles = first_tiles(hands_of_size(144 * bags), 3);
        for (letter, count_in_bag) in [('a', 13), ('e', 18), ('q', 2), ('z', 2)] {
            assert_eq!(tiles.matches(letter).count(), bags * count_in_bag);
        }
    }
}

#[test]
fn a_hand_may_be_larger_than_a_bag() {
    assert_eq!(first_tiles(hands_of_size(145), 3).len(), 145);
}

#[test]
fn the_seed_fixes_the_hands() {
    let tiles_of_seed = |seed| first_tiles(Hands::default(), seed);

    assert_eq!(tiles_of_seed(1), tiles_of_seed(1));
    assert_ne!(tiles_of_seed(1), tiles_of_seed(2));
}

#[test]
fn the_seed_fixes_the_boards_with_or_without_native_search() {
    let mut request = boards_of_size(2, 3);
    request.shortest = Some(3);

    let games_as_json = |options: Options| -> Vec<String> {
        let games = first_games(4, &request, &options).unwrap();
        games.iter().map(Instance::to_json).collect()
    };

    let expected = games_as_json(seeded(1));
    assert_eq!(games_as_json(pure(1)), expected);
    assert_ne!(games_as_json(seeded(2)), expected);
}

#[test]
fn the_shortest_win_has_the_length_asked_for() {
    for (moves, target, spawns) in [(1, None, 0), (6, Some(64), 0), (5, None, 8), (12, None, 0)] {
        let mut request = Boards::default();
        request.shortest = Some(moves);
        request.target = target;
        request.spawns = spawns;

        for game in first_games(2, &request, &seeded(5)).unwrap() {
            if let Some(target) = target {
                let json: Value = serde_json::from_str(&game.to_json()).unwrap();
                assert_eq!(json["target"], target);
            }
            assert_eq!(shortest_win_length(&game), moves);
        }
    }
}

#[test]
fn a_unique_board_has_one_win_but_for_its_last_move() {
    let mut request = boards_of_size(2, 4);
    request.unique = true;

    for game in first_games(3, &request, &seeded(0)).unwrap() {
        assert_eq!(count_solutions(&game), 2);
    }
}

#[test]
fn a_unique_hand_has_one_grid() {
    let mut request = hands_of_size(4);
    request.unique = true;

    let hand = first_hand(request, 0);
    assert_eq!(count_solutions(&hand), 1);
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    let mut too_many_tiles = boards_of_size(4, 4);
    too_many_tiles.tiles = Some(17);

    let mut largest_is_no_tile = Boards::default();
    largest_is_no_tile.largest = Some(12);

    let mut target_is_the_least_tile = Boards::default();
    target_is_the_least_tile.target = Some(2);

    let mut target_is_the_largest_tile = Boards::default();
    target_is_the_largest_tile.largest = Some(8);
    target_is_the_largest_tile.target = Some(8);

    let mut win_of_no_moves = Boards::default();
    win_of_no_moves.shortest = Some(0);

    let mut win_too_long_for_the_board = boards_of_size(1, 2);
    win_too_long_for_the_board.shortest = Some(2);

    let requests = [
        boards_of_size(0, 4),
        boards_of_size(usize::MAX, 2),
        too_many_tiles,
        largest_is_no_tile,
        target_is_the_least_tile,
        target_is_the_largest_tile,
        win_of_no_moves,
        win_too_long_for_the_board,
    ];
    for request in requests {
        let games = first_games(1, &request, &seeded(0));
        let kind = games.err().map(|error| error.kind());
        assert_eq!(kind, Some(ErrorKind::BadInput), "{request:?}");
    }
}
