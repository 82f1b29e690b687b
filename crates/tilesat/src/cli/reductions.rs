//! `tilesat reduce` and `tilesat lift`.

use std::path::{Path, PathBuf};

use super::answers::{self, ListedAnswer};
use super::exit::{Exit, bad_input, report};
use super::instance_args::one_standard_input;
use super::overwrite::refuse_overwrite;
use super::print::{print_line, print_verdict};
use crate::input::{Claim, Source};
use crate::output::write_file;
use crate::reductions::{Problem, Witness};
use crate::{Instance, Result, read_instance};

pub const REDUCE_EXAMPLES: &str = "\
Examples:
  tilesat reduce x3c sets.json -o hand.json
  tilesat reduce 3sat formula.cnf | tilesat solve -
  cadical formula.cnf | tilesat reduce 3sat formula.cnf --witness -

Exit codes:
  0 done, 1 the witness is not a solution, 2 bad input";

pub const LIFT_EXAMPLES: &str = "\
Examples:
  tilesat solve hand.json --json | tilesat lift hand.json -
  tilesat solve board.json --all | tilesat lift board.json -
  tilesat lift board.json RDRDLUL";

#[derive(clap::Args)]
pub struct ReduceArgs {
    /// The source problem
    #[arg(ignore_case = true)]
    problem: ProblemKind,
    /// Its file; - for standard input
    file: PathBuf,
    /// Print the puzzle's answer for this cover or assignment: as lift prints it, typed, or a SAT
    /// solver's output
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
enum ProblemKind {
    /// Exact cover by 3-sets, as {"universe": [0, 1, 2], "sets": [[0, 1, 2]]} or a set a line,
    /// below any line of the elements; gives a Bananagrams hand
    X3c,
    /// A DIMACS formula; gives a 2048 board
    #[value(name = "3sat")]
    Sat,
}

#[derive(clap::Args)]
pub struct LiftArgs {
    /// An instance that reduce printed; - for standard input
    instance: PathBuf,
    /// A file with a JSON answer or one a line, a typed grid or moves; - for standard input; or the
    /// grid or moves themselves
    answer: String,
    /// The output is JSON in any case
    #[arg(long, hide = true)]
    json: bool,
}

pub fn reduce(args: &ReduceArgs) -> Result<Exit> {
    one_standard_input(Some(&args.file), args.witness.as_deref())?;
    refuse_overwrite(&args.output, args.witness.iter().chain([&args.file]))?;

    let file = Source::read(&args.file)?;
    let problem = match args.problem {
        ProblemKind::X3c => Problem::read_x3c(&file)?,
        ProblemKind::Sat => Problem::read_dimacs(&file)?,
    };

    let instance = problem.reduce();
    let json = match &args.witness {
        None => instance.to_json(),
        Some(path) => {
            let witness = problem.read_witness(&Source::read(path)?)?;
            problem.embed(&instance, &witness)?.to_json()
        }
    };

    write_file(&args.output, |out| writeln!(out, "{json}"))?;
    Ok(Exit::SUCCESS)
}

pub fn lift(args: &LiftArgs) -> Result<Exit> {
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
fn lift_listed(problem: &Problem, instance: &Instance, answer: &ListedAnswer<'_>) -> Result<Exit> {
    let witness = answers::claim_in(instance, &answer.source()).and_then(|claim| {
        witness_in(&claim, problem, instance).map_err(|error| error.at(answer.place()))
    });
    match witness {
        Ok(witness) => print_verdict(witness, Exit::SUCCESS),
        Err(error) => {
            report(&error);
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
