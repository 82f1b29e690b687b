//! The schemas against the readers, on seeded documents.
//!
//! Each document is a valid one with a few changes: a field is set to a value that is good or
//! nearly so, or some part is taken out or replaced with a value of any type. What the reader takes
//! must fit the schema. What it refuses must not, unless it is for one of the reasons that
//! `docs/schemas/README.md` lists.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use tilesat_formats::{InputError, Instance, Source, WordCache};
use tilesat_model::{Folding, Word, WordList};

use super::compiled::{ANSWER, INSTANCE, Schema};

const DOCUMENTS: usize = 20_000;

/// Parts of the messages for faults that JSON Schema cannot express.
const BEYOND_THE_SCHEMAS: [&str; 14] = [
    "but row 1 has",
    "but cells[0] has",
    "gives its position as",
    "is off the",
    "do not fit the board's",
    "but the hand has",
    "it has no cells",
    "has no tile left for the fixed",
    "is left on the table to dump",
    "no tile lies in this cell",
    "] is listed twice",
    "is no name here",
    "this build's list",
    // A fault in the file that `dictionary` names.
    "list.txt",
];

/// Keys under which a string is typed text, a path or a label, which only the reader can judge.
const FREE_TEXT: [&str; 14] = [
    "tiles",
    "peel",
    "dump",
    "interlock",
    "fixed",
    "previous",
    "shape",
    "board",
    "clauses",
    "dictionary",
    "dictionary_encoding",
    "prefer",
    "grid",
    "moves",
];

/// What documents are made of. Each part is JSON text, since that is how users write them.
struct Material {
    /// A list of valid documents.
    valid: &'static str,
    /// For each key, a list of values that are good or nearly so.
    values: &'static str,
}

/// Values of every type but strings, and numbers on both sides of each bound.
const ANY_VALUE: &str = r#"[
    null, true, false, -1, 0, 1, 2, 3, 4, 2.5, 100000, 100001, 1000000, 1000001, -1000000, -1000001,
    2147483647, 2147483648, 4294967295, 4294967296, 4611686018427387904, 9223372036854775807, 10000000000000000000,
    1e40, [], [[]], [null], [[null]], [0], [0, 0], [1, 2], [1, 1, 1], [[2]], [[0, 0]], {}, {"zzz": 1}
]"#;
const ANY_STRING: &str =
    r##"["", " ", "a", "2", "#", "?", "a\tb", "\u0085", "é", "none", "best"]"##;

