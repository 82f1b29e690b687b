//! Finishing a grid in a tight box, where the last tiles must lengthen words or lie alongside them,
//! as no shape does. The formula of cells can do that, and with the rest fixed it is small.

use tilesat_cnf::Size;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::Grid;
use tilesat_prepare::bananagrams::{Given, Problem};
use tilesat_runtime::Failure;
use tilesat_sat::Status;

use super::partial::GrowingGrid;
use crate::bananagrams::loaded::LoadedFormula;
use crate::engine::Credit;
use crate::session::Session;
use crate::tuning::Work;

/// A try costs this many times as much as handing the formula to the solver.
const COST_FACTOR: Work = 3;

/// The whole grid and the size of its formula, if the solver finds one soon. It charges `credit`
/// for the try.
pub(super) fn squeeze(
    problem: &Problem,
    grid: &GrowingGrid,
    credit: &mut Credit,
    session: &Session,
) -> Result<Option<(Grid, Size)>, Failure> {
    let tuning = session.tuning();
    let rest = with_grid_fixed(problem, grid);
    let mut formula = LoadedFormula::new(&rest, &Recipe::CELLS, session)?;
    let size = formula.solver.size();
    credit.charge(COST_FACTOR * tuning.cost_of_clauses(size.clauses));

    let whole = match formula.solver.solve(&[], Some(tuning.squeeze_conflicts))? {
        Status::Satisfiable(model) => formula.grid(&model)?,
        Status::Unsatisfiable | Status::OverBudget => None,
    };
    Ok(whole.map(|whole| (whole, size)))
}

/// The problem in which the tiles of `grid` must stay. A grid that can slide goes to the origin.
fn with_grid_fixed(problem: &Problem, grid: &GrowingGrid) -> Problem {
    let (top, left) = match grid.layout.extent() {
        Some(extent) if !grid.is_anchored => extent.first,
        _ => (0, 0),
    };

    let mut rest = problem.clone();
    rest.narrowed = true;
    rest.fixed.clear();
    for ((row, column), tile) in grid.layout.tiles() {
        let given = Given {
            letter: Some(tile.letter),
            blank: tile.blank,
        };
        rest.fixed.insert((row - top, column - left), given);
    }
    rest
}
