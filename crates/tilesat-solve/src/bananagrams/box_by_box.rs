//! The stage in which the solver takes a bound on the area box by box.
//!
//! One formula over every cell within the area is far harder than its largest boxes together.

use tilesat_cnf::Size;
use tilesat_encode::bananagrams::{Recipe, estimate};
use tilesat_model::{Evidence, HandRule};
use tilesat_prepare::bananagrams::Problem;
use tilesat_proof::largest_boxes;
use tilesat_runtime::Failure;
use tilesat_sat::Status;

use super::criterion::cost_limit;
use super::formula::cost_of_conflict;
use super::loaded::LoadedFormula;
use super::verifying::verify;
use crate::engine::{Credit, Progress, Refutation, Searcher, Stage, Turn};
use crate::tuning::Work;

pub(super) struct BoxByBox<'a> {
    problem: &'a Problem,
    /// The boxes that are not refuted. They are listed on the first turn.
    open: Option<Vec<OpenBox>>,
    /// The size of the formulas that are refuted.
    refuted_size: Size,
}

struct OpenBox {
    problem: Problem,
    recipe: Recipe,
    estimated_clauses: u64,
    loaded: Option<LoadedFormula>,
    credit: Credit,
}

impl<'a> BoxByBox<'a> {
    /// The rules of the complete formula that let a grid slide, and that go with an area.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::AreaBound,
        HandRule::Interlock,
        HandRule::RepeatedWords,
        HandRule::WordClauses,
        HandRule::MostlyFamiliar,
    ];

    pub fn suits(problem: &Problem) -> bool {
        largest_boxes(&problem.hand).is_some()
    }

    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            open: None,
            refuted_size: Size::default(),
        }
    }
}

/// The largest boxes, but for those that an argument refutes.
fn open_boxes(problem: &Problem) -> Vec<OpenBox> {
    let mut open = Vec::new();
    for hand in largest_boxes(&problem.hand).unwrap_or_default() {
        let problem = Problem {
            hand,
            ..problem.clone()
        };
        if problem.impossible_by_argument().is_none() {
            let recipe = Recipe::complete(&problem);
            open.push(OpenBox {
                estimated_clauses: estimate(&problem, &recipe),
                problem,
                recipe,
                loaded: None,
                credit: Credit::default(),
            });
        }
    }
    open
}

impl OpenBox {
    /// Solves for as long as its credit lasts, once that has paid for the formula.
    fn solve(&mut self, turn: &Turn) -> Result<Status, Failure> {
        let tuning = turn.tuning();
        let cost = tuning.cost_of_clauses(self.estimated_clauses);
        if self.loaded.is_none() && self.credit.covers(cost) {
            self.credit.charge(cost);
            self.loaded = Some(LoadedFormula::new(
                &self.problem,
                &self.recipe,
                turn.session,
            )?);
        }
        let Some(loaded) = &mut self.loaded else {
            return Ok(Status::OverBudget);
        };

        let cost_of_conflict = cost_of_conflict(&self.recipe, loaded.solver.size().clauses);
        let conflicts = (self.credit.balance() / cost_of_conflict) as u64;
        if conflicts < tuning.least_conflicts {
            return Ok(Status::OverBudget);
        }
        self.credit.take_all();
        loaded.solver.solve(&[], Some(conflicts))
    }
}

impl Stage for BoxByBox<'_> {
    fn name(&self) -> &'static str {
        "boxes"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let problem = self.problem;
        let open = self.open.get_or_insert_with(|| open_boxes(problem));
        let clauses = open.iter().map(|open| open.estimated_clauses);
        if !turn
            .session
            .can_hold(clauses.fold(0, u64::saturating_add).min(u32::MAX.into()))
        {
            return Ok(Progress::Spent);
        }

        // A share that could be unlimited would never let the next box have its turn.
        let work_each = turn.tuning().search_turn(work) / open.len().max(1) as Work + 1;
        for mut case in std::mem::take(open) {
            case.credit.grant(work_each);
            let status = case.solve(turn)?;

            match (status, &case.loaded) {
                (Status::Satisfiable(model), Some(loaded)) => {
                    if let Some(grid) = loaded.grid(&model)? {
                        turn.found(verify(problem, grid)?, loaded.solver.size());
                    }
                    return Ok(Progress::Spent);
                }
                (Status::Unsatisfiable, Some(loaded)) => {
                    self.refuted_size.variables += loaded.solver.size().variables;
                    self.refuted_size.clauses += loaded.solver.size().clauses;
                }
                _ => open.push(case),
            }
        }

        if !open.is_empty() {
            turn.report(&format!("{} boxes open", open.len()));
            return Ok(Progress::Paused);
        }
        if !problem.narrowed {
            let refutation =
                Refutation::new(Evidence::Solver, "no box within the area can be filled");
            turn.refuted(cost_limit(problem), refutation, self.refuted_size);
        }
        Ok(Progress::Spent)
    }
}
