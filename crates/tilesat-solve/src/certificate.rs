//! Writing certificates. `tilesat-proof` defines them, and checks each before it is handed out.

use std::fs;
use std::path::{Path, PathBuf};

use tilesat_cnf::{Cnf, Size, dimacs};
use tilesat_encode::impossible_by_argument;
use tilesat_model::output::WriteError;
use tilesat_model::{Claim, Evidence, Instance};
use tilesat_proof::clausal::Format;
use tilesat_proof::{ANSWER_FILE, INSTANCE_FILE, MANIFEST_FILE, QUESTION_NAMES};
use tilesat_proof::{Assertion, Certification, Header, Manifest, Question, RefutedFormula};
use tilesat_proof::{build, certify, questions, word_list_hash};
use tilesat_verify::Verified;

use crate::export::stored_form;
use crate::files::{Draft, add_files, is_taken, occupied, unwritable};
use crate::{Event, Finding, ProofHint, ProofPlan, Session, SolveError, Verdict, plan_proof, try_to_refute};

/// Writes a checked certificate to `folder` if `finding` is a `no` or optimal, and returns the finding as now proved.
///
/// What cannot be proved within the limits is not claimed: a `no` becomes `unknown`, and an answer stops being optimal.
pub fn prove(
    instance: &Instance,
    mut finding: Finding,
    folder: &Path,
    session: &Session,
) -> Result<Finding, SolveError> {
    let best = match &finding.verdict {
        Verdict::No { .. } => None,
        Verdict::Yes { solution, optimal: Some(true) } => Some(solution),
        _ => {
            session.report(Event::Notice("no certificate is written, as the answer is neither no nor optimal"));
            return Ok(finding);
        }
    };
    match (refute_all(instance, best, &finding.hint, folder, session), &mut finding.verdict) {
        (Ok(Effort { size, lookahead }), verdict) => {
            finding.lookahead |= lookahead;
            if let Verdict::No { evidence, .. } = verdict {
                *evidence = if size.is_some() { Evidence::Proof } else { Evidence::Argument };
                finding.size = size.unwrap_or_default();
            }
        }
        (Err(error), verdict) => {
            let limit = session.limit_reached(error)?;
            match verdict {
                Verdict::Yes { optimal, .. } => *optimal = Some(false),
                _ => *verdict = Verdict::Unknown { reason: format!("{limit}; a no was found, but not yet proved") },
            }
            session.report(Event::Notice(&format!("no certificate is written: {limit}")));
        }
    }
    Ok(finding)
}

/// What a certificate took.
#[derive(Default)]
struct Effort {
    /// The size of its last formula, if it has one.
    size: Option<Size>,
    lookahead: bool,
}

fn refute_all(
    instance: &Instance,
    best: Option<&Verified>,
    hint: &ProofHint,
    folder: &Path,
    session: &Session,
) -> Result<Effort, SolveError> {
    let stored = stored_form(instance);
    let mut effort = Effort::default();
    write_certificate(&stored, word_list_hash(&instance.puzzle), best, folder, session, |question, certificate| {
        if let Some(reason) = impossible_by_argument(&question.puzzle) {
            certificate.manifest.arguments.insert(question.name.into(), reason);
            return Ok(());
        }
        for ProofPlan { recipe, conflicts } in plan_proof(&question.puzzle, hint, session)? {
            let is_stopped = || session.stop.is_set();
            let (formula, encoded) = session.timed("encode", || build(&question.puzzle, &recipe, &is_stopped))?;
            let detail = format!("{} clauses", formula.size().clauses);
            session.report(Event::Progress { stage: "proof", detail: &detail });
            let path = certificate.draft.path.join(question.name);
            let Some(format) =
                session.timed("prove", || try_to_refute(&formula, recipe.branching(), conflicts, &path, session))?
            else {
                continue;
            };
            effort = Effort { size: Some(formula.size()), lookahead: effort.lookahead || recipe.looks_ahead() };
            let hash = certificate.manifest.word_list_sha256.clone();
            let header = Header::new(question.puzzle.clone().into(), hash, &recipe, encoded);
            return certificate.add(question, &header, &formula, |_| Ok(format));
        }
        Err(SolveError::SolverFailed("a formula that was said to have no model has one after all".into()))
    })?;
    Ok(effort)
}

