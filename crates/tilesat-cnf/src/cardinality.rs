//! Counting in CNF, by the totalizer of Bailleux and Boufkhad (CP 2003) cut off at a cap.

use smallvec::SmallVec;

use crate::{Lit, Sink};

/// A number in unary: digit `i` is true exactly when the number exceeds `i`. It saturates at its last digit.
#[derive(Clone, Debug, Default)]
pub struct Unary(SmallVec<[Lit; 4]>);

impl Unary {
    /// A free number from 0 to `max`.
    pub fn fresh(sink: &mut dyn Sink, max: usize) -> Self {
        let digits = sink.fresh_many(max);
        digits
            .windows(2)
            .for_each(|pair| sink.implies(pair[1], pair[0]));
        Self(digits.into())
    }

    /// The number with these digits, each of which must imply the one before.
    pub fn from_digits(digits: impl IntoIterator<Item = Lit>) -> Self {
        Self(digits.into_iter().collect())
    }

    /// The literal for "at least `value`". It is exact up to the cap that the number was built with.
    pub fn at_least(&self, value: usize) -> Lit {
        value.checked_sub(1).map_or(Lit::TRUE, |digit| {
            self.0.get(digit).copied().unwrap_or(Lit::FALSE)
        })
    }

    /// The largest value that the digits can show.
    pub fn max(&self) -> usize {
        self.0.len()
    }

    /// min(cap, the number of true `lits`)
    pub fn count(sink: &mut dyn Sink, lits: impl IntoIterator<Item = Lit>, cap: usize) -> Self {
        let terms = lits
            .into_iter()
            .filter(|&lit| lit != Lit::FALSE)
            .map(|lit| Self::from_digits([lit]));
        Self::sum(sink, &terms.collect::<Vec<_>>(), cap)
    }

    /// min(cap, Σ terms)
    pub fn sum(sink: &mut dyn Sink, terms: &[Self], cap: usize) -> Self {
        match terms {
            [] => Self::default(),
            [only] => Self::from_digits(only.0.iter().copied().take(cap)),
            _ => {
                let (a, b) = Self::halves(sink, terms, cap);
                let total = Self(
                    (0..cap.min(a.max() + b.max()))
                        .map(|_| sink.fresh())
                        .collect(),
                );
                for i in 0..=a.max() {
                    for j in 0..=b.max().min(cap - i) {
                        sink.implies_any([a.at_least(i), b.at_least(j)], [total.at_least(i + j)]);
                        if i + j < total.max() {
                            sink.implies_any(
                                [total.at_least(i + j + 1)],
                                [a.at_least(i + 1), b.at_least(j + 1)],
                            );
                        }
                    }
                }
                total
            }
        }
    }

    /// Asserts low ≤ Σ terms ≤ high, without digits for the sum itself.
    pub fn sum_between(sink: &mut dyn Sink, terms: &[Self], low: usize, high: usize) {
        let can_exceed = high < terms.iter().map(Self::max).sum();
        if !can_exceed && low == 0 {
            return;
        }
        let (a, b) = Self::halves(
            sink,
            terms,
            if can_exceed { low.max(high + 1) } else { low },
        );
        for i in 0..=a.max() {
            if can_exceed && i <= high + 1 {
                sink.clause([!a.at_least(i), !b.at_least(high + 1 - i)]);
            }
            if i < low {
                sink.clause([a.at_least(i + 1), b.at_least(low - i)]);
            }
        }
    }

    fn halves(sink: &mut dyn Sink, terms: &[Self], cap: usize) -> (Self, Self) {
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
            self.implies_any([Lit::constant(low == 1)], lits);
        } else {
            let terms: Vec<Unary> = lits
                .into_iter()
                .map(|lit| Unary::from_digits([lit]))
                .collect();
            Unary::sum_between(self, &terms, low, high);
        }
    }

    /// Exactly one of `lits` is true.
    pub fn exactly_one(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.between(lits, 1, 1);
    }

    /// At most one of `lits` is true: pairwise in groups, each of which then stands as one literal (Klieber and Kwon).
    pub fn at_most_one(&mut self, lits: impl IntoIterator<Item = Lit>) {
        const GROUP: usize = 4;
        let lits: SmallVec<[Lit; 64]> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
        if lits.len() <= GROUP + 2 {
            return self.pairwise_exclusive(&lits);
        }
        let mut commanders = SmallVec::<[Lit; 64]>::new();
        for group in lits.chunks(GROUP) {
            self.pairwise_exclusive(group);
            commanders.push(self.any_of(group.iter().copied()));
        }
        self.at_most_one(commanders);
    }

    fn pairwise_exclusive(&mut self, lits: &[Lit]) {
        for (i, &a) in lits.iter().enumerate() {
            lits[..i].iter().for_each(|&b| self.clause([!a, !b]));
        }
    }
}
