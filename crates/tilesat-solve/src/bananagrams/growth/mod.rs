//! The everyday `yes`: grow the grid a part at a time, each a small shape that the solver fills.
//!
//! Early parts may draw on the whole rack but must be rid of its hardest tiles, so that the last part, which has to
//! come out exactly, is an easy hand. When a part resists, the parts before it are taken back.

mod context;
mod initial_layout;
mod part;
mod squeeze;

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Lit, Size};
use tilesat_encode::Branching;
use tilesat_encode::bananagrams::{Filling, read_cells};
use tilesat_model::{Cell, Grid};
use tilesat_prepare::bananagrams::{Laid, Layout, Problem, Rack};

use super::verify;
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::{Session, SolveError, Solver, Status, Tuning, Work};
use context::PartContext;
use part::Part;

/// A grid in the making.
struct Partial {
    layout: Layout,
    rack: Rack,
    /// Whether the layout began with tiles on the table, and so cannot slide.
    anchored: bool,
    /// For each part: the layout's size before it, its number of words, and its formula's size.
    parts: Vec<(usize, usize, Size)>,
    /// The words that the layout began with.
    words_at_start: usize,
}

pub(super) struct Growth<'a> {
    problem: &'a Problem,
    context: PartContext<'a>,
    rng: Pcg64Mcg,
    partial: Option<Partial>,
    /// How many parts have failed.
    setbacks: usize,
    credit: Work,
}

impl<'a> Growth<'a> {
    pub(super) fn new(problem: &'a Problem, tuning: &'a Tuning, rng: Pcg64Mcg) -> Self {
        Self { problem, context: PartContext::new(problem, tuning), rng, partial: None, setbacks: 0, credit: 0 }
    }

    /// Tries a few shapes for the next part, and lays the first that the solver fills.
    fn lay_part(&mut self, partial: &mut Partial, session: &Session) -> Result<bool, SolveError> {
        let part = session.timed("shapes", || Part::new(&self.context, partial, self.setbacks, &mut self.rng));
        self.credit -= part.cost;
        for _ in 0..self.context.tuning.shapes_a_part {
            self.credit -= 100;
            let Some(filling) = session.timed("shapes", || part.draw(partial, &mut self.rng)) else { continue };
            let Filled { tiles, size, cost } = fill(self.problem, &filling, part.conflicts, session)?;
            self.credit -= cost;
            if let Some(tiles) = tiles {
                partial.parts.push((partial.layout.len(), filling.slots.len(), size));
                for (cell, tile) in tiles {
                    partial.rack.take(tile.kind());
                    partial.layout.push(cell, tile);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes back one part after every other setback, two after every fourth, and so on; in the end, all of them.
    fn retreat(&mut self, mut partial: Partial) -> Option<Partial> {
        self.setbacks += 1;
        for _ in 0..self.setbacks.trailing_zeros() {
            let (size, ..) = partial.parts.pop()?;
            while let Some(tile) = (partial.layout.len() > size).then(|| partial.layout.pop()).flatten() {
                *partial.rack.count_mut(tile.kind()) += 1;
            }
        }
        Some(partial)
    }

    /// Tries to squeeze in the last few tiles, once shapes have had their chance. Returns whether that worked.
    fn squeeze(&mut self, partial: &Partial, turn: &Turn) -> Result<bool, SolveError> {
        let tuning = self.context.tuning;
        let is_nearly_done = !partial.parts.is_empty() && partial.rack.size() <= tuning.squeeze_tiles;
        let is_due = self.setbacks >= tuning.squeeze_after && !self.setbacks.is_multiple_of(2);
        if !is_nearly_done || !self.context.is_cramped || !is_due {
            return Ok(false);
        }
        let (grid, size) = squeeze::squeeze(self.problem, partial, turn.session)?;
        self.credit -= 3 * tuning.cost_of_clauses(size.clauses);
        let Some(grid) = grid else { return Ok(false) };
        turn.session.count("squeezes");
        self.finish(partial, grid, size, turn).map(|()| true)
    }

    fn finish(&self, partial: &Partial, grid: Grid, last: Size, turn: &Turn) -> Result<(), SolveError> {
        let size = partial.parts.iter().fold(last, |total, (.., size)| Size {
            variables: total.variables + size.variables,
            clauses: total.clauses + size.clauses,
        });
        let grid = if partial.anchored { grid } else { grid.at_origin() };
        turn.found(turn.session.timed("verify", || verify(self.problem, grid))?, size);
        Ok(())
    }
}

impl Stage for Growth<'_> {
    fn name(&self) -> &'static str {
        "shapes"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, SolveError> {
        self.credit += work.min(self.context.tuning.longest_round);
        while self.credit > 0 {
            turn.session.check()?;
            let Some(mut partial) = self.partial.take().or_else(|| initial_layout::start(self.problem, &mut self.rng))
            else {
                self.credit -= 200 + 50 * self.problem.size() as Work;
                continue;
            };
            if !self.lay_part(&mut partial, turn.session)? {
                if self.squeeze(&partial, turn)? {
                    break;
                }
                self.partial = self.retreat(partial);
            } else if partial.rack.size() <= self.problem.may_dump() {
                self.finish(&partial, partial.layout.to_grid(self.problem), Size::default(), turn)?;
                break;
            } else {
                self.partial = Some(partial);
            }
        }
        if let Some(partial) = &self.partial {
            turn.report(&format!("{} of {} tiles", partial.layout.len(), self.problem.size()));
        }
        Ok(Progress::Paused)
    }
}

/// What came of one shape.
struct Filled {
    tiles: Option<Vec<(Cell, Laid)>>,
    size: Size,
    cost: Work,
}

/// Has the solver fill a shape.
fn fill(problem: &Problem, filling: &Filling, conflicts: u64, session: &Session) -> Result<Filled, SolveError> {
    let mut solver = Solver::new(session, Branching::Light);
    let cells = session.timed("encode", || filling.encode(problem, Lit::TRUE, &mut solver));
    let whole_budget = 15 * conflicts as Work;
    let (tiles, solving) = match solver.solve(&[], Some(conflicts))? {
        Status::Satisfiable(model) => (Some(read_cells(&cells, &model).collect()), 0),
        Status::Unsatisfiable => (None, whole_budget / 10),
        Status::OverBudget => (None, whole_budget),
    };
    let size = solver.size();
    Ok(Filled { tiles, size, cost: 150 + session.options.tuning.cost_of_clauses(size.clauses) + solving })
}
