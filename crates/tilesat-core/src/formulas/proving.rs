//! Writing certificates. `tilesat-proof` defines them, and checks each before it is handed out.

use std::io::{self, BufWriter, Write};

use tilesat_cnf::clausal::Format;
use tilesat_cnf::{Cnf, Size, dimacs};
use tilesat_formats::{Instance, write_claim};
use tilesat_model::{Evidence, StatedAnswer};
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_proof::export::{Header, build, stored_form, word_list_hash};
use tilesat_proof::{ANSWER_FILE, INSTANCE_FILE, MANIFEST_FILE};
use tilesat_proof::{
    Assertion, Certification, Files, Manifest, Question, RefutedFormula, certify, questions,
};
use tilesat_runtime::Failure;
use tilesat_solve::{Event, ProofHint, ProofPlan, Session, SolveResult, Verdict, plan_proof};
use tilesat_verify::Verified;

use crate::run::Run;

/// Starts the file of this name, in a folder or in memory.
pub(super) type Create<'a> = &'a dyn Fn(&str) -> io::Result<Box<dyn Write>>;

/// Has `write` make a certificate if `result` is a `no` or optimal, and returns the result as now proved.
pub(super) fn prove(
    mut result: SolveResult,
    session: &Session,
    write: impl FnOnce(Option<&Verified>, &ProofHint) -> Result<Effort, Failure>,
) -> Result<SolveResult, Failure> {
    let best = match &result.verdict {
        Verdict::No { .. } => None,
        Verdict::Yes {
            solution,
            optimal: Some(true),
        } => Some(solution),
        _ => {
            session.report(Event::Notice(
                "no certificate is written, as the answer is neither no nor optimal",
            ));
            return Ok(result);
        }
    };
    match (write(best, &result.hint), &mut result.verdict) {
        (Ok(Effort { size, lookahead }), verdict) => {
            result.lookahead |= lookahead;
            if let Verdict::No { evidence, .. } = verdict {
                *evidence = if size.is_some() {
                    Evidence::Proof
                } else {
                    Evidence::Argument
                };
                result.size = size.unwrap_or_default();
            }
        }
        (Err(error), verdict) => {
            let limit = session.limit_reached(error)?;
            match verdict {
                Verdict::Yes { optimal, .. } => {
                    *optimal = Some(false);
                    result.uncertified = Some(limit.clone());
                }
                _ => {
                    *verdict = Verdict::Unknown {
                        reason: format!("{limit}; a no was found, but not yet proved"),
                    }
                }
            }
            session.report(Event::Notice(&format!(
                "no certificate is written: {limit}"
            )));
        }
    }
    Ok(result)
}

/// What a certificate took.
#[derive(Default)]
pub(super) struct Effort {
    /// The size of its last formula, if it has one.
    size: Option<Size>,
    lookahead: bool,
}

/// Writes the certificate that `best` is optimal, or with none that the run's instance has no solution.
pub(super) fn write_proved(
    run: &Run,
    best: Option<&Verified>,
    hint: &ProofHint,
    create: Create,
) -> Result<Effort, Failure> {
    let (session, mut effort) = (&run.session, Effort::default());
    let hash = word_list_hash(&run.instance.puzzle);
    write_certificate(
        &stored_form(run.instance),
        hash,
        best,
        create,
        |question, draft| {
            if let Some(reason) = impossible_by_argument(&question.puzzle) {
                draft
                    .manifest
                    .arguments
                    .insert(question.name.into(), reason);
                return Ok(());
            }
            if let ProofHint::Weighed(weighed) = hint
                && let Some(reason) = impossible_by_weighing(&question.puzzle, &weighed.weights)
            {
                draft
                    .manifest
                    .arguments
                    .insert(question.name.into(), reason);
                draft
                    .manifest
                    .weights
                    .insert(question.name.into(), weighed.weights.clone());
                return Ok(());
            }
            for ProofPlan { recipe, conflicts } in plan_proof(&question.puzzle, hint, session)? {
                let is_stopped = || session.stop.is_set();
                let (formula, encoded) =
                    session.timed("encode", || build(&question.puzzle, &recipe, &is_stopped))?;
                let detail = format!("{} clauses", formula.size().clauses);
                session.report(Event::Progress {
                    stage: "proof",
                    detail: &detail,
                });
                let (setup, proof) = (session.setup(recipe.branching()), |format| {
                    draft.proof(question, format)
                });
                if session.timed("prove", || {
                    session
                        .options
                        .backend
                        .refute(&formula, conflicts, &setup, &proof)
                })? {
                    effort = Effort {
                        size: Some(formula.size()),
                        lookahead: effort.lookahead || recipe.encoding().looks_ahead,
                    };
                    let hash = draft.manifest.word_list_sha256.clone();
                    let header =
                        Header::new(question.puzzle.clone().into(), hash, &recipe, encoded);
                    return Ok(draft.add_formula(question, &header, &formula)?);
                }
            }
            Err(Failure::SolverFailed(
                "a formula that was said to have no model has one after all".into(),
            ))
        },
    )?;
    Ok(effort)
}

