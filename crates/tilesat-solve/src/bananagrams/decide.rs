//! Deciding a yes-or-no problem, however long that takes.

use tilesat_cnf::Size;
use tilesat_encode::bananagrams::advice_to_shrink;
use tilesat_model::{BLANK, Grid, Tile};
use tilesat_prepare::bananagrams::{Problem, TOO_MANY_SPELLINGS};
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

use super::plan::{Allowance, Scope, head_start, refute_by_argument, run_stages};
use super::preferences::find_familiar;
use super::verifying::verify;
use crate::engine::{Incumbent, Turn};
use crate::session::Session;
use crate::tuning::UNLIMITED;

/// Gives the incumbent a solution or a refutation, unless the problem is too large for every stage.
pub(super) fn decide_fully(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    if let Some(solution) = as_it_stands(problem) {
        Turn::without_search("as it stands", incumbent, session).found(solution, Size::default());
        return Ok(());
    }

    let head_start = head_start(problem, session);
    // Without all its spellings the problem can never be refuted, so the work must end by itself.
    let work = if problem.lacks_spellings {
        session.tuning().head_starts_for_some_spellings * head_start
    } else {
        UNLIMITED
    };
    let allowance = Allowance {
        work,
        head_start,
        scope: Scope::WholeQuestion,
    };

    let is_decided = match refute_by_argument(problem, incumbent, session) {
        Some(is_decided) => is_decided,
        None => {
            find_familiar(problem, incumbent, session)?
                || run_stages(problem, incumbent, allowance, session)?
        }
    };
    if is_decided {
        Ok(())
    } else {
        Err(too_large(problem))
    }
}

/// The error for a problem on which every stage has given up.
pub(super) fn too_large(problem: &Problem) -> Failure {
    if problem.lacks_spellings {
        return Failure::TooLarge(TOO_MANY_SPELLINGS.into());
    }
    Failure::TooLarge(format!(
        "the complete formula is too large: {}",
        advice_to_shrink(problem)
    ))
}

/// The solution, if there is nothing to arrange: no tile, one tile, or all of them on the table
/// already.
fn as_it_stands(problem: &Problem) -> Option<Verified> {
    let hand = &problem.hand;
    let tables = [&hand.fixed, &hand.previous].into_iter().flatten();
    let mut candidates: Vec<Grid> = tables
        .filter(|grid| grid.tiles.len() == problem.size())
        .cloned()
        .collect();

    if problem.size() <= 1 {
        candidates.push(tiles_at_origin(&hand.tiles));
        for grid in &mut candidates {
            read_open_blanks(problem, grid);
        }
    }

    candidates
        .into_iter()
        .find_map(|grid| verify(problem, grid).ok())
}

/// The grid of no tile, or of one.
fn tiles_at_origin(symbols: &[String]) -> Grid {
    let mut grid = Grid::default();
    for symbol in symbols {
        let tile = Tile {
            symbol: symbol.clone(),
            blank: symbol == BLANK,
        };
        grid.tiles.insert((0, 0), tile);
    }
    grid
}

/// Lets each blank that does not say what it stands for read as the first symbol that it can. An
/// open blank would otherwise be counted beside all its readings.
fn read_open_blanks(problem: &Problem, grid: &mut Grid) {
    let Some(letter) = problem
        .blankable
        .iter()
        .position(|&is_blankable| is_blankable)
    else {
        return;
    };

    for tile in grid.tiles.values_mut() {
        if tile.symbol == BLANK {
            tile.symbol.clone_from(&problem.symbols[letter]);
        }
    }
}
