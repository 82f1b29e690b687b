//! Telling whether two formulas have the same clauses, with neither in memory.

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Lit, Sink, Size, Stoppable};
use tilesat_encode::{Encoded, Excluded, Recipe, encode_excluding};
use tilesat_model::Puzzle;
use tilesat_runtime::{Failure, IsStopped};

use super::unfolded::unfolded;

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
    fn build(
        puzzle: &Puzzle,
        recipe: &Recipe,
        excluded: Excluded,
        is_stopped: IsStopped,
    ) -> Result<(Self, Encoded), Failure> {
        let mut digest = Self::default();
        let mut sink = Stoppable {
            sink: &mut digest,
            is_stopped,
        };
        let encoded = encode_excluding(puzzle, recipe, excluded, &mut sink)?;
        Ok((digest, encoded))
    }

    /// What the encoder says of the formula that `recipe` names, if this is its digest.
    pub fn matches(
        &self,
        puzzle: &Puzzle,
        recipe: &Recipe,
        is_stopped: IsStopped,
    ) -> Result<Option<Encoded>, Failure> {
        self.matches_excluding(puzzle, recipe, Excluded::Solutions(&[]), is_stopped)
    }

    /// The same for a formula that leaves something out.
    pub(crate) fn matches_excluding(
        &self,
        puzzle: &Puzzle,
        recipe: &Recipe,
        excluded: Excluded,
        is_stopped: IsStopped,
    ) -> Result<Option<Encoded>, Failure> {
        let compare = |puzzle: &Puzzle| -> Result<Option<Encoded>, Failure> {
            let (built, encoded) = Self::build(puzzle, recipe, excluded, is_stopped)?;
            Ok((built.sha256() == self.sha256()).then_some(encoded))
        };

        if let Some(encoded) = compare(puzzle)? {
            return Ok(Some(encoded));
        }
        if let Puzzle::Bananagrams(hand) = puzzle
            && excluded.is_empty()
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tilesat_encode::bananagrams;
    use tilesat_formats::Instance;
    use tilesat_model::Hand;

    use super::*;

    const CELLS: Recipe = Recipe::Bananagrams(bananagrams::Recipe::CELLS);

    /// The tiles T and a, which are numbered in the other order once they are folded.
    fn hand_with(fields: &str) -> Hand {
        let json = format!(r#"{{"tiles": ["T", "a"], "case_sensitive": false, {fields}}}"#);
        let Puzzle::Bananagrams(hand) = Instance::from_json("test", &json).unwrap().puzzle else {
            unreachable!()
        };
        hand
    }

    fn digest_of(hand: Hand) -> ClauseDigest {
        let puzzle = Puzzle::Bananagrams(hand);
        let nothing = Excluded::Solutions(&[]);
        let (digest, _) = ClauseDigest::build(&puzzle, &CELLS, nothing, &|| false).unwrap();
        digest
    }

    /// Whether the formula of the tiles as written, which is another, passes for that of `hand`.
    fn accepts_written_tiles(hand: Hand) -> bool {
        let mut written = hand.clone();
        written.tiles = hand.written_tiles.to_vec();
        if let Some(previous) = written.previous.take() {
            let (previous, _) = hand.as_written(previous);
            written.previous = Some(previous);
        }
        let stored = digest_of(written);
        assert_ne!(stored.sha256(), digest_of(hand.clone()).sha256());

        let matched = stored.matches(&Puzzle::Bananagrams(hand), &CELLS, &|| false);
        matched.unwrap().is_some()
    }

    #[test]
    fn tiles_as_written_pass_where_they_ask_the_same_question() {
        for fields in [
            r#""words": ["at"]"#,
            r#""words": ["at", ["a", "x"]]"#,
            r#""words": ["at"], "previous": "ta", "at_most": 1"#,
        ] {
            assert!(accepts_written_tiles(hand_with(fields)), "{fields}");
        }
    }

    #[test]
    fn tiles_as_written_do_not_pass_where_a_folded_symbol_would_miss_them() {
        for fields in [
            r#""words": [["a", "t"]]"#,
            r#""words": ["ax"], "allow": [["a", "t"]]"#,
            r#""words": ["at"], "require": [["a", "t"]]"#,
            r#""words": ["at"], "forbid": [["a", "t"]]"#,
            r#""words": ["at"], "previous": "tat", "at_most": 0"#,
            r#""words": ["at"], "box": [1, 2], "clauses": [["tile(0,1,t)"]]"#,
        ] {
            assert!(!accepts_written_tiles(hand_with(fields)), "{fields}");
        }
    }

    #[test]
    fn tiles_as_written_do_not_pass_with_a_shape_or_interlock() {
        let plain = hand_with(r#""words": ["at"]"#);

        let shaped = plain.clone().filling(BTreeSet::from([(0, 0), (0, 1)]));
        assert!(!accepts_written_tiles(shaped));

        let mut interlocking = plain;
        interlocking.interlock = true;
        assert!(!accepts_written_tiles(interlocking));
    }
}
