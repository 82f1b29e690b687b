//! Telling whether two formulas have the same clauses, with neither in memory.

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Lit, Sink, Size};
use tilesat_encode::{EncodeError, Encoded, Recipe};
use tilesat_model::Puzzle;

use crate::{IsStopped, Stoppable};

const PENDING_BYTES: usize = 1 << 14;

/// A sink that keeps only the size of a formula and the SHA-256 of its clauses.
///
/// Each clause counts as the set of its literals, and a tautology not at all: files of one version of an encoding may
/// differ in these.
#[derive(Clone, Default)]
pub struct ClauseDigest {
    size: Size,
    hash: Sha256,
    /// Hashing is several times faster in large pieces.
    pending: Vec<u8>,
    sorted: Vec<Lit>,
}

impl ClauseDigest {
    /// The digest of a formula in memory.
    pub fn of(formula: &Cnf) -> Self {
        let mut digest = Self { size: Size { clauses: 0, ..formula.size() }, ..Self::default() };
        formula.clauses().for_each(|clause| digest.push_clause(clause));
        digest
    }

    /// The digest of the formula that `recipe` names.
    pub fn build(puzzle: &Puzzle, recipe: &Recipe, is_stopped: IsStopped) -> Result<(Self, Encoded), EncodeError> {
        let mut digest = Self::default();
        let encoded = tilesat_encode::encode(puzzle, recipe, &mut Stoppable { sink: &mut digest, is_stopped })?;
        Ok((digest, encoded))
    }

    /// The size of the formula.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The hash, in hexadecimal.
    pub fn sha256(&self) -> String {
        format!("{:x}", self.hash.clone().chain_update(&self.pending).finalize())
    }
}

impl Sink for ClauseDigest {
    fn fresh(&mut self) -> Lit {
        self.size.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.size.push_clause(clause);
        clause.clone_into(&mut self.sorted);
        self.sorted.sort_unstable_by_key(|lit| lit.variable());
        self.sorted.dedup();
        if self.sorted.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        self.sorted.iter().for_each(|lit| self.pending.extend(lit.to_dimacs().to_le_bytes()));
        self.pending.extend([0; 4]);
        if self.pending.len() >= PENDING_BYTES {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
    }
}
