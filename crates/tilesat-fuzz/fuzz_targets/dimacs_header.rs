//! DIMACS and iCNF files. No variable map, however wrong, may make decoding panic.
#![no_main]

use tilesat_cnf::Assignment;
use tilesat_fuzz::may_name_a_file;
use tilesat_proof::export::FormulaFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if may_name_a_file(&String::from_utf8_lossy(bytes)) {
        return;
    }
    let Ok(file) = FormulaFile::parse(bytes) else {
        return;
    };
    let Some(map) = &file.header.map else {
        return;
    };

    // The first literals of the clauses are an assignment that the fuzzer can steer.
    let clauses = file.formula.clauses();
    let assignment: Assignment = clauses
        .filter_map(|clause| clause.first().copied())
        .collect();
    let _solution = tilesat_solve::decode(&file.header.instance.puzzle, map, &assignment);
});
