//! Circuits of three inputs against their truth tables.

use super::{Gates, Wire};
use crate::{Assignment, Cnf, Lit, Sink};

/// Checks, for all values of three inputs, that propagation alone gives the circuit's output its expected value.
fn check(build: impl Fn(&mut Gates, [Wire; 3]) -> Wire, expected: impl Fn([bool; 3]) -> bool) {
    let mut cnf = Cnf::default();
    let mut gates = Gates::default();
    let inputs = [cnf.fresh(), cnf.fresh(), cnf.fresh()];
    let wires = inputs.map(|lit| gates.input(lit));
    let output = build(&mut gates, wires);
    let output = gates.lit(&mut cnf, output).unwrap();

    for bits in triples(2) {
        let values = bits.map(|bit| bit == 1);
        let mut known: Vec<Lit> = inputs
            .iter()
            .zip(values)
            .map(|(lit, value)| lit.is(value))
            .collect();
        while let Some(unit) = cnf.clauses().find_map(|clause| unit_of(clause, &known)) {
            known.push(unit);
        }
        assert_eq!(known.len(), cnf.size().variables as usize);

        let model: Assignment = known.into_iter().collect();
        assert_eq!(cnf.first_false_clause(&model), None);
        assert_eq!(model.holds(output), expected(values));
    }
}

/// The literal that `clause` forces, unless it is known already.
fn unit_of(clause: &[Lit], known: &[Lit]) -> Option<Lit> {
    let open: Vec<Lit> = clause
        .iter()
        .copied()
        .filter(|&lit| !known.contains(&!lit))
        .collect();
    match open[..] {
        [unit] if !known.contains(&unit) => Some(unit),
        _ => None,
    }
}

/// All triples of numbers below `base`.
fn triples(base: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..base.pow(3)).map(move |code| [code % base, code / base % base, code / base / base])
}

/// Picks among the constants, the inputs and their negations, so that every folding rule is met.
fn pick<T: Copy + std::ops::Not<Output = T>>(
    picks: [usize; 3],
    never: T,
    [a, b, c]: [T; 3],
) -> [T; 3] {
    picks.map(|index| [never, !never, a, !a, b, !b, c, !c][index])
}

#[test]
fn folding_keeps_every_truth_table() {
    for picks in triples(8) {
        let wires = |inputs| pick(picks, Wire::FALSE, inputs);
        let values = |inputs| pick(picks, false, inputs);

        check(|gates, x| gates.and(wires(x)), |x| values(x) == [true; 3]);
        check(|gates, x| gates.or(wires(x)), |x| values(x) != [false; 3]);
        check(
            |gates, x| gates.xor(wires(x)[0], wires(x)[1]),
            |x| values(x)[0] != values(x)[1],
        );
        check(
            |gates, x| {
                let [condition, then, otherwise] = wires(x);
                gates.ite(condition, then, otherwise)
            },
            |x| {
                let [condition, then, otherwise] = values(x);
                if condition { then } else { otherwise }
            },
        );
        check(
            |gates, x| {
                let selectors = [x[0], gates.and([!x[0], x[1]]), gates.and([!x[0], !x[1]])];
                gates.select(selectors.into_iter().zip(wires(x)))
            },
            |x| match x {
                [true, _, _] => values(x)[0],
                [false, true, _] => values(x)[1],
                [false, false, _] => values(x)[2],
            },
        );
    }
}

#[test]
fn sums_compare_like_numbers() {
    for places in triples(3) {
        for bound in 0..15 {
            let circuit = |gates: &mut Gates, bits: [Wire; 3]| {
                let sum = gates.sum(bits.into_iter().zip(places).chain([(Wire::TRUE, 0)]));
                gates.at_least(&sum, bound)
            };
            let expected = |bits: [bool; 3]| {
                let terms = bits
                    .into_iter()
                    .zip(places)
                    .map(|(bit, place)| u128::from(bit) << place);
                1 + terms.sum::<u128>() >= bound
            };
            check(circuit, expected);
        }
    }
}

#[test]
fn equal_gates_are_shared_and_unused_ones_cost_nothing() {
    let mut cnf = Cnf::default();
    let mut gates = Gates::default();
    let a = gates.input(cnf.fresh());
    let b = gates.input(cnf.fresh());

    let both = gates.and([a, b]);
    assert_eq!(gates.or([!b, !a]), !both);

    let _unused = gates.xor(a, b);
    gates.clause(&mut cnf, [both]).unwrap();
    assert_eq!(cnf.size().variables, 3);
    assert_eq!(cnf.size().clauses, 4);
}
