//! What every formula needs around a move: a code for its tiles, the measure after it, and its legality.

use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_model::{Game, Goal, Measure, Spawns};

use tilesat_prepare::game2048::{ceiling, ceiling_within, exponent_for};

use super::frame::{Choice, Frame, Moved};
use super::tile::Code;

/// A code for every tile that can ever appear.
pub(super) fn full_code(game: &Game) -> Code {
    Code::up_to(exponent_for(ceiling(
        game,
        Measure::Tile,
        &game.board.exponents,
        0..u32::MAX,
    )))
}

/// A code for every tile that can appear within the game's moves.
pub(super) fn exact_code(game: &Game) -> Code {
    Code::up_to(exponent_for(ceiling_within(game, Measure::Tile, u32::MAX)))
}

/// A code for every tile that matters before the goal is reached. The target itself is needed only where tiles spawn,
/// and clauses may name any tile.
pub(super) fn code_until_goal(game: &Game) -> Code {
    let (Goal::Reach(Measure::Tile, target), []) = (game.goal, &game.clauses[..]) else {
        return exact_code(game);
    };
    Code::up_to(
        exact_code(game)
            .top
            .min(exponent_for(target) - u8::from(game.spawns == Spawns::NONE)),
    )
}

/// The score or the number of merging moves after a move, given the one `before` it. Tiles need no such total.
pub(super) fn total_after(
    gates: &mut Gates,
    code: Code,
    measure: Measure,
    before: &Number,
    moved: &Moved,
) -> Number {
    let mut gains = Vec::new();
    match measure {
        Measure::Tile => {}
        Measure::MergingMoves => gains.push((moved.merged, 0)),
        Measure::Score => {
            for &(grows, tile) in &moved.merges {
                for exponent in 1..code.top {
                    let both = [grows, code.is(gates, tile, exponent)];
                    gains.push((gates.and(both), usize::from(exponent) + 1));
                }
            }
        }
    }
    gates.sum(gains.into_iter().chain(before.terms()))
}

/// The move changes the board. One clause a direction: chosen → merged ∨ there is room to slide.
pub(super) fn legality(
    gates: &mut Gates,
    before: &Frame,
    choice: Choice,
    moved: &Moved,
) -> [Vec<Wire>; 4] {
    let (chosen, room) = (choice.selectors(gates), before.room_to_slide(gates));
    [0, 1, 2, 3].map(|option| vec![!chosen[option], moved.merged, room[option]])
}