/// A certificate that is being written.
pub(super) struct Draft<'a> {
    create: Create<'a>,
    manifest: Manifest,
}

impl Draft<'_> {
    pub fn proof(&self, question: &Question, format: Format) -> io::Result<Box<dyn Write>> {
        (self.create)(&format!("{}.{}", question.name, format.extension()))
    }

    pub fn add_formula(
        &mut self,
        &Question { name, .. }: &Question,
        header: &Header,
        formula: &Cnf,
    ) -> io::Result<()> {
        self.manifest.formulas.push(RefutedFormula {
            name: name.into(),
            encoding: header.encoding.clone(),
        });
        let mut file = BufWriter::new((self.create)(&format!("{name}.cnf"))?);
        header
            .write(&mut file)
            .and_then(|()| dimacs::write(file, formula, &[]))
    }
}

/// Has `settle` refute each question of the claim, and writes the files that say what the claim is.
pub(super) fn write_certificate(
    instance: &Instance,
    word_list_sha256: Option<String>,
    best: Option<&Verified>,
    create: Create,
    mut settle: impl FnMut(&Question, &mut Draft) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let claim = if best.is_some() {
        Assertion::Optimal
    } else {
        Assertion::No
    };
    let mut draft = Draft {
        create,
        manifest: Manifest::new(claim, word_list_sha256),
    };
    questions(&instance.puzzle, best)
        .iter()
        .try_for_each(|question| settle(question, &mut draft))?;
    let write = |name, json: String| create(name)?.write_all((json + "\n").as_bytes());
    if let Some(best) = best {
        let opening = if let tilesat_model::Puzzle::Game2048(game) = &instance.puzzle {
            game.opening_spawns as usize
        } else {
            0
        };
        let claim = StatedAnswer {
            value: best.value(),
            optimal: Some(true),
            opening,
            ..best.to_solution().into()
        };
        write(ANSWER_FILE, write_claim(&claim))?;
    }
    write(INSTANCE_FILE, instance.to_json())?;
    Ok(write(
        MANIFEST_FILE,
        serde_json::to_string_pretty(&draft.manifest).map_err(io::Error::from)?,
    )?)
}

/// Checks a new certificate as a stranger would.
pub(super) fn audit(files: &dyn Files, session: &Session) -> Result<(), Failure> {
    session.report(Event::Progress {
        stage: "proof",
        detail: "checking",
    });
    match session
        .timed("certify", || {
            certify(files, None, &|| session.stop.is_set())
        })
        .map_err(io::Error::other)?
    {
        Certification::Valid(_) => Ok(()),
        Certification::Partial(_) => Err(Failure::Stopped),
        Certification::Invalid(reason) => {
            let reason = reason.replace(&files.place(""), "");
            Err(Failure::SolverFailed(format!(
                "the solver's proof is not valid: {reason}"
            )))
        }
    }
}
