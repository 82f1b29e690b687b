//! Reading formulas.

use std::io::BufRead;
use std::ops::ControlFlow;

use super::{Block, Lines, ParseError, integer, quoted, tokens};
use crate::{Cnf, Lit, Sink, Size, Soft};

/// The most variables that a file may have.
pub const MAX_VARIABLES: u32 = 1 << 28;

/// All that a DIMACS, iCNF, WCNF or QDIMACS file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The comments above the `p` line, each with its line number and without its `c`.
    pub comments: Vec<(u64, String)>,
    /// The clauses.
    pub formula: Cnf,
    /// The cubes, if the file is iCNF.
    pub cubes: Option<Vec<Vec<Lit>>>,
    /// The soft clauses, if it is WCNF.
    pub soft: Option<Vec<Soft>>,
    /// The prefix, if it is QDIMACS.
    pub blocks: Vec<Block>,
    /// The variables of its `c p show` lines.
    pub projection: Vec<Lit>,
}

/// Reads a DIMACS formula, whose `p cnf` line must be exact in clauses and high enough in variables.
///
/// Clauses may span lines or share them, and the last need not end in 0. A line `%`, as in SATLIB's files, ends the
/// formula.
pub fn read(input: impl BufRead) -> Result<Cnf, ParseError> {
    Ok(parse(Lines::new(input), Counts::Binding)?.formula)
}

/// As [`read`], but a lone 0 after all the clauses that the `p` line counts is no clause. Some SATLIB files end so.
///
/// Proof checkers refuse such a file, so this is not for the formula of a proof.
pub fn read_satlib(input: impl BufRead) -> Result<Cnf, ParseError> {
    Ok(parse(Lines::new(input), Counts::BindingButForLoneZeros)?.formula)
}

/// Reads a DIMACS, iCNF or WCNF file with its leading comments. People edit such files, so the counts of the `p` line bind
/// nothing, and only the final 0 shows that the last clause is whole.
pub fn read_document(input: impl BufRead) -> Result<Document, ParseError> {
    parse(Lines::new(input), Counts::Advisory)
}

/// What the counts of the `p` line mean. Only DIMACS has such counts, so only it can be read with binding ones.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    Binding,
    BindingButForLoneZeros,
    Advisory,
}

fn parse(mut lines: Lines<impl BufRead>, counts: Counts) -> Result<Document, ParseError> {
    let comments = leading_comments(&mut lines)?;
    let mut document = Document::default();
    for (_, comment) in &comments {
        document.projection.extend(shown(comment.as_bytes()));
    }
    document.comments = comments;

    let mut declared = None;
    if counts == Counts::Advisory && tokens(lines.text()).eq([&b"p"[..], b"inccnf"]) {
        document.cubes = Some(Vec::new());
    } else if counts == Counts::Advisory && tokens(lines.text()).next() == Some(b"h") {
        document.soft = Some(Vec::new());
    } else {
        let size = problem_line(lines.text()).map_err(|why| lines.error(why))?;
        document.formula = Cnf::with_variables(size.variables);
        if counts != Counts::Advisory {
            declared = Some(size);
        }
    }

    let is_wcnf = document.soft.is_some();
    let mut body = Body {
        declared,
        skips_lone_zeros: counts == Counts::BindingButForLoneZeros,
        document,
        open: Vec::new(),
        kind: None,
    };

    // WCNF has no p line, so its first clause has been read already.
    let mut has_line = is_wcnf || lines.advance()?;
    while has_line {
        let step = body.take_line(lines.text());
        if step.map_err(|why| lines.error(why))?.is_break() {
            break;
        }
        has_line = lines.advance()?;
    }

    body.finish().map_err(|why| lines.error(why))?;
    Ok(body.document)
}

/// Whether a token is SATLIB's `%`, or the Ctrl-Z with which DOS ends a file.
fn ends_formula(token: &[u8]) -> bool {
    matches!(token, [b'%', ..] | [0x1A])
}

/// The variables of a comment, if it is a `p show` line.
fn shown(comment: &[u8]) -> impl Iterator<Item = Lit> {
    let numbers = comment
        .trim_ascii()
        .strip_prefix(b"p show ")
        .into_iter()
        .flat_map(tokens);
    numbers.filter_map(integer).filter_map(Lit::from_dimacs)
}

fn leading_comments(lines: &mut Lines<impl BufRead>) -> Result<Vec<(u64, String)>, ParseError> {
    let mut comments = Vec::new();
    while lines.advance()? {
        let [b'c', comment @ ..] = lines.text() else {
            return Ok(comments);
        };
        comments.push((
            lines.number(),
            String::from_utf8_lossy(comment.trim_ascii()).into_owned(),
        ));
    }
    Err(lines.error("the file ends before its \"p cnf VARIABLES CLAUSES\" line"))
}

fn problem_line(text: &[u8]) -> Result<Size, String> {
    let unexpected = || {
        format!(
            "expected \"p cnf VARIABLES CLAUSES\", found {}",
            quoted(text)
        )
    };
    let [b"p", b"cnf", variables, clauses] = tokens(text).take(5).collect::<Vec<_>>()[..] else {
        return Err(unexpected());
    };
    let count = |token| {
        integer(token)
            .and_then(|count| u64::try_from(count).ok())
            .ok_or_else(unexpected)
    };
    match count(variables)? {
        variables if variables > MAX_VARIABLES.into() => Err(format!(
            "{variables} variables are more than the limit of {MAX_VARIABLES}"
        )),
        variables => Ok(Size {
            variables: variables as u32,
            clauses: count(clauses)?,
        }),
    }
}

