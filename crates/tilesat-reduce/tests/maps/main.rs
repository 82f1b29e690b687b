//! The constructions and the witness maps, against naive oracles and with no solver.

mod reading;
mod sat;
mod x3c;

use tilesat_model::Solution;
use tilesat_reduce::{Problem, Witness, WitnessFault};

fn embed(problem: &Problem, witness: &Witness) -> Result<Solution, WitnessFault> {
    problem
        .embed(&problem.reduce().puzzle, witness)
        .map(|verified| verified.to_solution())
}
