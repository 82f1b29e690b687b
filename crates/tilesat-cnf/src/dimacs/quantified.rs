//! QDIMACS: the prefix of a quantified formula, and what QBF solvers print.

use std::io::BufRead;

use super::lines::{Lines, ParseError, integer, quoted, tokens};
use crate::Lit;

/// Variables that one quantifier binds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Whether it is "for all", and not "there is".
    pub is_universal: bool,
    /// Positive literals.
    pub variables: Vec<Lit>,
}

impl Block {
    /// The prefix that binds so many variables in the order of their numbers. `universal` is sorted.
    pub fn in_order(variables: u32, universal: &[Lit]) -> Vec<Self> {
        let mut universal = universal.iter().copied().peekable();
        let mut blocks: Vec<Self> = Vec::new();

        for variable in (1..=variables).map(Lit::positive) {
            let is_universal = universal.next_if_eq(&variable).is_some();
            match blocks.last_mut() {
                Some(block) if block.is_universal == is_universal => block.variables.push(variable),
                _ => blocks.push(Self {
                    is_universal,
                    variables: vec![variable],
                }),
            }
        }
        blocks
    }

    /// What its line starts with.
    pub fn mark(&self) -> &'static [u8] {
        if self.is_universal { b"a " } else { b"e " }
    }
}

/// What a QBF solver says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QbfReport {
    /// The formula is true, and stays so with these literals of its outermost block. Solvers may give
    /// only some of those, or none.
    True(Vec<Lit>),
    /// It is false.
    False,
    /// The solver gave up.
    Unknown,
}

/// Reads a verdict as QDIMACS has it (`s cnf 1 …`, and `V` lines), or as a word such as `SAT`.
pub fn read_qbf_report(input: impl BufRead) -> Result<QbfReport, ParseError> {
    let mut lines = Lines::new(input);
    let mut verdict = None;
    let mut literals = Vec::new();

    while lines.advance()? {
        let words: Vec<&[u8]> = tokens(lines.text()).collect();

        if let [b"V" | b"v", numbers @ ..] = &words[..] {
            for &token in numbers {
                let number = integer(token).ok_or_else(|| {
                    lines.error(format!("expected a literal or 0, found {}", quoted(token)))
                })?;
                literals.extend(Lit::from_dimacs(number));
            }
        } else if let Some(said) = verdict_in(&words)
            && *verdict.get_or_insert(said.clone()) != said
        {
            return Err(lines.error("this verdict contradicts an earlier one"));
        }
    }

    match verdict {
        Some(QbfReport::True(_)) => Ok(QbfReport::True(literals)),
        Some(verdict) => Ok(verdict),
        None => Err(lines.error("it holds no verdict, such as a line \"s cnf 0\" or \"UNSAT\"")),
    }
}

fn verdict_in(words: &[&[u8]]) -> Option<QbfReport> {
    let word = match words {
        [b"s", b"cnf", number, ..] => return verdict_of_number(number),
        [word] | [b"s" | b"r", word] | [b"c", word @ (b"Satisfiable" | b"Unsatisfiable")] => word,
        _ => return None,
    };

    match &word.to_ascii_uppercase()[..] {
        b"SAT" | b"SATISFIABLE" | b"TRUE" => Some(QbfReport::True(Vec::new())),
        b"UNSAT" | b"UNSATISFIABLE" | b"FALSE" => Some(QbfReport::False),
        b"UNKNOWN" => Some(QbfReport::Unknown),
        _ => None,
    }
}

fn verdict_of_number(number: &[u8]) -> Option<QbfReport> {
    match number {
        b"1" => Some(QbfReport::True(Vec::new())),
        b"0" => Some(QbfReport::False),
        b"-1" => Some(QbfReport::Unknown),
        _ => None,
    }
}
