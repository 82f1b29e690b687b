//! From a solver's model to a verified solution.

use tilesat_cnf::Assignment;
use tilesat_encode::VariableMap;
use tilesat_model::Puzzle;
use tilesat_runtime::Failure;
use tilesat_verify::Verified;

/// Reads the solution in a model, and verifies it.
pub fn decode(puzzle: &Puzzle, map: &VariableMap, model: &Assignment) -> Result<Verified, Failure> {
    let solution = tilesat_encode::decode(puzzle, map, model)?;
    Ok(tilesat_verify::verify(puzzle, solution)?)
}
