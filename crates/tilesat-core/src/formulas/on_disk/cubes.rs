//! The cubes of a split.
//!
//! The engine splits on the choices that the encoder suggests, and leaves out the branches that
//! unit propagation refutes. If that gives too few cubes, they are halved on arbitrary variables.

use std::collections::VecDeque;

use itertools::Itertools;
use tilesat_cnf::clausal::Propagator;
use tilesat_cnf::{Cnf, Lit};
use tilesat_runtime::Failure;
use tilesat_solve::{Session, split_into_cubes};

/// `count` cubes that cover `formula`, or as many as its variables allow, in sorted order.
pub(super) fn covering_cubes(
    formula: &Cnf,
    choices: &[Vec<Lit>],
    count: usize,
    session: &Session,
) -> Result<Vec<Vec<Lit>>, Failure> {
    let mut propagator = Propagator::new(formula);
    let leaves = split_into_cubes(choices, count, |cube| {
        !session.stop.is_set() && propagator.refutes(cube.iter().copied())
    });
    session.check()?;

    let mut cubes = VecDeque::new();
    for leaf in &leaves {
        cubes.push_back(leaf.literals().into_iter().unique().collect());
    }

    // A formula too easy to need so many cubes gets them all the same, as scripts count on that.
    let mut cubes = halve_until(count, cubes, formula.size().variables);
    cubes.sort();
    Ok(cubes)
}

/// Splits each cube in turn on its first free variable, until there are `count` cubes or no cube
/// has such a variable.
fn halve_until(count: usize, mut queue: VecDeque<Vec<Lit>>, variables: u32) -> Vec<Vec<Lit>> {
    let mut cubes = Vec::new();
    while queue.len() + cubes.len() < count
        && let Some(cube) = queue.pop_front()
    {
        let is_free = |&variable: &Lit| !cube.contains(&variable) && !cube.contains(&!variable);
        let Some(variable) = (1..=variables).map(Lit::positive).find(is_free) else {
            cubes.push(cube);
            continue;
        };

        for literal in [variable, !variable] {
            let mut half = cube.clone();
            half.push(literal);
            queue.push_back(half);
        }
    }

    cubes.extend(queue);
    cubes
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;
    use tilesat_cnf::clausal::cubes_cover;
    use tilesat_cnf::{Assignment, Sink};

    use super::*;
    use crate::Options;

    const VARIABLES: u32 = 7;

    fn random_literals(count: usize, rng: &mut Pcg64) -> Vec<Lit> {
        let mut literals = Vec::new();
        for _ in 0..count {
            let variable = Lit::positive(rng.random_range(1..=VARIABLES));
            literals.push(variable.is(rng.random()));
        }
        literals
    }

    /// The assignment in which variable `i + 1` has the value of bit `i`.
    fn assignment(bits: u32) -> Assignment {
        let literal = |index| Lit::positive(index + 1).is((bits >> index) & 1 == 1);
        (0..VARIABLES).map(literal).collect()
    }

    #[test]
    fn every_model_is_in_exactly_one_cube() {
        let mut rng = Pcg64::seed_from_u64(1);
        let session = Options::default().session();

        for round in 0..500 {
            // The periods are coprime, so that the sizes meet in many combinations.
            let choice_length = round % 5;
            let clause_count = round % 23;
            let cube_count = 1 + round % 8;

            let choices = [(); 3].map(|()| random_literals(choice_length, &mut rng));
            let mut formula = Cnf::with_variables(VARIABLES);
            for index in 0..clause_count {
                formula.push_clause(&random_literals(2 + index % 2, &mut rng));
            }

            let cubes = covering_cubes(&formula, &choices, cube_count, &session).unwrap();

            let is_fully_split = cubes.iter().all(|cube| cube.len() == VARIABLES as usize);
            assert!(cubes.len() == cube_count || is_fully_split);
            assert!(cubes_cover(&formula, &cubes), "{formula:?} {cubes:?}");

            for model in (0..1 << VARIABLES).map(assignment) {
                if formula.first_false_clause(&model).is_none() {
                    let holds = |cube: &&Vec<Lit>| cube.iter().all(|&lit| model.holds(lit));
                    assert_eq!(cubes.iter().filter(holds).count(), 1);
                }
            }
        }
    }
}
