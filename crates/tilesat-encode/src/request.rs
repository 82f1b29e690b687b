//! What a user asks of an exported formula.

use itertools::Itertools;
use tilesat_model::Puzzle;
use tilesat_runtime::Failure;

use crate::catalogue::{
    ENCODINGS, Encoding, LINES, NAMED_CELLS, NAMED_LINES, NAMED_MOVES, QUANTIFIED, Strength,
};

/// Which formula of a puzzle to export. By default, one whose models are solutions and that is
/// complete if that is practical.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// UNSAT must mean `no`.
    pub complete: bool,
    /// Variables must have names, and no solution may be left out.
    pub faithful: bool,
    /// The objective is to become soft clauses.
    pub weighted: bool,
    /// The formula is to be a QBF.
    pub quantified: bool,
    /// The name of an encoding, with or without its first part.
    pub encoding: Option<String>,
    /// Native search may have no part in it.
    pub pure: bool,
    /// Varies a narrowed formula.
    pub seed: u64,
}

impl Request {
    /// The encoding, if the request leaves no choice.
    pub fn encoding_for(&self, puzzle: &Puzzle) -> Result<Option<Encoding>, Failure> {
        let (prefix, named) = match puzzle {
            Puzzle::Bananagrams(_) => ("bananagrams-", NAMED_CELLS),
            Puzzle::Game2048(_) => ("2048-", NAMED_MOVES),
        };
        let needs_names = self.faithful || self.weighted;
        if self.quantified {
            return self.quantified_encoding(puzzle).map(Some);
        }
        let Some(name) = &self.encoding else {
            return Ok(needs_names.then_some(named));
        };

        let refusal = |reason: &str| Failure::Unsuitable(format!("{name:?} {reason}"));
        let mut encoding = find_encoding(prefix, name).map_err(|reason| refusal(&reason))?;
        if encoding == QUANTIFIED {
            return Err(refusal(
                "is for QBF solvers; encode --format qdimacs writes it",
            ));
        }
        if needs_names && encoding == LINES {
            encoding = NAMED_LINES;
        }

        if needs_names && encoding != named && encoding != NAMED_LINES {
            let or_lines = if named == NAMED_CELLS {
                " or lines"
            } else {
                ""
            };
            return Err(refusal(&format!(
                "has no names or soft clauses; --faithful and --format wcnf use {}{or_lines}",
                named.name
            )));
        }
        if self.pure && encoding.looks_ahead {
            return Err(refusal("needs look-ahead, which --pure forbids"));
        }
        if self.complete && encoding.strength == Strength::Narrowed {
            return Err(refusal("is never complete"));
        }
        Ok(Some(encoding))
    }

    fn quantified_encoding(&self, puzzle: &Puzzle) -> Result<Encoding, Failure> {
        let is_another = |name: &String| find_encoding("2048-", name) != Ok(QUANTIFIED);

        let refusal = if let Puzzle::Bananagrams(_) = puzzle {
            "QDIMACS is for 2048 under \"worst\" spawns"
        } else if self.faithful || self.weighted || self.encoding.as_ref().is_some_and(is_another) {
            "QDIMACS has one encoding, 2048-quantified, with no names and no soft clauses"
        } else {
            return Ok(QUANTIFIED);
        };
        Err(Failure::Unsuitable(refusal.into()))
    }
}

/// The encoding that is called `name`, with or without its puzzle's `prefix`.
fn find_encoding(prefix: &str, name: &str) -> Result<Encoding, String> {
    let name = name.to_lowercase().replace('_', "-");
    let short_name = name.strip_prefix(prefix).unwrap_or(&name);
    let full_name = format!("{prefix}{short_name}");
    if let Some(&encoding) = ENCODINGS.iter().find(|encoding| encoding.name == full_name) {
        return Ok(encoding);
    }

    let names = ENCODINGS.iter().map(|encoding| encoding.name);
    let listed = names.filter(|name| name.starts_with(prefix)).join(", ");
    Err(format!("is no encoding of this puzzle; they are {listed}"))
}
