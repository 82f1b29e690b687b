//! DIMACS and iCNF files. No variable map, however wrong, may make decoding panic.
#![no_main]

use tilesat_cnf::Assignment;
use tilesat_proof::export::FormulaFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if tilesat_fuzz::may_name_a_file(&String::from_utf8_lossy(bytes)) {
        return;
    }
    let Ok(FormulaFile {
        header, formula, ..
    }) = FormulaFile::parse(bytes)
    else {
        return;
    };
    let model: Assignment = formula
        .clauses()
        .filter_map(|clause| clause.first().copied())
        .collect();
    if let Some(map) = &header.map {
        _ = tilesat_solve::decode(&header.instance.puzzle, map, &model);
    }
});
