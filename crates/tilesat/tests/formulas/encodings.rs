//! The choice of encoding, statistics, names in files, and packed files.

use libtest_mimic::Trial;
use serde::Deserialize;
use serde_json::json;

use crate::harness::trials;
use crate::inputs::sandbox_with_instances;
use crate::support::exit::{BAD_INPUT, NO, SUCCESS, UNKNOWN, VALID, YES};
use crate::support::{Run, Sandbox, fixture};

pub fn all() -> Vec<Trial> {
    trials![
        groups_add_up_to_the_formula,
        statistics_go_to_stderr_if_the_formula_is_printed,
        each_encoding_shows_what_the_list_says needs ["cadical"],
        an_unsuitable_encoding_is_refused,
        lines_can_be_faithful,
        solve_keeps_to_one_encoding,
        one_encoding_may_leave_the_verdict_open,
        one_encoding_is_also_that_of_the_proof,
        a_rigid_board_is_guided_unless_pure,
        clauses_over_the_files_names_bind needs ["cadical"],
        formulas_and_outputs_may_be_packed needs ["cadical", "gzip", "xz"],
        jobs_and_proofs_may_be_packed needs ["cadical", "gzip", "xz"],
    ]
}

/// A line of `tilesat encodings --json`.
#[derive(Debug, Deserialize)]
struct ListedEncoding {
    name: String,
    kind: String,
}

impl ListedEncoding {
    /// All but the quantified one, which has tests of its own.
    fn all() -> Vec<Self> {
        let run = Sandbox::new().run("encodings --json").exits(SUCCESS);
        let mut all: Vec<Self> = serde_json::from_value(run.json_lines().into()).unwrap();
        all.retain(|encoding| encoding.name != "2048-quantified");
        all
    }

    /// The command that writes `f.cnf` for the shared instance that has this verdict.
    fn encode_command(&self, verdict: &str) -> String {
        let name = &self.name;
        let is_for_boards = name.starts_with("2048");
        let puzzle = if is_for_boards { "board" } else { "hand" };

        // The hand that has a grid has no box.
        let needs_box = name.ends_with("filling") && verdict == "yes";
        let room = if needs_box { "--box 4x4" } else { "" };
        format!("encode {puzzle}-{verdict}.json {room} --encoding {name} -o f.cnf")
    }
}

fn groups_add_up_to_the_formula() {
    let sandbox = sandbox_with_instances();
    for encoding in ListedEncoding::all() {
        let command = format!("{} --stats --json", encoding.encode_command("no"));
        let stats = sandbox.run(&command).exits(SUCCESS).json();

        let size = format!("\np cnf {} {}\n", stats["variables"], stats["clauses"]);
        assert!(sandbox.read("f.cnf").contains(&size), "{stats}");
        assert_eq!(stats["encoding"], encoding.name);
        assert!(stats["groups"].is_array(), "{stats}");
        // What no group accounts for would be listed as "other".
        assert!(!stats.to_string().contains("other"), "{stats}");
    }
}

fn statistics_go_to_stderr_if_the_formula_is_printed() {
    sandbox_with_instances()
        .run("encode board-no.json --stats")
        .prints("p cnf")
        .complains("slides");
}

fn each_encoding_shows_what_the_list_says() {
    let sandbox = sandbox_with_instances();
    for encoding in ListedEncoding::all() {
        let decoded = |verdict: &str| {
            sandbox
                .run(&encoding.encode_command(verdict))
                .exits(SUCCESS);
            let output = sandbox.tool("cadical -q f.cnf").stdout;
            sandbox.run_with_input("decode f.cnf -", output).code
        };
        let solvable = decoded("yes");
        let unsolvable = decoded("no");

        let is_as_listed = match encoding.kind.as_str() {
            // The hand that has no grid lacks room, which links do not know of.
            "complete" if encoding.name.ends_with("links") => solvable == YES,
            "complete" => solvable == YES && unsolvable == NO,
            "narrowed" => matches!(solvable, YES | UNKNOWN) && unsolvable == UNKNOWN,
            _ => solvable == UNKNOWN && matches!(unsolvable, NO | UNKNOWN),
        };
        assert!(is_as_listed, "{encoding:?}: {solvable}, {unsolvable}");
    }
}

