//! Choosing the one formula of a game to hand to an outside solver.

use tilesat_cnf::{Halted, IsStopped};
use tilesat_model::{Game, Spawns};
use tilesat_prepare::game2048::{Positions, check, wanted};
use tilesat_search::game2048::reachable;

use super::{Recipe, check_size, clauses_per_move, guided, suits_lines};
use crate::{BuildError, Encoding, Request, catalogue};

/// A bounded formula up to this size, or of a board up to this many cells, is exported without a look at the game.
const MODEST_CLAUSES: u64 = 1_000_000;
const SMALL_BOARD: usize = 400;
/// A board is *rigid* if its lines have no more contents than this on average.
const RIGID_CONTENTS: usize = 64;
/// The cells of all the positions that are listed to find that out, and that are listed on request.
const CELLS_ON_A_GUESS: usize = 1 << 28;
const CELLS_ON_REQUEST: usize = 1 << 31;
const MOST_POSITIONS: usize = 500_000;

pub(crate) fn export_recipe(
    game: &Game,
    encoding: Option<Encoding>,
    request: &Request,
    is_stopped: IsStopped,
) -> Result<Recipe, BuildError> {
    if request.weighted {
        check(game)
    } else {
        wanted(game).map(drop)
    }?;
    let advice =
        "a formula needs a bound on the moves: set max_moves in the instance, or give --max-moves";
    let moves = game
        .max_moves
        .ok_or_else(|| BuildError::Unsuitable(advice.into()));
    let too_many = || {
        BuildError::TooLarge("the game reaches too many positions to list; lower max_moves".into())
    };
    let listed = || positions(game, CELLS_ON_REQUEST, is_stopped)?.ok_or_else(too_many);
    let sized = || {
        moves
            .clone()
            .and_then(|moves| check_size(game, moves).map(|()| moves))
    };
    Ok(match encoding {
        Some(catalogue::NAMED_MOVES) => Recipe::Named {
            moves: sized()?,
            weighted: request.weighted,
        },
        Some(catalogue::LOOP_FREE) => Recipe::LoopFree { moves: sized()? },
        Some(catalogue::GUIDED) => moves.clone().and_then(|_| listed()).map(Recipe::Guided)?,
        Some(catalogue::CLOSURE) => Recipe::Closure(listed()?),
        Some(catalogue::LINE_CLOSURE) => Recipe::LineClosure(listed()?),
        None if !request.pure => match guide_if_rigid(game, moves.clone()?, is_stopped)? {
            Some(guide) => Recipe::Guided(guide),
            None => Recipe::Bounded { moves: sized()? },
        },
        _ => Recipe::Bounded { moves: sized()? },
    })
}

fn positions(
    game: &Game,
    cells: usize,
    is_stopped: IsStopped,
) -> Result<Option<Positions>, BuildError> {
    if game.spawns == Spawns::Best {
        return Err(BuildError::Unsuitable(
            "positions cannot be listed where the player chooses spawns".into(),
        ));
    }
    let most = MOST_POSITIONS.min(cells / game.board.exponents.len());
    Ok(reachable(game, most, || {
        if is_stopped() { Err(Halted) } else { Ok(()) }
    })?)
}

fn guide_if_rigid(
    game: &Game,
    moves: u32,
    is_stopped: IsStopped,
) -> Result<Option<Positions>, BuildError> {
    let is_large = game.board.exponents.len() > SMALL_BOARD
        && clauses_per_move(game) * u64::from(moves) > MODEST_CLAUSES;
    if !is_large || !suits_lines(game) || !game.clauses.is_empty() {
        return Ok(None);
    }
    let Some(guide) = positions(game, CELLS_ON_A_GUESS, is_stopped)? else {
        return Ok(None);
    };
    let lines = game.board.rows + game.board.columns;
    Ok(
        (guided::count_contents(game, &guide, is_stopped)? <= RIGID_CONTENTS * lines)
            .then_some(guide),
    )
}
