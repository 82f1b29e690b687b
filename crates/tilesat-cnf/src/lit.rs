//! Literals, stored as their DIMACS numbers. The largest number stands for the constants.

use std::fmt;
use std::ops::Not;

/// A variable, its negation, or a constant. Constants never reach a formula: sinks fold them away.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Lit(i32);

impl Lit {
    /// Holds in every assignment.
    pub const TRUE: Self = Self(i32::MAX);
    /// Holds in none.
    pub const FALSE: Self = Self(-i32::MAX);

    /// The constant with this value.
    pub fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// The positive literal of a variable, counted from 1.
    pub fn positive(variable: u32) -> Self {
        debug_assert!(variable != 0 && variable < i32::MAX as u32);
        Self(variable as i32)
    }

    /// The literal that DIMACS writes as `number`, if there is one.
    pub fn from_dimacs(number: i64) -> Option<Self> {
        let is_in_range = (1..i32::MAX as u64).contains(&number.unsigned_abs());
        is_in_range.then_some(Self(number as i32))
    }

    /// How DIMACS writes this literal, which must not be a constant.
    pub fn to_dimacs(self) -> i32 {
        debug_assert!(!self.is_constant());
        self.0
    }

    /// The variable, counted from 1.
    pub fn variable(self) -> u32 {
        self.0.unsigned_abs()
    }

    /// Whether this is an unnegated variable, or [`Lit::TRUE`].
    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Whether this is [`Lit::TRUE`] or [`Lit::FALSE`].
    pub fn is_constant(self) -> bool {
        self.variable() == i32::MAX as u32
    }

    /// The literal that holds when this one has `value`.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_constant() {
            self.is_positive().fmt(f)
        } else {
            self.0.fmt(f)
        }
    }
}

/// A literal in a file: its DIMACS number, or `true` or `false`.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
enum Stored {
    Number(i64),
    Constant(bool),
}

impl From<Lit> for Stored {
    fn from(lit: Lit) -> Self {
        if lit.is_constant() {
            Self::Constant(lit.is_positive())
        } else {
            Self::Number(lit.0.into())
        }
    }
}

impl TryFrom<Stored> for Lit {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        match stored {
            Stored::Constant(value) => Ok(Self::constant(value)),
            Stored::Number(number) => {
                Self::from_dimacs(number).ok_or_else(|| format!("{number} is not a literal"))
            }
        }
    }
}
