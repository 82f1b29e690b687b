//! Proves a `no` or an optimum after the engine has found it.
//!
//! The claim is split into questions whose answer must be `no`. Each is settled by a one-line
//! argument if there is one. Otherwise a complete formula is refuted afresh, by a solver that
//! writes a proof. What cannot be proved within the limits is withdrawn from the result.

use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_proof::Question;
use tilesat_proof::export::{Header, build, stored_form, word_list_hash};
use tilesat_runtime::Failure;
use tilesat_solve::{ProofHint, ProofPlan, Report, Session, SolveResult, Verdict, plan_proof};
use tilesat_verify::Verified;

use super::certificate_writer::{CertificateWriter, CreateFile};
use crate::Instance;

/// What is to be proved.
#[derive(Clone, Copy)]
pub(super) struct ProofTask<'a> {
    /// The solution that is optimal. With none, the instance has no solution.
    best: Option<&'a Verified>,
    /// How the engine came to know that.
    hint: &'a ProofHint,
}

/// What a certificate's formulas add to the result.
#[derive(Default)]
pub(super) struct ProofSummary {
    /// The size of the last formula. There is none if arguments were enough.
    size: Option<Size>,
    /// Whether native search shaped any formula.
    lookahead: bool,
}

/// Has `write` make a certificate if `result` is a `no` or optimal, and returns the result as it is
/// then proved.
pub(super) fn prove(
    mut result: SolveResult,
    session: &Session,
    write: impl FnOnce(ProofTask<'_>) -> Result<ProofSummary, Failure>,
) -> Result<SolveResult, Failure> {
    let best = match &result.verdict {
        Verdict::No { .. } => None,
        Verdict::Yes { solution, optimal } if *optimal == Some(true) => Some(solution),
        _ => {
            let notice = "no certificate is written, as the answer is neither no nor optimal";
            session.notice(notice);
            return Ok(result);
        }
    };

    let hint = &result.hint;
    match write(ProofTask { best, hint }) {
        Ok(summary) => record_proof(&mut result, &summary),
        Err(failure) => {
            let limit = session.limit_reached(failure)?;
            let notice = format!("no certificate is written: {limit}");
            withdraw_claim(&mut result, limit);
            session.notice(&notice);
        }
    }
    Ok(result)
}

fn record_proof(result: &mut SolveResult, summary: &ProofSummary) {
    result.lookahead |= summary.lookahead;

    if let Verdict::No { evidence, .. } = &mut result.verdict {
        *evidence = match summary.size {
            Some(_) => Evidence::Proof,
            None => Evidence::Argument,
        };
        result.size = summary.size.unwrap_or_default();
    }
}

/// Makes an optimum a plain solution, and a `no` unknown, since `limit` came before their proof.
fn withdraw_claim(result: &mut SolveResult, limit: String) {
    if let Verdict::Yes { optimal, .. } = &mut result.verdict {
        *optimal = Some(false);
        result.uncertified = Some(limit);
    } else {
        result.verdict = Verdict::Unknown {
            reason: format!("{limit}; a no was found, but not yet proved"),
        };
    }
}

/// Writes every file of the certificate for `task`. It is not yet checked.
pub(super) fn write_certificate(
    instance: &Instance,
    task: ProofTask<'_>,
    session: &Session,
    create: CreateFile<'_>,
) -> Result<ProofSummary, Failure> {
    let stored = stored_form(instance);
    let hash = word_list_hash(&instance.puzzle);
    let mut prover = Prover {
        writer: CertificateWriter::new(&stored, hash, task.best, create),
        hint: task.hint,
        session,
        summary: ProofSummary::default(),
    };

    for question in prover.writer.questions() {
        if !prover.settle_by_argument(&question) {
            prover.settle_by_proof(&question)?;
        }
    }

    prover.writer.finish()?;
    Ok(prover.summary)
}

struct Prover<'a> {
    writer: CertificateWriter<'a>,
    hint: &'a ProofHint,
    session: &'a Session,
    summary: ProofSummary,
}

impl Prover<'_> {
    /// Returns whether there is an argument.
    fn settle_by_argument(&mut self, question: &Question) -> bool {
        if let Some(reason) = impossible_by_argument(&question.puzzle) {
            self.writer.add_argument(question, reason);
            return true;
        }

        if let ProofHint::Weighed(weighed) = self.hint
            && let Some(reason) = impossible_by_weighing(&question.puzzle, &weighed.weights)
        {
            self.writer.add_argument(question, reason);
            let weights = &mut self.writer.manifest.weights;
            weights.insert(question.name.into(), weighed.weights.clone());
            return true;
        }
        false
    }

    /// Tries the formulas that the engine plans, until one is refuted.
    fn settle_by_proof(&mut self, question: &Question) -> Result<(), Failure> {
        for plan in plan_proof(&question.puzzle, self.hint, self.session)? {
            if self.try_to_refute(question, &plan)? {
                return Ok(());
            }
        }
        Err(Failure::SolverFailed(
            "a formula that was said to have no model has one after all".into(),
        ))
    }

    /// Returns whether the plan's formula was refuted within the plan's conflicts.
    fn try_to_refute(&mut self, question: &Question, plan: &ProofPlan) -> Result<bool, Failure> {
        let session = self.session;
        let recipe = &plan.recipe;

        let is_stopped = || session.stop.is_set();
        let (formula, encoded) =
            session.timed("encode", || build(&question.puzzle, recipe, &is_stopped))?;
        session.report(Report::Progress {
            stage: "proof",
            detail: &format!("{} clauses", formula.size().clauses),
        });

        let backend = &session.options.backend;
        let setup = session.setup(recipe.branching());
        let create_proof = |format| self.writer.create_proof(question, format);
        let is_refuted = session.timed("prove", || {
            backend.refute(&formula, plan.conflicts, &setup, &create_proof)
        })?;
        if !is_refuted {
            return Ok(false);
        }

        let hash = self.writer.manifest.word_list_sha256.clone();
        let header = Header::new(question.puzzle.clone().into(), hash, recipe, encoded);
        self.writer.add_formula(question, &header, &formula)?;

        self.summary.size = Some(formula.size());
        self.summary.lookahead |= recipe.encoding().looks_ahead;
        Ok(true)
    }
}
