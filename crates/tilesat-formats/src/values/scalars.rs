//! Reading a field as a number, a truth value, one of a few names, or any JSON.

use std::str::FromStr;

use serde_json::Value;
use tilesat_model::limits::MAX_NESTING;

use super::built::BuiltValue;
use super::field::Field;
use crate::error::InputError;

impl Field<'_> {
    /// A whole number from `low` to `high`. `16.0` counts as one.
    pub fn number<T: TryFrom<u128> + Into<u128>>(&self, low: T, high: T) -> Result<T, InputError> {
        let low: u128 = low.into();
        let high: u128 = high.into();
        let given = match self.as_built() {
            Some(&BuiltValue::Number(number)) => Some(number),
            _ => self.whole_number(),
        };

        if let Some(number) = given
            && (low..=high).contains(&number)
            && let Ok(number) = T::try_from(number)
        {
            return Ok(number);
        }

        // The limit is of interest only to somebody who gave digits.
        let written = self.as_written();
        let is_digits = digits(&written).bytes().all(|byte| byte.is_ascii_digit());
        if is_digits {
            Err(self.expected(format_args!(
                "a whole number from {low} to the limit of {high}"
            )))
        } else {
            Err(self.expected(format_args!("a whole number from {low} up")))
        }
    }

    /// A list of two whole numbers, if that is what this is.
    pub fn pair<T: FromStr>(&self) -> Option<(T, T)> {
        let mut items = self.items(2, "numbers").ok()?;
        let first = items.next()?.whole_number()?;
        let second = items.next()?.whole_number()?;
        Some((first, second))
    }

    fn whole_number<T: FromStr>(&self) -> Option<T> {
        digits(&self.as_written()).parse().ok()
    }

    /// `true` or `false`.
    pub fn boolean(&self) -> Result<bool, InputError> {
        if let Some(&BuiltValue::Boolean(value)) = self.as_built() {
            return Ok(value);
        }
        let written = self.as_written();
        written.parse().map_err(|_| self.expected("true or false"))
    }

    /// The meaning of one of a few names. Case does not count, and `-` may stand for `_`.
    pub fn choice<T: Copy>(&self, names: &[(&str, T)]) -> Result<T, InputError> {
        let text = self.text()?.unwrap_or_default();
        let given = text.to_lowercase().replace('-', "_");
        for &(name, meaning) in names {
            if name == given {
                return Ok(meaning);
            }
        }

        let quoted: Vec<String> = names.iter().map(|(name, _)| format!("{name:?}")).collect();
        Err(self.expected(format_args!("one of {}", quoted.join(", "))))
    }

    /// Any JSON that is not nested too deeply. Anything else is a string.
    pub fn value(&self) -> Result<Value, InputError> {
        if self.as_json().is_none() {
            return Ok(self.as_written().into());
        }

        let value = self.parse()?;
        self.check_limit(depth(&value), MAX_NESTING, "levels of nesting")?;
        Ok(value)
    }
}

/// A number without the spaces around it, and without `.0` at its end.
fn digits(number: &str) -> &str {
    let number = number.trim();
    number.strip_suffix(".0").unwrap_or(number)
}

/// The levels of lists and objects in `value`.
fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
