//! From what a solver says about a formula to an answer about its puzzle.
//!
//! A model is never trusted: it is checked against the clauses, decoded, and given to the verifier.
//! A refutation or an optimum is taken on trust, but only for a complete formula with no edit.

use std::io::{self, BufRead};

use tilesat_cnf::dimacs::{Optimum, ParseError, SolverReport, read_optimum, read_report};
use tilesat_cnf::{Assignment, Cnf, Soft};
use tilesat_model::{Evidence, Puzzle};
use tilesat_proof::export::{Edit, FormulaFile, Header, parse_named};
use tilesat_solve::Verdict;

use crate::answer::Subject;
use crate::{Answer, Error, Result};

const OPTIMUM_ON_TRUST: &str = "it is optimal on the MaxSAT solver's word, which was not checked";

/// Reads what a SAT solver printed for a formula of so many variables.
pub(super) fn read_sat_output(
    name: &str,
    output: io::Result<impl BufRead>,
    variables: u32,
) -> Result<SolverReport> {
    read_output(name, output, |input| read_report(input, variables))
}

/// Reads what a MaxSAT solver printed for a formula of so many variables.
pub(super) fn read_maxsat_output(
    name: &str,
    output: io::Result<impl BufRead>,
    variables: u32,
) -> Result<Optimum> {
    read_output(name, output, |input| read_optimum(input, variables))
}

/// An output that cannot be read is bad input. One that is read and wrong is the solver's failure.
pub(super) fn read_output<T>(
    name: &str,
    output: io::Result<impl BufRead>,
    parse: impl FnOnce(&mut dyn BufRead) -> Result<T, ParseError>,
) -> Result<T> {
    let mut is_readable = false;
    let parsed = parse_named(name, output, |input| {
        is_readable = input.fill_buf().is_ok();
        parse(input)
    });

    match parsed {
        Ok(report) => Ok(report),
        Err(error) if is_readable => Err(Error::solver_failed(error)),
        Err(error) => Err(Error::bad_input(error)),
    }
}

/// The answer that follows from a solver's report on the formula in `file`.
pub(super) fn answer_to_report(file: &FormulaFile, report: Optimum) -> Result<Answer> {
    let model = match report.claim {
        SolverReport::Satisfiable(model) => model,
        SolverReport::Unsatisfiable => return Ok(answer_to_refutation(file)),
        SolverReport::Unknown => return Ok(to_answer(file, &unknown("the solver gave up"))),
        SolverReport::Silent => {
            return Err(Error::solver_failed(
                "it holds no verdict, such as a line \"s UNSATISFIABLE\"",
            ));
        }
    };
    if file.header.universal.is_some() {
        let reason = "a model of the clauses alone shows nothing; this formula needs a QBF solver";
        return Ok(to_answer(file, &unknown(reason)));
    }

    check_model(&file.formula, &model)?;

    let verdict = match decode_model(&file.header, &model) {
        Ok(verdict) => verdict,
        Err(_) if file.edit() == Some(Edit::Clauses) => {
            unknown(format!("{}, and its model is no solution", Edit::Clauses))
        }
        Err(error) => return Err(error),
    };
    let mut answer = to_answer(file, &verdict);

    if let Some(soft_clauses) = &file.header.soft
        && matches!(verdict, Verdict::Yes { .. })
    {
        let is_optimal = report.is_proved && file.header.complete && file.edit().is_none();
        answer.claim.optimal = Some(is_optimal);
        if is_optimal {
            if let Some(cost) = report.cost {
                check_cost(soft_clauses, &model, cost)?;
            }
            answer.claim.evidence = Some(Evidence::Solver);
            answer.claim.reason = Some(OPTIMUM_ON_TRUST.into());
        }
    }
    Ok(answer)
}

/// The answer that follows if the formula in `file` has no model.
pub(super) fn answer_to_refutation(file: &FormulaFile) -> Answer {
    let verdict = if file.cubes.is_some() {
        unknown("the cubes are refuted; join checks that they cover")
    } else if !file.header.complete {
        unknown("the solver refuted a narrowed formula, which leaves the puzzle open")
    } else if let Some(edit) = file.edit() {
        unknown(format!("{edit}, so refuting it leaves the puzzle open"))
    } else {
        Verdict::No {
            evidence: Evidence::Solver,
            reason: "the solver refuted a complete formula".into(),
        }
    };
    to_answer(file, &verdict)
}

/// A verdict, as an answer to the instance in `file`.
pub(super) fn to_answer(file: &FormulaFile, verdict: &Verdict) -> Answer {
    Subject::of(&file.header.instance).answer(verdict, file.header.lookahead)
}

pub(super) fn unknown(reason: impl Into<String>) -> Verdict {
    Verdict::Unknown {
        reason: reason.into(),
    }
}

/// Fails unless `model` satisfies every clause.
pub(super) fn check_model(formula: &Cnf, model: &Assignment) -> Result<()> {
    match formula.first_false_clause(model) {
        Some(index) => Err(Error::solver_failed(format!(
            "the model is false: it breaks clause {}",
            index + 1
        ))),
        None => Ok(()),
    }
}

/// Fails unless the weights of the soft clauses that `model` breaks sum to `claimed`.
fn check_cost(soft_clauses: &[Soft], model: &Assignment, claimed: u64) -> Result<()> {
    let mut cost: u128 = 0;
    for soft in soft_clauses {
        let is_satisfied = soft.clause.iter().any(|&literal| model.holds(literal));
        if !is_satisfied {
            cost += u128::from(soft.weight);
        }
    }

    if cost != u128::from(claimed) {
        return Err(Error::solver_failed(format!(
            "the optimum is said to cost {claimed}, but its model costs {cost}"
        )));
    }
    Ok(())
}

/// Reads the solution out of a model, and verifies it.
pub(super) fn decode_model(header: &Header, model: &Assignment) -> Result<Verdict> {
    let Some(map) = &header.map else {
        return Ok(unknown(
            "this formula can only refute, so a model shows nothing",
        ));
    };

    let puzzle = &header.instance.puzzle;
    let solution = tilesat_solve::decode(puzzle, map, model)?;

    // The answer to a game always says whether it is the shortest, which one model cannot show.
    let optimal = match puzzle {
        Puzzle::Game2048(_) => Some(false),
        Puzzle::Bananagrams(_) => None,
    };
    Ok(Verdict::Yes { solution, optimal })
}
