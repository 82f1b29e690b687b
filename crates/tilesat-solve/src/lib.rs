//! Schedules SAT solvers and native search on a puzzle, has every solution verified, and proves
//! what it finds.

mod bananagrams;
mod decoding;
mod engine;
mod game2048;
mod listing;
mod one_encoding;
mod options;
mod proving;
mod report;
mod result;
mod session;
mod solver;
mod solving;
mod tuning;

pub use bananagrams::HandMethod;
pub use decoding::decode;
pub use engine::{Cube, split_into_cubes};
pub use game2048::{GameMethod, RealVerdict, solve_real_game};
pub use listing::Wanted;
pub use options::EngineOptions;
pub use proving::{ProofSummary, write_certificate};
pub use report::{Report, ReportHandler};
pub use result::{Count, HandSearch, ProofHint, ProofHints, ProofPlan, SolveResult, Verdict};
pub use session::Session;
pub use solver::SessionSolver;
pub use solving::{enumerate, list, plan_proof, solve};
pub use tilesat_sat::{Backend, Status};
pub use tilesat_search::game2048::advise;
pub use tuning::{Tuning, Work};
