//! Holds everything that lists the fields of an instance against the table that declares them.
//!
//! A new field fails these tests until it is read, and until the builders, the schema, the Python
//! types, the web page and the manual have it or are excused here.

mod builders;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};
use tilesat::Instance;
use tilesat::input::fields::{self, FIELDS, FieldSpec, PuzzleKind, ValueKind};

use crate::support::exit::{BAD_INPUT, SUCCESS};
use crate::support::{Sandbox, repository};

/// The fields that the web page does not offer. It reads no file by its path, and keeps to the
/// rules that people play by.
const NOT_ON_THE_PAGE: &[&str] = &[
    "dictionary",
    "words",
    "word_list",
    "dictionary_encoding",
    "keep_capitalised",
    "dotless_i",
    "case_sensitive",
    "shape",
    "shape_cell",
    "fixed",
    "prefer",
    "at_most",
    "score",
    "merging_moves",
    "largest_tile",
    "final_board",
    "maximize",
    "spawns",
    "opening_spawns",
    "play_on",
    "puzzle",
    "version",
    "id",
    "source",
    "$schema",
    // The page changes the hand itself, and gives the whole of it.
    "peel",
    "dump",
];

fn read_file(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The text of all files with this extension in a folder and below it.
fn read_folder(folder: &str, extension: &str) -> String {
    let mut text = String::new();
    for entry in fs::read_dir(repository().join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            text += &read_folder(&path, extension);
        } else if path.ends_with(extension) {
            text += &read_file(&path);
        }
    }
    text
}

/// The part of `text` from `start` up to `end`, or else up to its own end.
fn section<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text
        .split_once(start)
        .unwrap_or_else(|| panic!("no {start:?}"));
    rest.split(end).next().unwrap()
}

/// Asserts that `listed` are the keys of exactly those fields that pass `belongs`.
#[track_caller]
fn assert_lists<'a>(
    place: &str,
    listed: impl IntoIterator<Item = &'a str>,
    belongs: impl Fn(&FieldSpec) -> bool,
) {
    let listed: BTreeSet<&str> = listed.into_iter().collect();
    let declared = FIELDS.iter().filter(|field| belongs(field));
    let declared: BTreeSet<&str> = declared.map(|field| field.key).collect();

    let lacking = &declared - &listed;
    let extra = &listed - &declared;
    assert!(lacking.is_empty(), "{place} lacks {lacking:?}");
    assert!(extra.is_empty(), "{place} should not have {extra:?}");
}

#[test]
fn each_key_is_declared_once() {
    let keys: BTreeSet<&str> = FIELDS.iter().map(|field| field.key).collect();
    assert_eq!(keys.len(), FIELDS.len());
}

#[test]
fn every_field_is_read() {
    for field in FIELDS.iter().filter(|field| field.kind != ValueKind::Any) {
        let mut instance = match field.puzzle {
            Some(PuzzleKind::Game2048) => json!({"board": [[2, 2]], "target": 4}),
            _ => json!({"tiles": "at"}),
        };
        assert!(Instance::from_json("f", &instance.to_string()).is_ok());

        // No field takes a fraction, so only a reader that never looks at it lets this pass.
        instance[field.key] = json!(0.5);
        let result = Instance::from_json("f", &instance.to_string());
        assert!(result.is_err(), "{} is not read", field.key);
    }
}

#[test]
fn every_flag_is_in_the_help_and_gives_its_field() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("solve --help").exits(SUCCESS).stdout;
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");

    for field in FIELDS {
        let Some(flag) = field.flag else {
            continue;
        };
        let name = format!("--{}", field.key.replace('_', "-"));
        let usage = match field.kind {
            ValueKind::Boolean => format!("{name}[=<{}>]", flag.value_name),
            _ => format!("{name} <{}>", flag.value_name),
        };
        let entry = format!("{usage} {}", flag.help);
        assert!(help.contains(&entry), "--help lacks {entry:?}");

        // The other puzzle refuses the field by its key.
        let other_puzzle = match field.puzzle {
            Some(PuzzleKind::Bananagrams) => r#"{"puzzle": "2048"}"#,
            Some(PuzzleKind::Game2048) => r#"{"puzzle": "bananagrams"}"#,
            None => continue,
        };
        sandbox
            .run_with_input(&format!("solve - {name}=1"), other_puzzle)
            .exits(BAD_INPUT)
            .complains(&format!("{name}: {:?} does not apply", field.key));
    }
}

