//! Files of words, whatever their layout: encodings, packing, indexing, and what is dropped.

use std::io::Write;

use tilesat_model::{Folding, Hand, Rank, Word, WordList, letter_mask};

use crate::word_lists::{load, words};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The notes that go with a `no` for these tiles and the list in `file`.
fn caveats(file: &[u8], tiles: &str) -> String {
    let tiles = tiles.chars().map(String::from).collect();
    let hand = Hand::new(tiles, load(file).unwrap().into());
    tilesat_formats::caveats(&hand).join("\n")
}

#[test]
fn a_no_names_the_dropped_entries_that_the_tiles_spell() {
    for (text, tiles, expected) in [
        (&b"Elch\nalt\nrot\n"[..], "lech", "--keep-capitalised"),
        (b"Elch\nalt\nrot\n", "le?h", "such as \"Elch\""),
        (b"elk\nox\nx-ray\n", "xray", "such as \"x-ray\""),
        (
            b"elk\nox\nyak hairy ox\n",
            "yak",
            "--dictionary-layout definitions",
        ),
        (b"elk\nox\ngnu\tyak\n", "yak", "in other columns"),
        (b"Beasts\nELK\nOX\n", "beasts", "taken for a title"),
        (b"#yak\nelk\n", "yak", "in comments"),
        (b"2\nelk/S\nox\n", "elks", ".aff file"),
        (b"\xeb\xee\xf1\xfc\n", "лось", "--dictionary-encoding"),
        (
            "élan\n".as_bytes(),
            "lane",
            "\"élan\"; see --ignore-accents",
        ),
        (b"elan\n", "lané", "--ignore-accents"),
    ] {
        let notes = caveats(text, tiles);
        assert!(notes.contains(expected), "{tiles}: {notes}");
    }

    for (text, tiles) in [
        ("Elch\nalt\nrot\n", "lec"),
        ("Rot\nalt\nrot\n", "rotx"),
        ("élan\n", "lan"),
        ("AX a tool\nOX\n", "tool"),
    ] {
        assert_eq!(caveats(text.as_bytes(), tiles), "");
    }
}

#[test]
fn every_encoding_gives_the_same_words() {
    let text = "année\r\nété\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for bytes in [
        text.as_bytes().to_vec(),
        "ANNE\u{301}E\nE\u{301}TE\u{301}\n".into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        gzip(text.as_bytes()),
    ] {
        assert_eq!(words(&bytes).unwrap(), ["année", "été"], "{bytes:?}");
    }
    assert_eq!(words("שלום\nאב\n").unwrap(), ["שלום", "אב"]);
}

#[test]
fn what_is_no_list_is_refused() {
    let zipped = gzip(b"at\ncat\nto\n");
    for (bytes, expected) in [
        (&b""[..], "no words"),
        (b"# nothing\n", "no words"),
        (b"PK\x03\x04\0\0\0\0", "not a text file"),
        (b"\xef\xbb\xbfelk\nann\xe9e\n", "line 2 is not UTF-8"),
        (
            b"word,note\nax,\"sharp\nelk,big\nox,slow\n",
            "2:1: a quote is not closed",
        ),
        (b"[\"ax\", ", "not valid JSON"),
        (b"{\"tiles\": \"cat\"}", "not a word list"),
        (&zipped[..zipped.len() - 9], "gzip"),
    ] {
        let message = words(bytes).unwrap_err().to_string();
        assert!(
            message.contains("list:") && message.contains(expected),
            "{message}"
        );
    }
}

/// The nth of a fixed series of words, which have from 1 to 37 letters.
fn made_up_word(n: usize) -> String {
    let length = 1 + n * n % 37;
    let letter = |index: usize| char::from(b'a' + ((n * 7 + index * index) % 26) as u8);
    (0..length).map(letter).collect()
}

/// Whether a scan by letter masks finds `word`.
fn is_found_by_mask(list: &WordList, word: &str, mask: u32) -> bool {
    let mut candidates = list.texts_by_mask(|other| other == mask);
    candidates.any(|candidate| candidate == word)
}

#[test]
fn indexing_in_place_agrees_with_adding_word_by_word() {
    for count in [1, 2, 3, 50, 3000] {
        let texts: Vec<String> = (0..count).map(made_up_word).collect();
        let added = WordList::new(texts.iter().cloned().map(Word::Text), Folding::default());

        for line_end in ["\n", "\r\n"] {
            let indexed = load(texts.join(line_end).as_bytes()).unwrap();
            assert!(indexed.texts().eq(added.texts()));

            for text in texts.iter().rev().take(300) {
                assert!(is_found_by_mask(&indexed, text, letter_mask(text)));
                assert!(indexed.has_text(text));
                assert!(!indexed.has_text(&format!("{text}0")));
            }
        }
    }
}

#[test]
fn the_built_in_lists_hold_words_and_no_slurs() {
    let english = WordList::built_in();
    assert!(english.len() > 190_000);
    assert!(english.has_text("qi"));
    assert!(english.has_text("spices"));
    assert!(is_found_by_mask(&english, "tact", letter_mask("cat")));

    let familiar = WordList::up_to(Rank::Familiar);
    assert!(familiar.len() > 20_000);
    for word in ["to", "cat", "cats", "played"] {
        assert!(familiar.has_text(word), "{word}");
    }
    assert!(!familiar.has_text("qi"));
    assert!(familiar.texts().all(|word| english.has_text(word)));

    let slurs = include_str!("../../../tilesat-model/words/slurs.txt")
        .lines()
        .skip(1)
        .flat_map(str::split_whitespace);
    assert_eq!(slurs.filter(|slur| english.has_text(slur)).count(), 0);
}

#[test]
fn the_colours_that_grep_leaves_are_no_part_of_a_word() {
    let list = load("\u{1b}[01;31m\u{1b}[Kc\u{1b}[m\u{1b}[Kat\ndog\n".as_bytes()).unwrap();
    assert_eq!(list.texts().collect::<Vec<_>>(), ["cat", "dog"]);
}

#[test]
fn a_gzip_file_may_have_several_members_and_padding() {
    let members = [gzip(b"elk\n"), gzip(b""), gzip(b"yak\n")].concat();
    for padding in [0, 1, 20_000] {
        let padded = [members.clone(), vec![0; padding]].concat();
        assert_eq!(words(&padded).unwrap(), ["elk", "yak"]);

        let with_junk = [padded, b"gnu\n".to_vec()].concat();
        assert!(words(with_junk).unwrap_err().to_string().contains("gzip"));
    }
}
