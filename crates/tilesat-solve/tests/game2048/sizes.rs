//! How formulas grow with the moves.

use tilesat_cnf::Size;
use tilesat_encode::game2048::clauses_per_move;
use tilesat_encode::{Recipe, encode};
use tilesat_model::{Game, Goal, Measure};

use crate::games::{self, default_recipe, dense, plain, puzzle, within};

fn clauses(game: &Game, moves: u32) -> u64 {
    let game = within(game, moves);
    let recipe = Recipe::Game2048(default_recipe(&game));
    let mut size = Size::default();
    encode(&puzzle(&game), &recipe, &mut size).unwrap();
    size.clauses
}

#[test]
fn a_move_adds_few_clauses_and_always_as_many() {
    for (side, most_a_move) in [(4, 4000), (8, 20_000)] {
        let game = dense(&mut games::rng(0), side, 5, 128);
        let [ten, twenty, thirty] = [10, 20, 30].map(|moves| clauses(&game, moves));

        assert!(ten <= 10 * most_a_move, "{ten}");
        assert!(twenty - ten <= 10 * most_a_move, "{ten} {twenty}");
        assert_eq!(thirty - twenty, twenty - ten);
    }
}

#[test]
fn the_estimate_is_within_a_factor_of_three() {
    for (columns, cells, top) in [(4, 16, 4), (12, 144, 3), (40, 120, 10), (60, 60, 30)] {
        let exponents: Vec<u8> = (0..cells)
            .map(|cell| 1 + (cell * cell / 3 % top) as u8)
            .collect();

        for measure in [Measure::Tile, Measure::Score] {
            let game = plain(columns, &exponents, Goal::Reach(measure, 16 << top));
            let actual = clauses(&game, 13) - clauses(&game, 12);
            let ratio = actual as f64 / clauses_per_move(&game) as f64;
            assert!(
                (0.33..3.0).contains(&ratio),
                "{columns} {measure:?} {ratio}"
            );
        }
    }
}
