//! The stages that decide one yes-or-no problem, and the share of the work that each gets.

use std::sync::{Arc, OnceLock};

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Evidence, Objective};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::{Words, applies_to};

use super::cases::Cases;
use super::cost_limit;
use super::filling::Filling;
use super::formula::{OneFormula, Samples};
use super::growth::Growth;
use super::layouts::{Choosing, Interlocking};
use super::lookahead::Lookahead;
use super::word_sets::WordSets;
use crate::engine::{self, CubeQueue, Incumbent, Plan, Refutation, Scheduled, Stage, Turn};
use crate::tuning::UNLIMITED;
use crate::{Session, SolveError, Work};

/// Returns whether `problem` was decided with about `effort` for each stage.
pub(super) fn decide(
    problem: &Problem,
    incumbent: &Incumbent,
    effort: Work,
    session: &Session,
) -> Result<bool, SolveError> {
    refute_by_argument(problem, incumbent, session).map_or_else(
        || run_stages(problem, incumbent, effort, false, session),
        Ok,
    )
}

/// If an argument shows that the problem's words make no grid: whether that decides it.
pub(super) fn refute_by_argument(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Option<bool> {
    let refutation = Refutation::new(Evidence::Argument, problem.impossible_by_argument()?);
    if !problem.narrowed {
        Turn::without_search("argument", incumbent, session).refuted(
            cost_limit(problem),
            refutation,
            Size::default(),
        );
    }
    Some(!problem.narrowed)
}

/// As [`decide`], where no argument applies. Unless it `is_whole_question`, it leaves out the [`minimiser`].
pub(super) fn run_stages(
    problem: &Problem,
    incumbent: &Incumbent,
    effort: Work,
    is_whole_question: bool,
    session: &Session,
) -> Result<bool, SolveError> {
    let (formula_cubes, search_cubes, words) = Default::default();
    let plan = HandPlan {
        problem,
        session,
        is_whole_question,
        is_endless: effort == UNLIMITED,
        formula_cubes,
        search_cubes,
        words,
    };
    engine::run(&plan, incumbent, effort, session)
}

/// The work that the solver gets before native search joins.
pub(super) fn head_start(problem: &Problem, session: &Session) -> Work {
    session.options.tuning.head_start
        + session.options.tuning.head_start_a_tile * problem.size() as Work
}

/// The formulas that can only refute, cheapest first.
pub(super) fn relaxations(problem: &Problem) -> Vec<Recipe> {
    let counting = problem
        .every_tile_is_in_a_word()
        .then_some(Recipe::Counting {});
    let recipes = [counting, problem.has_geometry().then_some(Recipe::LINKS)];
    recipes
        .into_iter()
        .flatten()
        .filter(|_| !problem.narrowed)
        .collect()
}

/// The native stage that is made for what the hand minimises. It follows the best solution by itself, and so can go on
/// from one bound to the next.
pub(super) fn minimiser<'a>(problem: &'a Problem, rng: Pcg64Mcg) -> Option<Box<dyn Stage + 'a>> {
    match problem.hand.minimize {
        _ if problem.hand.interlock => Some(Box::new(Interlocking::new(problem, rng)?)),
        Some(Objective::Area) => Some(Box::new(Filling::new(problem, rng)?)),
        Some(Objective::Words) => Some(Box::new(Choosing::new(problem, rng)?)),
        _ => None,
    }
}

struct HandPlan<'a> {
    problem: &'a Problem,
    session: &'a Session,
    is_whole_question: bool,
    is_endless: bool,
    formula_cubes: Arc<CubeQueue>,
    search_cubes: CubeQueue,
    /// Prepared only if search gets a turn.
    words: OnceLock<Words<'a>>,
}

impl Plan for HandPlan<'_> {
    fn stages(&self, lane: usize) -> Vec<Scheduled<'_>> {
        let Self {
            problem, session, ..
        } = *self;
        let (tuning, head_start) = (&session.options.tuning, head_start(problem, session));
        let rng = |stage: usize| session.rng(8 * lane + stage);
        let mut stages = Vec::new();
        if problem.size() - problem.may_dump() >= 2
            && !problem.hand.interlock
            && problem.hand.shape.is_none()
        {
            stages.push(match problem.hand.clauses[..] {
                [] => Scheduled::new(Growth::new(problem, tuning, rng(0)), 8),
                _ => Scheduled::new(Cases::new(problem, rng(0)), 8),
            });
        }
        if lane == 0 {
            stages.extend(
                relaxations(problem)
                    .into_iter()
                    .map(|recipe| Scheduled::new(OneFormula::new(problem, recipe), 2)),
            );
            stages.extend(
                WordSets::applies_to(problem, tuning)
                    .then(|| Scheduled::new(WordSets::new(problem, rng(3)), 16)),
            );
        }
        if lane < tuning.most_formulas {
            let notice = (lane == 0 && self.is_endless && session.options.pure)
                .then_some(tuning.head_starts_until_notice * head_start);
            stages.push(Scheduled::new(
                OneFormula::complete(problem, &self.formula_cubes, notice),
                if problem.is_dense() && session.options.pure && self.is_endless {
                    256
                } else {
                    8
                },
            ));
        }
        stages.extend(
            (!problem.hand.interlock && !problem.is_dense())
                .then(|| Scheduled::new(Samples::new(problem, rng(1)), 4)),
        );
        let minimiser = self
            .is_whole_question
            .then(|| minimiser(problem, rng(4)))
            .flatten();
        let filling = (problem.hand.minimize != Some(Objective::Area))
            .then(|| Filling::new(problem, rng(5)))
            .flatten();
        let specialists = minimiser
            .into_iter()
            .chain(filling.map(|stage| Box::new(stage) as Box<dyn Stage>));
        let before = stages.len();
        stages.extend(specialists.map(|stage| Scheduled::boxed(stage, 128).after(head_start)));
        let is_best_bet = stages.len() == before && problem.size() <= tuning.small_hand;
        if applies_to(problem) {
            let words = || self.words.get_or_init(|| Words::new(problem));
            let lookahead = Lookahead::new(problem, Box::new(words), &self.search_cubes, rng(2));
            // On a large hand, shapes are still as good a bet as search.
            stages.push(
                Scheduled::new(lookahead, if is_best_bet { 256 } else { 8 }).after(head_start),
            );
        }
        stages
    }

    fn is_answered(&self, incumbent: &Incumbent) -> bool {
        incumbent.has_decided(cost_limit(self.problem))
    }

    fn pace(&self) -> (Work, Work) {
        let tuning = &self.session.options.tuning;
        (
            tuning.first_round,
            tuning.head_starts_alone * head_start(self.problem, self.session),
        )
    }
}
