//! Each way of proving, with every pair of rules, against brute force: what is true gets a valid
//! certificate, and what is false gets none.

use std::collections::BTreeSet;

use rand::prelude::*;
use tilesat_model::{Hand, Puzzle};
use tilesat_proof::{Certification, Manifest, Thesis, TreeKind};
use tilesat_solve::{EngineOptions, HandSearch, ProofHint, Session, Tuning, enumerate};
use tilesat_verify::Verified;

use crate::hands::puzzle;
use crate::support::certificates::{Files, can_be_stored, checked, is_certified, written};
use crate::support::session;
use crate::{oracle, rule_pairs};

/// With no hint, the solver proves it.
const HINTS: [ProofHint; 5] = [
    ProofHint::None,
    ProofHint::Searched(HandSearch::Filling),
    ProofHint::Searched(HandSearch::Slots),
    ProofHint::Searched(HandSearch::Choosing),
    ProofHint::Searched(HandSearch::Outward),
];

/// The solver gets no head start, and search forgets what it has seen almost at once.
pub fn session_for_search() -> Session {
    let tuning = Tuning {
        proof_head_start: 0,
        search_memory: 2_000,
        ..Tuning::default()
    };
    session(EngineOptions {
        tuning: tuning.into(),
        ..EngineOptions::default()
    })
}

/// The solutions that count, as the engine lists them. Brute force must find as many.
fn solutions(hand: &Hand, session: &Session) -> Vec<Verified> {
    let mut solutions = Vec::new();
    let mut keep = |solution| {
        solutions.push(solution);
        true
    };
    enumerate(&puzzle(hand), session, &mut keep)
        .unwrap_or_else(|error| panic!("{error}: {hand:?}"));

    assert_eq!(solutions.len(), oracle::solutions_to_list(hand).len());
    solutions
}

fn thesis_of(solutions: Vec<Verified>) -> Thesis {
    if solutions.is_empty() {
        Thesis::No
    } else {
        Thesis::Count(solutions)
    }
}

/// The kinds of proof that a certificate holds.
fn kinds_of_proof(files: &Files) -> Vec<String> {
    let manifest = Manifest::read(files).unwrap();
    let trees = manifest.trees.values().map(|kind| format!("{kind:?}"));
    let mut kinds: Vec<String> = trees.collect();

    for formula in manifest.formulas {
        kinds.push(formula.encoding.name);
        kinds.extend(formula.fillings.map(|_| "fillings".into()));
    }
    if !manifest.by_boxes.is_empty() {
        kinds.push("boxes".into());
    }
    kinds
}

#[test]
fn only_what_is_true_is_certified() {
    const STREAM: u64 = 45;
    const HANDS_EACH: u64 = 2;

    let session = session_for_search();
    let mut kinds = BTreeSet::new();

    for mut case in rule_pairs::cases(STREAM, HANDS_EACH) {
        if case.hand.minimize.is_some() && case.rng.random_bool(0.3) {
            case.hand.at_most = None;
        }
        let puzzle = puzzle(&case.hand);
        if !can_be_stored(&puzzle) {
            continue;
        }
        let solutions = solutions(&case.hand, &session);

        let mut all_but_one = solutions.clone();
        if !solutions.is_empty() {
            all_but_one.swap_remove(case.rng.random_range(0..solutions.len()));
        }
        let false_thesis = (!solutions.is_empty()).then(|| thesis_of(all_but_one));
        let thesis = thesis_of(solutions);

        for hint in &HINTS {
            let context = format!(
                "{hint:?}, at_most {:?}; {}",
                case.hand.at_most, case.context
            );
            let files = written(&puzzle, &thesis, hint, &session).expect(&context);
            let certification = checked(&files);
            assert!(
                matches!(certification, Certification::Valid(_)),
                "{certification:?}; {context}"
            );
            kinds.extend(kinds_of_proof(&files));

            if let Some(false_thesis) = &false_thesis {
                assert!(
                    !is_certified(&puzzle, false_thesis, hint, &session),
                    "{context}"
                );
            }
        }
    }

    for kind in [TreeKind::Runs, TreeKind::Cells, TreeKind::Words] {
        assert!(kinds.contains(&format!("{kind:?}")), "{kinds:?}");
    }
    for kind in [
        "boxes",
        "fillings",
        "bananagrams-filling",
        "bananagrams-links",
    ] {
        assert!(kinds.contains(kind), "{kinds:?}");
    }
}

/// A solution of each puzzle fits one of its boxes, by brute force.
#[test]
fn the_largest_boxes_cover_an_area() {
    const STREAM: u64 = 46;
    const HANDS_EACH: u64 = 10;

    let mut split_hands = 0;
    for case in rule_pairs::cases(STREAM, HANDS_EACH) {
        let Some(boxes) = tilesat_proof::largest_boxes(&case.hand) else {
            continue;
        };
        split_hands += 1;

        let grids_of = |hand: &Hand| oracle::solutions(hand).into_keys();
        let in_boxes: BTreeSet<_> = boxes.iter().flat_map(grids_of).collect();
        assert_eq!(in_boxes, grids_of(&case.hand).collect(), "{}", case.context);
    }
    assert!(split_hands > 20);
}

/// Each encoding alone gives the verdict, the optimum and the count of brute force, or gives up.
#[test]
fn a_run_that_is_kept_to_one_encoding_agrees_with_brute_force() {
    const STREAM: u64 = 47;
    const HANDS_EACH: u64 = 2;

    for mut case in rule_pairs::cases(STREAM, HANDS_EACH) {
        if case.hand.minimize.is_some() && case.rng.random() {
            case.hand.at_most = None;
        }
        let expected = oracle::solutions_to_list(&case.hand).len() as u64;

        for name in ["cells", "lines", "named-lines", "links"] {
            let session = session(EngineOptions {
                encoding: Some(name.into()),
                ..EngineOptions::default()
            });
            let context = format!("{name}, at_most {:?}; {}", case.hand.at_most, case.context);

            let puzzle = Puzzle::Bananagrams(case.hand.clone());
            let listed = enumerate(&puzzle, &session, &mut |_| true);
            if name == "links"
                && matches!(listed, Err(tilesat_runtime::Failure::Unsuitable(_)))
                && case.hand.has_frame()
            {
                continue;
            }
            let (result, count) = listed.expect(&context);
            assert!(!result.lookahead, "{context}");

            // Links know nothing of positions.
            if count.exact || name != "links" {
                assert_eq!(
                    (count.solutions, count.exact),
                    (expected, true),
                    "{context}"
                );
            }
        }
    }
}
