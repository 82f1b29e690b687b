use super::*;
use crate::{Cnf, Lit, Sink, Size};

fn lits(numbers: &[i64]) -> Vec<Lit> {
    numbers
        .iter()
        .map(|&number| Lit::from_dimacs(number).unwrap())
        .collect()
}

fn example() -> Cnf {
    let mut formula = Cnf::with_variables(3);
    formula.push_clause(&lits(&[1, -2]));
    formula.push_clause(&lits(&[3]));
    formula
}

#[test]
fn files_as_people_have_them_give_the_same_formula() {
    for text in [
        "p cnf 3 2\n1 -2 0\n3 0\n",
        "\u{feff}c title\r\n\r\np  cnf\t3 2 \r\n 1 -2 0\r\nc between\r\n3 0",
        "p cnf 3 2\n1\n-2\n0 +3 0\n",
        "p cnf 3 2\n1 -2 0\n3\n",
        "comment\np cnf 3 2\n1 -2 0\n3 0\n%\n0\n\n",
        "p cnf 3 2\r\n1 -2 0\r\n3 0\r\n\x1a",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), example(), "{text:?}");
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, message) in [
        (&b""[..], "line 1: the file ends before"),
        (b"c only\n1 2 0\n", "line 2: expected \"p cnf"),
        (b"p cnf -1 0\n", "line 1: expected \"p cnf"),
        (b"p inccnf\n", "line 1: expected \"p cnf"),
        (
            b"p cnf 9999999999 0\n",
            "line 1: 9999999999 variables are more than",
        ),
        (
            b"p cnf 2 1\n\n1 x 0\n",
            "line 3: expected a literal or 0, found \"x\"",
        ),
        (b"p cnf 2 1\na 1 0\n", "line 2: expected a literal"),
        (b"p cnf 2 1\n1 -3 0\n", "line 2: the literal -3 is beyond"),
        (
            b"p cnf 2 1\n1 99999999999999999999 0\n",
            "line 2: expected a literal",
        ),
        (b"p cnf 2 2\n1 2\n", "line 2: the last clause is not ended"),
        (
            b"p cnf 2 2\n1 2 0\n",
            "line 2: the file ends after 1 clauses",
        ),
        (b"p cnf 2 1\n1 0\n2 0\n", "line 3: there are more clauses"),
        (b"\xff\xfep\0", "line 1: the file is UTF-16"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn icnf_keeps_comments_and_cubes() {
    let document = read_document(&b"c note\np inccnf\n1 -2 0\n3 0\na -1 2 0\na 0\n"[..]).unwrap();
    let cubes = Some(vec![lits(&[-1, 2]), vec![]]);
    assert_eq!(
        document,
        Document {
            comments: vec![(1, "note".into())],
            formula: example(),
            cubes,
            ..Document::default()
        }
    );
}

#[test]
fn a_document_may_outgrow_its_counts_but_not_be_cut_short() {
    for text in ["p cnf 2 1\n1 -2 0\n3 0\n", "p cnf 3 9\n1 -2 0\n3 0\n"] {
        assert_eq!(
            read_document(text.as_bytes()).unwrap().formula,
            example(),
            "{text:?}"
        );
    }
    assert!(
        read_document(&b"p cnf 3 2\n1 -2 0\n3"[..])
            .unwrap_err()
            .to_string()
            .contains("not ended by 0")
    );
}

#[test]
fn written_formulas_have_exact_counts() {
    let mut text = Vec::new();
    write(&mut text, &example(), &lits(&[-1])).unwrap();
    assert_eq!(text, b"p cnf 3 3\n1 -2 0\n3 0\n-1 0\n");
    assert!(
        Writer::new(
            Vec::new(),
            Size {
                variables: 0,
                clauses: 1
            }
        )
        .finish()
        .is_err()
    );
    assert!(write(&mut [0; 12][..], &example(), &[]).is_err());
}

#[test]
fn every_dialect_of_output_is_read() {
    for text in [
        "c log\ns SATISFIABLE\nv 1\nc more\nv -2 3\nv 0\n",
        "v 3 1 0\r\ns SATISFIABLE\r\n",
        "SAT\n1 -2 3 0\n",
        "1 -2 3 0\n",
        "sat\n1 -2 3 \n",
        "s SATISFIABLE\nv 1 -2 3 \n",
        "c 0.061 0 Mono instance read\n0.3 0 RESPONSE_TIME #1 0.2\ns SATISFIABLE\nv 1 -2 3 0\nc 0.4 0 Exiting\n",
    ] {
        let Ok(SolverReport::Satisfiable(model)) = read_report(text.as_bytes(), 3) else {
            panic!("{text:?}")
        };
        assert!(
            lits(&[1, -2, 3]).into_iter().all(|lit| model.holds(lit)),
            "{text:?}"
        );
    }
    for (texts, claim) in [
        (
            &[
                "s UNSATISFIABLE\n",
                "UNSAT\n",
                "unsat",
                "restarts : 0\n\nUNSATISFIABLE\n",
            ][..],
            SolverReport::Unsatisfiable,
        ),
        (
            &[
                "s UNKNOWN\n",
                "s INDETERMINATE\n",
                "INDET\n",
                "unknown\n",
                "c UNKNOWN\n",
            ],
            SolverReport::Unknown,
        ),
        (
            &["", "c s UNSATISFIABLE\n", "not UNSAT\n"],
            SolverReport::Silent,
        ),
    ] {
        for text in texts {
            assert_eq!(read_report(text.as_bytes(), 3).unwrap(), claim, "{text:?}");
        }
    }
}

#[test]
fn broken_output_is_refused() {
    for (text, message) in [
        ("s SATISFIABLE\n", "no model follows"),
        ("s SATISFIABLE\nv 1 -2", "line 2: the model is cut short"),
        (
            "s SATISFIABLE\nv 1\nv -2\n",
            "line 3: the model is cut short",
        ),
        ("s SATISFIABLE\nv 1 -1 0\n", "both true and false"),
        ("s SATISFIABLE\nv 4 0\n", "only 3 variables"),
        ("s SATISFIABLE\nv 1 0\nv 2 0\n", "after its final 0"),
        ("s SATISFIABLE\nv 1 two 0\n", "found \"two\""),
        (
            "s UNSATISFIABLE\ns SATISFIABLE\n",
            "line 2: this verdict contradicts",
        ),
        ("s UNSATISFIABLE\nv 1 0\n", "yet there is a model"),
        ("s UNSATISF", "is no verdict"),
        ("v 1 0\n", "no \"s SATISFIABLE\" line"),
        (
            "(error line 2 \"unexpected char\")\nunsat\n",
            "line 1: the solver reports",
        ),
    ] {
        let error = read_report(text.as_bytes(), 3).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}
