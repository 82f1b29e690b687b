//! No bytes at all are a DRAT or LRAT refutation of a satisfiable formula.
#![no_main]

use std::sync::LazyLock;

use tilesat_cnf::Cnf;

/// Every clause over three variables but one, so that a single unsound step would finish a proof.
const SATISFIABLE: &str =
    "p cnf 3 7\n1 2 3 0\n1 2 -3 0\n1 -2 3 0\n1 -2 -3 0\n-1 2 3 0\n-1 2 -3 0\n-1 -2 3 0\n";

static FORMULA: LazyLock<Cnf> =
    LazyLock::new(|| tilesat_cnf::dimacs::read(SATISFIABLE.as_bytes()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(tilesat_cnf::clausal::check_proof(&FORMULA, bytes, &|| false).is_err());
});
