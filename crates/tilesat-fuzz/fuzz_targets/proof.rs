//! No input may pass for a DRAT or LRAT refutation of a satisfiable formula.
#![no_main]

use std::sync::LazyLock;

use tilesat_cnf::clausal::check_proof;
use tilesat_cnf::{Cnf, dimacs};

/// Every clause over three variables but one, so that a single unsound step would finish a proof.
const SATISFIABLE: &str = "p cnf 3 7
1 2 3 0
1 2 -3 0
1 -2 3 0
1 -2 -3 0
-1 2 3 0
-1 2 -3 0
-1 -2 3 0
";

static FORMULA: LazyLock<Cnf> = LazyLock::new(|| dimacs::read(SATISFIABLE.as_bytes()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let never_stopped = || false;
    assert!(check_proof(&FORMULA, bytes, &never_stopped).is_err());
});
