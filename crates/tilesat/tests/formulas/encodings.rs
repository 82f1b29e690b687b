//! The choice of encoding, statistics, names in files, and packed files.

use libtest_mimic::Trial;

use crate::support::{Sandbox, fixture};
use crate::{PUZZLES, sandbox, trials};

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; groups_add_up_to_the_formula, an_unsuitable_encoding_is_refused, a_rigid_board_is_guided_unless_pure],
        trials![["cadical"]; each_encoding_shows_what_the_list_says, clauses_over_the_files_names_bind],
        trials![["cadical", "gzip", "xz"]; formulas_outputs_and_proofs_may_be_packed],
    ]
}

fn encodings_of(sandbox: &Sandbox, puzzle: &str) -> Vec<(String, String)> {
    let listed = sandbox
        .run("encodings --json")
        .exits(0)
        .json_lines()
        .into_iter();
    let pairs = listed.map(|line| {
        ["name", "kind"]
            .map(|key| line[key].as_str().unwrap().to_owned())
            .into()
    });
    pairs
        .filter(|(name, _): &(String, _)| name.starts_with("2048") == (puzzle == "board"))
        .collect()
}

fn groups_add_up_to_the_formula() {
    let sandbox = sandbox();
    for (puzzle, (name, _)) in PUZZLES
        .into_iter()
        .flat_map(|p| encodings_of(&sandbox, p).into_iter().map(move |e| (p, e)))
    {
        let stats = sandbox
            .run(&format!(
                "encode {puzzle}-no.json --encoding {name} --stats --json -o f.cnf"
            ))
            .exits(0)
            .json();
        assert!(sandbox.read("f.cnf").contains(&format!(
            "\np cnf {} {}\n",
            stats["variables"], stats["clauses"]
        )));
        assert!(
            stats["encoding"] == name.as_str() && stats["groups"].as_array().is_some(),
            "{stats}"
        );
        assert!(!stats.to_string().contains("other"), "{stats}");
    }
    sandbox
        .run("encode board-no.json --stats")
        .prints("p cnf")
        .complains("slides");
}

fn each_encoding_shows_what_the_list_says() {
    let sandbox = sandbox();
    for (puzzle, (name, kind)) in PUZZLES
        .into_iter()
        .flat_map(|p| encodings_of(&sandbox, p).into_iter().map(move |e| (p, e)))
    {
        let [yes, no] = ["yes", "no"].map(|verdict| {
            sandbox
                .run(&format!(
                    "encode {puzzle}-{verdict}.json --encoding {name} -o f.cnf"
                ))
                .exits(0);
            sandbox
                .run_with_input("decode f.cnf -", sandbox.tool("cadical -q f.cnf").stdout)
                .code
        });
        match kind.as_str() {
            // The hand that has no grid lacks room, which links do not know of.
            "complete" => assert!(
                yes == 0 && (no == 1 || name.ends_with("links")),
                "{name}: {yes} {no}"
            ),
            "narrowed" => assert!([0, 3].contains(&yes) && no == 3, "{name}: {yes} {no}"),
            _ => assert!(yes == 3 && [1, 3].contains(&no), "{name}: {yes} {no}"),
        }
    }
}

fn an_unsuitable_encoding_is_refused() {
    let sandbox = sandbox();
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
            .exits(2)
            .complains(complaint);
        assert!(!sandbox.path("f.cnf").exists());
    }
}

fn a_rigid_board_is_guided_unless_pure() {
    let sandbox = Sandbox::new();
    let reduced = sandbox
        .run(&format!("reduce 3sat {}", fixture("reductions/one-no.cnf")))
        .json();
    sandbox.write(
        "board.json",
        serde_json::json!({"board": reduced["board"], "target": 2048, "max_moves": 9}).to_string(),
    );
    sandbox
        .run("encode board.json")
        .exits(0)
        .prints("c encoding: 2048-guided")
        .prints("c lookahead: yes");
    let too_large = sandbox
        .run("encode board.json --pure --max-moves 100000")
        .exits(2);
    too_large
        .complains("--encoding guided")
        .complains("tilesat solve");
}

fn clauses_over_the_files_names_bind() {
    let sandbox = sandbox();
    let formula = sandbox
        .run("encode board-yes.json --faithful")
        .exits(0)
        .prints("\nc p show ")
        .stdout;
    let variable = |name: &str| {
        formula
            .lines()
            .find_map(|line| line.strip_prefix("c var ")?.strip_suffix(name))
            .unwrap()
    };
    let first = sandbox.run("solve board-yes.json --json").json()["moves"]
        .as_str()
        .unwrap()[..1]
        .to_owned();
    for (name, code) in [
        (&format!(" move(1,{first})")[..], 0),
        (" cell(1,0,0,64)", 3),
    ] {
        sandbox.write("f.cnf", format!("{formula}{} 0\n", variable(name)));
        let answer = sandbox
            .run_with_input(
                "decode f.cnf - --json",
                sandbox.tool("cadical -q -f f.cnf").stdout,
            )
            .exits(code);
        assert!(code != 0 || answer.json()["moves"].as_str().unwrap().starts_with(&first));
    }
}

fn formulas_outputs_and_proofs_may_be_packed() {
    for (packer, ending) in [("gzip", "gz"), ("xz", "xz")] {
        let sandbox = sandbox();
        let shell = |script: &str| sandbox.tool(&format!("sh -c '{script}'")).exits(0);
        sandbox
            .run(&format!("encode board-yes.json -o f.cnf.{ending}"))
            .exits(0);
        assert_eq!(
            shell(&format!("{packer} -dc f.cnf.{ending}")).stdout,
            sandbox.run("encode board-yes.json").stdout
        );
        shell(&format!("cadical -q f.cnf.{ending} | {packer} > out"));
        sandbox.run(&format!("decode f.cnf.{ending} out")).exits(0);
        shell(&format!("head -c 900 f.cnf.{ending} > cut"));
        sandbox.run("decode cut out").exits(2).complains("cut");

        sandbox.run("split board-no.json -o jobs --jobs 2").exits(0);
        shell(&format!(
            "for j in jobs/job-1 jobs/job-2; do cadical -q $j.cnf $j.drat > $j.out; done; {packer} jobs/*"
        ));
        sandbox
            .run("join jobs --proof why")
            .exits(1)
            .prints("evidence: proof");
        shell(&format!("{packer} why/solution.*"));
        sandbox.run("certify why").exits(0);
    }
}