const INSTANCES: Material = Material {
    valid: r##"[
        {"tiles": "hen"},
        {"tiles": ["h", "e", "n"], "words": ["hen", ["e", "h"]], "box": [2, 3], "minimize": "area", "at_most": 3},
        {"tiles": "hen?", "fixed": [["h", null], [".", "e"]], "clauses": [["empty(0,1)"]]},
        {"previous": {"cells": [[0, 0, "h"], [0, 1, "e"]], "blanks": [[0, 1]]}, "peel": ["n"], "dump": "h"},
        {"previous": "hen", "at_most": 1},
        {"shape": ["xxx"], "words": ["hen"]},
        {"interlock": ["hen", "net"], "box": "3x3"},
        {"board": [[2, 0], [null, "#"]], "target": 4},
        {"board": "2 0/0 0", "maximize": "tile", "spawns": "best", "max_moves": 2, "opening_spawns": 1},
        {"board": [[2, 0], [0, 0]], "score": 4, "spawns": [{"value": 4, "cell": [0, 1]}]},
        {"board": {"grid": {"size": 1, "cells": [[null, {"position": {"x": 0, "y": 1}, "value": 2}]]}}, "merging_moves": 1}
    ]"##,
    values: r##"{
        "$schema": ["instance.schema.json"],
        "version": [1, 1.0, 2, "1"],
        "id": ["one", {"a": [1]}],
        "source": [{"problem": "x3c"}],
        "puzzle": ["bananagrams", "Bananagrams", "2048", 2048, "chess"],
        "clauses": ["", ["word(hen)"], [["move(1,L)"]], [["-word(hen)"], []], [""], [[""]], [[["move(1,L)"]]]],
        "tiles": ["hen", "", "h e [n]", ["h", "e", "n"], ["h", ""], ["h\n"], [["h"]]],
        "interlock": ["hen,net", "", ["Mary-Ann", "ned"], ["hen", "hen"], ["h"], [""], ["h?n"]],
        "words": [["hen"], [["h", "e"], ""], ["h\ne"], [["h", ""]], "hen"],
        "dictionary": ["list.txt", "", ["hen"]],
        "dictionary_layout": ["entries", "Words", "DEFINITIONS", "columns"],
        "dictionary_column": ["word", 1, 1.0],
        "dictionary_encoding": ["utf-8", "Latin-1", ""],
        "keep_capitalised": [true, "true"],
        "word_list": ["mine"],
        "case_sensitive": [true, false],
        "dotless_i": [true, false],
        "ignore_accents": [true, false],
        "box": [[3, 3], [3.0, 3], [0, 3], "3x3", " 3 X 04 ", "3×3", "+3,3", "0x3", "1000000x1", "1000001x1", "3x", "3x3x3", "3*3"],
        "min_word_length": [3, 3.0, "3"],
        "require": [["hen"], [["h", "e"]], "hen"],
        "forbid": [["hen"], ["\u007f"]],
        "allow": [["eh"], [[["e"]]]],
        "distinct_words": [true, false, "yes"],
        "fixed": ["h", ["h.", ".e"], [["h", "", " . ", "\t"]], [["h\n"]], [["h"], "e"], {"grid": [["h"]]}, {"grid": "h", "cells": []}],
        "previous": [
            "hen", [], {"verdict": "yes", "grid": [["h"]], "version": 1}, {"grid": [["h"]], "version": 2}, {"grid": null},
            {"grid": [["h"]], "colour": "red"}, {"grid": [["h"]], "value": "any"}, {"cells": [[0, 0, "h"], [0, 0, "h"]]},
            {"cells": [[0, 0, ""]]}, {"moves": "L"}
        ],
        "shape": ["xxx", "", ["x.", "xx"], [["x", "x", null, "X"]], {"grid": ["xxx"]}],
        "peel": ["s", ["s"], [""]],
        "dump": ["h", ["h"], [["h"]]],
        "prefer": [false, "list.txt", "", ["hen"]],
        "vocabulary": ["all", "Familiar", "rare"],
        "minimize": ["area", "AREA", "words", "moved", "Moved", "dumped", "none", "None", "size", " area"],
        "at_most": [2, 2.0, "2"],
        "board": [
            "2 2", "", [[2.0, 4]], [[2], [2, 2]], [["2"]], [2, 2], ["2 2"], {"size": 1, "cells": [[null]]}, {"cells": [[null]]},
            {"grid": [[2]]}, {"grid": {"cells": [[2]]}}, {"gameState": "{\"grid\": {\"cells\": [[null]]}}"}
        ],
        "target": [8, 8.0, 5, "8"],
        "score": [8],
        "merging_moves": [1],
        "maximize": ["tile", "SCORE", "merging_moves", "Merging-Moves", "merging moves"],
        "max_moves": [3],
        "opening_spawns": [0, 1],
        "play_on": [true, false],
        "spawns": [
            "best", " best\n", "Best", "none", " none", "2@0,0", "4@0,0,; 08@+0,0\n", "3@0,0", "0@0,0", "2@0", "2@0,0,2@0,0", "2@9,9",
            [{"value": 3, "cell": [0, 0]}], [{"value": 2.0, "cell": [0.0, 0]}], [{"value": "#", "cell": [0, 0]}],
            [{"value": 2, "cell": [0, 0], "move": 1}], ["2@0,0"]
        ],
        "zzz": [1]
    }"##,
};

