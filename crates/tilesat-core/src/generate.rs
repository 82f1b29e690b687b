//! Seeded random hands and boards. The seed is that of the [`Options`], and their time limit covers the whole stream.
//!
//! ```
//! use tilesat::generate::{Boards, boards};
//! use tilesat::{Options, Solution};
//!
//! let mut request = Boards::default();
//! request.shortest = Some(5);
//! let options = Options::default().seed(7);
//! for instance in boards(request, &options)?.take(3) {
//!     let answer = tilesat::solve(&instance?, &options)?;
//!     let Some(Solution::Play(play)) = answer.solution() else { unreachable!() };
//!     assert_eq!(play.moves.len(), 5);
//! }
//! # Ok::<(), tilesat::Error>(())
//! ```

use tilesat_generate::GenerateError;
pub use tilesat_generate::{Boards, Hands};

use crate::{Error, Instance, Options, Result};

/// Hands from the standard bag, without end.
pub fn hands(
    request: Hands,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Instance>> + use<>> {
    Ok(tilesat_generate::hands(request, options.session())?.map(|puzzle| Ok(puzzle?.into())))
}

/// Boards with a target, without end.
pub fn boards(
    request: Boards,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Instance>> + use<>> {
    Ok(tilesat_generate::boards(request, options.session())?.map(|puzzle| Ok(puzzle?.into())))
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Solve(error) => error.into(),
            GenerateError::Request(_) | GenerateError::Input(_) => Self::bad_input(error),
        }
    }
}