fn an_unsuitable_encoding_is_refused() {
    let sandbox = sandbox_with_instances();
    for (flags, complaint) in [
        ("board-no.json --encoding links", "2048-bounded"),
        ("board-no.json --encoding guided --pure", "--pure forbids"),
        ("board-no.json --encoding bounded --faithful", "2048-named"),
        (
            "board-no.json --encoding guided --clause 'move(1,L)'",
            "cannot obey clauses",
        ),
        (
            "hand-no.json --encoding shapes --complete",
            "never complete",
        ),
        ("hand-no.json --format wcnf", "give `minimize`"),
    ] {
        sandbox
            .run(&format!("encode {flags} -o f.cnf"))
            .exits(BAD_INPUT)
            .complains(complaint);
        assert!(!sandbox.path("f.cnf").exists());
    }
}

fn lines_can_be_faithful() {
    let sandbox = Sandbox::new();
    let hand = "--tiles aatt --words at,ta --box 2x2";

    sandbox
        .run(&format!("encode {hand} --faithful --encoding lines"))
        .exits(SUCCESS)
        .prints("c encoding: bananagrams-named-lines\n")
        .prints(" word(ta)\n")
        .prints(" tile(1,1,a)\n")
        .prints("\nc p show ");
    sandbox
        .run(&format!(
            "encode {hand} --minimize words --format wcnf --encoding lines"
        ))
        .exits(SUCCESS)
        .prints("c encoding: bananagrams-named-lines\n");
}

fn solve_keeps_to_one_encoding() {
    let sandbox = sandbox_with_instances();
    let solve = |question: &str, name: &str| {
        sandbox.run(&format!(
            "solve {question} --encoding {name} --json --stats"
        ))
    };

    for (question, names) in [
        ("hand-yes.json --minimize area", ["cells", "lines"]),
        ("board-yes.json", ["named", "guided"]),
    ] {
        let usual = sandbox.run(&format!("solve {question} --json")).json();
        for name in names {
            let answer = solve(question, name).exits(YES).json();
            assert_eq!(answer["stats"]["stage"], name);
            assert_eq!(answer["optimal"], true);
            assert_eq!(answer["value"], usual["value"]);
            assert_eq!(
                answer["moves"].as_str().map(str::len),
                usual["moves"].as_str().map(str::len)
            );
            assert_eq!(answer["lookahead"] == true, name == "guided");
        }
    }

    solve("hand-no.json", "lines").exits(NO);
    solve("--board '2 2 4/0 0 8' --target 16", "bounded").exits(YES);
    solve("hand-no.json", "bounded")
        .exits(BAD_INPUT)
        .complains("bananagrams-links");
    solve("board-no.json --pure", "guided")
        .exits(BAD_INPUT)
        .complains("--pure forbids");
}

fn one_encoding_may_leave_the_verdict_open() {
    let sandbox = sandbox_with_instances();

    for (flags, reason) in [
        ("hand-yes.json --encoding counting", "can only refute"),
        ("hand-no.json --encoding shapes", "narrowed"),
    ] {
        sandbox
            .run(&format!("solve {flags} --json"))
            .exits(UNKNOWN)
            .gives_reason(reason);
    }
}

fn one_encoding_is_also_that_of_the_proof() {
    let sandbox = sandbox_with_instances();

    for name in ["cells", "lines", "filling"] {
        sandbox
            .run(&format!("solve hand-no.json --encoding {name} --proof why"))
            .exits(NO);
        sandbox
            .run("certify why")
            .exits(VALID)
            .prints(&format!("(bananagrams-{name} "));
    }
}

