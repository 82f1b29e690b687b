//! A certificate's manifest, and the recipes in it.
#![no_main]

use std::collections::BTreeMap;

use tilesat_proof::export::StoredEncoding;
use tilesat_proof::{MANIFEST_FILE, Manifest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(manifest) = Manifest::read(&BTreeMap::from([(
        MANIFEST_FILE.to_owned(),
        bytes.to_vec(),
    )])) else {
        return;
    };
    for recipe in manifest
        .formulas
        .iter()
        .filter_map(|formula| formula.encoding.recipe())
    {
        assert_eq!(StoredEncoding::of(&recipe).recipe(), Some(recipe));
    }
});
