use crate::support::Sandbox;

#[test]
fn a_no_names_the_flag_that_makes_it_a_yes() {
    for (list, tiles, flag) in [
        ("Elch\nalt\nrot\n".as_bytes(), "ELCH", "--keep-capitalised"),
        ("élan\n".as_bytes(), "elan", "--ignore-accents"),
        ("מים\n".as_bytes(), "ממי", "--ignore-accents"),
        (
            b"elk\nox\nyak hairy ox\n",
            "yak",
            "--dictionary-layout definitions",
        ),
    ] {
        let sandbox = Sandbox::new();
        let solve = format!("solve --dictionary list --tiles {tiles}");
        sandbox
            .write("list", list)
            .run(&solve)
            .exits(1)
            .complains(flag);
        assert_eq!(sandbox.run(&format!("{solve} {flag}")).exits(0).stderr, "");
    }
}

#[test]
fn an_instance_says_how_to_read_its_dictionary() {
    let sandbox = Sandbox::new();
    sandbox.write("list", b"yak;\xd1\xcb\nox;\xc2\xd9\xcb\n");
    let instance = r#"{"tiles": "як", "dictionary": "list", "dictionary_encoding": "koi8-r", "dictionary_column": 2}"#;
    sandbox
        .run_with_input("solve -", instance)
        .exits(0)
        .prints("як");
    sandbox
        .run("words --dictionary list --dictionary-encoding morse")
        .exits(2)
        .complains("an encoding such as");
}

#[test]
fn a_hunspell_dictionary_finds_its_affixes_or_says_what_is_missing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("en.dic", "1\nelk/S\n")
        .run("solve --dictionary en.dic --tiles elks")
        .exits(1)
        .complains(".aff file");
    sandbox.write("en.aff", "COMPOUNDFLAG C\nSFX S Y 1\nSFX S 0 s .\n");
    assert_eq!(
        sandbox
            .run("solve --dictionary en.dic --tiles elks")
            .exits(0)
            .stderr,
        ""
    );
    sandbox
        .run("solve --dictionary en.dic --tiles elkz")
        .exits(1)
        .complains("compounds");
}

#[test]
fn a_turkish_list_keeps_its_two_letters_i_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "SIR\nDİL\n");
    assert_eq!(
        sandbox.run("words --dictionary list").exits(0).stdout,
        "dil\nsır\n"
    );
    sandbox
        .run("solve --dictionary list --tiles SIR")
        .exits(0)
        .prints("sır");
}

#[test]
fn words_prints_a_list_that_reads_back_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "list",
        "word,n\nyak,1\n[ll]ama,2\nélan,3\nox,4\nyak,5\nsea cow,6\nOslo,7\nelk,8\n",
    );
    let printed = sandbox
        .run("words --dictionary list --allow GNU --forbid elk --min-word-length 3")
        .exits(0)
        .stdout;
    assert_eq!(printed, "[ll]ama\ngnu\nyak\nélan\n");
    assert_eq!(
        sandbox
            .run_with_input("words --dictionary -", &printed)
            .exits(0)
            .stdout,
        printed
    );
    assert!(sandbox.run("words").exits(0).stdout.lines().count() > 190_000);
}

/// A dictionary whose first stem has so many forms that it is taken to be too large to list for a hand.
fn with_large_dictionary() -> Sandbox {
    let syllables = || {
        let consonants = "bdfgklmnprstv".chars();
        consonants.flat_map(|consonant| {
            "aeiou"
                .chars()
                .map(move |vowel| format!("{consonant}{vowel}"))
        })
    };
    let mut affixes = String::from("SET UTF-8\nPFX P Y 65\nSFX A Y 65\nSFX B Y 65\n");
    for syllable in syllables() {
        affixes += &format!("PFX P 0 {syllable} .\nSFX A x {syllable}/B x\nSFX B 0 {syllable} .\n");
    }

    let sandbox = Sandbox::new();
    sandbox
        .write("big.aff", affixes)
        .write("big.dic", "2\nžyx/PA\nquiz\n");
    sandbox
}

#[test]
fn a_large_dictionary_gives_each_hand_its_words() {
    let sandbox = with_large_dictionary();
    for (hand, code) in [
        ("--tiles KOŽYMABE", 0),
        ("--tiles kozymabe", 1),
        ("--tiles kozymabe --ignore-accents", 0),
        ("--tiles 'ko??mabe'", 0),
        ("--tiles '[ko]žy[ma]'", 0),
        ("--previous žyma --peel be", 0),
        ("--previous žymaxx --dump xx", 0),
        ("--shape xxxx", 0),
        ("--tiles žyma --clause '-word(kožytu)'", 0),
        ("--tiles žyma --require kožytu", 1),
        ("--tiles žyma --forbid žyma --allow mažy", 0),
        ("--tiles '?' --fixed q", 0),
    ] {
        sandbox
            .run(&format!("solve --dictionary big.dic {hand}"))
            .exits(code);
    }

    let batch = "{\"tiles\": \"žyma\"}\n{\"tiles\": \"žytu\"}\n{\"tiles\": \"žyqu\"}\n";
    let run = sandbox.run_with_input("solve --batch - --dictionary big.dic", batch);
    let answers = run.exits(0).json_lines();
    let verdicts: Vec<_> = answers.iter().map(|answer| &answer["verdict"]).collect();
    assert_eq!(verdicts, ["yes", "yes", "no"]);
}

#[test]
fn a_large_dictionary_loses_no_word_that_the_whole_list_has() {
    let sandbox = with_large_dictionary();
    let whole = sandbox.run("words --dictionary big.dic").exits(0).stdout;
    assert_eq!(whole.lines().count(), 1 + 66 * (1 + 65 + 65 * 65));
    sandbox.write("whole.txt", whole);

    // `certify` compares the words that the tiles can spell.
    let hand = "--tiles 'žyma?oww' --box 1x8";
    sandbox
        .run(&format!("solve {hand} --dictionary big.dic --proof why"))
        .exits(1);
    for (list, message) in [
        ("big.dic", "it is the given question"),
        ("whole.txt", "only in words that cannot be played"),
    ] {
        sandbox
            .run(&format!("certify why {hand} --dictionary {list}"))
            .exits(0)
            .prints(message);
    }
}
