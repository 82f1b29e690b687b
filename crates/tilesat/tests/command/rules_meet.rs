//! Small inputs on which two rules meet, each with its right answer.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_shape_keeps_its_margin_for_clauses() {
    let sandbox = Sandbox::new();
    let solve = |flags: &str| sandbox.run(&format!("solve --tiles go --words go {flags} --json"));

    let answer = solve("--shape ..xx --clause 'tile(0,2,g)'").exits(0).json();
    assert_eq!(answer["origin"], json!([0, 2]));
    solve("--shape '../.x/.x' --clause 'tile(2,1,o)' --pure").exits(0);
    solve("--shape 'xx./...' --clause 'empty(0,2)' --clause 'empty(1,0)'").exits(0);
    solve("--shape ..xx --clause 'tile(0,0,g)'")
        .exits(1)
        .prints("is not in the shape");
    solve("--shape ..xx --clause 'tile(0,4,g)'")
        .exits(2)
        .complains("the shape has rows 0 to 0 and columns 0 to 3");
    solve("--shape ..xx --fixed g")
        .exits(1)
        .prints("lies outside the shape");
}

#[test]
fn the_frame_of_a_shape_survives_in_files() {
    let sandbox = Sandbox::new();
    let hand = "--tiles go --words go --shape '.xx./....'";

    sandbox
        .run(&format!("encode {hand} --faithful"))
        .exits(0)
        .prints(" tile(0,2,o)\n");
    sandbox
        .run(&format!(
            "solve {hand} --clause 'tile(0,1,o)' --clause 'empty(1,3)' --proof why"
        ))
        .exits(1);
    sandbox
        .run(&format!(
            "certify why {hand} --clause 'tile(0,1,o)' --clause 'empty(1,3)'"
        ))
        .exits(0);
    sandbox
        .run("certify why --tiles go --words go --shape 'xx../....' --clause 'tile(0,1,o)' --clause 'empty(1,3)'")
        .exits(1)
        .prints("they differ in the shape");
}

#[test]
fn an_answer_need_not_repeat_a_margin_that_no_rule_names() {
    let sandbox = Sandbox::new();
    let hand = "--tiles go --words go --shape .xx";

    sandbox.run(&format!("verify {hand} go")).exits(0);
    sandbox
        .run(&format!("verify {hand} --clause 'tile(0,1,g)' go"))
        .exits(1);
    for format in ["", "--json"] {
        let answer = sandbox
            .run(&format!("solve {hand} --clause 'tile(0,1,g)' {format}"))
            .exits(0)
            .stdout;
        sandbox
            .run_with_input(&format!("verify {hand} --clause 'tile(0,1,g)' -"), answer)
            .exits(0);
    }
}

#[test]
fn a_shape_left_of_its_frame_is_refused_only_where_other_cells_are_named() {
    let sandbox = Sandbox::new();
    let shape = json!({"cells": [[0, -1, "x"], [0, 0, "x"]]});
    sandbox.write(
        "hand.json",
        json!({"tiles": "go", "words": ["go"], "shape": shape}).to_string(),
    );

    sandbox.run("solve hand.json").exits(0);
    for command in ["solve", "encode"] {
        for rule in ["--fixed o", "--clause 'tile(0,0,o)'"] {
            sandbox
                .run(&format!("{command} hand.json {rule}"))
                .exits(2)
                .complains("[0, -1] is above or left");
        }
    }
}

#[test]
fn a_shape_far_from_the_origin_is_solved_and_stored() {
    let sandbox = Sandbox::new();
    let shape = json!({"cells": [[900_000, 800_000, "x"], [900_000, 800_001, "x"]]});
    sandbox.write(
        "hand.json",
        json!({"tiles": "go", "words": ["go"], "shape": shape}).to_string(),
    );

    assert_eq!(
        sandbox.run("solve hand.json --json").exits(0).json()["origin"],
        json!([900_000, 800_000])
    );
    sandbox
        .run("solve hand.json --clause 'tile(900000,800000,o)' --proof why")
        .exits(1);
    sandbox.run("certify why").exits(0);
}

