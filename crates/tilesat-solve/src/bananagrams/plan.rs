//! The methods that work on one yes-or-no problem, and the share of the work that each gets.

use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use super::criterion::cost_limit;
use super::method::{HandMethod, LaneSetting, SharedByLanes};
use crate::engine::{self, Incumbent, Pace, Plan, Refutation, Scheduled, Turn};
use crate::session::Session;
use crate::tuning::{UNLIMITED, Work};

/// How hard to work on a problem.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The work of all rounds together, of which each stage gets its share.
    pub work: Work,
    /// The part of that which the solver has to itself.
    pub head_start: Work,
    pub scope: Scope,
}

/// Which methods take part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// All that apply.
    WholeQuestion,
    /// All but the minimiser, which works across the bounds.
    OneBound,
    /// This one, if it applies.
    Only(HandMethod),
}

/// Returns whether one bound of an objective was decided with about so much work.
pub(super) fn decide_bound(
    problem: &Problem,
    incumbent: &Incumbent,
    work: Work,
    session: &Session,
) -> Result<bool, Failure> {
    if let Some(is_decided) = refute_by_argument(problem, incumbent, session) {
        return Ok(is_decided);
    }

    let allowance = Allowance {
        work,
        head_start: head_start(problem, session),
        scope: Scope::OneBound,
    };
    run_stages(problem, incumbent, allowance, session)
}

/// If an argument shows that the problem's words make no grid: whether that decides it. It does not
/// where the problem has only some of the hand's words.
pub(super) fn refute_by_argument(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Option<bool> {
    let refutation = Refutation::new(Evidence::Argument, problem.impossible_by_argument()?);
    if problem.narrowed {
        return Some(false);
    }

    let turn = Turn::without_search("argument", incumbent, session);
    turn.refuted(cost_limit(problem), refutation, Size::default());
    Some(true)
}

/// Returns whether the stages decided `problem`.
pub(super) fn run_stages(
    problem: &Problem,
    incumbent: &Incumbent,
    allowance: Allowance,
    session: &Session,
) -> Result<bool, Failure> {
    let takes_part = |method: &HandMethod| match allowance.scope {
        Scope::WholeQuestion => true,
        Scope::OneBound => !method.is_minimiser(problem),
        Scope::Only(only) => *method == only,
    };
    let methods = HandMethod::ALL
        .into_iter()
        .filter(takes_part)
        .filter(|method| method.applies_to(problem, session))
        .collect();

    let plan = HandPlan {
        problem,
        session,
        allowance,
        methods,
        shared: SharedByLanes::default(),
    };
    engine::run(&plan, incumbent, allowance.work, session)
}

/// The work that the solver gets before native search joins.
pub(super) fn head_start(problem: &Problem, session: &Session) -> Work {
    let tuning = session.tuning();
    tuning.head_start + tuning.head_start_a_tile * problem.size() as Work
}

struct HandPlan<'a> {
    problem: &'a Problem,
    session: &'a Session,
    allowance: Allowance,
    methods: Vec<HandMethod>,
    shared: SharedByLanes<'a>,
}

impl HandPlan<'_> {
    /// Whether the solver is on its own, and must go on until it has an answer.
    fn is_endless_and_pure(&self) -> bool {
        self.allowance.work == UNLIMITED && self.session.options.pure
    }

    /// A second lane would only repeat a formula that has no cubes, and each copy takes memory.
    fn runs_on(&self, method: HandMethod, lane: usize) -> bool {
        match method {
            HandMethod::Counting
            | HandMethod::LinksToRefute
            | HandMethod::Crossings
            | HandMethod::BoxByBox => lane == 0,
            HandMethod::CompleteFormula => lane < self.session.tuning().most_formulas,
            _ => true,
        }
    }

    /// The eighths of each round's work that a method gets.
    fn share(&self, method: HandMethod) -> Work {
        let tuning = self.session.tuning();

        match method {
            HandMethod::Counting | HandMethod::LinksToRefute => tuning.relaxation_share,
            HandMethod::BoxByBox if self.session.options.pure => tuning.best_bet_share,
            HandMethod::BoxByBox => tuning.relaxation_share,
            HandMethod::Crossings => tuning.crossings_share,
            HandMethod::WordSamples => tuning.samples_share,
            HandMethod::CompleteFormula if self.problem.fill_in_shape().is_some() => {
                tuning.specialist_share
            }
            HandMethod::Slots => tuning.slots_share,
            HandMethod::Interlocking | HandMethod::Choosing | HandMethod::Filling => {
                tuning.specialist_share
            }
            HandMethod::CompleteFormula
                if self.problem.is_dense()
                    && self.is_endless_and_pure()
                    && !self.methods.contains(&HandMethod::BoxByBox) =>
            {
                tuning.best_bet_share
            }
            // On a large hand, shapes are still as good a bet as search.
            HandMethod::Exhaustive
                if !self.has_specialist() && self.problem.size() <= tuning.small_hand =>
            {
                tuning.best_bet_share
            }
            HandMethod::Shapes
            | HandMethod::ShapesUnderClauses
            | HandMethod::CompleteFormula
            | HandMethod::Exhaustive => tuning.usual_share,
        }
    }

    fn has_specialist(&self) -> bool {
        let specialists = [
            HandMethod::Interlocking,
            HandMethod::Choosing,
            HandMethod::Filling,
        ];
        specialists
            .iter()
            .any(|method| self.methods.contains(method))
    }

    /// The work of the rounds that a method sits out.
    fn delay(&self, method: HandMethod) -> Work {
        match method {
            HandMethod::Interlocking
            | HandMethod::Choosing
            | HandMethod::Filling
            | HandMethod::Slots
            | HandMethod::Exhaustive => self.allowance.head_start,
            _ => 0,
        }
    }
}

impl Plan for HandPlan<'_> {
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>> {
        let patience = self.session.tuning().head_starts_until_notice * self.allowance.head_start;
        let setting = LaneSetting {
            problem: self.problem,
            session: self.session,
            shared: &self.shared,
            lane,
            notice_after: (lane == 0 && self.is_endless_and_pure()).then_some(patience),
        };

        let mut stages = Vec::new();
        for &method in &self.methods {
            if self.runs_on(method, lane) {
                let scheduled = Scheduled::new(method.stage(&setting), self.share(method));
                stages.push(scheduled.after(self.delay(method)));
            }
        }
        stages
    }

    fn is_answered(&self, incumbent: &Incumbent) -> bool {
        incumbent.has_decided(cost_limit(self.problem))
    }

    fn pace(&self) -> Pace {
        let tuning = self.session.tuning();
        Pace {
            first_round: tuning.first_round,
            work_alone: tuning.head_starts_alone * head_start(self.problem, self.session),
        }
    }
}
