//! The command line. Nothing here is part of the library's interface.

mod answers;
mod batch;
mod encode;
mod formulas;
mod generate;
mod instance_args;
mod interrupt;
mod list_args;
mod manual;
mod overwrite;
mod print;
mod progress;
mod reductions;
mod render;
mod solve;
mod solver_args;
mod verify;
mod watchdog;
mod words;

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::{ArgAction, Parser, Subcommand};
use log::LevelFilter;

use crate::{Error, ErrorKind, Result};
use instance_args::InstanceArgs;
use print::{AnswerArgs, print_line};
use solver_args::SolverArgs;

const EXAMPLES: &str = "\
Examples:
  tilesat solve --tiles aaaacettp
  tilesat solve --board '2 2 4/0 0 8' --target 16
  tilesat encode hand.json -o hand.cnf
  cadical hand.cnf | tilesat decode hand.cnf -
  tilesat solve hand.json --proof why && tilesat certify why

Exit codes:
  0 yes or valid, 1 no or invalid, 2 bad input, 3 unknown or checked in part, 4 the solver failed";

/// Compiles Bananagrams hands and 2048 boards to SAT, solves them, and verifies every answer.
#[derive(Parser)]
#[command(name = "tilesat", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log more to stderr (repeat for more still)
    #[arg(short, long, global = true, action = ArgAction::Count, help_heading = "Logging", display_order = 999)]
    verbose: u8,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one command a run")]
enum Command {
    /// Decide a puzzle, and print a verified answer
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Check an answer by the rules alone
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::Args),
    /// Print a word list as it was read, one word a line
    #[command(after_help = words::EXAMPLES)]
    Words(list_args::ListArgs),
    #[command(flatten)]
    Formulas(formulas::Command),
    #[command(flatten)]
    Reductions(reductions::Command),
    #[command(flatten)]
    Render(render::Command),
    #[command(flatten)]
    Generate(generate::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

/// The status that the process ends with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Exit(u8);

impl Exit {
    /// Yes, valid, or done.
    const SUCCESS: Self = Self(0);
    /// No, or invalid.
    const NO: Self = Self(1);
    const BAD_INPUT: Self = Self(2);
    /// Unknown, or checked only in part.
    const UNKNOWN: Self = Self(3);
    const SOLVER_FAILED: Self = Self(4);

    fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Invalid => Self::NO,
            ErrorKind::SolverFailed => Self::SOLVER_FAILED,
            ErrorKind::Stopped => Self::UNKNOWN,
            ErrorKind::ClosedPipe => Self::SUCCESS,
            _ => Self::BAD_INPUT,
        }
    }
}

/// Runs the command that the process's arguments give, and ends the process.
pub fn main() -> ! {
    let cli = Cli::parse();
    start_logging(cli.verbose);
    interrupt::listen();
    conclude(run(cli.command))
}

/// Ends the process with the result of its command.
fn conclude(result: Result<Exit>) -> ! {
    progress::finish();
    let exit = result.unwrap_or_else(|error| {
        if error.kind() != ErrorKind::ClosedPipe {
            _ = writeln!(std::io::stderr(), "error: {error}");
        }
        Exit::of(&error)
    });
    end_process(exit.0.into())
}

/// Leaves no temporary file, whatever other threads are doing.
fn end_process(code: i32) -> ! {
    crate::output::abandon_unfinished();
    std::process::exit(code)
}

fn bad_input(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Words(args) => words::run(&args),
        Command::Formulas(command) => formulas::run(command),
        Command::Reductions(command) => reductions::run(command),
        Command::Render(command) => render::run(command),
        Command::Generate(command) => generate::run(command),
        Command::Manual(command) => manual::run(&command),
    }
}

fn start_logging(verbosity: u8) {
    let levels = [LevelFilter::Warn, LevelFilter::Info, LevelFilter::Debug];
    let own = levels
        .get(usize::from(verbosity))
        .copied()
        .unwrap_or(LevelFilter::Trace);
    let logger = env_logger::Builder::new()
        .filter_level(LevelFilter::Warn)
        .filter_module("tilesat", own)
        .parse_default_env()
        .format(|out, record| {
            let label = if record.level() == log::Level::Warn {
                "note"
            } else {
                record.level().as_str()
            };
            let style = out.default_level_style(record.level());
            writeln!(
                out,
                "{style}{}{style:#}: {}",
                label.to_lowercase(),
                record.args()
            )
        })
        .build();
    log::set_max_level(logger.filter());
    _ = log::set_logger(Box::leak(Box::new(progress::Logger(logger))));
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
