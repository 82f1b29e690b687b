//! The flags that follow from the table of fields.
//!
//! Their values stay text here, and go through the same readers as the fields of a JSON instance.
//! Two flags are other ways to give a field: `--no-prefer` and `--clause`.

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::json;

use crate::input::fields::{FIELDS, FieldRole, FieldSpec, FlagSpec, PuzzleKind, ValueKind};

/// The value that the command line gives to a field.
#[derive(Clone)]
pub struct FlagValue {
    pub field: &'static FieldSpec,
    /// The flag, as messages call it.
    pub flag: String,
    pub text: String,
}

impl FlagValue {
    /// Whether the text may be the name of a file that holds the value.
    pub fn may_name_a_file(&self) -> bool {
        self.field.flag.is_some_and(|flag| flag.may_name_a_file)
    }
}

/// Whether a field says which words there are.
pub fn is_about_words(field: &FieldSpec) -> bool {
    matches!(field.role, FieldRole::WordSource | FieldRole::WordOption)
}

/// `command` with the flags of these fields.
pub fn add_flags(
    mut command: Command,
    fields: impl Iterator<Item = &'static FieldSpec>,
) -> Command {
    for field in fields {
        let Some(flag) = field.flag else {
            continue;
        };

        let arg = arg_of(field, flag);
        let args = match field.key {
            "dictionary" => vec![arg.conflicts_with("words")],
            "keep_capitalised" => vec![arg.alias("keep-capitalized")],
            "prefer" => vec![arg.conflicts_with("no_prefer"), no_prefer_arg()],
            "clauses" => vec![clause_arg(), arg.conflicts_with("clause")],
            _ => vec![arg],
        };
        for arg in args {
            command = command.arg(arg.help_heading(heading_of(field)));
        }
    }
    command
}

/// Leaves a flag out of a command's help if it gives part of the puzzle, as `solve --help` lists those.
pub fn hide_puzzle_flag(arg: Arg) -> Arg {
    let is_about_puzzle = |field: &FieldSpec| {
        field.role != FieldRole::Label && arg.get_help_heading() == Some(heading_of(field))
    };
    let is_hidden = FIELDS.iter().any(is_about_puzzle);
    arg.hide(is_hidden)
}

fn arg_of(field: &FieldSpec, flag: FlagSpec) -> Arg {
    // clap keeps the name for as long as the program runs.
    let name: &'static str = long_name(field).leak();
    let mut arg = Arg::new(field.key)
        .long(name)
        .value_name(flag.value_name)
        .help(flag.help);
    if field.role == FieldRole::Goal {
        arg = arg.group("goal");
    }

    match field.kind {
        ValueKind::Boolean => arg
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        ValueKind::Words => arg.action(ArgAction::Append),
        // A hyphen marks an empty cell, and negates a name.
        ValueKind::Rows | ValueKind::Character | ValueKind::Clauses => {
            arg.allow_hyphen_values(true)
        }
        _ => arg,
    }
}

fn no_prefer_arg() -> Arg {
    Arg::new("no_prefer")
        .long("no-prefer")
        .action(ArgAction::SetTrue)
        .help("Prefer no words")
}

fn clause_arg() -> Arg {
    Arg::new("clause")
        .long("clause")
        .value_name("NAMES")
        .action(ArgAction::Append)
        .allow_hyphen_values(true)
        .help(
            "Names of which at least one must be true, such as 'move(1,L) -cell(2,0,0,4)' or \
             'word(cat)'; may be repeated",
        )
}

fn long_name(field: &FieldSpec) -> String {
    field.key.replace('_', "-")
}

fn heading_of(field: &FieldSpec) -> &'static str {
    match field.puzzle {
        Some(PuzzleKind::Bananagrams) if is_about_words(field) => "Words",
        Some(PuzzleKind::Bananagrams) => "Bananagrams",
        Some(PuzzleKind::Game2048) => "2048",
        None if field.role == FieldRole::Label => "Pictures",
        None => "Your own rules",
    }
}

/// The values that `matches` has for these fields.
pub fn given_values(
    matches: &ArgMatches,
    fields: impl Iterator<Item = &'static FieldSpec>,
) -> Vec<FlagValue> {
    fields
        .filter(|field| field.flag.is_some())
        .filter_map(|field| given_value(matches, field))
        .collect()
}

fn given_value(matches: &ArgMatches, field: &'static FieldSpec) -> Option<FlagValue> {
    let texts_of = |id: &str| -> Option<Vec<&str>> {
        let texts = matches.get_many::<String>(id)?;
        Some(texts.map(String::as_str).collect())
    };

    if field.key == "clauses"
        && let Some(clauses) = texts_of("clause")
    {
        return Some(FlagValue {
            field,
            flag: "--clause".into(),
            text: json!(clauses).to_string(),
        });
    }

    let text = if field.key == "prefer" && matches.get_flag("no_prefer") {
        "false".into()
    } else {
        // Only a flag that takes words may be repeated.
        texts_of(field.key)?.join(",")
    };
    Some(FlagValue {
        field,
        flag: format!("--{}", long_name(field)),
        text,
    })
}