#[test]
fn shape_cell_says_which_mark_is_a_cell() {
    let sandbox = Sandbox::new();
    let solve = |shape: &str, flags: &str| {
        sandbox
            .write("shape.txt", shape)
            .run(&format!("solve --shape shape.txt --words owl,lid {flags}"))
    };

    for (shape, mark) in [
        ("---\nXX-\nXX-\n", '-'),
        ("___\n##_\n##_\n", '_'),
        ("...\n  .\n  .\n", '.'),
        ("ooo\n..o\n..o\n", 'o'),
        ("1,1,1\n0,0,1\n0,0,1\n", '1'),
    ] {
        solve(shape, &format!("--shape-cell={mark}"))
            .exits(0)
            .prints("5 tiles in 3x3");
        if mark != '1' {
            assert!(
                solve(shape, "")
                    .stderr
                    .contains(&format!("--shape-cell '{mark}'")),
                "{shape}"
            );
        }
    }

    solve("...\nXX.\nXX.\n", "")
        .exits(1)
        .complains("--shape-cell '.'")
        .prints("a shape of 4 cells");
    solve("---\nxx-\nxx-\n", "--tiles owlid")
        .exits(2)
        .complains("--shape-cell '-'");
    solve("---\nXO-\nXX-\n", "--shape-cell=-")
        .exits(2)
        .complains("a third mark");
    assert_eq!(
        solve("---\nXX-\nXX-\n", "--shape-cell x").exits(1).stderr,
        ""
    );
    assert_eq!(solve("xxx\n..x\n..x\n", "").exits(0).stderr, "");
    sandbox
        .run("solve --tiles go --shape-cell x")
        .exits(2)
        .complains("give shape too");
}

#[test]
fn standing_tiles_that_fill_their_cells_must_still_connect() {
    let sandbox = Sandbox::new();
    let hand = "--tiles owlpig --words owl,pig,op,wi,lg";

    let answer = sandbox
        .run(&format!(
            "solve {hand} --previous owl/.../pig --box 3x3 --json"
        ))
        .exits(0)
        .json();
    assert_eq!(
        (&answer["value"], &answer["optimal"]),
        (&json!(3), &json!(true))
    );
    sandbox
        .run(&format!(
            "solve {hand} --fixed owl/.../pig --box 3x3 --pure"
        ))
        .exits(1);
}

#[test]
fn a_certificate_is_not_taken_for_another_list_that_solves_the_hand() {
    let sandbox = Sandbox::new();
    let hand = |words| {
        json!({"tiles": ["no", "t", "n", "ot"], "words": words, "distinct_words": true}).to_string()
    };
    sandbox.write("text.json", hand(json!(["not", ["t", "n"]])));
    sandbox.write(
        "symbols.json",
        hand(json!([["no", "t"], ["n", "ot"], ["t", "n"]])),
    );

    sandbox.run("solve symbols.json").exits(0);
    sandbox.run("solve text.json --proof splits").exits(1);
    sandbox.run("certify splits --instance text.json").exits(0);
    sandbox
        .run("certify splits --instance symbols.json")
        .exits(1)
        .prints("distinct_words");

    // Only a word that is given as symbols lets the blank stand for a second "qu".
    let hand = |words| json!({"tiles": ["qu", "a", "?"], "words": words}).to_string();
    sandbox.write("text.json", hand(json!(["aqu"])));
    sandbox.write("symbols.json", hand(json!([["a", "qu"]])));
    sandbox.run("solve symbols.json --shape xx/x.").exits(0);
    sandbox
        .run("solve text.json --shape xx/x. --proof copies")
        .exits(1);
    sandbox
        .run("certify copies --instance symbols.json --shape xx/x.")
        .exits(1)
        .prints("a blank can stand for");

    sandbox
        .run("solve --tiles '?' --fixed z --words go,zoo")
        .exits(0);
    sandbox
        .run("solve --tiles '?' --fixed z --words go --proof blank")
        .exits(1);
    sandbox
        .run("certify blank --tiles '?' --fixed z --words go")
        .exits(0);
    sandbox
        .run("certify blank --tiles '?' --fixed z --words go,zoo")
        .exits(1)
        .prints("a blank can stand for");
}

#[test]
fn counts_take_in_the_empty_grid_and_each_reading_of_a_blank_once() {
    let sandbox = Sandbox::new();

    for (hand, count) in [
        (
            "--tiles g --words go --box 1x1 --minimize dumped --at-most 1",
            2,
        ),
        ("--tiles go --words go --minimize dumped --at-most 2", 4),
        ("--tiles '?' --fixed '?' --words go", 2),
    ] {
        for purity in ["", "--pure"] {
            let answer = sandbox
                .run(&format!("solve {hand} {purity} --count --json"))
                .exits(0)
                .json();
            assert_eq!(
                (&answer["count"], &answer["exact"]),
                (&json!(count), &json!(true)),
                "{hand}"
            );
        }
    }
}

#[test]
fn an_open_blank_obeys_clauses_only_as_some_symbol() {
    let sandbox = Sandbox::new();
    let hand = "--tiles '?' --words oo --box 1x1";

    sandbox
        .run(&format!("solve {hand} --clause '-tile(0,0,o)'"))
        .exits(1);
    sandbox
        .run(&format!("verify {hand} --clause '-tile(0,0,o)' '?'"))
        .exits(1);
    sandbox
        .run(&format!("verify {hand} --clause '-tile(0,0,z)' '?'"))
        .exits(0);
}

