//! `tilesat verify`.

use std::path::Path;

use serde_json::{Value, json};

use super::answers::{self, ListedAnswer};
use super::exit::{Exit, bad_input, report};
use super::instance_args::{InstanceArgs, one_standard_input};
use super::print::print_verdict;
use crate::input::{Claim, Source};
use crate::{Answer, Error, Instance, Outcome, Result, Solution, Violation};

const HOW_TO_CERTIFY: &str = "use solve --proof DIR, then certify DIR";

pub const EXAMPLES: &str = "\
Examples:
  tilesat verify hand.json answer.json
  tilesat verify 'cat/..o/..p'
  tilesat verify --tiles catto 'cat/..o/..t'
  tilesat verify board.json LDR
  tilesat solve hand.json | tilesat verify hand.json -
  tilesat solve hand.json --all | tilesat verify hand.json -";

#[derive(clap::Args)]
#[command(override_usage = "tilesat verify [OPTIONS] [INSTANCE] <ANSWER>")]
pub struct VerifyArgs {
    /// A JSON instance or a typed board; leave it out with --tiles or --board, or to check a grid
    /// by its own tiles
    #[arg(value_name = "INSTANCE")]
    first: Option<String>,
    /// A file with a JSON answer or one a line, a typed grid or moves; - for standard input; or the
    /// grid or moves themselves
    #[arg(value_name = "ANSWER")]
    second: Option<String>,
    /// Print the result as one line of JSON for each answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

pub fn run(args: &VerifyArgs) -> Result<Exit> {
    let (path, answer) = match (&args.first, &args.second) {
        (Some(path), Some(answer)) => (Some(Path::new(path)), answer),
        (Some(answer), None) => (None, answer),
        _ => {
            return Err(bad_input(
                "verify needs a grid, or an instance and an answer: tilesat verify INSTANCE ANSWER",
            ));
        }
    };
    one_standard_input(path, Some(Path::new(answer)))?;

    let instance = if path.is_some() || args.instance.gives_puzzle() {
        Some(args.instance.load(path)?)
    } else {
        None
    };
    let source = match answers::text_of(answer) {
        Err(error) if instance.is_none() => return Err(not_a_grid_alone(&error)),
        result => result?,
    };

    let verifier = Verifier { args, instance };
    match answers::several_in(&source) {
        Some(several) => answers::check_each(&several, |answer| verifier.check_listed(answer)),
        None => verifier.check_one(&source),
    }
}

fn not_a_grid_alone(error: &Error) -> Error {
    bad_input(format_args!(
        "{error}; give a grid alone, or else INSTANCE ANSWER"
    ))
}

struct Verifier<'a> {
    args: &'a VerifyArgs,
    /// Without one, each grid is checked by its own tiles.
    instance: Option<Instance>,
}

impl Verifier<'_> {
    fn check_one(&self, answer: &Source) -> Result<Exit> {
        let finding = self.judge(answer)?;
        if self.args.json {
            print_verdict(finding.to_json(), finding.exit())
        } else {
            print_verdict(finding.to_text(""), finding.exit())
        }
    }

    /// An answer that cannot be read is reported, and does not end the command.
    fn check_listed(&self, answer: &ListedAnswer<'_>) -> Result<Exit> {
        let finding = match self.judge(&answer.source()) {
            Ok(finding) => finding,
            Err(error) => {
                report(&error);
                if self.args.json {
                    answer.print_error_line(&error)?;
                }
                return Ok(Exit::BAD_INPUT);
            }
        };

        if self.args.json {
            let mut json = finding.to_json();
            json["line"] = answer.line.into();
            print_verdict(json, finding.exit())
        } else {
            let place = format!("line {}: ", answer.line);
            print_verdict(finding.to_text(&place), finding.exit())
        }
    }

    fn judge(&self, answer: &Source) -> Result<Finding> {
        if let Some(instance) = &self.instance {
            return Finding::about(answer, instance);
        }
        match self.args.instance.load_for(answer.clone()) {
            Ok(own_tiles) => Finding::about(answer, &own_tiles),
            Err(error) => Err(not_a_grid_alone(&error)),
        }
    }
}

/// What the rules say of one answer.
enum Finding {
    Valid { summary: String },
    Invalid { faults: Vec<String> },
    NotChecked { reason: String },
}

impl Finding {
    fn about(answer: &Source, instance: &Instance) -> Result<Self> {
        let claim = answers::claim_in(instance, answer)?;
        let finding = match claim.verdict() {
            Outcome::Yes => Self::about_solution(&claim, instance),
            Outcome::No => Self::NotChecked {
                reason: format!("the rules alone cannot judge a no; {HOW_TO_CERTIFY}"),
            },
            Outcome::Unknown => Self::NotChecked {
                reason: "the answer is unknown, which claims nothing".into(),
            },
        };
        Ok(finding)
    }

    fn about_solution(claim: &Claim, instance: &Instance) -> Self {
        match claim.verify(instance) {
            Ok(verified) => {
                let summary = summary(&verified, claim);
                return Self::Valid { summary };
            }
            Err(error) if error.violation() == Some(&Violation::NoStrategy) => {
                let reason = error.to_string();
                return Self::NotChecked { reason };
            }
            Err(_) => {}
        }

        let faults = claim.faults(instance);
        Self::Invalid {
            faults: faults.iter().map(ToString::to_string).collect(),
        }
    }

    fn exit(&self) -> Exit {
        match self {
            Self::Valid { .. } => Exit::SUCCESS,
            Self::Invalid { .. } => Exit::NO,
            Self::NotChecked { .. } => Exit::UNKNOWN,
        }
    }

    /// A line for each thing found, with `place` after its first word.
    fn to_text(&self, place: &str) -> String {
        match self {
            Self::Valid { summary } => format!("valid: {place}{summary}"),
            Self::NotChecked { reason } => format!("not checked: {place}{reason}"),
            Self::Invalid { faults } => {
                let line = |fault| format!("invalid: {place}{fault}");
                faults.iter().map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Valid { summary } => json!({"valid": true, "reason": summary, "faults": []}),
            Self::NotChecked { reason } => json!({"valid": null, "reason": reason, "faults": []}),
            Self::Invalid { faults } => {
                json!({"valid": false, "reason": faults.first(), "faults": faults})
            }
        }
    }
}

/// What was checked of a valid answer, and what was not.
fn summary(verified: &Answer, claim: &Claim) -> String {
    if let Some(chance) = verified.chance() {
        return format!(
            "against every spawn, the strategy reaches the goal with a chance of {chance}; that no \
             strategy does better was not checked"
        );
    }

    let mut summary = match verified.solution() {
        Some(Solution::Grid(_)) => "the grid obeys every rule".to_owned(),
        _ => "the moves are legal and reach the goal".to_owned(),
    };
    if let Some(value) = verified.value() {
        summary += &format!("; the value is {value}");
    }

    if claim.value().is_some() && verified.value().is_none() {
        summary += "; its value was not checked, since the instance optimises nothing";
    } else if claim.optimal() == Some(true) {
        summary += &format!("; to check that it is optimal, {HOW_TO_CERTIFY}");
    }
    summary
}