/// A certificate that is being written.
pub(crate) struct Certificate<'a> {
    draft: &'a Draft<'a>,
    manifest: Manifest,
}

impl Certificate<'_> {
    /// Stores a formula, and the proof that `write_proof` puts at the path that it is given.
    pub(crate) fn add(
        &mut self,
        &Question { name, .. }: &Question,
        header: &Header,
        formula: &Cnf,
        write_proof: impl FnOnce(&Path) -> Result<Format, SolveError>,
    ) -> Result<(), SolveError> {
        let unnamed = self.draft.path.join(name);
        let proof = unnamed.with_extension(write_proof(&unnamed)?.extension());
        fs::rename(unnamed, &proof).map_err(unwritable(&proof))?;
        self.draft.write(&format!("{name}.cnf"), |file| {
            header.write(file).and_then(|()| dimacs::write(file, formula, &[]))
        })?;
        self.manifest.formulas.push(RefutedFormula { name: name.into(), encoding: header.encoding.clone() });
        Ok(())
    }
}

/// Has `settle` refute each question of the claim, checks the result as a stranger would, and puts it in `folder`.
pub(crate) fn write_certificate(
    instance: &Instance,
    word_list_sha256: Option<String>,
    best: Option<&Verified>,
    folder: &Path,
    session: &Session,
    mut settle: impl FnMut(&Question, &mut Certificate) -> Result<(), SolveError>,
) -> Result<(), SolveError> {
    add_files(folder, &earlier_certificate(folder)?, |draft| {
        let claim = if best.is_some() { Assertion::Optimal } else { Assertion::No };
        let mut certificate = Certificate { draft, manifest: Manifest::new(claim, word_list_sha256) };
        questions(&instance.puzzle, best).iter().try_for_each(|question| settle(question, &mut certificate))?;
        if let Some(best) = best {
            let answer = Claim { value: best.value(), optimal: Some(true), ..best.to_solution().into() };
            draft.write(ANSWER_FILE, |file| writeln!(file, "{}", answer.to_json()))?;
        }
        draft.write(INSTANCE_FILE, |file| writeln!(file, "{}", instance.to_json()))?;
        draft
            .write(MANIFEST_FILE, |file| writeln!(file, "{}", serde_json::to_string_pretty(&certificate.manifest)?))?;
        session.report(Event::Progress { stage: "proof", detail: "checking" });
        match session.timed("certify", || certify(draft.path, None, &|| session.stop.is_set()))? {
            Certification::Valid(_) => Ok(()),
            Certification::Invalid(reason) => {
                let reason = reason.replace(&draft.path.join("").display().to_string(), "");
                Err(SolveError::SolverFailed(format!("the solver's proof is not valid: {reason}")))
            }
            _ => Err(SolveError::Stopped),
        }
    })
}

/// The files of the certificate that `folder` holds, which a new one replaces. Fails if any other file is in the way.
pub fn earlier_certificate(folder: &Path) -> Result<Vec<PathBuf>, WriteError> {
    let files_of = |name: &str| ["cnf", "drat", "lrat"].map(|extension| format!("{name}.{extension}"));
    let manifest = Manifest::read(folder).ok();
    let is_listed = |file: &str| match &manifest {
        None => false,
        Some(manifest) if file == ANSWER_FILE => manifest.claim == Assertion::Optimal,
        Some(manifest) => {
            [MANIFEST_FILE, INSTANCE_FILE].contains(&file)
                || manifest.formulas.iter().any(|formula| files_of(&formula.name).iter().any(|listed| listed == file))
        }
    };
    if is_taken(folder) && !folder.is_dir() {
        return Err(unwritable(folder)(std::io::ErrorKind::NotADirectory.into()));
    }
    let fixed = [MANIFEST_FILE, INSTANCE_FILE, ANSWER_FILE].map(String::from);
    let present = fixed
        .into_iter()
        .chain(QUESTION_NAMES.into_iter().flat_map(files_of))
        .filter(|file| is_taken(&folder.join(file)));
    present.map(|file| if is_listed(&file) { Ok(folder.join(file)) } else { Err(occupied(folder, &file)) }).collect()
}
