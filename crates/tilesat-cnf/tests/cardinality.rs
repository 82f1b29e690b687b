//! Cardinality constraints against truth tables.

use tilesat_cnf::{Cnf, Lit, Sink, Unary};

/// Whether the formula has a model that extends `given`, by splitting on the shortest open clause.
fn satisfiable(cnf: &Cnf, given: &mut Vec<Lit>) -> bool {
    let unassigned = |clause: &[Lit]| -> Vec<Lit> {
        clause
            .iter()
            .copied()
            .filter(|&lit| !given.contains(&!lit))
            .collect()
    };
    let shortest_open_clause = cnf
        .clauses()
        .filter(|clause| !clause.iter().any(|lit| given.contains(lit)))
        .map(unassigned)
        .min_by_key(Vec::len);
    let Some(options) = shortest_open_clause else {
        return true;
    };

    for lit in options {
        given.push(lit);
        let found = satisfiable(cnf, given);
        given.pop();
        if found {
            return true;
        }
    }
    false
}

/// Checks that `constrain` allows exactly the inputs whose number of true literals is `allowed`.
fn check(
    variables: usize,
    constrain: impl Fn(&mut dyn Sink, Vec<Lit>),
    allowed: impl Fn(usize) -> bool,
) {
    let mut cnf = Cnf::default();
    let sink: &mut dyn Sink = &mut cnf;
    let inputs = sink.fresh_many(variables);

    // Negated, repeated and constant literals count like any other.
    let mut lits = inputs.clone();
    let mut always_true = 0;
    if variables % 2 == 1 {
        lits.extend([!inputs[0], inputs[0], Lit::TRUE, Lit::FALSE]);
        always_true = 2;
    }
    constrain(sink, lits);

    for values in 0..1usize << variables {
        let mut given = Vec::new();
        for (bit, lit) in inputs.iter().enumerate() {
            given.push(lit.is((values >> bit) & 1 == 1));
        }
        let count = values.count_ones() as usize + always_true;
        assert_eq!(
            satisfiable(&cnf, &mut given),
            allowed(count),
            "{variables} variables, values {values:b}"
        );
    }
}

#[test]
fn between_allows_exactly_its_range() {
    for variables in 0..6 {
        for low in 0..6 {
            for high in 0..7 {
                check(
                    variables,
                    |sink, lits| sink.between(lits, low, high),
                    |count| (low..=high).contains(&count),
                );
            }
        }
    }
}

#[test]
fn at_most_one_holds_across_its_groups() {
    for variables in [0, 2, 6, 8, 10] {
        check(
            variables,
            |sink, lits| sink.at_most_one(lits),
            |count| count <= 1,
        );
        check(
            variables,
            |sink, lits| sink.exactly_one(lits),
            |count| count == 1,
        );
    }
}

#[test]
fn the_digits_of_a_count_are_exact_up_to_its_cap() {
    const CAP: usize = 3;
    for variables in 0..6 {
        for value in 0..=CAP {
            for holds in [true, false] {
                let constrain = |sink: &mut dyn Sink, lits: Vec<Lit>| {
                    let digit = Unary::count(sink, lits, CAP).at_least(value);
                    sink.clause([digit.is(holds)]);
                };
                check(variables, constrain, |count| (count >= value) == holds);
            }
        }
    }
}
