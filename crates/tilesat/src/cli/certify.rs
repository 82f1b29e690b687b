//! `tilesat certify`.

use std::path::PathBuf;

use serde_json::json;

use super::exit::Exit;
use super::instance_args::InstanceArgs;
use super::print::print_verdict;
use crate::Result;
use crate::formulas::{Certification, certify};

pub const EXAMPLES: &str = "\
Examples:
  tilesat certify why
  tilesat certify why --instance hand.json --dictionary words.txt

The flags that give a puzzle, such as --tiles and --board, work here too; tilesat solve --help lists them.";

#[derive(clap::Args)]
pub struct CertifyArgs {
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

pub fn run(args: &CertifyArgs) -> Result<Exit> {
    let instance = if args.path.is_some() || args.instance.is_given() {
        Some(args.instance.load(args.path.as_deref())?)
    } else {
        None
    };
    let certification = certify(&args.folder, instance.as_ref())?;

    let text = if args.json {
        to_json(&certification)
    } else {
        to_text(&certification)
    };
    let exit = match certification {
        Certification::Valid(_) => Exit::SUCCESS,
        Certification::Partial(_) => Exit::UNKNOWN,
        Certification::Invalid(_) => Exit::NO,
    };
    print_verdict(text, exit)
}

fn to_json(certification: &Certification) -> String {
    let json = match certification {
        Certification::Valid(lines) => json!({"valid": true, "reason": lines.join("; ")}),
        Certification::Partial(lines) => json!({"valid": null, "reason": lines.join("; ")}),
        Certification::Invalid(reason) => json!({"valid": false, "reason": reason}),
    };
    json.to_string()
}

fn to_text(certification: &Certification) -> String {
    match certification {
        Certification::Valid(lines) => format!("valid\n  {}", lines.join("\n  ")),
        Certification::Partial(lines) => format!("checked only in part\n  {}", lines.join("\n  ")),
        Certification::Invalid(reason) => format!("invalid\n  {reason}"),
    }
}
