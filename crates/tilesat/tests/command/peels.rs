//! A game at the table: new tiles for a grid, dumps and hints.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, SUCCESS, YES};

#[test]
fn a_peel_takes_an_earlier_answer_and_moves_as_little_as_it_can() {
    let sandbox = Sandbox::new();
    for (file, form) in [("table.txt", ""), ("table.json", "--json")] {
        let earlier = sandbox.run(&format!("solve --tiles cat --words cat --box 1x3 {form}"));
        sandbox.write(file, earlier.stdout);

        let command = format!("solve --tiles cats --words cat,scat --previous {file} --json");
        let answer = sandbox.run(&command).json();
        assert_eq!(answer["value"], 0);
        assert_eq!(answer["origin"], json!([0, -1]));
        assert_eq!(answer["moved"], json!([]));
    }
}

#[test]
fn a_peel_needs_only_the_grid_and_marks_what_is_new() {
    let sandbox = Sandbox::new();
    let peeled = sandbox
        .run("solve --previous cat/..o --peel p --words cat,to,top")
        .exits(YES)
        .prints("p+")
        .prints("new words: top");
    sandbox.write("table.txt", peeled.stdout);

    let command = "solve --previous table.txt --dump P --peel s --words cat,to,cats --json";
    let answer = sandbox.run(command).exits(YES).json();
    assert_eq!(answer["new_tiles"], json!([[0, 3]]));
    assert_eq!(answer["new_words"], json!(["cats", "to"]));
    assert_eq!(answer["value"], 0);
}

#[test]
fn a_blank_can_be_dumped() {
    Sandbox::new()
        .run("solve --previous 'ca(t)' --dump '?' --peel r --words cat,car")
        .exits(YES)
        .prints("words: car");
}

#[test]
fn a_peel_or_dump_that_makes_no_sense_names_its_cause() {
    for (command, cause) in [
        ("solve --peel q", "previous"),
        (
            "solve --previous cat --peel s --tiles cats",
            "leave out tiles",
        ),
    ] {
        Sandbox::new()
            .run(command)
            .exits(BAD_INPUT)
            .complains(cause);
    }
}

#[test]
fn an_empty_file_is_no_previous_grid_but_an_empty_list_is() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "\n");

    sandbox
        .run("solve --tiles at --previous empty.txt")
        .exits(BAD_INPUT)
        .complains("it is empty");
    sandbox.run("solve --tiles at --previous '[]'").exits(YES);
}

#[test]
fn tiles_that_leave_the_table_are_named() {
    let solve = |tiles: &str| Sandbox::new().run(&format!("solve --tiles {tiles} --previous at"));

    solve("s").exits(YES).complains("leave the table: a t");
    solve("sat").exits(YES).does_not_complain();
}

fn longest_side(answer: &Value) -> usize {
    let rows = answer["grid"].as_array().unwrap();
    let width = rows[0].as_array().unwrap().len();
    rows.len().max(width)
}

#[test]
fn a_new_grid_fits_a_table_whichever_stage_finds_it() {
    let sandbox = Sandbox::new();
    let hands = sandbox
        .run("generate hand --tiles 40 --count 40")
        .exits(SUCCESS);
    let run = sandbox.run_with_input("solve --batch - --stats --threads 1", hands.stdout);
    let answers = run.exits(SUCCESS).json_lines();

    let is_native = |answer: &Value| answer["stats"]["lookahead"] == true;
    assert!(answers.iter().any(is_native));
    for answer in &answers {
        assert!(longest_side(answer) <= 15, "{answer}");
    }
}

#[test]
fn peels_stay_compact_and_familiar() {
    let sandbox = Sandbox::new();
    let mut table =
        String::from(".m.h..\nlater.\n....o.\n...tan\n....r.\n..s.e.\n.tied.\n..n...\n.us...");
    for tile in "eatinsordelapot".chars() {
        let peel =
            format!("solve --previous - --peel {tile} --vocabulary familiar --json --threads 1");
        table = sandbox.run_with_input(&peel, table).exits(YES).stdout;
    }

    let answer = serde_json::from_str(&table).unwrap();
    assert!(longest_side(&answer) <= 10, "{answer}");
}

#[test]
fn a_hint_is_one_word_and_its_place() {
    let run = Sandbox::new().run("solve --previous cat --peel op --words cat,top --hint --json");
    let answer = run.exits(YES).json();

    let hint = json!({"word": "top", "cell": [0, 2], "direction": "down", "lift": []});
    assert_eq!(answer["hint"], hint);
    assert_eq!(answer["grid"], Value::Null);
}

#[test]
fn a_printed_hint_gives_no_other_word_away() {
    Sandbox::new()
        .run("solve --tiles cartso --words carts,so --hint")
        .exits(YES)
        .prints("try carts")
        .does_not_print("words:");
}

#[test]
fn a_board_has_no_hint() {
    Sandbox::new()
        .run("solve --board '2 2' --target 4 --hint")
        .exits(BAD_INPUT);
}
