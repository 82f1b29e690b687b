//! Every position of a game, by the verifier's rules and with no search of the product's.

use std::collections::HashSet;

use tilesat_model::{Board, Game, Measure, Move, Spawns};
use tilesat_prepare::game2048::{Positions, measure};
use tilesat_verify::replay;

use crate::games::play_without_spawns;

#[derive(PartialEq, Eq, Hash)]
struct Position {
    board: Board,
    /// The score or the merging moves, if the goal is about them.
    earned: u128,
    spawns_used: usize,
}

/// Where the moves lead, if they are legal.
fn position_after(game: &Game, moves: &[Move]) -> Option<Position> {
    let Spawns::Listed(spawns) = &game.spawns else {
        panic!("{game:?}")
    };
    let mut position = Position {
        board: game.board.clone(),
        earned: 0,
        spawns_used: moves.len().min(spawns.len()),
    };

    for step in replay(game, &play_without_spawns(moves)) {
        let step = step.ok()?;
        position.earned += match measure(game) {
            Measure::Tile => 0,
            Measure::Score => step.points,
            Measure::MergingMoves => (step.points > 0).into(),
        };
        position.board = step.board;
    }
    Some(position)
}

/// The positions in breadth-first order.
pub fn all_positions(game: &Game) -> Positions {
    let mut plays: Vec<Vec<Move>> = vec![Vec::new()];
    let mut seen = HashSet::from([position_after(game, &[]).unwrap()]);
    let mut positions = Positions {
        parents: Vec::new(),
        moves: String::new(),
        horizon: None,
    };

    for parent in 0.. {
        let Some(play) = plays.get(parent).cloned() else {
            break;
        };
        if game.max_moves == Some(play.len() as u32) {
            positions.horizon = game.max_moves;
            break;
        }

        for direction in Move::ALL {
            let longer = [&play[..], &[direction]].concat();
            if let Some(position) = position_after(game, &longer)
                && seen.insert(position)
            {
                positions.parents.push(parent as u32);
                positions.moves.push(direction.letter());
                plays.push(longer);
            }
        }
    }
    positions
}
