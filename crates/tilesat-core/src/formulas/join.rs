//! Merging the outputs of jobs. It only reads them, so it can be run at any time and any number of times.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use tilesat_cnf::clausal::{
    DratWriter, Format, ProofError, check_proof, closing_lemmas, cubes_cover,
};
use tilesat_cnf::dimacs::{SolverReport, read_document};
use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_formats::{find_packed, open_packed, unpacked};
use tilesat_model::Evidence;
use tilesat_proof::export::{Edit, FormulaFile, parse_file};
use tilesat_runtime::Failure;
use tilesat_solve::{Event, Session, Verdict};

use super::decoding::{answer, check_model, decode_model, read_output};
use super::files::{JOINED_CERTIFICATE, replace_certificate};
use super::proving::write_certificate;
use super::split::{CUBES_FILE, job_file};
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

/// Merges the outputs in a folder that [`split`](super::split()) wrote. Returns the answer, and the jobs that must run again.
///
/// If every job was refuted and left a proof, a certificate is written to `folder/certificate`.
pub fn join(folder: &Path) -> Result<(Answer, Vec<String>)> {
    join_with(folder, &Options::default()).map(|joined| (joined.answer, joined.rerun))
}

/// The same within the limits of `options`, and with the certificate in their [folder](Options::proof_folder) if they name one.
pub fn join_with(folder: &Path, options: &Options) -> Result<Joined> {
    let certificate = &options
        .proof_folder
        .clone()
        .unwrap_or_else(|| folder.join(JOINED_CERTIFICATE));
    let session = &options.session();
    let path = folder.join(CUBES_FILE);
    let file = FormulaFile::read(&path)?;
    let cubes = file
        .cubes
        .as_deref()
        .ok_or_else(|| InputError::new(path.display(), "expected \"p inccnf\""))?;
    let job = |(index, cube)| Job {
        path: folder.join(job_file(index, cubes.len())),
        cube,
    };
    let split = Split {
        path,
        jobs: cubes
            .iter()
            .map(Vec::as_slice)
            .enumerate()
            .map(job)
            .collect(),
        file: &file,
        session,
    };
    let (verdict, rerun) = match split.read_outputs()? {
        Progress::Solved(verdict) => (verdict, Vec::new()),
        _ if !file.header.complete || !cubes_cover(&file.formula, cubes) => {
            let reason =
                format!("the cubes in {CUBES_FILE} do not cover a complete formula; split again");
            (Verdict::Unknown { reason }, Vec::new())
        }
        Progress::Open(jobs) if jobs.is_empty() => match split.edit() {
            Some(edit) => (
                Verdict::Unknown {
                    reason: format!("{edit}; split again"),
                },
                Vec::new(),
            ),
            None => split.refuted(cubes, certificate)?,
        },
        Progress::Open(jobs) => split.unfinished(&jobs, "have no usable output"),
    };
    let mut answer = answer(&file, &verdict);
    answer.claim.rerun = Some(rerun.clone()).filter(|jobs| !jobs.is_empty());
    Ok(Joined {
        instance: file.header.instance.clone(),
        answer,
        rerun,
    })
}

struct Job<'a> {
    /// Its formula. Its other files differ from this in their extension.
    path: PathBuf,
    cube: &'a [Lit],
}

impl Job<'_> {
    /// The clauses in its file, as they are now.
    fn formula(&self) -> Result<Cnf, InputError> {
        parse_file(&self.path, |input| read_document(input)).map(|document| document.formula)
    }

    fn proof(&self) -> Option<PathBuf> {
        ["drat", "lrat", "proof"]
            .into_iter()
            .find_map(|extension| find_packed(&self.path.with_extension(extension)))
    }

    fn open_proof(&self) -> Result<Box<dyn BufRead>, ProofError> {
        Ok(open_packed(&self.proof().ok_or(ProofError::Unfinished)?).and_then(unpacked)?)
    }
}

enum Progress<'a> {
    Solved(Verdict),
    /// These jobs are not refuted.
    Open(Vec<&'a Job<'a>>),
}

/// A verdict, and the jobs to run again.
type Conclusion = (Verdict, Vec<String>);

struct Split<'a> {
    path: PathBuf,
    file: &'a FormulaFile,
    jobs: Vec<Job<'a>>,
    session: &'a Session,
}

