//! Exact cover problems, as JSON or as text.
#![no_main]

use tilesat_formats::Source;
use tilesat_reduce::Problem;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(problem) = Problem::read_x3c(&Source::new("fuzz", text)) {
        tilesat_fuzz::check_reduction(&problem);
    }
});
