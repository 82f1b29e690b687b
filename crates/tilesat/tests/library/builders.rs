//! Instances and answers as typed values, with no JSON.

use tilesat::{
    Error, ErrorKind, Game, GridFault, Hand, Instance, Measure, Objective, Options, Solution,
    Violation, Words,
};

use crate::inputs::{assert_fails, row};

#[track_caller]
fn assert_same_as_json(built: Result<Instance, Error>, json: &str) {
    let read = Instance::from_json("expected", json).unwrap();
    assert_eq!(built.unwrap().to_json(), read.to_json());
}

#[test]
fn a_hand_with_many_rules_is_built_as_its_json_is_read() {
    let words = Words::new(["cat", "at", "to"]);
    let hand = Hand::new("Cato?", &words)
        .within(3, 4)
        .min_word_length(2)
        .require(["cat"])
        .forbid(["at"])
        .allow(["ta"])
        .distinct_words()
        .fixed(&row("c"))
        .previous(&row("cat"))
        .minimize(Objective::Area)
        .at_most(8)
        .prefer(["to"]);

    let json = r#"{
        "tiles": "Cato?", "words": ["cat", "at", "to"], "box": [3, 4], "min_word_length": 2,
        "require": ["cat"], "forbid": ["at"], "allow": ["ta"], "distinct_words": true,
        "fixed": "c", "previous": "cat", "minimize": "area", "at_most": 8, "prefer": ["to"]
    }"#;
    assert_same_as_json(hand.build(), json);
}

#[test]
fn english_is_the_default_list_of_json() {
    let hand = Hand::new("cat", &Words::english());
    assert_same_as_json(hand.build(), r#"{"tiles": "cat"}"#);
}

#[test]
fn a_hand_of_symbols_is_built_as_its_json_is_read() {
    let hand = Hand::of_symbols(["X1", "y"], &Words::of_symbols([["X1", "y"]]));
    let json = r#"{"tiles": ["X1", "y"], "words": [["X1", "y"]]}"#;
    assert_same_as_json(hand.build(), json);
}

fn game_for_eight_points() -> Game {
    Game::new(vec![vec![2, 0], vec![4, 4]])
        .reach(Measure::Score, 8)
        .max_moves(3)
}

#[test]
fn a_game_with_listed_spawns_is_built_as_its_json_is_read() {
    let game = game_for_eight_points().spawns([(4, (0, 1))]);
    let json = r#"{
        "board": [[2, 0], [4, 4]], "score": 8, "max_moves": 3,
        "spawns": [{"value": 4, "cell": [0, 1]}]
    }"#;
    assert_same_as_json(game.build(), json);
}

#[test]
fn a_later_goal_replaces_an_earlier_one() {
    let game = game_for_eight_points()
        .maximize(Measure::Tile)
        .best_spawns();
    let json = r#"{
        "board": [[2, 0], [4, 4]], "maximize": "tile", "max_moves": 3, "spawns": "best"
    }"#;
    assert_same_as_json(game.build(), json);
}

#[track_caller]
fn assert_refused(built: Result<Instance, Error>, cause: &str) {
    let message = assert_fails(built, ErrorKind::BadInput);
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_hand_is_refused_as_its_json_would_be() {
    let cat = || Hand::new("cat", &Words::english());

    assert_refused(cat().fixed(&row("x")).build(), "no tile left");
    assert_refused(cat().within(0, 3).build(), "box");
}

#[test]
fn a_game_is_refused_as_its_json_would_be() {
    for (game, cause) in [
        (Game::new([[2, 3]]), "3"),
        (Game::new([vec![2, 2], vec![2]]), "row"),
        (
            Game::new([[2, 2]]).spawns([(2, (1, 0))]),
            "off the 1x2 board",
        ),
    ] {
        assert_refused(game.reach(Measure::Tile, 8).build(), cause);
    }
    assert_refused(Game::new([[2, 2]]).build(), "a goal");
}

/// The table reads "cta", and the words are "cat" and "act".
fn misspelt_table() -> Instance {
    let words = Words::parse("list", b"cat\nact\n".to_vec()).unwrap();
    let hand = Hand::new("cat", &words).previous(&row("cta"));
    hand.build().unwrap()
}

#[test]
fn an_answer_is_typed() {
    let options = Options::default().pure(true).varisat();
    let answer = tilesat::solve(&misspelt_table(), &options).unwrap();

    assert_eq!(answer.value(), Some(1));
    assert_eq!(answer.moved().unwrap(), [(0, 2)]);
    let statistics = answer.statistics().unwrap();
    assert_eq!(statistics.backend, "varisat");
    assert!(statistics.clauses > 0);
}

#[test]
fn a_violation_is_typed() {
    let solution = Solution::Grid(row("tac"));
    let error = tilesat::verify_solution(&misspelt_table(), solution).unwrap_err();

    let Some(Violation::Grid(GridFault::NotAWord(run))) = error.violation() else {
        panic!("{error}");
    };
    assert_eq!(run.start, (0, 0));
}
