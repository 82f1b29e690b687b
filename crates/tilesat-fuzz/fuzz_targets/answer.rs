//! Answers, as JSON or typed. An answer is judged the same once it is written as JSON.
#![no_main]

use std::sync::LazyLock;

use tilesat_formats::{Instance, Source};
use tilesat_verify::verify_claim;

static INSTANCES: LazyLock<[Instance; 3]> = LazyLock::new(|| {
    [
        r#"{"tiles": "cat?", "words": ["cat", "to"], "previous": "ca/.t"}"#,
        r#"{"tiles": ["qu", "é", "0", "א"], "words": ["qué"], "minimize": "dumped"}"#,
        r#"{"board": [[2, 2], [0, 4]], "maximize": "score", "spawns": "best", "max_moves": 9}"#,
    ]
    .map(|json| Instance::from_json("instance", json).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    for Instance { puzzle, .. } in INSTANCES.iter() {
        let Ok(claim) = tilesat_formats::read_claim(&source, puzzle) else {
            continue;
        };
        if let Ok(verified) = verify_claim(puzzle, &claim) {
            let written = tilesat_formats::read_claim(
                &Source::new("written", tilesat_formats::write_claim(&claim)),
                puzzle,
            )
            .unwrap();
            assert_eq!(verify_claim(puzzle, &written), Ok(verified));
        }
    }
});
