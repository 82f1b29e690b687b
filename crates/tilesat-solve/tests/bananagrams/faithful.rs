//! Names, one model a grid, and MaxSAT's costs, against brute force with every rule.

use std::collections::BTreeSet;

use itertools::Itertools;
use tilesat_model::{Grid, Hand, Name, Objective, Puzzle, Tile, Word};
use tilesat_prepare::bananagrams::Problem;
use tilesat_verify::{Verified, runs};

use crate::support::{cost, faithful, projected_models};
use crate::{oracle, random};

fn grid_of(solution: &Verified) -> &Grid {
    let Verified::Grid(grid) = solution else {
        panic!("moves for a hand")
    };
    grid.grid()
}

fn hands(stream: u64) -> impl Iterator<Item = (Hand, tilesat_solve::Session)> {
    let draw = move |seed| {
        let rng = &mut random::rng(seed + (stream << 32));
        (random::hand(rng), random::session(rng))
    };
    random::seeds(400)
        .map(draw)
        .filter(|(hand, _)| hand.tiles.len() <= 5)
}

#[test]
fn faithful_models_are_the_grids_and_their_names_are_true() {
    for (hand, session) in
        hands(20).filter(|(hand, _)| hand.minimize.is_none() || hand.at_most.is_some())
    {
        let has_place = hand.names_a_cell() || Problem::new(&hand).unwrap().has_standing_tiles();
        let as_read = |grid: &Grid| {
            let read: Grid = grid
                .tiles
                .iter()
                .map(|(&cell, tile)| (cell, Tile::new(&tile.symbol)))
                .collect();
            if has_place { read } else { read.at_origin() }
        };
        let expected: BTreeSet<Grid> = oracle::placed_solutions(&hand)
            .iter()
            .map(|it| as_read(it.grid()))
            .collect();
        let puzzle = Puzzle::Bananagrams(hand.clone());
        let (mut solver, encoded) = faithful(&puzzle, false, &session);
        let models = projected_models(&puzzle, &mut solver, &encoded);
        assert!(
            models
                .iter()
                .map(|model| as_read(grid_of(&model.1)))
                .sorted()
                .eq(expected),
            "{hand:?}"
        );
        for (model, solution) in &models {
            let (grid, named) = (
                grid_of(solution),
                &encoded.naming.as_ref().unwrap().variables,
            );
            let words = runs(grid)
                .into_iter()
                .flat_map(|run| [Word::Text(run.symbols.concat()), Word::Symbols(run.symbols)]);
            let tiles = grid
                .tiles
                .iter()
                .filter(|_| hand.bounds.is_some() || hand.fixed.is_some());
            let facts = words
                .map(Name::Word)
                .chain(tiles.map(|(&cell, tile)| Name::Tile(cell, tile.symbol.clone())));
            let (empty, others): (BTreeSet<String>, _) =
                (named.iter().filter(|(lit, _)| model.holds(*lit)))
                    .map(|(_, name)| name.clone())
                    .partition(|name| name.starts_with("empty"));
            assert_eq!(
                others,
                facts.map(|name| name.to_string()).collect(),
                "{hand:?}"
            );
            assert!(
                grid.tiles
                    .keys()
                    .all(|&cell| !empty.contains(&Name::Empty(cell).to_string())),
                "{hand:?}"
            );
        }
    }
}

#[test]
fn a_model_costs_its_value_and_the_best_grid_has_one() {
    let mut objectives = BTreeSet::new();
    for (hand, session) in hands(21).filter(|(hand, _)| hand.minimize.is_some()) {
        let puzzle = Puzzle::Bananagrams(hand.clone());
        let (mut solver, mut encoded) = faithful(&puzzle, true, &session);
        let least = oracle::solutions(&hand).into_values().min().flatten();
        // Where a blank lies is no part of the projection, but may change what moves.
        let costs = encoded
            .soft
            .as_ref()
            .unwrap()
            .iter()
            .filter(|_| hand.minimize == Some(Objective::Moved));
        encoded
            .naming
            .as_mut()
            .unwrap()
            .projection
            .extend(costs.map(|soft| soft.clause[0]));
        let models = projected_models(&puzzle, &mut solver, &encoded);
        assert!(
            models
                .iter()
                .all(|(model, solution)| Some(cost(&encoded, model).into()) == solution.value()),
            "{hand:?}"
        );
        assert_eq!(
            models.iter().map(|model| cost(&encoded, &model.0)).min(),
            least,
            "{hand:?}"
        );
        objectives.extend(least.map(|_| format!("{:?}", hand.minimize)));
    }
    assert_eq!(objectives.len(), 4);
}