#[test]
fn a_unique_grid_says_if_it_has_a_twin() {
    let sandbox = Sandbox::new();
    let unique = |hand: &str| {
        sandbox
            .run(&format!("solve {hand} --unique"))
            .exits(0)
            .prints("exactly 1")
    };

    unique("--shape xx/x. --tiles ofn --words of,on")
        .complains("its transpose")
        .complains("fills the shape too");
    unique("--fixed o --tiles ofn --words of,on").complains("its transpose");
    unique("--box 1x3 --tiles of --words of --clause '-empty(0,1)'").complains("a shifted copy");
    assert_eq!(
        unique("--shape xx/x. --fixed .f --tiles ofn --words of,on").stderr,
        ""
    );
    assert_eq!(unique("--tiles ofn --words of,on").stderr, "");
}

#[cfg(unix)]
#[test]
fn an_optimum_without_its_certificate_says_so() {
    let sandbox = Sandbox::new();
    // Every formula of this hand is unsatisfiable. The solver says so at once, but never ends a proof.
    sandbox.write(
        "slow",
        "echo s UNSATISFIABLE; if [ -n \"$2\" ]; then sleep 60; fi",
    );
    let hand = "--previous of/n. --words of,on --minimize area";

    let run = sandbox.run(&format!(
        "solve {hand} --solver 'sh slow' --proof why --timeout 2 --json"
    ));
    let answer = run.exits(0).json();
    assert_eq!(answer["optimal"], false);
    assert!(
        answer["reason"]
            .as_str()
            .unwrap()
            .starts_with("the optimum is known, but not certified"),
        "{answer}"
    );
}

#[test]
fn a_no_names_what_it_assumes() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "go\n");

    for (question, assumption) in [
        ("--board '2 4/8 0' --target 64", "no tile spawns"),
        ("--board '2 4 2' --score 4", "no tile spawns"),
        (
            "--board '2 2 4 8' --target 16 --max-moves 2",
            "a move limit of 2 moves",
        ),
        (
            "--board '2 2' --target 4 --clause 'move(1,U)'",
            "the clause \"move(1,U)\"",
        ),
        (
            "--board '2 4' --target 64 --spawns 2@0,0",
            "only the listed tiles spawn",
        ),
        ("--tiles qq", "the built-in word list"),
        (
            "--tiles qat --vocabulary familiar",
            "only the familiar words",
        ),
        ("--tiles no --dictionary mine.txt", "the word list mine.txt"),
        ("--tiles go --words go --forbid go", "forbid \"go\""),
        (
            "--tiles go --words go --min-word-length 3",
            "a minimum word length of 3",
        ),
        ("--tiles goo --words go --distinct-words", "distinct words"),
        ("--tiles goo --words go --box 1x4", "a 1x4 box"),
        (
            "--tiles goo --words go --minimize area --at-most 3",
            "an area of at most 3",
        ),
        ("--tiles go --words go --fixed og", "the fixed tiles stay"),
        (
            "--tiles go --words go,yak --clause 'word(yak)'",
            "the hand cannot spell yak",
        ),
        (
            "--tiles go --words go,og --forbid og --clause 'word(og)'",
            "do not allow og",
        ),
        (
            "--tiles go --words go --box 2x2 --clause 'tile(0,0,z)'",
            "no tile of the hand can read z",
        ),
        (
            "--tiles go --words go --require yak",
            "the hand cannot spell yak",
        ),
    ] {
        let answer = sandbox
            .run(&format!("solve {question} --json"))
            .exits(1)
            .json();
        assert!(
            answer["reason"].as_str().unwrap().contains(assumption),
            "{question}: {answer}"
        );
    }

    sandbox
        .run("encode --board '2 2 4 8' --target 16 --max-moves 2 -o board.cnf")
        .exits(0);
    sandbox
        .run_with_input("decode board.cnf -", "s UNSATISFIABLE\n")
        .exits(1)
        .prints("a move limit of 2 moves");
}

#[test]
fn a_thousand_words_interlock() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("words").exits(0).stdout;
    let words: Vec<&str> = listed
        .lines()
        .filter(|word| word.len() > 4)
        .step_by(101)
        .take(1000)
        .collect();
    sandbox.write("hand.json", json!({"interlock": words}).to_string());

    let answer = sandbox.run("solve hand.json --json").exits(0).stdout;
    sandbox
        .run_with_input("verify hand.json -", answer)
        .exits(0);

    let unaided = sandbox
        .run("solve hand.json --pure")
        .exits(3)
        .prints("use fewer words");
    assert!(!unaided.stdout.contains("box"), "{unaided:?}");
}
