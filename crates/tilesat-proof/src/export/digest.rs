//! Telling whether two formulas have the same clauses, with neither in memory.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Lit, Sink, Size, Stoppable};
use tilesat_encode::{Encoded, Recipe};
use tilesat_model::{BLANK, Hand, Puzzle};
use tilesat_runtime::{Failure, IsStopped};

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
        let mut digest = Self {
            size: Size {
                clauses: 0,
                ..formula.size()
            },
            ..Self::default()
        };
        formula
            .clauses()
            .for_each(|clause| digest.push_clause(clause));
        digest
    }

    /// The digest of the formula that `recipe` names.
    pub fn build(
        puzzle: &Puzzle,
        recipe: &Recipe,
        is_stopped: IsStopped,
    ) -> Result<(Self, Encoded), Failure> {
        let mut digest = Self::default();
        let encoded = tilesat_encode::encode(
            puzzle,
            recipe,
            &mut Stoppable {
                sink: &mut digest,
                is_stopped,
            },
        )?;
        Ok((digest, encoded))
    }

    /// What the encoder says of the formula that `recipe` names, if this is its digest.
    pub fn matches(
        &self,
        puzzle: &Puzzle,
        recipe: &Recipe,
        stop: IsStopped,
    ) -> Result<Option<Encoded>, Failure> {
        let compare = |puzzle: &Puzzle| {
            Self::build(puzzle, recipe, stop)
                .map(|(built, encoded)| (built.sha256() == self.sha256()).then_some(encoded))
        };
        match (compare(puzzle)?, puzzle) {
            (None, Puzzle::Bananagrams(hand)) => {
                unfolded(hand).map_or(Ok(None), |hand| compare(&Puzzle::Bananagrams(hand)))
            }
            (encoded, _) => Ok(encoded),
        }
    }

    /// The size of the formula.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The hash, in hexadecimal.
    pub fn sha256(&self) -> String {
        format!(
            "{:x}",
            self.hash.clone().chain_update(&self.pending).finalize()
        )
    }
}

/// Stored formulas may number the tiles as they were written, where that asks the same question: tiles on the table
/// tell a capital from its small letter, or from a blank that stands for it, and nothing else does.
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
        if self.sorted.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        self.sorted
            .iter()
            .for_each(|lit| self.pending.extend(lit.to_dimacs().to_le_bytes()));
        self.pending.extend([0; 4]);
        if self.pending.len() >= PENDING_BYTES {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
    }
}
