use serde_json::json;
use tilesat_formats::Source;
use tilesat_reduce::{Problem, Sat, Witness};

use crate::x3c::{cover, problem};

fn file(text: &str) -> Source {
    Source::decode("in", text.into()).unwrap()
}

fn three_variables() -> Problem {
    Problem::Sat(Sat::new(3, vec![vec![1, -2, 3], vec![-2]]).unwrap())
}

#[test]
fn ordinary_dimacs_files_read_alike() {
    for text in [
        "p cnf 3 2\n1 -2 3 0\n-2 0\n",
        "\u{feff}c made by hand\r\np  cnf 3  2 \r\n 1 -2\r\nc half way\r\n3 0 -2\t0",
        "p cnf 3 2\n1 -2 3 0\n-2\n",
        "c SATLIB\np cnf 3 2\n1 -2 3 0\n-2 0\n%\n0\n\n",
        "p cnf 3 2\n1 -2 3 0\n-2 0\n0\n",
        "p cnf 3 2\n1 -2 3 0\n-2 0 0\n\n 0\nc end\n%\n0\n",
        "p cnf 3 2\n1 -2 3\n0\n-2\n0\n0",
        "p cnf 3 2 \n1 -2 3 0 -2 0 % 0",
    ] {
        assert_eq!(
            Problem::read_dimacs(&file(text)),
            Ok(three_variables()),
            "{text:?}"
        );
    }
}

#[test]
fn an_empty_clause_that_the_p_line_counts_is_a_clause() {
    for (text, clauses) in [
        ("p cnf 3 2\n-3 0\n0\n", vec![vec![-3], vec![]]),
        ("p cnf 3 2\n0\n-3 0\n0\n", vec![vec![], vec![-3]]),
        ("p cnf 3 2\n-3 0\n0\n%\n0\n", vec![vec![-3], vec![]]),
    ] {
        let expected = Problem::Sat(Sat::new(3, clauses).unwrap());
        assert_eq!(Problem::read_dimacs(&file(text)), Ok(expected), "{text:?}");
    }
}

#[test]
fn the_formula_of_a_proof_may_have_no_stray_zero() {
    let error = tilesat_cnf::dimacs::read("p cnf 1 1\n1 0\n0\n".as_bytes()).unwrap_err();
    assert!(error.to_string().contains("more clauses"), "{error}");
}

#[test]
fn sets_alone_have_their_elements_as_the_universe() {
    let expected = problem(json!({
        "universe": ["p", "#q", 1, "r", "s", "t"],
        "sets": [["p", "#q", 1], ["r", "s", "t"], ["#q", "r", "s"]],
    }));
    for text in [
        "p #q 1\nr s t\n#q r s\n",
        "# three sets\r\np,#q,1.0\r\n\r\nr,s,t\r\n#q,r,s",
        "S1: {p, #q, 1}\nS2: {r, s, t}\nS3: {#q, r, s}",
        "A = (p, #q, 1)\nB = (r, s, t)\nC = (#q, r, s)",
        "[\n  ('p', '#q', 1),\n  ('r', 's', 't'),\n  ('#q', 'r', 's'),\n]",
        r##"[["p", "#q", 1], ["r", "s", "t"], ["#q", "r", "s"]]"##,
        r##"{"sets": [["p", "#q", 1], ["r", "s", "t"], ["#q", "r", "s"]]}"##,
    ] {
        let read = Problem::read_x3c(&file(text));
        assert_eq!(read, Ok(expected.clone()), "{text:?}");
    }
}

#[test]
fn three_names_that_hold_every_set_are_the_elements() {
    let expected = problem(json!({"universe": ["p", "q", "r"], "sets": [["r", "q", "p"]]}));
    assert_eq!(Problem::read_x3c(&file("p q r\nr q p\n")), Ok(expected));
}

#[test]
fn typed_sets_read_as_their_json() {
    let expected = problem(
        json!({"universe": ["a", "#b", 1, "01", "e", "f"], "sets": [["#b", "a", 1], ["01", "e", "f"]]}),
    );
    for text in [
        "a #b 1 01 e f\n#b a 1\n01 e f",
        "| Knuth's comment\r\n# mine\r\n a\t#b 1 01 e f\r\n\r\n#b a 1\r\n| e f a\r\n# more\r\n01 e f\r\n",
        "a,#b,1.0,01,e,f\n\"#b\",a,1,,,\n,,,,,\n01,e,f,,,\n",
        "U = {a, #b, 1, 01, e, f}\nS1: {#b, a, 1}\nS2: {01, e, f}\n",
    ] {
        assert_eq!(
            Problem::read_x3c(&file(text)),
            Ok(expected.clone()),
            "{text:?}"
        );
    }
}

