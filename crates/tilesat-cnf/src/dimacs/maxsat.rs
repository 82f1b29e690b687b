//! Reading what a MaxSAT solver prints. A model is a list of literals, or since 2020 a string of 0s and 1s.

use std::io::BufRead;

use super::{Claim, Lines, ParseError, integer, quoted, read_claim, tokens};

/// What a MaxSAT solver says. Nothing here has been checked against the formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    /// What it says of the hard clauses, with its last model.
    pub claim: Claim,
    /// Whether it says that no model costs less.
    pub is_proved: bool,
    /// The last cost that it gives.
    pub cost: Option<u64>,
}

impl From<Claim> for Optimum {
    fn from(claim: Claim) -> Self {
        Self {
            claim,
            is_proved: false,
            cost: None,
        }
    }
}

/// Reads the output of a solver that was given a formula of so many variables. Lines of its log are skipped.
pub fn read_optimum(input: impl BufRead, variables: u32) -> Result<Optimum, ParseError> {
    let (mut lines, mut status, mut cost) = (Lines::new(input), None::<Vec<u8>>, None);
    // The text of the last model, the line where it starts, and whether a cost has come since.
    let (mut model, mut model_line, mut is_stale) = (None::<Vec<u8>>, 0, false);
    while lines.advance()? {
        let first = tokens(lines.text()).next().unwrap_or_default();
        let rest = lines.text()[first.len()..].trim_ascii();
        match first {
            b"s" if status.as_deref().is_some_and(|earlier| {
                (earlier == b"UNSATISFIABLE") != (rest == b"UNSATISFIABLE")
            }) =>
            {
                return Err(lines.error("this verdict contradicts an earlier one"));
            }
            b"s" => status = Some(rest.to_vec()),
            b"o" => {
                let given = tokens(rest)
                    .next()
                    .and_then(integer)
                    .and_then(|cost| u64::try_from(cost).ok());
                cost =
                    Some(given.ok_or_else(|| lines.error(format!("{} is no cost", quoted(rest))))?);
                is_stale = true;
            }
            b"v" => {
                if std::mem::take(&mut is_stale) || model.is_none() {
                    (model, model_line) = (None, lines.number());
                }
                model.get_or_insert_default().extend([b" ", rest].concat());
            }
            _ => {}
        }
    }
    let is_proved = matches!(status.as_deref(), Some(b"OPTIMUM FOUND" | b"OPTIMUM"));
    let claim = match (status.as_deref(), model) {
        (Some(b"UNSATISFIABLE"), Some(_)) => {
            return Err(lines.error("the verdict is unsatisfiable, yet there is a model"));
        }
        (Some(b"UNSATISFIABLE"), None) => Claim::Unsatisfiable,
        // A solver that is stopped may leave its best model with no verdict.
        (_, Some(text)) => read_model(&text, variables).map_err(|error| match error {
            ParseError::Malformed { problem, .. } => ParseError::Malformed {
                line: model_line,
                problem,
            },
            other => other,
        })?,
        (Some(b"UNKNOWN"), None) => Claim::Unknown,
        (Some(_), None) => {
            return Err(lines.error("no model follows the verdict (RC2 prints one with -vv)"));
        }
        (None, None) => Claim::Silent,
    };
    Ok(Optimum {
        claim,
        is_proved,
        cost,
    })
}

fn read_model(text: &[u8], variables: u32) -> Result<Claim, ParseError> {
    // A list of literals that all look like bits would have to be 1, 10, 11 and so on, which no solver writes.
    let is_bits = text.iter().all(|byte| b"01 ".contains(byte))
        && !(variables <= 1 && tokens(text).count() > 1);
    let signed =
        |(variable, bit): (u64, &u8)| format!(" {}{variable}", if *bit == b'1' { "" } else { "-" });
    let literals = match is_bits {
        true => (1..)
            .zip(tokens(text).flatten())
            .map(signed)
            .collect::<String>()
            .into_bytes(),
        false => text.to_vec(),
    };
    read_claim(
        &[b"s SATISFIABLE\nv", &literals[..], b"\n"].concat()[..],
        variables,
    )
}
