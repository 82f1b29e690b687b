//! Every shortest win. Two wins differ if any move, or any spawn that the player chose, differs.

use tilesat_encode::game2048::Keep;
use tilesat_model::{Game, Play};
use tilesat_prepare::game2048::{ending_with, measure, wanted};
use tilesat_runtime::Failure;
use tilesat_search::game2048::each_shortest_win;
use tilesat_verify::Verified;

use super::unrolled::Unrolled;
use super::verify;
use crate::{Listing, Session};

/// Lists the wins that are as good as `first`, and returns whether that was all of them.
pub(crate) fn list_others(
    game: &Game,
    first: &Verified,
    listing: &mut Listing,
    session: &Session,
) -> Result<bool, Failure> {
    let Verified::Play(play) = first else {
        return Ok(false);
    };
    let (value, moves) = (
        play.value().map_or_else(|| wanted(game), Ok)?,
        play.play().moves.len() as u32,
    );
    // Where the solver alone could not settle the length, it could not list the wins either.
    let (by_search, mut goes_on) = (listing.lookahead, true);
    let take = |play: Play| {
        let solution = verify(game, play)?;
        goes_on = solution == *first || listing.add(solution);
        Ok(goes_on)
    };
    match moves {
        0 if game.opening_spawns == 0 => {}
        _ if by_search => each_shortest_win(game, value, moves, || session.check(), take)?,
        _ => each_model(game, value, moves, session, take)?,
    }
    Ok(goes_on)
}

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
    unrolled
        .pose(moves, value, session)?
        .into_iter()
        .for_each(|lit| unrolled.require([lit]));
    while let Some(model) = unrolled.solver.model(&[])? {
        let play = unrolled.play(&model);
        let chosen = unrolled
            .unrolling
            .map()
            .literals(&play, game.board.columns)
            .concat();
        unrolled.require(chosen.into_iter().map(|lit| !lit));
        if !take(play)? {
            break;
        }
    }
    Ok(())
}
