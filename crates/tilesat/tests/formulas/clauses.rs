//! The user's own clauses, from flag to certificate.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::Sandbox;
use crate::trials;

const BOARD: &str = "--board '2 2 4/0 0 8' --target 16";
const HAND: &str = "--tiles catot --words cat,act,tot,to,at,zebra";

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; clauses_bind_solve_count_and_verify, a_named_cell_places_the_grid_in_its_box,
        a_wrong_name_suggests_the_right_one, clauses_read_as_people_write_them, certificates_are_about_the_clauses,
        a_large_hand_obeys_clauses_about_words],
    ]
}

fn clauses_bind_solve_count_and_verify() {
    let sandbox = Sandbox::new();
    let never_left: String = (1..=4)
        .map(|number| format!(" --clause '-move({number},L)'"))
        .collect();
    let wins = sandbox
        .run(&format!("solve {BOARD}{never_left} --all"))
        .exits(0)
        .json_lines();
    assert!(
        wins.iter()
            .all(|win| win["lookahead"].is_null() && !win["moves"].as_str().unwrap().contains('L'))
    );
    assert!(
        wins.len()
            < sandbox
                .run(&format!("solve {BOARD} --all"))
                .json_lines()
                .len()
    );
    sandbox
        .run(&format!("verify {BOARD}{never_left} LLU"))
        .exits(1)
        .prints("clause 1 is false: -move(1,L)");
    // The play ends at its goal, so no fourth move is played.
    sandbox
        .run(&format!("verify {BOARD} --clause 'move(4,D)' RRUD"))
        .exits(1);
    sandbox
        .run(&format!(
            "verify {BOARD} --clause 'move(4,D)' --play-on RRUD"
        ))
        .exits(0);
}

fn a_named_cell_places_the_grid_in_its_box() {
    let sandbox = Sandbox::new();
    let hand = "--tiles cat --words cat --box 4x4 --clause 'tile(3,1,c)'";
    let answer = sandbox.run(&format!("solve {hand} --json")).exits(0);
    assert_eq!(
        (&answer.json()["grid"], &answer.json()["origin"]),
        (&json!([["c", "a", "t"]]), &json!([3, 1]))
    );
    for printed in [answer.stdout, sandbox.run(&format!("solve {hand}")).stdout] {
        sandbox
            .run_with_input(&format!("verify {hand} -"), printed)
            .exits(0);
    }
    sandbox.run(&format!("verify {hand} cat")).exits(1);
}

fn a_wrong_name_suggests_the_right_one() {
    for (puzzle, name, advice) in [
        (BOARD, "mvoe(1,L)", "did you mean move(1,L)?"),
        (BOARD, "move(1,left)", "did you mean move(1,L)?"),
        (BOARD, "move(0,U)", "did you mean move(1,U)?"),
        (BOARD, "move(1,U", "did you mean move(1,U)?"),
        (BOARD, "move(1,X)", "U, D, L or R"),
        (BOARD, "move(1)", "expected move(t,D)"),
        (BOARD, "move(99999999999,L)", "not a number of moves"),
        (BOARD, "cell(1,2,0,4)", "rows 0 to 1"),
        (BOARD, "cell(1,0,0,5)", "did you mean cell(1,0,0,4)?"),
        (
            BOARD,
            "word(cat)",
            "the names are move(t,D), cell(t,row,col,value)",
        ),
        (BOARD, "", "empty"),
        (HAND, "word(catt)", "did you mean word(cat)?"),
        (HAND, "tile(0,0,c)", "give box or fixed"),
        (&format!("{HAND} --box 3x3"), "empty(-1,0)", "rows 0 to 2"),
        (
            &format!("{HAND} --box 3x3"),
            "tile(0,0,cc)",
            "did you mean c?",
        ),
    ] {
        Sandbox::new()
            .run(&format!("solve {puzzle} --clause '{name}'"))
            .exits(2)
            .complains("--clause")
            .complains(advice);
    }
}

fn clauses_read_as_people_write_them() {
    Sandbox::new()
        .write("empty.txt", "")
        .run("solve --board '2 2' --target 4 --clauses empty.txt")
        .exits(2)
        .complains("it is empty");
    let sandbox = Sandbox::new();
    sandbox.write(
        "rules.txt",
        "\u{feff}# first\r\n−move(1, l)\r\n\r\nMove( 2 ,U ), move(2,D)\r\n",
    );
    sandbox.write("rules.json", r#"[["-move(1,L)"], "move(2,U) move(2,D)"]"#);
    for file in ["rules.txt", "rules.json"] {
        let header = sandbox
            .run(&format!("encode {BOARD} --max-moves 4 --clauses {file}"))
            .exits(0);
        header.prints(r#""clauses":[["-move(1,L)"],["move(2,U)","move(2,D)"]]"#);
    }
}

fn certificates_are_about_the_clauses() {
    for (puzzle, clauses, code) in [
        (
            HAND,
            "--clause 'word(zebra) word(act)' --clause 'word(cat)'",
            1,
        ),
        (HAND, "--minimize area --clause '-word(to)'", 0),
        (BOARD, "--clause 'move(1,D)'", 0),
        (BOARD, "--clause 'move(1,U)' --clause 'move(2,U)'", 1),
        (
            "--board '2 2/0 0' --maximize score",
            "--clause 'move(3,U)'",
            0,
        ),
        (
            "--board '2 2/0 0' --maximize tile",
            "--clause 'move(1,U)'",
            1,
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("solve {puzzle} {clauses} --proof why"))
            .exits(code);
        sandbox
            .run(&format!("certify why {puzzle} {clauses}"))
            .exits(0);
        sandbox
            .run(&format!("certify why {puzzle}"))
            .exits(1)
            .prints("another question");
        sandbox.run("solve why/instance.json").exits(code);
    }
}

fn a_large_hand_obeys_clauses_about_words() {
    let rules = "--clause 'word(fauna) word(pretty)' --clause '-word(fauna)' --clause '-word(to)'";
    let answer = Sandbox::new()
        .run(&format!(
            "solve --tiles aabceefhilnooprsttuwyadeginors {rules} --stats"
        ))
        .exits(0);
    answer.prints("pretty").prints("stage shapes");
}
