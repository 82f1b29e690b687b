//! Choosing the one formula of a game to hand to an outside solver.

use tilesat_model::{Game, Spawns};
use tilesat_prepare::game2048::{Positions, check, wanted};
use tilesat_runtime::{Failure, Halted, IsStopped};
use tilesat_search::game2048::reachable;

use super::{Recipe, check_size, clauses_per_move, closure, guided, require_rules};
use crate::{Encoding, Request, catalogue};

/// A bounded formula of up to so many clauses is exported without a look at the game.
const MODEST_CLAUSES: u64 = 1_000_000;
/// So is that of a board of up to so many cells.
const SMALL_BOARD: usize = 400;
/// A board is *rigid* if its lines have no more contents than this on average.
const RIGID_CONTENTS: usize = 64;
/// The most cells of all the positions that are listed to find out whether a board is rigid.
const CELLS_TO_TEST_RIGIDITY: usize = 1 << 28;
/// The same, where the user has asked for an encoding that needs the positions.
const CELLS_ON_REQUEST: usize = 1 << 31;
const MOST_POSITIONS: usize = 500_000;

/// The recipe for `encoding`, or for the one that suits the game if none is named.
pub(crate) fn export_recipe(
    game: &Game,
    encoding: Option<Encoding>,
    request: &Request,
    is_stopped: IsStopped,
) -> Result<Recipe, Failure> {
    check(game)?;
    check_quantifiers(game, request)?;
    if !request.weighted {
        // Only MaxSAT can maximise.
        wanted(game)?;
    }

    if encoding.is_none()
        && !request.pure
        && let Some(guide) = guide_if_rigid(game, is_stopped)?
    {
        return Ok(Recipe::Guided(guide));
    }

    Ok(match encoding {
        Some(catalogue::NAMED_MOVES) => Recipe::Named {
            moves: moves_to_unroll(game)?,
            weighted: request.weighted,
        },
        Some(catalogue::QUANTIFIED) => Recipe::Quantified {
            moves: moves_to_unroll(game)?,
        },
        Some(catalogue::LOOP_FREE) => Recipe::LoopFree {
            moves: moves_to_unroll(game)?,
        },
        Some(catalogue::GUIDED) => {
            required_max_moves(game)?;
            require_rules(game, catalogue::GUIDED, guided::RULES)?;
            Recipe::Guided(all_positions(game, is_stopped)?)
        }
        Some(catalogue::CLOSURE) => {
            require_rules(game, catalogue::CLOSURE, closure::cells::RULES)?;
            Recipe::Closure(all_positions(game, is_stopped)?)
        }
        Some(catalogue::LINE_CLOSURE) => {
            require_rules(game, catalogue::LINE_CLOSURE, closure::lines::RULES)?;
            Recipe::LineClosure(all_positions(game, is_stopped)?)
        }
        _ => Recipe::Bounded {
            moves: moves_to_unroll(game)?,
        },
    })
}

/// A formula is quantified exactly if an opponent places the tiles.
fn check_quantifiers(game: &Game, request: &Request) -> Result<(), Failure> {
    let advice = match (&game.spawns, request.quantified) {
        (Spawns::Worst, true) | (Spawns::Listed(_) | Spawns::Best, false) => return Ok(()),
        (Spawns::Worst, false) => {
            "hostile spawns need a quantified formula, which encode --format qdimacs writes"
        }
        (Spawns::Random, _) => {
            "no formula gives the chance under random spawns; encode --format qdimacs writes the game under \"worst\" ones"
        }
        (Spawns::Listed(_) | Spawns::Best, true) => {
            "QDIMACS is for a game against an opponent; give --spawns worst"
        }
    };
    Err(Failure::Unsuitable(advice.into()))
}

fn required_max_moves(game: &Game) -> Result<u32, Failure> {
    let advice =
        "a formula needs a bound on the moves: set max_moves in the instance, or give --max-moves";
    game.max_moves
        .ok_or_else(|| Failure::Unsuitable(advice.into()))
}

/// The game's `max_moves`, if a formula of so many moves is within the limit.
fn moves_to_unroll(game: &Game) -> Result<u32, Failure> {
    let moves = required_max_moves(game)?;
    check_size(game, moves)?;
    Ok(moves)
}

fn all_positions(game: &Game, is_stopped: IsStopped) -> Result<Positions, Failure> {
    list_positions(game, CELLS_ON_REQUEST, is_stopped)?.ok_or_else(|| {
        Failure::TooLarge("the game reaches too many positions to list; lower max_moves".into())
    })
}

/// Every position of the game, unless they have more than `most_cells` cells in all.
fn list_positions(
    game: &Game,
    most_cells: usize,
    is_stopped: IsStopped,
) -> Result<Option<Positions>, Failure> {
    let most = MOST_POSITIONS.min(most_cells / game.board.exponents.len());
    let poll = || if is_stopped() { Err(Halted) } else { Ok(()) };
    Ok(reachable(game, most, poll)?)
}

/// A guide, if the bounded formula would be large and the board is rigid.
fn guide_if_rigid(game: &Game, is_stopped: IsStopped) -> Result<Option<Positions>, Failure> {
    let moves = required_max_moves(game)?;
    let is_large = game.board.exponents.len() > SMALL_BOARD
        && clauses_per_move(game) * u64::from(moves) > MODEST_CLAUSES;
    if !is_large || !game.has_only(guided::RULES) {
        return Ok(None);
    }

    let Some(guide) = list_positions(game, CELLS_TO_TEST_RIGIDITY, is_stopped)? else {
        return Ok(None);
    };
    let lines = game.board.rows + game.board.columns;
    let is_rigid = guided::count_contents(game, &guide, is_stopped)? <= RIGID_CONTENTS * lines;
    Ok(is_rigid.then_some(guide))
}
