//! Handing grids to the verifier.

use tilesat_model::{Grid, Symmetry};
use tilesat_prepare::bananagrams::{Layout, Problem};
use tilesat_verify::{Verified, VerifiedGrid, Violation};

pub(super) fn verify(problem: &Problem, grid: Grid) -> Result<Verified, Violation> {
    Ok(Verified::Grid(VerifiedGrid::new(&problem.hand, grid)?))
}

/// Where a grid is free to slide, search lays it anywhere.
pub(super) fn verify_layout(problem: &Problem, layout: &Layout) -> Result<Verified, Violation> {
    let grid = layout.to_grid(problem);
    if problem.keeps(Symmetry::Translation) {
        verify(problem, grid.at_origin())
    } else {
        verify(problem, grid)
    }
}
