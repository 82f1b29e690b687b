//! The stages of a hand. `docs/bananagrams.md` says how they fit together.

mod cases;
mod enumerate;
mod filling;
mod formula;
mod growth;
mod layouts;
mod lookahead;
mod optimise;
mod plan;
mod proof;
mod taste;
mod word_sets;

use tilesat_cnf::Size;
use tilesat_model::{BLANK, Grid, Hand, Objective, Tile};
use tilesat_prepare::bananagrams::{Problem, TOO_MANY_SPELLINGS};
use tilesat_verify::{Verified, VerifiedGrid, Violation};

pub(crate) use enumerate::list_others;
use plan::{head_start, refute_by_argument, run_stages};
pub(crate) use proof::plan_proof;

use crate::engine::{Incumbent, Turn};
use crate::tuning::UNLIMITED;
use crate::{Session, SolveError};

pub(crate) fn prepare(hand: &Hand, session: &Session) -> Result<Problem, SolveError> {
    Ok(session.timed("prepare", || {
        Problem::prepare(hand, &|| session.stop.is_set())
    })?)
}

pub(crate) fn solve(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), SolveError> {
    if problem.hand.minimize == Some(Objective::Words) {
        optimise::weigh(problem, incumbent, session);
    }
    match (problem.hand.minimize, problem.hand.at_most) {
        (Some(objective), None) => optimise::optimise(problem, objective, incumbent, session)?,
        _ => decide_fully(problem, incumbent, session)?,
    }
    taste::polish(problem, incumbent, session)
}

/// Decides a yes-or-no problem, however long that takes.
fn decide_fully(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), SolveError> {
    if let Some(solution) = as_it_stands(problem) {
        Turn::without_search("as it stands", incumbent, session).found(solution, Size::default());
        return Ok(());
    }
    let limited =
        session.options.tuning.head_starts_for_some_spellings * head_start(problem, session);
    let effort = if problem.lacks_spellings {
        limited
    } else {
        UNLIMITED
    };
    let is_decided = match refute_by_argument(problem, incumbent, session) {
        Some(is_decided) => is_decided,
        None => {
            taste::find_familiar(problem, incumbent, session)?
                || run_stages(problem, incumbent, effort, true, session)?
        }
    };
    if is_decided {
        Ok(())
    } else {
        Err(too_large(problem))
    }
}

/// The solution, if there is nothing to arrange: no tile, one tile, or all of them on the table already.
fn as_it_stands(problem: &Problem) -> Option<Verified> {
    let hand = &problem.hand;
    let tables = [&hand.fixed, &hand.previous].into_iter().flatten();
    let mut candidates: Vec<Grid> = tables
        .filter(|grid| grid.tiles.len() == problem.size())
        .cloned()
        .collect();
    if problem.size() <= 1 {
        let stand_in = problem
            .blankable
            .iter()
            .position(|&blankable| blankable)
            .map(|letter| &problem.symbols[letter]);
        let tile = |symbol: &String| match stand_in.filter(|_| symbol == BLANK) {
            Some(stand_in) => Tile {
                symbol: stand_in.clone(),
                blank: true,
            },
            None => Tile::new(symbol),
        };
        candidates.push(
            hand.tiles
                .iter()
                .map(|symbol| ((0, 0), tile(symbol)))
                .collect(),
        );
    }
    candidates
        .into_iter()
        .find_map(|grid| verify(problem, grid).ok())
}

fn verify(problem: &Problem, grid: Grid) -> Result<Verified, Violation> {
    Ok(Verified::Grid(VerifiedGrid::new(&problem.hand, grid)?))
}

/// Every solution of the problem costs less than this, so refuting it raises the floor this far.
fn cost_limit(problem: &Problem) -> u64 {
    problem
        .hand
        .minimize
        .and(problem.hand.at_most)
        .map_or(u64::MAX, |at_most| at_most + 1)
}

/// The same, or the cost of the best solution so far if that is less.
fn cost_to_beat(problem: &Problem, turn: &Turn) -> u64 {
    cost_limit(problem).min(turn.incumbent.bound().cost_limit())
}

fn too_large(problem: &Problem) -> SolveError {
    const ADVICE: &str =
        "the complete formula is too large: use fewer tiles, fewer words or a smaller box";
    SolveError::TooLarge(
        if problem.lacks_spellings {
            TOO_MANY_SPELLINGS
        } else {
            ADVICE
        }
        .into(),
    )
}
