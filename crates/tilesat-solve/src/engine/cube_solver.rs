//! The second half of cube and conquer: lanes take the cubes of one question from a shared queue,
//! and the lane that refutes the last cube has refuted the question.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tilesat_cnf::{Assignment, Lit};
use tilesat_runtime::Failure;
use tilesat_sat::Status;

use super::credit::Credit;
use super::cubes::{Cube, split_into_cubes};
use crate::session::Session;
use crate::solver::SessionSolver;
use crate::tuning::Work;

/// Where the backend counts no conflicts, a turn is taken to pay for about so many calls.
const UNCOUNTED_CALLS_A_TURN: Work = 16;

/// Hands out the cases of one question, each once, and counts those refuted.
#[derive(Debug, Default)]
pub(crate) struct CubeQueue {
    taken: AtomicUsize,
    refuted: AtomicUsize,
}

impl CubeQueue {
    /// One of `cases` that nobody has taken yet.
    pub fn take(&self, cases: usize) -> Option<usize> {
        let case = self.taken.fetch_add(1, SeqCst);
        (case < cases).then_some(case)
    }

    /// Records that a case has no solution, and returns whether it was the last.
    pub fn refute(&self, cases: usize) -> bool {
        self.refuted.fetch_add(1, SeqCst) + 1 == cases
    }
}

/// What came of a lane's work on a question.
pub(crate) enum CubeOutcome {
    Model(Assignment),
    /// Every cube is refuted, by whichever lane.
    Refuted,
    /// The credit is spent.
    Paused,
    /// Other lanes hold the last cubes.
    NoCubeLeft,
}

/// One lane's part in one question.
pub(crate) struct CubeSolver {
    cubes: Vec<Cube>,
    queue: Arc<CubeQueue>,
    /// The cube that this lane has taken, and that ran over budget.
    unfinished: Option<usize>,
    is_shared: bool,
}

impl CubeSolver {
    /// For a lane that has the question to itself, as one empty cube.
    pub fn whole() -> Self {
        Self {
            cubes: vec![Cube::default()],
            queue: Arc::default(),
            unfinished: None,
            is_shared: false,
        }
    }

    /// Every lane that shares `queue` must give choices of the same sizes and meanings, and the
    /// same `count` of cubes.
    pub fn shared(choices: &[Vec<Lit>], count: usize, queue: &Arc<CubeQueue>) -> Self {
        Self {
            cubes: split_into_cubes(choices, count, |_| false),
            queue: queue.clone(),
            unfinished: None,
            is_shared: true,
        }
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Solves cubes under `assumptions` while `credit` lasts.
    pub fn advance(
        &mut self,
        solver: &mut SessionSolver,
        assumptions: &[Lit],
        credit: &mut Credit,
        cost_of_conflict: Work,
        session: &Session,
    ) -> Result<CubeOutcome, Failure> {
        while credit.is_positive() {
            let Some(index) = self.next_cube() else {
                return Ok(CubeOutcome::NoCubeLeft);
            };

            let in_cube = [assumptions, &self.cubes[index].assumptions()].concat();
            match solve_on_credit(solver, &in_cube, credit, cost_of_conflict, session)? {
                Status::Satisfiable(model) => return Ok(CubeOutcome::Model(model)),
                Status::OverBudget => {
                    self.unfinished = Some(index);
                    *credit = Credit::default();
                }
                Status::Unsatisfiable => {
                    let was_last = self.queue.refute(self.cubes.len());
                    if was_last {
                        if self.is_shared {
                            session.count("shared refutations");
                        }
                        return Ok(CubeOutcome::Refuted);
                    }
                    session.count("cubes");
                }
            }
        }
        Ok(CubeOutcome::Paused)
    }

    fn next_cube(&mut self) -> Option<usize> {
        self.unfinished
            .take()
            .or_else(|| self.queue.take(self.cubes.len()))
    }
}

/// Solves for as many conflicts as `credit` pays for, and charges those that it took.
fn solve_on_credit(
    solver: &mut SessionSolver,
    assumptions: &[Lit],
    credit: &mut Credit,
    cost_of_conflict: Work,
    session: &Session,
) -> Result<Status, Failure> {
    let affordable = (credit.balance() / cost_of_conflict) as u64;
    let budget = affordable.max(session.tuning().least_conflicts);

    let before = solver.conflicts();
    let status = solver.solve(assumptions, Some(budget))?;

    // Even a call with no conflict costs something, so that the turn comes to an end.
    let cost = match before.zip(solver.conflicts()) {
        Some((before, after)) => (after - before + 1) as Work * cost_of_conflict,
        None => credit.balance() / UNCOUNTED_CALLS_A_TURN + 1,
    };
    credit.charge(cost);
    Ok(status)
}
