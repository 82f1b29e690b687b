//! Word lists and lists to interlock, of every layout: as it is worked out, and as the flags can
//! settle it.
#![no_main]

use tilesat_formats::{Layout, ListOptions, Override, Source, parse_word_list};
use tilesat_fuzz::{check_words, check_words_of_hand, flag};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["fuzz", "fuzz.csv"] {
        read_as_word_list(name, bytes, &ListOptions::default());
    }
    for options in settled_layouts() {
        read_as_word_list("fuzz", bytes, &options);
    }
    if let Ok(source) = Source::decode("fuzz", bytes.to_vec()) {
        read_as_interlock(&source);
    }
});

/// Each layout, and between them each way to fold letters.
fn settled_layouts() -> [ListOptions; 4] {
    [
        ListOptions {
            layout: Some(Layout::Entries),
            ignore_accents: true,
            ..ListOptions::default()
        },
        ListOptions {
            layout: Some(Layout::Definitions),
            keep_capitalised: true,
            ..ListOptions::default()
        },
        ListOptions {
            layout: Some(Layout::Words),
            dotless_i: Some(true),
            ..ListOptions::default()
        },
        ListOptions {
            column: Some("2".into()),
            ..ListOptions::default()
        },
    ]
}

fn read_as_word_list(name: &str, bytes: &[u8], options: &ListOptions) {
    if let Ok(list) = parse_word_list(name, bytes.to_vec(), None, options) {
        check_words(&list);
    }
}

fn read_as_interlock(source: &Source) {
    for setting in [
        // This is the default, so the layout is worked out.
        flag("ignore_accents", "false"),
        flag("dictionary_layout", "entries"),
        flag("dictionary_layout", "definitions"),
        flag("dictionary_layout", "words"),
        flag("dictionary_column", "2"),
        flag("dictionary_column", "word"),
    ] {
        let list = Override {
            key: "interlock",
            value: source.clone(),
        };
        check_words_of_hand(&[list, setting]);
    }
}
