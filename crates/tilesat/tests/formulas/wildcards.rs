//! Wildcards and counts in clauses, and the clauses that house rules can say.

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};

const BOARD: &str = "--board '2 2 4/0 0 8' --target 16";
const HAND: &str = "--tiles catot --words cat,act,tot,to,at,zebra";

pub fn all() -> Vec<Trial> {
    trials![
        the_verifier_counts_moves_and_cells,
        the_verifier_counts_runs_and_tiles,
        a_question_mark_is_one_tile_of_any_length,
        a_star_that_is_a_symbol_stays_one,
        a_mistyped_count_is_refused_with_its_place,
        a_count_reads_as_people_write_it,
        a_clause_that_a_house_rule_can_say_gets_its_explanation,
        a_restated_clause_is_certified_for_the_instance_as_written,
        a_game_without_a_bound_gets_a_certificate_under_a_wildcard,
    ]
}

/// Verifies `answer` under each clause, which must hold or not as it says.
fn check_clauses(puzzle: &str, answer: &str, clauses: &[(&str, bool)]) {
    let sandbox = Sandbox::new();
    for &(clause, holds) in clauses {
        sandbox
            .run(&format!("verify {puzzle} --clause '{clause}' '{answer}'"))
            .exits(if holds { VALID } else { INVALID });
    }
}

fn the_verifier_counts_moves_and_cells() {
    // The boards are 0 4 4/0 0 8, then 0 0 8/0 0 8, and then 0 0 0/0 0 16.
    check_clauses(
        BOARD,
        "RRD",
        &[
            ("move(*,D)", true),
            ("move(*,L)", false),
            ("move(3,*)", true),
            ("move(4,*)", false),
            ("at_least(2,move(*,R))", true),
            ("at_least(3,move(*,R),move(1,*))", false),
            ("-at_most(2,move(*,R),move(*,D))", true),
            ("at_least(5,cell(*,*,*,8))", false),
            ("at_least(4,cell(*,*,*,8))", true),
            ("at_most(2,cell(0,*,*,0))", true),
            ("cell(*,1,0,2) at_least(0,move(9,L))", true),
        ],
    );
}

fn the_verifier_counts_runs_and_tiles() {
    // Its runs are cat, to and oo.
    check_clauses(
        "--tiles catoo --words cat,to,oo --box 3x4",
        "cat./..oo",
        &[
            ("word(??)", true),
            ("word(????)", false),
            ("word(*cat*)", true),
            ("word(c*o)", false),
            ("at_least(2,word(?o))", true),
            ("at_least(3,word(?o),word(to),word(t*))", false),
            ("at_most(2,word(*))", false),
            ("tile(1,*,o)", true),
            ("tile(*,0,o)", false),
            ("tile(2,*,*)", false),
            ("at_least(7,empty(*,*))", true),
            ("at_least(8,empty(*,*),empty(2,0))", false),
            ("at_least(4,tile(0,*,*),word(cat))", true),
        ],
    );
}

fn a_question_mark_is_one_tile_of_any_length() {
    check_clauses(
        "--tiles '[qu]it' --words quit",
        "[qu]it",
        &[
            ("word(???)", true),
            ("word(????)", false),
            ("word(qu*)", true),
            ("word([qu]?t)", true),
            ("word(q*)", false),
        ],
    );
}

fn a_star_that_is_a_symbol_stays_one() {
    let sandbox = Sandbox::new();
    let instance =
        json!({"tiles": "ab", "words": ["ab", "c*"], "box": [1, 2], "clauses": [["tile(0,*,*)"]]});
    sandbox.write("star.json", instance.to_string());

    // The certificate keeps only playable words, and must still read the clause so.
    sandbox
        .run("solve star.json --proof why")
        .exits(NO)
        .prints("too few cells can match");
    sandbox.run("certify why --instance star.json").exits(VALID);
    sandbox.run("solve star.json --words ab").exits(YES);
}

