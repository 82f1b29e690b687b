//! `tilesat generate`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::exit::{Exit, bad_input, conclude};
use super::generate_problems::{SatArgs, X3cArgs, run_3sat, run_x3c};
use super::overwrite::refuse_overwrite;
use super::progress;
use super::solver_args::SolverArgs;
use super::watchdog::Watchdog;
use crate::generate::{Boards, Hands, boards, hands};
use crate::input::{FORMAT_VERSION, files_of_list};
use crate::output::write_file;
use crate::{Error, ErrorKind, Hand, Instance, Options, Result};

pub const EXAMPLES: &str = "\
Examples:
  tilesat generate hand --tiles 21 --count 30 --seed 1 | tilesat solve --batch -
  tilesat generate hand --unique --tiles 6
  tilesat generate board --size 5x5 --shortest 8 -o board.json
  tilesat generate x3c --unsolvable --seed 4 | tilesat reduce x3c -
  tilesat generate 3sat --variables 4 --solvable -o homework.cnf

Exit codes:
  0 done, 2 bad input or no such puzzle was found, 3 a limit was reached";

/// The default size of a hand with `--unique`. Larger hands nearly always have many solutions.
const UNIQUE_TILES: usize = 6;

#[derive(clap::Subcommand)]
pub enum GenerateCommand {
    /// Deal hands from the standard bag of 144 tiles, or from several
    #[command(aliases = ["hands", "bananagrams"], after_help = EXAMPLES)]
    Hand(HandArgs),
    /// Draw 2048 boards, each with a target
    #[command(aliases = ["boards", "2048"], after_help = EXAMPLES)]
    Board(BoardArgs),
    /// Draw an exact cover problem, for reduce x3c
    #[command(after_help = EXAMPLES)]
    X3c(X3cArgs),
    /// Draw a formula, for reduce 3sat
    #[command(name = "3sat", after_help = EXAMPLES)]
    Sat(SatArgs),
}

#[derive(clap::Args)]
pub struct HandArgs {
    /// The tiles in a hand [default: 21, or 6 with --unique]
    #[arg(long, value_name = "N")]
    tiles: Option<usize>,
    /// The word list that the instances name [default: built-in English]
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Which of its words are legal
    #[arg(long, value_name = "WHICH", value_parser = ["all", "familiar"], default_value = "all")]
    vocabulary: String,
    /// Only hands that form a crossword
    #[arg(long)]
    solvable: bool,
    /// Only hands that form exactly one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The board's height and width
    #[arg(long, value_name = "ROWSxCOLS", default_value = "4x4", value_parser = parse_size)]
    size: BoardSize,
    /// How many cells hold a tile [default: seven in eight, or fewer with --shortest]
    #[arg(long, value_name = "N")]
    tiles: Option<usize>,
    /// The largest tile to draw [default: 16, or one that suits --target and --shortest]
    #[arg(long, value_name = "TILE")]
    largest: Option<u64>,
    /// The tile to make [default: one that suits the board]
    #[arg(long, value_name = "TILE")]
    target: Option<u64>,
    /// How many cells are walls
    #[arg(long, value_name = "N", default_value_t = 0)]
    walls: usize,
    /// Add a list of this many random spawns
    #[arg(long, value_name = "N", default_value_t = 0)]
    spawns: u32,
    /// Only boards whose shortest win has exactly this many moves, which becomes their max_moves
    #[arg(long, value_name = "K")]
    shortest: Option<u32>,
    /// Only boards with one shortest win, but for the direction of its last move (a merge works
    /// both ways)
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(clap::Args)]
struct CommonArgs {
    /// How many instances to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Where to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The output is JSON in any case
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy)]
struct BoardSize {
    rows: usize,
    columns: usize,
}

/// Reads a size such as `4x5`. A single number gives a square.
fn parse_size(text: &str) -> Result<BoardSize, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), columns.trim().parse()) {
        (Ok(rows), Ok(columns)) => Ok(BoardSize { rows, columns }),
        _ => Err("expected rows and columns, such as 4x4"),
    }
}

pub fn run(command: &GenerateCommand) -> Result<Exit> {
    match command {
        GenerateCommand::Hand(args) => write_puzzles(&args.common, |options, writer| {
            write_hands(args, options, writer)
        }),
        GenerateCommand::Board(args) => write_puzzles(&args.common, |options, writer| {
            write_boards(args, options, writer)
        }),
        GenerateCommand::X3c(args) => run_x3c(args),
        GenerateCommand::Sat(args) => run_3sat(args),
    }
}

