//! The game against an opponent, as a quantified formula: ∃ move ∀ spawn ∃ move … over the circuit of a play.
//!
//! A spawn's cell is a number in binary. The opponent may name a cell that is taken, a wall or no cell at all, and
//! forfeits by that. Every gate is existential, and is numbered after its inputs.

use tilesat_cnf::Sink;
use tilesat_model::{Game, GameRule};
use tilesat_prepare::game2048::wanted;
use tilesat_runtime::Failure;

use super::code::TileCode;
use super::goal::has_value;
use super::play::PlayCircuit;
use super::size::check_size;
use super::{allowed_moves, covers_every_play, encoded_plays};
use crate::Encoded;

pub(super) const RULES: &[GameRule] = &[
    GameRule::ScoreGoal,
    GameRule::MergingGoal,
    GameRule::MoveLimit,
    GameRule::Walls,
    GameRule::HostileSpawns,
    GameRule::OpeningSpawns,
];

/// `2048-quantified`: whatever spawns, the player wins within `moves` moves.
///
/// ```text
/// goes_on(t) = goes_on(t - 1) ∧ ¬reached(t) ∧ ¬forfeited(t)
/// goes_on(t - 1) → move t is legal
/// ¬goes_on(moves)
/// ```
pub(super) fn encode(game: &Game, moves: u32, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let moves = allowed_moves(game, moves);
    check_size(game, moves)?;

    // The variables of a move must come after those of the spawn before it, so none is reserved.
    let mut play = PlayCircuit::new(game, TileCode::within_max_moves(game), moves);
    play.reserve(sink, 0);

    for time in 0..=moves {
        if time > 0 {
            let open_move = play.begin_move(sink)?;
            play.finish_move(sink, open_move);
        }
        play.enforce_rules(sink)?;

        play.gates.group("goal");
        let reached = has_value(&mut play, time, wanted);
        let goes_on = play
            .gates
            .and([play.lasts(time), !reached, !play.opponent.has_forfeited]);
        play.set_goes_on(goes_on);

        // A solver does best if each gate is quantified as early as it can be.
        play.gates.lit(sink, goes_on)?;
        for tile in play.last_step().cells.clone() {
            for wire in tile.wires {
                play.gates.lit(sink, wire)?;
            }
        }
    }

    // With a variable of its own, even a game that is plainly won or lost has clauses, and no empty one.
    sink.group("goal");
    let has_won = sink.fresh();
    let goes_on = play.gates.lit(sink, play.last_step().goes_on)?;
    sink.clause([has_won]);
    sink.implies(has_won, !goes_on);

    Ok(Encoded {
        universal: Some(play.opponent.variables.clone()),
        ..encoded_plays(play.map(), covers_every_play(game, moves))
    })
}