fn a_mistyped_count_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    for (puzzle, clause, message) in [
        (BOARD, "at_most(move(*,L))", "a number comes first"),
        (BOARD, "at_most(-1,move(*,L))", "not a whole number"),
        (BOARD, "at_most(1,move(*,L)", "a ) is missing"),
        (BOARD, "at_most(1,)", "no name to count"),
        (
            BOARD,
            "atmost(1,move(*,L))",
            "did you mean at_most(1,move(*,L))?",
        ),
        (BOARD, "at_most(1,-move(*,L))", "cannot be negated"),
        (BOARD, "at_most(1,at_least(1,move(*,L)))", "inside another"),
        (BOARD, "at_most(1,move(*,left))", "did you mean move(*,L)?"),
        (BOARD, "move(?,L)", "write * for any"),
        (BOARD, "cell(*,2,*,4)", "rows 0 to 1"),
        (HAND, "tile(0,*,a)", "needs a box or a shape"),
        (HAND, "at_least(1,word(cta))", "did you mean word(cat)?"),
        (HAND, "word(a*,b*)", "a name of its own"),
    ] {
        let run = sandbox.run(&format!("solve {puzzle} --clause '{clause}'"));
        run.exits(BAD_INPUT)
            .complains("--clause")
            .complains(message);
    }

    sandbox.write(
        "game.json",
        "{\"board\": [[2, 2]], \"target\": 4,\n\"clauses\": [[\"at_most(x,move(*,L))\"]]}",
    );
    sandbox
        .run("solve game.json")
        .exits(BAD_INPUT)
        .complains("game.json:2:");
}

fn a_count_reads_as_people_write_it() {
    let sandbox = Sandbox::new();
    let encoded = |clause: &str| {
        let run = sandbox.run(&format!("encode {BOARD} --max-moves 4 --clause '{clause}'"));
        run.exits(SUCCESS).stdout
    };

    let clean = encoded("-at_most(1,move(*,L),move(2,U)) move(1,*)");
    for clause in [
        "-AT_MOST( 1, move(*, l), move(2, U) ), move(1, *)",
        "¬at_most(1,move(*,L) move(2,U),) | move(1,*)",
    ] {
        assert_eq!(encoded(clause), clean, "{clause}");
    }
}

fn a_clause_that_a_house_rule_can_say_gets_its_explanation() {
    let sandbox = Sandbox::new();
    let answer = |flags: &str| {
        let mut answer = sandbox
            .run(&format!("solve {HAND} {flags} --json --stats --threads 1"))
            .json();
        let reason = answer["reason"].as_str().unwrap_or_default();

        // Each names the rule as it was given.
        answer["reason"] = reason.split(" (assuming").next().into();
        answer["stats"]["seconds"] = Value::Null;
        answer
    };

    for (clause, house_rule) in [
        ("--clause 'word(zebra)'", "--require zebra"),
        ("--clause 'word(act)'", "--require act"),
        (
            "--clause '-word(cat)' --clause '-word(act)'",
            "--forbid cat,act",
        ),
        ("--clause '-word(*c*)'", "--forbid cat,act"),
        ("--clause 'at_most(0,word(??))'", "--min-word-length 3"),
        ("--box 3x3 --clause 'tile(0,1,o)'", "--box 3x3 --fixed .o"),
    ] {
        assert_eq!(answer(clause), answer(house_rule), "{clause}");
    }
}

fn a_restated_clause_is_certified_for_the_instance_as_written() {
    let sandbox = Sandbox::new();
    for (file, clause) in [("asked.json", "-word(*c*)"), ("other.json", "-word(c*)")] {
        let instance =
            json!({"tiles": "catot", "words": ["cat", "act", "tot"], "clauses": [clause]});
        sandbox.write(file, instance.to_string());
    }

    sandbox.run("solve asked.json --proof why").exits(NO);
    sandbox
        .run("certify why --instance asked.json")
        .exits(VALID);
    sandbox
        .run("certify why --instance other.json")
        .exits(INVALID);
}

fn a_game_without_a_bound_gets_a_certificate_under_a_wildcard() {
    let sandbox = Sandbox::new();
    let game = "--board '2 0 4/0 8 0/4 0 2' --target 16 --clause 'at_most(1,move(*,L),move(*,R))'";

    sandbox
        .run(&format!("solve {game} --proof why --json"))
        .exits(NO)
        .prints("\"proof\"");
    sandbox.run("certify why").exits(VALID);
}
