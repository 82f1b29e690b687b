//! What an external SAT or MaxSAT solver prints.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for variables in [0, 3, 200] {
        _ = tilesat_cnf::dimacs::read_report(bytes, variables);
        _ = tilesat_cnf::dimacs::read_optimum(bytes, variables);
    }
});
