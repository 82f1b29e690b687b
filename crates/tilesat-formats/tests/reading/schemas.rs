//! The schemas against the readers and writers.

mod compiled;
mod generated;

use serde_json::{Value, json};
use std::fs;
use tilesat_formats::fields::FIELDS;
use tilesat_formats::{InputError, Instance, Source, WordCache, read_claim, write_claim};
use tilesat_model::{Evidence, Outcome, StatedAnswer};

use crate::puzzle;
use compiled::{ANSWER, INSTANCE, in_repository};

fn read_answer(json: &str) -> Result<StatedAnswer, InputError> {
    read_claim(&Source::new("answer", json), &puzzle(r#"{"tiles": "a"}"#))
}

#[test]
fn fixtures_fit_the_schemas_as_stored_and_as_written_again() {
    for folder in ["hands", "boards", "stored"] {
        for entry in fs::read_dir(in_repository(&format!("fixtures/{folder}"))).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();

            if name.starts_with("answer") {
                let text = fs::read_to_string(&path).unwrap();
                let written = write_claim(&read_answer(&text).unwrap());
                assert!(ANSWER.fits_text(&text), "{name}");
                assert!(ANSWER.fits_text(&written), "{name}");
            } else if name.starts_with("instance") || folder != "stored" {
                let source = Source::read(&path).unwrap();
                let instance = Instance::read(Some(&source), &[], &WordCache::default()).unwrap();
                assert!(INSTANCE.fits_text(&source.text), "{name}");
                assert!(INSTANCE.fits_text(&instance.to_json()), "{name}");
            }
        }
    }
}

#[test]
fn an_answer_with_every_other_field_fits_and_round_trips() {
    let claim = StatedAnswer {
        verdict: Outcome::No,
        evidence: Some(Evidence::Proof),
        reason: Some("why".into()),
        dumped: Some(vec!["q".into()]),
        count: Some(0),
        exact: Some(true),
        rerun: Some(vec!["job".into()]),
        lookahead: Some(true),
        word_list: Some("list 1".into()),
        stats: Some(json!({"stage": "none", "seconds": {"total": 0.5}})),
        ..StatedAnswer::default()
    };
    let written = write_claim(&claim);
    assert!(ANSWER.fits_text(&written));
    assert_eq!(read_answer(&written).unwrap(), claim);

    assert!(ANSWER.fits_text(r#"{"id": 1, "error": "a bad line"}"#));
}

#[test]
fn the_schemas_refuse_what_the_readers_refuse() {
    for instance in [
        r#"{"tiles": "a", "tyles": "a"}"#,
        r#"{"tiles": "a", "words": [], "dictionary": "w"}"#,
        r#"{"tiles": "a", "at_most": 1}"#,
        r#"{"tiles": "a", "minimize": "moved"}"#,
        r#"{"tiles": "a", "version": 2}"#,
        r#"{"tiles": "a", "previous": "a", "peel": "b"}"#,
        r#"{"shape": "xx", "box": [1, 2]}"#,
        r#"{"interlock": ["at"], "dictionary_encoding": "utf-8"}"#,
        r#"{"board": [[2, 0]], "target": 4, "spawns": [{"value": 3, "cell": [0, 1]}]}"#,
        r#"{"board": [[2, 0]], "target": 4, "spawns": "3@0,1"}"#,
        r#"{"board": [[3]], "target": 4}"#,
        r#"{"board": [[2]]}"#,
        r#"{"board": [[2]], "target": 4, "score": 4}"#,
        r#"{"board": [[2]], "target": 4, "spawns": "best"}"#,
    ] {
        assert!(!INSTANCE.fits_text(instance), "{instance}");
        assert!(Instance::from_json("f", instance).is_err(), "{instance}");
    }

    for answer in [
        r#"{"verdict": "yes"}"#,
        r#"{"verdict": "maybe"}"#,
        r#"{"verdict": "no", "moves": "L"}"#,
    ] {
        assert!(!ANSWER.fits_text(answer), "{answer}");
        assert!(read_answer(answer).is_err(), "{answer}");
    }
}

#[test]
fn the_instance_schema_takes_the_spellings_that_flags_have() {
    let instance = r#"{"tiles": "a", "box": "4x5", "minimize": "Words"}"#;
    assert!(INSTANCE.fits_text(instance));
    assert!(Instance::from_json("f", instance).is_ok());
}

#[test]
fn the_schemas_list_every_key_that_is_read() {
    let unknown = r#"{"zzz": 1}"#;
    let instance_error = Instance::from_json("f", unknown).unwrap_err();
    let answer_error = read_answer(unknown).unwrap_err();

    for (schema, error) in [(&INSTANCE, instance_error), (&ANSWER, answer_error)] {
        let message = error.to_string();
        let (_, keys) = message.split_once("the keys are ").unwrap();
        for key in keys.split(", ") {
            let property = format!("\"{key}\": {{");
            assert!(schema.text.contains(&property), "a schema lacks {key}");
        }
    }
}

#[track_caller]
fn assert_schema_and_reader_agree(instance: &Value) {
    let is_read = Instance::from_json("f", &instance.to_string()).is_ok();
    assert_eq!(INSTANCE.fits(instance), is_read, "{instance}");
}

#[test]
fn the_instance_schema_and_the_reader_agree_on_null() {
    let hand =
        json!({"tiles": "a", "words": ["a"], "minimize": "moved", "previous": "a", "at_most": 1});
    let game = json!({"board": [[2]], "target": 4, "spawns": "best", "max_moves": 1});

    for key in FIELDS.iter().map(|field| field.key).chain(["zzz"]) {
        for mut instance in [hand.clone(), game.clone()] {
            instance[key] = Value::Null;
            assert_schema_and_reader_agree(&instance);
        }
    }
}

#[test]
fn the_instance_schema_and_the_reader_agree_on_bounds() {
    for minimize in [Some("none"), Some("area"), Some("moved"), None] {
        for previous in [Some("a"), None] {
            for at_most in [Some(1), None] {
                assert_schema_and_reader_agree(&json!({
                    "tiles": "a",
                    "minimize": minimize,
                    "previous": previous,
                    "at_most": at_most,
                }));
            }
        }
    }
}
