//! `--dictionary` and `words`: what is read from a file, and what is said about the rest.

use crate::support::Sandbox;
use crate::support::exit::{BAD_INPUT, NO, SUCCESS, VALID, YES};

/// Asserts that the `no` for a hand names `flag`, and that the flag makes it a `yes`.
#[track_caller]
fn assert_flag_is_advised(list: &str, tiles: &str, flag: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("list", list);
    let solve = format!("solve --dictionary list --tiles {tiles}");

    sandbox.run(&solve).exits(NO).complains(flag);
    sandbox
        .run(&format!("{solve} {flag}"))
        .exits(YES)
        .does_not_complain();
}

#[test]
fn a_no_for_lack_of_a_capitalised_word_names_its_flag() {
    assert_flag_is_advised("Elch\nalt\nrot\n", "ELCH", "--keep-capitalised");
}

#[test]
fn a_no_for_lack_of_an_accent_or_a_final_form_names_its_flag() {
    assert_flag_is_advised("élan\n", "elan", "--ignore-accents");
    assert_flag_is_advised("מים\n", "ממי", "--ignore-accents");
}

#[test]
fn a_no_for_lack_of_a_defined_word_names_its_flag() {
    let list = "elk\nox\nyak hairy ox\n";
    assert_flag_is_advised(list, "yak", "--dictionary-layout definitions");
}

#[test]
fn verbose_says_what_a_list_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("words", "Al\nat\nat's\nto\n");

    sandbox
        .run("verify --tiles at at --dictionary words -v")
        .exits(VALID)
        .complains("dropped 1 entry with capitals")
        .complains("dropped 1 entry with apostrophes");
}

#[test]
fn an_instance_says_how_to_read_its_dictionary() {
    let sandbox = Sandbox::new();
    sandbox.write("list", b"yak;\xd1\xcb\nox;\xc2\xd9\xcb\n");
    let instance = r#"{"tiles": "як", "dictionary": "list",
        "dictionary_encoding": "koi8-r", "dictionary_column": 2}"#;

    sandbox
        .run_with_input("solve -", instance)
        .exits(YES)
        .prints("як");
}

#[test]
fn an_unknown_text_encoding_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "yak\n");

    sandbox
        .run("words --dictionary list --dictionary-encoding morse")
        .exits(BAD_INPUT)
        .complains("an encoding such as");
}

#[test]
fn a_hunspell_dictionary_without_its_affixes_gives_its_stems() {
    let sandbox = Sandbox::new();
    sandbox.write("en.dic", "2\nat/X\nto\n");

    sandbox
        .run("verify --tiles at at --dictionary en.dic")
        .exits(VALID)
        .complains("only its stems");
}

#[test]
fn a_hunspell_dictionary_finds_its_affixes_or_says_what_is_missing() {
    let sandbox = Sandbox::new();
    let solve = |tiles: &str| sandbox.run(&format!("solve --dictionary en.dic --tiles {tiles}"));

    sandbox.write("en.dic", "1\nelk/S\n");
    solve("elks").exits(NO).complains(".aff file");

    sandbox.write("en.aff", "COMPOUNDFLAG C\nSFX S Y 1\nSFX S 0 s .\n");
    solve("elks").exits(YES).does_not_complain();
    solve("elkz").exits(NO).complains("compounds");
}

#[test]
fn a_turkish_list_keeps_its_two_letters_i_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "SIR\nDİL\n");

    let listed = sandbox.run("words --dictionary list").exits(SUCCESS);
    assert_eq!(listed.stdout, "dil\nsır\n");
    sandbox
        .run("solve --dictionary list --tiles SIR")
        .exits(YES)
        .prints("sır");
}

#[test]
fn words_prints_a_list_that_reads_back_the_same() {
    let sandbox = Sandbox::new();
    let table = "word,n\nyak,1\n[ll]ama,2\nélan,3\nox,4\nyak,5\nsea cow,6\nOslo,7\nelk,8\n";
    sandbox.write("list", table);

    let run = sandbox.run("words --dictionary list --allow GNU --forbid elk --min-word-length 3");
    let printed = run.exits(SUCCESS).stdout;
    assert_eq!(printed, "[ll]ama\ngnu\nyak\nélan\n");

    let again = sandbox.run_with_input("words --dictionary -", &printed);
    assert_eq!(again.exits(SUCCESS).stdout, printed);
}

