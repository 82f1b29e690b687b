//! Results on standard output, and the exit codes that go with them.

use std::fmt::Display;
use std::path::Path;

use tilesat_model::output::write_file;
use tilesat_model::{Instance, Outcome, Puzzle};

use super::{Exit, progress, text};
use crate::{Answer, ErrorKind, Result};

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
    pub fn print(&self, instance: &Instance, answer: &Answer) -> Result<Exit> {
        progress::finish();
        caveats(instance, answer).iter().for_each(|caveat| log::warn!("{caveat}"));
        let output = if self.json { answer.to_json() } else { text::describe(&instance.puzzle, answer.claim()) };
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

/// What to say on stderr with an answer: for a `no`, the words that reading the list may have cost.
pub fn caveats(instance: &Instance, answer: &Answer) -> Vec<String> {
    match (&instance.puzzle, answer.verdict()) {
        (Puzzle::Bananagrams(hand), Outcome::No) => hand.caveats(),
        _ => Vec::new(),
    }
}

/// Prints a line. Unlike `println!`, it reports a closed pipe or a full disk as an error.
pub fn print_line(line: impl Display) -> Result<()> {
    progress::clear();
    write_file(Path::new("-"), |out| Ok(writeln!(out, "{line}")?))
}

/// Prints a line and returns `exit`, which a closed pipe must not turn into success.
pub fn print_verdict(line: impl Display, exit: Exit) -> Result<Exit> {
    match print_line(line) {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => Err(error),
        _ => Ok(exit),
    }
}
