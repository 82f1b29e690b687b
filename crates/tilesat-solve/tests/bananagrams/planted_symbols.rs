//! Grids planted in instances as users write them: with capitals, accents, tiles of several letters, blanks and every
//! rule. Whatever the verifier accepts, nothing may refute. No oracle has a reading of the symbols to share.

use rand::prelude::*;
use serde_json::{Value, json};
use tilesat_encode::bananagrams::Recipe;
use tilesat_formats::{Instance, Source};
use tilesat_model::{Grid, Puzzle, Tile};
use tilesat_prepare::bananagrams::neighbours;
use tilesat_solve::{ProofPlan, Verdict};
use tilesat_verify::{Verified, runs, verify_claim};

use crate::random;
use crate::support::refuted_plan;

/// Each symbol in several of its forms. The last of the second is another symbol unless accents are ignored.
const FORMS: [&[&str]; 6] = [
    &["t", "T"],
    &["é", "É", "e\u{301}", "E\u{301}", "e"],
    &["σ", "Σ", "ς"],
    &["qu", "Qu", "QU"],
    &["ij", "ĳ", "Ĳ"],
    &["q", "Q"],
];

fn form(symbol: usize, rng: &mut impl Rng) -> String {
    FORMS[symbol].choose(rng).unwrap().to_string()
}

/// An instance, and an answer that may well solve it.
fn plant(rng: &mut impl Rng) -> (Value, Value) {
    let (size, kinds) = (rng.random_range(2..8), rng.random_range(1..=FORMS.len()));
    let mut grid = Grid::default();
    while grid.tiles.len() < size {
        let cell = grid
            .tiles
            .keys()
            .flat_map(|&cell| neighbours(cell))
            .choose(rng)
            .unwrap_or((0, 0));
        grid.tiles.insert(
            cell,
            Tile {
                symbol: form(rng.random_range(0..kinds), rng),
                blank: rng.random_bool(0.25),
            },
        );
    }
    let grid = grid.at_origin();
    let mut respelt = |symbol: &String| match rng.random_bool(0.3) {
        true => form(
            FORMS
                .iter()
                .position(|forms| forms.contains(&&**symbol))
                .unwrap(),
            rng,
        ),
        false => symbol.clone(),
    };
    let spellings: Vec<Vec<String>> = runs(&grid)
        .iter()
        .map(|run| run.symbols.iter().map(&mut respelt).collect())
        .collect();
    let shown: Vec<Value> = grid
        .tiles
        .iter()
        .map(|(cell, tile)| json!([cell.0, cell.1, respelt(&tile.symbol)]))
        .collect();
    let mut words: Vec<Value> = spellings
        .iter()
        .map(|word| {
            if rng.random_bool(0.2) {
                json!(word)
            } else {
                json!(word.concat())
            }
        })
        .collect();
    let mut tiles: Vec<String> = grid
        .tiles
        .values()
        .map(|tile| {
            if tile.blank {
                "?".into()
            } else {
                tile.symbol.clone()
            }
        })
        .collect();
    let last = grid.corners().unwrap().1;
    let objective = *["none", "none", "area", "words", "moved", "dumped"]
        .choose(rng)
        .unwrap();
    tiles.extend((objective == "dumped").then(|| form(rng.random_range(0..FORMS.len()), rng)));
    let some_cells = |rng: &mut dyn RngCore| json!({"cells": shown.iter().filter(|_| rng.random()).collect::<Vec<_>>()});
    let mut instance = json!({
        "tiles": tiles,
        "case_sensitive": rng.random_bool(0.15),
        "ignore_accents": rng.random::<bool>(),
        "box": rng.random_bool(0.3).then_some([last.0 + 1, last.1 + 1]),
        "min_word_length": rng.random_bool(0.2).then_some(3),
        "distinct_words": rng.random_bool(0.3),
        "require": words.choose(rng).filter(|_| rng.random_bool(0.3)).map(|word| [word]),
        "forbid": [form(0, rng) + &form(rng.random_range(0..kinds), rng)],
        "fixed": rng.random_bool(0.5).then(|| some_cells(rng)),
        "previous": (objective == "moved").then(|| some_cells(rng)),
        "minimize": objective,
    });
    instance["allow"] = words.pop_if(|_| rng.random_bool(0.2)).into_iter().collect();
    instance["words"] = words.into();
    let cells: Vec<Value> = grid
        .tiles
        .iter()
        .map(|(cell, tile)| json!([cell.0, cell.1, tile.symbol]))
        .collect();
    let blanks: Vec<_> = grid
        .tiles
        .iter()
        .filter(|(_, tile)| tile.blank)
        .map(|(cell, _)| cell)
        .collect();
    (instance, json!({"cells": cells, "blanks": blanks}))
}

#[test]
fn nothing_refutes_a_grid_that_the_verifier_accepts() {
    let mut accepted = 0;
    for seed in random::seeds(1500) {
        let rng = &mut random::rng(seed + (9 << 32));
        let (mut json, answer) = plant(rng);
        let read = |json: &Value| {
            Instance::from_json("planted", &json.to_string()).map(|instance| instance.puzzle)
        };
        let Ok(puzzle) = read(&json) else { continue };
        let claim =
            tilesat_formats::read_claim(&Source::new("answer", answer.to_string()), &puzzle)
                .unwrap();
        let Ok(Verified::Grid(planted)) = verify_claim(&puzzle, &claim) else {
            continue;
        };
        accepted += 1;
        json["at_most"] = planted.value().into();
        let (puzzle, session) = (read(&json).unwrap(), random::session(rng));
        let verdict = tilesat_solve::solve(&puzzle, &session)
            .unwrap_or_else(|error| panic!("{error}: {json}"))
            .verdict;
        assert!(
            matches!(verdict, Verdict::Yes { .. }),
            "{verdict:?}: {json}"
        );

        // Files and certificates hold this form, and a certificate rests on an argument or on one of these formulas.
        let stored = Instance::from(tilesat_prepare::self_contained(&puzzle)).to_json();
        let stored: Puzzle = Instance::from_json("stored", &stored).unwrap().puzzle;
        verify_claim(&stored, &claim).unwrap_or_else(|violation| panic!("{violation}: {json}"));
        assert_eq!(
            tilesat_prepare::impossible_by_argument(&stored),
            None,
            "{json}"
        );
        let relaxations = [Recipe::Counting {}, Recipe::Crossings {}]
            .into_iter()
            .filter(|_| json["minimize"] != "dumped");
        let recipes = relaxations
            .chain([Recipe::LINKS, Recipe::CELLS])
            .map(tilesat_encode::Recipe::Bananagrams);
        let exported = tilesat_encode::export_recipe(
            &stored,
            &tilesat_encode::Request {
                complete: true,
                ..<_>::default()
            },
            &|| false,
        )
        .unwrap();
        let plans: Vec<_> = recipes
            .chain([exported])
            .map(|recipe| ProofPlan {
                recipe,
                conflicts: None,
            })
            .collect();
        assert_eq!(
            refuted_plan(&stored, &plans, &crate::support::session(<_>::default())),
            None,
            "{json}"
        );
    }
    assert!(accepted * 5 > random::seeds(1500).count(), "{accepted}");
}