/// What follows the `p` line.
struct Body {
    /// The counts that must hold, if any.
    declared: Option<Size>,
    /// Whether a 0 with no literals is skipped once every counted clause has been read.
    skips_lone_zeros: bool,
    document: Document,
    /// The literals since the last 0.
    open: Vec<Lit>,
    /// What the open literals are, if a first token has said.
    kind: Option<Kind>,
}

#[derive(Clone, Copy)]
enum Kind {
    Hard,
    Soft(u64),
    Cube,
    Block { is_universal: bool },
}

impl Kind {
    /// What the first token of a WCNF clause says.
    fn of_weighted_clause(token: &[u8]) -> Result<Self, String> {
        if token == b"h" {
            return Ok(Self::Hard);
        }
        match str::from_utf8(token).map(str::parse) {
            Ok(Ok(weight)) => Ok(Self::Soft(weight)),
            _ => Err(format!("expected h or a weight, found {}", quoted(token))),
        }
    }
}

impl Body {
    /// Whether all the clauses that the `p` line counts have been read.
    fn has_every_clause(&self) -> bool {
        let found = self.document.formula.size().clauses;
        self.declared.is_some_and(|size| size.clauses == found)
    }

    /// Reads a line, and breaks if it ends the formula.
    fn take_line(&mut self, line: &[u8]) -> Result<ControlFlow<()>, String> {
        if let [b'c', comment @ ..] = line {
            self.document.projection.extend(shown(comment));
            return Ok(ControlFlow::Continue(()));
        }

        for (index, token) in tokens(line).enumerate() {
            // Within a line, `%` may start a remark, so it ends the formula only where no clause can be lost.
            if ends_formula(token) && (index == 0 || self.has_every_clause()) {
                return Ok(ControlFlow::Break(()));
            }
            self.take(token)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn take(&mut self, token: &[u8]) -> Result<(), String> {
        let is_first = self.open.is_empty() && self.kind.is_none();
        if is_first && self.document.soft.is_some() {
            self.kind = Some(Kind::of_weighted_clause(token)?);
            return Ok(());
        }

        match integer(token) {
            Some(0) => self.close(),
            Some(number) => self.literal(number),
            None if is_first && token == b"a" && self.document.cubes.is_some() => {
                self.kind = Some(Kind::Cube);
                Ok(())
            }
            None if is_first && matches!(token, b"a" | b"e") && self.declared.is_none() => {
                let is_universal = token == b"a";
                self.kind = Some(Kind::Block { is_universal });
                Ok(())
            }
            None => Err(format!("expected a literal or 0, found {}", quoted(token))),
        }
    }

    fn literal(&mut self, number: i64) -> Result<(), String> {
        let highest = self.declared.map_or(MAX_VARIABLES, |size| size.variables);
        let lit = Lit::from_dimacs(number).filter(|lit| lit.variable() <= highest);
        let bound = if self.declared.is_some() {
            "of the p line"
        } else {
            "that a file may have"
        };
        let lit = lit.ok_or_else(|| {
            format!("the literal {number} is beyond the {highest} variables {bound}")
        })?;
        self.document.formula.reserve_variables(lit.variable());
        self.open.push(lit);
        Ok(())
    }

    fn close(&mut self) -> Result<(), String> {
        let Document {
            formula,
            cubes,
            soft,
            blocks,
            ..
        } = &mut self.document;
        match (self.kind.take(), self.declared) {
            (Some(Kind::Cube), _) => cubes.get_or_insert_default().push(self.open.clone()),
            (Some(Kind::Block { is_universal }), _) => blocks.push(Block {
                is_universal,
                variables: self.open.clone(),
            }),
            (Some(Kind::Soft(weight)), _) => soft.get_or_insert_default().push(Soft {
                weight,
                clause: self.open.clone(),
            }),
            (_, Some(size)) if size.clauses == formula.size().clauses => {
                if !self.skips_lone_zeros || !self.open.is_empty() {
                    return Err(format!(
                        "there are more clauses than the {} of the p line",
                        size.clauses
                    ));
                }
            }
            _ => formula.push_clause(&self.open),
        }
        self.open.clear();
        Ok(())
    }

    fn finish(&mut self) -> Result<(), String> {
        // The `p` line shows that a last clause without its 0 is the last.
        let with_open_clause = self.document.formula.size().clauses + 1;
        let is_last = self
            .declared
            .is_some_and(|size| size.clauses == with_open_clause);
        if !self.open.is_empty() && is_last {
            self.close()?;
        }

        let found = self.document.formula.size().clauses;
        match self.declared {
            _ if self.kind.is_some() || !self.open.is_empty() => {
                Err("the last clause is not ended by 0".into())
            }
            Some(Size { clauses, .. }) if clauses != found => Err(format!(
                "the file ends after {found} clauses, but the p line promises {clauses}"
            )),
            _ => Ok(()),
        }
    }
}
