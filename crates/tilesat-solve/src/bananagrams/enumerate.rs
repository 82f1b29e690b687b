//! Listing a hand's grids, in up to three ways that take over from each other.
//!
//! Shapes find the first few grids of a large hand. Then the solver finds a model, is forbidden
//! that grid, and solves again. Native search, where it may, takes over once that gets slow.

use tilesat_cnf::{Assignment, Lit};
use tilesat_encode::bananagrams::{Face, Recipe, VariableMap, estimate};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_sat::Status;
use tilesat_search::bananagrams::{Exhaustive, SearchOutcome, SearchWords, SlotFiller};
use tilesat_verify::Verified;

use super::criterion::criterion;
use super::distinct_grids::DistinctGrids;
use super::growth::Growth;
use super::loaded::LoadedFormula;
use super::method::HandMethod;
use super::plan::head_start;
use super::streams::RandomStream;
use super::verifying::{verify, verify_layout};
use super::{outward, slots};
use crate::engine::{Incumbent, Stage, Turn};
use crate::listing::Listing;
use crate::report::Report;
use crate::result::HandSearch;
use crate::session::Session;

/// How often shapes are tried before another way takes over.
const SHAPE_TRIES: usize = 8;
/// Where no other way is likely to work, each new grid earns shapes so many more tries.
const SHAPE_TRIES_AFTER_A_FIND: usize = 64;
/// The solver is unlikely to list grids unless it could hold a formula this many times as large.
const FORMULA_HEADROOM: u64 = 10;

/// How a way of listing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// There is no other solution.
    Whole,
    /// No more are wanted, or they cannot all be found.
    CutShort,
    /// Another way should go on.
    HandedOver,
}

/// Lists the grids that are as good as `first`, and returns whether that was all of them.
pub(crate) fn list_others(
    problem: &Problem,
    first: &Verified,
    listing: &mut Listing,
    session: &Session,
) -> Result<bool, Failure> {
    let Verified::Grid(first) = first else {
        return Ok(false);
    };
    let problem = &problem
        .at_most(problem.hand.at_most.or(first.value()))
        .with_empty_grid();

    let mut lister = Lister {
        problem,
        session,
        seen: DistinctGrids::new(problem),
        listing,
    };
    lister.seen.insert_grid(first.grid());
    let ending = lister.list()?;

    if let Some(note) = lister.seen.note_on_twins() {
        session.notice(&note);
    }
    Ok(ending == Ending::Whole && !problem.narrowed)
}

struct Lister<'a, 'l, 'w> {
    problem: &'a Problem,
    session: &'a Session,
    seen: DistinctGrids<'a>,
    listing: &'a mut Listing<'l, 'w>,
}

