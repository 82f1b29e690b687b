//! Hunspell dictionaries.

use std::collections::BTreeSet;

use tilesat_formats::{InputError, ListOptions, WordCache, parse_word_list};

/// The words of a dictionary, sorted, with spaces between them.
fn read(affixes: impl AsRef<[u8]>, stems: impl AsRef<[u8]>) -> Result<String, InputError> {
    let stems = stems.as_ref().to_vec();
    let affixes = affixes.as_ref().to_vec();
    let list = parse_word_list("x.dic", stems, Some(affixes), &ListOptions::default())?;

    let words: BTreeSet<&str> = list.texts().collect();
    Ok(Vec::from_iter(words).join(" "))
}

const PLURAL: &str = "SFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s [^y]\n";

#[test]
fn affixes_make_exactly_the_words_that_the_rules_allow() {
    for (affixes, stems, expected) in [
        (
            "",
            "elk/S\nfly/S po:noun\nkey/S\nox\t1",
            "elk elks flies fly key ox",
        ),
        (
            "PFX R Y 1\nPFX R 0 re .\n",
            "run/RS",
            "rerun reruns run runs",
        ),
        ("PFX R N 1\nPFX R 0 re .\n", "run/RS", "rerun run runs"),
        ("SFX E Y 1\nSFX E 0 er/S .\n", "mow/E", "mow mower mowers"),
        (
            "PFX U Y 1\nPFX U 0 un .\nSFX A Y 1\nSFX A 0 able/U .\n",
            "eat/A",
            "eat eatable uneatable",
        ),
        (
            "PFX O Y 1\nPFX O 0 out/S .\n",
            "cast/O",
            "cast outcast outcasts",
        ),
        ("NEEDAFFIX !\n", "tong/S!", "tongs"),
        (
            "NEEDAFFIX !\nSFX E Y 1\nSFX E 0 er/S! .\n",
            "pli/E",
            "pli pliers",
        ),
        ("FORBIDDENWORD *\n", "ox/S\noxs/*\nelck/S*", "ox"),
        (
            "ONLYINCOMPOUND c\nSFX F Y 1\nSFX F 0 o/c .\n",
            "cran/Sc\nspeed/F",
            "speed",
        ),
        (
            "CIRCUMFIX X\nPFX G Y 1\nPFX G 0 ge/X .\nSFX T Y 1\nSFX T en t/GX en\n",
            "sagen/T",
            "gesagt sagen",
        ),
        (
            "FULLSTRIP\nSFX W Y 1\nSFX W go went go\n",
            "go/W",
            "go went",
        ),
        (
            "AF 2\nAF S\nAF SE\nSFX E Y 1\nSFX E 0 er/1 .\n",
            "mow/2",
            "mow mower mowers mows",
        ),
        ("IGNORE _\nOCONV 1\nOCONV K ck\n", "du_K/S", "duck ducks"),
        (
            "COMPLEXPREFIXES\nPFX A Y 1\nPFX A 0 do/B .\nPFX B Y 1\nPFX B 0 un .\n",
            "g/A",
            "dog g undog",
        ),
    ] {
        assert_eq!(
            read(format!("{affixes}{PLURAL}"), format!("9\n{stems}\n")).unwrap(),
            expected,
            "{affixes}"
        );
    }
}

#[test]
fn flags_may_be_pairs_or_numbers() {
    for (kind, flag, flags) in [
        ("long", "Sa", "aSSa"),
        ("num", "12", "1,12"),
        ("UTF-8", "é", "èé"),
    ] {
        let affixes = format!("SET UTF-8\nFLAG {kind}\nSFX {flag} Y 1\nSFX {flag} 0 s .\n");
        assert_eq!(
            read(affixes, format!("2\nelk/{flags}\nox/21\n")).unwrap(),
            "elk elks ox"
        );
    }
}

#[test]
fn the_affix_file_names_the_encoding_of_both() {
    let polish = read(
        b"SET ISO8859-2\nSFX A Y 1\nSFX A a \xb1 a\n",
        b"1\n\xb3za/A\n",
    );
    assert_eq!(polish.unwrap(), "łza łzą");

    let cyrillic = read(b"SET microsoft-cp1251\n", b"1\n\xff\xea\n");
    assert_eq!(cyrillic.unwrap(), "як");
}

#[test]
fn a_broken_dictionary_is_refused_at_its_line() {
    for (affixes, stems, expected) in [
        ("SET ISCII-DEVANAGARI\n", "1\nox\n", "x.aff: the encoding"),
        ("\nSFX S 0 s .\n", "1\nox\n", "x.aff:2:1: expected a header"),
        (
            "AF 1\nAF S\n",
            "1\nox/2\n",
            "x.dic:2:1: \"2\" is not the number of an AF line",
        ),
    ] {
        let message = read(affixes, stems).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_slash_before_no_number_names_no_flag() {
    for affixes in [
        "FLAG num\nSFX 1 Y 1\nSFX 1 0 s .\n",
        "AF 1\nAF S\nSFX S Y 1\nSFX S 0 s .\n",
    ] {
        assert_eq!(read(affixes, "2\nkm/h\nelk/1\n").unwrap(), "elk elks km");
    }
}

#[test]
fn either_file_may_be_packed() {
    for stems in ["x.dic", "x.dic.gz", "x.dic.xz"] {
        for affixes in ["x.aff", "x.aff.gz", "x.aff.xz"] {
            let folder = tempfile::tempdir().unwrap();
            for (name, text) in [(stems, "1\nelk/S\n"), (affixes, PLURAL)] {
                let path = folder.path().join(name);
                let mut file = std::fs::File::create(&path).unwrap();
                tilesat_formats::packing(&path, &mut file, |out| out.write_all(text.as_bytes()))
                    .unwrap();
            }

            let list = WordCache::default()
                .load(&folder.path().join(stems))
                .unwrap();
            assert!(list.texts().eq(["elk", "elks"]), "{stems}, {affixes}");
        }
    }
}
