//! Every shortest win. Two wins differ if their starts do, or any move, or any spawn that the
//! player chose.

use tilesat_encode::game2048::Keep;
use tilesat_model::{Game, Play};
use tilesat_prepare::game2048::{ending_with, measure, wanted};
use tilesat_runtime::Failure;
use tilesat_search::game2048::each_shortest_win;
use tilesat_verify::Verified;

use super::plays::verify;
use super::unrolled::Unrolled;
use crate::listing::Listing;
use crate::session::Session;

/// Lists the wins that are as good as `first`, and returns whether that was all of them.
pub(crate) fn list_others(
    game: &Game,
    first: &Verified,
    listing: &mut Listing,
    session: &Session,
) -> Result<bool, Failure> {
    let Verified::Play(first_play) = first else {
        return Ok(false);
    };
    let value = match first_play.value() {
        Some(maximum) => maximum,
        None => wanted(game)?,
    };
    let moves = first_play.play().moves.len() as u32;
    if moves == 0 && game.spawns_before_first_move() == 0 {
        return Ok(true);
    }

    // Where the solver alone could not settle the length, it could not list the wins either.
    let needs_search = listing.lookahead;
    let mut goes_on = true;
    let take = |play: Play| {
        let solution = verify(game, play)?;
        if solution != *first {
            goes_on = listing.add(solution);
        }
        Ok(goes_on)
    };

    if needs_search {
        each_shortest_win(game, value, moves, || session.check(), take)?;
    } else {
        each_model(game, value, moves, session, take)?;
    }
    Ok(goes_on)
}

/// Hands `take` each play of `moves` moves that reaches `value`, until it returns false. Each model
/// is blocked before the solver is asked again.
fn each_model(
    game: &Game,
    value: u128,
    moves: u32,
    session: &Session,
    mut take: impl FnMut(Play) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let game = Game {
        max_moves: Some(moves),
        ..ending_with(game, measure(game), value)
    };
    let mut unrolled = Unrolled::new(&game, Keep::EveryShortest, session);
    for assumption in unrolled.pose(moves, value, session)? {
        unrolled.solver.add_clause([assumption]);
    }

    while let Some(model) = unrolled.solver.model(&[])? {
        let play = unrolled.play(&model);
        let choices = unrolled.unrolling.map().literals(&play, game.board.columns);
        unrolled
            .solver
            .add_clause(choices.into_iter().flatten().map(|lit| !lit));

        if !take(play)? {
            break;
        }
    }
    Ok(())
}
