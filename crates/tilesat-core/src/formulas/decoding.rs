//! From what a solver says about a formula to an answer about its puzzle.

use std::io::{self, BufRead};

use tilesat_cnf::dimacs::{Optimum, SolverReport, read_optimum, read_report};
use tilesat_cnf::{Assignment, Cnf, Soft};
use tilesat_model::{Evidence, Puzzle};
use tilesat_proof::export::{Edit, FormulaFile, Header, parse_named};
use tilesat_solve::Verdict;

use crate::answer::Subject;
use crate::{Answer, Error, Instance, Result};

const ON_TRUST: &str = "it is optimal on the MaxSAT solver's word, which was not checked";

/// An output that cannot be read is bad input. One that is read and wrong is the solver's failure.
pub(super) fn read_output(
    formula: &Cnf,
    is_maxsat: bool,
    name: &str,
    output: io::Result<impl BufRead>,
) -> Result<Optimum> {
    let (mut is_open, variables) = (false, formula.size().variables);
    let said = parse_named(name, output, |input| {
        is_open = input.fill_buf().is_ok();
        if is_maxsat {
            read_optimum(input, variables)
        } else {
            read_report(input, variables).map(Optimum::from)
        }
    });
    said.map_err(|error| {
        if is_open {
            Error::solver_failed(error)
        } else {
            error.into()
        }
    })
}

pub(super) fn conclude(
    file: &FormulaFile,
    Optimum {
        claim,
        is_proved,
        cost,
    }: Optimum,
) -> Result<Answer> {
    let model = match claim {
        SolverReport::Satisfiable(model) => model,
        SolverReport::Unsatisfiable => return Ok(refuted(file)),
        SolverReport::Unknown => return Ok(answer(file, &unknown("the solver gave up"))),
        SolverReport::Silent => {
            return Err(Error::solver_failed(
                "it holds no verdict, such as a line \"s UNSATISFIABLE\"",
            ));
        }
    };
    check_model(&file.formula, &model)?;
    let verdict = decode_model(&file.header, &model).or_else(|error| match file.edit() {
        Some(edit @ Edit::Clauses) => Ok(unknown(&format!("{edit}, and its model is no solution"))),
        _ => Err(error),
    })?;
    let mut answer = answer(file, &verdict);
    if let (Some(soft), Verdict::Yes { .. }) = (&file.header.soft, verdict) {
        let is_optimal = is_proved && file.header.complete && file.edit().is_none();
        cost.filter(|_| is_optimal)
            .map_or(Ok(()), |cost| check_cost(soft, &model, cost))?;
        answer.claim.optimal = Some(is_optimal);
        answer.claim.evidence = is_optimal.then_some(Evidence::Solver);
        answer.claim.reason = is_optimal.then(|| ON_TRUST.into());
    }
    Ok(answer)
}

pub(super) fn refuted(file: &FormulaFile) -> Answer {
    let verdict = if file.cubes.is_some() {
        unknown("the cubes are refuted; join checks that they cover")
    } else if !file.header.complete {
        unknown("the solver refuted a narrowed formula, which leaves the puzzle open")
    } else if let Some(edit) = file.edit() {
        unknown(&format!("{edit}, so refuting it leaves the puzzle open"))
    } else {
        Verdict::No {
            evidence: Evidence::Solver,
            reason: "the solver refuted a complete formula".into(),
        }
    };
    answer(file, &verdict)
}

pub(super) fn answer(file: &FormulaFile, verdict: &Verdict) -> Answer {
    Subject::of(&file.header.instance).answer(verdict, file.header.lookahead)
}

fn unknown(reason: &str) -> Verdict {
    Verdict::Unknown {
        reason: reason.into(),
    }
}

pub(super) fn check_model(formula: &Cnf, model: &Assignment) -> Result<()> {
    match formula.first_false_clause(model) {
        Some(index) => Err(Error::solver_failed(format!(
            "the model is false: it breaks clause {}",
            index + 1
        ))),
        None => Ok(()),
    }
}

fn check_cost(soft: &[Soft], model: &Assignment, claimed: u64) -> Result<()> {
    let broken = soft
        .iter()
        .filter(|soft| !soft.clause.iter().any(|&lit| model.holds(lit)));
    match broken.map(|soft| u128::from(soft.weight)).sum::<u128>() {
        cost if cost == u128::from(claimed) => Ok(()),
        cost => Err(Error::solver_failed(format!(
            "the optimum is said to cost {claimed}, but its model costs {cost}"
        ))),
    }
}

pub(super) fn decode_model(header: &Header, model: &Assignment) -> Result<Verdict> {
    let Header {
        instance: Instance { puzzle, .. },
        map,
        ..
    } = header;
    let Some(map) = map else {
        return Ok(unknown(
            "this formula can only refute, so a model shows nothing",
        ));
    };
    let optimal = matches!(puzzle, Puzzle::Game2048(_)).then_some(false);
    Ok(Verdict::Yes {
        solution: tilesat_solve::decode(puzzle, map, model)?,
        optimal,
    })
}
