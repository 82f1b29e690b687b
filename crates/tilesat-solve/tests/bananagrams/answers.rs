//! Getting grids out of the engine, the searches and the formulas.

use std::collections::BTreeSet;

use tilesat_cnf::{Lit, Sink};
use tilesat_encode::bananagrams::{Recipe, VariableMap};
use tilesat_model::{Grid, Hand};
use tilesat_prepare::bananagrams::{Layout, Problem};
use tilesat_search::bananagrams::{Exhaustive, SearchOutcome};
use tilesat_solve::{Session, SessionSolver, SolveResult, Verdict};
use tilesat_verify::{Verified, VerifiedGrid};

use crate::hands::puzzle;
use crate::oracle;

/// The formulas of a larger hand have too many models to list them all.
pub const MOST_TILES_TO_LIST: usize = 5;

/// So few steps that a search pauses wherever it can.
pub const ONE_STEP: i64 = 1;

/// How many cases had a solution, and how many had none.
#[derive(Debug, Default)]
pub struct VerdictCounts {
    pub yes: usize,
    pub no: usize,
}

impl VerdictCounts {
    pub fn add(&mut self, has_solution: bool) {
        if has_solution {
            self.yes += 1;
        } else {
            self.no += 1;
        }
    }

    /// The count of the rarer verdict.
    pub fn rarer(&self) -> usize {
        self.yes.min(self.no)
    }
}

pub fn solve(hand: &Hand, session: &Session) -> SolveResult {
    tilesat_solve::solve(&puzzle(hand), session).unwrap_or_else(|error| panic!("{error}: {hand:?}"))
}

/// The grid of a result that must be a yes.
pub fn solved_grid(result: SolveResult) -> VerifiedGrid {
    match result.verdict {
        Verdict::Yes {
            solution: Verified::Grid(grid),
            ..
        } => grid,
        other => panic!("{other:?}"),
    }
}

pub fn grid_of(solution: &Verified) -> &Grid {
    let Verified::Grid(verified) = solution else {
        panic!("moves for a hand");
    };
    verified.grid()
}

/// Every solution that the engine lists, in canonical form and sorted. Its count must agree.
pub fn listed_grids(hand: &Hand, session: &Session, context: &str) -> Vec<Grid> {
    let mut listed = Vec::new();
    let mut list = |solution: Verified| {
        listed.push(oracle::canonical(grid_of(&solution)));
        true
    };
    let (_, count) = tilesat_solve::enumerate(&puzzle(hand), session, &mut list)
        .unwrap_or_else(|error| panic!("{error}; {context}"));

    assert_eq!(count.solutions, listed.len() as u64, "{context}");
    assert!(count.exact, "{context}");
    listed.sort();
    listed
}

/// Runs a search, with so many steps between pauses, until it finds a layout or has none.
pub fn run_to_the_end(
    steps_a_turn: i64,
    mut run: impl FnMut(&mut i64) -> SearchOutcome,
) -> Option<Layout> {
    loop {
        let mut steps = steps_a_turn;
        match run(&mut steps) {
            SearchOutcome::Found(layout) => return Some(layout),
            SearchOutcome::Refuted => return None,
            SearchOutcome::Paused => {}
        }
    }
}

/// The first layout that any case of the exhaustive search has.
pub fn search_every_case(mut search: Exhaustive, steps_a_turn: i64) -> Option<Layout> {
    (0..search.cases()).find_map(|case| {
        search.begin(case);
        run_to_the_end(steps_a_turn, |steps| search.run(steps))
    })
}

/// The grid of a layout, which the verifier must accept.
pub fn assert_solves(problem: &Problem, layout: &Layout) -> Grid {
    let mut grid = layout.to_grid(problem);
    if problem.fixed.is_empty() && !problem.hand.names_a_cell() {
        grid = grid.at_origin();
    }

    if let Err(fault) = VerifiedGrid::new(&problem.hand, grid.clone()) {
        panic!("{fault}: {:?}", problem.hand);
    }
    grid
}

/// What the models of a formula say.
#[derive(Debug, PartialEq)]
pub struct ModelGrids {
    /// Their grids, in canonical form. `None` if the formula has a model but no map to read it by.
    pub grids: Option<BTreeSet<Grid>>,
    /// Whether the formula claims to be complete.
    pub is_complete: bool,
}

pub fn model_grids(problem: &Problem, recipe: &Recipe, session: &Session) -> ModelGrids {
    let hand = &problem.hand;
    let puzzle = puzzle(hand);
    let mut solver = SessionSolver::new(session, recipe.branching());
    let encoded = tilesat_encode::bananagrams::encode(problem, recipe, &mut solver).unwrap();

    let mut grids = BTreeSet::new();
    while let Some(model) = solver.model(&[]).unwrap() {
        let Some(map) = &encoded.map else {
            return ModelGrids {
                grids: None,
                is_complete: encoded.complete,
            };
        };
        let solution = tilesat_solve::decode(&puzzle, map, &model)
            .unwrap_or_else(|error| panic!("{error}: {recipe:?} {hand:?}"));
        grids.insert(oracle::canonical(grid_of(&solution)));

        let mapped = mapped_literals(map).into_iter();
        let blocking_clause = mapped.map(|lit| lit.is(!model.holds(lit)));
        (&mut solver as &mut dyn Sink).clause(blocking_clause);
    }

    ModelGrids {
        grids: Some(grids),
        is_complete: encoded.complete,
    }
}

/// The literals from which a grid is read.
fn mapped_literals(map: &tilesat_encode::VariableMap) -> Vec<Lit> {
    let tilesat_encode::VariableMap::Bananagrams(map) = map else {
        panic!("a map of moves for a hand");
    };

    match map {
        VariableMap::Cells { cells, .. } => cells
            .iter()
            .flat_map(|(_, face)| &face.letters)
            .map(|&(_, lit)| lit)
            .collect(),
        VariableMap::Links {
            tiles,
            across,
            down,
            ..
        } => {
            let letters = tiles.iter().flat_map(|face| &face.letters);
            let links = across.iter().chain(down);
            letters
                .map(|&(_, lit)| lit)
                .chain(links.map(|&(_, _, lit)| lit))
                .collect()
        }
    }
}
