//! Grids planted in instances as users write them: with capitals, accents, tiles of several
//! letters, blanks and every rule. Whatever the verifier accepts, nothing may refute.
//!
//! These tests use no oracle, which could share a wrong reading of the symbols.

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use tilesat_encode::Request;
use tilesat_encode::bananagrams::Recipe;
use tilesat_formats::{Instance, Source, read_claim};
use tilesat_model::{BLANK, Cell, Grid, Puzzle, Tile};
use tilesat_solve::{EngineOptions, ProofPlan, Verdict};
use tilesat_verify::{Verified, runs, verify_claim};

use crate::random;
use crate::support::{refuted_plan, session};

/// Each symbol in several of its forms. The plain `e` is another symbol unless accents are ignored.
const FORMS: [&[&str]; 6] = [
    &["t", "T"],
    &["é", "É", "e\u{301}", "E\u{301}", "e"],
    &["σ", "Σ", "ς"],
    &["qu", "Qu", "QU"],
    &["ij", "ĳ", "Ĳ"],
    &["q", "Q"],
];

/// Some form of one of the first `kinds` symbols.
fn random_form(kinds: usize, rng: &mut Pcg64Mcg) -> String {
    let forms = FORMS[rng.random_range(0..kinds)];
    random::symbol(forms, rng)
}

/// Mostly `symbol` itself, and else any of its forms.
fn respelt(symbol: &str, rng: &mut Pcg64Mcg) -> String {
    if !rng.random_bool(0.3) {
        return symbol.to_owned();
    }

    let forms = FORMS.iter().find(|forms| forms.contains(&symbol)).unwrap();
    random::symbol(forms, rng)
}

fn cell_json((row, column): Cell, symbol: &str) -> Value {
    json!([row, column, symbol])
}

fn planted_grid(size: usize, kinds: usize, rng: &mut Pcg64Mcg) -> Grid {
    let mut grid = Grid::default();
    while grid.tiles.len() < size {
        let cell = random::cell_next_to(&grid, rng);
        let tile = Tile {
            symbol: random_form(kinds, rng),
            blank: rng.random_bool(0.25),
        };
        grid.tiles.insert(cell, tile);
    }
    grid.at_origin()
}

/// An instance that `grid` may well solve.
fn instance_around(grid: &Grid, kinds: usize, rng: &mut Pcg64Mcg) -> Value {
    let mut spellings = Vec::new();
    for run in runs(grid) {
        let symbols = run.symbols.iter().map(|symbol| respelt(symbol, rng));
        spellings.push(symbols.collect_vec());
    }

    let mut cells = Vec::new();
    let mut tiles = Vec::new();
    for (&cell, tile) in &grid.tiles {
        cells.push(cell_json(cell, &respelt(&tile.symbol, rng)));
        let in_hand = if tile.blank { BLANK } else { &tile.symbol };
        tiles.push(in_hand.to_owned());
    }

    let mut words = Vec::new();
    for symbols in spellings {
        if rng.random_bool(0.2) {
            words.push(json!(symbols));
        } else {
            words.push(json!(symbols.concat()));
        }
    }

    let objectives = ["none", "none", "area", "words", "moved", "dumped"];
    let objective = *objectives.choose(rng).unwrap();
    if objective == "dumped" {
        tiles.push(random_form(FORMS.len(), rng));
    }

    let (_, (last_row, last_column)) = grid.corners().unwrap();
    let some_cells = |rng: &mut Pcg64Mcg| {
        let chosen = cells.iter().filter(|_| rng.random()).collect_vec();
        json!({ "cells": chosen })
    };
    let mut instance = json!({
        "tiles": tiles,
        "case_sensitive": rng.random_bool(0.15),
        "ignore_accents": rng.random::<bool>(),
        "box": rng.random_bool(0.3).then_some([last_row + 1, last_column + 1]),
        "min_word_length": rng.random_bool(0.2).then_some(3),
        "distinct_words": rng.random_bool(0.3),
        "require": words.choose(rng).filter(|_| rng.random_bool(0.3)).map(|word| [word]),
        "forbid": [random::symbol(FORMS[0], rng) + &random_form(kinds, rng)],
        "fixed": rng.random_bool(0.5).then(|| some_cells(rng)),
        "previous": (objective == "moved").then(|| some_cells(rng)),
        "minimize": objective,
    });

    let only_allowed = words.pop_if(|_| rng.random_bool(0.2));
    instance["allow"] = only_allowed.into_iter().collect();
    instance["words"] = words.into();
    instance
}

