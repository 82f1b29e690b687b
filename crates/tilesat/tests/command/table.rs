//! A game at the table: everyday words, peels, hints, checks, shapes and sheets.

use serde_json::{Value, json};

use crate::support::{Sandbox, fixture};

#[test]
fn better_words_come_first_and_the_verdict_stays() {
    let sandbox = Sandbox::new();
    // The other anagrams are obscene, obscure or merely ordinary.
    for (hand, word) in [
        ("hist --box 1x4 --forbid this,hits", "hist"),
        ("ikn", "ink"),
        ("aqt", "qat"),
        ("cmu --box 1x3", "cum"),
    ] {
        for seed in 0..3 {
            sandbox
                .run(&format!(
                    "solve --tiles {hand} --minimize words --seed {seed} --forbid kin,sith,tish"
                ))
                .exits(0)
                .prints(&format!("words: {word}"));
        }
    }
    sandbox
        .run("solve --tiles aqt")
        .exits(0)
        .prints("qat (unfamiliar)");
    for tiles in ["aqt", "cmu --box 1x3"] {
        sandbox
            .run(&format!("solve --tiles {tiles} --vocabulary familiar"))
            .exits(1);
    }
    sandbox
        .write("own.txt", "qat\n")
        .run("solve --tiles aqt --vocabulary familiar --prefer own.txt")
        .exits(0);
    sandbox.run("verify qat --vocabulary familiar").exits(1);
    sandbox
        .run("solve --tiles aqt --words qat,cat --vocabulary familiar --proof why")
        .exits(1);
    sandbox
        .run("certify why --tiles aqt --words qat,cat")
        .exits(1);
}

#[test]
fn a_peel_needs_only_the_grid_and_marks_what_is_new() {
    let sandbox = Sandbox::new();
    let peeled = sandbox
        .run("solve --previous cat/..o --peel p --words cat,to,top")
        .exits(0);
    sandbox.write(
        "table.txt",
        &peeled.prints("p+").prints("new words: top").stdout,
    );
    let answer = sandbox
        .run("solve --previous table.txt --dump P --peel s --words cat,to,cats --json")
        .exits(0)
        .json();
    assert_eq!(
        (&answer["new_tiles"], &answer["new_words"], &answer["value"]),
        (&json!([[0, 3]]), &json!(["cats", "to"]), &json!(0))
    );
    sandbox
        .run("solve --previous 'ca(t)' --dump '?' --peel r --words cat,car")
        .exits(0)
        .prints("words: car");
    sandbox
        .run("solve --previous cat --dump q")
        .exits(2)
        .complains("no \"q\" is left");
    sandbox.run("solve --peel q").exits(2).complains("previous");
    sandbox
        .run("solve --previous cat --peel s --tiles cats")
        .exits(2)
        .complains("leave out tiles");
}

fn longest_side(answer: &Value) -> usize {
    let rows = answer["grid"].as_array().unwrap();
    rows.len().max(rows[0].as_array().unwrap().len())
}

#[test]
fn a_new_grid_fits_a_table_whichever_stage_finds_it() {
    let sandbox = Sandbox::new();
    let hands = sandbox
        .run("generate hand --tiles 40 --count 40")
        .exits(0)
        .stdout;
    let solved = sandbox
        .run_with_input("solve --batch - --stats --threads 1", hands)
        .exits(0)
        .stdout;
    let answers: Vec<Value> = solved
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(
        answers
            .iter()
            .any(|answer| answer["stats"]["lookahead"] == true)
    );
    answers
        .iter()
        .for_each(|answer| assert!(longest_side(answer) <= 15, "{answer}"));
}

#[test]
fn peels_stay_compact_and_familiar() {
    let sandbox = Sandbox::new();
    let peel =
        |tile| format!("solve --previous - --peel {tile} --vocabulary familiar --json --threads 1");
    let opening =
        ".m.h..\nlater.\n....o.\n...tan\n....r.\n..s.e.\n.tied.\n..n...\n.us...".to_owned();
    let last = "eatinsordelapot".chars().fold(opening, |grid, tile| {
        sandbox.run_with_input(&peel(tile), grid).exits(0).stdout
    });
    assert!(
        longest_side(&serde_json::from_str(&last).unwrap()) <= 10,
        "{last}"
    );
}

