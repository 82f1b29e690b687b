//! Hunspell dictionaries: an `.aff` file, a form feed, and a `.dic` file.
#![no_main]

use tilesat_formats::ListOptions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c').map(<[u8]>::to_vec);
    let (affixes, stems) = (files.next(), files.next().unwrap_or_default());
    tilesat_formats::parse_word_list("fuzz.dic", stems, affixes, &ListOptions::default())
        .iter()
        .for_each(tilesat_fuzz::check_words);
});