impl Split<'_> {
    fn read_outputs(&self) -> Result<Progress<'_>> {
        let mut open = Vec::new();
        for job in &self.jobs {
            self.session.check()?;
            match self.verdict_of(job) {
                Some(Verdict::No { .. }) => {}
                Some(verdict @ Verdict::Yes { .. }) => return Ok(Progress::Solved(verdict)),
                _ => open.push(job),
            }
        }
        // One solver may have been given the iCNF file instead.
        Ok(
            match self.verdict_of(&Job {
                path: self.path.clone(),
                cube: &[],
            }) {
                Some(Verdict::No { .. }) => Progress::Open(Vec::new()),
                Some(verdict @ Verdict::Yes { .. }) => Progress::Solved(verdict),
                _ => Progress::Open(open),
            },
        )
    }

    /// What the output of `job` shows about it. A missing, half-written or false one shows nothing.
    fn verdict_of(&self, job: &Job) -> Option<Verdict> {
        let path = find_packed(&job.path.with_extension("out"))?;
        let name = path.display().to_string();
        let judge =
            |formula: &Cnf| match read_output(formula, false, &name, open_packed(&path))?.claim {
                SolverReport::Satisfiable(model) => check_model(formula, &model)
                    .and_then(|()| decode_model(&self.file.header, &model))
                    .map(Some)
                    .map_err(|error| error.at(&name)),
                SolverReport::Unsatisfiable => Ok(Some(self.no(Evidence::Solver))),
                SolverReport::Unknown | SolverReport::Silent => Ok(None),
            };
        // The job may have been given variables and clauses of the user's.
        let verdict = judge(&self.file.formula)
            .or_else(|error| job.formula().map_or(Err(error), |own| judge(&own)));
        verdict
            .inspect_err(|error| self.notice(&error.to_string()))
            .ok()
            .flatten()
    }

    /// Why the refuted formulas may not be those of the split. A job's file may be deleted, but not changed.
    fn edit(&self) -> Option<String> {
        if let Some(edit) = self.file.edit() {
            return Some(format!("{CUBES_FILE}: {edit}"));
        }
        let is_intact = |job: &Job| {
            let written = self.file.formula.clauses().chain(job.cube.chunks(1));
            find_packed(&job.path).is_none()
                || job.formula().is_ok_and(|own| own.clauses().eq(written))
        };
        let edited = self.jobs.iter().find(|job| !is_intact(job))?;
        Some(format!("{}: {}", edited.path.display(), Edit::Clauses))
    }

    fn refuted(&self, cubes: &[Vec<Lit>], folder: &Path) -> Result<Conclusion, Failure> {
        let without_proof = self.jobs.iter().filter(|job| job.proof().is_none()).count();
        if without_proof > 0 {
            if without_proof < self.jobs.len() {
                self.notice(&format!(
                    "no certificate is written, as {without_proof} jobs left no proof"
                ));
            }
            return Ok((self.no(Evidence::Solver), Vec::new()));
        }
        let (header, formula) = (&self.file.header, &self.file.formula);
        let hash = header.word_list_sha256.clone();
        let written = replace_certificate(folder, self.session, |create| {
            write_certificate(&header.instance, hash, None, create, |question, draft| {
                self.merge_proofs(cubes, draft.proof(question, Format::Drat)?)?;
                Ok(draft.add_formula(question, header, formula)?)
            })
        });
        match written {
            Ok(()) => self.notice(&format!("the certificate is in {}", folder.display())),
            Err(Failure::SolverFailed(problem)) => return self.find_bad_proofs(&problem),
            Err(error) => return Err(error),
        }
        Ok((self.no(Evidence::Proof), Vec::new()))
    }

    fn merge_proofs(
        &self,
        cubes: &[Vec<Lit>],
        output: impl Write + 'static,
    ) -> Result<(), Failure> {
        let mut writer = DratWriter::new(output);
        let size = self.file.formula.size();
        for job in &self.jobs {
            let size = Size {
                clauses: size.clauses + job.cube.len() as u64,
                ..size
            };
            writer.append(job.open_proof()?, size, job.cube, &|| {
                self.session.stop.is_set()
            })?;
        }
        closing_lemmas(cubes).for_each(|node| writer.add_negation(node));
        Ok(writer.finish()?)
    }

    /// Checks each proof alone, after the merged one has failed.
    fn find_bad_proofs(&self, problem: &str) -> Result<Conclusion, Failure> {
        let mut bad = Vec::new();
        for job in &self.jobs {
            let mut formula = self.file.formula.clone();
            job.cube
                .iter()
                .for_each(|&unit| formula.push_clause(&[unit]));
            match job
                .open_proof()
                .and_then(|proof| check_proof(&formula, proof, &|| self.session.stop.is_set()))
            {
                Ok(_) => {}
                Err(ProofError::Stopped) => return Err(Failure::Stopped),
                Err(error) => {
                    self.notice(&format!("the proof of {}: {error}", job.path.display()));
                    bad.push(job);
                }
            }
        }
        if !bad.is_empty() {
            return Ok(self.unfinished(&bad, "left a proof that does not check"));
        }
        self.notice(&format!(
            "no certificate is written: the proofs hold alone, but not once merged ({problem})"
        ));
        Ok((self.no(Evidence::Solver), Vec::new()))
    }

    fn no(&self, evidence: Evidence) -> Verdict {
        let reason = format!(
            "all {} jobs are refuted, and their cubes cover a complete formula",
            self.jobs.len()
        );
        Verdict::No { evidence, reason }
    }

    fn unfinished(&self, jobs: &[&Job], why: &str) -> Conclusion {
        let reason = format!("{} of {} jobs {why}", jobs.len(), self.jobs.len());
        let names = jobs
            .iter()
            .filter_map(|job| job.path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        (Verdict::Unknown { reason }, names.collect())
    }

    fn notice(&self, text: &str) {
        self.session.report(Event::Notice(text));
    }
}
