//! The everyday `yes`: grow the grid a part at a time, each a small shape that the solver fills.
//!
//! Early parts may draw on the whole rack but must be rid of its hardest tiles, so that the last
//! part, which has to come out exactly, is an easy hand. A part that cannot be laid is a *setback*,
//! and then some parts before it are taken back.

mod anchors;
mod context;
mod fill;
mod initial_layout;
mod part;
mod part_size;
mod partial;
mod required;
mod squeeze;

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_model::{Grid, HandRule};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_verify::{GridFault, Violation};

use super::verifying::verify;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::session::Session;
use crate::tuning::{Tuning, Work};
use context::PartContext;
use fill::fill;
use part::PartPlan;
use partial::GrowingGrid;
use squeeze::squeeze;

const STAGE: &str = "shapes";

/// What drawing one shape costs.
const DRAWING_COST: Work = 100;
/// What a start that breaks the rules costs, and what each tile adds to that.
const FAILED_START_COST: Work = 200;
const FAILED_START_COST_A_TILE: Work = 50;
/// A deep retreat takes back one part for so many of the setbacks since the last one as deep.
const SETBACKS_A_PART_TAKEN_BACK: u64 = 8;

pub(super) struct Growth<'a> {
    problem: &'a Problem,
    context: PartContext<'a>,
    rng: Pcg64Mcg,
    /// `None` if the next part starts afresh.
    grid: Option<GrowingGrid>,
    /// How many parts have failed, halved whenever the grid has grown by a long stretch.
    setbacks: usize,
    /// The most long stretches that the grid has had.
    stretches: usize,
    credit: Credit,
}

impl<'a> Growth<'a> {
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::MoveBound,
        HandRule::Dumping,
        HandRule::MostlyFamiliar,
    ];

    pub fn new(problem: &'a Problem, tuning: &'a Tuning, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            context: PartContext::new(problem, tuning),
            rng,
            grid: None,
            setbacks: 0,
            stretches: 0,
            credit: Credit::default(),
        }
    }

    /// Lays one part, or deals with a setback. Returns whether a grid was finished.
    fn step(&mut self, turn: &Turn) -> Result<bool, Failure> {
        let Some(mut grid) = self.grid.take().or_else(|| self.start()) else {
            return Ok(false);
        };

        let is_laid = self.lay_part(&mut grid, turn.session)?;
        if !is_laid {
            let is_finished = self.is_squeeze_due(&grid) && self.squeeze(&grid, turn)?;
            if !is_finished {
                self.grid = self.retreat(grid);
            }
            return Ok(is_finished);
        }

        if grid.rack.size() <= self.problem.may_dump() {
            let whole = grid.layout.to_grid(self.problem);
            self.finish(&grid, whole, Size::default(), turn)?;
            return Ok(true);
        }

        if grid.layout.len() / self.context.tuning.long_stretch > self.stretches {
            self.stretches += 1;
            self.setbacks /= 2;
        }
        self.grid = Some(grid);
        Ok(false)
    }

    /// Tries to find what a new grid grows from.
    fn start(&mut self) -> Option<GrowingGrid> {
        let layout = initial_layout::choose(self.problem, &mut self.rng);
        if layout.is_none() {
            let tiles = self.problem.size() as Work;
            self.credit
                .charge(FAILED_START_COST + FAILED_START_COST_A_TILE * tiles);
        }
        layout.map(|layout| GrowingGrid::new(self.problem, layout))
    }

    /// Tries a few shapes for the next part, and lays the first that the solver fills.
    fn lay_part(&mut self, grid: &mut GrowingGrid, session: &Session) -> Result<bool, Failure> {
        let plan = session.timed(STAGE, || {
            PartPlan::new(&self.context, grid, self.setbacks, &mut self.rng)
        });
        self.credit.charge(plan.cost);

        for _ in 0..self.context.tuning.shapes_a_part {
            self.credit.charge(DRAWING_COST);
            let Some(shape) = session.timed(STAGE, || plan.draw(grid, &mut self.rng)) else {
                continue;
            };

            let filled = fill(
                self.problem,
                &shape,
                plan.conflicts,
                &mut self.credit,
                session,
            )?;
            if let Some(filled) = filled {
                grid.lay(self.problem, filled, plan.defers_words);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes back one part after every other setback, two after every fourth, and so on. Returns
    /// `None` if there are not so many.
    fn retreat(&mut self, mut grid: GrowingGrid) -> Option<GrowingGrid> {
        self.setbacks += 1;
        let level = self.setbacks.trailing_zeros();

        // The trouble at the end of a large grid may have built up over many parts.
        let deep_retreat = (1 << level) / SETBACKS_A_PART_TAKEN_BACK;
        let parts = u64::from(level).max(deep_retreat) as usize;
        if parts > grid.parts_laid() {
            return None;
        }

        for _ in 0..parts {
            grid.take_back_part();
        }
        Some(grid)
    }

    /// Squeezing is for the last few tiles in a tight box, once shapes have had their chance, and
    /// just before a part is taken back.
    fn is_squeeze_due(&self, grid: &GrowingGrid) -> bool {
        let tuning = self.context.tuning;
        let is_nearly_done = grid.parts_laid() > 0 && grid.rack.size() <= tuning.squeeze_tiles;

        self.context.is_cramped
            && is_nearly_done
            && self.setbacks >= tuning.squeeze_after
            && !self.setbacks.is_multiple_of(2)
    }

    /// Tries to squeeze in the last tiles, and returns whether that finished the grid.
    fn squeeze(&mut self, grid: &GrowingGrid, turn: &Turn) -> Result<bool, Failure> {
        let squeezed = squeeze(self.problem, grid, &mut self.credit, turn.session)?;
        let Some((whole, formula_size)) = squeezed else {
            return Ok(false);
        };

        turn.session.count("squeezes");
        self.finish(grid, whole, formula_size, turn)?;
        Ok(true)
    }

    /// Offers `whole`, which took the formulas of `grid` and one more of `last_size`.
    fn finish(
        &self,
        grid: &GrowingGrid,
        mut whole: Grid,
        last_size: Size,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let mut size = last_size;
        for of_part in grid.formula_sizes() {
            size.variables += of_part.variables;
            size.clauses += of_part.clauses;
        }

        if !grid.is_anchored {
            whole = whole.at_origin();
        }
        match turn.session.timed("verify", || verify(self.problem, whole)) {
            Ok(verified) => turn.found(verified, size),
            // House rules say only part of what clauses do, so a grid may break one by chance.
            Err(Violation::Grid(GridFault::Clause(_))) => {}
            Err(violation) => return Err(violation.into()),
        }
        Ok(())
    }
}

impl Stage for Growth<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit.grant(work.min(turn.tuning().longest_round));
        while self.credit.is_positive() {
            turn.session.check()?;
            let is_finished = self.step(turn)?;
            if is_finished {
                break;
            }
        }

        if let Some(grid) = &self.grid {
            let laid = grid.layout.len();
            turn.report(&format!("{laid} of {} tiles", self.problem.size()));
        }
        Ok(Progress::Paused)
    }
}
