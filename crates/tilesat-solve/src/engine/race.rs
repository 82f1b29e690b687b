//! Running a plan on one thread or several.
//!
//! The first lane starts alone, since most questions are answered before threads would pay. If this
//! one is not, the other lanes join it in a race, and it goes on where it was.

use std::panic::resume_unwind;
use std::thread;

use tilesat_runtime::Failure;

use super::incumbent::Incumbent;
use super::lane::Lane;
use super::plan::Plan;
use crate::session::Session;
use crate::tuning::Work;

/// Works until the plan's question is answered, which it returns, or every stage is spent, or the
/// rounds add up to `effort`.
pub(crate) fn run(
    plan: &dyn Plan,
    incumbent: &Incumbent,
    effort: Work,
    session: &Session,
) -> Result<bool, Failure> {
    // The first lane keeps its solvers when the race begins, so from the start they must obey the
    // signal that ends it.
    let mut session = session.clone();
    session.stop = session.stop.child(None, None);
    let new_lane = |index| Lane::new(plan, index, incumbent, &session);

    let mut first = new_lane(0);
    let work_alone = plan.pace().work_alone;
    if session.options.threads == 1 || effort <= work_alone {
        return first.work_until(effort);
    }
    if first.work_until(work_alone)? {
        return Ok(true);
    }

    session.count("races");
    let failures = race(first, &new_lane, effort, &session);
    if plan.is_answered(incumbent) {
        return Ok(true);
    }

    // A lane that fails stops the others, so any other failure says more than a stop does.
    let is_stop = |failure: &Failure| matches!(failure, Failure::Stopped);
    match failures.into_iter().min_by_key(is_stop) {
        Some(failure) => Err(failure),
        None => Ok(false),
    }
}

/// Runs `first` on this thread, and each other lane on a thread of its own. Returns their failures.
fn race<'a>(
    first: Lane<'a>,
    new_lane: &(impl Fn(usize) -> Lane<'a> + Sync),
    effort: Work,
    session: &Session,
) -> Vec<Failure> {
    let threads = session.options.threads;

    thread::scope(|scope| {
        let mut others = Vec::new();
        let mut spawn_error = None;
        for index in 1..threads {
            // A solver stays on the thread that made it, so the lane is made there.
            let work = move || new_lane(index).race_until(effort);
            match thread::Builder::new().spawn_scoped(scope, work) {
                Ok(other) => others.push(other),
                Err(error) => spawn_error = spawn_error.or(Some(error)),
            }
        }

        let mut results = Vec::new();
        if let Some(error) = spawn_error {
            session.stop.cancel();
            let reason = format!("cannot start {threads} threads: {error}");
            results.push(Err(Failure::TooLarge(reason)));
        } else {
            results.push(first.race_until(effort));
        }

        for other in others {
            results.push(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results.into_iter().filter_map(Result::err).collect()
    })
}
