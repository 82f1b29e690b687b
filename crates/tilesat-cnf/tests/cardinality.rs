//! Cardinality constraints against truth tables.

use tilesat_cnf::{Cnf, Lit, Sink, Unary};

/// Whether the formula has a model that extends `given`, by splitting on the first open clause.
fn satisfiable(cnf: &Cnf, given: &mut Vec<Lit>) -> bool {
    let open = cnf
        .clauses()
        .filter(|clause| !clause.iter().any(|lit| given.contains(lit)));
    let left = open.map(|clause| {
        clause
            .iter()
            .copied()
            .filter(|&lit| !given.contains(&!lit))
            .collect::<Vec<_>>()
    });
    left.min_by_key(Vec::len).is_none_or(|options| {
        options.into_iter().any(|lit| {
            given.push(lit);
            let found = satisfiable(cnf, given);
            given.pop();
            found
        })
    })
}

/// Checks that `constrain` allows exactly the inputs whose number of true literals is `allowed`.
fn check(
    variables: usize,
    constrain: impl Fn(&mut dyn Sink, Vec<Lit>),
    allowed: impl Fn(usize) -> bool,
) {
    let mut cnf = Cnf::default();
    let inputs = (&mut cnf as &mut dyn Sink).fresh_many(variables);
    // Negated, repeated and constant literals count like any other.
    let odd = inputs
        .first()
        .map(|&first| [!first, first, Lit::TRUE, Lit::FALSE])
        .filter(|_| variables % 2 == 1);
    constrain(
        &mut cnf,
        inputs
            .iter()
            .copied()
            .chain(odd.into_iter().flatten())
            .collect(),
    );
    for values in 0..1usize << variables {
        let mut given = inputs
            .iter()
            .enumerate()
            .map(|(bit, lit)| lit.is(values >> bit & 1 == 1))
            .collect();
        let count = values.count_ones() as usize + if odd.is_some() { 2 } else { 0 };
        assert_eq!(
            satisfiable(&cnf, &mut given),
            allowed(count),
            "{variables} variables, values {values:b}"
        );
    }
}

#[test]
fn between_allows_exactly_its_range() {
    for (variables, low, high) in
        (0..6).flat_map(|n| (0..6).flat_map(move |low| (0..7).map(move |high| (n, low, high))))
    {
        check(
            variables,
            |sink, lits| sink.between(lits, low, high),
            |count| (low..=high).contains(&count),
        );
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
    for (variables, value, holds) in
        (0..6).flat_map(|n| (0..=3).flat_map(move |v| [(n, v, true), (n, v, false)]))
    {
        let constrain = |sink: &mut dyn Sink, lits: Vec<Lit>| {
            let digit = Unary::count(sink, lits, 3).at_least(value);
            sink.clause([digit.is(holds)]);
        };
        check(variables, constrain, |count| (count >= value) == holds);
    }
}
