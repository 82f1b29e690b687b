//! `tilesat decode`.

use std::path::PathBuf;

use super::exit::Exit;
use super::print::AnswerArgs;
use crate::Result;
use crate::formulas::Formula;

pub const EXAMPLES: &str = "\
Examples:
  cadical hand.cnf | tilesat decode hand.cnf -
  minisat hand.cnf hand.out; tilesat decode hand.cnf hand.out --json";

#[derive(clap::Args)]
pub struct DecodeArgs {
    /// A formula that encode or split wrote
    #[arg(value_name = "CNF")]
    formula: PathBuf,
    /// What the SAT, MaxSAT or QBF solver printed, or MiniSat's result file; - for standard input
    #[arg(value_name = "OUTPUT")]
    output: PathBuf,
    #[command(flatten)]
    answer: AnswerArgs,
}

pub fn run(args: &DecodeArgs) -> Result<Exit> {
    let (formula, answer) = Formula::decode_files(&args.formula, &args.output)?;
    args.answer.print(Some(formula.instance()), &answer)
}
