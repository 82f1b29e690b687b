//! Taking a proof from an external solver.

use std::fs::File;
use std::io;

use tilesat_cnf::Cnf;
use tilesat_cnf::clausal::{DratWriter, Format, ProofWriter, Steps};
use tilesat_runtime::Failure;

use super::files::RunFiles;
use super::program::Program;
use crate::{NewProof, Setup, Status};

/// LRAT keeps its steps. DRAT is rewritten, which rids it of each solver's quirks.
pub(crate) fn refute(
    command: &[String],
    formula: &Cnf,
    conflicts: Option<u64>,
    setup: &Setup,
    proof: NewProof,
) -> Result<bool, Failure> {
    let files = RunFiles::new()?;
    let program = Program::new(command, setup);
    let status = program.run(formula, &[], conflicts, Some(&files.proof()))?;
    if status != Status::Unsatisfiable {
        return Ok(false);
    }

    let open = || File::open(files.proof()).map_err(no_proof);
    let is_lrat =
        Steps::new(open()?, formula.size()).is_ok_and(|steps| steps.format() == Format::Lrat);
    if is_lrat {
        let mut writer = ProofWriter::new(proof(Format::Lrat)?);
        writer.copy_lrat(open()?, formula.size(), &|| setup.stop.is_set())?;
        writer.finish()?;
    } else {
        let mut writer = DratWriter::new(proof(Format::Drat)?);
        writer.append(open()?, formula.size(), &[], &|| setup.stop.is_set())?;
        writer.finish()?;
    }
    Ok(true)
}

fn no_proof(error: io::Error) -> Failure {
    Failure::SolverFailed(format!(
        "the solver wrote no proof ({error}); show it where with {{proof}} in its command"
    ))
}