#[test]
fn a_hint_is_one_word_and_its_place() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("solve --previous cat --peel op --words cat,top --hint --json")
        .exits(0)
        .json();
    assert_eq!(
        (&answer["hint"], &answer["grid"]),
        (
            &json!({"word": "top", "cell": [0, 2], "direction": "down"}),
            &Value::Null
        )
    );
    let hinted = sandbox
        .run("solve --tiles cartso --words carts,so --hint")
        .exits(0)
        .prints("try carts");
    assert!(!hinted.stdout.contains("words:"));
    sandbox
        .run("solve --board '2 2' --target 4 --hint")
        .exits(2);
}

#[test]
fn a_grid_is_checked_by_its_own_tiles_and_every_fault_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.run("verify 'cat/..o/..(p)'").exits(0);
    let answer = sandbox
        .run_with_input("verify - --json", "cxt.zq\n..o...\n......\ndog...")
        .exits(1)
        .json();
    let faults = answer["faults"].as_array().unwrap();
    let count = |text: &str| {
        faults
            .iter()
            .filter(|fault| fault.as_str().unwrap().contains(text))
            .count()
    };
    assert_eq!(
        (
            count("not connected"),
            count("not in the word list"),
            faults.len(),
            &answer["reason"]
        ),
        (2, 2, 4, &faults[0])
    );
    sandbox
        .run("verify cxt.zq")
        .exits(1)
        .prints("\"cxt\"")
        .prints("\"zq\"");
}

#[test]
fn a_shape_is_filled_exactly() {
    let sandbox = Sandbox::new();
    for mode in ["", "--pure"] {
        let answer = sandbox
            .run(&format!(
                "solve --shape xxx/..x --tiles cato --words cat,to --json {mode}"
            ))
            .exits(0)
            .json();
        assert_eq!(answer["grid"], json!([["c", "a", "t"], [null, null, "o"]]));
        sandbox
            .run(&format!(
                "solve --shape xxx/x.. --tiles cato --words cat,to --proof why {mode}"
            ))
            .exits(1);
    }
    sandbox
        .run("certify why --shape xxx/..x --tiles cato --words cat,to")
        .exits(1)
        .prints("shape");
    sandbox
        .run("verify --shape xxx/..x --tiles cato --words cat,to c./a./to")
        .exits(1)
        .prints("outside the shape");
    let lattice = sandbox
        .run("solve --shape XXXXX/X.X.X/XXXXX")
        .exits(0)
        .prints("13 tiles in 3x5");
    assert!(!lattice.stdout.contains("unfamiliar"), "{lattice:?}");
    sandbox
        .run("solve --shape xx --tiles cat")
        .exits(2)
        .complains("2 cells");
    sandbox
        .run("solve --shape xo")
        .exits(2)
        .complains("column 2");
}

#[test]
fn a_generated_hand_is_unique_in_its_vocabulary() {
    let sandbox = Sandbox::new();
    let hand = sandbox
        .run("generate hand --unique --vocabulary familiar --tiles 8")
        .exits(0)
        .prints("familiar");
    assert_eq!(
        sandbox
            .run_with_input("solve - --count --json", hand.stdout)
            .exits(0)
            .json()["count"],
        1
    );
}

#[test]
fn render_writes_worksheets_and_losing_plays() {
    let sandbox = Sandbox::new();
    sandbox
        .run("render --board '2 2 4' --target 8 LL --worksheet")
        .exits(0)
        .prints("Make 8 in 2 moves")
        .prints("the solution");
    sandbox
        .run("render --shape xxx --worksheet -o sheet.svg")
        .exits(2)
        .complains(".html");
    sandbox
        .run(&format!(
            "reduce 3sat '{}' -o board.json",
            fixture("reductions/two-yes.cnf")
        ))
        .exits(0);
    sandbox
        .run("render board.json RDLD --format html")
        .exits(0)
        .prints("the clause C2 (x2) fails");
    sandbox.run("render --board '2 2 4' --target 8 L").exits(1);
}
