//! The cubes of a split.

use std::collections::{HashSet, VecDeque};

use tilesat_cnf::clausal::Propagator;
use tilesat_cnf::{Cnf, Lit};
use tilesat_runtime::Failure;
use tilesat_solve::{Session, split_into_cubes};

/// `count` cubes that cover `formula`, or as many as its variables allow. Unit propagation prunes the tree.
pub(super) fn covering(
    formula: &Cnf,
    choices: &[Vec<Lit>],
    count: usize,
    session: &Session,
) -> Result<Vec<Vec<Lit>>, Failure> {
    let mut propagator = Propagator::new(formula);
    let cubes = split_into_cubes(choices, count, |cube| {
        !session.stop.is_set() && propagator.refutes(cube.iter().copied())
    });
    session.check()?;
    let without_repeats = |mut cube: Vec<Lit>| {
        let mut seen = HashSet::new();
        cube.retain(|&lit| seen.insert(lit));
        cube
    };
    let mut cubes: VecDeque<_> = cubes
        .iter()
        .map(|cube| without_repeats(cube.literals()))
        .collect();
    // A formula too easy to need so many cubes gets them all the same, for the sake of scripts that count on it.
    let mut unsplittable = Vec::new();
    while cubes.len() + unsplittable.len() < count {
        let Some(cube) = cubes.pop_front() else { break };
        let is_free = |&lit: &Lit| !cube.contains(&lit) && !cube.contains(&!lit);
        match (1..=formula.size().variables)
            .map(Lit::positive)
            .find(is_free)
        {
            Some(free) => cubes.extend([free, !free].map(|lit| [&cube[..], &[lit]].concat())),
            None => unsplittable.push(cube),
        }
    }
    let mut cubes: Vec<_> = cubes.into_iter().chain(unsplittable).collect();
    cubes.sort();
    Ok(cubes)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;
    use tilesat_cnf::clausal::cubes_cover;
    use tilesat_cnf::{Assignment, Sink};

    use super::*;
    use tilesat_runtime::Stop;
    use tilesat_solve::Options;

    #[test]
    fn every_model_is_in_exactly_one_cube() {
        let (mut random, session) = (
            Pcg64::seed_from_u64(1),
            Session::new(Options::default(), Stop::default()),
        );
        for round in 0..500 {
            let mut lits = |count| {
                (0..count)
                    .map(|_| Lit::positive(random.random_range(1..=7)).is(random.random()))
                    .collect()
            };
            let choices: Vec<Vec<Lit>> = (0..3).map(|_| lits(round % 5)).collect();
            let mut formula = Cnf::with_variables(7);
            (0..round % 23).for_each(|index| formula.push_clause(&lits(2 + index % 2)));
            let cubes = covering(&formula, &choices, 1 + round % 8, &session).unwrap();
            assert!(cubes.len() == 1 + round % 8 || cubes.iter().all(|cube| cube.len() == 7));
            assert!(cubes_cover(&formula, &cubes), "{formula:?} {cubes:?}");
            for bits in 0..128 {
                let model: Assignment = (0..7)
                    .map(|index| Lit::positive(index + 1).is(bits >> index & 1 == 1))
                    .collect();
                let holding = cubes
                    .iter()
                    .filter(|cube| cube.iter().all(|&lit| model.holds(lit)))
                    .count();
                assert!(holding == 1 || formula.first_false_clause(&model).is_some());
            }
        }
    }
}
