//! Reading what a solver prints, in the competition's format and in those of MiniSat, Glucose and Z3.

use std::io::BufRead;

use super::{Lines, ParseError, integer, quoted, tokens};
use crate::{Assignment, Lit};

/// What a solver says. Nothing here has been checked against the formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolverReport {
    /// This is a model. Variables that the solver left out are false.
    Satisfiable(Assignment),
    /// There is no model.
    Unsatisfiable,
    /// The solver gave up.
    Unknown,
    /// The output holds no verdict.
    Silent,
}

/// Reads the output of a solver that was given a formula of so many variables. Lines of its log are skipped.
pub fn read_report(input: impl BufRead, variables: u32) -> Result<SolverReport, ParseError> {
    let mut lines = Lines::new(input);
    let mut output = Output {
        variables,
        ..Output::default()
    };
    while lines.advance()? {
        output
            .take_line(lines.text(), lines.is_whole())
            .map_err(|why| lines.error(why))?;
        output.lines_read += 1;
    }
    output.finish().map_err(|why| lines.error(why))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Verdict {
    fn from_word(word: &[u8]) -> Option<Self> {
        match word {
            b"SATISFIABLE" | b"SAT" | b"sat" => Some(Self::Satisfiable),
            b"UNSATISFIABLE" | b"UNSAT" | b"unsat" => Some(Self::Unsatisfiable),
            b"UNKNOWN" | b"unknown" | b"INDETERMINATE" | b"INDET" | b"timeout" => {
                Some(Self::Unknown)
            }
            _ => None,
        }
    }
}

/// What the solver has printed so far.
#[derive(Default)]
struct Output {
    variables: u32,
    lines_read: u64,
    verdict: Option<Verdict>,
    model: Assignment,
    /// True of each variable that the model has given a value.
    mentioned: Assignment,
    model_lines: u64,
    /// The last line of the model has its line break.
    model_line_is_whole: bool,
    /// The model's final 0 has come.
    model_has_ended: bool,
    /// Glucose's result file is the literals alone.
    starts_with_model: bool,
}

impl Output {
    fn take_line(&mut self, text: &[u8], is_whole: bool) -> Result<(), String> {
        let first = tokens(text).next().unwrap_or_default();
        let rest = text[first.len()..].trim_ascii();
        match first {
            // CaDiCaL's only word on giving up.
            b"c" if rest == b"UNKNOWN" && self.verdict.is_none() => {
                self.take_verdict(Verdict::Unknown)
            }
            b"s" => match Verdict::from_word(rest) {
                Some(verdict) => self.take_verdict(verdict),
                None => Err(format!("{} is no verdict", quoted(text))),
            },
            b"v" => self.take_model(rest, is_whole),
            // Z3 goes on to answer for the clauses that it could read.
            b"(error" => Err(format!("the solver reports {}", quoted(text))),
            _ => self.take_unmarked_line(text, is_whole),
        }
    }

    /// A line with no `s` or `v` in front is a bare model, a bare verdict, or part of the log.
    fn take_unmarked_line(&mut self, text: &[u8], is_whole: bool) -> Result<(), String> {
        if self.expects_bare_model() && tokens(text).all(|token| integer(token).is_some()) {
            if self.lines_read == 0 {
                self.starts_with_model = true;
            }
            self.take_model(text, is_whole)?;
        } else if let Some(verdict) = Verdict::from_word(text) {
            self.take_verdict(verdict)?;
        }
        Ok(())
    }

    fn expects_bare_model(&self) -> bool {
        let may_have_model = self.lines_read == 0
            || self.starts_with_model
            || self.verdict == Some(Verdict::Satisfiable);
        may_have_model && !self.model_has_ended
    }

    fn take_verdict(&mut self, verdict: Verdict) -> Result<(), String> {
        if self.verdict.is_some_and(|earlier| earlier != verdict) {
            return Err("this verdict contradicts an earlier one".into());
        }
        self.verdict = Some(verdict);
        Ok(())
    }

    fn take_model(&mut self, text: &[u8], is_whole: bool) -> Result<(), String> {
        self.model_lines += 1;
        self.model_line_is_whole = is_whole;
        for token in tokens(text) {
            let Some(number) = integer(token) else {
                return Err(format!("expected a literal or 0, found {}", quoted(token)));
            };
            if self.model_has_ended {
                return Err("the model goes on after its final 0".into());
            }

            if number == 0 {
                self.model_has_ended = true;
            } else {
                self.take_literal(number)?;
            }
        }
        Ok(())
    }

    fn take_literal(&mut self, number: i64) -> Result<(), String> {
        let variables = self.variables;
        let Some(lit) = Lit::from_dimacs(number).filter(|lit| lit.variable() <= variables) else {
            return Err(format!(
                "the model has the literal {number}, but the formula has only {variables} variables"
            ));
        };

        let variable = Lit::positive(lit.variable());
        if self.mentioned.holds(variable) && !self.model.holds(lit) {
            return Err(format!(
                "the model makes variable {} both true and false",
                lit.variable()
            ));
        }
        self.mentioned.set(variable);
        self.model.set(lit);
        Ok(())
    }

    fn finish(mut self) -> Result<SolverReport, String> {
        if self.verdict.is_none() && self.starts_with_model {
            self.verdict = Some(Verdict::Satisfiable);
        }

        let has_model = self.model_lines > 0;
        match self.verdict {
            Some(Verdict::Satisfiable) => self.into_whole_model().map(SolverReport::Satisfiable),
            Some(Verdict::Unsatisfiable) if has_model => {
                Err("the verdict is unsatisfiable, yet there is a model".into())
            }
            Some(Verdict::Unsatisfiable) => Ok(SolverReport::Unsatisfiable),
            Some(Verdict::Unknown) => Ok(SolverReport::Unknown),
            None if has_model => Err("there is a model, but no \"s SATISFIABLE\" line".into()),
            None => Ok(SolverReport::Silent),
        }
    }

    fn into_whole_model(self) -> Result<Assignment, String> {
        // Z3 prints one line with no final 0.
        let is_one_whole_line = self.model_lines == 1 && self.model_line_is_whole;
        if self.model_has_ended || is_one_whole_line || self.variables == 0 {
            return Ok(self.model);
        }

        let problem = if self.model_lines == 0 {
            "the verdict is satisfiable, but no model follows (MiniSat writes it to a second file)"
        } else {
            "the model is cut short: it has no final 0"
        };
        Err(problem.into())
    }
}
