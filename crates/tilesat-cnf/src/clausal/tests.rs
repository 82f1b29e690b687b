//! The checkers and the writers, on proofs that are spelt out and on random steps.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Seek;

use crate::{Assignment, Lit, Sink, Size, dimacs};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

/// All four clauses over two variables, which is unsatisfiable.
const ALL_FOUR: &str = "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n";

fn formula(text: &str) -> Cnf {
    dimacs::read(text.as_bytes()).unwrap()
}

/// The number of lemmas, or the message.
fn check(text: &str, proof: &[u8]) -> Result<u64, String> {
    check_proof(&formula(text), proof, &|| false).map_err(|error| error.to_string())
}

fn lits(numbers: &[i64]) -> Vec<Lit> {
    numbers
        .iter()
        .map(|&number| Lit::from_dimacs(number).unwrap())
        .collect()
}

#[test]
fn all_four_forms_are_accepted_and_no_part_of_them() {
    let text_drat: &[u8] = b"c note\n2 0\r\nd 2 -1 0\n0";
    let binary_drat = b"a\x04\0d\x04\x03\0a\0";
    let text_lrat = b"5 2 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0";
    let binary_lrat = b"a\x0a\x04\0\x02\x04\0d\x02\x04\0a\x0c\0\x0a\x06\x08\0";

    for proof in [text_drat, binary_drat, text_lrat, binary_lrat] {
        assert_eq!(check(ALL_FOUR, proof), Ok(2), "{proof:?}");
        for length in 0..proof.len() {
            let outcome = check(ALL_FOUR, &proof[..length]);
            assert!(outcome.is_err(), "{proof:?} {length}");
        }
    }
}

#[test]
fn steps_may_share_lines_or_span_them() {
    for proof in [
        "2 0 d 2 -1 0 0",
        "5 2 0 1 2 0 5 d 1 2 0 6 0 5 3 4 0",
        "4 d 0 5 2 0 1 2 0 6 0 5 3 4 0",
    ] {
        for gap in [" ", "\n", "\r\nc note\n\t"] {
            assert_eq!(
                check(ALL_FOUR, proof.replace(' ', gap).as_bytes()),
                Ok(2),
                "{proof:?} {gap:?}"
            );
        }
    }
    assert_eq!(check("p cnf 1 2\n1 0\n-1 0\n", b"0\nd -1 0\n"), Ok(1));

    // These start as LRAT does, with a number above that of the clauses.
    for (proof, lemmas) in [
        ("9 1 0 2 0 0", 3),
        ("9 0 2 0 0", 3),
        ("9 0 2 0 8 0 d 8 0 0", 4),
    ] {
        assert_eq!(check(ALL_FOUR, proof.as_bytes()), Ok(lemmas), "{proof:?}");
    }

    for proof in ["d 1 2 0 2 0 0", "2\n0 0 0"] {
        assert!(
            check("p cnf 2 3\n1 2 0\n-1 2 0\n1 -2 0\n", proof.as_bytes()).is_err(),
            "{proof:?}"
        );
    }
}

#[test]
fn a_formula_with_the_empty_clause_needs_no_steps() {
    let refuted = "p cnf 2 3\n1 0\n-1 2 0\n0\n";
    for (proof, lemmas) in [
        (&b""[..], 0),
        (b"4 2 0 1 2 0\n4 d 2 0\n", 1),
        (b"d\x04\0", 0),
        (b"0\n", 1),
    ] {
        assert_eq!(check(refuted, proof), Ok(lemmas), "{proof:?}");
    }
    assert!(
        check(refuted, b"4 -2 0 1 0\n")
            .unwrap_err()
            .contains("does not follow")
    );
}

