//! Results on standard output, and the exit codes that go with them.

use std::fmt::Display;
use std::path::Path;

use super::{Exit, progress};
use crate::output::write_file;
use crate::{Answer, ErrorKind, Instance, Outcome, Result, pictures};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct AnswerArgs {
    /// Print the answer as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with 10 for yes, 20 for no and 0 for unknown, as SAT solvers do
    #[arg(long)]
    sat_exit_codes: bool,
}

impl AnswerArgs {
    /// Prints an answer, and returns the exit code of its verdict, which stands even if nobody reads the output.
    pub fn print(&self, instance: Option<&Instance>, answer: &Answer) -> Result<Exit> {
        progress::finish();
        let colour =
            anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let output = match instance {
            _ if self.json => answer.to_json(),
            Some(instance) => pictures::describe(instance, answer, colour),
            None => format!("unknown: {}", answer.reason().unwrap_or_default()),
        };
        print_verdict(output, self.exit(answer.verdict()))
    }

    /// The exit code for a verdict.
    pub fn exit(&self, verdict: Outcome) -> Exit {
        match (verdict, self.sat_exit_codes) {
            (Outcome::Yes, false) | (Outcome::Unknown, true) => Exit::SUCCESS,
            (Outcome::No, false) => Exit::NO,
            (Outcome::Unknown, false) => Exit::UNKNOWN,
            (Outcome::Yes, true) => Exit(10),
            (Outcome::No, true) => Exit(20),
        }
    }
}

/// Prints a line. Unlike `println!`, it reports a closed pipe or a full disk as an error.
pub fn print_line(line: impl Display) -> Result<()> {
    progress::making_room(|| write_file(Path::new("-"), |out| Ok(writeln!(out, "{line}")?)))
}

/// Prints a line and returns `exit`, which a closed pipe must not turn into success.
pub fn print_verdict(line: impl Display, exit: Exit) -> Result<Exit> {
    match print_line(line) {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => Err(error),
        _ => Ok(exit),
    }
}
