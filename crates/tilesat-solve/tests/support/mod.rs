//! What the tests of both games share: sessions, and checks of formulas.

pub mod certificates;
mod clauses;

pub use clauses::random_clauses;

use rand::prelude::*;
use tilesat_cnf::{Assignment, Sink};
use tilesat_encode::{Encoded, Recipe, Request, export_recipe};
use tilesat_model::Puzzle;
use tilesat_runtime::Stop;
use tilesat_solve::{Backend, EngineOptions, ProofPlan, Session, SessionSolver, Tuning};
use tilesat_verify::Verified;

pub fn session(options: EngineOptions) -> Session {
    Session::new(options, Stop::default())
}

/// How many rules a generated puzzle has: two, unless the soak script says otherwise.
pub fn rules_at_once() -> usize {
    std::env::var("TILESAT_RULES").map_or(2, |value| value.parse().unwrap())
}

/// Constants so small that tiny puzzles race, split, pause and call on search, as only hard ones
/// otherwise do.
pub fn impatient() -> Tuning {
    Tuning {
        first_round: 8,
        head_start: 2,
        head_start_a_tile: 1,
        least_conflicts: 1,
        clauses_a_work: 1_000,
        least_sample: 500,
        slice: 2,
        diving_first: 4,
        crossings_from_tiles: 2,
        narrowest_beam: 1,
        early_cells: 8,
        listing_shapes_from: 4,
        listing_models: 2,
        dense_preference: 40,

        relaxation_conflicts: 3,
        game_head_start: 1,
        before_splitting: 1,
        cubes_a_thread: 4,
        patience: 40,
        loops_from_moves: 4,
        search_slice: 1_000_000,
        small_proof: 0,
        large_board: 8,
        ..Tuning::default()
    }
}

/// Any backend, threads, purity and tuning.
pub fn random_options(random: &mut impl Rng) -> EngineOptions {
    EngineOptions {
        encoding: None,
        backend: Backend::bundled().choose(random).unwrap().clone(),
        seed: random.random(),
        threads: random.random_range(1..=3),
        pure: random.random(),
        wants_proof: random.random(),
        tuning: random_tuning(random).into(),
    }
}

fn random_tuning(random: &mut impl Rng) -> Tuning {
    if random.random() {
        impatient()
    } else {
        Tuning::default()
    }
}

/// The name of the first of `plans` whose formula has no model. Each must be complete, and survive
/// being stored.
pub fn refuted_plan(
    puzzle: &Puzzle,
    plans: &[ProofPlan],
    session: &Session,
) -> Option<&'static str> {
    for plan in plans {
        let stored = serde_json::to_string(&plan.recipe).unwrap();
        let recipe: Recipe = serde_json::from_str(&stored).unwrap();
        if session.options.pure {
            assert!(!recipe.encoding().looks_ahead, "{recipe:?} {puzzle:?}");
        }

        let mut solver = SessionSolver::new(session, recipe.branching(puzzle));
        let encoded = tilesat_encode::encode(puzzle, &recipe, &mut solver).unwrap();
        assert!(encoded.complete, "{recipe:?} {puzzle:?}");

        if solver.model(&[]).unwrap().is_none() {
            return Some(plan.recipe.encoding().name);
        }
    }
    None
}

/// The faithful formula of a puzzle, in a solver. If `weighted`, it has soft clauses too.
pub fn faithful(puzzle: &Puzzle, weighted: bool, session: &Session) -> (SessionSolver, Encoded) {
    let request = Request {
        faithful: true,
        weighted,
        ..Request::default()
    };
    let recipe = export_recipe(puzzle, &request, &|| false).unwrap();

    let mut solver = SessionSolver::new(session, recipe.branching(puzzle));
    let encoded = tilesat_encode::encode(puzzle, &recipe, &mut solver).unwrap();
    assert!(encoded.complete);
    (solver, encoded)
}

/// One model for each assignment of the projection, with its solution.
pub fn projected_models(
    puzzle: &Puzzle,
    solver: &mut SessionSolver,
    encoded: &Encoded,
) -> Vec<(Assignment, Verified)> {
    let mut models = Vec::new();
    while let Some(model) = solver.model(&[]).unwrap() {
        let projection = &encoded.naming.as_ref().unwrap().projection;
        let blocking_clause = projection.iter().map(|&lit| lit.is(!model.holds(lit)));
        (solver as &mut dyn Sink).clause(blocking_clause);

        let solution = tilesat_solve::decode(puzzle, encoded.map.as_ref().unwrap(), &model)
            .unwrap_or_else(|error| panic!("{error}: {puzzle:?}"));
        models.push((model, solution));
    }
    models
}

/// The weight of the soft clauses that a model breaks.
pub fn cost(encoded: &Encoded, model: &Assignment) -> u64 {
    let soft_clauses = encoded.soft.as_ref().unwrap();
    soft_clauses
        .iter()
        .filter(|soft| !soft.clause.iter().any(|&lit| model.holds(lit)))
        .map(|soft| soft.weight)
        .sum()
}
