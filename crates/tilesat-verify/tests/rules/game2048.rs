use serde_json::json;
use tilesat_model::{Board, Game, Goal, Measure, Move, Play};
use tilesat_verify::replay;

use crate::{accepts, refuses};

/// Slides towards the front as the original game does: tile by tile, a cell at a time.
fn shuffle_left(mut line: Vec<u8>) -> (Vec<u8>, u128) {
    let (mut merged, mut points) = (vec![false; line.len()], 0);
    for start in 1..line.len() {
        let mut at = start;
        while at > 0 && line[at] != 0 && line[at - 1] == 0 {
            line.swap(at, at - 1);
            at -= 1;
        }
        if at > 0 && line[at] != 0 && line[at] == line[at - 1] && !merged[at - 1] {
            (line[at - 1], line[at], merged[at - 1]) = (line[at] + 1, 0, true);
            points += 1 << line[at - 1];
        }
    }
    (line, points)
}

#[test]
fn every_short_line_slides_as_in_the_original_game() {
    for (length, code) in
        (1..=6).flat_map(|length| (0..1u32 << (2 * length)).map(move |code| (length, code)))
    {
        let line: Vec<u8> = (0..length)
            .map(|place| (code >> (2 * place) & 3) as u8)
            .collect();
        let (after, points) = shuffle_left(line.clone());
        for direction in Move::ALL {
            let facing = |line: &[u8]| match direction {
                Move::Left | Move::Up => line.to_vec(),
                Move::Right | Move::Down => line.iter().rev().copied().collect(),
            };
            let (rows, columns) = if matches!(direction, Move::Left | Move::Right) {
                (1, length)
            } else {
                (length, 1)
            };
            let board = Board {
                rows,
                columns,
                exponents: facing(&line),
                ..Board::default()
            };
            let game = Game::new(board, Goal::Maximize(Measure::Score));
            let play = Play {
                moves: vec![direction],
                spawns: Vec::new(),
            };
            let step = replay(&game, &play)
                .next()
                .unwrap()
                .ok()
                .map(|step| (step.board.exponents, step.points));
            assert_eq!(
                step,
                (after != line).then(|| (facing(&after), points)),
                "{line:?} {direction:?}"
            );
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
    let value = |measure: &str| {
        accepts(
            &json!({"board": [[2, 2, 2, 2]], "maximize": measure}),
            "LLR",
        )
    };
    assert_eq!(
        [value("tile"), value("score"), value("merging_moves")],
        [Some(8), Some(16), Some(2)]
    );
    refuses(
        &json!({"board": [[2, 2, 2, 2]], "score": 9}),
        "L",
        "score is 8",
    );
    refuses(
        &json!({"board": [[2, 2, 2, 2]], "merging_moves": 2}),
        "L",
        "merging moves is 1",
    );
    refuses(
        &json!({"board": [[2, 2]], "maximize": "score"}),
        r#"{"moves": "L", "value": 8}"#,
        "but it is 4",
    );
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
