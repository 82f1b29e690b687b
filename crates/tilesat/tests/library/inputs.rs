//! The instances and assertions that the tests of this folder share.

use std::fmt::Debug;

use tilesat::formulas::Request;
use tilesat::{Error, ErrorKind, Grid, Hand, Instance, Tile, Words};

/// A grid of one row, which starts at the origin.
pub fn row(text: &str) -> Grid {
    (0..)
        .zip(text.chars())
        .map(|(column, letter)| ((0, column), Tile::new(letter)))
        .collect()
}

/// A hand whose words share no letter, so they cannot be joined.
pub fn impossible_hand() -> Instance {
    let words = Words::new(["cat", "dog", "god"]);
    Hand::new("catdog", &words).build().unwrap()
}

/// Asks for a formula whose UNSAT is a `no`.
pub fn complete() -> Request {
    Request::default().complete(true)
}

/// Asserts that a call failed with this kind of error, and returns the error's message.
#[track_caller]
pub fn assert_fails<T: Debug>(result: Result<T, Error>, kind: ErrorKind) -> String {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    error.to_string()
}
