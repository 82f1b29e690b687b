use std::io::Write;
use std::sync::Arc;

use tilesat_model::{InputError, Word, WordCache, WordList, letter_mask};

fn load(bytes: &[u8]) -> Result<Arc<WordList>, InputError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("list"), bytes).unwrap();
    WordCache::default().load(&folder.path().join("list"))
}

fn words(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, InputError> {
    Ok(load(bytes.as_ref())?.texts().map(str::to_owned).collect())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_layout_gives_the_same_words() {
    for form in [
        "at\ncat\nto\n",
        "at\r\ncat\r\nto",
        "at\rcat\rto\r",
        "at\r\ncat\nto\r\n",
        "at\ncat\r\nto\n",
        "AT\r\n\r\nCAT\r\nTO\r",
        "\u{feff}at\n\n  cat \n\nto\n\n",
        "AT\nCAT\nTO\n",
        "At\nCat\nTo\n",
        "# comment\n// another\nat\ncat # a pet\nto\n",
        "my word list\nat\ncat\nto\n",
        "Word List, 2nd edition\n=====\nAT\nCAT\nTO\n",
        "WORDS\nat\ncat\nto\n",
        "Words\n\nAT\nCAT\nTO\n",
        "A List of Words (2019). 3 words.\n\nAT\tin the place of\nCAT\ta pet [n -S]\nTO\ttowards\n",
        "my word list\n\nat in the place of\ncat a pet\nto towards\n",
        "AT in the place of\nCAT (a pet) [n]\nTO towards\n",
        "at 120\ncat 7\nto 1.5e3\n",
        "word,count\n\"at\",120\n\"cat\",7\n\"to\",99\n",
        "word\tdefinition\nat\tin\ncat\ta pet\nto\ttowards\n",
        "    120 at\n      7 cat\n     99 to\n",
        "at: in\ncat: a pet\nto: towards\n",
        "3\nat\ncat/SM\nto/X po:prep\n",
        "Alice\nNASA\nat\ncat\ncat's\nice cream\nto\nx-ray\n",
        "at, cat, to",
        "at,n/a\ncat,7\nto,99\n",
        "```text\nat\ncat\nto\n```\n",
        "[\"at\", \"cat\",\n \"to\"]",
    ] {
        assert_eq!(words(form).unwrap(), ["at", "cat", "to"], "{form:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_words() {
    let text = "année\r\nété\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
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
        (b"\xc3\xa9t\xc3\xa9\nann\xe9e\n", "line 2 is not UTF-8"),
        (b"{\"tiles\": \"cat\"}", "not a word list"),
        (&zipped[..zipped.len() - 9], "gzip"),
    ] {
        let message = words(bytes).unwrap_err().to_string();
        assert!(message.contains("list:") && message.contains(expected), "{message}");
    }
}

#[test]
fn indexing_in_place_agrees_with_adding_word_by_word() {
    let word =
        |n: usize| (0..1 + n * n % 37).map(|i| char::from(b'a' + ((n * 7 + i * i) % 26) as u8)).collect::<String>();
    for (count, ending) in [1, 2, 3, 50, 3000].into_iter().flat_map(|count| [(count, "\n"), (count, "\r\n")]) {
        let texts: Vec<String> = (0..count).map(word).collect();
        let list = load(texts.join(ending).as_bytes()).unwrap();
        assert!(list.texts().eq(WordList::new(texts.iter().cloned().map(Word::Text), <_>::default()).texts()));
        for text in texts.iter().rev().take(300) {
            assert!(list.texts_by_mask(|mask| mask == letter_mask(text)).any(|found| found == text));
            assert!(list.has_text(text) && !list.has_text(&format!("{text}0")));
        }
    }
}

#[test]
fn the_built_in_lists_hold_words_and_no_slurs() {
    let (english, common) = (WordList::built_in(), WordList::common());
    assert!(english.len() > 190_000 && common.len() > 20_000);
    assert!(["to", "cat", "cats", "played"].iter().all(|word| common.has_text(word)));
    assert!(english.has_text("qi") && english.has_text("spices") && !common.has_text("qi"));
    assert!(common.texts().all(|word| english.has_text(word)));
    let slurs = include_str!("../../slurs.txt").lines().skip(1).flat_map(str::split_whitespace);
    assert_eq!(slurs.filter(|slur| english.has_text(slur)).count(), 0);
    assert!(english.texts_by_mask(|mask| mask == letter_mask("cat")).any(|word| word == "tact"));
}