fn a_rigid_board_is_guided_unless_pure() {
    let sandbox = Sandbox::new();
    let formula = fixture("reductions/one-no.cnf");
    let reduced = sandbox.run(&format!("reduce 3sat '{formula}'")).json();
    let game = json!({"board": reduced["board"], "target": 2048, "max_moves": 9});
    sandbox.write("board.json", game.to_string());

    sandbox
        .run("encode board.json")
        .exits(SUCCESS)
        .prints("c encoding: 2048-guided")
        .prints("c lookahead: yes");
    sandbox
        .run("encode board.json --pure --max-moves 100000")
        .exits(BAD_INPUT)
        .complains("--encoding guided")
        .complains("tilesat solve");
}

/// Adds the unit clause of a named variable to a faithful formula, solves it, and decodes that.
fn decode_with_unit_clause(formula: &str, name: &str) -> Run {
    let ending = format!(" {name}");
    let mut declarations = formula
        .lines()
        .filter_map(|line| line.strip_prefix("c var "));
    let variable = declarations
        .find_map(|line| line.strip_suffix(&ending))
        .unwrap();

    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", format!("{formula}{variable} 0\n"));
    // `-f` makes CaDiCaL accept more clauses than the `p` line declares.
    let output = sandbox.tool("cadical -q -f f.cnf").stdout;
    sandbox.run_with_input("decode f.cnf - --json", output)
}

fn clauses_over_the_files_names_bind() {
    let sandbox = sandbox_with_instances();
    let encoded = sandbox.run("encode board-yes.json --faithful");
    let formula = encoded.exits(SUCCESS).prints("\nc p show ").stdout;
    let first_move = |run: Run| {
        run.json()["moves"]
            .as_str()
            .unwrap()
            .chars()
            .next()
            .unwrap()
    };

    let winning = first_move(sandbox.run("solve board-yes.json --json"));
    let decoded = decode_with_unit_clause(&formula, &format!("move(1,{winning})"));
    assert_eq!(first_move(decoded.exits(YES)), winning);

    // No first move makes a 64. The formula was edited, so that is not a `no`.
    decode_with_unit_clause(&formula, "cell(1,0,0,64)").exits(UNKNOWN);
}

/// Each program that packs files, and the ending that it gives them.
const PACKERS: [(&str, &str); 2] = [("gzip", "gz"), ("xz", "xz")];

fn formulas_and_outputs_may_be_packed() {
    for (packer, ending) in PACKERS {
        let sandbox = sandbox_with_instances();
        let shell = |script: &str| sandbox.shell(script).exits(SUCCESS);
        let file = format!("f.cnf.{ending}");

        sandbox
            .run(&format!("encode board-yes.json -o {file}"))
            .exits(SUCCESS);
        let unpacked = shell(&format!("{packer} -dc {file}")).stdout;
        assert_eq!(unpacked, sandbox.run("encode board-yes.json").stdout);

        shell(&format!("cadical -q {file} | {packer} > out"));
        sandbox.run(&format!("decode {file} out")).exits(YES);

        shell(&format!("head -c 900 {file} > cut"));
        sandbox
            .run("decode cut out")
            .exits(BAD_INPUT)
            .complains("cut");
    }
}

fn jobs_and_proofs_may_be_packed() {
    for (packer, _) in PACKERS {
        let sandbox = sandbox_with_instances();
        sandbox
            .run("split board-no.json -o jobs --jobs 2")
            .exits(SUCCESS);
        for job in ["jobs/job-1", "jobs/job-2"] {
            sandbox.shell(&format!("cadical -q {job}.cnf {job}.drat > {job}.out"));
        }

        sandbox.shell(&format!("{packer} jobs/*")).exits(SUCCESS);
        sandbox
            .run("join jobs --proof why")
            .exits(NO)
            .prints("evidence: proof");

        sandbox
            .shell(&format!("{packer} why/solution.*"))
            .exits(SUCCESS);
        sandbox.run("certify why").exits(VALID);
    }
}
