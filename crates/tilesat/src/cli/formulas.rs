//! `tilesat decode`, `certify`, `split` and `join`.

use std::path::PathBuf;

use serde_json::json;

use super::print::print_verdict;
use super::{AnswerArgs, Exit, InstanceArgs, encode, print_line, progress};
use crate::formulas::{self, Certification, Formula};
use crate::{Options, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compile a puzzle to DIMACS, for any SAT solver
    #[command(after_help = "Examples:
  tilesat encode hand.json -o hand.cnf
  tilesat encode --tiles aaaacettp --complete -o hand.cnf
  tilesat encode --board '2 2 4/0 0 8' --target 16 --max-moves 4 -o board.cnf
  tilesat encode board.json --faithful --stats -o board.cnf.xz
  tilesat encode hand.json --minimize area --format wcnf -o hand.wcnf")]
    Encode(encode::Args),
    /// List the encodings, and what an answer on each shows
    Encodings(encode::ListArgs),
    /// Turn a solver's output into a verified answer
    #[command(after_help = "Examples:
  cadical hand.cnf | tilesat decode hand.cnf -
  minisat hand.cnf hand.out; tilesat decode hand.cnf hand.out --json")]
    Decode(Decode),
    /// Check a certificate that solve --proof or join wrote, with no solver
    #[command(after_help = "Examples:
  tilesat certify why
  tilesat certify why --instance hand.json --dictionary words.txt")]
    Certify(Certify),
    /// Write independent jobs for many machines
    #[command(after_help = "Examples:
  tilesat split hand.json -o jobs --jobs 256 > jobs.txt
  parallel 'cadical -q {} {.}.drat > {.}.out' < jobs.txt
  tilesat join jobs")]
    Split(Split),
    /// Merge the outputs of the jobs that split wrote
    #[command(after_help = "Examples:
  tilesat join jobs
  tilesat join jobs --proof why --json")]
    Join(Join),
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Encode(args) => encode::run(&args),
        Command::Encodings(args) => encode::list(&args),
        Command::Decode(args) => args.run(),
        Command::Certify(args) => args.run(),
        Command::Split(args) => args.run(),
        Command::Join(args) => args.run(),
    }
}

#[derive(clap::Args)]
pub struct Decode {
    /// A formula that encode or split wrote
    #[arg(value_name = "CNF")]
    formula: PathBuf,
    /// What the SAT or MaxSAT solver printed, or MiniSat's result file; - for standard input
    #[arg(value_name = "OUTPUT")]
    output: PathBuf,
    #[command(flatten)]
    answer: AnswerArgs,
}

impl Decode {
    fn run(self) -> Result<Exit> {
        let (formula, answer) = Formula::decode_files(&self.formula, &self.output)?;
        self.answer.print(Some(formula.instance()), &answer)
    }
}

#[derive(clap::Args)]
pub struct Certify {
    /// The certificate
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also check that the certificate is about this instance, filtering its words afresh
    #[arg(long = "instance", value_name = "FILE")]
    path: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

impl Certify {
    fn run(self) -> Result<Exit> {
        let is_given = self.path.is_some() || self.instance.is_given();
        let instance = is_given
            .then(|| self.instance.load(self.path.as_deref()))
            .transpose()?;
        let (exit, result, lines) = match formulas::certify(&self.folder, instance.as_ref())? {
            Certification::Valid(lines) => (Exit::SUCCESS, "valid", lines),
            Certification::Partial(lines) => (Exit::UNKNOWN, "checked only in part", lines),
            Certification::Invalid(reason) => (Exit::NO, "invalid", vec![reason]),
        };
        let valid = (exit != Exit::UNKNOWN).then_some(exit == Exit::SUCCESS);
        match self.json {
            true => print_verdict(json!({"valid": valid, "reason": lines.join("; ")}), exit),
            false => print_verdict(format!("{result}\n  {}", lines.join("\n  ")), exit),
        }
    }
}

#[derive(clap::Args)]
pub struct Split {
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

impl Split {
    fn run(self) -> Result<Exit> {
        let (instance, options) = (
            self.instance.load(self.path.as_deref())?,
            Options::default().pure(self.pure),
        );
        let names = formulas::split_with(&instance, self.jobs, &self.output, &options)?;
        names
            .iter()
            .try_for_each(|name| print_line(self.output.join(name).display()))?;
        Ok(Exit::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct Join {
    /// The folder that split wrote, with NAME.out, and NAME.drat or NAME.lrat if any, beside each NAME.cnf
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the certificate goes if every job left a proof [default: DIR/certificate]
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    answer: AnswerArgs,
}

impl Join {
    fn run(self) -> Result<Exit> {
        progress::start();
        let options = self.proof.iter().fold(
            Options::default().observer(progress::observe),
            Options::proof_folder,
        );
        let joined = formulas::join_with(&self.folder, &options)?;
        self.answer.print(Some(&joined.instance), &joined.answer)
    }
}
