//! The flags of `tilesat solve`.

use std::path::PathBuf;

use crate::cli::instance_args::InstanceArgs;
use crate::cli::print::AnswerArgs;
use crate::cli::solver_args::SolverArgs;

pub const EXAMPLES: &str = "\
Examples:
  tilesat solve --tiles aaaacettp
  tilesat solve --tiles 'catso?' --previous cat --dictionary words.txt
  tilesat solve --previous 'cat/..o' --peel s --vocabulary familiar
  tilesat solve --tiles qqvcat --minimize dumped
  tilesat solve --board '2 2 4/0 0 8' --target 16
  tilesat solve --board '32 4 2/8 16 8/4 2 0' --target 64 --spawns random
  tilesat solve hand.json --json --timeout 10
  tilesat solve --batch hands.jsonl";

#[derive(clap::Args)]
pub struct SolveArgs {
    /// A JSON instance or a typed board; - for standard input
    #[arg(value_name = "INSTANCE")]
    pub path: Option<PathBuf>,
    /// Solve one instance a line, and print one JSON answer a line, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["path", "all", "proof"])]
    pub batch: Option<PathBuf>,
    /// Print every distinct solution, one JSON answer a line
    #[arg(long, conflicts_with = "unique")]
    pub all: bool,
    /// Count the distinct solutions
    #[arg(long, conflicts_with = "unique")]
    pub count: bool,
    /// Say whether there is just one solution, by counting as far as two
    #[arg(long)]
    pub unique: bool,
    /// Give one word of a solution and its place, and no grid
    #[arg(long, conflicts_with_all = ["all", "count", "unique"])]
    pub hint: bool,
    /// Keep the solver to this encoding, with no look-ahead; `tilesat encodings` lists them
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,

    /// Write a certificate of a no, an optimum or an exact count into this folder
    #[arg(long, value_name = "DIR")]
    pub proof: Option<PathBuf>,
    /// With --spawns random or worst, write the strategy behind a yes to this file, for verify and
    /// render
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "all"])]
    pub strategy: Option<PathBuf>,

    /// Add the stage that answered, the size of its formula, and times
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub instance: InstanceArgs,
    #[command(flatten)]
    pub solver: SolverArgs,
    #[command(flatten)]
    pub output: AnswerArgs,
}
