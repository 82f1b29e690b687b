//! One run of an external solver: write the formula, wait for the solver, read its verdict, and check its model.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tilesat_cnf::dimacs::{self, SolverReport};
use tilesat_cnf::{Cnf, Lit, Size};
use tilesat_runtime::files::unwritable;
use tilesat_runtime::{Failure, Stop};

use super::child;
use super::command::Invocation;
use super::files::RunFiles;
use crate::{Setup, Status, checked_model};

const TIME_TO_START: Duration = Duration::from_secs(2);
const SECONDS_PER_CONFLICT: f64 = 200e-6;
const SECONDS_PER_CLAUSE: f64 = 5e-6;

/// A solver that prints more than this, besides its model, is taken to be stuck in a loop.
const MAX_LOG_BYTES: u64 = 256 << 20;
const MODEL_BYTES_PER_VARIABLE: u64 = 16;

/// The exit codes of a solver that has not crashed. A plain 0 goes with any verdict.
const EXIT_PLAIN: i32 = 0;
const EXIT_SATISFIABLE: i32 = 10;
const EXIT_UNKNOWN: i32 = 15;
const EXIT_UNSATISFIABLE: i32 = 20;

/// A command line, ready to be run on any formula.
pub(super) struct Program {
    command: Vec<String>,
    stop: Stop,
}

impl Program {
    pub(super) fn new(command: &[String], setup: &Setup) -> Self {
        Self {
            command: command.to_vec(),
            stop: setup.stop.clone(),
        }
    }

    /// Solves `formula` plus `units` within the time of `conflicts`, and checks the model. A proof is asked for if it
    /// has a path.
    pub(super) fn run(
        &self,
        formula: &Cnf,
        units: &[Lit],
        conflicts: Option<u64>,
        proof: Option<&Path>,
    ) -> Result<Status, Failure> {
        let size = formula.size();
        let files = RunFiles::new()?;
        let invocation = Invocation::new(&self.command, &files, proof)?;

        let cnf = files.cnf();
        let file = File::create(&cnf).map_err(unwritable(&cnf))?;
        dimacs::write(file, formula, units).map_err(unwritable(&cnf))?;

        let timeout = conflicts.map(|conflicts| time_for(conflicts, size));
        let Some(exit) = self.wait(&invocation, &files, size, timeout)? else {
            return Ok(Status::OverBudget);
        };

        let failed = |problem: String| self.failure(&problem, &files);
        match read_verdict(&invocation, &files, size, exit).map_err(failed)? {
            SolverReport::Satisfiable(model) => {
                checked_model(model, formula, units).map_err(failed)
            }
            SolverReport::Unsatisfiable => Ok(Status::Unsatisfiable),
            SolverReport::Unknown | SolverReport::Silent => Err(Failure::GaveUp(format!(
                "the solver {} gave up",
                self.name()
            ))),
        }
    }

    /// Runs the solver to its end, or kills it and returns `None`.
    fn wait(
        &self,
        invocation: &Invocation,
        files: &RunFiles,
        size: Size,
        timeout: Option<Duration>,
    ) -> Result<Option<ExitStatus>, Failure> {
        let create = |path: PathBuf| File::create(&path).map_err(unwritable(&path));
        let mut command = invocation.command();
        command
            .stdin(Stdio::null())
            .stdout(create(files.stdout())?)
            .stderr(create(files.stderr())?);
        log::debug!("running {command:?}");

        let most_bytes = MAX_LOG_BYTES + MODEL_BYTES_PER_VARIABLE * u64::from(size.variables);
        let prints_too_much = || files.printed_bytes() > most_bytes;
        let stop = self.stop.child(timeout, None);
        match child::run(command, || stop.is_set() || prints_too_much()) {
            Err(error) => Err(self.failure(&format!("could not be run: {error}"), files)),
            Ok(None) if prints_too_much() => Err(self.failure("prints without end", files)),
            Ok(exit) => Ok(exit),
        }
    }

    fn name(&self) -> String {
        format!("`{}`", self.command.join(" "))
    }

    fn failure(&self, problem: &str, files: &RunFiles) -> Failure {
        let name = self.name();
        let messages = files.last_messages();
        Failure::SolverFailed(format!("the solver {name} {problem}{messages}"))
    }
}

/// A budget cannot be passed on, so it becomes time: far more than the conflicts need, as running out wastes it all.
fn time_for(conflicts: u64, size: Size) -> Duration {
    let seconds =
        conflicts as f64 * SECONDS_PER_CONFLICT + size.clauses as f64 * SECONDS_PER_CLAUSE;
    TIME_TO_START + Duration::from_secs_f64(seconds)
}

/// The verdict is taken from the output, since exit codes differ. They only have to agree with it.
fn read_verdict(
    invocation: &Invocation,
    files: &RunFiles,
    size: Size,
    exit: ExitStatus,
) -> Result<SolverReport, String> {
    let Some(code @ (EXIT_PLAIN | EXIT_SATISFIABLE | EXIT_UNKNOWN | EXIT_UNSATISFIABLE)) =
        exit.code()
    else {
        return Err(format!("failed ({exit})"));
    };

    let output = File::open(files.answer()).map_err(|error| format!("left no output: {error}"))?;
    let claim = dimacs::read_report(BufReader::new(output), size.variables)
        .map_err(|error| format!("gave malformed output: {error}"))?;

    let may_be_silent = code == EXIT_PLAIN && invocation.gives_up_in_silence();
    if claim == SolverReport::Silent && !may_be_silent {
        return Err(format!("gave no verdict ({exit})"));
    }

    let code_agrees = match claim {
        SolverReport::Satisfiable(_) => matches!(code, EXIT_PLAIN | EXIT_SATISFIABLE),
        SolverReport::Unsatisfiable => matches!(code, EXIT_PLAIN | EXIT_UNSATISFIABLE),
        SolverReport::Unknown | SolverReport::Silent => true,
    };
    if !code_agrees {
        return Err(format!(
            "gave a verdict that its exit code contradicts ({exit})"
        ));
    }
    Ok(claim)
}
