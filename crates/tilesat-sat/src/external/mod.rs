//! Any solver that reads DIMACS, run as a child process. It starts afresh for every question.

mod child;
mod command;
mod proof;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tilesat_cnf::dimacs::{self, Claim};
use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_files::{Scratch, unwritable};

use self::command::Invocation;
use crate::{Incremental, SatError, Setup, Status, Stop, checked_model};
pub(super) use proof::refute;

/// A budget cannot be passed on, so it becomes time: far more than the conflicts need, as running out wastes it all.
const TIME_TO_START: Duration = Duration::from_secs(2);
const SECONDS_PER_CONFLICT: f64 = 200e-6;
const SECONDS_PER_CLAUSE: f64 = 5e-6;

/// A solver that prints more than this, besides its model, is taken to be stuck in a loop.
const MAX_LOG_BYTES: u64 = 256 << 20;

/// How much of the end of its messages an error shows.
const SHOWN_BYTES: u64 = 2000;

pub(super) struct External {
    program: Program,
    formula: Cnf,
}

impl External {
    pub(super) fn new(command: &[String], setup: &Setup) -> Self {
        Self {
            program: Program::new(command, setup),
            formula: Cnf::default(),
        }
    }
}

impl Incremental for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.push_clause(clause);
    }

    fn solve(
        &mut self,
        size: Size,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Status, SatError> {
        self.formula.reserve_variables(size.variables);
        self.program
            .run(&self.formula, assumptions, conflicts, None)
    }
}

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

    /// Solves `formula` plus `units` within the time of `conflicts`, and checks the model. A proof is asked for if it has a path.
    pub(super) fn run(
        &self,
        formula: &Cnf,
        units: &[Lit],
        conflicts: Option<u64>,
        proof: Option<&Path>,
    ) -> Result<Status, SatError> {
        let seconds = |conflicts| {
            conflicts as f64 * SECONDS_PER_CONFLICT
                + formula.size().clauses as f64 * SECONDS_PER_CLAUSE
        };
        let slice =
            conflicts.map(|conflicts| TIME_TO_START + Duration::from_secs_f64(seconds(conflicts)));
        let files = Files::new()?;
        let invocation = Invocation::new(&self.command, &files, proof)?;
        let cnf = files.cnf();
        File::create(&cnf)
            .and_then(|file| dimacs::write(file, formula, units))
            .map_err(unwritable(&cnf))?;
        let Some(exit) = self.wait(&invocation, &files, formula.size(), slice)? else {
            return Ok(Status::OverBudget);
        };
        let failed = |problem: String| self.failure(&problem, &files);
        match self
            .claim(&invocation, &files, formula.size(), exit)
            .map_err(failed)?
        {
            Claim::Satisfiable(model) => checked_model(model, formula, units).map_err(failed),
            Claim::Unsatisfiable => Ok(Status::Unsatisfiable),
            Claim::Unknown | Claim::Silent => Err(SatError::GaveUp(format!(
                "the solver {} gave up",
                self.name()
            ))),
        }
    }

    /// Runs the solver to its end, or kills it and returns `None`.
    fn wait(
        &self,
        invocation: &Invocation,
        files: &Files,
        size: Size,
        slice: Option<Duration>,
    ) -> Result<Option<ExitStatus>, SatError> {
        let create = |path: PathBuf| File::create(&path).map_err(unwritable(&path));
        let mut command = invocation.command();
        command
            .stdin(Stdio::null())
            .stdout(create(files.stdout())?)
            .stderr(create(files.stderr())?);
        log::debug!("running {command:?}");
        let limit = MAX_LOG_BYTES + 16 * u64::from(size.variables);
        let floods = || length(&files.stdout()) + length(&files.stderr()) > limit;
        let stop = self.stop.child(slice, None);
        match child::run(command, || stop.is_set() || floods()) {
            Err(error) => Err(self.failure(&format!("could not be run: {error}"), files)),
            Ok(None) if floods() => Err(self.failure("prints without end", files)),
            Ok(exit) => Ok(exit),
        }
    }

    /// The verdict is taken from the output, since exit codes differ. They only have to agree with it.
    fn claim(
        &self,
        invocation: &Invocation,
        files: &Files,
        size: Size,
        exit: ExitStatus,
    ) -> Result<Claim, String> {
        if !matches!(exit.code(), Some(0 | 10 | 15 | 20)) {
            return Err(format!("failed ({exit})"));
        }
        let path = if length(&files.out()) > 0 {
            files.out()
        } else {
            files.stdout()
        };
        let output = File::open(path).map_err(|error| format!("left no output: {error}"))?;
        let claim = dimacs::read_claim(BufReader::new(output), size.variables);
        match (
            claim.map_err(|error| format!("gave malformed output: {error}"))?,
            exit.code(),
        ) {
            (Claim::Silent, code) if code != Some(0) || !invocation.gives_up_in_silence() => {
                Err(format!("gave no verdict ({exit})"))
            }
            (Claim::Satisfiable(_), Some(15 | 20)) | (Claim::Unsatisfiable, Some(10 | 15)) => Err(
                format!("gave a verdict that its exit code contradicts ({exit})"),
            ),
            (claim, _) => Ok(claim),
        }
    }

    fn name(&self) -> String {
        format!("`{}`", self.command.join(" "))
    }

    /// Some solvers complain on stdout, so that is shown if stderr is empty.
    fn failure(&self, problem: &str, files: &Files) -> SatError {
        let said = [("stderr", files.stderr()), ("stdout", files.stdout())]
            .into_iter()
            .find_map(|(stream, path)| {
                tail(&path)
                    .filter(|text| !text.is_empty())
                    .map(|text| format!("; its {stream} ends:\n{text}"))
            });
        SatError::Failed(format!(
            "the solver {} {problem}{}",
            self.name(),
            said.unwrap_or_default()
        ))
    }
}

/// The files of one run, which go when this is dropped. Output goes to files so that no pipe can fill up.
struct Files(Scratch);

impl Files {
    fn new() -> io::Result<Self> {
        let folder = std::env::temp_dir();
        Scratch::new_in(&folder)
            .map(Self)
            .map_err(unwritable(&folder))
    }

    fn cnf(&self) -> PathBuf {
        self.0.path().join("formula.cnf")
    }

    fn out(&self) -> PathBuf {
        self.0.path().join("result")
    }

    fn proof(&self) -> PathBuf {
        self.0.path().join("proof")
    }

    fn stdout(&self) -> PathBuf {
        self.0.path().join("stdout")
    }

    fn stderr(&self) -> PathBuf {
        self.0.path().join("stderr")
    }
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

fn tail(path: &Path) -> Option<String> {
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(length(path).saturating_sub(SHOWN_BYTES)))
        .ok()?;
    file.take(SHOWN_BYTES).read_to_end(&mut bytes).ok()?;
    Some(
        String::from_utf8_lossy(&bytes)
            .trim()
            .replace(|c: char| c.is_control() && c != '\n', " "),
    )
}
