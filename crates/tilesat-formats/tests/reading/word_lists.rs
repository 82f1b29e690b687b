//! The layouts of word lists.

use tilesat_formats::{InputError, Layout, ListOptions};
use tilesat_model::WordList;

pub fn load(bytes: &[u8]) -> Result<WordList, InputError> {
    tilesat_formats::parse_word_list("list", bytes.to_vec(), None, &ListOptions::default())
}

pub fn words(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, InputError> {
    Ok(load(bytes.as_ref())?.texts().map(str::to_owned).collect())
}

fn words_with(name: &str, text: &str, options: &ListOptions) -> String {
    tilesat_formats::parse_word_list(name, text.into(), None, options)
        .unwrap()
        .texts()
        .collect::<Vec<_>>()
        .join(" ")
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

/// Asserts that each of `forms` is the words ax, elk, elks and yak.
fn assert_all_read_alike(forms: &[&str]) {
    for form in forms {
        let read = words(form).map(|words| words.join(" "));
        assert_eq!(read.as_deref(), Ok("ax elk elks yak"), "{form:?}");
    }
}

#[test]
fn definitions_may_be_on_any_lines() {
    assert_all_read_alike(&[
        "AX\nELK a large deer [n -S]\nELKS\nYAK\n",
        "AX to chop, or fell [v]\nELK a deer\nELKS\nYAK\n",
        "AX to chop\n\nELK a deer\nELKS\nYAK\n",
        "AX {chop=v} [v]\nELK a deer\nELKS ELK, a deer [n]\nYAK <yack=v>\n",
        "OWL Word List\n\nAX to chop\nELK a deer\nELKS\nICE AX a tool\nYAK\nTotal: 4\n",
        "ax\nelk a large deer [n -S]\nelks\nyak\n",
        "ax - a tool\nelk: a deer\nelks\nyak\tan ox, of Tibet\n",
        "ax=tool\nelk=deer\nelks=deer\nice ax=tool\nyak=ox\n",
        "ax:tool\nelk:deer\nelks:deer\nyak:ox\n",
        "ax, a tool\nelk, a deer\nelks, more deer\nyak, an ox\n",
        "Word - Meaning\nAx - a tool\nElk - a deer\nElks - deer\nYak - an ox\n",
        "title: animals\nax\nelk\nelks\nyak\n",
    ]);
}

#[test]
fn a_phrase_is_one_entry() {
    assert_all_read_alike(&[
        "AX;50\nELK;50\nELKS;20\nsea cow;50\nYAK;45\n",
        "ax;50\nbig top;1\nelk;50\nelks;20\nhot rod;9\nice age;2\nred deer;3\nsea cow;50\nyak;45\n",
        "ax 50\nelk 50\nelks 20\nsea cow 50\nyak 45\n",
        "ax\nc:a\ncatch 22\n10 pin\nelk\nelks\nveni, vidi\nyak\n",
        "1. ax\n2. elk\n3. elks\n4) sea cow\n5) yak\n",
        "AX;50\nELK;50\nELKS;20\nYAK;45\nTotal;165\n",
        "ax;50\nelk;50;deer\nelks;20\nyak;45\n",
        "- ax, tool\n- elk (n), a deer\n- elks, more deer\n- yak, an ox\n",
        "- ax\n* elk\n• elks\n- sea cow\n+ yak\n",
    ]);
}

#[test]
fn tables_are_read_by_their_column_of_words() {
    assert_all_read_alike(&[
        "id,word,count\n1,ax,9\n2,elk,8\n3,elks,7\n4,yak,6\n",
        "Animals, 2nd edition\n\nlemma;Word\nax;ax\nelk;elk\nelk;elks\nyak;yak\n",
        "meaning,word\n\"a tool, sharp\",ax\n\"a\nlarge deer\",\"elk\"\ndeer,elks\n\"an \"\"ox\"\"\",yak\n",
        "#\tword\tpos\n1\tax\tn\n2\telk\tn\n3\telks\tn\n4\tyak\tv\n",
        "name,uses\nax,9\nelk,8\nelks,7\nyak,6\n",
        "| lang | word |\n|---|---|\n| en | ax |\n| fi | elk |\n| sv | elks |\n| bo | yak |\n",
        "en,ax\nen,elk\nen,elks\nen,yak\n",
        "1\tnoun\tax\t0.5\n2\tverb\telk\t0.2\n3\tadj\telks\t0.1\n4\tnoun\tyak\t1e-3\n",
        "1 900 ax n\n2 80 elk n\n3 7 elks n\n4 6 yak v\n",
        "rank  pos  word\n1  n  ax\n2  n  elk\n3  n  elks\n4  v  yak\n",
        "ax n\nelk n\nelks n\nyak v\n",
        "1 ax a tool\n2 elk a large deer\n3 elks the plural of elk\n4 yak an ox of high Tibet\n",
    ]);
    for form in [
        "word\nelk\nyak\n",
        "My list\nMade in May\n\n\"word\",\nelk,\nyak,\n",
    ] {
        assert_eq!(
            words_with("list.csv", form, &ListOptions::default()),
            "elk yak"
        );
    }
    assert_eq!(
        words(format!("06\nkm/h\n{}", "elk\n".repeat(20))).unwrap(),
        ["elk"; 20]
    );
    assert_eq!(words("word\nelk\n").unwrap(), ["word", "elk"]);
    assert_eq!(words("word,7\nelk,5\n").unwrap(), ["word", "elk"]);
}

#[test]
fn json_is_read_by_its_shape() {
    assert_all_read_alike(&[
        r#"[{"n": 1, "word": "ax"}, {"word": "elk"}, {"word": "elks", "see": "elk"}, {"word": "yak"}]"#,
        "{\"w\": \"ax\", \"n\": 1}\n{\"w\": \"elk\"}\n{\"w\": \"elks\"}\n{\"w\": \"yak\"}\n",
        "\"ax\"\n\"elk\"\n\"elks\"\n\"yak\"\n",
        r#"{"ax": 1, "elk": 1, "elks": 1, "sea cow": 1, "yak": 1}"#,
        r#"{"ax": ["a tool"], "elk": ["a deer"], "elks": [], "yak": ["an ox"]}"#,
        r#"{"ax": {"n": 1}, "elk": {"n": 2}, "elks": {}, "yak": {"n": 3}}"#,
        r#"{"name": "animals", "tags": ["zoo"], "words": ["ax", "elk", "elks", "yak"]}"#,
        r#"{"2": ["ax"], "e": ["elk", "elks"], "y": ["yak"]}"#,
        r#"{"word": {"0": "ax", "1": "elk", "2": "elks", "3": "yak"}, "count": {"0": 1}}"#,
        r#"[["ax", 1], ["elk", 2], ["elks", 3], ["yak", 4]]"#,
    ]);
    assert_eq!(
        words(r#"{"word": 1, "words": 1, "tiles": 1}"#).unwrap(),
        ["word", "words", "tiles"]
    );
}

#[test]
fn words_that_run_on_in_order_are_all_read() {
    for form in [
        "ax elk elks\ngnu ox yak\n",
        "AX, ELK, ELKS,\nGNU, OX, YAK\n",
        "ax\telk\telks\tgnu\nox\tyak\n",
    ] {
        assert_eq!(
            words(form).unwrap().join(" "),
            "ax elk elks gnu ox yak",
            "{form:?}"
        );
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_the_flag_that_settles_it() {
    let layout = |layout| ListOptions {
        layout: Some(layout),
        ..ListOptions::default()
    };
    let column = |name: &str| ListOptions {
        column: Some(name.into()),
        ..ListOptions::default()
    };
    let pairs = "yak\nsea cow\nred deer\n";
    for (text, message, options, expected) in [
        (
            pairs,
            "list:2:1: \"sea cow\" may be a phrase",
            layout(Layout::Entries),
            "yak",
        ),
        (
            pairs,
            "--dictionary-layout",
            layout(Layout::Definitions),
            "yak sea red",
        ),
        (
            pairs,
            "--dictionary-layout",
            layout(Layout::Words),
            "yak sea cow red deer",
        ),
        (
            "elk,elch\nox,ochse\n",
            "column 1 (\"elk\") or in column 2",
            column("2"),
            "elch ochse",
        ),
        (
            "en;de\nelk;elch\nox;ochse\n",
            "--dictionary-column",
            column("DE"),
            "elch ochse",
        ),
        (
            r#"{"beasts": ["elk"], "tools": ["ax"]}"#,
            "--dictionary-column 1",
            column("2"),
            "elk ax",
        ),
        (
            r#"[{"en": "elk", "de": "elch"}]"#,
            "--dictionary-column",
            column("de"),
            "elch",
        ),
    ] {
        let error = words(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(words_with("list", text, &options), expected);
    }
    let error =
        tilesat_formats::parse_word_list("list", b"a,b\nelk,1\n".into(), None, &column("c"))
            .unwrap_err();
    assert!(
        error.to_string().contains("there is no column \"c\""),
        "{error}"
    );
}

#[test]
fn brackets_mark_a_tile_of_several_letters() {
    let list = load(b"[LL]AMA\nOSO\n").unwrap();
    assert!(list.texts().eq(["oso"]));
    assert!(list.symbol_words().eq([["ll", "a", "m", "a"]]));
}
