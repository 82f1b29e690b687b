//! `tilesat generate x3c` and `tilesat generate 3sat`.

use std::path::PathBuf;

use super::exit::Exit;
use super::solver_args::SolverArgs;
use crate::generate::{three_sat, x3c};
use crate::output::write_file;
use crate::{Options, Result};

#[derive(clap::Args)]
pub struct X3cArgs {
    /// How many elements, a multiple of 3
    #[arg(long, value_name = "N", default_value_t = 6)]
    elements: usize,

    /// How many sets [default: five for every six elements]
    #[arg(long, value_name = "N")]
    sets: Option<usize>,

    #[command(flatten)]
    common: ProblemArgs,
}

#[derive(clap::Args)]
pub struct SatArgs {
    /// How many variables
    #[arg(long, value_name = "N", default_value_t = 3)]
    variables: usize,

    /// How many clauses [default: two for each variable; with --unsolvable, about five]
    #[arg(long, value_name = "N")]
    clauses: Option<usize>,

    #[command(flatten)]
    common: ProblemArgs,
}

#[derive(clap::Args)]
struct ProblemArgs {
    /// Only a problem that has a solution
    #[arg(long, alias = "satisfiable")]
    solvable: bool,

    /// Only one that has none
    #[arg(long, alias = "unsatisfiable", conflicts_with = "solvable")]
    unsolvable: bool,

    /// Where to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    solver: SolverArgs,
}

impl ProblemArgs {
    /// Writes the problem that `generate` gives for the wanted verdict.
    fn write(
        &self,
        generate: impl FnOnce(Option<bool>, &Options) -> Result<String>,
    ) -> Result<Exit> {
        let solvable = (self.solvable || self.unsolvable).then_some(self.solvable);
        let problem = generate(solvable, &self.solver.start(1))?;

        write_file(&self.output, |out| out.write_all(problem.as_bytes()))?;
        Ok(Exit::SUCCESS)
    }
}

pub fn run_x3c(args: &X3cArgs) -> Result<Exit> {
    let usual_sets = if args.elements > 3 {
        args.elements / 6 * 5 + args.elements % 6
    } else {
        1
    };
    let sets = args.sets.unwrap_or(usual_sets);
    args.common
        .write(|solvable, options| x3c(args.elements, sets, solvable, options))
}

pub fn run_3sat(args: &SatArgs) -> Result<Exit> {
    // Three variables have only eight clauses, and it takes them all to leave no model.
    let usual_clauses = if args.common.unsolvable {
        args.variables.saturating_mul(5).saturating_sub(7)
    } else {
        args.variables.saturating_mul(2)
    };
    let clauses = args.clauses.unwrap_or(usual_clauses);
    args.common
        .write(|solvable, options| three_sat(args.variables, clauses, solvable, options))
}
