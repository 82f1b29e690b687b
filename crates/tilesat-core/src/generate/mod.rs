//! Seeded random hands and boards, and problems to reduce. The seed is that of the [`Options`](crate::Options), and their
//! time limit covers the whole stream.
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

mod boards;
mod hands;
mod problems;
mod sampling;

pub use boards::{Boards, boards};
pub use hands::{Hands, hands};
pub use problems::{three_sat, x3c};