#[test]
fn the_first_step_of_binary_lrat_may_be_of_any_length() {
    let long_deletion = [&b"d"[..], &b"\x90\x03".repeat(1 << 20), b"\0"].concat();
    let lemma = |repeats| [&b"a\x0a"[..], &b"\x04".repeat(repeats), b"\0\x02\x04\0"].concat();
    let sound_end = b"a\x0c\0\x0a\x06\x08\0";
    let end_without_last_hint = b"a\x0c\0\x0a\x06\0";

    for start in [[long_deletion, lemma(1)].concat(), lemma(2 << 20)] {
        let sound = [&start[..], sound_end].concat();
        assert_eq!(check(ALL_FOUR, &sound), Ok(2));

        let unsound = [&start[..], end_without_last_hint].concat();
        assert!(check(ALL_FOUR, &unsound).unwrap_err().contains("its hints"));
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (proof, message) in [
        (&b"0\n"[..], "line 1: the lemma does not follow"),
        (b"2 0\n", "the proof ends without the empty clause"),
        (b"d 1 2 0\n\n2 0\n0\n", "line 3: the lemma does not follow"),
        (b"2 x 0\n", "line 1: expected a number"),
        (b"9999999999 0\n", "line 1: 9999999999 is not a literal"),
        (b"o 1 1 2 0\n", "line 1: this is a FRAT proof"),
        (b"a\x04\0a\x01\0", "step 2: a number is out of range"),
        (b"5 2 0 1 0\n", "line 1: the lemma does not follow"),
        (b"5 0 1 2 0\n", "line 1: the hint 1 is not a unit"),
        (b"4 d 2 0\n5 2 0 1 2 0\n", "line 2: there is no clause 2"),
    ] {
        let error = check(ALL_FOUR, proof).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn new_variables_may_be_defined_however_high() {
    let drat = b"2000000000 -1 0\n-2000000000 1 0\n2000000000 0\n0\n";
    assert_eq!(check(ALL_FOUR, drat), Ok(4));

    let lrat = b"5 9 -1 0 0\n6 -9 1 0 -5 0\n7 2 0 1 2 0\n8 0 7 3 4 0\n";
    assert_eq!(check(ALL_FOUR, lrat), Ok(4));
}

#[test]
fn deleting_a_reason_does_not_free_its_literal() {
    assert!(check("p cnf 2 2\n1 0\n-1 2 0\n", b"d -1 2 0\n-2 0\n0\n").is_err());
    assert!(check("p cnf 1 1\n1 0\n", b"d 1 0\n-1 0\n0\n").is_err());
}

fn random_clause(random: &mut Pcg64, variables: u32, length: usize) -> Vec<Lit> {
    (0..length)
        .map(|_| Lit::positive(random.random_range(1..=variables)).is(random.random()))
        .collect()
}

/// Unit propagation that scans all clauses for each unit.
fn naive_refutes(clauses: &[Vec<Lit>], cube: &[Lit]) -> bool {
    let mut known = cube.to_vec();
    loop {
        let not_false = |clause: &Vec<Lit>| -> BTreeSet<Lit> {
            clause
                .iter()
                .copied()
                .filter(|&lit| !known.contains(&!lit))
                .collect()
        };
        let is_contradictory = known.iter().any(|&lit| known.contains(&!lit));
        let has_false_clause = clauses.iter().any(|clause| not_false(clause).is_empty());
        if is_contradictory || has_false_clause {
            return true;
        }

        let mut units = clauses
            .iter()
            .map(not_false)
            .filter(|lits| lits.len() == 1)
            .flatten();
        let Some(new_unit) = units.find(|lit| !known.contains(lit)) else {
            return false;
        };
        known.push(new_unit);
    }
}

#[test]
fn propagation_agrees_with_a_naive_loop() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let mut propagator = Propagator::new(&Cnf::default());
        let mut clauses = Vec::new();
        let mut cube = Vec::new();
        for _ in 0..40 {
            let length = random.random_range(2..=4);
            clauses.push(random_clause(&mut random, 10, length));
            propagator.add(clauses.last().unwrap());
            cube.truncate(random.random_range(0..4));
            cube.extend(random_clause(&mut random, 10, 1));

            // Asking often enough leaves the assumptions on the trail for the next clause to meet.
            let expected = naive_refutes(&clauses, &cube);
            let repeats = [1, 20][random.random_range(0..2)];
            for _ in 0..repeats {
                assert_eq!(
                    propagator.refutes(cube.clone()),
                    expected,
                    "{clauses:?} {cube:?}"
                );
            }
        }
    }
}

#[test]
fn compaction_keeps_the_live_clauses() {
    let mut propagator = Propagator::new(&formula("p cnf 4 2\n-1 2 0\n-1 -2 3 0\n"));
    for _ in 0..5000 {
        propagator.add(&lits(&[-1, -3, 4]));
        propagator.remove(&lits(&[4, -3, -1]));
    }
    assert!(propagator.implies(&lits(&[-1, 3])));
    assert!(!propagator.implies(&lits(&[-1, 4])));
}

/// Applies random steps, keeping those that the checker allows. It must never come to allow the empty clause.
#[test]
fn no_steps_refute_a_satisfiable_formula() {
    let mut random = Pcg64::seed_from_u64(2);
    let mut accepted = 0;
    for _ in 0..2000 {
        let model: Assignment = (1..=4)
            .map(|variable| Lit::positive(variable).is(random.random()))
            .collect();
        let mut formula = Cnf::with_variables(4);
        let mut clauses: Vec<_> = (0..8)
            .map(|index| random_clause(&mut random, 4, 1 + index % 3))
            .collect();
        clauses.retain(|clause| clause.iter().any(|&lit| model.holds(lit)));
        for clause in &clauses {
            formula.push_clause(clause);
        }

        let mut drat = drat::Drat::new(&formula);
        for _ in 0..60 {
            let deletes = !clauses.is_empty() && random.random();
            let length = random.random_range(0..3);
            let clause = if deletes {
                clauses.swap_remove(random.random_range(0..clauses.len()))
            } else {
                random_clause(&mut random, 5, length)
            };
            let step = Step {
                deletes,
                clause,
                ..Step::default()
            };
            if drat.apply(&step).is_ok() && !deletes {
                assert!(!step.is_empty_clause(), "{formula:?}");
                clauses.push(step.clause);
                accepted += 1;
            }
        }
    }
    assert!(accepted > 10_000);
}

#[test]
fn lrat_needs_every_partner_of_a_rat_lemma() {
    let satisfiable = "p cnf 3 3\n1 2 0\n1 3 0\n2 0\n";

    let one_missing = check(satisfiable, b"4 -1 0 -1 3 0\n").unwrap_err();
    assert_eq!(
        one_missing,
        "line 1: the lemma does not follow from its hints"
    );

    let one_named_twice = check(satisfiable, b"4 -1 0 -1 3 -1 3 0\n").unwrap_err();
    assert!(one_named_twice.starts_with("line 1"));

    let other_deleted = check(satisfiable, b"3 d 2 0\n4 -1 0 -1 3 0\n").unwrap_err();
    assert!(other_deleted.starts_with("the proof ends"));
}

#[test]
fn proofs_of_cubes_join_into_one() {
    let text = "p cnf 3 8\n1 2 3 0\n1 2 -3 0\n1 -2 3 0\n1 -2 -3 0\n-1 2 3 0\n-1 2 -3 0\n-1 -2 3 0\n-1 -2 -3 0\n";
    let size = Size {
        variables: 3,
        clauses: 9,
    };
    let mut file: File = tempfile::tempfile().unwrap();
    let mut writer = DratWriter::new(file.try_clone().unwrap());

    let drat: &[u8] = b"2 0\nd 1 2 3 0\nd 2 0\n0\n";
    let lrat: &[u8] = b"10 2 0 9 1 2 0\n11 0 9 10 3 4 0\n";
    writer.append(drat, size, &lits(&[1]), &|| false).unwrap();
    writer.append(lrat, size, &lits(&[-1]), &|| false).unwrap();
    writer.finish().unwrap();

    file.rewind().unwrap();
    assert_eq!(check_proof(&formula(text), file, &|| false).unwrap(), 5);
}

#[test]
fn a_missing_cube_breaks_the_cover_unless_propagation_refutes_it() {
    let cubes = [lits(&[1]), lits(&[-1, 2]), lits(&[-1, -2])];
    assert!(cubes_cover(&Cnf::with_variables(2), &cubes));
    assert!(!cubes_cover(&Cnf::with_variables(2), &cubes[..2]));
    assert!(!cubes_cover(&Cnf::with_variables(2), &cubes[1..]));
    assert!(!cubes_cover(&Cnf::with_variables(2), &[]));
    assert!(cubes_cover(
        &formula("p cnf 3 2\n1 2 3 0\n1 2 -3 0\n"),
        &cubes[..2]
    ));
}
