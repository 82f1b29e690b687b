//! The command line. Nothing here is part of the library's interface.
//!
//! Each command has a module with its flags, the examples for its help, and a function that runs
//! it and returns an exit code.

// The commands.
mod advise;
mod certify;
mod decode;
mod encode;
mod generate;
mod generate_problems;
mod jobs;
mod manual;
mod reductions;
mod render;
mod solve;
mod verify;
mod words;

// Arguments that several commands take.
mod answers;
mod field_flags;
mod instance_args;
mod list_args;
mod overwrite;
mod solver_args;

// Output, limits and the end of the process.
mod exit;
mod interrupt;
mod lock;
mod logging;
mod print;
mod progress;
mod watchdog;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};

use crate::Result;
use exit::Exit;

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
    #[arg(short, long, global = true, action = ArgAction::Count)]
    #[arg(help_heading = "Logging", display_order = 999)]
    verbose: u8,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one command a run")]
enum Command {
    /// Decide a puzzle, and print a verified answer
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::SolveArgs),
    /// Check an answer by the rules alone
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::VerifyArgs),
    /// Suggest the next move in a real game of 2048
    #[command(after_help = advise::EXAMPLES)]
    Advise(advise::AdviseArgs),
    /// Print a word list as it was read, one word a line
    #[command(after_help = words::EXAMPLES)]
    Words(list_args::ListArgs),
    /// Compile a puzzle to DIMACS, for any SAT solver
    #[command(after_help = encode::EXAMPLES)]
    Encode(encode::EncodeArgs),
    /// List the encodings, and what an answer on each shows
    Encodings(encode::EncodingsArgs),
    /// Turn a solver's output into a verified answer
    #[command(after_help = decode::EXAMPLES)]
    Decode(decode::DecodeArgs),
    /// Check a certificate that solve --proof or join wrote, with no solver
    #[command(after_help = certify::EXAMPLES, mut_args = field_flags::hide_puzzle_flag)]
    Certify(certify::CertifyArgs),
    /// Write independent jobs for many machines
    #[command(after_help = jobs::SPLIT_EXAMPLES)]
    Split(jobs::SplitArgs),
    /// Merge the outputs of the jobs that split wrote
    #[command(after_help = jobs::JOIN_EXAMPLES)]
    Join(jobs::JoinArgs),
    /// Turn exact cover into a hand, or a formula into a board
    #[command(after_help = reductions::REDUCE_EXAMPLES)]
    Reduce(reductions::ReduceArgs),
    /// Read the exact cover or the assignment out of a solved reduction, and check it
    #[command(after_help = reductions::LIFT_EXAMPLES)]
    Lift(reductions::LiftArgs),
    /// Draw a puzzle and its answer, as SVG or as one interactive HTML page
    #[command(after_help = render::EXAMPLES, mut_args = field_flags::hide_puzzle_flag)]
    Render(render::RenderArgs),
    /// Make seeded random hands or boards, one JSON instance a line
    #[command(subcommand, after_help = generate::EXAMPLES)]
    Generate(generate::GenerateCommand),
    /// Print a completion script for a shell
    #[command(after_help = manual::COMPLETIONS_EXAMPLE)]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = manual::MAN_EXAMPLE)]
    Man,
}

/// Runs the command that the process's arguments give, and ends the process.
pub fn main() -> ! {
    let cli = Cli::parse();
    logging::start(cli.verbose);
    interrupt::listen();
    exit::conclude(run(cli.command))
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Words(args) => words::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Encodings(args) => encode::list_encodings(&args),
        Command::Decode(args) => decode::run(&args),
        Command::Certify(args) => certify::run(&args),
        Command::Split(args) => jobs::split(&args),
        Command::Join(args) => jobs::join(&args),
        Command::Reduce(args) => reductions::reduce(&args),
        Command::Lift(args) => reductions::lift(&args),
        Command::Render(args) => render::run(&args),
        Command::Generate(command) => generate::run(&command),
        Command::Completions { shell } => manual::print_completions(Cli::command(), shell),
        Command::Man => manual::print_man_page(Cli::command()),
    }
}
