//! `tilesat encode` and `tilesat encodings`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, InstanceArgs, print_line, progress};
use crate::formulas::{ENCODINGS, Encoding, Group, Request, Written, encode_as};
use crate::{Options, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON instance or a typed board; - for standard input
    #[arg(value_name = "INSTANCE")]
    path: Option<PathBuf>,
    /// Where the formula goes, packed if the name ends in .gz or .xz; - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Write a formula whose UNSAT means no, however large the hand
    #[arg(long)]
    complete: bool,
    /// Name the variables, and leave no solution out, so that models can be counted and clauses added
    #[arg(long)]
    faithful: bool,
    /// wcnf is MaxSAT, for what is optimised or for the shortest win [default: cnf, unless the name ends in .wcnf]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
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
enum Format {
    #[value(alias = "dimacs")]
    Cnf,
    Wcnf,
}

pub fn run(args: &Args) -> Result<Exit> {
    let instance = args
        .instance
        .load_sparing(args.path.as_deref(), &args.output)?;
    let is_named_wcnf = [".wcnf", ".wcnf.gz", ".wcnf.xz"]
        .iter()
        .any(|end| args.output.to_string_lossy().ends_with(end));
    let is_maxsat = args
        .format
        .map_or(is_named_wcnf, |format| format == Format::Wcnf);

    let mut request = Request::default()
        .complete(args.complete)
        .faithful(args.faithful)
        .maxsat(is_maxsat);
    if let Some(name) = &args.encoding {
        request = request.encoding(name);
    }
    let options = Options::default().seed(args.seed).pure(args.pure);

    let written = encode_as(&instance, &request, &args.output, &options)?;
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
            progress::announce(&stats);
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

fn totals(groups: &[Group]) -> (u32, u64) {
    (
        groups.iter().map(|group| group.variables).sum(),
        groups.iter().map(|group| group.clauses).sum(),
    )
}

fn stats_as_json(
    Written {
        encoding,
        is_complete,
        groups,
        soft_clauses,
        ..
    }: &Written,
) -> String {
    let (variables, clauses) = totals(groups);
    let groups = groups.iter().map(
        |group| json!({"name": group.name, "variables": group.variables, "clauses": group.clauses}),
    );
    let stats = json!({"encoding": encoding.name, "complete": is_complete, "variables": variables, "clauses": clauses,
        "soft_clauses": soft_clauses, "groups": groups.collect::<Vec<_>>()});
    stats.to_string()
}

fn stats_as_table(
    Written {
        encoding,
        groups,
        soft_clauses,
        ..
    }: &Written,
) -> String {
    let row = |name: &str, (variables, clauses): (u32, u64)| {
        format!("{name:<24}{variables:>11}{clauses:>11}")
    };
    let mut lines = vec![format!(
        "{:<24}{:>11}{:>11}",
        encoding.name, "variables", "clauses"
    )];
    lines.extend(
        groups
            .iter()
            .map(|group| row(group.name, (group.variables, group.clauses))),
    );
    lines.push(row("total", totals(groups)));
    lines.extend((*soft_clauses > 0).then(|| row("soft, besides", (0, *soft_clauses as u64))));
    lines.join("\n")
}

#[derive(clap::Args)]
pub struct ListArgs {
    /// Print one line of JSON for each
    #[arg(long)]
    json: bool,
}

pub fn list(args: &ListArgs) -> Result<Exit> {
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
            print_line(format!("{name:<23}{strength:<14}{summary}{remark}"))?;
        }
    }
    Ok(Exit::SUCCESS)
}
