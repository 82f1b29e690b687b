//! Random and hostile spawns, their strategies, and `advise`.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, UNKNOWN, VALID, YES};

/// The 4 slides right, and the spawn beside it must be another 4.
const ONE_IN_TEN: &str = "--board '4 0' --target 8 --spawns random";
const SIXTEEN: &str = "--board '8 4/2 2' --target 16 --spawns random";

#[test]
fn each_first_move_gets_its_chance() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run(&format!("solve {ONE_IN_TEN} --json"))
        .exits(YES)
        .gives_reason("rests on search")
        .json();

    assert_eq!(answer["chances"], json!({"R": 0.1}));
    assert_eq!(
        (&answer["chance"], &answer["move"]),
        (&json!(0.1), &json!("R"))
    );
    assert_eq!(answer.get("moves"), None);

    sandbox
        .run(&format!("solve {ONE_IN_TEN}"))
        .prints("best move: right")
        .prints("after right: 10.00%");
}

#[test]
fn a_no_has_chances_too() {
    let answer = Sandbox::new()
        .run("solve --board '4 0' --target 8 --spawns worst --json")
        .exits(NO)
        .gives_reason("an opponent places each new tile")
        .json();
    assert_eq!(
        (&answer["chance"], &answer["chances"]),
        (&json!(0.0), &json!({"R": 0.0}))
    );
}

#[test]
fn a_spawned_four_meets_a_target_of_four() {
    let answer = Sandbox::new()
        .run("solve --board '2 0' --target 4 --max-moves 1 --spawns random --json")
        .json();
    assert_eq!(answer["chance"], 0.1);
}

#[test]
fn a_strategy_verifies_until_it_is_changed() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {SIXTEEN} --strategy good.json"))
        .exits(YES);
    sandbox
        .run(&format!("verify {SIXTEEN} good.json"))
        .exits(VALID);

    let verify_with = |change: &dyn Fn(&mut serde_json::Value)| {
        sandbox.copy("good.json", "bad.json");
        sandbox.edit_json("bad.json", change);
        sandbox.run(&format!("verify {SIXTEEN} bad.json"))
    };
    verify_with(&|answer| answer["chance"] = json!(0.999_999))
        .exits(INVALID)
        .prints("chance");
    verify_with(&|answer| answer["chances"]["U"] = json!(0.5))
        .exits(INVALID)
        .prints("chances");
    verify_with(&|answer| answer["move"] = json!("U"))
        .exits(INVALID)
        .prints("move");
    verify_with(&|answer| answer["strategy"] = json!([]))
        .exits(INVALID)
        .prints("never reaches");
    verify_with(&|answer| answer["strategy"][0] = json!("1221 L"))
        .exits(INVALID)
        .prints("position 1");
    verify_with(&|answer| answer["strategy"][0] = json!("1221"))
        .exits(BAD_INPUT)
        .complains("a position and its move");

    sandbox
        .run(&format!("solve {ONE_IN_TEN} --strategy lucky.json"))
        .exits(YES);
    let hostile = ONE_IN_TEN.replace("random", "worst");
    sandbox
        .run(&format!("verify {hostile} lucky.json"))
        .exits(INVALID)
        .prints("against some spawns");
}

#[test]
fn a_strategy_may_be_larger_than_an_instance() {
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("large.json")).unwrap();

    // A file of zeros takes no room, and is refused for its content once it has been read.
    file.set_len(257 << 20).unwrap();
    let too_large = "larger than the limit of 256 MB";
    sandbox
        .run("solve large.json")
        .exits(BAD_INPUT)
        .complains(too_large);
    sandbox
        .run(&format!("verify {SIXTEEN} large.json"))
        .exits(BAD_INPUT)
        .complains("not a text file");

    file.set_len(2001 << 20).unwrap();
    sandbox
        .run(&format!("verify {SIXTEEN} large.json"))
        .exits(BAD_INPUT)
        .complains("larger than the limit of 2000 MB");
}

#[test]
fn neither_chances_alone_nor_a_line_of_play_is_valid() {
    let sandbox = Sandbox::new();
    for form in ["", "--json"] {
        let answer = sandbox.run(&format!("solve {SIXTEEN} {form}")).stdout;
        sandbox
            .run_with_input(&format!("verify {SIXTEEN} -"), answer)
            .exits(UNKNOWN)
            .prints("--strategy");
    }
    sandbox
        .run(&format!("verify {ONE_IN_TEN} RL"))
        .exits(INVALID)
        .prints("takes a strategy");
}

#[test]
fn a_strategy_never_replaces_the_instance() {
    let sandbox = Sandbox::new();
    let instance = json!({"board": [[4, 0]], "target": 8, "spawns": "random"}).to_string();
    sandbox.write("game.json", &instance);

    sandbox
        .run("solve game.json --strategy game.json")
        .exits(BAD_INPUT);
    assert_eq!(sandbox.read("game.json"), instance);
}

#[test]
fn what_does_not_go_with_them_is_named() {
    let sandbox = Sandbox::new();
    for spawns in ["random", "worst"] {
        for (flags, message) in [
            ("--board '2 2' --maximize tile", "maximize"),
            ("--board '2 2' --target 8 --clause 'move(1,L)'", "clauses"),
            ("--board '2 ?' --target 8 --max-moves 2", "unknown cells"),
            ("--board '2 2' --final-board '4 2'", "final"),
            ("--board '2 2' --target 8 --pure", "--format qdimacs"),
            ("--board '2 2' --target 8 --count", "counting"),
            ("--board '2 2' --target 8 --proof why", "certificates"),
        ] {
            sandbox
                .run(&format!("solve {flags} --spawns {spawns}"))
                .exits(BAD_INPUT)
                .complains(message);
        }
    }
    assert_eq!(sandbox.files(""), [""; 0]);
}

#[test]
fn a_limit_gives_no_verdict() {
    let game = "--board '0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0' --opening-spawns 2 --target 2048";
    Sandbox::new()
        .run(&format!("solve {game} --spawns random --timeout 0.2"))
        .exits(UNKNOWN);
}

#[test]
fn advice_is_called_a_guess() {
    let sandbox = Sandbox::new();
    sandbox
        .run("advise --board '0 2'")
        .exits(SUCCESS)
        .prints("move: left (a guess");
    sandbox
        .run("advise --board '2 4/4 2'")
        .exits(NO)
        .prints("no move is left");
    sandbox.run("advise --board '2 ?'").exits(BAD_INPUT);
    sandbox.run("advise").exits(BAD_INPUT).complains("--board");

    let lines = "{\"id\": 1, \"board\": [[2], [0]]}\n{\"board\": [[3]]}\n{\"board\": [[2, 4]]}\n";
    let answers = sandbox
        .run_with_input("advise --batch -", lines)
        .exits(BAD_INPUT)
        .json_lines();
    assert_eq!(
        answers[0],
        json!({"id": 1, "move": "D", "guess": true, "version": 1})
    );
    assert!(answers[1]["error"].is_string());
    assert_eq!(answers[2]["move"], json!(null));
}
