//! Answers, as JSON or typed. A valid answer is judged the same once it is written as JSON.
#![no_main]

use std::sync::LazyLock;

use tilesat_formats::{Instance, Source, read_claim, write_claim};
use tilesat_model::Puzzle;
use tilesat_verify::{verify_chances, verify_claim};

const QUESTIONS: [&str; 5] = [
    r#"{"tiles": "cat?", "words": ["cat", "to"], "previous": "ca/.t"}"#,
    r#"{"tiles": ["qu", "é", "0", "א"], "words": ["qué"], "minimize": "dumped"}"#,
    r#"{"board": [[2, 2], [0, 4]], "maximize": "score", "spawns": "best", "max_moves": 9}"#,
    r#"{"board": [["?", 2, "?"]], "final_board": [[4, "?", 0]], "max_moves": 2}"#,
    r#"{"board": [[8, 4], [2, 2]], "score": 24, "spawns": "random", "max_moves": 5}"#,
];

static INSTANCES: LazyLock<[Instance; 5]> =
    LazyLock::new(|| QUESTIONS.map(|json| Instance::from_json("instance", json).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    for instance in INSTANCES.iter() {
        check_answer(&source, &instance.puzzle);
    }
});

fn check_answer(source: &Source, puzzle: &Puzzle) {
    let Ok(answer) = read_claim(source, puzzle) else {
        return;
    };
    if let Puzzle::Game2048(game) = puzzle {
        let _strategy = verify_chances(game, &answer.chances, &|| false);
    }
    let Ok(verified) = verify_claim(puzzle, &answer) else {
        return;
    };

    let written = Source::new("written", write_claim(&answer));
    let reread = read_claim(&written, puzzle).unwrap();
    assert_eq!(verify_claim(puzzle, &reread), Ok(verified));
}
