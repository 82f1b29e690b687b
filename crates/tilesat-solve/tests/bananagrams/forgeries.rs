//! Each kind of certificate that search writes is invalid once any part of it is dropped, and when
//! it is passed off for a neighbour that has a solution.

use serde_json::{Value, json};
use tilesat_formats::Instance;
use tilesat_model::Puzzle;
use tilesat_proof::{Certification, Thesis};
use tilesat_solve::{HandSearch, Verdict, enumerate, solve};

use crate::certificates::session_for_search;
use crate::support::certificates::{Files, checked, written};

/// The keywords of the leaves of trees.
const LEAVES: [&str; 5] = ["stranded", "weigh", "apart", "final", "dead"];

fn puzzle_of(instance: &Value) -> Puzzle {
    Instance::from_json("test", &instance.to_string())
        .unwrap()
        .puzzle
}

/// The valid certificate of a `no` or an optimum that `search` writes, in the built-in list.
fn certificate(instance: &Value, search: HandSearch) -> Files {
    let thesis = match solve(&puzzle_of(instance), &session_for_search())
        .unwrap()
        .verdict
    {
        Verdict::Yes { solution, .. } => Thesis::Optimal(solution),
        _ => Thesis::No,
    };
    certificate_of(instance, &thesis, search)
}

fn certificate_of(instance: &Value, thesis: &Thesis, search: HandSearch) -> Files {
    let session = session_for_search();
    let files = written(&puzzle_of(instance), thesis, &search.into(), &session).unwrap();
    let certification = checked(&files);
    assert!(
        matches!(certification, Certification::Valid(_)),
        "{certification:?}"
    );
    files
}

fn text<'a>(files: &'a Files, name: &str) -> &'a str {
    let Some(bytes) = files.get(name) else {
        panic!("no {name} among {:?}", files.keys());
    };
    str::from_utf8(bytes).unwrap()
}

fn with_file(files: &Files, name: &str, contents: String) -> Files {
    assert_ne!(text(files, name), contents);
    let mut files = files.clone();
    files.insert(name.into(), contents.into());
    files
}

fn with_json(files: &Files, name: &str, change: impl FnOnce(&mut Value)) -> Files {
    let mut value: Value = serde_json::from_str(text(files, name)).unwrap();
    let before = value.clone();
    change(&mut value);
    assert_ne!(value, before);
    with_file(files, name, value.to_string())
}

/// The file with `count` lines from `first` replaced.
fn with_lines(files: &Files, name: &str, first: usize, count: usize, new: &[&str]) -> Files {
    let mut lines: Vec<&str> = text(files, name).lines().collect();
    lines.splice(first..first + count, new.iter().copied());
    with_file(files, name, lines.join("\n") + "\n")
}

/// The indices of a few lines that pass `keep`, spread over the file.
fn some_lines(files: &Files, name: &str, keep: impl Fn(&str) -> bool) -> Vec<usize> {
    let lines = text(files, name).lines().enumerate();
    let kept: Vec<usize> = lines
        .filter(|(_, line)| keep(line))
        .map(|(index, _)| index)
        .collect();
    assert!(!kept.is_empty(), "{name} has no such line");
    kept.iter()
        .copied()
        .step_by(kept.len().div_ceil(6))
        .collect()
}

#[track_caller]
fn assert_invalid(files: &Files, reason: &str) {
    match checked(files) {
        Certification::Invalid(given) => assert!(given.contains(reason), "{given}"),
        other => panic!("{other:?}"),
    }
}

/// Neither the files of `instance` nor new ones prove that `neighbour` has no solution.
fn assert_no_forgery(files: &Files, neighbour: &Value, search: HandSearch) {
    let puzzle = puzzle_of(neighbour);
    let session = session_for_search();
    assert!(matches!(
        solve(&puzzle, &session).unwrap().verdict,
        Verdict::Yes { .. }
    ));

    let forged = written(&puzzle, &Thesis::No, &search.into(), &session).unwrap();
    assert_invalid(&forged, "obeys every rule");

    let instance = text(&forged, "instance.json").to_owned();
    assert_invalid(&with_file(files, "instance.json", instance), "");
}

