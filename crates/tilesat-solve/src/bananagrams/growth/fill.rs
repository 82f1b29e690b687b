//! Having the solver fill one shape with words.

use tilesat_cnf::{Branching, Lit, Size};
use tilesat_encode::bananagrams::{ShapeFormula, read_cells};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Laid, Problem, Span};
use tilesat_runtime::Failure;
use tilesat_sat::Status;

use crate::engine::Credit;
use crate::session::Session;
use crate::solver::SessionSolver;
use crate::tuning::Work;

/// What starting a solver costs.
const SOLVER_COST: Work = 150;
/// What a conflict costs in the formula of a shape.
const CONFLICT_COST: Work = 15;
/// A refutation is charged the whole budget of conflicts divided by this. Not every backend counts
/// its conflicts.
const REFUTATION_COST_DIVISOR: Work = 10;

/// A shape with a tile in each cell.
pub(super) struct FilledShape {
    pub tiles: Vec<(Cell, Laid)>,
    /// Where its words lie.
    pub slots: Vec<Span>,
    pub formula_size: Size,
}

/// Fills the shape if that takes at most so many conflicts, and charges `credit` for the try.
pub(super) fn fill(
    problem: &Problem,
    shape: &ShapeFormula,
    conflicts: u64,
    credit: &mut Credit,
    session: &Session,
) -> Result<Option<FilledShape>, Failure> {
    let mut solver = SessionSolver::new(session, Branching::Light);
    let cells = session.timed("encode", || shape.encode(problem, Lit::TRUE, &mut solver));
    let formula_size = solver.size();
    credit.charge(SOLVER_COST + session.tuning().cost_of_clauses(formula_size.clauses));

    let whole_budget = CONFLICT_COST * conflicts as Work;
    match solver.solve(&[], Some(conflicts))? {
        Status::Satisfiable(model) => {
            return Ok(Some(FilledShape {
                tiles: read_cells(&cells, &model).collect(),
                slots: shape.slots.iter().map(|slot| slot.span).collect(),
                formula_size,
            }));
        }
        Status::Unsatisfiable => credit.charge(whole_budget / REFUTATION_COST_DIVISOR),
        Status::OverBudget => credit.charge(whole_budget),
    }
    Ok(None)
}