/// Runs `write` within the limits.
fn write_puzzles(
    common: &CommonArgs,
    write: impl Fn(&Options, &PuzzleWriter<'_>) -> Result<()> + Sync,
) -> Result<Exit> {
    let writer = PuzzleWriter {
        args: common,
        written: AtomicUsize::new(0),
    };

    progress::start();
    let solver = &common.solver;
    let options = solver.start(solver.threads()).observer(progress::observe);

    let work = || write(&options, &writer);
    let on_limit = |limit: &str| conclude(Err(writer.stopped_by(limit)));
    let result = Watchdog::during(solver.hard_limits(), |watchdog| {
        watchdog.within(work, on_limit)
    });

    match result {
        Some(Ok(())) => Ok(Exit::SUCCESS),
        Some(Err(error)) if error.kind() != ErrorKind::Stopped => Err(error),
        _ => {
            let limit = options.limit_reached();
            Err(writer.stopped_by(limit.as_deref().unwrap_or("a limit")))
        }
    }
}

fn write_hands(args: &HandArgs, options: &Options, writer: &PuzzleWriter<'_>) -> Result<()> {
    let mut dictionary_name = None;
    if let Some(path) = &args.dictionary {
        refuse_overwrite(&args.common.output, files_of_list(path))?;
        dictionary_name = Some(absolute_name(path)?);
    }
    let is_familiar = args.vocabulary == "familiar";

    let mut request = Hands::default();
    if let Some(tiles) = args.tiles {
        request.tiles = tiles;
    } else if args.unique {
        request.tiles = UNIQUE_TILES;
    }
    request.dictionary.clone_from(&args.dictionary);
    request.familiar = is_familiar;
    request.solvable = args.solvable;
    request.unique = args.unique;

    // The line names its word list, where `Instance::to_json` would write out every word.
    writer.write(hands(request, options)?, |hand, id| {
        let tiles = Hand::tiles_of(&hand).unwrap_or_default().concat();
        let mut line = json!({"id": id, "puzzle": "bananagrams", "tiles": tiles});
        if let Some(name) = &dictionary_name {
            line["dictionary"] = name.as_str().into();
        }
        if is_familiar {
            line["vocabulary"] = "familiar".into();
        }
        line["version"] = FORMAT_VERSION.into();
        line.to_string()
    })
}

/// How an instance names a word list. A relative path would be taken from the instance's own file,
/// which may be saved in any folder.
fn absolute_name(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path)?;
    match absolute.to_str() {
        Some(name) if path != Path::new("-") => Ok(name.to_owned()),
        _ => Err(bad_input(format!(
            "{}: an instance cannot name this word list",
            path.display()
        ))),
    }
}

fn write_boards(args: &BoardArgs, options: &Options, writer: &PuzzleWriter<'_>) -> Result<()> {
    let mut request = Boards::default();
    request.rows = args.size.rows;
    request.columns = args.size.columns;
    request.tiles = args.tiles;
    request.largest = args.largest;
    request.target = args.target;
    request.walls = args.walls;
    request.spawns = args.spawns;
    request.shortest = args.shortest;
    request.unique = args.unique;

    writer.write(boards(request, options)?, |mut board, id| {
        board.id = Some(id.into());
        board.to_json()
    })
}

/// Writes puzzles one a line. It counts them, so that the watchdog can say how far it got.
struct PuzzleWriter<'a> {
    args: &'a CommonArgs,
    written: AtomicUsize,
}

impl PuzzleWriter<'_> {
    /// Writes as many puzzles as were asked for. `to_line` gives the JSON of one with its `id`.
    fn write(
        &self,
        puzzles: impl Iterator<Item = Result<Instance>>,
        to_line: impl Fn(Instance, String) -> String,
    ) -> Result<()> {
        let seed = self.args.solver.seed;
        write_file(&self.args.output, |out| {
            for (number, puzzle) in (1..=self.args.count).zip(puzzles) {
                let line = to_line(puzzle?, format!("{seed}-{number}"));
                progress::suspend(|| {
                    writeln!(out, "{line}")?;
                    out.flush()
                })?;
                self.written.store(number, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    /// The error for a run that `limit` cuts short.
    fn stopped_by(&self, limit: &str) -> Error {
        let written = self.written.load(Ordering::Relaxed);
        let CommonArgs { count, output, .. } = self.args;

        let mut message = format!("stopped ({limit}) after {written} of {count} puzzles");
        if output != Path::new("-") {
            message += &format!(", so {} is not written", output.display());
        }
        Error::new(ErrorKind::Stopped, message)
    }
}