#[test]
fn bad_json_sets_name_their_fault() {
    let too_many = json!({"universe": Vec::from_iter(0..25_002), "sets": []}).to_string();
    for (text, expected) in [
        (
            r#"{"universe": [0, 1], "sets": []}"#,
            "in: the universe has 2 elements, which is not divisible by three",
        ),
        (
            r#"{"universe": [0, 1, 1.0], "sets": []}"#,
            "in: the universe lists 1 twice",
        ),
        (
            r#"{"universe": [0, 1, 2], "sets": [[0, 1, 2], [0, 1]]}"#,
            "in: set 2 has 2 elements",
        ),
        (
            r#"{"universe": [0, 1, 2], "sets": [[0, 1, 1]]}"#,
            "in: set 1 lists 1 twice",
        ),
        (
            r#"{"universe": [0, 1, 2], "sets": [[0, 1, "2"]]}"#,
            "in: set 1 holds \"2\", which is not in the universe",
        ),
        (
            "{\"universe\":\n[0, null, 2], \"sets\": []}",
            "an element is a number or a string, not null",
        ),
        (
            "{\"universe\": [],\n\"set\": []}",
            "in:2:5: unknown field `set`",
        ),
        (r#"{"universe": []}"#, "missing field `sets`"),
        ("[]", "neither a \"universe\" nor any set"),
        (&too_many, "100009 tiles, above the limit"),
    ] {
        let message = Problem::read_x3c(&file(text)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn bad_typed_sets_name_their_fault() {
    for (text, expected) in [
        ("p cnf 1 1", "in: expected JSON"),
        ("a b c\n| note\na b c a b\n", "in:3:1: set 1 has 5 elements"),
        (
            "U = {a, b, c}\nd e f\n",
            "in:2:1: set 1 holds \"d\", which is not in the universe",
        ),
        ("a b c\nd e f\nd e\n", "in:3:1: set 3 has 2 elements"),
        (
            "a b c\na b d\n",
            "read as a set, \"a b c\" too; then the universe has 4 elements",
        ),
        (
            "S1={a,b,c}\nS2={d,e,f}\n",
            "in:1:1: \"S1={a\" may be more than a name",
        ),
        ("a b c\n", "write it twice"),
        (
            "a b | c\na b c\n",
            "in:1:1: the items after | are secondary",
        ),
        (
            "My sets\na b c\na b c\n",
            "after the line \"My sets\", the universe has 2 elements",
        ),
    ] {
        let message = Problem::read_x3c(&file(text)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn bad_formulas_name_their_fault() {
    for (text, expected) in [
        ("p cnf 2 1\n1 0\n0\n2 0\n", "in:4: there are more clauses"),
        (
            "p cnf 2 2\n1 0 % a remark\n2 0\n",
            "in:2: expected a literal",
        ),
        ("p cnf 3 2\n1 -2\n3\n", "not ended by 0"),
        ("p cnf 1 1\n1 2 0\n", "in:2: "),
        ("p cnf 1 2\n1 0\n", "promises 2"),
        ("p cnf 100000 1\nnever read", "cells, above the limit"),
        ("p cnf 3 18446744073709551615\n", "cells, above the limit"),
    ] {
        let message = Problem::read_dimacs(&file(text)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn an_assignment_is_read_in_every_usual_form() {
    let read = |text: &str| three_variables().read_witness(&file(text));
    for text in [
        r#"{"assignment": [1, -2, 3]}"#,
        r#"{"assignment": [true, false, true]}"#,
        "[1, -2, 3]",
        "1 -2 3",
        "1, -2, 3, 0\n",
        "1\r\n\u{2212}2\r\n+3\r\n",
        "v 1 -2\nv 3 0\n",
        "c a solver\ns SATISFIABLE\nv 1 -2\nv 3 0\nc done\n",
        "SAT\n1 -2 3 0\n",
        "sat\n1 -2 3 \n",
    ] {
        assert_eq!(
            read(text),
            Ok(Witness::Assignment(vec![1, -2, 3])),
            "{text:?}"
        );
    }
    for text in [
        "",
        "1 0 1",
        "1 1 0",
        "[0, 1, 0]",
        "s UNSATISFIABLE\n",
        "RDLDRDLUL",
        r#"{"cover": []}"#,
        "[1, -2",
    ] {
        assert!(read(text).is_err(), "{text:?}");
    }
}

#[test]
fn a_cover_is_read_in_every_usual_form() {
    let six = problem(json!({"universe": [0, 1, 2, 3, 4, 5], "sets": []}));
    let read = |text: &str| six.read_witness(&file(text));
    for text in [
        r#"{"cover": [[0, 1, 2], [3, 4, 5]]}"#,
        "[[0, 1, 2], [3.0, 4.0, 5.0]]",
        "0 1 2\r\n\r\n3\t4\t5\r\n",
        "\"0\";\"1\";\"2\"\n\"3\";\"4\";\"5\"\n",
        "{0,1,2} {3,4,5}",
        "0.0,1.0,2.0\n3E+00,4,5",
        "[(0, 1, 2), (3, 4, 5)]",
    ] {
        assert_eq!(read(text), Ok(cover(&[[0, 1, 2], [3, 4, 5]])), "{text:?}");
    }
    for text in ["[0, 1]", "0 1 2 3 4 5", "0 1 9", r#"{"assignment": [1]}"#] {
        assert!(read(text).is_err(), "{text:?}");
    }
    assert!(
        read("0 1 2\n3 x 5")
            .unwrap_err()
            .to_string()
            .starts_with("in:2:3: \"x\" is not in the universe")
    );
    let ambiguous =
        problem(json!({"universe": [0, "0", 1], "sets": []})).read_witness(&file("0 0 1"));
    assert!(
        ambiguous
            .unwrap_err()
            .to_string()
            .contains("both a number and a string")
    );
}
