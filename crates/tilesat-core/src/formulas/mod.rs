//! Formulas, certificates, and jobs for many machines.
//!
//! [`compile`] gives a formula that anything can solve:
//!
//! ```
//! use tilesat::formulas::{Request, compile};
//! use tilesat::{Game, Measure, Options, Outcome};
//!
//! let game = Game::new([[2, 2, 4]]).reach(Measure::Tile, 8).max_moves(2).build()?;
//! let mut formula = compile(&game, &Request::default().faithful(true), &Options::default())?;
//! assert!(formula.is_complete() && formula.clauses().count() > 0);
//! formula.add_clause(&[formula.literal("move(1,R)")?])?;
//! assert!(formula.solve(&Options::default())?.to_json().contains(r#""moves":"R"#));
//!
//! // An edited formula no longer stands for the puzzle, so its refutation is not a no.
//! formula.add_clause(&[formula.literal("-cell(1,0,2,4)")?])?;
//! assert_eq!(formula.solve(&Options::default())?.verdict(), Outcome::Unknown);
//! # Ok::<(), tilesat::Error>(())
//! ```
//!
//! [`solve_with_certificate`] backs a `no` with a proof:
//!
//! ```
//! use tilesat::formulas::{Certification, solve_with_certificate};
//! use tilesat::{Game, Measure, Options, Outcome};
//!
//! let game = Game::new([[2, 4, 2]]).reach(Measure::Tile, 8).build()?;
//! let (answer, certificate) = solve_with_certificate(&game, &Options::default())?;
//! assert_eq!(answer.verdict(), Outcome::No);
//!
//! let certification = certificate.unwrap().check(Some(&game), &Options::default())?;
//! assert!(matches!(certification, Certification::Valid(_)));
//! # Ok::<(), tilesat::Error>(())
//! ```

mod certificate;

mod compiled;
mod decoding;
#[cfg(feature = "system")]
mod on_disk;
mod proving;
mod quantified;
mod request;

pub use certificate::{Certificate, solve_with_certificate};
pub use compiled::{Formula, compile};
#[cfg(feature = "system")]
pub use on_disk::*;
pub use request::{Group, Request};
pub use tilesat_encode::{ENCODINGS, Encoding, Strength};
pub use tilesat_proof::Certification;
