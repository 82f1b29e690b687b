//! Handing grids to the verifier.

use tilesat_cnf::Size;
use tilesat_model::{Grid, Symmetry};
use tilesat_prepare::bananagrams::{Layout, Problem};
use tilesat_verify::{Verified, VerifiedGrid, Violation};

use crate::engine::Turn;

pub(super) fn verify(problem: &Problem, grid: Grid) -> Result<Verified, Violation> {
    Ok(Verified::Grid(VerifiedGrid::new(&problem.hand, grid)?))
}

/// Where a grid is free to slide, search lays it anywhere, so it is moved to the origin first.
pub(super) fn verify_layout(problem: &Problem, layout: &Layout) -> Result<Verified, Violation> {
    let grid = layout.to_grid(problem);
    if problem.keeps(Symmetry::Translation) {
        verify(problem, grid.at_origin())
    } else {
        verify(problem, grid)
    }
}

/// Verifies a layout that search found with no formula, and offers it to the incumbent.
pub(super) fn offer_layout(
    problem: &Problem,
    layout: &Layout,
    turn: &Turn,
) -> Result<(), Violation> {
    turn.found(verify_layout(problem, layout)?, Size::default());
    Ok(())
}