/// Takes a word of two letters out of the stored list.
fn without_a_word(files: &Files) -> Files {
    with_json(files, "instance.json", |instance| {
        let words = instance["words"].as_array_mut().unwrap();
        let short = words
            .iter()
            .position(|word| word.as_str().unwrap().len() == 2);
        words.remove(short.unwrap());
    })
}

/// No line of the tree may go, no case may go with its subtree, and no branch may pass for a leaf.
fn assert_tree_is_needed_whole(files: &Files, name: &str, case: &str, leaves: &[&str]) {
    for line in some_lines(files, name, |_| true) {
        assert_invalid(&with_lines(files, name, line, 1, &[]), name);
    }

    let lines: Vec<&str> = text(files, name).lines().collect();
    let is_leaf = |line: &str| LEAVES.contains(&line.split(' ').next().unwrap());
    let is_case_with_a_leaf = |pair: &[&str]| pair[0].starts_with(case) && is_leaf(pair[1]);
    let first = lines.windows(2).position(is_case_with_a_leaf).unwrap();
    assert_invalid(&with_lines(files, name, first, 2, &[]), "the case");

    let is_branch = |line: &str| line.starts_with("through") || line.starts_with("cell");
    let first = lines
        .iter()
        .position(|line| is_branch(line) || line.starts_with("weights"));
    let first = first.unwrap();
    for leaf in leaves {
        assert_invalid(
            &with_lines(files, name, first, 1, &[leaf]),
            &format!(":{}:", first + 1),
        );
    }
}

#[test]
fn the_least_area_needs_each_box_and_each_lemma() {
    let files = certificate(
        &json!({"tiles": "bdeikouvw", "minimize": "area"}),
        HandSearch::Filling,
    );
    let manifest: Value = serde_json::from_str(text(&files, "manifest.json")).unwrap();
    let formulas = manifest["formulas"].as_array().unwrap();
    assert!(formulas.len() >= 2, "{manifest}");

    for (index, formula) in formulas.iter().enumerate() {
        let without_box = with_json(&files, "manifest.json", |manifest| {
            manifest["formulas"].as_array_mut().unwrap().remove(index);
        });
        assert_invalid(&without_box, "no argument refutes it");

        let proof = format!("{}.lrat", formula["name"].as_str().unwrap());
        for lemma in some_lines(&files, &proof, |line| !line.contains('d')) {
            assert_invalid(&with_lines(&files, &proof, lemma, 1, &[]), &proof);
        }
    }
    assert_invalid(&without_a_word(&files), "is not the formula");
}

#[test]
fn a_box_is_not_forged() {
    let files = certificate(
        &json!({"tiles": "bdeikouvw", "box": [3, 3]}),
        HandSearch::Filling,
    );
    let neighbour = json!({"tiles": "bdeikouvw", "box": [4, 5], "distinct_words": true});
    assert_no_forgery(&files, &neighbour, HandSearch::Filling);
}

#[test]
fn each_filling_that_breaks_a_rule_must_be_listed() {
    let instance = json!({"tiles": "aemnot", "box": [2, 3], "require": ["to", "at", "on"]});
    let files = certificate(&instance, HandSearch::Filling);

    let shorter = with_lines(&files, "solution.fillings", 0, 1, &[]);
    assert_invalid(&shorter, "fillings");
    let recounted = with_json(&shorter, "manifest.json", |manifest| {
        let count = &mut manifest["formulas"][0]["fillings"];
        *count = json!(count.as_u64().unwrap() - 1);
    });
    assert_invalid(&recounted, "is not the formula");

    let without_rule = with_json(&files, "instance.json", |instance| {
        instance.as_object_mut().unwrap().remove("require");
    });
    assert_invalid(&without_rule, "obeys every rule");
}

