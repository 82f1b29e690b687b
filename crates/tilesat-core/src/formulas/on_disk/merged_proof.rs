//! One proof of a formula from the proofs of its jobs.
//!
//! A job's proof refutes the formula under its cube. With the cube's negation added to each lemma,
//! it derives that negation from the formula alone. The negations of all cubes then resolve to the
//! empty clause, along the tree of the split.

use std::path::Path;

use tilesat_cnf::clausal::{DratWriter, Format, ProofError, check_proof, closing_lemmas};
use tilesat_cnf::{Cnf, Lit, Sink};
use tilesat_proof::export::FormulaFile;
use tilesat_proof::{CertificateWriter, LargeFile, Thesis};
use tilesat_runtime::Failure;
use tilesat_solve::Session;

use super::certificate_folder::replace_certificate;
use super::job::CubeJob;

/// Writes the certificate of a split whose jobs all left a proof into `folder`. It fails with
/// [`Failure::SolverFailed`] if the merged proof does not check.
pub(super) fn write_merged_certificate(
    folder: &Path,
    file: &FormulaFile,
    jobs: &[CubeJob<'_>],
    session: &Session,
) -> Result<(), Failure> {
    let header = &file.header;

    replace_certificate(folder, session, |draft| {
        let hash = header.word_list_sha256.clone();
        let mut writer = CertificateWriter::new(&header.instance, hash, &Thesis::No, draft);

        // A `no` has just one question, which is the puzzle itself.
        for question in writer.questions() {
            let proof = writer.start_proof(&question, Format::Drat)?;
            merge_proofs(&file.formula, jobs, proof.clone(), session)?;
            writer.keep_proof(proof, Format::Drat, file.formula.size())?;
            writer.add_formula(&question, header, &file.formula, &[])?;
        }
        Ok(writer.finish()?)
    })
}

fn merge_proofs(
    formula: &Cnf,
    jobs: &[CubeJob<'_>],
    output: LargeFile,
    session: &Session,
) -> Result<(), Failure> {
    let is_stopped = || session.stop.is_set();
    let mut writer = DratWriter::new(output);

    for job in jobs {
        // A job's file has a unit clause for each literal of its cube.
        let mut job_size = formula.size();
        job_size.clauses += job.cube.len() as u64;
        writer.append(job.open_proof()?, job_size, job.cube, &is_stopped)?;
    }

    let cubes: Vec<Vec<Lit>> = jobs.iter().map(|job| job.cube.to_vec()).collect();
    for node in closing_lemmas(&cubes) {
        writer.add_negation(node);
    }
    Ok(writer.finish()?)
}

/// Checks each proof alone, reports those that fail, and returns the names of their jobs.
pub(super) fn jobs_with_bad_proofs(
    formula: &Cnf,
    jobs: &[CubeJob<'_>],
    session: &Session,
) -> Result<Vec<String>, Failure> {
    let mut names = Vec::new();
    for job in jobs {
        match check_job_proof(formula, job, session) {
            Ok(()) => {}
            Err(ProofError::Stopped) => return Err(Failure::Stopped),
            Err(error) => {
                let notice = format!("the proof of {}: {error}", job.path.display());
                session.notice(&notice);
                names.push(job.name());
            }
        }
    }
    Ok(names)
}

fn check_job_proof(formula: &Cnf, job: &CubeJob<'_>, session: &Session) -> Result<(), ProofError> {
    let mut job_formula = formula.clone();
    for &literal in job.cube {
        job_formula.push_clause(&[literal]);
    }

    check_proof(&job_formula, job.open_proof()?, &|| session.stop.is_set())?;
    Ok(())
}
