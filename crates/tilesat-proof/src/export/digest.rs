//! Telling whether two formulas have the same clauses, with neither in memory.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Lit, Sink, Size, Stoppable};
use tilesat_encode::{Encoded, Recipe};
use tilesat_model::{BLANK, Hand, Puzzle};
use tilesat_runtime::{Failure, IsStopped};

/// Hashing is several times faster in pieces as large as this.
const PENDING_BYTES: usize = 1 << 14;
/// As in DIMACS, this follows the literals of a clause.
const END_OF_CLAUSE: i32 = 0;

/// A sink that keeps only the size of a formula and the SHA-256 of its clauses.
///
/// Each clause counts as the set of its literals, and a tautology not at all: files of one version
/// of an encoding may differ in these.
#[derive(Clone, Default)]
pub struct ClauseDigest {
    size: Size,
    hash: Sha256,
    /// What has yet to be hashed.
    pending: Vec<u8>,
    /// A buffer for the clause at hand.
    sorted: Vec<Lit>,
}

impl ClauseDigest {
    /// The digest of a formula in memory.
    pub fn of(formula: &Cnf) -> Self {
        let mut digest = Self::default();
        digest.size.variables = formula.size().variables;
        for clause in formula.clauses() {
            digest.push_clause(clause);
        }
        digest
    }

    /// The digest of the formula that `recipe` names.
    pub fn build(
        puzzle: &Puzzle,
        recipe: &Recipe,
        is_stopped: IsStopped,
    ) -> Result<(Self, Encoded), Failure> {
        let mut digest = Self::default();
        let mut sink = Stoppable {
            sink: &mut digest,
            is_stopped,
        };
        let encoded = tilesat_encode::encode(puzzle, recipe, &mut sink)?;
        Ok((digest, encoded))
    }

    /// What the encoder says of the formula that `recipe` names, if this is its digest.
    pub fn matches(
        &self,
        puzzle: &Puzzle,
        recipe: &Recipe,
        is_stopped: IsStopped,
    ) -> Result<Option<Encoded>, Failure> {
        let compare = |puzzle: &Puzzle| -> Result<Option<Encoded>, Failure> {
            let (built, encoded) = Self::build(puzzle, recipe, is_stopped)?;
            Ok((built.sha256() == self.sha256()).then_some(encoded))
        };

        if let Some(encoded) = compare(puzzle)? {
            return Ok(Some(encoded));
        }
        if let Puzzle::Bananagrams(hand) = puzzle
            && let Some(hand) = unfolded(hand)
        {
            return compare(&Puzzle::Bananagrams(hand));
        }
        Ok(None)
    }

    /// The size of the formula.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The hash, in hexadecimal.
    pub fn sha256(&self) -> String {
        let mut hash = self.hash.clone();
        hash.update(&self.pending);
        format!("{:x}", hash.finalize())
    }
}

/// Stored formulas may number the tiles as they were written, where that asks the same question:
/// tiles on the table tell a capital from its small letter, or from a blank that stands for it, and
/// nothing else does.
fn unfolded(hand: &Hand) -> Option<Hand> {
    let kinds = |tiles: &[String]| BTreeSet::from_iter(tiles).len();
    let is_one_to_one = kinds(&hand.tiles) == kinds(&hand.written_tiles)
        && hand.tiles.iter().all(|tile| tile != BLANK);
    let [fixed, previous] =
        [&hand.fixed, &hand.previous].map(|grid| grid.clone().map(|grid| hand.as_written(grid).0));
    (hand.tiles[..] != hand.written_tiles[..] && (is_one_to_one || !hand.has_frame())).then(|| {
        Hand {
            tiles: hand.written_tiles.to_vec(),
            fixed,
            previous,
            ..hand.clone()
        }
    })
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
        let is_tautology = self.sorted.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology {
            return;
        }

        for lit in &self.sorted {
            self.pending.extend(lit.to_dimacs().to_le_bytes());
        }
        self.pending.extend(END_OF_CLAUSE.to_le_bytes());
        if self.pending.len() >= PENDING_BYTES {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
    }
}
