//! Walls, openings, and generated levels.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, UNKNOWN, VALID, YES};

/// A sandbox whose `level.json` has a wall between two tiles, and a free row under them.
fn sandbox_with_level() -> Sandbox {
    let sandbox = Sandbox::new();
    let level = json!({"board": [[2, "#", 2], [0, 0, 0]], "target": 4});
    sandbox.write("level.json", level.to_string());
    sandbox
}

#[test]
fn a_certificate_is_about_the_walls() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --board '2 # 2' --target 4 --proof why")
        .exits(NO);

    sandbox
        .run("certify why --board '2 # 2' --target 4")
        .exits(VALID);
    sandbox
        .run("certify why --board '2 0 2' --target 4")
        .exits(INVALID)
        .prints("the board");
}

#[test]
fn a_solution_goes_round_a_wall() {
    let sandbox = sandbox_with_level();
    for flags in ["", "--pure", "--proof why"] {
        let solved = sandbox
            .run(&format!("solve level.json {flags}"))
            .exits(YES)
            .prints("2 moves")
            .prints("2 # 2");
        sandbox
            .run_with_input("verify level.json -", solved.stdout)
            .exits(VALID);
    }
}

#[test]
fn no_tile_slides_through_a_wall() {
    sandbox_with_level()
        .run("verify level.json L")
        .exits(INVALID)
        .prints("changes nothing");
}

#[test]
fn no_tile_spawns_on_a_wall() {
    let answer = json!({"moves": "D", "spawns": [{"value": 4, "cell": [0, 1]}]});
    sandbox_with_level()
        .run_with_input(
            "verify level.json - --spawns best --max-moves 1",
            answer.to_string(),
        )
        .exits(INVALID)
        .prints("wall");
}

#[test]
fn a_wall_is_drawn() {
    let sandbox = sandbox_with_level();
    sandbox.run("render level.json -o level.svg").exits(SUCCESS);

    let picture = sandbox.read("level.svg");
    assert_eq!(picture.matches("class=\"wall\"").count(), 1);
}

const NEW_GAME: &str =
    "--board '0 0/0 0' --spawns best --opening-spawns 2 --max-moves 40 --maximize tile";

#[test]
fn a_game_can_start_from_an_empty_board() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("solve {NEW_GAME} --json --proof why"));
    let answer = run.exits(YES).json();

    assert_eq!(answer["value"], 32);
    assert_eq!(answer["opening"].as_array().unwrap().len(), 2);
    let moves = answer["moves"].as_str().unwrap();
    assert_eq!(answer["spawns"].as_array().unwrap().len(), moves.len());
    sandbox.run(&format!("certify why {NEW_GAME}")).exits(VALID);
}

#[test]
fn a_printed_opening_is_read_back() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run(&format!("solve {NEW_GAME}")).stdout;

    sandbox
        .run_with_input(&format!("verify {NEW_GAME} -"), printed)
        .exits(VALID);
}

#[test]
fn a_tile_of_the_opening_cannot_spawn_later() {
    let sandbox = Sandbox::new();
    let mut answer = sandbox.run(&format!("solve {NEW_GAME} --json")).json();
    let tile = answer["opening"].as_array_mut().unwrap().pop().unwrap();
    answer["spawns"].as_array_mut().unwrap().insert(0, tile);

    sandbox
        .run_with_input(&format!("verify {NEW_GAME} -"), answer.to_string())
        .exits(INVALID)
        .prints("opening");
}

#[test]
fn an_opening_needs_best_spawns() {
    Sandbox::new()
        .run("solve --board '0 0' --target 4 --opening-spawns 1")
        .exits(BAD_INPUT)
        .complains("best");
}

#[test]
fn an_opening_must_fit_between_the_walls() {
    Sandbox::new()
        .run("solve --board '0 #' --target 4 --opening-spawns 2 --spawns best --max-moves 1")
        .exits(BAD_INPUT)
        .complains("fit");
}

#[test]
fn a_generated_level_has_its_walls_and_its_move_limit() {
    let sandbox = Sandbox::new();
    let generated = sandbox.run("generate board --walls 2 --shortest 6 --unique --count 3");

    for level in generated.exits(SUCCESS).json_lines() {
        assert_eq!(level["max_moves"], 6);
        assert_eq!(level["board"].to_string().matches('#').count(), 2);

        let run = sandbox.run_with_input("solve - --pure --count --json", level.to_string());
        let answer = run.exits(YES).json();
        assert_eq!(answer["moves"].as_str().unwrap().len(), 6);
        // The last merge can be made from either side.
        assert_eq!(answer["count"], 2);
    }
}

#[test]
fn generating_says_which_limit_stopped_it_and_how_far_it_came() {
    let run = Sandbox::new().run("generate board --shortest 4 --count 100000000 --timeout 0.5");

    let made = run.stdout.lines().count();
    run.exits(UNKNOWN)
        .complains("time limit")
        .complains(&format!("{made} of 100000000 puzzles"));
}