const ANSWERS: Material = Material {
    valid: r#"[
        {"verdict": "yes", "grid": [["h", "e"], [null, "h"]], "blanks": [[0, 1]], "origin": [-1, 0]},
        {"cells": [[0, 0, "h"], [0, 1, "e"]], "moved": [[0, 0]], "new_tiles": [[0, 1]], "tiles": {"h": 1}},
        {"verdict": "yes", "moves": "LU", "spawns": [{"value": 2, "cell": [0, 1]}], "opening": "2@0,0"},
        {"verdict": "no", "evidence": "proof", "reason": "why"},
        {"verdict": "unknown", "rerun": ["job"], "hint": {"word": "he", "cell": [0, 0], "direction": "down"}}
    ]"#,
    values: r#"{
        "$schema": ["answer.schema.json"],
        "version": [1, 2],
        "id": ["one"],
        "verdict": ["yes", "YES", "no", "No", "unknown", "maybe"],
        "grid": ["he/.h", ["he"], [["h", ""]], [["h\n"]]],
        "cells": [[[0, 0, "h"]], [[0, 0]], [[0, 0, ""]]],
        "blanks": [[[0, 0]], [[0.0, 0]], [[5, 5]]],
        "origin": [[1, 1], "1,1"],
        "moves": ["", "LU", "left, up", ["L", "up"]],
        "opening": [[{"value": 4, "cell": [0, 0]}], [{"value": 6, "cell": [0, 0]}], "best"],
        "spawns": ["2@0,1", "3@0,1", [{"value": 3, "cell": [0, 0]}], "none"],
        "new_tiles": [[[0, 0]]],
        "new_words": [["he"]],
        "hint": [{"word": "he", "cell": [0, 0], "direction": "up", "more": 1}, {"word": "he"}],
        "value": [4, 4.0],
        "optimal": [true],
        "bound": [4],
        "tiles": [{"h": 0}, {"h": "one"}],
        "dumped": [["q"], [""], "q"],
        "moved": [[[0, 0]]],
        "evidence": ["argument", "search", "solver", "Proof"],
        "reason": ["why"],
        "count": [2],
        "exact": [true],
        "rerun": [["job"]],
        "lookahead": [true],
        "word_list": ["mine"],
        "stats": [{"stage": "none"}, {"stage": 1}],
        "zzz": [1]
    }"#,
};

struct Generator {
    rng: Pcg64Mcg,
    valid: Vec<Value>,
    values: Vec<(String, Vec<Value>)>,
    any_value: Vec<Value>,
    any_string: Vec<Value>,
}

impl Generator {
    fn new(material: &Material, seed: u64) -> Self {
        let values: serde_json::Map<_, _> = serde_json::from_str(material.values).unwrap();
        Self {
            rng: Pcg64Mcg::seed_from_u64(seed),
            valid: serde_json::from_str(material.valid).unwrap(),
            values: values
                .into_iter()
                .map(|(key, list)| (key, serde_json::from_value(list).unwrap()))
                .collect(),
            any_value: serde_json::from_str(ANY_VALUE).unwrap(),
            any_string: serde_json::from_str(ANY_STRING).unwrap(),
        }
    }

    fn document(&mut self) -> Value {
        let mut document = self.valid.choose(&mut self.rng).unwrap().clone();
        for _ in 0..self.rng.random_range(1..=2) {
            if self.rng.random_bool(0.7) {
                self.set_a_field(&mut document);
            } else {
                self.spoil_a_field(&mut document);
            }
        }
        document
    }

    fn set_a_field(&mut self, document: &mut Value) {
        let (key, values) = self.values.choose(&mut self.rng).unwrap();
        let key = key.clone();
        document[&key] = values.choose(&mut self.rng).unwrap().clone();
        if self.rng.random_bool(0.3) {
            self.spoil(&mut document[&key], &key);
        }
    }

    fn spoil_a_field(&mut self, document: &mut Value) {
        let fields = document.as_object_mut().unwrap();
        let keys: Vec<String> = fields.keys().cloned().collect();
        let Some(key) = keys.choose(&mut self.rng) else {
            return;
        };

        if self.rng.random_bool(0.2) {
            fields.remove(key);
        } else {
            self.spoil(&mut fields[key], key);
        }
    }

