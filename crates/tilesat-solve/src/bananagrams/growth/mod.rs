//! The everyday `yes`: grow the grid a part at a time, each a small shape that the solver fills.
//!
//! Early parts may draw on the whole rack but must be rid of its hardest tiles, so that the last part, which has to
//! come out exactly, is an easy hand. When a part resists, the parts before it are taken back.

mod context;
mod initial_layout;
mod part;
mod squeeze;

use std::collections::BTreeSet;

use itertools::Itertools;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Lit, Size};
use tilesat_encode::Branching;
use tilesat_encode::bananagrams::{ShapeFormula, WordSlot, read_cells};
use tilesat_model::{Cell, Grid, HandRule, Word};
use tilesat_prepare::bananagrams::{Laid, Layout, Problem, Rack};
use tilesat_runtime::Failure;
use tilesat_verify::{GridFault, Violation};

use super::verifying::verify;
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::{Session, Solver, Status, Tuning, Work};
use context::PartContext;
use part::Part;

/// A grid in the making.
struct Partial {
    layout: Layout,
    rack: Rack,
    /// Whether the layout began with tiles on the table, and so cannot slide.
    anchored: bool,
    parts: Vec<LaidPart>,
    /// The layout's words, as `distinct_words` compares them.
    words: BTreeSet<Word>,
    /// The words that the layout began with.
    words_at_start: usize,
}

struct LaidPart {
    /// The layout's size before it.
    start: usize,
    slots: usize,
    /// The words that no earlier part has.
    new_words: Vec<Word>,
    /// Whether it left required words for later.
    defers_words: bool,
    formula: Size,
}

pub(super) struct Growth<'a> {
    problem: &'a Problem,
    context: PartContext<'a>,
    rng: Pcg64Mcg,
    partial: Option<Partial>,
    /// How many parts have failed, halved whenever the grid has grown by a long stretch.
    setbacks: usize,
    /// The most long stretches that the grid has had.
    stretches: usize,
    credit: Work,
}

impl<'a> Growth<'a> {
    pub(super) const RULES: &'static [HandRule] = &[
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

    pub(super) fn new(problem: &'a Problem, tuning: &'a Tuning, rng: Pcg64Mcg) -> Self {
        let context = PartContext::new(problem, tuning);
        Self {
            problem,
            context,
            rng,
            partial: None,
            setbacks: 0,
            stretches: 0,
            credit: 0,
        }
    }

    /// Tries a few shapes for the next part, and lays the first that the solver fills.
    fn lay_part(&mut self, partial: &mut Partial, session: &Session) -> Result<bool, Failure> {
        let part = session.timed("shapes", || {
            Part::new(&self.context, partial, self.setbacks, &mut self.rng)
        });
        self.credit -= part.cost;
        for _ in 0..self.context.tuning.shapes_a_part {
            self.credit -= 100;
            let Some(filling) = session.timed("shapes", || part.draw(partial, &mut self.rng))
            else {
                continue;
            };
            let Filled { tiles, size, cost } =
                fill(self.problem, &filling, part.conflicts, session)?;
            self.credit -= cost;
            if let Some(tiles) = tiles {
                let start = partial.layout.len();
                for (cell, tile) in tiles {
                    partial.rack.take(tile.kind());
                    partial.layout.push(cell, tile);
                }
                let read = |slot: &WordSlot| {
                    slot.span
                        .cells()
                        .filter_map(|cell| partial.layout.letter(cell))
                        .collect_vec()
                };
                let words = filling
                    .slots
                    .iter()
                    .map(|slot| self.problem.identity(&read(slot)));
                let new_words = words
                    .filter(|word| partial.words.insert(word.clone()))
                    .collect();
                let (slots, defers_words) = (filling.slots.len(), part.defers_words);
                partial.parts.push(LaidPart {
                    start,
                    slots,
                    new_words,
                    defers_words,
                    formula: size,
                });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes back one part after every other setback, two after every fourth, and so on; in the end, all of them.
    fn retreat(&mut self, mut partial: Partial) -> Option<Partial> {
        self.setbacks += 1;
        let level = self.setbacks.trailing_zeros();
        // What ails the end of a large grid may have built up over many parts.
        for _ in 0..u64::from(level).max((1 << level) / 8) {
            let LaidPart {
                start, new_words, ..
            } = partial.parts.pop()?;
            new_words
                .iter()
                .for_each(|word| _ = partial.words.remove(word));
            while let Some(tile) = (partial.layout.len() > start)
                .then(|| partial.layout.pop())
                .flatten()
            {
                *partial.rack.count_mut(tile.kind()) += 1;
            }
        }
        Some(partial)
    }

    /// Tries to squeeze in the last few tiles, once shapes have had their chance. Returns whether that worked.
    fn squeeze(&mut self, partial: &Partial, turn: &Turn) -> Result<bool, Failure> {
        let tuning = self.context.tuning;
        let is_nearly_done =
            !partial.parts.is_empty() && partial.rack.size() <= tuning.squeeze_tiles;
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

    fn finish(
        &self,
        partial: &Partial,
        grid: Grid,
        last: Size,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let size = partial
            .parts
            .iter()
            .fold(last, |total, LaidPart { formula, .. }| Size {
                variables: total.variables + formula.variables,
                clauses: total.clauses + formula.clauses,
            });
        let grid = if partial.anchored {
            grid
        } else {
            grid.at_origin()
        };
        match turn.session.timed("verify", || verify(self.problem, grid)) {
            Ok(verified) => turn.found(verified, size),
            // One way of obeying the clauses is aimed at, and a grid may miss it. The next may not.
            Err(Violation::Grid(GridFault::Clause(_))) => {}
            Err(violation) => return Err(violation.into()),
        }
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

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit += work.min(self.context.tuning.longest_round);
        while self.credit > 0 {
            turn.session.check()?;
            let Some(mut partial) = self
                .partial
                .take()
                .or_else(|| initial_layout::start(self.problem, &mut self.rng))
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
                self.finish(
                    &partial,
                    partial.layout.to_grid(self.problem),
                    Size::default(),
                    turn,
                )?;
                break;
            } else {
                if partial.layout.len() / self.context.tuning.long_stretch > self.stretches {
                    (self.stretches, self.setbacks) = (self.stretches + 1, self.setbacks / 2);
                }
                self.partial = Some(partial);
            }
        }
        if let Some(partial) = &self.partial {
            turn.report(&format!(
                "{} of {} tiles",
                partial.layout.len(),
                self.problem.size()
            ));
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
fn fill(
    problem: &Problem,
    filling: &ShapeFormula,
    conflicts: u64,
    session: &Session,
) -> Result<Filled, Failure> {
    let mut solver = Solver::new(session, Branching::Light);
    let cells = session.timed("encode", || filling.encode(problem, Lit::TRUE, &mut solver));
    let whole_budget = 15 * conflicts as Work;
    let (tiles, solving) = match solver.solve(&[], Some(conflicts))? {
        Status::Satisfiable(model) => (Some(read_cells(&cells, &model).collect()), 0),
        Status::Unsatisfiable => (None, whole_budget / 10),
        Status::OverBudget => (None, whole_budget),
    };
    let size = solver.size();
    Ok(Filled {
        tiles,
        size,
        cost: 150 + session.options.tuning.cost_of_clauses(size.clauses) + solving,
    })
}