#[test]
fn a_tree_of_runs_is_needed_whole() {
    let files = certificate(&json!({"tiles": "bcdgmnptaww"}), HandSearch::Outward);

    assert_tree_is_needed_whole(
        &files,
        "solution.tree",
        "word",
        &["stranded", "weigh 0", "final"],
    );
    assert_invalid(&without_a_word(&files), "solution.tree");
    assert_no_forgery(
        &files,
        &json!({"tiles": "bedgonptaww"}),
        HandSearch::Outward,
    );
}

#[test]
fn a_weighing_at_a_leaf_is_worked_out_again() {
    let files = certificate(&json!({"tiles": "bcdgmnptaw"}), HandSearch::Outward);
    let name = "solution.tree";

    for index in some_lines(&files, name, |line| line.starts_with("weigh")) {
        let line = text(&files, name).lines().nth(index).unwrap();
        let awkward = line.split(' ').nth(1).unwrap();
        for forged in [format!("weigh {awkward}"), "weigh 0 0 1".into()] {
            if forged != line {
                assert_invalid(
                    &with_lines(&files, name, index, 1, &[&forged]),
                    "no dead end",
                );
            }
        }
    }
}

#[test]
fn words_that_do_not_interlock_need_their_whole_tree() {
    let instance = json!({"interlock": ["milk", "kay", "ken"]});
    let files = certificate(&instance, HandSearch::Outward);

    assert_tree_is_needed_whole(&files, "solution.tree", "word", &["apart 1", "final"]);
    let neighbour = json!({"interlock": ["milk", "kay", "men"]});
    assert_no_forgery(&files, &neighbour, HandSearch::Outward);
}

#[test]
fn a_tree_of_cells_is_needed_whole() {
    let shape = "xxx/xxx/xxx";
    let files = certificate(
        &json!({"tiles": "bdeikoutw", "shape": shape}),
        HandSearch::Slots,
    );

    assert_tree_is_needed_whole(&files, "solution.tree", "letter", &["dead", "final"]);
    let neighbour = json!({"tiles": "aaeeprrtt", "shape": "xxx/x.x/xxx/x.."});
    assert_no_forgery(&files, &neighbour, HandSearch::Slots);
}

#[test]
fn a_tree_of_words_is_needed_whole() {
    let at_most =
        |words: u32| json!({"tiles": "aadelmnorrsuyyz", "minimize": "words", "at_most": words});
    let files = certificate(&at_most(2), HandSearch::Choosing);

    assert_tree_is_needed_whole(&files, "solution.tree", "word", &["dead"]);
    assert_invalid(
        &with_lines(&files, "solution.tree", 0, 1, &["[]"]),
        "is not listed",
    );
    assert_no_forgery(&files, &at_most(3), HandSearch::Choosing);
}

#[test]
fn a_count_needs_each_solution_once() {
    let instance = json!({"tiles": "fikox", "box": [3, 3]});
    let mut solutions = Vec::new();
    let mut keep = |solution| {
        solutions.push(solution);
        true
    };
    enumerate(&puzzle_of(&instance), &session_for_search(), &mut keep).unwrap();
    let count = solutions.len();
    assert!(count >= 2);

    for search in [HandSearch::Outward, HandSearch::Filling] {
        let files = certificate_of(&instance, &Thesis::Count(solutions.clone()), search);
        let name = "solutions.jsonl";
        let recounted = |files: &Files, count: usize| {
            with_json(files, "manifest.json", |manifest| {
                manifest["count"] = json!(count);
            })
        };

        let shorter = with_lines(&files, name, 0, 1, &[]);
        assert_invalid(&shorter, "not the manifest's count");
        assert_invalid(&recounted(&shorter, count - 1), "is no listed solution");

        let first = text(&files, name).lines().next().unwrap();
        let repeated = with_lines(&files, name, 0, 0, &[first]);
        assert_invalid(
            &recounted(&repeated, count + 1),
            "an earlier solution again",
        );

        let with_no_grid = with_lines(&files, name, 0, 0, &[r#"{"grid": "fikox"}"#]);
        assert_invalid(&recounted(&with_no_grid, count + 1), "line 1");
    }
}
