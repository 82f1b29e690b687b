//! Hunspell dictionaries: an `.aff` file, a form feed, and a `.dic` file. After another form feed
//! come the tiles of a hand, for which a large dictionary is listed only in part.
#![no_main]

use tilesat_formats::{ListOptions, parse_word_list};
use tilesat_fuzz::{check_words, check_words_of_hand, flag, folder_with};

const FORM_FEED: u8 = b'\x0c';

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == FORM_FEED);
    let affixes = parts.next().unwrap_or_default();
    let stems = parts.next().unwrap_or_default();

    match parts.next() {
        Some(tiles) => read_for_hand(affixes, stems, &String::from_utf8_lossy(tiles)),
        None => read_whole(affixes, stems),
    }
});

fn read_whole(affixes: &[u8], stems: &[u8]) {
    let options = ListOptions::default();
    if let Ok(list) = parse_word_list("fuzz.dic", stems.into(), Some(affixes.into()), &options) {
        check_words(&list);
    }
}

fn read_for_hand(affixes: &[u8], stems: &[u8], tiles: &str) {
    let folder = folder_with("fuzz.dic", stems);
    std::fs::write(folder.path().join("fuzz.aff"), affixes).unwrap();
    let path = folder.path().join("fuzz.dic").display().to_string();

    check_words_of_hand(&[flag("dictionary", &path), flag("tiles", tiles)]);
}
