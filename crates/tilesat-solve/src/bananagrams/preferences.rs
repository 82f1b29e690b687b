//! Preferences among the grids that are equally right: words that people know, and a table that
//! does not sprawl.
//!
//! Each preference is a stricter problem with an incumbent of its own, so that refuting it ends the
//! try and says nothing of the hand.

use tilesat_model::{BoxSize, Hand, Objective, Rank};
use tilesat_prepare::bananagrams::{Axis, Extent, Problem, Room};
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::criterion::criterion;
use super::plan::{Allowance, Scope, head_start, refute_by_argument, run_stages};
use super::verifying::verify;
use super::vocabulary::{Vocabulary, vocabularies, vocabulary_of, words_up_to};
use crate::engine::Incumbent;
use crate::session::Session;
use crate::tuning::Work;

/// A table has room for a grid if it has so many cells for each tile.
const ROOMY_CELLS_A_TILE: usize = 2;
/// In a dense box, the try to be rid of an obscene word gets at least the work of so many others.
const DENSE_TRIES_AGAINST_OBSCENITY: Work = 2;

/// Looks for a grid of familiar words alone, which as a rule ends the work on a hand.
pub(super) fn find_familiar(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, Failure> {
    if problem.hand.prefer.is_none() {
        return Ok(false);
    }

    // Left to themselves, blanks fill a symmetric shape with the same words across and down.
    if is_shape_of_blanks(problem) && !problem.hand.rules.distinct_words {
        let mut distinct = problem.clone();
        distinct.hand.rules.distinct_words = true;
        if try_for(&distinct, Vocabulary::FAMILIAR, None, incumbent, session)? {
            return Ok(true);
        }
    }

    try_for(problem, Vocabulary::FAMILIAR, None, incumbent, session)
}

fn is_shape_of_blanks(problem: &Problem) -> bool {
    problem.hand.shape.is_some() && problem.rack.blanks == problem.size()
}

/// Looks for a grid that is as good as the incumbent's, in better words or within the cells of the
/// previous grid.
pub(super) fn polish(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let Some(Verified::Grid(found)) = incumbent.best() else {
        return Ok(());
    };
    let hand = &problem.hand;
    let is_optimum = hand.minimize.is_some() && hand.at_most.is_none();
    let problem = &problem.at_most(hand.at_most.or(found.value()));

    let table = table_of_a_peel(hand);
    let sprawls =
        table.is_some_and(|table| found.grid().tiles.keys().any(|&cell| !table.contains(cell)));
    let current = vocabulary_of(problem, found.grid());

    for vocabulary in vocabularies(hand) {
        if vocabulary > current {
            break;
        }

        // Unless a bound has been found since, familiar words were the first thing tried.
        let is_untried = is_optimum || vocabulary != Vocabulary::FAMILIAR;
        let may_be_better = vocabulary < current && is_untried;
        let may_be_tidier = table.is_some() && (may_be_better || sprawls);

        if may_be_tidier && try_for(problem, vocabulary, table, incumbent, session)? {
            break;
        }
        if may_be_better && try_for(problem, vocabulary, None, incumbent, session)? {
            break;
        }
    }

    Ok(())
}

/// The cells that a peel should keep to: those that the previous grid spans, and while they are
/// few, one more all round.
fn table_of_a_peel(hand: &Hand) -> Option<Extent> {
    let is_confined = hand.bounds.is_some() || hand.fixed.is_some() || !hand.clauses.is_empty();
    if hand.minimize != Some(Objective::Moved) || is_confined {
        return None;
    }

    let (first, last) = hand.previous.as_ref()?.corners()?;
    let mut table = Extent { first, last };
    let (height, width) = table.size();
    let roomy_side = (ROOMY_CELLS_A_TILE * hand.tiles.len()).isqrt() + 1;

    for (axis, length) in [(Axis::Down, height), (Axis::Across, width)] {
        if length < roomy_side {
            table = table.with(axis.step(first, -1)).with(axis.step(last, 1));
        }
    }
    Some(table)
}

/// Gives the incumbent a grid of this vocabulary, within `table` if that is given, if one is found
/// soon.
fn try_for(
    problem: &Problem,
    vocabulary: Vocabulary,
    table: Option<Extent>,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, Failure> {
    let mut stricter = session.timed("prepare", || {
        problem.narrowed_to(words_up_to(problem, vocabulary.worst).iter())
    });
    // Its refutation goes no further than its own incumbent, where it ends the try.
    stricter.narrowed = problem.narrowed;
    if !vocabulary.allows_many_unfamiliar {
        stricter = stricter.mostly(words_up_to(problem, Rank::Familiar));
    }
    if let Some(table) = table {
        confine(&mut stricter, table);
    }

    if vocabulary != Vocabulary::NOT_OBSCENE && is_too_slow_to_set_up(&stricter, session) {
        return Ok(false);
    }

    let own = Incumbent::new(criterion(&stricter.hand));
    if refute_by_argument(&stricter, &own, session).is_none() {
        let allowance = allowance_for(problem, vocabulary, table, session);
        run_stages(&stricter, &own, allowance, &session.unobserved())?;
    }
    let Some(Verified::Grid(found)) = own.best() else {
        return Ok(false);
    };

    let top_left = table.map_or((0, 0), |table| table.first);
    let grid = found.grid().shifted(top_left);
    incumbent.prefer(verify(problem, grid)?, &own, session);
    Ok(true)
}

fn is_too_slow_to_set_up(problem: &Problem, session: &Session) -> bool {
    if !problem.is_dense() || problem.hand.shape.is_some() {
        return false;
    }

    let side = Room::floating(problem).longest_side().min(problem.size());
    problem.words.total_letters() * side > session.tuning().largest_dense_preference
}

/// Makes `table` the problem's box. A box starts at cell (0, 0), so the previous grid moves with
/// it.
fn confine(problem: &mut Problem, table: Extent) {
    let (top, left) = table.first;
    let (rows, columns) = table.size();

    problem.hand.bounds = Some(BoxSize {
        rows: rows as u32,
        columns: columns as u32,
    });
    if let Some(grid) = &mut problem.hand.previous {
        *grid = grid.shifted((-top, -left));
    }
    problem.previous = problem
        .previous
        .iter()
        .map(|(&(row, column), &tile)| ((row - top, column - left), tile))
        .collect();
}

fn allowance_for(
    problem: &Problem,
    vocabulary: Vocabulary,
    table: Option<Extent>,
    session: &Session,
) -> Allowance {
    let tuning = session.tuning();
    let head_start = head_start(problem, session);

    let is_for_familiar_blanks = is_shape_of_blanks(problem) && vocabulary == Vocabulary::FAMILIAR;
    if problem.is_dense() && !is_for_familiar_blanks {
        // To be rid of an obscene word is worth more, and in a large box, worth a wait.
        let work = if vocabulary == Vocabulary::NOT_OBSCENE {
            head_start.max(DENSE_TRIES_AGAINST_OBSCENITY * tuning.dense_preference)
        } else {
            tuning.dense_preference
        };
        return Allowance {
            work,
            head_start: head_start.min(tuning.first_round),
            scope: Scope::WholeQuestion,
        };
    }

    let head_starts = if is_for_familiar_blanks {
        tuning.head_starts_for_familiar_blanks
    } else if vocabulary == Vocabulary::NOT_OBSCENE && table.is_none() {
        tuning.head_starts_against_obscenity
    } else {
        tuning.head_starts_for_a_preference
    };
    Allowance {
        work: head_starts * head_start,
        head_start,
        scope: Scope::WholeQuestion,
    }
}
