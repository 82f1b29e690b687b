//! Minimising: yes-or-no questions close the gap between the best grid so far and the highest value refuted.

use tilesat_cnf::Size;
use tilesat_model::{Evidence, Objective};
use tilesat_prepare::bananagrams::{Problem, partition_point};
use tilesat_runtime::Failure;

use super::decide::{decide_fully, too_large};
use super::method::minimiser;
use super::plan::{decide, head_start, refute_by_argument};
use super::preferences::without_obscene_words;
use crate::engine::{Incumbent, Progress, Refutation, Turn};
use crate::tuning::UNLIMITED;
use crate::{Event, ProofHint, Session, Work};

pub(super) fn optimise(
    problem: &Problem,
    objective: Objective,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    // Few tiles move or are dumped as a rule, so those are best approached from below.
    let from_below = matches!(objective, Objective::Moved | Objective::Dumped);
    let (mut effort, mut stride) = (
        session.options.tuning.head_starts_for_a_bound * head_start(problem, session),
        1,
    );
    let mut seeded = session.clone();
    // No proof ends the search for a large hand's least area, and so nothing tidies its words afterwards.
    let is_endless =
        objective == Objective::Area && problem.size() > session.options.tuning.small_hand;
    let decent = is_endless.then(|| without_obscene_words(problem)).flatten();
    let mut minimiser =
        minimiser(decent.as_ref().unwrap_or(problem), session).filter(|_| !session.options.pure);
    let (mut asked_from_below, mut has_warned) = (None, false);
    refute_low_values(problem, incumbent, session);
    while !incumbent.is_settled() {
        seeded.options.seed = seeded.options.seed.wrapping_add(1);
        let ask = |at_most: u64| match decide(
            &problem.at_most(Some(at_most)),
            incumbent,
            effort,
            &seeded,
        )? {
            // A round with every stage spent is over at once, and would come round for ever.
            false if effort == UNLIMITED => Err(too_large(problem)),
            is_decided => Ok(is_decided),
        };
        let floor = incumbent.floor();
        let is_new = asked_from_below.replace((floor, effort)) != Some((floor, effort));
        if from_below && is_new && floor < problem.size() as u64 && ask(floor)? {
            // Refuting the next bounds can take seconds, and a peel that is cut short should have a grid to show.
            if objective == Objective::Moved
                && !incumbent.is_settled()
                && incumbent.bound().best().is_none()
            {
                decide(problem, incumbent, effort, &seeded)?;
            }
            continue;
        }
        let Some((_, value)) = incumbent.bound().best() else {
            find_any(problem, incumbent, effort, &seeded)?;
            continue;
        };
        if let Some(stage) = &mut minimiser {
            let work = effort
                .saturating_mul(session.options.tuning.minimiser_share)
                .min(UNLIMITED);
            let progress = stage.advance(work, &Turn::new(&**stage, false, incumbent, &seeded))?;
            minimiser.take_if(|_| progress == Progress::Spent);
            if incumbent.floor() > floor || incumbent.bound().cost_limit() < value {
                continue;
            }
        }
        let target = value.saturating_sub(stride).max(floor);
        let was_just_asked = from_below && target == floor;
        if !was_just_asked && ask(target)? {
            stride = stride.saturating_mul(2).min(value / 4 + 1);
        } else if stride > 1 && !was_just_asked {
            stride = 1.max(stride / 4);
        } else {
            // The other objectives improve often enough to speak for themselves.
            if from_below && !std::mem::replace(&mut has_warned, true) {
                session.report(Event::Notice(&format!(
                    "a grid of value {value} is in hand, and none is below {floor}; closing that gap may take long, so take \
                     the best with Ctrl-C, or set --timeout"
                )));
            }
            effort = effort
                .saturating_mul(if from_below { 3 } else { 2 })
                .min(UNLIMITED);
        }
    }
    Ok(())
}

/// Raises the floor as far as one-line arguments go.
fn refute_low_values(problem: &Problem, incumbent: &Incumbent, session: &Session) {
    let bounded = |at_most: usize| problem.at_most(Some(at_most as u64));
    let floor = partition_point(0..problem.size() + 1, |at_most| {
        bounded(at_most).impossible_by_argument().is_some()
    });
    floor
        .checked_sub(1)
        .map(|refuted| refute_by_argument(&bounded(refuted), incumbent, session));
}

/// Raises the floor to the fewest words that weighing allows.
pub(super) fn weigh(problem: &Problem, incumbent: &Incumbent, session: &Session) {
    if let Some(weighed) = session.timed("weigh", || {
        problem
            .impossible_by_argument()
            .is_none()
            .then(|| problem.weigh())?
    }) {
        let (floor, reason) = (weighed.words as u64, weighed.reason.clone());
        let refutation = Refutation {
            evidence: Evidence::Argument,
            reason,
            hint: ProofHint::Weighed(weighed.into()),
        };
        Turn::without_search("weighing", incumbent, session).refuted(
            floor,
            refutation,
            Size::default(),
        );
    }
}

/// Any solution, to have something to show. With dumping, it is worth a look for a fair one first.
fn find_any(
    problem: &Problem,
    incumbent: &Incumbent,
    effort: Work,
    session: &Session,
) -> Result<(), Failure> {
    let is_dumping = problem.hand.minimize == Some(Objective::Dumped);
    let bounds = std::iter::successors(Some(incumbent.floor() + 1), |bound| Some(2 * bound));
    for bound in bounds.take_while(|&bound| is_dumping && bound < problem.size() as u64) {
        if decide(&problem.at_most(Some(bound)), incumbent, effort, session)?
            && incumbent.bound().best().is_some()
        {
            return Ok(());
        }
    }
    decide_fully(problem, incumbent, session)
}