#[test]
fn the_schema_has_every_field() {
    let schema: Value =
        serde_json::from_str(&read_file("docs/schemas/instance.schema.json")).unwrap();
    let definitions = &schema["$defs"];

    let keys = definitions["key"]["enum"].as_array().unwrap();
    let keys = keys.iter().map(|key| key.as_str().unwrap());
    assert_lists("the schema's list of keys", keys, |_| true);

    for (name, puzzle) in [
        ("bananagrams", PuzzleKind::Bananagrams),
        ("game2048", PuzzleKind::Game2048),
    ] {
        let properties = definitions[name]["properties"].as_object().unwrap();
        let keys = properties.keys().map(String::as_str);
        assert_lists(&format!("the schema of {name}"), keys, |field| {
            field.applies_to(puzzle)
        });

        for (key, property) in properties {
            let field = fields::find(key).unwrap();
            match field.kind {
                ValueKind::Boolean => assert_eq!(property["type"][0], "boolean", "{key}"),
                // The version is one of a list.
                ValueKind::Number if key != "version" => {
                    assert_eq!(property["type"][0], "integer", "{key}");
                }
                _ => {}
            }
        }
    }
}

#[test]
fn the_python_types_have_every_field() {
    let module = read_file("crates/tilesat-python/python/tilesat/_instance.py");
    for (class, puzzle) in [
        ("_CommonFields", None),
        ("HandInstance", Some(PuzzleKind::Bananagrams)),
        ("GameInstance", Some(PuzzleKind::Game2048)),
    ] {
        let body = section(&module, &format!("\nclass {class}("), "\nclass ");
        let annotations: BTreeMap<&str, &str> = body
            .lines()
            .filter(|line| !line.contains("\"\"\""))
            .filter_map(|line| line.trim().split_once(": "))
            .collect();

        // A name in Python cannot hold a dollar sign.
        assert_lists(class, annotations.keys().copied(), |field| {
            field.puzzle == puzzle && field.key != "$schema"
        });

        for (key, annotation) in annotations {
            match fields::find(key).unwrap().kind {
                ValueKind::Boolean => assert_eq!(annotation, "bool", "{key}"),
                ValueKind::Number => assert_eq!(annotation, "int", "{key}"),
                _ => {}
            }
        }
    }
}

#[test]
fn the_web_page_has_every_field_that_it_is_not_excused() {
    let scripts = read_folder("crates/tilesat-web/page", ".ts");
    let words: BTreeSet<&str> = scripts
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let reader = read_file("crates/tilesat-web/src/puzzle.rs");
    let taken: BTreeSet<&str> = section(&reader, "const FIELDS", "\n];")
        .split('"')
        .skip(1)
        .step_by(2)
        .collect();

    for key in NOT_ON_THE_PAGE {
        assert!(fields::find(key).is_some(), "{key} is no field");
    }

    let keys = FIELDS.iter().map(|FieldSpec { key, .. }| *key);
    let offered: BTreeSet<&str> = keys.filter(|key| !NOT_ON_THE_PAGE.contains(key)).collect();
    assert_eq!(taken, offered);
    for key in offered {
        assert!(words.contains(key), "the page never sends {key}");
    }
}

/// The names in code style in the first column of a page's tables.
fn keys_in_tables(page: &str) -> impl Iterator<Item = &str> {
    let rows = page.lines().filter_map(|line| line.strip_prefix("| "));
    let first_cells = rows.filter_map(|row| row.split(" | ").next());
    first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2))
}

#[test]
fn the_manual_has_every_field() {
    let formats = read_file("docs/formats.md");
    for (heading, puzzle) in [
        ("## Instances", None),
        ("### Bananagrams", Some(PuzzleKind::Bananagrams)),
        ("### 2048", Some(PuzzleKind::Game2048)),
    ] {
        let keys = keys_in_tables(section(&formats, heading, "\n#"));
        assert_lists(&format!("formats.md, {heading},"), keys, |field| {
            field.puzzle == puzzle
        });
    }

    let typed = read_file("docs/typed.md");
    for FieldSpec { key, kind, .. } in FIELDS {
        if matches!(
            kind,
            ValueKind::Rows | ValueKind::Character | ValueKind::Spawns
        ) {
            assert!(typed.contains(&format!("`{key}`")), "typed.md lacks {key}");
        }
    }
}
