//! Proves a `no`, an optimum or a count after the engine has found it. What cannot be proved within
//! the limits is withdrawn from the answer.

use std::io;

use tilesat_model::Evidence;
use tilesat_proof::{Certification, Files, MOST_SOLUTIONS, Thesis, certify};
use tilesat_runtime::Failure;
use tilesat_solve::{
    Count, ProofHints, ProofSummary, Report, Session, SolveResult, Verdict, Wanted,
};
use tilesat_verify::Verified;

use crate::run::EngineRun;
use crate::{Answer, Result};

const UNCERTIFIED_COUNT: &str = "the count is known, but not certified";

/// An answer and a count that claim no more than their certificate shows.
pub(crate) struct Proved {
    pub answer: Answer,
    #[cfg_attr(
        not(feature = "system"),
        allow(dead_code, reason = "only folders get counts")
    )]
    pub count: Count,
}

/// Solves, lists the solutions that are `wanted`, and has `write` make the certificate of what that
/// shows. A count is certified if only the number of solutions is wanted.
pub(super) fn list_and_prove(
    run: &EngineRun,
    wanted: Wanted,
    write: impl FnOnce(&Thesis, ProofHints) -> Result<ProofSummary, Failure>,
) -> Result<Proved> {
    let session = &run.session;
    let (mut result, mut count, solutions) = list(run, wanted)?;

    // Why the count is not certified, if it is exact and should have been.
    let mut count_fault = None;
    let is_counted = count.exact && !solutions.is_empty();
    let thesis = if is_counted && solutions.len() <= MOST_SOLUTIONS {
        Some(Thesis::Count(solutions))
    } else {
        count_fault = is_counted.then(|| format!("a certificate lists at most {MOST_SOLUTIONS}"));
        thesis_of(&result.verdict)
    };

    let hints = ProofHints {
        verdict: &result.hint,
        count: &result.count_hint,
    };
    match thesis.map(|thesis| write(&thesis, hints)) {
        Some(Ok(summary)) => record_proof(&mut result, summary),
        Some(Err(failure)) => {
            let limit = session.limit_reached(failure)?;
            session.notice(&format!("no certificate is written: {limit}"));
            count_fault = count_fault.or(is_counted.then(|| limit.clone()));
            withdraw_claim(&mut result, limit);
        }
        None if is_counted => {}
        None => session.notice(
            "no certificate is written, as the answer is not a no, an optimum or an exact count",
        ),
    }

    let mut answer = run.answer(&result);
    count.exact &= count_fault.is_none() && !matches!(result.verdict, Verdict::Unknown { .. });
    if let Some(fault) = count_fault {
        answer.claim.reason = Some(format!("{UNCERTIFIED_COUNT}: {fault}"));
    }
    Ok(Proved { answer, count })
}

/// If the solutions are counted, it also returns them, up to one more than a certificate takes.
fn list(run: &EngineRun, wanted: Wanted) -> Result<(SolveResult, Count, Vec<Verified>)> {
    let puzzle = &run.instance.puzzle;
    let mut solutions = Vec::new();

    let (result, count) = if let Wanted::Count(most @ 2..) = wanted {
        let mut found = 0;
        let mut keep = |solution| {
            if solutions.len() <= MOST_SOLUTIONS {
                solutions.push(solution);
            }
            found += 1;
            found < most
        };
        tilesat_solve::list(puzzle, &run.proving(), Wanted::Each(&mut keep))?
    } else {
        tilesat_solve::list(puzzle, &run.proving(), wanted)?
    };
    Ok((result, count, solutions))
}

fn thesis_of(verdict: &Verdict) -> Option<Thesis> {
    match verdict {
        Verdict::No { .. } => Some(Thesis::No),
        Verdict::Yes {
            solution,
            optimal: Some(true),
        } => Some(Thesis::Optimal(solution.clone())),
        Verdict::Yes { .. } | Verdict::Unknown { .. } => None,
    }
}

fn record_proof(result: &mut SolveResult, summary: ProofSummary) {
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
    match &mut result.verdict {
        Verdict::Yes { optimal: None, .. } => {}
        Verdict::Yes { optimal, .. } => {
            *optimal = Some(false);
            result.uncertified = Some(limit);
        }
        Verdict::No { .. } | Verdict::Unknown { .. } => {
            result.verdict = Verdict::Unknown {
                reason: format!("{limit}; a no was found, but not yet proved"),
            };
        }
    }
}

/// Checks a new certificate, just as `tilesat certify` will.
pub(super) fn check_new_certificate(files: &dyn Files, session: &Session) -> Result<(), Failure> {
    session.report(Report::Progress {
        stage: "proof",
        detail: "checking",
    });

    let is_stopped = || session.stop.is_set();
    let certification = session.timed("certify", || certify(files, None, &is_stopped));

    match certification.map_err(io::Error::other)? {
        Certification::Valid(_) => Ok(()),
        Certification::Partial(_) => Err(Failure::Stopped),
        Certification::Invalid(reason) => {
            // The files are in a temporary folder, whose name would tell the user nothing.
            let reason = reason.replace(&files.place(""), "");
            Err(Failure::SolverFailed(format!(
                "the solver's proof is not valid: {reason}"
            )))
        }
    }
}
