//! The command's exit codes.

/// A command that gives no verdict did its work.
pub const SUCCESS: i32 = 0;
/// The verdict is `yes`.
pub const YES: i32 = 0;
/// The answer or certificate is valid.
pub const VALID: i32 = 0;
/// The verdict is `no`.
pub const NO: i32 = 1;
/// The answer or certificate is invalid.
pub const INVALID: i32 = 1;
/// The arguments or a file are wrong.
pub const BAD_INPUT: i32 = 2;
/// The verdict is `unknown`, or a check could be done only in part.
pub const UNKNOWN: i32 = 3;
/// A solver failed, or gave a false answer.
pub const SOLVER_FAILED: i32 = 4;
/// A SAT solver's code for a model, which `--sat-exit-codes` gives for `yes`.
pub const SATISFIABLE: i32 = 10;
/// A SAT solver's code for UNSAT, which `--sat-exit-codes` gives for `no`.
pub const UNSATISFIABLE: i32 = 20;