    /// Replaces `value`, which stands somewhere under `key`, or one of its parts.
    fn spoil(&mut self, value: &mut Value, key: &str) {
        let mut parts: Vec<&mut Value> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(members) => members.values_mut().collect(),
            _ => Vec::new(),
        };
        if !parts.is_empty() && self.rng.random_bool(0.7) {
            let part = self.rng.random_range(0..parts.len());
            return self.spoil(parts[part], key);
        }

        let choices = if !FREE_TEXT.contains(&key) && self.rng.random_bool(0.3) {
            &self.any_string
        } else {
            &self.any_value
        };
        *value = choices.choose(&mut self.rng).unwrap().clone();
    }
}

/// Checks that the schema and `read` agree on every document, and that the documents try both
/// outcomes.
fn compare(
    schema: &Schema,
    documents: impl Iterator<Item = Value>,
    read: impl Fn(&str) -> Result<(), InputError>,
) {
    let mut taken = 0;
    let mut refused = 0;
    let mut disagreements = Vec::new();
    for document in documents.take(DOCUMENTS) {
        let result = read(&document.to_string()).map_err(|error| error.to_string());
        match (schema.fits(&document), result) {
            (true, Ok(())) => taken += 1,
            (false, Err(_)) => refused += 1,
            (true, Err(error)) if is_listed_in_the_manual(&error) => {}
            (true, Err(error)) => disagreements.push(format!("{document} fits, but {error}")),
            (false, Ok(())) => disagreements.push(format!("{document} is read, but does not fit")),
        }
    }

    disagreements.sort_by_key(String::len);
    let shortest = &disagreements[..disagreements.len().min(30)];
    assert!(
        disagreements.is_empty(),
        "{} disagreements:\n{}",
        disagreements.len(),
        shortest.join("\n")
    );
    assert!(
        taken > DOCUMENTS / 10 && refused > DOCUMENTS / 10,
        "{taken} were taken, and {refused} refused"
    );
}

fn is_listed_in_the_manual(error: &str) -> bool {
    let is_only_written = error.contains("a hint is no whole answer");
    is_only_written || BEYOND_THE_SCHEMAS.iter().any(|part| error.contains(part))
}

/// Whether `interlock` is read as a file of words is, with a layout that only the reader can judge.
fn interlocks_a_word_file(document: &Value) -> bool {
    let has_layout = match &document["interlock"] {
        Value::Null => return false,
        Value::Array(entries) => !entries.iter().all(Value::is_string),
        other => other.is_object(),
    };
    let options = ["dictionary_layout", "dictionary_column"];
    has_layout || options.iter().any(|key| !document[key].is_null())
}

#[test]
fn the_instance_schema_agrees_with_the_reader() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("list.txt"), "hen\nnet\n").unwrap();
    let small_list = WordList::new([Word::Text("hen".into())], Folding::default());
    let cache = WordCache::falling_back_on(Arc::new(small_list));

    let mut generator = Generator::new(&INSTANCES, 1);
    let documents = std::iter::repeat_with(|| generator.document())
        .filter(|document| !interlocks_a_word_file(document));
    compare(&INSTANCE, documents, |text| {
        let source = Source {
            folder: folder.path().into(),
            ..Source::new("instance", text)
        };
        Instance::read(Some(&source), &[], &cache).map(drop)
    });
}

#[test]
fn the_answer_schema_agrees_with_the_reader() {
    let hand = json!({"tiles": "heh", "words": ["he"]}).to_string();
    let puzzle = Instance::from_json("hand", &hand).unwrap().puzzle;

    let mut generator = Generator::new(&ANSWERS, 2);
    let documents = std::iter::repeat_with(|| generator.document());
    compare(&ANSWER, documents, |text| {
        tilesat_formats::read_claim(&Source::new("answer", text), &puzzle).map(drop)
    });
}
