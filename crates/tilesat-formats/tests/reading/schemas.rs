mod generated;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use tilesat_formats::{InputError, Instance, Source, WordCache};
use tilesat_model::{Evidence, Outcome, StatedAnswer};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn schema(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("docs/schemas/{name}.schema.json"))).unwrap()
}

/// A schema, compiled.
struct Schema {
    schemas: boon::Schemas,
    index: boon::SchemaIndex,
}

impl Schema {
    fn named(name: &str) -> Self {
        const ADDRESS: &str = "urn:tilesat:schema";
        let mut compiler = boon::Compiler::new();
        let document = serde_json::from_str(&schema(name)).unwrap();
        compiler.add_resource(ADDRESS, document).unwrap();

        let mut schemas = boon::Schemas::new();
        let index = compiler.compile(ADDRESS, &mut schemas).unwrap();
        Self { schemas, index }
    }

    fn fits(&self, document: &Value) -> bool {
        self.schemas.validate(document, self.index).is_ok()
    }
}

fn fits(name: &str, json: &str) -> bool {
    static INSTANCE: LazyLock<Schema> = LazyLock::new(|| Schema::named("instance"));
    static ANSWER: LazyLock<Schema> = LazyLock::new(|| Schema::named("answer"));
    let schema = if name == "answer" { &ANSWER } else { &INSTANCE };
    schema.fits(&serde_json::from_str(json).unwrap())
}

fn read_answer(json: &str) -> Result<StatedAnswer, InputError> {
    tilesat_formats::read_claim(
        &Source::new("answer", json),
        &Instance::from_json("hand", r#"{"tiles": "a"}"#)?.puzzle,
    )
}

#[test]
fn fixtures_fit_the_schemas_as_stored_and_as_written_again() {
    let folders =
        ["hands", "boards", "stored"].map(|folder| in_repository(&format!("fixtures/{folder}")));
    for entry in folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
    {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.starts_with("answer") {
            let text = fs::read_to_string(&path).unwrap();
            assert!(
                fits("answer", &text)
                    && fits(
                        "answer",
                        &tilesat_formats::write_claim(&read_answer(&text).unwrap())
                    ),
                "{name}"
            );
        } else if name.starts_with("instance") || !path.starts_with(&folders[2]) {
            let source = Source::read(&path).unwrap();
            let written = Instance::read(Some(&source), &[], &WordCache::default())
                .unwrap()
                .to_json();
            assert!(
                fits("instance", &source.text) && fits("instance", &written),
                "{name}"
            );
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
    assert!(
        fits("answer", &tilesat_formats::write_claim(&claim))
            && fits("answer", r#"{"id": 1, "error": "a bad line"}"#)
    );
    assert_eq!(
        read_answer(&tilesat_formats::write_claim(&claim)).unwrap(),
        claim
    );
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
        r#"{"board": [[2, 0]], "target": 4, "spawns": [{"value": 3, "cell": [0, 1]}]}"#,
        r#"{"board": [[2, 0]], "target": 4, "spawns": "3@0,1"}"#,
        r#"{"board": [[3]], "target": 4}"#,
        r#"{"board": [[2]]}"#,
        r#"{"board": [[2]], "target": 4, "score": 4}"#,
        r#"{"board": [[2]], "target": 4, "spawns": "best"}"#,
    ] {
        assert!(
            !fits("instance", instance) && Instance::from_json("f", instance).is_err(),
            "{instance}"
        );
    }
    for answer in [
        r#"{"verdict": "yes"}"#,
        r#"{"verdict": "maybe"}"#,
        r#"{"verdict": "no", "moves": "L"}"#,
    ] {
        assert!(
            !fits("answer", answer) && read_answer(answer).is_err(),
            "{answer}"
        );
    }
}

#[test]
fn the_instance_schema_takes_the_spellings_that_flags_have() {
    let instance = r#"{"tiles": "a", "box": "4x5", "minimize": "Words"}"#;
    assert!(fits("instance", instance));
    assert!(Instance::from_json("f", instance).is_ok());
}

#[test]
fn the_schemas_list_every_key_that_is_read() {
    let unknown = r#"{"zzz": 1}"#;
    let errors = [
        Instance::from_json("f", unknown).unwrap_err(),
        read_answer(unknown).unwrap_err(),
    ];
    for (name, error) in ["instance", "answer"].into_iter().zip(errors) {
        for key in error
            .to_string()
            .split_once("the keys are ")
            .unwrap()
            .1
            .split(", ")
        {
            assert!(
                schema(name).contains(&format!("\"{key}\": {{")),
                "{name} lacks {key}"
            );
        }
    }
}

#[test]
fn the_instance_schema_and_the_reader_agree_on_null_and_on_bounds() {
    let agree = |instance: Value| {
        let text = instance.to_string();
        assert_eq!(
            fits("instance", &text),
            Instance::from_json("f", &text).is_ok(),
            "{text}"
        );
    };
    let keys = Instance::from_json("f", r#"{"zzz": 1}"#)
        .unwrap_err()
        .to_string();
    for key in keys
        .split_once("the keys are ")
        .unwrap()
        .1
        .split(", ")
        .chain(["zzz"])
    {
        for mut instance in [
            json!({"tiles": "a", "words": ["a"], "minimize": "moved", "previous": "a", "at_most": 1}),
            json!({"board": [[2]], "target": 4, "spawns": "best", "max_moves": 1}),
        ] {
            instance[key] = Value::Null;
            agree(instance);
        }
    }
    for minimize in [json!("none"), json!("area"), json!("moved"), Value::Null] {
        for (previous, at_most) in [
            (Some("a"), Some(1)),
            (Some("a"), None),
            (None, Some(1)),
            (None, None),
        ] {
            agree(
                json!({"tiles": "a", "minimize": minimize, "previous": previous, "at_most": at_most}),
            );
        }
    }
}
