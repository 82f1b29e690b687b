//! Whether cubes cover all cases.
//!
//! Cubes are read as paths in a tree of decisions. Once every cube is refuted, each inner node must fall in turn, from
//! the leaves up: its children are refuted, and a child that was pruned is one that unit propagation refutes.

use std::collections::BTreeSet;

use crate::{Cnf, Lit};

use super::Propagator;

/// The inner nodes of the tree, each after all that are below it. The last is the root, the empty cube.
pub fn closing_lemmas(cubes: &[Vec<Lit>]) -> impl Iterator<Item = &[Lit]> {
    let root: &[Lit] = &[];
    let mut inner_nodes = BTreeSet::from([root]);
    for cube in cubes {
        for length in 0..cube.len() {
            inner_nodes.insert(&cube[..length]);
        }
    }
    // A prefix sorts before all that extend it.
    inner_nodes.into_iter().rev()
}

/// Whether every model of `formula` satisfies one of `cubes`, as far as unit propagation along their tree can show.
pub fn cubes_cover(formula: &Cnf, cubes: &[Vec<Lit>]) -> bool {
    let negation = |cube: &[Lit]| cube.iter().rev().map(|&lit| !lit).collect::<Vec<_>>();
    let mut propagator = Propagator::new(formula);
    for cube in cubes {
        propagator.add(&negation(cube));
    }

    for node in closing_lemmas(cubes) {
        let lemma = negation(node);
        if !propagator.implies(&lemma) {
            return false;
        }
        propagator.add(&lemma);
    }
    true
}
