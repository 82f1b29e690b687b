//! The guided slide: a bounded formula for a huge board that is nearly rigid.
//!
//! A wire says that a line has a content after so many moves. The lines along a move slide by a table. Those across it
//! are read off the lines along it, and have a wire only for the contents of the *guide*, a set of positions from a
//! search. If one has none of them, the play has *escaped*, and that satisfies the formula as a win does. So UNSAT
//! shows that no play wins or escapes, and rests on nothing that the search found.

mod guide;
mod step;

use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{Lit, Sink, Size, Stoppable};
use tilesat_model::{Game, GameRule};
use tilesat_prepare::game2048::{Positions, exponent_for, starting_value, wanted};
use tilesat_runtime::{Failure, Halted, IsStopped};

use super::axis::{Axis, PerAxis};
use super::encoded_plays;
use super::map::{MoveVariables, VariableMap};
use crate::{Encoded, MAX_CLAUSES};
use guide::{FirstSeen, Guide};
use step::{Line, LineCircuit, line_ite};

/// The rules that it states. A line's content says nothing of walls, spawns or points.
pub(super) const RULES: &[GameRule] = &[GameRule::MoveLimit];

/// The state after some moves.
struct State {
    lines: PerAxis<Vec<Line>>,
    /// The play has neither won nor escaped.
    goes_on: Wire,
    /// The last move was along this axis, and merged nothing.
    merged_nothing: PerAxis<Wire>,
}

/// `2048-guided`: some play wins or escapes within the game's `max_moves`.
pub(super) fn encode(
    game: &Game,
    positions: &Positions,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let Some(max_moves) = game.max_moves else {
        return Err(Failure::Unsuitable(
            "the guided slide needs max_moves".into(),
        ));
    };
    let is_won_at_start = starting_value(game) >= wanted;
    let moves = if is_won_at_start { 0 } else { max_moves };
    let guide = Guide::new(game, positions, sink)?;
    check_size(&guide, moves)?;

    let mut variables = move_variables(sink, moves);
    let mut state = State {
        lines: PerAxis::from_fn(|axis| guide.lines[axis].iter().map(line_at_start).collect()),
        goes_on: Wire::constant(!is_won_at_start),
        merged_nothing: PerAxis::from_fn(|_| Wire::FALSE),
    };
    let mut circuit = LineCircuit {
        gates: Gates::default(),
        guide,
        target: exponent_for(wanted),
    };
    for (time, variables) in (1..).zip(&mut variables) {
        sink.checkpoint()?;
        state = add_move(&mut circuit, sink, &state, variables, time)?;
    }

    sink.group("goal");
    circuit.gates.clause(sink, [!state.goes_on])?;

    let complete = true;
    Ok(encoded_plays(VariableMap::Moves(variables), complete))
}

/// How many contents the lines have in these positions, each line counted on its own.
pub(super) fn count_contents(
    game: &Game,
    positions: &Positions,
    is_stopped: IsStopped,
) -> Result<usize, Failure> {
    let mut sink = Stoppable {
        sink: &mut Size::default(),
        is_stopped,
    };
    let guide = Guide::new(game, positions, &mut sink)?;
    Ok(guide.count_contents(Axis::Rows) + guide.count_contents(Axis::Columns))
}

/// Refuses a formula that, by an estimate, would pass the limit.
fn check_size(guide: &Guide, moves: u32) -> Result<(), Failure> {
    let mut clauses_per_move = 0;
    for axis in Axis::BOTH {
        let crossing_lines = guide.lines[axis.other()].len() as u64;
        clauses_per_move += guide.count_contents(axis) as u64 * (crossing_lines / 8 + 8);
    }
    if clauses_per_move.saturating_mul(moves.into()) > MAX_CLAUSES {
        return Err(Failure::TooLarge(
            "the lines of this board change too much for the guided slide".into(),
        ));
    }
    Ok(())
}

/// Two variables a move. The board always stands upright.
fn move_variables(sink: &mut dyn Sink, moves: u32) -> Vec<MoveVariables> {
    sink.group("moves");
    let mut variables = Vec::new();
    for _ in 0..moves {
        variables.push(MoveVariables {
            played: Lit::TRUE,
            keep: sink.fresh(),
            flip: sink.fresh(),
            upright: true,
            spawn: None,
        });
    }
    variables
}

fn line_at_start(first_seen: &FirstSeen) -> Line {
    first_seen
        .iter()
        .filter(|&(_, &depth)| depth == 0)
        .map(|(&content, _)| (content, Wire::TRUE))
        .collect()
}

/// Adds move number `time`, and returns the state after it.
///
/// ```text
/// legality:  goes_on → the move changes some line
/// axis rule: goes_on ∧ the last move merged nothing → this one takes the other axis
/// goes_on' = goes_on ∧ ¬wins ∧ ¬escapes
/// ```
fn add_move(
    circuit: &mut LineCircuit,
    sink: &mut dyn Sink,
    before: &State,
    variables: &mut MoveVariables,
    time: u32,
) -> Result<State, Halted> {
    let horizontal = circuit.gates.input(variables.keep);
    let backwards = circuit.gates.input(variables.flip);
    let by_rows = circuit.play(&before.lines.rows, Axis::Rows, backwards, time);
    let by_columns = circuit.play(&before.lines.columns, Axis::Columns, backwards, time);

    let gates = &mut circuit.gates;
    gates.group("the axis chosen");
    let changes = gates.ite(horizontal, by_rows.changes, by_columns.changes);
    let wins = gates.ite(horizontal, by_rows.wins, by_columns.wins);
    let escapes = gates.ite(horizontal, by_rows.escapes, by_columns.escapes);

    sink.group("legal moves");
    variables.played = gates.lit(sink, before.goes_on)?;
    gates.clause(sink, [!before.goes_on, changes])?;

    sink.group("dominance");
    gates.clause(
        sink,
        [!before.goes_on, !before.merged_nothing.rows, !horizontal],
    )?;
    gates.clause(
        sink,
        [!before.goes_on, !before.merged_nothing.columns, horizontal],
    )?;

    let merged_nothing = PerAxis {
        rows: gates.and([horizontal, !by_rows.merges]),
        columns: gates.and([!horizontal, !by_columns.merges]),
    };
    let goes_on = gates.and([before.goes_on, !wins, !escapes]);
    let lines = PerAxis::from_fn(|axis| {
        let outcomes = by_rows.lines[axis].iter().zip(&by_columns.lines[axis]);
        outcomes
            .map(|(then, otherwise)| line_ite(gates, horizontal, then, otherwise))
            .collect()
    });
    Ok(State {
        lines,
        goes_on,
        merged_nothing,
    })
}
