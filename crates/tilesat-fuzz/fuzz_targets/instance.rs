//! An instance that is read must be written and read back the same.
#![no_main]

use tilesat_formats::{Instance, Source};
use tilesat_model::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("fuzz", bytes.to_vec()) else {
        return;
    };
    if tilesat_fuzz::may_name_a_file(&source.text) {
        return;
    }
    let Ok(mut instance) = Instance::from_json("fuzz", &source.text) else {
        return;
    };
    // A fraction may lose its last digit, and the built-in list would take all the time.
    (instance.id, instance.source) = (None, None);
    if !matches!(&instance.puzzle, Puzzle::Bananagrams(hand) if hand.words.len() > 10_000) {
        let written = instance.to_json();
        assert_eq!(
            Instance::from_json("written", &written).unwrap().to_json(),
            written
        );
    }
});
