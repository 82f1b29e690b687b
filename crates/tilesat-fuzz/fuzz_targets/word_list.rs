//! Word lists of every layout: as it is worked out, and as the flags can settle it.
#![no_main]

use tilesat_formats::{Layout, ListOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = ListOptions::default;
    for (name, options) in [
        ("fuzz", plain()),
        ("fuzz.csv", plain()),
        (
            "fuzz",
            ListOptions {
                layout: Some(Layout::Entries),
                ignore_accents: true,
                ..plain()
            },
        ),
        (
            "fuzz",
            ListOptions {
                layout: Some(Layout::Definitions),
                keep_capitalised: true,
                ..plain()
            },
        ),
        (
            "fuzz",
            ListOptions {
                layout: Some(Layout::Words),
                dotless_i: Some(true),
                ..plain()
            },
        ),
        (
            "fuzz",
            ListOptions {
                column: Some("2".into()),
                ..plain()
            },
        ),
    ] {
        tilesat_formats::parse_word_list(name, bytes.to_vec(), None, &options)
            .iter()
            .for_each(tilesat_fuzz::check_words);
    }
});