#[test]
fn json_below_comments_loses_no_word() {
    for list in [
        "// animals\n[\"elk\",\"ox\",\"yak\"]",
        "// animals\n\n// by size\n{\"ox\": 3, \"elk\": 2, \"yak\": 1}\n",
        "// animals\nelk\nox\nyak\n",
    ] {
        let run = Sandbox::new().run_with_input("words --dictionary -", list);
        assert_eq!(run.exits(SUCCESS).stdout, "elk\nox\nyak\n", "{list:?}");
    }
}

#[test]
fn words_prints_the_built_in_list_by_default() {
    let printed = Sandbox::new().run("words").exits(SUCCESS).stdout;
    assert!(printed.lines().count() > 190_000);
}

const CONSONANTS: &str = "bdfgklmnprstv";
const VOWELS: &str = "aeiou";
const SYLLABLES: usize = CONSONANTS.len() * VOWELS.len();

/// A sandbox with `big.dic`. Its first stem takes any syllable as a prefix, and any one or two in
/// place of its last letter. That is so many forms that they are not all listed for a hand.
fn sandbox_with_large_dictionary() -> Sandbox {
    let mut affixes =
        format!("SET UTF-8\nPFX P Y {SYLLABLES}\nSFX A Y {SYLLABLES}\nSFX B Y {SYLLABLES}\n");
    for consonant in CONSONANTS.chars() {
        for vowel in VOWELS.chars() {
            affixes += &format!("PFX P 0 {consonant}{vowel} .\n");
            affixes += &format!("SFX A x {consonant}{vowel}/B x\n");
            affixes += &format!("SFX B 0 {consonant}{vowel} .\n");
        }
    }

    let sandbox = Sandbox::new();
    sandbox.write("big.aff", affixes);
    sandbox.write("big.dic", "2\nžyx/PA\nquiz\n");
    sandbox
}

#[test]
fn a_large_dictionary_gives_each_hand_its_words() {
    let sandbox = sandbox_with_large_dictionary();
    for (hand, verdict) in [
        ("--tiles KOŽYMABE", YES),
        ("--tiles kozymabe", NO),
        ("--tiles kozymabe --ignore-accents", YES),
        ("--tiles 'ko??mabe'", YES),
        ("--tiles '[ko]žy[ma]'", YES),
        ("--previous žyma --peel be", YES),
        ("--previous žymaxx --dump xx", YES),
        ("--shape xxxx", YES),
        ("--tiles žyma --clause '-word(kožytu)'", YES),
        ("--tiles žyma --require kožytu", NO),
        ("--tiles žyma --forbid žyma --allow mažy", YES),
        ("--tiles '?' --fixed q", YES),
    ] {
        sandbox
            .run(&format!("solve --dictionary big.dic {hand}"))
            .exits(verdict);
    }
}

#[test]
fn a_large_dictionary_gives_each_line_of_a_batch_its_words() {
    let sandbox = sandbox_with_large_dictionary();
    let batch = "{\"tiles\": \"žyma\"}\n{\"tiles\": \"žytu\"}\n{\"tiles\": \"žyqu\"}\n";

    let run = sandbox.run_with_input("solve --batch - --dictionary big.dic", batch);
    let answers = run.exits(SUCCESS).json_lines();
    let verdicts: Vec<_> = answers.iter().map(|answer| &answer["verdict"]).collect();
    assert_eq!(verdicts, ["yes", "yes", "no"]);
}

#[test]
fn a_large_dictionary_loses_no_word_that_the_whole_list_has() {
    let sandbox = sandbox_with_large_dictionary();
    let whole = sandbox
        .run("words --dictionary big.dic")
        .exits(SUCCESS)
        .stdout;

    let beginnings = 1 + SYLLABLES;
    let endings = 1 + SYLLABLES + SYLLABLES * SYLLABLES;
    let other_stems = 1;
    assert_eq!(whole.lines().count(), beginnings * endings + other_stems);
    sandbox.write("whole.txt", whole);

    // `certify` compares the words that the tiles can spell.
    let hand = "--tiles 'žyma?oww' --box 1x8";
    sandbox
        .run(&format!("solve {hand} --dictionary big.dic --proof why"))
        .exits(NO);
    for (list, message) in [
        ("big.dic", "it is the given question"),
        ("whole.txt", "only in words that cannot be played"),
    ] {
        sandbox
            .run(&format!("certify why {hand} --dictionary {list}"))
            .exits(VALID)
            .prints(message);
    }
}
