//! Names, one model a grid, and MaxSAT's costs, against brute force with every rule.

use std::collections::BTreeSet;

use itertools::Itertools;
use tilesat_cnf::Assignment;
use tilesat_encode::Encoded;
use tilesat_model::{Grid, Hand, Name, Objective, Word};
use tilesat_prepare::bananagrams::Problem;
use tilesat_solve::Session;
use tilesat_verify::runs;

use crate::answers::{MOST_TILES_TO_LIST, grid_of};
use crate::hands::puzzle;
use crate::support::{cost, faithful, projected_models};
use crate::{oracle, random};

fn small_hands(stream: u64) -> impl Iterator<Item = (Hand, Session)> {
    random::seeds(400).filter_map(move |seed| {
        let rng = &mut random::stream_rng(stream, seed);
        let hand = random::hand(rng);
        let session = random::session(rng);
        (hand.tiles.len() <= MOST_TILES_TO_LIST).then_some((hand, session))
    })
}

#[test]
fn faithful_models_are_the_grids_and_their_names_are_true() {
    const STREAM: u64 = 20;

    for (hand, session) in small_hands(STREAM) {
        if hand.minimize.is_some() && hand.at_most.is_none() {
            continue;
        }

        let place_matters =
            hand.names_a_cell() || Problem::new(&hand).unwrap().has_standing_tiles();
        let as_counted = |grid: &Grid| {
            let read = oracle::as_read(grid);
            if place_matters {
                read
            } else {
                read.at_origin()
            }
        };
        let expected: BTreeSet<Grid> = oracle::placed_solutions(&hand)
            .iter()
            .map(|solution| as_counted(solution.grid()))
            .collect();

        let puzzle = puzzle(&hand);
        let weighted = false;
        let (mut solver, encoded) = faithful(&puzzle, weighted, &session);
        let models = projected_models(&puzzle, &mut solver, &encoded);

        let grids = models
            .iter()
            .map(|(_, solution)| as_counted(grid_of(solution)));
        assert!(grids.sorted().eq(expected), "{hand:?}");

        for (model, solution) in &models {
            assert_names_are_true(&hand, &encoded, model, grid_of(solution));
        }
    }
}

/// The names that hold in `model` must be the words and tiles of `grid`, and cells that it leaves
/// empty.
fn assert_names_are_true(hand: &Hand, encoded: &Encoded, model: &Assignment, grid: &Grid) {
    let named_variables = &encoded.naming.as_ref().unwrap().variables;
    let (empty_cells, words_and_tiles): (BTreeSet<String>, BTreeSet<String>) = named_variables
        .iter()
        .filter(|(lit, _)| model.holds(*lit))
        .map(|(_, name)| name.clone())
        .partition(|name| name.starts_with("empty"));

    let mut facts = Vec::new();
    for run in runs(grid) {
        facts.push(Name::Word(Word::Text(run.symbols.concat())));
        facts.push(Name::Word(Word::Symbols(run.symbols)));
    }
    if hand.bounds.is_some() || hand.fixed.is_some() {
        for (&cell, tile) in &grid.tiles {
            facts.push(Name::Tile(cell, tile.symbol.clone()));
        }
    }
    let facts: BTreeSet<String> = facts.iter().map(Name::to_string).collect();
    assert_eq!(words_and_tiles, facts, "{hand:?}");

    for &cell in grid.tiles.keys() {
        let name = Name::Empty(cell).to_string();
        assert!(!empty_cells.contains(&name), "{hand:?}");
    }
}

#[test]
fn a_model_costs_its_value_and_the_best_grid_has_one() {
    const STREAM: u64 = 21;
    let mut objectives_met = BTreeSet::new();

    for (hand, session) in small_hands(STREAM) {
        let Some(objective) = hand.minimize else {
            continue;
        };

        let puzzle = puzzle(&hand);
        let weighted = true;
        let (mut solver, mut encoded) = faithful(&puzzle, weighted, &session);

        // Where a blank lies is no part of the projection, but may change what moves.
        if objective == Objective::Moved {
            let projection = &mut encoded.naming.as_mut().unwrap().projection;
            for soft in encoded.soft.as_ref().unwrap() {
                projection.push(soft.clause[0]);
            }
        }

        let mut costs = Vec::new();
        for (model, solution) in projected_models(&puzzle, &mut solver, &encoded) {
            let cost = cost(&encoded, &model);
            assert_eq!(Some(u128::from(cost)), solution.value(), "{hand:?}");
            costs.push(cost);
        }

        let least = oracle::solutions(&hand).into_values().min().flatten();
        assert_eq!(costs.into_iter().min(), least, "{hand:?}");
        if least.is_some() {
            objectives_met.insert(format!("{objective:?}"));
        }
    }

    assert_eq!(objectives_met.len(), 4);
}
