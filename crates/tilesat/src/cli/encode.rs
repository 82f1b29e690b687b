//! `tilesat encode` and `tilesat encodings`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::exit::Exit;
use super::instance_args::InstanceArgs;
use super::print::print_line;
use super::progress;
use crate::formulas::{ENCODINGS, Encoding, Request, Written, encode_as};
use crate::{Options, Result};

pub const EXAMPLES: &str = "\
Examples:
  tilesat encode hand.json -o hand.cnf
  tilesat encode --tiles aaaacettp --complete -o hand.cnf
  tilesat encode --board '2 2 4/0 0 8' --target 16 --max-moves 4 -o board.cnf
  tilesat encode board.json --faithful --stats -o board.cnf.xz
  tilesat encode hand.json --minimize area --format wcnf -o hand.wcnf
  tilesat encode board.json --spawns worst --max-moves 4 --format qdimacs -o board.qdimacs";

#[derive(clap::Args)]
pub struct EncodeArgs {
    /// A JSON instance or a typed board; - for standard input
    #[arg(value_name = "INSTANCE")]
    path: Option<PathBuf>,
    /// Where the formula goes, packed if the name ends in .gz or .xz; - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Write a formula whose UNSAT means no, however large the hand
    #[arg(long)]
    complete: bool,
    /// Name the variables, and leave no solution out, so that models can be counted and clauses
    /// added
    #[arg(long)]
    faithful: bool,
    /// wcnf is MaxSAT, for what is optimised or for the shortest win; qdimacs is QBF, for worst spawns
    /// [default: cnf, unless the name ends in .wcnf or .qdimacs]
    #[arg(long, ignore_case = true)]
    format: Option<FormulaFormat>,
    /// One of those that tilesat encodings lists [default: one that suits the puzzle]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Forbid encodings that look-ahead shapes
    #[arg(long)]
    pure: bool,
    /// Another seed gives another narrowed formula
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print variables and clauses by constraint group; on stderr if the formula goes to stdout
    #[arg(long)]
    stats: bool,
    /// Print those as one line of JSON
    #[arg(long, requires = "stats")]
    json: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormulaFormat {
    #[value(alias = "dimacs")]
    Cnf,
    Wcnf,
    #[value(alias = "qbf")]
    Qdimacs,
}

impl EncodeArgs {
    fn request(&self) -> Request {
        let request = Request::default()
            .complete(self.complete)
            .faithful(self.faithful)
            .maxsat(self.format() == FormulaFormat::Wcnf)
            .quantified(self.format() == FormulaFormat::Qdimacs);
        match &self.encoding {
            Some(name) => request.encoding(name),
            None => request,
        }
    }

    /// The format that `--format` gives, or else the name of the output.
    fn format(&self) -> FormulaFormat {
        let name = self.output.to_string_lossy();
        let unpacked = name.trim_end_matches(".gz").trim_end_matches(".xz");

        match self.format {
            Some(format) => format,
            None if unpacked.ends_with(".wcnf") => FormulaFormat::Wcnf,
            None if unpacked.ends_with(".qdimacs") => FormulaFormat::Qdimacs,
            None => FormulaFormat::Cnf,
        }
    }
}

pub fn run(args: &EncodeArgs) -> Result<Exit> {
    let path = args.path.as_deref();
    let instance = args.instance.load_sparing(path, &args.output)?;
    let options = Options::default().seed(args.seed).pure(args.pure);

    let written = encode_as(&instance, &args.request(), &args.output, &options)?;
    if let Some(caveat) = caveat(&written) {
        log::warn!("{caveat}");
    }

    if args.stats {
        let stats = if args.json {
            stats_as_json(&written)
        } else {
            stats_as_table(&written)
        };
        if args.output == Path::new("-") {
            progress::print_to_stderr(&stats);
        } else {
            print_line(stats)?;
        }
    }
    Ok(Exit::SUCCESS)
}

/// Which of a solver's answers will say nothing about the puzzle, if any.
fn caveat(written: &Written) -> Option<&'static str> {
    match (written.is_complete, written.can_decode) {
        (true, true) => None,
        (true, false) => Some("the formula can only refute, so a model will not give a solution"),
        (false, true) => Some(
            "the formula is narrowed, so UNSAT will not mean no; --complete writes one where it does",
        ),
        (false, false) => Some(
            "this encoding can only refute, and cannot refute this puzzle, so no answer will count",
        ),
    }
}

fn total_variables(written: &Written) -> u32 {
    written.groups.iter().map(|group| group.variables).sum()
}

fn total_clauses(written: &Written) -> u64 {
    written.groups.iter().map(|group| group.clauses).sum()
}

fn stats_as_json(written: &Written) -> String {
    let mut groups = Vec::new();
    for group in &written.groups {
        groups.push(json!({
            "name": group.name,
            "variables": group.variables,
            "clauses": group.clauses,
        }));
    }

    let stats = json!({
        "encoding": written.encoding.name,
        "complete": written.is_complete,
        "variables": total_variables(written),
        "clauses": total_clauses(written),
        "soft_clauses": written.soft_clauses,
        "groups": groups,
    });
    stats.to_string()
}

fn stats_as_table(written: &Written) -> String {
    let mut rows = vec![table_row(written.encoding.name, "variables", "clauses")];
    for group in &written.groups {
        rows.push(table_row(group.name, group.variables, group.clauses));
    }

    let variables = total_variables(written);
    rows.push(table_row("total", variables, total_clauses(written)));
    if written.soft_clauses > 0 {
        rows.push(table_row("soft, besides", 0, written.soft_clauses));
    }
    rows.join("\n")
}

fn table_row(name: &str, variables: impl Display, clauses: impl Display) -> String {
    format!("{name:<24}{variables:>11}{clauses:>11}")
}

#[derive(clap::Args)]
pub struct EncodingsArgs {
    /// Print one line of JSON for each
    #[arg(long)]
    json: bool,
}

pub fn list_encodings(args: &EncodingsArgs) -> Result<Exit> {
    for encoding in ENCODINGS {
        let Encoding {
            name,
            version,
            strength,
            looks_ahead,
            summary,
            ..
        } = *encoding;
        if args.json {
            print_line(json!({
                "name": name,
                "version": version,
                "kind": strength.to_string(),
                "lookahead": looks_ahead,
                "summary": summary,
            }))?;
        } else {
            let remark = if looks_ahead { " (look-ahead)" } else { "" };
            print_line(format!("{name:<25}{strength:<14}{summary}{remark}"))?;
        }
    }
    Ok(Exit::SUCCESS)
}
