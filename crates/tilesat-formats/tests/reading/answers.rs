//! Answers, as JSON and typed.

use tilesat_formats::{InputError, Source, read_claim, write_claim};
use tilesat_model::{Grid, Move, Puzzle, Solution, StatedAnswer, Tile};

use crate::puzzle;

fn read(text: &str, puzzle: &Puzzle) -> Result<StatedAnswer, InputError> {
    read_claim(&Source::new("answer", text), puzzle)
}

#[test]
fn answers_round_trip_and_large_grids_become_cells() {
    let puzzle = puzzle(r#"{"tiles": "a?"}"#);
    for (far, key) in [((996, 1001), "\"grid\""), ((997, 1001), "\"cells\"")] {
        let blank = Tile {
            symbol: "t".into(),
            blank: true,
        };
        let grid = Grid::from_iter([((-3, 2), Tile::new("a")), (far, blank)]);
        let claim = StatedAnswer {
            placed: true,
            value: Some(1 << 70),
            moved: Some(vec![(0, 1)]),
            ..Solution::Grid(grid).into()
        };

        let json = write_claim(&claim);
        assert!(json.contains(key));
        assert!(json.contains("\"origin\":[-3,2]"));
        assert_eq!(read(&json, &puzzle).unwrap(), claim);
    }
}

#[test]
fn malformed_answers_are_refused() {
    let puzzle = puzzle(r#"{"tiles": "a"}"#);
    for (json, expected) in [
        (r#"{"verdict": "yes"}"#, "needs \"grid\""),
        (r#"{"verdict": "no", "grid": []}"#, "only a yes"),
        (r#"{"gird": []}"#, "did you mean \"grid\""),
        (r#"{"grid": [["a"]], "blanks": [[0, 1]]}"#, "no tile lies"),
        (r#"{"grid": [["a"]], "origin": [2147483647, 0]}"#, "limit"),
        (r#"{"cells": [[0, 0, "a"], [0, 0, "a"]]}"#, "listed twice"),
        (r#"{"moves": "LX"}"#, "move 2"),
    ] {
        let message = read(json, &puzzle).unwrap_err().to_string();
        assert!(message.starts_with("answer:1:"), "{json}: {message}");
        assert!(message.contains(expected), "{json}: {message}");
    }
}

#[test]
fn a_typed_answer_need_not_mark_its_blanks() {
    let puzzle = puzzle(r#"{"tiles": "c?t"}"#);
    let unmarked = read("cat", &puzzle).unwrap();
    for marked in [
        "c (a) t",
        r#"{"grid": [["c", "a", "t"]], "blanks": [[0, 1]]}"#,
    ] {
        assert_eq!(read(marked, &puzzle).unwrap(), unmarked);
    }
}

#[test]
fn moves_read_the_same_in_every_form() {
    let puzzle = puzzle(r#"{"board": [[2]], "target": 4}"#);
    let expected = [Move::Left, Move::Down, Move::Right, Move::Up];
    for form in [
        "LDRU",
        "l d r u\n",
        "Left, down; RIGHT\nup.",
        "←↓→↑",
        "⬅\u{fe0f} ⬇\u{fe0f} ➡\u{fe0f} ⬆\u{fe0f}",
        "<v>^",
        "yes: 4\nmoves: LDRU",
        "yes: 4\nmoves: LD\nRU\nid: 7",
        "moves:\nleft down\nright up\n\nThanks!",
        r#"["L", "down", "R", "U"]"#,
    ] {
        let Some(Solution::Play(play)) = read(form, &puzzle).unwrap().solution else {
            panic!("{form:?} is no play");
        };
        assert_eq!(play.moves, expected, "{form:?}");
    }

    let message = read("L sideways", &puzzle).unwrap_err().to_string();
    assert!(message.contains("move 2: \"sideways\""));
}
