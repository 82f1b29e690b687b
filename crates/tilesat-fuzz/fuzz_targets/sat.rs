//! The DIMACS formulas that are reduced to boards.
#![no_main]

use tilesat_cnf::dimacs::read_satlib;
use tilesat_formats::Source;
use tilesat_fuzz::check_reduction;
use tilesat_reduce::Problem;

// A larger formula is only read. Its board could have millions of cells, and take all the time.
const VARIABLE_LIMIT: u32 = 20;
const BYTE_LIMIT: usize = 500;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = Problem::read_dimacs(&Source::new("fuzz", text)) else {
        return;
    };

    let variables = read_satlib(text.as_bytes()).unwrap().size().variables;
    if variables < VARIABLE_LIMIT && text.len() < BYTE_LIMIT {
        check_reduction(&problem);
    }
});
