//! Making a proof of a formula, with any backend.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::rc::Rc;

use itertools::Itertools;
use tilesat_cnf::{Cnf, Sink};
use tilesat_encode::Branching;
use tilesat_proof::clausal::{DratWriter, Format, ProofError, Steps};

use super::external::Program;
use super::{SharedProof, Solver, Status};
use crate::files::unwritable;
use crate::{Backend, Session, SolveError};

/// Writes a proof that `formula` has no model to `path`, and says in which format. The proof is not yet checked.
pub fn refute(formula: &Cnf, branching: Branching, path: &Path, session: &Session) -> Result<Format, SolveError> {
    let has_model = || SolveError::SolverFailed("a formula that was said to have no model has one after all".into());
    try_to_refute(formula, branching, None, path, session)?.ok_or_else(has_model)
}

/// The same, or `None` if the formula has a model or takes more than `conflicts`.
pub fn try_to_refute(
    formula: &Cnf,
    branching: Branching,
    conflicts: Option<u64>,
    path: &Path,
    session: &Session,
) -> Result<Option<Format>, SolveError> {
    let writer = DratWriter::new(File::create(path).map_err(unwritable(path))?);
    match &session.options.backend {
        Backend::External(command) => {
            refute_externally(&Program::new(command, session), formula, conflicts, writer, path, session)
        }
        _ => {
            let proof = Rc::new(RefCell::new(writer));
            let outcome = refute_bundled(formula, branching, conflicts, &proof, session);
            // A failed write stops the solver, and is the better explanation.
            proof.borrow_mut().finish().map_err(unwritable(path))?;
            Ok(outcome?.then_some(Format::Drat))
        }
    }
}

fn refute_bundled(
    formula: &Cnf,
    branching: Branching,
    conflicts: Option<u64>,
    proof: &SharedProof,
    session: &Session,
) -> Result<bool, SolveError> {
    let mut solver = Solver::logging_to(Some(proof.clone()), session, branching);
    (0..formula.size().variables).for_each(|_| _ = solver.fresh());
    for clauses in &formula.clauses().chunks(4096) {
        solver.checkpoint()?;
        clauses.for_each(|clause| solver.push_clause(clause));
    }
    Ok(solver.solve(&[], conflicts)? == Status::Unsatisfiable)
}

/// LRAT is kept as it is. DRAT is copied, which rids it of each solver's quirks.
fn refute_externally(
    program: &Program,
    formula: &Cnf,
    conflicts: Option<u64>,
    mut writer: DratWriter,
    path: &Path,
    session: &Session,
) -> Result<Option<Format>, SolveError> {
    let part = path.with_extension("part");
    if session.timed("solve", || program.run(formula, &[], conflicts, Some(&part)))? != Status::Unsatisfiable {
        _ = fs::remove_file(&part);
        return session.check().map(|()| None);
    }
    let open = || File::open(&part).map_err(|error| no_proof(&error));
    if Steps::new(open()?, formula.size()).is_ok_and(|steps| steps.format() == Format::Lrat) {
        drop(writer);
        fs::rename(&part, path).map_err(unwritable(path))?;
        return Ok(Some(Format::Lrat));
    }
    writer.append(open()?, formula.size(), &[], &|| session.stop.is_set())?;
    fs::remove_file(&part).map_err(unwritable(&part))?;
    writer.finish().map_err(unwritable(path))?;
    Ok(Some(Format::Drat))
}

fn no_proof(error: &io::Error) -> SolveError {
    SolveError::SolverFailed(format!(
        "the solver wrote no proof ({error}); show it where with {{proof}} in its command"
    ))
}

impl From<ProofError> for SolveError {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Stopped => Self::Stopped,
            _ => Self::SolverFailed(format!("the solver's proof is not valid: {error}")),
        }
    }
}
