//! Merges the outputs of jobs. It only reads them, so it can be run at any time and any number of
//! times.
//!
//! One model that verifies is a `yes`. A `no` needs more: every job is refuted, the cubes cover a
//! complete formula, and no file was edited.

use std::path::Path;

use tilesat_cnf::Cnf;
use tilesat_cnf::clausal::cubes_cover;
use tilesat_cnf::dimacs::SolverReport;
use tilesat_formats::open_packed;
use tilesat_model::Evidence;
use tilesat_proof::export::{Edit, FormulaFile};
use tilesat_runtime::Failure;
use tilesat_solve::{Session, Verdict};

use super::certificate_folder::JOINED_CERTIFICATE;
use super::job::{CUBES_FILE, CubeJob};
use super::merged_proof::{jobs_with_bad_proofs, write_merged_certificate};
use crate::formulas::decoding::{check_model, decode_model, read_sat_output, to_answer, unknown};
use crate::{Answer, InputError, Instance, Options, Result};

/// What the jobs of a split have shown so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Joined {
    /// The question that was split.
    pub instance: Instance,
    /// The answer.
    pub answer: Answer,
    /// The jobs that must run again, if the answer is unknown.
    pub rerun: Vec<String>,
}

/// Merges the outputs in a folder that [`split`](crate::formulas::split()) wrote. Returns the
/// answer, and the jobs that must run again.
///
/// If every job was refuted and left a proof, a certificate is written to `folder/certificate`.
pub fn join(folder: &Path) -> Result<(Answer, Vec<String>)> {
    let joined = join_with(folder, &Options::default())?;
    Ok((joined.answer, joined.rerun))
}

/// The same within the limits of `options`, and with the certificate in their
/// [folder](Options::proof_folder) if they name one.
pub fn join_with(folder: &Path, options: &Options) -> Result<Joined> {
    let session = options.session();
    let certificate_folder = match &options.proof_folder {
        Some(chosen) => chosen.clone(),
        None => folder.join(JOINED_CERTIFICATE),
    };

    let path = folder.join(CUBES_FILE);
    let file = FormulaFile::read(&path)?;
    let Some(cubes) = &file.cubes else {
        return Err(InputError::new(path.display(), "expected \"p inccnf\"").into());
    };
    let joiner = Joiner {
        file: &file,
        jobs: CubeJob::all_in(folder, cubes),
        whole: CubeJob { path, cube: &[] },
        session: &session,
    };

    match joiner.read_outputs()? {
        JobOutputs::Solved(verdict) => Ok(joiner.concluded(&verdict)),
        _ if !file.header.complete || !cubes_cover(&file.formula, cubes) => {
            let fault = format!("the cubes in {CUBES_FILE} do not cover a complete formula");
            Ok(joiner.must_split_again(&fault))
        }
        JobOutputs::Open(names) => Ok(joiner.must_rerun(names, "have no usable output")),
        JobOutputs::AllRefuted => Ok(joiner.all_refuted(&certificate_folder)?),
    }
}

/// What the outputs of the jobs say together.
enum JobOutputs {
    /// One has a solution.
    Solved(Verdict),
    AllRefuted,
    /// The jobs of these names are neither solved nor refuted.
    Open(Vec<String>),
}

struct Joiner<'a> {
    /// The formula with all its cubes.
    file: &'a FormulaFile,
    jobs: Vec<CubeJob<'a>>,
    /// That file as a single job, since one incremental solver may be given it in place of all.
    whole: CubeJob<'a>,
    session: &'a Session,
}

