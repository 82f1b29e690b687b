//! In a narrow box, many fillings of the first rows leave the same frontier. It then gets a lemma of
//! its own, which is kept.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tilesat_encode::bananagrams::filling::{FillingFormula, Tally};

use super::frontier::{Frontier, Premises};
use super::lemmas::LemmaId;
use super::{FillingProver, Interruption, each_label};

/// In a wider box, a frontier seldom comes again.
const WIDEST_REMEMBERED: usize = 3;
/// Frontiers are remembered only with at least so many rows before them and after them.
const MARGIN_ROWS: usize = 2;
/// About what a kept lemma takes: here, and again in any checker.
const BYTES_A_LEMMA: usize = 400;

/// All that matters of a frontier between two rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FrontierKey {
    column_states: [u32; WIDEST_REMEMBERED],
    /// It also tells the row.
    silhouette_state: u32,
    /// The tallies, as a number in mixed radix.
    tallies: u64,
}

pub(super) struct Memo {
    lemmas: FxHashMap<FrontierKey, (LemmaId, Premises)>,
    capacity: usize,
    /// The place value of each counter.
    place_values: Vec<u64>,
    /// The cells before which frontiers are remembered.
    is_remembered: Vec<bool>,
}

impl Memo {
    /// `None` if remembering would not pay.
    pub fn new(formula: &FillingFormula, memory: usize) -> Option<Self> {
        let scan = &formula.scan;
        if scan.width > WIDEST_REMEMBERED {
            return None;
        }

        let mut place_values = Vec::new();
        let mut place_value: u64 = 1;
        for counter in &formula.counters {
            place_values.push(place_value);
            place_value = place_value.checked_mul(counter.capacity as u64 + 1)?;
        }

        let mut is_remembered = vec![false; scan.cells()];
        for row in MARGIN_ROWS..=scan.height.saturating_sub(MARGIN_ROWS) {
            is_remembered[row * scan.width] = true;
        }

        Some(Self {
            lemmas: FxHashMap::default(),
            capacity: memory / BYTES_A_LEMMA,
            place_values,
            is_remembered,
        })
    }

    /// The key of the frontier before `cell`, if such are remembered.
    #[inline]
    pub fn key(&self, frontier: &Frontier, cell: usize) -> Option<FrontierKey> {
        if !self.is_remembered[cell] {
            return None;
        }

        let digits = frontier.tallies.iter().zip(&self.place_values);
        Some(FrontierKey {
            column_states: std::array::from_fn(|column| frontier.column_states[column]),
            silhouette_state: frontier.silhouette_state,
            tallies: digits
                .map(|(tally, value)| tally.count as u64 * value)
                .sum(),
        })
    }
}

impl FillingProver<'_> {
    /// As [`refute`](Self::refute), by the lemma of this frontier, which is written if it is new.
    ///
    /// That lemma must not depend on where the labels were used, so it states each tally at the end
    /// of the row before.
    pub(super) fn refute_once(
        &mut self,
        cell: usize,
        key: FrontierKey,
    ) -> Result<Premises, Interruption> {
        let row_end = cell - 1;
        let known = self.memo.as_ref().and_then(|memo| memo.lemmas.get(&key));

        let (lemma, premises, is_kept) = if let Some(&(lemma, premises)) = known {
            (lemma, premises, true)
        } else {
            let tallies = SmallVec::<[Tally; 32]>::from_slice(&self.frontier.tallies);
            for tally in &mut self.frontier.tallies {
                tally.cell = row_end;
            }

            let start = self.lemmas.mark();
            let premises = self.branch(cell)?;
            let literals = self.frontier.literals(cell, premises);
            let lemma = self.lemmas.derive(start, &[], None, &literals);

            self.frontier.tallies.copy_from_slice(&tallies);
            (lemma, premises, self.remember(key, lemma, premises))
        };

        for counter in each_label(premises.tallies) {
            let tally = self.frontier.tallies[counter];
            if tally.count > 0 && tally.cell < row_end {
                self.lemmas
                    .hint(self.formula.counters[counter].carry(tally, row_end));
            }
        }
        if is_kept {
            self.lemmas.hint(lemma);
        } else {
            self.lemmas.use_once(lemma);
        }
        Ok(premises)
    }

    /// Returns whether the lemma is kept. It is not if it rests on what lies above the frontier.
    fn remember(&mut self, key: FrontierKey, lemma: LemmaId, premises: Premises) -> bool {
        let Some(memo) = &mut self.memo else {
            return false;
        };
        if premises.has_any(Premises::EVERY_CELL) {
            return false;
        }

        // A kept lemma is a hint only until the very next lemma is written, so none is one now.
        if memo.lemmas.len() >= memo.capacity.max(1) {
            let forgotten = memo.lemmas.drain().map(|(_, (lemma, _))| lemma);
            self.lemmas.delete(forgotten);
        }
        memo.lemmas.insert(key, (lemma, premises));
        true
    }
}
