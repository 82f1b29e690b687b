//! Listing solutions: solve, forbid that grid, and solve again, until native search takes over.

use tilesat_cnf::{Assignment, Lit, Sink};
use tilesat_encode::bananagrams::{Face, Recipe, VariableMap, estimate};
use tilesat_model::Puzzle;
use tilesat_prepare::bananagrams::Problem;

use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Exhaustive, Outcome, SlotFiller, Words};
use tilesat_verify::Verified;

use super::distinct_grids::DistinctGrids;

use super::formula::Loaded;
use super::growth::Growth;
use super::method::HandMethod;
use super::plan::head_start;
use super::slots;
use super::verifying::{verify, verify_layout};
use crate::engine::{Incumbent, Stage, Turn};
use crate::{Event, Listing, Session, Status};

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
        session.report(Event::Notice(&note));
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
        let tuning = &session.options.tuning;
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

        let most_clauses = if search == HandMethod::Slots {
            tuning.listing_clauses_for_a_shape
        } else {
            tuning.listing_clauses
        };
        if clauses <= most_clauses {
            let ending = self.by_solver(
                &recipe,
                tuning.listing_models,
                Some(tuning.listing_conflicts),
            )?;
            if ending != Ending::HandedOver {
                return Ok(ending);
            }
        }

        self.listing.lookahead = true;
        if search == HandMethod::Slots {
            session.timed(slots::STAGE, || self.by_slots())
        } else {
            session.timed("lookahead", || self.by_exhaustive_search())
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

    /// Links find a grid again for many of the ways to exchange its equal tiles, so with many of those, cells do better.
    fn recipe(&self) -> Recipe {
        let rack = &self.problem.rack;
        let counts = rack.counts.iter().chain([&rack.blanks]);
        let exchanges: f64 = counts
            .flat_map(|&count| 1..=count)
            .map(|factor| factor as f64)
            .product();

        let prefers_cells = exchanges > self.session.options.tuning.most_exchanges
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
        if !matches!(&solution, Verified::Grid(grid) if self.seen.insert_grid(grid.grid())) {
            return true;
        }

        self.report_progress();
        self.listing.add(solution)
    }

    fn report_progress(&self) {
        let detail = format!("{} solutions", self.seen.len());
        self.session.report(Event::Progress {
            stage: "listing",
            detail: &detail,
        });
    }

    /// While shapes keep finding new grids they are the quickest way, and where the complete formula
    /// would have too many `clauses`, the only one.
    fn by_shapes(&mut self, clauses: u64) -> Result<Ending, Failure> {
        const TRIES: usize = 8;
        const TRIES_AFTER_A_FIND: usize = 64;

        let problem = self.problem;
        let session = &self.session.unobserved();
        let is_the_only_way = !session.can_hold(clauses.saturating_mul(10));
        let puzzle = Puzzle::Bananagrams(problem.hand.clone());
        let mut growth = Growth::new(problem, &session.options.tuning, session.rng(4));

        let mut tries_left = TRIES;
        while tries_left > 0 {
            let incumbent = Incumbent::new(&puzzle);
            let turn = Turn::new(&growth, false, &incumbent, session);
            growth.advance(head_start(problem, session), &turn)?;

            let before = self.seen.len();
            if incumbent.best().is_some_and(|solution| !self.add(solution)) {
                return Ok(Ending::CutShort);
            }
            tries_left = if is_the_only_way && self.seen.len() > before {
                TRIES_AFTER_A_FIND
            } else {
                tries_left - 1
            };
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
        let mut loaded = Loaded::new(self.problem, recipe, self.session)?;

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
            if !self.add(verify(self.problem, grid)?) {
                return Ok(Ending::CutShort);
            }
            (&mut loaded.solver as &mut dyn Sink).implies_any(same_grid, []);
        }

        Ok(Ending::HandedOver)
    }

    fn by_exhaustive_search(&mut self) -> Result<Ending, Failure> {
        let words = Words::new(self.problem);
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
        let mut rng = self.session.rng(7);
        self.drain(|steps| filler.run(steps, &mut rng))
    }

    /// Passes on all that a search finds, until it is exhausted.
    fn drain(&mut self, mut search: impl FnMut(&mut i64) -> Outcome) -> Result<Ending, Failure> {
        let Self {
            problem, session, ..
        } = *self;
        let tuning = &session.options.tuning;

        let mut steps = 0;
        loop {
            if steps <= 0 {
                session.check()?;
                self.report_progress();
                steps = tuning.slice * tuning.steps_a_work;
            }

            match search(&mut steps) {
                Outcome::Found(layout) => {
                    let is_new = self.seen.insert_layout(&layout);
                    if is_new
                        && !self
                            .listing
                            .add_lazily(|| Ok(verify_layout(problem, &layout)?))?
                    {
                        return Ok(Ending::CutShort);
                    }
                }
                Outcome::Paused => {}
                Outcome::Refuted => return Ok(Ending::Whole),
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
