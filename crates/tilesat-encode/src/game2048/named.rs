//! The faithful formula: its models are the solutions of up to so many moves, one to one, and its variables have names.

use itertools::iproduct;
use tilesat_cnf::Sink;
use tilesat_cnf::gates::Wire;
use tilesat_model::{Game, Goal, Move, Name};
use tilesat_prepare::game2048::{check, plays_on};
use tilesat_runtime::{Failure, Halted};

use super::code::TileCode;
use super::goal::meets_goal;
use super::play::PlayCircuit;
use super::{
    allowed_moves, check_size, covers_every_play, deadline, encoded_plays, objective, own_clauses,
};
use crate::Encoded;
use crate::naming::Namer;

/// `2048-named`: every play of up to `moves` moves that is a solution, each with one model.
pub(super) fn encode(game: &Game, moves: u32, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    let mut play = every_solution(game, moves, sink)?;
    let namer = name_variables(&mut play, sink)?;

    Ok(Encoded {
        naming: Some(namer.naming),
        ..encoded_plays(play.map(), covers_every_play(game, moves))
    })
}

/// The same as MaxSAT, whose optimum is the shortest of the best plays.
pub(super) fn encode_maxsat(
    game: &Game,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let mut play = every_solution(game, moves, sink)?;
    let namer = name_variables(&mut play, sink)?;
    let costs = objective::costs(&mut play, sink)?;

    Ok(Encoded {
        soft: Some(namer.soft(costs)),
        naming: Some(namer.naming),
        ..encoded_plays(play.map(), covers_every_play(game, moves))
    })
}

/// Legal plays of up to `moves` moves that end as solutions. The board stands upright after every move.
fn every_solution<'a>(
    game: &'a Game,
    moves: u32,
    sink: &mut dyn Sink,
) -> Result<PlayCircuit<'a>, Failure> {
    check(game)?;
    let moves = allowed_moves(game, moves);
    check_size(game, moves)?;
    let wanted = match game.goal {
        Goal::Reach(_, wanted) => wanted,
        Goal::Maximize(_) => 0,
    };

    let mut play = PlayCircuit::new(game, TileCode::within_max_moves(game), moves);
    play.reserve(sink, moves);
    for time in 0..=moves {
        if time > 0 {
            let open_move = play.begin_move(sink)?;
            play.finish_move(sink, open_move);
        }
        play.enforce_rules(sink)?;
        end_only_as_a_solution(&mut play, sink, wanted, moves)?;
    }

    if let Goal::Reach(..) = game.goal {
        let on_course = deadline::on_course(&mut play, sink, wanted)?;
        sink.clause([on_course]);
    }
    Ok(play)
}

/// Decides whether the play goes on after the moves so far.
///
/// ```text
/// goes_on → has lasted
/// has lasted ∧ ¬goes_on → the goal is reached ∧ the clauses are obeyed
/// ```
fn end_only_as_a_solution(
    play: &mut PlayCircuit,
    sink: &mut dyn Sink,
    wanted: u128,
    most_moves: u32,
) -> Result<(), Halted> {
    sink.group("goal");
    play.gates.group("goal");
    let time = play.moves();
    let has_lasted = play.lasts(time);
    let reached = meets_goal(play, time, wanted);

    let goes_on = if time == most_moves {
        Wire::FALSE
    } else if plays_on(play.game) {
        play.gates.input(sink.fresh())
    } else {
        play.gates.and([has_lasted, !reached])
    };
    play.set_goes_on(goes_on);
    play.gates.clause(sink, [!goes_on, has_lasted])?;

    let obeys = own_clauses::obeyed_by_ending_now(play);
    play.gates.clause(sink, [!has_lasted, goes_on, reached])?;
    play.gates.clause(sink, [!has_lasted, goes_on, obeys])
}

/// Gives every name a variable. The projection is the moves, and any tiles that are chosen.
fn name_variables(play: &mut PlayCircuit, sink: &mut dyn Sink) -> Result<Namer, Halted> {
    let mut namer = Namer::new(sink);
    play.gates.group("names");
    for time in 0..=play.moves() {
        sink.checkpoint()?;
        name_step(play, time, &mut namer, sink)?;
    }

    let projection = &mut namer.naming.projection;
    for cell in &play.start {
        projection.extend(cell.lits());
    }
    for tile in &play.opening {
        projection.extend([tile.lands, tile.four]);
    }
    for variables in &play.variables {
        // A spawn lands in exactly one cell, so the first follows from the others.
        let mut inputs = Vec::new();
        if let Some(spawn) = &variables.spawn {
            inputs.push(spawn.four);
            inputs.extend(&spawn.cells[1..]);
        }
        projection.extend(&inputs);

        // Past the end the inputs are fixed, so that even a counter that cannot project counts plays.
        inputs.extend([variables.keep, variables.flip]);
        for input in inputs {
            sink.implies(input, variables.played);
        }
    }
    Ok(namer)
}

/// For move number `time` and the cells after it: variable ↔ the play lasts so long ∧ the name is true.
fn name_step(
    play: &mut PlayCircuit,
    time: u32,
    namer: &mut Namer,
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    let board = &play.game.board;
    let directions: &[Move] = if time > 0 { &Move::ALL } else { &[] };
    let move_names = directions
        .iter()
        .map(|&direction| Name::Move(time, direction));
    let cell_names = iproduct!(0..board.rows, 0..board.columns, 0..=play.code.top)
        .map(|(row, column, exponent)| Name::Cell(time, (row, column), exponent));

    let has_lasted = play.lasts(time);
    for name in move_names.chain(cell_names) {
        let is_true = own_clauses::wire_for(play, &name);
        let holds = play.gates.and([has_lasted, is_true]);
        let lit = play.gates.lit(sink, holds)?;
        let variable = namer.name(&name, lit, sink);
        if let Name::Move(..) = name {
            namer.naming.projection.push(variable);
        }
    }
    Ok(())
}
