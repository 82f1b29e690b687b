//! Random problems of the two reductions.
//!
//! One that must have a solution is drawn around a planted one. One that must have none is drawn until
//! the solver refutes it.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use rand::seq::index::sample;
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use tilesat_cnf::{Branching, Lit, Sink};
use tilesat_solve::SessionSolver;

use super::sampling::{MAX_ATTEMPTS, refuse};
use crate::{Options, Result};

/// The most elements, sets, variables or clauses.
const LARGEST: usize = 10_000;

/// Three distinct elements, or the literals of three distinct variables, in order.
type Triple = [i32; 3];

/// An exact cover problem as JSON, with a cover or with none as `solvable` asks. Every element is in some set.
///
/// ```
/// let problem = tilesat::generate::x3c(6, 5, Some(true), &tilesat::Options::default().seed(3))?;
/// assert!(tilesat::reductions::reduce_x3c(&problem).is_ok());
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn x3c(
    elements: usize,
    sets: usize,
    solvable: Option<bool>,
    options: &Options,
) -> Result<String> {
    if !elements.is_multiple_of(3) || !(3..=LARGEST).contains(&elements) {
        return refuse(format!(
            "the elements must be a multiple of 3, from 3 to {LARGEST}"
        ));
    }
    let most = triples_among(elements).min(LARGEST);
    if !(elements / 3..=most).contains(&sets) {
        return refuse(format!(
            "{elements} elements take from {} to {most} sets",
            elements / 3
        ));
    }

    let draw = |rng: &mut Pcg64Mcg| {
        let mut order = (1..=elements as i32).collect_vec();
        order.shuffle(rng);

        let mut drawn = BTreeSet::new();
        if solvable == Some(true) {
            drawn.extend(
                order
                    .into_iter()
                    .tuples()
                    .map(|(a, b, c)| sorted([a, b, c])),
            );
        }
        while drawn.len() < sets {
            drawn.insert(random_triple(elements, rng));
        }
        (drawn.iter().flatten().unique().count() == elements).then_some(drawn)
    };

    // Each element is in exactly one chosen set.
    let encode = |drawn: &BTreeSet<Triple>, sink: &mut dyn Sink| {
        let chosen = sink.fresh_many(sets);
        let uses = drawn
            .iter()
            .zip(chosen)
            .flat_map(|(set, lit)| set.map(|element| (element, lit)));
        for (_, lits) in uses
            .into_group_map()
            .into_iter()
            .sorted_by_key(|(element, _)| *element)
        {
            sink.exactly_one(lits);
        }
    };

    let drawn = accepted(
        draw,
        encode,
        solvable,
        "try another number of sets",
        options,
    )?;
    Ok(format!(
        "{}\n",
        json!({"universe": (1..=elements).collect_vec(), "sets": drawn})
    ))
}

/// A formula in DIMACS, with a model or with none as `solvable` asks. Each clause has three distinct variables.
pub fn three_sat(
    variables: usize,
    clauses: usize,
    solvable: Option<bool>,
    options: &Options,
) -> Result<String> {
    if !(3..=LARGEST).contains(&variables) {
        return refuse(format!("the variables must be from 3 to {LARGEST}"));
    }
    // Of the eight clauses over three variables, a model breaks one.
    let signs = if solvable == Some(true) { 7 } else { 8 };
    let most = (signs * triples_among(variables)).min(LARGEST);
    let fewest = if solvable == Some(false) { 8 } else { 1 };
    if !(fewest..=most).contains(&clauses) {
        return refuse(format!(
            "such a formula of {variables} variables has from {fewest} to {most} clauses"
        ));
    }

    let draw = |rng: &mut Pcg64Mcg| {
        let planted = (0..=variables).map(|_| rng.random()).collect::<Vec<bool>>();
        let is_true = |literal: &i32| planted[literal.unsigned_abs() as usize] == (*literal > 0);

        let mut drawn = BTreeSet::new();
        while drawn.len() < clauses {
            let clause = random_triple(variables, rng)
                .map(|variable| if rng.random() { variable } else { -variable });
            if solvable != Some(true) || clause.iter().any(is_true) {
                drawn.insert(clause);
            }
        }
        Some(drawn)
    };

    let encode = |drawn: &BTreeSet<Triple>, sink: &mut dyn Sink| {
        sink.fresh_many(variables);
        for clause in drawn {
            sink.clause(
                clause
                    .iter()
                    .filter_map(|&literal| Lit::from_dimacs(literal.into())),
            );
        }
    };

    let drawn = accepted(draw, encode, solvable, "try more clauses", options)?;
    let lines = drawn.iter().map(|[a, b, c]| format!("{a} {b} {c} 0\n"));
    Ok(format!("p cnf {variables} {clauses}\n{}", lines.format("")))
}

/// The first problem that is drawn, or if it must have no solution, the first whose formula has no model.
fn accepted(
    draw: impl Fn(&mut Pcg64Mcg) -> Option<BTreeSet<Triple>>,
    encode: impl Fn(&BTreeSet<Triple>, &mut dyn Sink),
    solvable: Option<bool>,
    advice: &str,
    options: &Options,
) -> Result<BTreeSet<Triple>> {
    let session = options.session();
    let mut rng = Pcg64Mcg::seed_from_u64(session.options.seed);

    for _ in 0..MAX_ATTEMPTS {
        session.check()?;
        let Some(drawn) = draw(&mut rng) else {
            continue;
        };
        if solvable != Some(false) {
            return Ok(drawn);
        }

        let mut solver = SessionSolver::new(&session, Branching::Default);
        encode(&drawn, &mut solver);
        if solver.model(&[])?.is_none() {
            return Ok(drawn);
        }
    }
    refuse(format!(
        "none of {MAX_ATTEMPTS} random problems meets the request; {advice}"
    ))
}

fn triples_among(count: usize) -> usize {
    count.saturating_mul(count - 1).saturating_mul(count - 2) / 6
}

/// Three numbers from 1 to `count`.
fn random_triple(count: usize, rng: &mut Pcg64Mcg) -> Triple {
    let drawn = sample(rng, count, 3);
    sorted(std::array::from_fn(|place| drawn.index(place) as i32 + 1))
}

fn sorted(mut triple: Triple) -> Triple {
    triple.sort_unstable();
    triple
}