fn answer_json(grid: &Grid) -> Value {
    let mut cells = Vec::new();
    let mut blanks = Vec::new();
    for (&cell, tile) in &grid.tiles {
        cells.push(cell_json(cell, &tile.symbol));
        if tile.blank {
            blanks.push(cell);
        }
    }
    json!({ "cells": cells, "blanks": blanks })
}

/// The puzzle of an instance, unless the reader refuses it.
fn read(text: &str) -> Option<Puzzle> {
    let instance = Instance::from_json("planted", text).ok()?;
    Some(instance.puzzle)
}

/// A plan for each formula that a certificate could rest on.
fn proof_plans(puzzle: &Puzzle, instance: &Value) -> Vec<ProofPlan> {
    let mut recipes = Vec::new();
    if instance["minimize"] != "dumped" {
        recipes.extend([Recipe::Counting {}, Recipe::Crossings {}]);
    }
    recipes.extend([Recipe::LINKS, Recipe::CELLS]);

    let complete = Request {
        complete: true,
        ..Request::default()
    };
    let exported = tilesat_encode::export_recipe(puzzle, &complete, &|| false).unwrap();

    recipes
        .into_iter()
        .map(tilesat_encode::Recipe::Bananagrams)
        .chain([exported])
        .map(|recipe| ProofPlan {
            recipe,
            conflicts: None,
        })
        .collect()
}

#[test]
fn nothing_refutes_a_grid_that_the_verifier_accepts() {
    const STREAM: u64 = 9;

    let seeds = random::seeds(1500);
    let mut accepted = 0;

    for seed in seeds.clone() {
        let rng = &mut random::stream_rng(STREAM, seed);
        let size = rng.random_range(2..8);
        let kinds = rng.random_range(1..=FORMS.len());
        let grid = planted_grid(size, kinds, rng);
        let mut instance = instance_around(&grid, kinds, rng);

        let Some(unbounded) = read(&instance.to_string()) else {
            continue;
        };
        let answer = Source::new("answer", answer_json(&grid).to_string());
        let claim = read_claim(&answer, &unbounded).unwrap();
        let Ok(Verified::Grid(planted)) = verify_claim(&unbounded, &claim) else {
            continue;
        };
        accepted += 1;

        instance["at_most"] = planted.value().into();
        let puzzle = read(&instance.to_string()).unwrap();
        let verdict = tilesat_solve::solve(&puzzle, &random::session(rng))
            .unwrap_or_else(|error| panic!("{error}: {instance}"))
            .verdict;
        let is_yes = matches!(verdict, Verdict::Yes { .. });
        assert!(is_yes, "{verdict:?}: {instance}");

        // Files and certificates hold the puzzle in this form.
        let written = Instance::from(tilesat_prepare::self_contained(&puzzle)).to_json();
        let stored = read(&written).unwrap();
        if let Err(violation) = verify_claim(&stored, &claim) {
            panic!("{violation}: {instance}");
        }

        let argument = tilesat_prepare::impossible_by_argument(&stored);
        assert_eq!(argument, None, "{instance}");
        let plans = proof_plans(&stored, &instance);
        let refuted = refuted_plan(&stored, &plans, &session(EngineOptions::default()));
        assert_eq!(refuted, None, "{instance}");
    }

    assert!(accepted * 5 > seeds.count(), "{accepted}");
}
