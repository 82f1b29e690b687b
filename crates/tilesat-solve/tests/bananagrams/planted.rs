//! Random grids whose own runs are the word list: solvable by construction, and beyond brute force.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IteratorRandom;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Grid, Hand, Tile, Word, WordList};
use tilesat_prepare::bananagrams::{Problem, neighbours};
use tilesat_search::bananagrams::{Exhaustive, Outcome, Words};
use tilesat_solve::Solver;

use crate::random;

fn planted(rng: &mut impl Rng) -> Hand {
    let (size, letters, density) = (
        rng.random_range(6..16),
        rng.random_range(4..16),
        rng.random_range(0.0..1.0),
    );
    let mut grid = Grid::default();
    while grid.tiles.len() < size {
        let cell = grid
            .tiles
            .keys()
            .flat_map(|&cell| neighbours(cell))
            .choose(rng)
            .unwrap_or((0, 0));
        let touching = neighbours(cell)
            .iter()
            .filter(|cell| grid.tiles.contains_key(cell))
            .count();
        if touching <= 1 || rng.random_bool(density) {
            // The lesser of two draws, so that some letters are common.
            let letter = b'a'
                + rng
                    .random_range(0..letters)
                    .min(rng.random_range(0..letters));
            grid.tiles.insert(cell, Tile::new(char::from(letter)));
        }
    }
    let words = tilesat_verify::runs(&grid)
        .into_iter()
        .map(|run| Word::Text(run.symbols.concat()));
    Hand::new(
        grid.tiles.into_values().map(|tile| tile.symbol).collect(),
        Arc::new(WordList::new(words, <_>::default())),
    )
}

#[test]
fn no_formula_refutes_a_planted_grid() {
    for seed in random::seeds(300) {
        let rng = &mut random::rng(seed);
        let (problem, session) = (Problem::new(&planted(rng)).unwrap(), random::session(rng));
        let links = (seed % 6 == 0).then_some(Recipe::LINKS);
        for recipe in [Recipe::Counting {}, Recipe::Crossings {}]
            .into_iter()
            .chain(links)
        {
            let mut solver = Solver::new(&session, recipe.branching());
            tilesat_encode::bananagrams::encode(&problem, &recipe, &mut solver).unwrap();
            assert!(
                solver.model(&[]).unwrap().is_some(),
                "seed {seed}: {recipe:?} {:?}",
                problem.hand
            );
        }
    }
}

#[test]
fn no_pruning_loses_a_planted_grid() {
    for seed in random::seeds(1000) {
        let problem = Problem::new(&planted(&mut random::rng(seed))).unwrap();
        let words = Words::new(&problem);
        let mut search = Exhaustive::new(&words).unwrap();
        let found = (0..search.cases()).any(|case| {
            search.begin(case);
            matches!(search.run(&mut { i64::MAX }), Outcome::Found(_))
        });
        assert!(found, "seed {seed}: {:?}", problem.hand);
    }
}
