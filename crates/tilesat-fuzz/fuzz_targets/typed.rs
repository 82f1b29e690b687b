//! Typed boards, grids, tiles, spawns, clauses and names. What is read must be written as JSON and
//! read back the same.
#![no_main]

use tilesat_formats::{Instance, Override, Source, WordCache};
use tilesat_fuzz::check_round_trip;

/// Each field that may be typed, and the rest of an instance for it.
const FIELDS: [(&str, &str); 9] = [
    (
        "clauses",
        r#"{"board": [[2, 0], [0, 0]], "target": 4, "max_moves": 3}"#,
    ),
    (
        "clauses",
        r#"{"tiles": "cato?", "words": ["cat"], "box": [3, 3]}"#,
    ),
    ("interlock", "{}"),
    ("board", r#"{"target": 4}"#),
    ("spawns", r#"{"board": [[2, 0], [0, 0]], "target": 4}"#),
    ("tiles", r#"{"words": ["cat"]}"#),
    ("previous", r#"{"tiles": "cato", "words": ["cat"]}"#),
    (
        "previous",
        r#"{"tiles": ["qu", "*", "0", "?"], "words": ["cat"]}"#,
    ),
    ("fixed", r#"{"tiles": "cato??", "words": ["cat"]}"#),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (key, rest) in FIELDS {
        let typed = Override {
            key,
            value: Source::new("fuzz", text),
        };
        let rest = Source::new("rest", rest);
        if let Ok(instance) = Instance::read(Some(&rest), &[typed], &WordCache::default()) {
            check_round_trip(&instance);
        }
    }
});
