//! Reading what a solver prints, in the competition's format and in those of MiniSat, Glucose and Z3.

use std::io::BufRead;

use super::{Lines, ParseError, integer, quoted, tokens};
use crate::{Assignment, Lit};

/// What a solver says. Nothing here has been checked against the formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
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
pub fn read_claim(input: impl BufRead, variables: u32) -> Result<Claim, ParseError> {
    let mut lines = Lines::new(input);
    let mut output = Output {
        variables,
        ..Output::default()
    };
    while lines.advance()? {
        output
            .take_line(lines.text(), lines.is_whole())
            .map_err(|why| lines.error(why))?;
        output.lines += 1;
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

#[derive(Default)]
struct Output {
    variables: u32,
    lines: u64,
    verdict: Option<Verdict>,
    model: Assignment,
    mentioned: Assignment,
    model_lines: u64,
    model_line_is_whole: bool,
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
            b"s" => self.take_verdict(
                Verdict::from_word(rest)
                    .ok_or_else(|| format!("{} is no verdict", quoted(text)))?,
            ),
            b"v" => self.take_model(rest, is_whole),
            // Z3 goes on to answer for the clauses that it could read.
            b"(error" => Err(format!("the solver reports {}", quoted(text))),
            _ if self.expects_bare_model()
                && tokens(text).all(|token| integer(token).is_some()) =>
            {
                self.starts_with_model |= self.lines == 0;
                self.take_model(text, is_whole)
            }
            _ => Verdict::from_word(text).map_or(Ok(()), |verdict| self.take_verdict(verdict)),
        }
    }

    fn expects_bare_model(&self) -> bool {
        !self.model_has_ended
            && (self.lines == 0
                || self.starts_with_model
                || self.verdict == Some(Verdict::Satisfiable))
    }

    fn take_verdict(&mut self, verdict: Verdict) -> Result<(), String> {
        match self.verdict.replace(verdict) {
            Some(earlier) if earlier != verdict => {
                Err("this verdict contradicts an earlier one".into())
            }
            _ => Ok(()),
        }
    }

    fn take_model(&mut self, text: &[u8], is_whole: bool) -> Result<(), String> {
        self.model_lines += 1;
        self.model_line_is_whole = is_whole;
        for token in tokens(text) {
            match integer(token)
                .ok_or_else(|| format!("expected a literal or 0, found {}", quoted(token)))?
            {
                _ if self.model_has_ended => {
                    return Err("the model goes on after its final 0".into());
                }
                0 => self.model_has_ended = true,
                number => self.take_literal(number)?,
            }
        }
        Ok(())
    }

    fn take_literal(&mut self, number: i64) -> Result<(), String> {
        let lit = Lit::from_dimacs(number)
            .filter(|lit| lit.variable() <= self.variables)
            .ok_or_else(|| {
                format!(
                    "the model has the literal {number}, but the formula has only {} variables",
                    self.variables
                )
            })?;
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

    fn finish(self) -> Result<Claim, String> {
        // Z3 prints one line with no final 0.
        let is_whole = self.model_has_ended || (self.model_lines == 1 && self.model_line_is_whole);
        match self.verdict.or(self.starts_with_model.then_some(Verdict::Satisfiable)) {
            Some(Verdict::Satisfiable) if is_whole || self.variables == 0 => Ok(Claim::Satisfiable(self.model)),
            Some(Verdict::Satisfiable) if self.model_lines == 0 => {
                Err("the verdict is satisfiable, but no model follows (MiniSat writes it to a second file)".into())
            }
            Some(Verdict::Satisfiable) => Err("the model is cut short: it has no final 0".into()),
            Some(Verdict::Unsatisfiable) if self.model_lines > 0 => {
                Err("the verdict is unsatisfiable, yet there is a model".into())
            }
            Some(Verdict::Unsatisfiable) => Ok(Claim::Unsatisfiable),
            Some(Verdict::Unknown) => Ok(Claim::Unknown),
            None if self.model_lines > 0 => Err("there is a model, but no \"s SATISFIABLE\" line".into()),
            None => Ok(Claim::Silent),
        }
    }
}
