//! `tilesat verify`.

use std::path::Path;

use serde_json::json;

use super::instance_args::{file_or_text, one_standard_input};
use super::print::print_verdict;
use super::{Exit, InstanceArgs};
use crate::input::{Claim, Source};
use crate::{Answer, Error, Instance, Outcome, Result, Solution};

pub const EXAMPLES: &str = "\
Examples:
  tilesat verify hand.json answer.json
  tilesat verify 'cat/..o/..p'
  tilesat verify --tiles catto 'cat/..o/..t'
  tilesat verify board.json LDR
  tilesat solve hand.json | tilesat verify hand.json -";

#[derive(clap::Args)]
#[command(override_usage = "tilesat verify [OPTIONS] [INSTANCE] <ANSWER>")]
pub struct Args {
    /// A JSON instance or a typed board; leave it out with --tiles or --board, or to check a grid by its own tiles
    #[arg(value_name = "INSTANCE")]
    first: Option<String>,
    /// A file with a JSON answer, a typed grid or moves; - for standard input; or the grid or moves themselves
    #[arg(value_name = "ANSWER")]
    second: Option<String>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

/// An ANSWER argument: a file, `-`, or the grid or moves themselves.
fn answer_text(argument: &str) -> Result<Source> {
    file_or_text(
        &format!("the answer {argument:.40?} (no file has this name)"),
        argument,
    )
}

/// Reads such an argument.
pub fn read_claim(instance: &Instance, argument: &str) -> Result<Claim> {
    claim_in(instance, &answer_text(argument)?)
}

fn claim_in(instance: &Instance, source: &Source) -> Result<Claim> {
    let claim = Claim::read(source, instance)?;
    // No text at all is the answer to a puzzle that is solved as it stands, and otherwise a failed export.
    if source.text.trim().is_empty() && claim.verify(instance).is_err() {
        return Err(source
            .error("it is empty; expected a JSON answer, a grid or moves")
            .into());
    }
    Ok(claim)
}

pub fn run(args: &Args) -> Result<Exit> {
    let (path, answer) = match (&args.first, &args.second) {
        (Some(path), Some(answer)) => (Some(Path::new(path)), answer),
        (Some(answer), None) => (None, answer),
        _ => {
            return Err(super::bad_input(
                "verify needs a grid, or an instance and an answer: tilesat verify INSTANCE ANSWER",
            ));
        }
    };
    one_standard_input(path, Some(Path::new(answer)))?;
    let given = (path.is_some() || args.instance.gives_puzzle())
        .then(|| args.instance.load(path))
        .transpose()?;
    let alone = |error: Error| match given {
        None => super::bad_input(format_args!(
            "{error}; give a grid alone, or else INSTANCE ANSWER"
        )),
        Some(_) => error,
    };
    let source = answer_text(answer).map_err(alone)?;
    let instance = given
        .clone()
        .map_or_else(|| args.instance.load_for(source.clone()).map_err(alone), Ok)?;
    let claim = claim_in(&instance, &source)?;
    let (exit, result, details) = match (claim.verdict(), claim.verify(&instance)) {
        (Outcome::No, _) => (
            Exit::UNKNOWN,
            "not checked",
            vec![format!("the rules alone cannot judge a no; {CERTIFY}")],
        ),
        (Outcome::Unknown, _) => (
            Exit::UNKNOWN,
            "not checked",
            vec!["the answer is unknown, which claims nothing".into()],
        ),
        (Outcome::Yes, Err(_)) => (
            Exit::NO,
            "invalid",
            claim
                .faults(&instance)
                .iter()
                .map(ToString::to_string)
                .collect(),
        ),
        (Outcome::Yes, Ok(solution)) => (Exit::SUCCESS, "valid", vec![summary(&solution, &claim)]),
    };
    let (valid, faults) = (
        (exit != Exit::UNKNOWN).then_some(exit == Exit::SUCCESS),
        if exit == Exit::NO { &details[..] } else { &[] },
    );
    let text = match args.json {
        true => json!({"valid": valid, "reason": details.first(), "faults": faults}).to_string(),
        false => details
            .iter()
            .map(|detail| format!("{result}: {detail}"))
            .collect::<Vec<_>>()
            .join("\n"),
    };
    print_verdict(text, exit)
}

const CERTIFY: &str = "use solve --proof DIR, then certify DIR";

fn summary(solution: &Answer, claim: &Claim) -> String {
    let mut summary = match solution.solution() {
        Some(Solution::Grid(_)) => "the grid obeys every rule".to_owned(),
        _ => "the moves are legal and reach the goal".to_owned(),
    };
    summary.extend(
        solution
            .value()
            .map(|value| format!("; the value is {value}")),
    );
    if claim.value().is_some() && solution.value().is_none() {
        summary += "; its value was not checked, since the instance optimises nothing";
    } else if claim.optimal() == Some(true) {
        summary += &format!("; to check that it is optimal, {CERTIFY}");
    }
    summary
}
