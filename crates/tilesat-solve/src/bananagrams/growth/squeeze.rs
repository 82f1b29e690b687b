//! Finishing a grid in a tight box, where the last tiles must lengthen words or lie alongside them, as no shape does.

use tilesat_cnf::Size;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::Grid;
use tilesat_prepare::bananagrams::{Given, Problem};
use tilesat_runtime::Failure;

use super::Partial;
use crate::bananagrams::formula::Loaded;
use crate::{Session, Status};

/// Solves the formula of cells with the grid so far fixed. Returns the whole grid if that works, and the formula's size.
pub(super) fn squeeze(
    problem: &Problem,
    partial: &Partial,
    session: &Session,
) -> Result<(Option<Grid>, Size), Failure> {
    let (top, left) = partial
        .layout
        .extent()
        .filter(|_| !partial.anchored)
        .map_or((0, 0), |extent| extent.first);
    let fixed = partial.layout.tiles().map(|((row, column), tile)| {
        (
            (row - top, column - left),
            Given {
                letter: Some(tile.letter),
                blank: tile.blank,
            },
        )
    });
    let rest = Problem {
        fixed: fixed.collect(),
        narrowed: true,
        ..problem.clone()
    };
    let mut loaded = Loaded::new(&rest, &Recipe::CELLS, session)?;
    let grid = match loaded
        .solver
        .solve(&[], Some(session.options.tuning.squeeze_conflicts))?
    {
        Status::Satisfiable(model) => loaded.grid(&model)?,
        Status::Unsatisfiable | Status::OverBudget => None,
    };
    Ok((grid, loaded.solver.size()))
}
