//! `tilesat generate`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::overwrite::spare;
use super::watchdog::Watchdog;
use super::{Exit, SolverArgs, progress};
use crate::generate::{Boards, Hands, boards, hands};
use crate::input::{FORMAT_VERSION, files_of_list};
use crate::output::write_file;
use crate::{Error, ErrorKind, Hand, Instance, Options, Result};

const EXAMPLES: &str = "\
Examples:
  tilesat generate hand --tiles 21 --count 30 --seed 1 | tilesat solve --batch -
  tilesat generate hand --unique --tiles 6
  tilesat generate board --size 5x5 --shortest 8 -o board.json

Exit codes:
  0 done, 2 bad input or no such puzzle was found, 3 a limit was reached";

/// Larger hands nearly always have many solutions.
const UNIQUE_TILES: usize = 6;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make seeded random hands or boards, one JSON instance a line
    #[command(subcommand, after_help = EXAMPLES)]
    Generate(Kind),
}

#[derive(clap::Subcommand)]
pub enum Kind {
    /// Deal hands from the standard bag of 144 tiles, or from several
    #[command(aliases = ["hands", "bananagrams"], after_help = EXAMPLES)]
    Hand(HandArgs),
    /// Draw 2048 boards, each with a target
    #[command(aliases = ["boards", "2048"], after_help = EXAMPLES)]
    Board(BoardArgs),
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
    #[arg(long, value_name = "ROWSxCOLS", default_value = "4x4", value_parser = size)]
    size: (usize, usize),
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
    /// Only boards with one shortest win, but for the direction of its last move (a merge works both ways)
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

pub fn run(Command::Generate(kind): Command) -> Result<Exit> {
    let (Kind::Hand(HandArgs { common, .. }) | Kind::Board(BoardArgs { common, .. })) = &kind;
    progress::start();
    let options = common
        .solver
        .start(common.solver.threads())
        .observer(progress::observe);
    let made = AtomicUsize::new(0);
    let work = || match &kind {
        Kind::Hand(args) => deal(args, &options, &made),
        Kind::Board(args) => draw(args, &options, &made),
    };
    let stopped = |limit: &str| {
        let fate = if common.output == Path::new("-") {
            String::new()
        } else {
            format!(", so {} is not written", common.output.display())
        };
        let message = format!(
            "stopped ({limit}) after {} of {} puzzles{fate}",
            made.load(Ordering::Relaxed),
            common.count
        );
        Err(Error::new(ErrorKind::Stopped, message))
    };
    let overdue = |limit: &str| super::conclude(stopped(limit));
    match Watchdog::during(common.solver.hard_limits(true), |watchdog| {
        watchdog.within(work, overdue)
    }) {
        Some(result)
            if !result
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::Stopped) =>
        {
            result
        }
        _ => stopped(&options.limit_reached().unwrap_or_else(|| "a limit".into())),
    }
}

fn deal(args: &HandArgs, options: &Options, made: &AtomicUsize) -> Result<Exit> {
    spare(
        &args.common.output,
        args.dictionary.iter().flat_map(|path| files_of_list(path)),
    )?;
    let mut request = Hands::default();
    request.tiles = args.tiles.unwrap_or(if args.unique {
        UNIQUE_TILES
    } else {
        request.tiles
    });
    (request.solvable, request.unique) = (args.solvable, args.unique);
    request.dictionary.clone_from(&args.dictionary);
    request.familiar = args.vocabulary == "familiar";
    let dictionary = args
        .dictionary
        .as_deref()
        .map(name_from_anywhere)
        .transpose()?
        .map(|name| ("dictionary", name));
    let words = Vec::from_iter(
        dictionary
            .into_iter()
            .chain(request.familiar.then(|| ("vocabulary", "familiar".into()))),
    );
    write(hands(request, options)?, &args.common, &words, made)
}

fn draw(args: &BoardArgs, options: &Options, made: &AtomicUsize) -> Result<Exit> {
    let mut request = Boards::default();
    (request.rows, request.columns) = args.size;
    (request.tiles, request.largest, request.target) = (args.tiles, args.largest, args.target);
    (request.spawns, request.shortest, request.unique) = (args.spawns, args.shortest, args.unique);
    request.walls = args.walls;
    write(boards(request, options)?, &args.common, &[], made)
}

fn write(
    puzzles: impl Iterator<Item = Result<Instance>>,
    args: &CommonArgs,
    words: &[(&str, String)],
    made: &AtomicUsize,
) -> Result<Exit> {
    let seed = args.solver.seed;
    write_file(&args.output, |out| {
        for (index, puzzle) in puzzles.take(args.count).enumerate() {
            let line = to_line(puzzle?, format!("{seed}-{}", index + 1), words);
            progress::making_room(|| writeln!(out, "{line}").and_then(|()| out.flush()))?;
            made.store(index + 1, Ordering::Relaxed);
        }
        Ok(Exit::SUCCESS)
    })
}

/// A hand names its word list, where [`Instance::to_json`] would write out every word.
fn to_line(instance: Instance, id: String, words: &[(&str, String)]) -> String {
    let Some(tiles) = Hand::tiles_of(&instance) else {
        return Instance {
            id: Some(id.into()),
            ..instance
        }
        .to_json();
    };
    let mut line = json!({"id": id, "puzzle": "bananagrams", "tiles": tiles.concat()});
    words
        .iter()
        .for_each(|(key, value)| line[key] = value.as_str().into());
    line["version"] = FORMAT_VERSION.into();
    line.to_string()
}

/// An instance's paths are relative to its own file, which may be saved in any folder.
fn name_from_anywhere(path: &Path) -> Result<String> {
    let name = std::path::absolute(path)?
        .into_os_string()
        .into_string()
        .ok()
        .filter(|_| path != Path::new("-"));
    name.ok_or_else(|| {
        super::bad_input(format!(
            "{}: an instance cannot name this word list",
            path.display()
        ))
    })
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    sides.ok_or_else(|| "expected rows and columns, such as 4x4".into())
}
