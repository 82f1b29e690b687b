//! Listing solutions: solve, forbid that grid, and solve again.

use rustc_hash::FxHashSet;
use tilesat_cnf::{Assignment, Lit, Sink};
use tilesat_encode::bananagrams::{Face, Recipe, VariableMap, estimate};
use tilesat_model::{Cell, Grid, Puzzle};
use tilesat_prepare::bananagrams::{Letter, Problem};
use tilesat_search::bananagrams::{Exhaustive, Outcome, Words, applies_to};
use tilesat_verify::Verified;

use super::formula::Loaded;
use super::growth::Growth;
use super::lookahead::verify_layout;
use super::plan::head_start;
use super::verify;
use crate::engine::{Incumbent, Stage, Turn};
use crate::{Event, Listing, Session, SolveError, Status};

/// Lists the grids that are as good as `first`, and returns whether that was all of them.
pub(crate) fn list_others(
    problem: &Problem,
    first: &Verified,
    listing: &mut Listing,
    session: &Session,
) -> Result<bool, SolveError> {
    let Verified::Grid(first) = first else {
        return Ok(false);
    };
    let problem = &problem.at_most(problem.hand.at_most.or(first.value()));
    let seen = FxHashSet::from_iter([canonical_grid(problem, first.grid())]);
    let (mut lister, tuning) = (
        Lister {
            problem,
            session,
            seen,
            listing,
        },
        &session.options.tuning,
    );
    let counts = problem.rack.counts.iter().chain([&problem.rack.blanks]);
    let exchanges: f64 = counts
        .flat_map(|&count| 1..=count)
        .map(|factor| factor as f64)
        .product();
    let prefers_cells =
        exchanges > tuning.most_exchanges && session.can_hold(estimate(problem, &Recipe::CELLS));
    let recipe = if prefers_cells && !problem.has_geometry() {
        Recipe::CELLS
    } else {
        Recipe::complete(problem)
    };
    let clauses = estimate(problem, &recipe);
    if problem.size() - problem.may_dump() >= tuning.listing_shapes_from
        && problem.suits_drawn_shapes()
        && !lister.by_shapes(!session.can_hold(clauses.saturating_mul(10)))?
    {
        return Ok(false);
    }
    let may_search = !session.options.pure && applies_to(problem);
    let by_solver = if may_search && clauses > tuning.listing_clauses {
        None
    } else {
        lister.by_solver(&recipe, may_search)?
    };
    by_solver.map_or_else(|| session.timed("lookahead", || lister.by_search()), Ok)
}

struct Lister<'a, 'l, 'w> {
    problem: &'a Problem,
    session: &'a Session,
    seen: FxHashSet<Box<[u64]>>,
    listing: &'a mut Listing<'l, 'w>,
}

