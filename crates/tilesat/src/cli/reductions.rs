//! `tilesat reduce` and `tilesat lift`.

use std::path::{Path, PathBuf};

use super::answers::{self, Listed};
use super::instance_args::one_standard_input;
use super::overwrite::spare;
use super::print::print_verdict;
use super::{Exit, bad_input, print_line};
use crate::input::{Claim, Source};
use crate::output::write_file;
use crate::reductions::{Problem, Witness};
use crate::{Instance, Result, read_instance};

const REDUCE_EXAMPLES: &str = "\
Examples:
  tilesat reduce x3c sets.json -o hand.json
  tilesat reduce 3sat formula.cnf | tilesat solve -
  cadical formula.cnf | tilesat reduce 3sat formula.cnf --witness -

Exit codes:
  0 done, 1 the witness is not a solution, 2 bad input";

const LIFT_EXAMPLES: &str = "\
Examples:
  tilesat solve hand.json --json | tilesat lift hand.json -
  tilesat solve board.json --all | tilesat lift board.json -
  tilesat lift board.json RDRDLUL";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turn exact cover into a hand, or a formula into a board
    #[command(after_help = REDUCE_EXAMPLES)]
    Reduce(Reduce),
    /// Read the exact cover or the assignment out of a solved reduction, and check it
    #[command(after_help = LIFT_EXAMPLES)]
    Lift(Lift),
}

#[derive(clap::Args)]
pub struct Reduce {
    /// The source problem
    #[arg(ignore_case = true)]
    problem: Kind,
    /// Its file; - for standard input
    file: PathBuf,
    /// Print the puzzle's answer for this cover or assignment: as lift prints it, typed, or a SAT solver's output
    #[arg(long, value_name = "FILE")]
    witness: Option<PathBuf>,
    /// Where to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The output is JSON in any case
    #[arg(long, hide = true)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Exact cover by 3-sets, as {"universe": [0, 1, 2], "sets": [[0, 1, 2]]} or a set a line, below any line of
    /// the elements; gives a Bananagrams hand
    X3c,
    /// A DIMACS formula; gives a 2048 board
    #[value(name = "3sat")]
    Sat,
}

#[derive(clap::Args)]
pub struct Lift {
    /// An instance that reduce printed; - for standard input
    instance: PathBuf,
    /// A file with a JSON answer or one a line, a typed grid or moves; - for standard input; or the grid or moves themselves
    answer: String,
    /// The output is JSON in any case
    #[arg(long, hide = true)]
    json: bool,
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Reduce(args) => reduce(&args),
        Command::Lift(args) => lift(&args),
    }
}

fn reduce(args: &Reduce) -> Result<Exit> {
    one_standard_input(Some(&args.file), args.witness.as_deref())?;
    spare(&args.output, args.witness.iter().chain([&args.file]))?;
    let file = Source::read(&args.file)?;
    let problem = match args.problem {
        Kind::X3c => Problem::read_x3c(&file)?,
        Kind::Sat => Problem::read_dimacs(&file)?,
    };
    let instance = problem.reduce();
    let json = match &args.witness {
        None => instance.to_json(),
        Some(path) => {
            let witness = problem.read_witness(&Source::read(path)?)?;
            problem.embed(&instance, &witness)?.to_json()
        }
    };
    write_file(&args.output, |out| {
        Ok(writeln!(out, "{json}").map(|()| Exit::SUCCESS)?)
    })
}

fn lift(args: &Lift) -> Result<Exit> {
    one_standard_input(Some(&args.instance), Some(Path::new(&args.answer)))?;
    let instance = read_instance(&args.instance)?;
    let problem =
        Problem::of(&instance).map_err(|error| error.at(Source::name_of(&args.instance)))?;

    let source = answers::text_of(&args.answer)?;
    if let Some(several) = answers::several_in(&source) {
        return answers::check_each(&several, |answer| lift_listed(&problem, &instance, answer));
    }

    let claim = answers::claim_in(&instance, &source)?;
    print_line(witness_in(&claim, &problem, &instance)?)?;
    Ok(Exit::SUCCESS)
}

/// Prints one line for the answer, whether or not it can be lifted.
fn lift_listed(problem: &Problem, instance: &Instance, answer: &Listed<'_>) -> Result<Exit> {
    let witness = answers::claim_in(instance, &answer.source()).and_then(|claim| {
        witness_in(&claim, problem, instance).map_err(|error| error.at(answer.place()))
    });
    match witness {
        Ok(witness) => print_verdict(witness, Exit::SUCCESS),
        Err(error) => {
            answers::report(&error);
            answer.print_error_line(&error)
        }
    }
}

fn witness_in(claim: &Claim, problem: &Problem, instance: &Instance) -> Result<Witness> {
    match claim.solution() {
        Some(solution) => problem.lift(instance, solution),
        None => Err(bad_input(
            "the answer is not a yes, so it holds nothing to lift",
        )),
    }
}
