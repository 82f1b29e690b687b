//! Minimising: yes-or-no questions close the gap between the best grid so far and the floor, below
//! which every value is refuted.
//!
//! Each question gets a limited effort. Questions from above ask for a grid that is better by a
//! *stride*, which grows while they are decided and shrinks when one is not. When even a stride of
//! one is too hard, the effort grows instead. Few tiles move or are dumped as a rule, so those
//! objectives are first approached from below, by asking for a grid at the floor.

use tilesat_cnf::Size;
use tilesat_model::{Evidence, Objective};
use tilesat_prepare::bananagrams::{Problem, partition_point};
use tilesat_runtime::Failure;

use super::decide::{decide_fully, too_large};
use super::method::minimiser;
use super::plan::{decide_bound, head_start, refute_by_argument};
use super::vocabulary::without_obscene_words;
use crate::engine::{Incumbent, Progress, Refutation, Stage, Turn};
use crate::result::ProofHint;
use crate::session::Session;
use crate::tuning::{UNLIMITED, Work};

/// The stride grows by this factor after a question is decided.
const STRIDE_GROWTH: u64 = 2;
/// It shrinks by this factor after one is not.
const STRIDE_SHRINKAGE: u64 = 4;
/// It is at most about the best value divided by this.
const LONGEST_STRIDE_DIVISOR: u64 = 4;
/// The effort grows by this factor when no question is decided.
const EFFORT_GROWTH: Work = 2;
/// From below it grows faster, since each try repeats the question at the floor as well.
const EFFORT_GROWTH_FROM_BELOW: Work = 3;

/// Works until the incumbent is settled, or a question would take more than `most_effort`.
pub(super) fn optimise(
    problem: &Problem,
    objective: Objective,
    most_effort: Work,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let tuning = session.tuning();

    // No proof ends the search for a large hand's least area, so its words are never polished.
    let is_endless = objective == Objective::Area && problem.size() > tuning.small_hand;
    let not_obscene = if is_endless {
        without_obscene_words(problem)
    } else {
        None
    };
    let minimiser = if session.options.pure {
        None
    } else {
        minimiser(not_obscene.as_ref().unwrap_or(problem), session)
    };

    let mut minimisation = Minimisation {
        problem,
        objective,
        incumbent,
        session: session.clone(),
        minimiser,
        effort: tuning.head_starts_for_a_bound * head_start(problem, session),
        stride: 1,
        last_from_below: None,
        has_warned: false,
    };

    refute_low_values(problem, incumbent, session);
    while !incumbent.is_settled() && minimisation.effort <= most_effort {
        minimisation.step()?;
    }
    Ok(())
}

struct Minimisation<'a> {
    problem: &'a Problem,
    objective: Objective,
    incumbent: &'a Incumbent,
    /// Its seed changes with each step, so that a question that is asked again goes another way.
    session: Session,
    /// The stage that is made for the objective. It goes on from one bound to the next.
    minimiser: Option<Box<dyn Stage + 'a>>,
    /// The work that each question gets.
    effort: Work,
    stride: u64,
    /// The floor and the effort of the last question from below.
    last_from_below: Option<(u64, Work)>,
    has_warned: bool,
}