impl Lister<'_, '_, '_> {
    /// Passes on a solution if it is new, and returns whether to go on.
    fn add(&mut self, solution: Verified) -> bool {
        if !matches!(&solution, Verified::Grid(grid) if self.seen.insert(canonical_grid(self.problem, grid.grid())))
        {
            return true;
        }
        self.session.report(Event::Progress {
            stage: "listing",
            detail: &format!("{} solutions", self.seen.len()),
        });
        self.listing.add(solution)
    }

    /// While shapes keep finding new grids they are the quickest way, and for a large formula the only one.
    fn by_shapes(&mut self, is_large: bool) -> Result<bool, SolveError> {
        let (problem, session) = (self.problem, &self.session.unobserved());
        let (mut growth, puzzle) = (
            Growth::new(problem, &session.options.tuning, session.rng(4)),
            Puzzle::Bananagrams(problem.hand.clone()),
        );
        let mut patience = 8;
        while patience > 0 {
            let (before, incumbent) = (self.seen.len(), Incumbent::new(&puzzle));
            let turn = Turn::new(&growth, false, &incumbent, session);
            growth.advance(head_start(problem, session), &turn)?;
            if incumbent.best().is_some_and(|solution| !self.add(solution)) {
                return Ok(false);
            }
            patience = if is_large && self.seen.len() > before {
                64
            } else {
                patience - 1
            };
        }
        Ok(true)
    }

    /// Whether the list is whole, or `None` when the solver's budget is spent and native search should go on.
    fn by_solver(&mut self, recipe: &Recipe, may_search: bool) -> Result<Option<bool>, SolveError> {
        let (problem, tuning) = (self.problem, &self.session.options.tuning);
        let mut loaded = Loaded::new(problem, recipe, self.session)?;
        for _ in 0..if may_search {
            tuning.listing_models
        } else {
            usize::MAX
        } {
            let model = match loaded
                .solver
                .solve(&[], may_search.then_some(tuning.listing_conflicts))?
            {
                Status::Satisfiable(model) => model,
                Status::Unsatisfiable => return Ok(Some(loaded.encoded.complete)),
                Status::OverBudget => break,
            };
            let (Some(grid), Some(map)) = (loaded.grid(&model)?, loaded.map()) else {
                return Ok(Some(false));
            };
            let same_grid = description(map, &model, problem.may_dump() > 0);
            if !self.add(verify(problem, grid)?) {
                return Ok(Some(false));
            }
            (&mut loaded.solver as &mut dyn Sink).implies_any(same_grid, []);
        }
        Ok(None)
    }

    fn by_search(&mut self) -> Result<bool, SolveError> {
        let (problem, session, tuning) = (self.problem, self.session, &self.session.options.tuning);
        self.listing.lookahead = true;
        let words = Words::new(problem);
        let Some(mut search) = Exhaustive::new(&words) else {
            return Ok(false);
        };
        let mut steps = 0;
        for case in 0..search.cases() {
            search.begin(case);
            session.report(Event::Progress {
                stage: "listing",
                detail: &format!("{} solutions", self.seen.len()),
            });
            loop {
                if steps <= 0 {
                    session.check()?;
                    steps = tuning.slice * tuning.steps_a_work;
                }
                match search.run(&mut steps) {
                    Outcome::Found(layout) => {
                        let is_new = self.seen.insert(canonical(
                            layout
                                .tiles()
                                .map(|(cell, tile)| (cell, tile.letter))
                                .collect(),
                        ));
                        if is_new
                            && !self
                                .listing
                                .add_lazily(|| Ok(verify_layout(problem, &layout)?))?
                        {
                            return Ok(false);
                        }
                    }
                    Outcome::Paused => {}
                    Outcome::Refuted => break,
                }
            }
        }
        Ok(!problem.narrowed)
    }
}

/// One key for all the translations and transposes of a grid. Where its blanks are makes no difference.
fn canonical(tiles: Vec<(Cell, Letter)>) -> Box<[u64]> {
    let (top, left) = tiles.iter().fold((i32::MAX, i32::MAX), |least, (cell, _)| {
        (least.0.min(cell.0), least.1.min(cell.1))
    });
    let key = |row_shift: u32, column_shift: u32| {
        let pack = |&((row, column), letter): &(Cell, Letter)| {
            ((row - top) as u64) << row_shift
                | ((column - left) as u64) << column_shift
                | u64::from(letter)
        };
        let mut key: Box<[u64]> = tiles.iter().map(pack).collect();
        key.sort_unstable();
        key
    };
    key(40, 16).min(key(16, 40))
}

fn canonical_grid(problem: &Problem, grid: &Grid) -> Box<[u64]> {
    let letter = |symbol: &String| {
        problem
            .symbols
            .iter()
            .position(|known| known == symbol)
            .map_or(Letter::MAX, |at| at as Letter)
    };
    canonical(
        grid.tiles
            .iter()
            .map(|(&cell, tile)| (cell, letter(&tile.symbol)))
            .collect(),
    )
}

/// Literals of `model` that between them settle how the grid reads.
fn description(map: &VariableMap, model: &Assignment, may_dump: bool) -> Vec<Lit> {
    let (faces, links): (Vec<&Face>, Vec<Lit>) = match map {
        VariableMap::Cells { cells, .. } => {
            (cells.iter().map(|cell| &cell.1).collect(), Vec::new())
        }
        VariableMap::Links {
            tiles,
            across,
            down,
            ..
        } => (
            tiles.iter().collect(),
            across.iter().chain(down).map(|link| link.2).collect(),
        ),
    };
    let mut lits: Vec<Lit> = links
        .into_iter()
        .filter(|&link| model.holds(link))
        .collect();
    for face in faces {
        let letters = face.letters.iter().map(|entry| entry.1);
        match letters.clone().find(|&reads| model.holds(reads)) {
            Some(reads) => lits.push(reads),
            // With one tile more it is another grid.
            None => lits.extend(letters.filter(|_| may_dump).map(|reads| !reads)),
        }
    }
    lits
}
