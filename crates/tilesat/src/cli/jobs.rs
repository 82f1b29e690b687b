//! `tilesat split` and `tilesat join`.

use std::path::PathBuf;

use super::exit::Exit;
use super::instance_args::InstanceArgs;
use super::print::{AnswerArgs, print_line};
use super::progress;
use crate::formulas::{join_with, split_with};
use crate::{Options, Result};

pub const SPLIT_EXAMPLES: &str = "\
Examples:
  tilesat split hand.json -o jobs --jobs 256 > jobs.txt
  parallel 'cadical -q {} {.}.drat > {.}.out' < jobs.txt
  tilesat join jobs";

pub const JOIN_EXAMPLES: &str = "\
Examples:
  tilesat join jobs
  tilesat join jobs --proof why --json";

#[derive(clap::Args)]
pub struct SplitArgs {
    /// A JSON instance or a typed board; - for standard input
    #[arg(value_name = "INSTANCE")]
    path: Option<PathBuf>,
    /// The folder for the jobs
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many jobs; several for each worker even out their times
    #[arg(long, value_name = "N", default_value_t = 16)]
    jobs: usize,
    /// Forbid encodings that look-ahead shapes
    #[arg(long)]
    pure: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The folder that split wrote, with NAME.out, and NAME.drat or NAME.lrat if any, beside each
    /// NAME.cnf
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the certificate goes if every job left a proof [default: DIR/certificate]
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    answer: AnswerArgs,
}

/// Writes the jobs, and prints the path of each.
pub fn split(args: &SplitArgs) -> Result<Exit> {
    let instance = args.instance.load(args.path.as_deref())?;
    let options = Options::default().pure(args.pure);

    for name in split_with(&instance, args.jobs, &args.output, &options)? {
        print_line(args.output.join(name).display())?;
    }
    Ok(Exit::SUCCESS)
}

pub fn join(args: &JoinArgs) -> Result<Exit> {
    progress::start();
    let mut options = Options::default().observer(progress::observe);
    if let Some(folder) = &args.proof {
        options = options.proof_folder(folder);
    }

    let joined = join_with(&args.folder, &options)?;
    args.answer.print(Some(&joined.instance), &joined.answer)
}
