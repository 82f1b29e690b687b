//! Choosing among grids of the same value: one that fits a printed page, or that moves few tiles.
//!
//! Like a [preference](super::preferences), each is a problem with an incumbent of its own.

use tilesat_cnf::Size;
use tilesat_model::{BoxSize, Objective};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::criterion::criterion;
use super::optimise::optimise;
use super::plan::{Allowance, Scope, head_start, run_stages};
use super::preferences::polish;
use super::verifying::verify;
use crate::engine::{Incumbent, Turn};
use crate::session::Session;

/// The part of a page that its title and clues leave for the grid is so much wider than it is high.
const WIDTH_BY_HEIGHT: f64 = 1.2;

/// A grid of up to so many rows prints large, and need not be any smaller.
const FEWEST_ROWS: u32 = 16;

/// The boxes to try, by their cells for each letter of the words.
const CELLS_A_LETTER: [f64; 3] = [1.7, 2.1, 2.8];

/// Words of more letters fit no page.
const MOST_LETTERS: usize = 1_000;

/// Looks for a grid of the words to interlock that has the proportions of a page.
pub(super) fn fit_a_page(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let hand = &problem.hand;
    let Some(Verified::Grid(found)) = incumbent.best() else {
        return Ok(());
    };
    if hand.bounds.is_some()
        || hand.minimize == Some(Objective::Area)
        || problem.size() > MOST_LETTERS
    {
        return Ok(());
    }

    let (_, (last_row, last_column)) = found.grid().corners().unwrap_or_default();
    for cells_a_letter in CELLS_A_LETTER {
        let page = page_for(problem, cells_a_letter);
        if (last_row as u32) < page.rows && (last_column as u32) < page.columns {
            break;
        }

        let mut boxed = problem.at_most(found.value());
        boxed.hand.bounds = Some(page);
        let own = Incumbent::new(criterion(&boxed.hand));
        let allowance = Allowance {
            work: session.tuning().page_preference,
            head_start: session.tuning().first_round,
            scope: Scope::WholeQuestion,
        };
        run_stages(&boxed, &own, allowance, &session.unobserved())?;

        if let Some(Verified::Grid(tidy)) = own.best() {
            incumbent.prefer(verify(problem, tidy.grid().clone())?, &own, session);
            break;
        }
    }
    Ok(())
}

fn page_for(problem: &Problem, cells_a_letter: f64) -> BoxSize {
    let cells = cells_a_letter * problem.size() as f64;
    let rows = FEWEST_ROWS.max((cells / WIDTH_BY_HEIGHT).sqrt().ceil() as u32);
    let columns = (f64::from(rows) * WIDTH_BY_HEIGHT) as u32;

    BoxSize {
        rows,
        columns: columns.max(problem.words.longest() as u32),
    }
}

/// Of the grids that dump as few tiles as the incumbent's, looks for one that moves the fewest.
pub(super) fn move_few_tiles(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let Some(Verified::Grid(found)) = incumbent.best() else {
        return Ok(());
    };

    let mut peel = problem.clone();
    peel.hand.minimize = Some(Objective::Moved);
    peel.hand.spare_tiles = found.dumped().len();

    let quiet = session.unobserved();
    let own = Incumbent::new(criterion(&peel.hand));
    Turn::without_search("dumping", &own, &quiet)
        .found(verify(&peel, found.grid().clone())?, Size::default());

    let most_effort = session.tuning().head_starts_for_few_moves * head_start(problem, session);
    let ending = optimise(&peel, Objective::Moved, most_effort, &own, &quiet)
        .and_then(|()| polish(&peel, &own, &quiet));

    // Even a run that is cut short keeps what it has gained.
    if let Some(Verified::Grid(best)) = own.best()
        && best.grid() != found.grid()
    {
        incumbent.prefer(verify(problem, best.grid().clone())?, &own, session);
    }
    if !own.is_settled() {
        session.notice("no fewer tiles can be dumped, but it is not proved that no fewer can move");
    }
    ending
}
