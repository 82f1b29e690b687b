//! What an external SAT, MaxSAT or QBF solver prints. Any result will do, but not a panic.
#![no_main]

use tilesat_cnf::dimacs::{read_optimum, read_qbf_report, read_report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _verdict = read_qbf_report(bytes);
    for variables in [0, 3, 200] {
        let _report = read_report(bytes, variables);
        let _optimum = read_optimum(bytes, variables);
    }
});