impl Minimisation<'_> {
    /// Tries each way of closing the gap, until one helps.
    fn step(&mut self) -> Result<(), Failure> {
        self.session.options.seed = self.session.options.seed.wrapping_add(1);
        let floor = self.incumbent.floor();

        if self.is_from_below() && self.ask_from_below(floor)? {
            return Ok(());
        }
        let Some(best) = self.incumbent.bound().best() else {
            return self.find_any_grid();
        };
        if self.run_minimiser(floor, best.cost)? {
            return Ok(());
        }
        self.ask_from_above(floor, best.cost)
    }

    fn is_from_below(&self) -> bool {
        matches!(self.objective, Objective::Moved | Objective::Dumped)
    }

    /// Returns whether the present effort decides `problem`.
    fn decide(&self, problem: &Problem) -> Result<bool, Failure> {
        decide_bound(problem, self.incumbent, self.effort, &self.session)
    }

    /// Asks for a grid of at most this value, and returns whether that was decided.
    fn ask(&self, at_most: u64) -> Result<bool, Failure> {
        let is_decided = self.decide(&self.problem.at_most(Some(at_most)))?;

        // Unlimited effort ends undecided only if every stage is spent, as each would be again.
        if !is_decided && self.effort == UNLIMITED {
            return Err(too_large(self.problem));
        }
        Ok(is_decided)
    }

    /// Asks for a grid at the floor, unless that was just tried. Returns whether it was decided.
    fn ask_from_below(&mut self, floor: u64) -> Result<bool, Failure> {
        let question = Some((floor, self.effort));
        let is_repeated = self.last_from_below == question;
        self.last_from_below = question;

        if is_repeated || floor >= self.problem.size() as u64 || !self.ask(floor)? {
            return Ok(false);
        }

        // The next bounds can take seconds, and a peel that is cut short should show some grid.
        let lacks_grid = !self.incumbent.is_settled() && !self.incumbent.has_solution();
        if self.objective == Objective::Moved && lacks_grid {
            self.decide(self.problem)?;
        }
        Ok(true)
    }

    /// Finds a first grid, or refutes the hand. A grid that dumps nearly every tile is worthless,
    /// so there bounds that double are tried first.
    fn find_any_grid(&self) -> Result<(), Failure> {
        if self.objective == Objective::Dumped {
            let mut at_most = self.incumbent.floor() + 1;
            while at_most < self.problem.size() as u64 {
                let is_decided = self.decide(&self.problem.at_most(Some(at_most)))?;
                if is_decided && self.incumbent.has_solution() {
                    return Ok(());
                }
                at_most *= 2;
            }
        }

        decide_fully(self.problem, self.incumbent, &self.session)
    }

    /// Gives any minimiser a turn, and returns whether it narrowed the gap from `floor` to `value`.
    fn run_minimiser(&mut self, floor: u64, value: u64) -> Result<bool, Failure> {
        let Some(stage) = &mut self.minimiser else {
            return Ok(false);
        };

        let share = self.session.tuning().minimiser_share;
        let work = self.effort.saturating_mul(share).min(UNLIMITED);
        let turn = Turn::new(stage.as_ref(), self.incumbent, &self.session);
        if stage.advance(work, &turn)? == Progress::Spent {
            self.minimiser = None;
        }

        Ok(self.incumbent.floor() > floor || self.incumbent.bound().cost_limit() < value)
    }

    /// Asks for a grid that is better than `value` by the stride, and adapts the stride or the
    /// effort to the outcome.
    fn ask_from_above(&mut self, floor: u64, value: u64) -> Result<(), Failure> {
        let target = value.saturating_sub(self.stride).max(floor);

        let was_just_asked = self.is_from_below() && target == floor;
        if was_just_asked {
            self.raise_effort(floor, value);
        } else if self.ask(target)? {
            let longest = value / LONGEST_STRIDE_DIVISOR + 1;
            self.stride = self.stride.saturating_mul(STRIDE_GROWTH).min(longest);
        } else if self.stride > 1 {
            self.stride = (self.stride / STRIDE_SHRINKAGE).max(1);
        } else {
            self.raise_effort(floor, value);
        }
        Ok(())
    }

    fn raise_effort(&mut self, floor: u64, value: u64) {
        // The other objectives improve often enough to show that the run is alive.
        if self.is_from_below() && !self.has_warned {
            self.has_warned = true;
            self.session.notice(&format!(
                "a grid of value {value} is in hand, and none is below {floor}; closing that gap \
                 may take long, so take the best with Ctrl-C, or set --timeout"
            ));
        }

        let growth = if self.is_from_below() {
            EFFORT_GROWTH_FROM_BELOW
        } else {
            EFFORT_GROWTH
        };
        self.effort = self.effort.saturating_mul(growth).min(UNLIMITED);
    }
}

/// Raises the floor as far as one-line arguments go.
fn refute_low_values(problem: &Problem, incumbent: &Incumbent, session: &Session) {
    let bounded = |at_most: usize| problem.at_most(Some(at_most as u64));
    let is_impossible = |at_most| bounded(at_most).impossible_by_argument().is_some();

    let least_possible = partition_point(0..problem.size() + 1, is_impossible);
    if least_possible > 0 {
        refute_by_argument(&bounded(least_possible - 1), incumbent, session);
    }
}

/// Raises the floor to the fewest words that weighing allows.
pub(super) fn weigh(problem: &Problem, incumbent: &Incumbent, session: &Session) {
    let weighed = session.timed("weigh", || match problem.impossible_by_argument() {
        Some(_) => None,
        None => problem.weigh(),
    });
    let Some(weighed) = weighed else { return };

    let floor = weighed.words as u64;
    let refutation = Refutation::new(Evidence::Argument, weighed.reason.clone())
        .with_hint(ProofHint::Weighed(weighed.into()));
    let turn = Turn::without_search("weighing", incumbent, session);
    turn.refuted(floor, refutation, Size::default());
}
