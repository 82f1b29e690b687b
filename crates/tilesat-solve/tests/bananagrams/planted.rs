//! Random grids whose own runs are the word list: solvable by construction, and beyond brute force.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Grid, Hand, Tile, Word};
use tilesat_prepare::bananagrams::{Problem, neighbours};
use tilesat_search::bananagrams::{Exhaustive, SearchWords};
use tilesat_solve::SessionSolver;
use tilesat_verify::runs;

use crate::answers::search_every_case;
use crate::hands::word_list;
use crate::random;

fn planted_grid(rng: &mut Pcg64Mcg) -> Grid {
    let size = rng.random_range(6..16);
    let letters: u8 = rng.random_range(4..16);
    let density = rng.random_range(0.0..1.0);

    let mut grid = Grid::default();
    while grid.tiles.len() < size {
        let cell = random::cell_next_to(&grid, rng);
        let touching = neighbours(cell)
            .iter()
            .filter(|cell| grid.tiles.contains_key(cell))
            .count();

        if touching <= 1 || rng.random_bool(density) {
            // The lesser of two draws, so that some letters are common.
            let first = rng.random_range(0..letters);
            let second = rng.random_range(0..letters);
            let letter = char::from(b'a' + first.min(second));
            grid.tiles.insert(cell, Tile::new(letter));
        }
    }
    grid
}

fn planted_problem(rng: &mut Pcg64Mcg) -> Problem {
    let grid = planted_grid(rng);
    let words = runs(&grid)
        .into_iter()
        .map(|run| Word::Text(run.symbols.concat()));
    let tiles = grid.tiles.into_values().map(|tile| tile.symbol).collect();

    Problem::new(&Hand::new(tiles, word_list(words))).unwrap()
}

#[test]
fn no_formula_refutes_a_planted_grid() {
    for seed in random::seeds(300) {
        let rng = &mut random::rng(seed);
        let problem = planted_problem(rng);
        let session = random::session(rng);

        let mut recipes = vec![Recipe::Counting {}, Recipe::Crossings {}];
        // This formula is much harder to solve.
        if seed % 6 == 0 {
            recipes.push(Recipe::LINKS);
        }

        for recipe in recipes {
            let mut solver = SessionSolver::new(&session, recipe.branching());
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
        let problem = planted_problem(&mut random::rng(seed));
        let words = SearchWords::new(&problem);

        let found = search_every_case(Exhaustive::new(&words).unwrap(), i64::MAX);
        assert!(found.is_some(), "seed {seed}: {:?}", problem.hand);
    }
}
