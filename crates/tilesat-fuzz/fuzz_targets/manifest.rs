//! A certificate's manifest. A recipe that it names must be written and read back the same.
#![no_main]

use std::collections::BTreeMap;

use tilesat_proof::export::StoredEncoding;
use tilesat_proof::{MANIFEST_FILE, Manifest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = BTreeMap::from([(MANIFEST_FILE.to_owned(), bytes.to_vec())]);
    let Ok(manifest) = Manifest::read(&files) else {
        return;
    };

    for formula in &manifest.formulas {
        if let Some(recipe) = formula.encoding.recipe() {
            assert_eq!(StoredEncoding::of(&recipe).recipe(), Some(recipe));
        }
    }
});
