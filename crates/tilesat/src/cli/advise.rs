//! `tilesat advise`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::exit::{Exit, bad_input};
use super::instance_args::file_or_text;
use super::print::{print_line, print_verdict};
use super::solve::error_line;
use crate::input::{FORMAT_VERSION, Lines, Reader, Source};
use crate::{Instance, Move, Options, Result, advise};

pub const EXAMPLES: &str = "\
Examples:
  tilesat advise --board '2 0 0 0/4 2 0 0/16 8 2 0/64 32 8 4'
  tilesat advise saved-game.json --json
  tilesat advise --batch boards.jsonl

The move is a guess. For exact chances of a goal, use solve --spawns random.

Exit codes: 0 a move, 1 no move is left, 2 bad input";

#[derive(clap::Args)]
pub struct AdviseArgs {
    /// A JSON instance, a typed board or a saved game; - for standard input
    #[arg(value_name = "INSTANCE")]
    path: Option<PathBuf>,

    /// The board: rows such as '2 2 4/0 # 8', where # is a wall, or a file
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,

    /// Read {"board": ...} a line, and print one line of JSON for each, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["path", "board"])]
    batch: Option<PathBuf>,

    /// Print the move as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &AdviseArgs) -> Result<Exit> {
    // Advice has no goal and no limit, but an instance needs them.
    let mut reader = Reader::default()
        .field("target", Source::flag("advise", "2048"))
        .field("max_moves", Source::flag("advise", "1"));

    if let Some(path) = &args.batch {
        return advise_each_line(&reader, path);
    }

    if let Some(board) = &args.board {
        reader = reader.field("board", file_or_text("--board", board)?);
    } else if args.path.is_none() {
        return Err(bad_input("no board was given; name a file, or use --board"));
    }

    let source = args.path.as_deref().map(Source::read).transpose()?;
    let instance = reader.instance(source.as_ref(), &Options::default())?;
    let advice = advise(&instance)?;

    let exit = if advice.is_some() {
        Exit::SUCCESS
    } else {
        Exit::NO
    };
    if args.json {
        print_verdict(to_json(&instance, advice), exit)
    } else {
        print_verdict(to_text(advice), exit)
    }
}

/// Each answer is printed before the next line is read, so that a program can play a game.
fn advise_each_line(reader: &Reader, path: &Path) -> Result<Exit> {
    let mut exit = Exit::SUCCESS;

    for line in Lines::open(path)? {
        let answer = || {
            let instance = reader.instance(
                Some(line.as_ref().map_err(Clone::clone)?),
                &Options::default(),
            )?;
            Ok(to_json(&instance, advise(&instance)?))
        };

        match answer() {
            Ok(json) => print_line(json)?,
            Err(error) => {
                print_line(error_line(&error, &line))?;
                exit = exit.max(Exit::of(&error));
            }
        }
    }
    Ok(exit)
}

fn to_json(instance: &Instance, advice: Option<Move>) -> Value {
    let mut json = json!({});
    if let Some(id) = &instance.id {
        json["id"] = id.clone();
    }

    json["move"] = json!(advice.map(Move::letter));
    json["guess"] = advice.is_some().into();
    json["version"] = FORMAT_VERSION.into();
    json
}

fn to_text(advice: Option<Move>) -> String {
    match advice {
        Some(direction) => {
            let name = format!("{direction:?}").to_lowercase();
            format!("move: {name} (a guess, from looking a few moves ahead)")
        }
        None => "no move is left".into(),
    }
}
