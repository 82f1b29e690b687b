//! Names of output files that promise another format than the one written.

use libtest_mimic::Trial;

use crate::harness::trials;
use crate::support::Sandbox;
use crate::support::exit::SUCCESS;

const BOARD: &str = "--board '4 4/0 8' --target 16 --max-moves 3";

pub fn all() -> Vec<Trial> {
    trials![
        a_false_promise_is_named,
        other_names_pass_in_silence,
        the_file_is_written_all_the_same,
    ]
}

fn a_false_promise_is_named() {
    for (command, promised, written) in [
        ("encode -o x.opb", "OPB", "DIMACS CNF"),
        ("encode -o x.AIG", "AIGER", "DIMACS CNF"),
        ("encode -o x.smt2.gz", "SMT-LIB", "DIMACS CNF"),
        ("encode -o x.qdimacs.XZ", "QDIMACS", "DIMACS CNF"),
        ("encode -o x.cnf.bz2", "bzip2", "DIMACS CNF"),
        ("encode -o x.json", "JSON", "DIMACS CNF"),
        ("encode -o x.wcnf --format cnf", "WCNF", "DIMACS CNF"),
        ("encode -o x.cnf.gz --format wcnf", "DIMACS CNF", "WCNF"),
        ("render -o x.png --format svg", "PNG", "SVG"),
        ("render -o x.svg --format html", "SVG", "HTML"),
        ("render -o x.svg.gz --format svg", "gzip", "SVG"),
    ] {
        let note = format!("promises {promised}, but what was written is {written};");
        Sandbox::new()
            .run(&format!("{command} {BOARD}"))
            .exits(SUCCESS)
            .complains(&note);
    }
}

fn other_names_pass_in_silence() {
    for command in [
        "encode -o -",
        "encode -o formula",
        "encode -o x.txt",
        "encode -o x.gz",
        "encode -o x.opb.cnf",
        "encode -o x.DIMACS.xz",
        "encode -o x.wcnf.gz",
        "render -o x.htm",
    ] {
        let run = Sandbox::new().run(&format!("{command} {BOARD}"));
        run.exits(SUCCESS).does_not_complain();
    }
}

fn the_file_is_written_all_the_same() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("encode {BOARD} -o x.opb"))
        .exits(SUCCESS);

    let printed = sandbox.run(&format!("encode {BOARD}")).exits(SUCCESS);
    assert_eq!(sandbox.read("x.opb"), printed.stdout);
}
