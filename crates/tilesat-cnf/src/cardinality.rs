//! Counting in CNF, by the totalizer of Bailleux and Boufkhad (CP 2003) cut off at a cap.
//!
//! Numbers are unary, and a sum is a balanced tree of additions. Each addition is defined in both directions, so a
//! digit may be used with either sign.

use smallvec::SmallVec;

use crate::{Lit, Sink};

/// A number in unary: digit `i` is true exactly when the number exceeds `i`. It saturates at its last digit.
#[derive(Clone, Debug, Default)]
pub struct Unary {
    digits: SmallVec<[Lit; 4]>,
}

impl Unary {
    /// A free number from 0 to `max`: each digit implies the one before.
    pub fn fresh(sink: &mut dyn Sink, max: usize) -> Self {
        let digits = sink.fresh_many(max);
        for pair in digits.windows(2) {
            sink.implies(pair[1], pair[0]);
        }
        Self {
            digits: digits.into(),
        }
    }

    /// The number with these digits, each of which must imply the one before.
    pub fn from_digits(digits: impl IntoIterator<Item = Lit>) -> Self {
        Self {
            digits: digits.into_iter().collect(),
        }
    }

    /// The literal for "at least `value`". It is exact up to the cap that the number was built with.
    pub fn at_least(&self, value: usize) -> Lit {
        if value == 0 {
            return Lit::TRUE;
        }
        self.digits.get(value - 1).copied().unwrap_or(Lit::FALSE)
    }

    /// The largest value that the digits can show.
    pub fn max(&self) -> usize {
        self.digits.len()
    }

    /// min(cap, the number of true `lits`)
    pub fn count(sink: &mut dyn Sink, lits: impl IntoIterator<Item = Lit>, cap: usize) -> Self {
        Self::sum(sink, &Self::one_for_each(lits), cap)
    }

    /// For each literal that may hold, the number that is 1 if it does.
    fn one_for_each(lits: impl IntoIterator<Item = Lit>) -> Vec<Self> {
        lits.into_iter()
            .filter(|&lit| lit != Lit::FALSE)
            .map(|lit| Self::from_digits([lit]))
            .collect()
    }

    /// min(cap, Σ terms)
    pub fn sum(sink: &mut dyn Sink, terms: &[Self], cap: usize) -> Self {
        match terms {
            [] => Self::default(),
            [only] => Self::from_digits(only.digits.iter().copied().take(cap)),
            _ => {
                let (left, right) = Self::sum_halves(sink, terms, cap);
                Self::add(sink, &left, &right, cap)
            }
        }
    }

    /// ```text
    /// left ≥ i ∧ right ≥ j → total ≥ i + j
    /// total > i + j        → left > i ∨ right > j
    /// ```
    fn add(sink: &mut dyn Sink, left: &Self, right: &Self, cap: usize) -> Self {
        let max = cap.min(left.max() + right.max());
        let total = Self::from_digits((0..max).map(|_| sink.fresh()));
        for i in 0..=left.max() {
            for j in 0..=right.max().min(cap - i) {
                sink.implies_any(
                    [left.at_least(i), right.at_least(j)],
                    [total.at_least(i + j)],
                );
                if i + j < max {
                    sink.implies_any(
                        [total.at_least(i + j + 1)],
                        [left.at_least(i + 1), right.at_least(j + 1)],
                    );
                }
            }
        }
        total
    }

    /// Asserts low ≤ Σ terms ≤ high, without digits for the sum itself.
    ///
    /// ```text
    /// left ≥ i → right ≤ high - i
    /// left ≤ i → right ≥ low - i
    /// ```
    pub fn sum_between(sink: &mut dyn Sink, terms: &[Self], low: usize, high: usize) {
        let can_exceed = high < terms.iter().map(Self::max).sum();
        if !can_exceed && low == 0 {
            return;
        }

        let cap = if can_exceed { low.max(high + 1) } else { low };
        let (left, right) = Self::sum_halves(sink, terms, cap);
        for i in 0..=left.max() {
            if can_exceed && i <= high + 1 {
                sink.implies(left.at_least(i), !right.at_least(high + 1 - i));
            }
            if i < low {
                sink.implies(!left.at_least(i + 1), right.at_least(low - i));
            }
        }
    }

    /// The sums of the first half of `terms`, and of the second.
    fn sum_halves(sink: &mut dyn Sink, terms: &[Self], cap: usize) -> (Self, Self) {
        let (left, right) = terms.split_at(terms.len() / 2);
        (Self::sum(sink, left, cap), Self::sum(sink, right, cap))
    }
}

impl dyn Sink + '_ {
    /// low ≤ the number of true `lits` ≤ high
    pub fn between(&mut self, lits: impl IntoIterator<Item = Lit>, low: usize, high: usize) {
        let lits: Vec<Lit> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
        if high == 1 && low <= 1 {
            self.at_most_one(lits.iter().copied());
            if low == 1 {
                self.clause(lits);
            }
        } else {
            Unary::sum_between(self, &Unary::one_for_each(lits), low, high);
        }
    }

    /// Exactly one of `lits` is true.
    pub fn exactly_one(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.between(lits, 1, 1);
    }

    /// At most one of `lits` is true, by the commander encoding of Klieber and Kwon: pairwise in groups, each of which
    /// then stands as one literal.
    pub fn at_most_one(&mut self, lits: impl IntoIterator<Item = Lit>) {
        const GROUP: usize = 4;
        let lits: SmallVec<[Lit; 64]> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
        if lits.len() <= GROUP + 2 {
            self.pairwise_exclusive(&lits);
            return;
        }

        let mut commanders = SmallVec::<[Lit; 64]>::new();
        for group in lits.chunks(GROUP) {
            self.pairwise_exclusive(group);
            commanders.push(self.any_of(group.iter().copied()));
        }
        self.at_most_one(commanders);
    }

    /// ¬a ∨ ¬b, for each two of `lits`.
    fn pairwise_exclusive(&mut self, lits: &[Lit]) {
        for (i, &a) in lits.iter().enumerate() {
            for &b in &lits[..i] {
                self.clause([!a, !b]);
            }
        }
    }
}
