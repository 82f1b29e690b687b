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