impl Lister<'_, '_, '_> {
    fn list(&mut self) -> Result<Ending, Failure> {
        let Self {
            problem, session, ..
        } = *self;
        let tuning = session.tuning();
        let recipe = self.recipe();
        let clauses = estimate(problem, &recipe);

        let is_large = problem.size() - problem.may_dump() >= tuning.listing_shapes_from;
        if is_large
            && HandMethod::Shapes.applies_to(problem, session)
            && self.by_shapes(clauses)? == Ending::CutShort
        {
            return Ok(Ending::CutShort);
        }

        let Some(search) = self.native_search() else {
            return self.by_solver(&recipe, usize::MAX, None);
        };

        // In a fill-in puzzle the solver's learning beats search, however long a grid takes it.
        let is_fill_in = problem.fill_in_shape().is_some();
        let most_clauses = if search == HandMethod::Slots && !is_fill_in {
            tuning.listing_clauses_for_a_shape
        } else {
            tuning.listing_clauses
        };
        if clauses <= most_clauses {
            let ending = self.by_solver(
                &recipe,
                tuning.listing_models,
                (!is_fill_in).then_some(tuning.listing_conflicts),
            )?;
            if ending != Ending::HandedOver {
                return Ok(ending);
            }
        }

        self.listing.lookahead = true;
        if search == HandMethod::Slots {
            self.listing.hint = HandSearch::Slots.into();
            session.timed(slots::STAGE, || self.by_slots())
        } else {
            self.listing.hint = HandSearch::Outward.into();
            session.timed(outward::STAGE, || self.by_exhaustive_search())
        }
    }

    /// The search that can list every grid, if one may.
    fn native_search(&self) -> Option<HandMethod> {
        if self.session.options.pure {
            return None;
        }

        let mut searches = [HandMethod::Exhaustive, HandMethod::Slots].into_iter();
        searches.find(|method| method.applies_to(self.problem, self.session))
    }

    /// Links find a grid again for many of the ways to exchange its equal tiles, so with many of
    /// those, cells do better.
    fn recipe(&self) -> Recipe {
        let rack = &self.problem.rack;
        let counts = rack.counts.iter().chain([&rack.blanks]);
        let exchanges: f64 = counts
            .flat_map(|&count| 1..=count)
            .map(|factor| factor as f64)
            .product();

        let prefers_cells = exchanges > self.session.tuning().most_exchanges
            && Recipe::links_give_solutions(self.problem)
            && self
                .session
                .can_hold(estimate(self.problem, &Recipe::CELLS));
        if prefers_cells {
            Recipe::CELLS
        } else {
            Recipe::complete(self.problem)
        }
    }

    /// Passes on a solution if it is new, and returns whether to go on.
    fn add(&mut self, solution: Verified) -> bool {
        let is_new = match &solution {
            Verified::Grid(grid) => self.seen.insert_grid(grid.grid()),
            Verified::Play(_) => false,
        };
        if !is_new {
            return true;
        }

        self.report_progress();
        self.listing.add(solution)
    }

    fn report_progress(&self) {
        let detail = format!("{} solutions", self.seen.len());
        self.session.report(Report::Progress {
            stage: "listing",
            detail: &detail,
        });
    }

    /// While shapes keep finding new grids they are the quickest way, and where the complete
    /// formula would have too many `clauses`, the only one.
    fn by_shapes(&mut self, clauses: u64) -> Result<Ending, Failure> {
        let problem = self.problem;
        let session = &self.session.unobserved();
        let is_the_only_way = !session.can_hold(clauses.saturating_mul(FORMULA_HEADROOM));
        let rng = RandomStream::LISTED_SHAPES.rng(session);
        let mut growth = Growth::new(problem, session.tuning(), rng);

        let mut tries_left = SHAPE_TRIES;
        while tries_left > 0 {
            tries_left -= 1;
            let incumbent = Incumbent::new(criterion(&problem.hand));
            let turn = Turn::new(&growth, &incumbent, session);
            growth.advance(head_start(problem, session), &turn)?;
            let Some(solution) = incumbent.best() else {
                continue;
            };

            let seen_before = self.seen.len();
            let wants_more = self.add(solution);
            if !wants_more {
                return Ok(Ending::CutShort);
            }
            if is_the_only_way && self.seen.len() > seen_before {
                tries_left = SHAPE_TRIES_AFTER_A_FIND;
            }
        }

        Ok(Ending::HandedOver)
    }

    /// Hands over after so many `models`, or at one that takes more than so many `conflicts`.
    fn by_solver(
        &mut self,
        recipe: &Recipe,
        models: usize,
        conflicts: Option<u64>,
    ) -> Result<Ending, Failure> {
        let mut loaded = LoadedFormula::new(self.problem, recipe, self.session)?;

        for _ in 0..models {
            let model = match loaded.solver.solve(&[], conflicts)? {
                Status::Satisfiable(model) => model,
                Status::Unsatisfiable if loaded.encoded.complete => return Ok(Ending::Whole),
                Status::Unsatisfiable => return Ok(Ending::CutShort),
                Status::OverBudget => break,
            };
            let (Some(grid), Some(map)) = (loaded.grid(&model)?, loaded.map()) else {
                return Ok(Ending::CutShort);
            };

            let same_grid = description(self.problem, map, &model);
            let wants_more = self.add(verify(self.problem, grid)?);
            if !wants_more {
                return Ok(Ending::CutShort);
            }
            loaded
                .solver
                .add_clause(same_grid.into_iter().map(|lit| !lit));
        }

        Ok(Ending::HandedOver)
    }

    fn by_exhaustive_search(&mut self) -> Result<Ending, Failure> {
        let words = SearchWords::new(self.problem);
        let Some(mut search) = Exhaustive::new(&words) else {
            return Ok(Ending::CutShort);
        };

        for case in 0..search.cases() {
            search.begin(case);
            if self.drain(|steps| search.run(steps))? == Ending::CutShort {
                return Ok(Ending::CutShort);
            }
        }

        Ok(Ending::Whole)
    }

    fn by_slots(&mut self) -> Result<Ending, Failure> {
        let mut filler = SlotFiller::new(self.problem);
        let mut rng = RandomStream::Slots.rng(self.session);
        self.drain(|steps| filler.run(steps, &mut rng))
    }

    /// Passes on all that a search finds, until it is exhausted.
    fn drain(
        &mut self,
        mut search: impl FnMut(&mut i64) -> SearchOutcome,
    ) -> Result<Ending, Failure> {
        let Self {
            problem, session, ..
        } = *self;
        let tuning = session.tuning();

        let mut steps = 0;
        loop {
            if steps <= 0 {
                session.check()?;
                self.report_progress();
                steps = tuning.steps_for(tuning.slice);
            }

            let layout = match search(&mut steps) {
                SearchOutcome::Found(layout) => layout,
                SearchOutcome::Paused => continue,
                SearchOutcome::Refuted => return Ok(Ending::Whole),
            };

            let is_new = self.seen.insert_layout(&layout);
            if is_new {
                let verify = || Ok(verify_layout(problem, &layout)?);
                let wants_more = self.listing.add_lazily(verify)?;
                if !wants_more {
                    return Ok(Ending::CutShort);
                }
            }
        }
    }
}

/// Literals of `model` that between them settle how the grid reads.
fn description(problem: &Problem, map: &VariableMap, model: &Assignment) -> Vec<Lit> {
    let mut literals = Vec::new();

    let faces: Vec<&Face> = match map {
        VariableMap::Cells { cells, .. } => cells.iter().map(|(_, face)| face).collect(),
        VariableMap::Links {
            tiles,
            across,
            down,
            ..
        } => {
            let links = across.iter().chain(down).map(|&(_, _, link)| link);
            literals.extend(links.filter(|&link| model.holds(link)));
            tiles.iter().collect()
        }
    };

    for face in faces {
        let readings = face.letters.iter().map(|&(_, reads)| reads);
        match readings.clone().find(|&reads| model.holds(reads)) {
            Some(reads) => literals.push(reads),
            // With one tile more it is another grid.
            None if problem.may_dump() > 0 => literals.extend(readings.map(|reads| !reads)),
            None => {}
        }
    }

    literals
}
