//! The two formulas that unroll a fixed number of moves, as in bounded model checking, and keep some shortest win.

use tilesat_cnf::Sink;
use tilesat_model::Game;
use tilesat_prepare::game2048::{play_of_no_moves, starting_value, wanted};
use tilesat_runtime::Failure;

use super::{
    Keep, Unrolling, VariableMap, allowed_moves, check_size, covers_every_play, encoded_plays,
};
use crate::Encoded;

/// `2048-bounded`: some play wins within `moves` moves.
pub(super) fn encode(game: &Game, moves: u32, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let complete = covers_every_play(game, moves);
    if is_won_at_start(game, wanted) && game.opening_spawns == 0 {
        return Ok(encoded_plays(VariableMap::Moves(Vec::new()), complete));
    }

    let mut unrolling = unroll_until_won(game, wanted, allowed_moves(game, moves), sink)?;
    unrolling.require_end(sink)?;
    let on_course = unrolling.on_course(sink, wanted)?;
    sink.clause([on_course]);

    Ok(encoded_plays(unrolling.map(), complete))
}

/// `2048-loop-free`: some play wins within `moves` moves, or lasts that long without going round in a circle.
///
/// No shortest win repeats a board, so UNSAT means that no play of any length wins. A model means nothing.
pub(super) fn encode_loop_free(
    game: &Game,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let moves = if is_won_at_start(game, wanted) {
        0
    } else {
        moves
    };

    let mut unrolling = unroll_until_won(game, wanted, moves, sink)?;
    unrolling.forbid_loops(sink)?;

    Ok(Encoded {
        map: None,
        complete: true,
        choices: unrolling.map().choices(),
        ..Encoded::default()
    })
}

fn is_won_at_start(game: &Game, wanted: u128) -> bool {
    starting_value(game) >= wanted && play_of_no_moves(game).is_some()
}

/// Plays of `moves` moves that end early if they reach `wanted`.
fn unroll_until_won<'a>(
    game: &'a Game,
    wanted: u128,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Unrolling<'a>, Failure> {
    check_size(game, moves)?;
    let mut unrolling = Unrolling::new(game, Keep::SomeShortest);
    unrolling.reserve(sink, moves);

    // The tiles of an opening or of a chosen start may win before any move.
    let shortest = if game.spawns_before_first_move() > 0 {
        0
    } else {
        1
    };
    for length in shortest..=moves {
        unrolling.extend_to(sink, length)?;
        unrolling.end_on_reaching(sink, wanted)?;
    }
    Ok(unrolling)
}
