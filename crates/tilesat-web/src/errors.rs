//! The error for what a visitor typed.

use std::fmt::Display;

use tilesat_core::{Error, ErrorKind};

pub fn bad_input(message: impl Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}
