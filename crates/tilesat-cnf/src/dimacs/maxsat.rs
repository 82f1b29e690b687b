//! Reading what a MaxSAT solver prints. A model is a list of literals, or since 2020 a string of 0s and 1s.

use std::io::BufRead;

use super::{Lines, ParseError, SolverReport, integer, quoted, read_report, tokens};

const UNSATISFIABLE: &[u8] = b"UNSATISFIABLE";

/// What a MaxSAT solver says. Nothing here has been checked against the formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    /// What it says of the hard clauses, with its last model.
    pub claim: SolverReport,
    /// Whether it says that no model costs less.
    pub is_proved: bool,
    /// The last cost that it gives.
    pub cost: Option<u64>,
}

impl From<SolverReport> for Optimum {
    fn from(claim: SolverReport) -> Self {
        Self {
            claim,
            is_proved: false,
            cost: None,
        }
    }
}

/// Reads the output of a solver that was given a formula of so many variables. Lines of its log are skipped.
pub fn read_optimum(input: impl BufRead, variables: u32) -> Result<Optimum, ParseError> {
    let mut lines = Lines::new(input);
    let mut output = Output::default();
    while lines.advance()? {
        output
            .take_line(lines.text(), lines.number())
            .map_err(|why| lines.error(why))?;
    }

    let status = output.status.as_deref();
    let claim = match (status, &output.model) {
        (Some(UNSATISFIABLE), Some(_)) => {
            return Err(lines.error("the verdict is unsatisfiable, yet there is a model"));
        }
        (Some(UNSATISFIABLE), None) => SolverReport::Unsatisfiable,
        // A solver that is stopped may leave its best model with no verdict.
        (_, Some(model)) => model.parse(variables)?,
        (Some(b"UNKNOWN"), None) => SolverReport::Unknown,
        (Some(_), None) => {
            return Err(lines.error("no model follows the verdict (RC2 prints one with -vv)"));
        }
        (None, None) => SolverReport::Silent,
    };
    Ok(Optimum {
        claim,
        is_proved: matches!(status, Some(b"OPTIMUM FOUND" | b"OPTIMUM")),
        cost: output.cost,
    })
}

/// What the solver has printed so far.
#[derive(Default)]
struct Output {
    /// What follows the `s` of the last status line.
    status: Option<Vec<u8>>,
    cost: Option<u64>,
    model: Option<ModelText>,
    /// A cost has come since the last `v` line, so the next one starts a new model.
    model_has_ended: bool,
}

impl Output {
    fn take_line(&mut self, text: &[u8], line: u64) -> Result<(), String> {
        let first = tokens(text).next().unwrap_or_default();
        let rest = text[first.len()..].trim_ascii();
        match first {
            b"s" => self.take_status(rest)?,
            b"o" => self.take_cost(rest)?,
            b"v" => self.take_model(rest, line),
            _ => {}
        }
        Ok(())
    }

    fn take_status(&mut self, status: &[u8]) -> Result<(), String> {
        if let Some(earlier) = &self.status
            && (earlier == UNSATISFIABLE) != (status == UNSATISFIABLE)
        {
            return Err("this verdict contradicts an earlier one".into());
        }
        self.status = Some(status.to_vec());
        Ok(())
    }

    fn take_cost(&mut self, text: &[u8]) -> Result<(), String> {
        let number = tokens(text).next().and_then(integer);
        let Some(cost) = number.and_then(|number| u64::try_from(number).ok()) else {
            return Err(format!("{} is no cost", quoted(text)));
        };
        self.cost = Some(cost);
        self.model_has_ended = true;
        Ok(())
    }

    fn take_model(&mut self, text: &[u8], line: u64) {
        if self.model_has_ended {
            self.model = None;
            self.model_has_ended = false;
        }
        let model = self.model.get_or_insert(ModelText {
            first_line: line,
            text: Vec::new(),
        });
        model.text.push(b' ');
        model.text.extend(text);
    }
}

/// The `v` lines of one model, joined and without their `v`s.
struct ModelText {
    first_line: u64,
    text: Vec<u8>,
}

impl ModelText {
    /// Rewrites the model as a SAT solver's output, and reads that.
    fn parse(&self, variables: u32) -> Result<SolverReport, ParseError> {
        let mut output = b"s SATISFIABLE\nv".to_vec();
        if self.is_bit_string(variables) {
            for (variable, &bit) in (1u64..).zip(tokens(&self.text).flatten()) {
                let sign = if bit == b'1' { "" } else { "-" };
                output.extend(format!(" {sign}{variable}").bytes());
            }
        } else {
            output.extend(&self.text);
        }
        output.push(b'\n');

        let mut claim = read_report(&output[..], variables);
        if let Err(ParseError::Malformed { line, .. }) = &mut claim {
            *line = self.first_line;
        }
        claim
    }

    /// A list of literals that all look like bits would have to be 1, 10, 11 and so on, which no solver writes. The
    /// exception is `1 0`, for one variable.
    fn is_bit_string(&self, variables: u32) -> bool {
        let has_only_bits = self.text.iter().all(|byte| b"01 ".contains(byte));
        let is_list_of_one_literal = variables <= 1 && tokens(&self.text).count() > 1;
        has_only_bits && !is_list_of_one_literal
    }
}
