//! An instance that is read must be written and read back the same.
#![no_main]

use tilesat_formats::{Instance, Source};
use tilesat_fuzz::{check_round_trip, may_name_a_file};
use tilesat_model::Puzzle;

/// A longer list is the built-in one, whose round trip would take all the time.
const MAX_WORDS: usize = 10_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("fuzz", bytes.to_vec()) else {
        return;
    };
    if may_name_a_file(&source.text) {
        return;
    }
    let Ok(mut instance) = Instance::from_json("fuzz", &source.text) else {
        return;
    };
    if let Puzzle::Bananagrams(hand) = &instance.puzzle
        && hand.words.len() > MAX_WORDS
    {
        return;
    }

    // These hold any JSON, in which a fraction may lose its last digit.
    instance.id = None;
    instance.source = None;
    check_round_trip(&instance);
});
