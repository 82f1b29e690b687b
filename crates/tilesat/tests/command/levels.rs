//! Walls, openings, and generated levels.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn tiles_stop_at_walls_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --board '2 # 2' --target 4 --proof why")
        .exits(1);
    sandbox
        .run("certify why --board '2 # 2' --target 4")
        .exits(0);
    sandbox
        .run("certify why --board '2 0 2' --target 4")
        .exits(1)
        .prints("the board");
    sandbox.write(
        "level.json",
        r##"{"board": [[2, "#", 2], [0, 0, 0]], "target": 4}"##,
    );
    for mode in ["", "--pure", "--proof why"] {
        let solved = sandbox
            .run(&format!("solve level.json {mode}"))
            .exits(0)
            .prints("2 moves")
            .prints("2 # 2");
        sandbox
            .run_with_input("verify level.json -", solved.stdout)
            .exits(0);
    }
    sandbox
        .run("verify level.json L")
        .exits(1)
        .prints("changes nothing");
    sandbox.run("render level.json -o level.svg").exits(0);
    assert_eq!(
        sandbox.read("level.svg").matches("class=\"wall\"").count(),
        1
    );
    let on_the_wall = json!({"moves": "D", "spawns": [{"value": 4, "cell": [0, 1]}]}).to_string();
    sandbox
        .run_with_input(
            "verify level.json - --spawns best --max-moves 1",
            on_the_wall,
        )
        .exits(1)
        .prints("wall");
}

#[test]
fn a_game_can_start_from_an_empty_board() {
    let sandbox = Sandbox::new();
    let game = "--board '0 0/0 0' --spawns best --opening-spawns 2 --max-moves 40 --maximize tile";
    let mut answer = sandbox
        .run(&format!("solve {game} --json --proof why"))
        .exits(0)
        .json();
    assert_eq!(
        (
            &answer["value"],
            answer["opening"].as_array().unwrap().len()
        ),
        (&json!(32), 2)
    );
    assert_eq!(
        answer["spawns"].as_array().unwrap().len(),
        answer["moves"].as_str().unwrap().len()
    );
    sandbox.run(&format!("certify why {game}")).exits(0);
    sandbox
        .run_with_input(
            &format!("verify {game} -"),
            sandbox.run(&format!("solve {game}")).stdout,
        )
        .exits(0);
    let last = answer["opening"].as_array_mut().unwrap().pop().unwrap();
    answer["spawns"].as_array_mut().unwrap().insert(0, last);
    sandbox
        .run_with_input(&format!("verify {game} -"), answer.to_string())
        .exits(1)
        .prints("opening");
    sandbox
        .run("solve --board '0 0' --target 4 --opening-spawns 1")
        .exits(2)
        .complains("best");
    sandbox
        .run("solve --board '0 #' --target 4 --opening-spawns 2 --spawns best --max-moves 1")
        .exits(2)
        .complains("fit");
}

#[test]
fn a_generated_level_has_its_walls_and_its_move_limit() {
    let sandbox = Sandbox::new();
    for level in sandbox
        .run("generate board --walls 2 --shortest 6 --unique --count 3")
        .exits(0)
        .json_lines()
    {
        assert_eq!(
            (
                &level["max_moves"],
                level["board"].to_string().matches('#').count()
            ),
            (&json!(6), 2)
        );
        let answer = sandbox
            .run_with_input("solve - --pure --count --json", level.to_string())
            .exits(0)
            .json();
        assert_eq!(
            (answer["moves"].as_str().unwrap().len(), &answer["count"]),
            (6, &json!(2))
        );
    }
}

#[test]
fn generating_says_which_limit_stopped_it_and_how_far_it_came() {
    let stopped = Sandbox::new()
        .run("generate board --shortest 4 --count 100000000 --timeout 0.5")
        .exits(3);
    let made = stopped.stdout.lines().count();
    stopped
        .complains("time limit")
        .complains(&format!("{made} of 100000000 puzzles"));
}
