//! No input may pass for a tree of cases that refutes a solvable hand.
#![no_main]

use std::collections::BTreeMap;

use tilesat_proof::{Certification, MANIFEST_FILE, certify};

const SYMBOLS: &[u8] = b"[\"a\", \"c\", \"o\", \"t\"]\n";
const WORDS: &str = r#""tiles": "catot", "words": ["cat", "tot", "at", "to"]"#;

/// Each kind of tree, and the further fields of a hand that it could be about.
const KINDS: [(&str, &str); 3] = [
    ("runs", r#""box": [3, 3]"#),
    ("cells", r#""shape": "xxx/..x/..x""#),
    ("words", r#""minimize": "words", "at_most": 2"#),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (kind, fields) in KINDS {
        let manifest = format!(
            r#"{{"version": 2, "generator": "", "claim": "no", "arguments": {{}}, "formulas": [],
                "trees": {{"solution": "{kind}"}}}}"#
        );
        let files = BTreeMap::from([
            (MANIFEST_FILE.to_owned(), manifest.into_bytes()),
            (
                "instance.json".into(),
                format!("{{{WORDS}, {fields}}}").into_bytes(),
            ),
            ("solution.tree".into(), [SYMBOLS, bytes].concat()),
        ]);

        let certification = certify(&files, None, &|| false).unwrap();
        assert!(matches!(certification, Certification::Invalid(_)));
    }
});
