//! The DIMACS formulas that are reduced to boards.
#![no_main]

use tilesat_formats::Source;
use tilesat_reduce::Problem;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = Problem::read_dimacs(&Source::new("fuzz", text)) else {
        return;
    };
    // A board of millions of cells would take all the time.
    if tilesat_cnf::dimacs::read_satlib(text.as_bytes())
        .unwrap()
        .size()
        .variables
        < 20
        && text.len() < 500
    {
        tilesat_fuzz::check_reduction(&problem);
    }
});