impl Joiner<'_> {
    fn read_outputs(&self) -> Result<JobOutputs> {
        let mut open = Vec::new();
        for job in &self.jobs {
            self.session.check()?;
            match self.verdict_of(job) {
                Some(verdict @ Verdict::Yes { .. }) => return Ok(JobOutputs::Solved(verdict)),
                Some(Verdict::No { .. }) => {}
                _ => open.push(job.name()),
            }
        }

        Ok(match self.verdict_of(&self.whole) {
            Some(verdict @ Verdict::Yes { .. }) => JobOutputs::Solved(verdict),
            Some(Verdict::No { .. }) => JobOutputs::AllRefuted,
            _ if open.is_empty() => JobOutputs::AllRefuted,
            _ => JobOutputs::Open(open),
        })
    }

    /// What the output of `job` shows about it. A missing, half-written or false one shows nothing.
    fn verdict_of(&self, job: &CubeJob<'_>) -> Option<Verdict> {
        let output = job.output_path()?;
        let mut verdict = self.read_verdict(&output, &self.file.formula);

        // The user may have added variables and clauses to the job.
        if verdict.is_err()
            && let Ok(job_formula) = job.read_formula()
        {
            verdict = self.read_verdict(&output, &job_formula);
        }

        match verdict {
            Ok(verdict) => verdict,
            Err(error) => {
                self.notify(&error.to_string());
                None
            }
        }
    }

    /// Reads a solver's output on `formula`, and verifies any model in it.
    fn read_verdict(&self, output: &Path, formula: &Cnf) -> Result<Option<Verdict>> {
        let name = output.display().to_string();
        match read_sat_output(&name, open_packed(output), formula.size().variables)? {
            SolverReport::Satisfiable(model) => {
                check_model(formula, &model).map_err(|error| error.at(&name))?;
                let verdict = decode_model(&self.file.header, &model);
                verdict.map(Some).map_err(|error| error.at(&name))
            }
            SolverReport::Unsatisfiable => Ok(Some(self.no(Evidence::Solver))),
            SolverReport::Unknown | SolverReport::Silent => Ok(None),
        }
    }

    /// The result once every job is refuted. It has a certificate if every job left a proof.
    fn all_refuted(&self, certificate_folder: &Path) -> Result<Joined, Failure> {
        if let Some(edit) = self.find_edit() {
            return Ok(self.must_split_again(&edit));
        }

        let lacks_proof = |job: &&CubeJob<'_>| job.proof_path().is_none();
        let without_proof = self.jobs.iter().filter(lacks_proof).count();
        if without_proof == 0 {
            return self.certify(certificate_folder);
        }

        if without_proof < self.jobs.len() {
            self.notify(&format!(
                "no certificate is written, as {without_proof} jobs left no proof"
            ));
        }
        Ok(self.concluded(&self.no(Evidence::Solver)))
    }

    /// Why the refuted formulas may not be those of the split.
    fn find_edit(&self) -> Option<String> {
        if let Some(edit) = self.file.edit() {
            return Some(format!("{CUBES_FILE}: {edit}"));
        }

        let formula = &self.file.formula;
        let edited = self.jobs.iter().find(|job| job.is_edited(formula))?;
        Some(format!("{}: {}", edited.path.display(), Edit::Clauses))
    }

    fn certify(&self, folder: &Path) -> Result<Joined, Failure> {
        match write_merged_certificate(folder, self.file, &self.jobs, self.session) {
            Ok(()) => {
                self.notify(&format!("the certificate is in {}", folder.display()));
                Ok(self.concluded(&self.no(Evidence::Proof)))
            }
            Err(Failure::SolverFailed(problem)) => self.after_failed_merge(&problem),
            Err(failure) => Err(failure),
        }
    }

    /// Finds out which jobs are to blame for a merged proof that does not check.
    fn after_failed_merge(&self, problem: &str) -> Result<Joined, Failure> {
        let names = jobs_with_bad_proofs(&self.file.formula, &self.jobs, self.session)?;
        if !names.is_empty() {
            return Ok(self.must_rerun(names, "left a proof that does not check"));
        }

        self.notify(&format!(
            "no certificate is written: the proofs hold alone, but not once merged ({problem})"
        ));
        Ok(self.concluded(&self.no(Evidence::Solver)))
    }

    fn no(&self, evidence: Evidence) -> Verdict {
        let count = self.jobs.len();
        let reason =
            format!("all {count} jobs are refuted, and their cubes cover a complete formula");
        Verdict::No { evidence, reason }
    }

    /// The result with this verdict, and no job to run again.
    fn concluded(&self, verdict: &Verdict) -> Joined {
        Joined {
            instance: self.file.header.instance.clone(),
            answer: to_answer(self.file, verdict),
            rerun: Vec::new(),
        }
    }

    fn must_split_again(&self, fault: &str) -> Joined {
        self.concluded(&unknown(format!("{fault}; split again")))
    }

    fn must_rerun(&self, names: Vec<String>, fault: &str) -> Joined {
        let reason = format!("{} of {} jobs {fault}", names.len(), self.jobs.len());
        let mut joined = self.concluded(&unknown(reason));
        joined.answer.claim.rerun = Some(names.clone());
        joined.rerun = names;
        joined
    }

    fn notify(&self, text: &str) {
        self.session.notice(text);
    }
}
