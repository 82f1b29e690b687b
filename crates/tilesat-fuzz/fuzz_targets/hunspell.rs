//! Hunspell dictionaries: an `.aff` file, a form feed, and a `.dic` file. After another form feed come the tiles of a
//! hand, for which a large dictionary is listed only in part.
#![no_main]

use tilesat_formats::{Instance, ListOptions, Override, Source, WordCache, parse_word_list};
use tilesat_fuzz::{check_words, folder_with};
use tilesat_model::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\x0c');
    let affixes = parts.next().unwrap_or_default();
    let stems = parts.next().unwrap_or_default();

    if let Some(tiles) = parts.next() {
        read_for_hand(affixes, stems, &String::from_utf8_lossy(tiles));
    } else if let Ok(list) = parse_word_list(
        "fuzz.dic",
        stems.into(),
        Some(affixes.into()),
        &ListOptions::default(),
    ) {
        check_words(&list);
    }
});

fn read_for_hand(affixes: &[u8], stems: &[u8], tiles: &str) {
    let folder = folder_with("fuzz.dic", stems);
    std::fs::write(folder.path().join("fuzz.aff"), affixes).unwrap();
    let path = folder.path().join("fuzz.dic").display().to_string();

    let fields = [("dictionary", path.as_str()), ("tiles", tiles)].map(|(key, text)| Override {
        key,
        value: Source::flag(key, text),
    });
    if let Ok(instance) = Instance::read(None, &fields, &WordCache::default())
        && let Puzzle::Bananagrams(hand) = instance.puzzle
    {
        check_words(&hand.words);
    }
}
