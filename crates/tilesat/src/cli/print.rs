//! Results on standard output, and the exit codes that go with them.

use std::fmt::Display;
use std::io;
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::exit::Exit;
use super::progress;
use crate::output::write_file;
use crate::{Answer, ErrorKind, Instance, Outcome, Result, pictures};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct AnswerArgs {
    /// Print the answer as one line of JSON
    #[arg(long)]
    json: bool,
    /// Exit with 10 for yes, 20 for no and 0 for unknown, as SAT solvers do
    #[arg(long)]
    sat_exit_codes: bool,
}

impl AnswerArgs {
    /// Prints an answer, and returns the exit code of its verdict. There is no instance if a limit
    /// came before it was read.
    pub fn print(&self, instance: Option<&Instance>, answer: &Answer) -> Result<Exit> {
        progress::finish();

        let text = if self.json {
            answer.to_json()
        } else if let Some(instance) = instance {
            let uses_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            pictures::describe(instance, answer, uses_colour)
        } else {
            format!("unknown: {}", answer.reason().unwrap_or_default())
        };
        print_verdict(text, self.exit(answer.verdict()))
    }

    /// The exit code for a verdict.
    pub fn exit(&self, verdict: Outcome) -> Exit {
        if self.sat_exit_codes {
            match verdict {
                Outcome::Yes => Exit::SATISFIABLE,
                Outcome::No => Exit::UNSATISFIABLE,
                Outcome::Unknown => Exit::SUCCESS,
            }
        } else {
            match verdict {
                Outcome::Yes => Exit::SUCCESS,
                Outcome::No => Exit::NO,
                Outcome::Unknown => Exit::UNKNOWN,
            }
        }
    }
}

/// Prints a line. Unlike `println!`, it reports a closed pipe or a full disk as an error.
pub fn print_line(line: impl Display) -> Result<()> {
    progress::suspend(|| write_file(Path::new("-"), |out| writeln!(out, "{line}")))?;
    Ok(())
}

/// Prints a line and returns `exit`, which a closed pipe must not turn into success.
pub fn print_verdict(line: impl Display, exit: Exit) -> Result<Exit> {
    match print_line(line) {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => Err(error),
        _ => Ok(exit),
    }
}
