//! Word lists and lists to interlock, of every layout: as it is worked out, and as the flags can settle it.
#![no_main]

use tilesat_formats::{Instance, Layout, ListOptions, Override, Source, WordCache};
use tilesat_model::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_as_word_list(bytes);
    if let Ok(source) = Source::decode("fuzz", bytes.to_vec()) {
        read_as_interlock(&source);
    }
});

fn read_as_word_list(bytes: &[u8]) {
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
        if let Ok(list) = tilesat_formats::parse_word_list(name, bytes.to_vec(), None, &options) {
            tilesat_fuzz::check_words(&list);
        }
    }
}

fn read_as_interlock(source: &Source) {
    for (key, text) in [
        ("ignore_accents", "false"),
        ("dictionary_layout", "entries"),
        ("dictionary_layout", "definitions"),
        ("dictionary_layout", "words"),
        ("dictionary_column", "2"),
        ("dictionary_column", "word"),
    ] {
        let fields = [
            Override {
                key: "interlock",
                value: source.clone(),
            },
            Override {
                key,
                value: Source::flag(key, text),
            },
        ];
        if let Ok(instance) = Instance::read(None, &fields, &WordCache::default())
            && let Puzzle::Bananagrams(hand) = instance.puzzle
        {
            tilesat_fuzz::check_words(&hand.words);
        }
    }
}
