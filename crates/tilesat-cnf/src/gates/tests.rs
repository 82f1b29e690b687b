use super::{Gates, Wire};
use crate::{Assignment, Cnf, Lit, Sink};

/// Checks, for all values of three inputs, that propagation alone gives the circuit's output its expected value.
fn check(build: impl Fn(&mut Gates, [Wire; 3]) -> Wire, expected: impl Fn([bool; 3]) -> bool) {
    let (mut cnf, mut gates) = (Cnf::default(), Gates::default());
    let inputs = [(); 3].map(|()| cnf.fresh());
    let wires = inputs.map(|lit| gates.input(lit));
    let output = build(&mut gates, wires);
    let output = gates.lit(&mut cnf, output).unwrap();
    for values in triples(2).map(|triple| triple.map(|value| value == 1)) {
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

fn unit_of(clause: &[Lit], known: &[Lit]) -> Option<Lit> {
    let open: Vec<Lit> = clause
        .iter()
        .copied()
        .filter(|&lit| !known.contains(&!lit))
        .collect();
    (open.len() == 1 && !known.contains(&open[0])).then(|| open[0])
}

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
            |gates, x| gates.ite(wires(x)[0], wires(x)[1], wires(x)[2]),
            |x| values(x)[if values(x)[0] { 1 } else { 2 }],
        );
        check(
            |gates, x| {
                let selectors = [x[0], gates.and([!x[0], x[1]]), gates.and([!x[0], !x[1]])];
                gates.select(selectors.into_iter().zip(wires(x)))
            },
            |x| values(x)[x[..2].iter().position(|&holds| holds).unwrap_or(2)],
        );
    }
}

#[test]
fn sums_compare_like_numbers() {
    for (places, bound) in triples(3).flat_map(|places| (0..15).map(move |bound| (places, bound))) {
        check(
            |gates, x| {
                let sum = gates.sum(x.into_iter().zip(places).chain([(Wire::TRUE, 0)]));
                gates.at_least(&sum, bound)
            },
            |x| {
                1 + x
                    .into_iter()
                    .zip(places)
                    .map(|(bit, place)| u128::from(bit) << place)
                    .sum::<u128>()
                    >= bound
            },
        );
    }
}

#[test]
fn equal_gates_are_shared_and_unused_ones_cost_nothing() {
    let (mut cnf, mut gates) = (Cnf::default(), Gates::default());
    let [a, b] = [(); 2].map(|()| gates.input(cnf.fresh()));
    let both = gates.and([a, b]);
    assert_eq!(gates.or([!b, !a]), !both);
    gates.xor(a, b);
    gates.clause(&mut cnf, [both]).unwrap();
    assert_eq!((cnf.size().variables, cnf.size().clauses), (3, 4));
}
