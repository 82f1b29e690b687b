//! A certificate's manifest, and the recipes in it.
#![no_main]

use tilesat_proof::{Encoding, MANIFEST_FILE, Manifest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tilesat_fuzz::folder_with(MANIFEST_FILE, bytes);
    let Ok(manifest) = Manifest::read(folder.path()) else { return };
    for recipe in manifest.formulas.iter().filter_map(|formula| formula.encoding.recipe()) {
        assert_eq!(Encoding::of(&recipe).recipe(), Some(recipe));
    }
});
