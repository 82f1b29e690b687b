//! The rules of 2048.

use serde_json::json;
use tilesat_model::{Board, Game, Goal, Measure, Move, Play};
use tilesat_verify::replay;

use crate::{accepts, refuses};

const LONGEST_LINE: usize = 6;
/// An empty cell, a 2, a 4 and an 8.
const CELL_CONTENTS: u32 = 4;

/// Slides towards the front as the original game does: tile by tile, a cell at a time. Returns the
/// line and the points.
fn slide_as_the_original(mut line: Vec<u8>) -> (Vec<u8>, u128) {
    let mut has_merged = vec![false; line.len()];
    let mut points = 0;

    for start in 1..line.len() {
        let mut at = start;
        while at > 0 && line[at] != 0 && line[at - 1] == 0 {
            line.swap(at, at - 1);
            at -= 1;
        }

        if at > 0 && line[at] != 0 && line[at] == line[at - 1] && !has_merged[at - 1] {
            line[at] = 0;
            line[at - 1] += 1;
            has_merged[at - 1] = true;
            points += 1 << line[at - 1];
        }
    }
    (line, points)
}

/// The same by the verifier, on a board of one line that faces `direction`, unless nothing moves.
fn slide_as_the_verifier(line: &[u8], direction: Move) -> Option<(Vec<u8>, u128)> {
    let facing = |line: &[u8]| match direction {
        Move::Left | Move::Up => line.to_vec(),
        Move::Right | Move::Down => line.iter().rev().copied().collect(),
    };
    let (rows, columns) = match direction {
        Move::Left | Move::Right => (1, line.len()),
        Move::Up | Move::Down => (line.len(), 1),
    };
    let board = Board {
        rows,
        columns,
        exponents: facing(line),
        ..Board::default()
    };
    let game = Game::new(board, Goal::Maximize(Measure::Score));
    let play = Play {
        moves: vec![direction],
        spawns: Vec::new(),
    };

    let step = replay(&game, &play).next().unwrap().ok()?;
    Some((facing(&step.board.exponents), step.points))
}

fn every_line_of(length: usize) -> impl Iterator<Item = Vec<u8>> {
    let length = length as u32;
    let digit = |code: u32, place: u32| (code / CELL_CONTENTS.pow(place) % CELL_CONTENTS) as u8;
    let codes = 0..CELL_CONTENTS.pow(length);
    codes.map(move |code| (0..length).map(|place| digit(code, place)).collect())
}

#[test]
fn every_short_line_slides_as_in_the_original_game() {
    for line in (1..=LONGEST_LINE).flat_map(every_line_of) {
        let (after, points) = slide_as_the_original(line.clone());
        let expected = (after != line).then_some((after, points));

        for direction in Move::ALL {
            let slid = slide_as_the_verifier(&line, direction);
            assert_eq!(slid, expected, "{line:?} {direction:?}");
        }
    }
}

#[test]
fn moves_must_change_the_board_and_reach_the_goal_in_time() {
    let game = json!({"board": [[2, 2, 4], [0, 0, 8]], "target": 16, "max_moves": 3});
    accepts(&game, "RRD");
    refuses(&game, "RRR", "move 3 (R) changes nothing");
    refuses(&game, "RR", "the largest tile is 8, short of 16");
    refuses(&game, "RRDL", "4 moves, but at most 3");
    accepts(&json!({"board": [[16]], "target": 9}), "");
}

#[test]
fn score_and_merging_moves_add_up() {
    let board = [[2, 2, 2, 2]];
    for (measure, value) in [("tile", 8), ("score", 16), ("merging_moves", 2)] {
        let game = json!({"board": board, "maximize": measure});
        assert_eq!(accepts(&game, "LLR"), Some(value));
    }

    refuses(&json!({"board": board, "score": 9}), "L", "score is 8");
    let two_merging_moves = json!({"board": board, "merging_moves": 2});
    refuses(&two_merging_moves, "L", "merging moves is 1");

    let best_score = json!({"board": [[2, 2]], "maximize": "score"});
    refuses(&best_score, r#"{"moves": "L", "value": 8}"#, "but it is 4");
}

#[test]
fn the_largest_tiles_do_not_overflow() {
    let board = [[1u64 << 62; 8]];
    assert_eq!(
        accepts(&json!({"board": board, "maximize": "tile"}), "LLL"),
        Some(1 << 65)
    );
    assert_eq!(
        accepts(&json!({"board": board, "maximize": "score"}), "LLL"),
        Some(3 << 65)
    );
}

#[test]
fn a_listed_spawn_takes_the_next_empty_cell_and_the_list_ends() {
    let game = json!({"board": [[2, 2, 0]], "target": 8, "spawns": [{"value": 4, "cell": [0, 2]}]});
    accepts(
        &game,
        r#"{"moves": "RR", "spawns": [{"value": 4, "cell": [0, 0]}]}"#,
    );
    accepts(&game, "RRL");
    refuses(
        &game,
        r#"{"moves": "RR", "spawns": [{"value": 4, "cell": [0, 2]}]}"#,
        "is a 4 at row 1, column 1",
    );
    refuses(
        &game,
        r#"{"moves": "RR", "spawns": "4@0,0 2@0,0"}"#,
        "lists 2 spawns, but 1 happen",
    );
}

#[test]
fn a_chosen_spawn_is_a_two_or_a_four_in_an_empty_cell() {
    let game = json!({"board": [[0, 2]], "target": 4, "spawns": "best", "max_moves": 1});
    let answer = |spawns: &str| json!({"moves": "L", "spawns": spawns}).to_string();
    accepts(&game, &answer("4@0,1"));
    refuses(&game, &answer(""), "missing");
    refuses(&game, &answer("8@0,1"), "neither a 2 nor a 4");
    refuses(&game, &answer("4@0,0"), "lands on the tile");
    refuses(&game, &answer("4@18446744073709551615,1"), "off the board");
}
