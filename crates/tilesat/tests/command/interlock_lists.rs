//! Lists of words to interlock, as teachers and spreadsheets save them.

use crate::support::{Run, Sandbox};

const WORDS: [&str; 3] = ["maple", "pine tree", "Elder"];

/// Compiles the list `text`, asserts that it is the puzzle of these `words`, and returns the run.
#[track_caller]
fn read_as(text: &str, flags: &str, words: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("list", text);
    sandbox.write("clean", serde_json::json!(words).to_string());
    let encode = |list: &str| sandbox.run(&format!("encode --box 2x2 -o - --interlock {list}"));
    let instance = |run: &Run| {
        let line = run
            .stdout
            .lines()
            .find(|line| line.contains("\"interlock\""));
        line.map(str::to_owned)
    };

    let expected = instance(&encode("clean").exits(0)).expect("the header holds the instance");
    let run = encode(&format!("list {flags}"));
    assert_eq!(instance(&run), Some(expected), "{text:?}: {}", run.stderr);
    run
}

#[test]
fn plain_lists_and_headed_tables_need_no_note() {
    for text in [
        "maple\npine tree\nElder\n",
        "maple, pine tree; Elder",
        "# trees\n- maple\n\n- pine tree\n\n- Elder\n",
        "-- maple\n-- pine tree\n-- Elder\n",
        "1 maple\n2 pine tree\n3 Elder\n",
        "(1) maple\n(2) pine tree\n(3) Elder\n",
        "\u{1b}[32mmaple\u{1b}[0m\npine tree\nElder\n",
        "maple,\npine tree,\nElder,\n",
        "word,clue\nmaple,syrup\npine tree,cones\nElder,berries\n",
        "sep=;\nClue;Answer\nsyrup;maple\ncones;pine tree\nberries;Elder\n",
        "#,word,clue\n1,maple,syrup\n2,pine tree,cones\n3,Elder,berries\n",
        "word,clue\n\"maple\",\"red, in\nautumn\"\npine tree,\"\"\"fir\"\"\"\nElder,\n",
        "Name\tHeight\nmaple\t20\npine tree\t35\nElder\t6\n",
        "| Word | Clue |\n|---|---|\n| maple | syrup |\n| pine tree | cones |\n| Elder | berries |\n",
        "Word - Meaning\nmaple - syrup\npine tree - cones\nElder - berries\n",
        r#"[{"clue": "syrup", "answer": "maple"}, {"answer": "pine tree"}, {"answer": "Elder"}]"#,
        r#"[{"name": "maple", "age": 3}, {"name": "pine tree"}, {"name": "Elder"}]"#,
        r#"{"trees": ["maple", "pine tree", "Elder"]}"#,
        "{\"word\": \"maple\"}\n{\"word\": \"pine tree\"}\n{\"word\": \"Elder\"}\n",
    ] {
        let run = read_as(text, "", &WORDS);
        assert!(!run.stderr.contains("list: "), "{text:?}: {}", run.stderr);
    }
}

#[test]
fn clues_and_headings_are_left_out_with_a_note() {
    for text in [
        "maple: gives syrup\npine tree: cones, needles\nElder: berries\n",
        "1. maple - gives syrup\n2. pine tree – cones\n3. Elder — berries\n",
        "maple—syrup\npine tree—cones\nElder—berries\n",
        "maple = syrup\npine tree = cones\nElder\n",
        "maple (syrup)\npine tree (cones)\nElder (berries)\n",
        "maple      gives syrup\npine tree  cones\nElder      berries\n",
        "maple\tgives us syrup\npine tree\tcones\nElder\thas black berries\n",
        "maple;gives us syrup\npine tree;has long needles\nElder;berries\n",
        "\"maple\",\"red, in autumn\"\n\"pine tree\",\"has cones\"\n\"Elder\",\"berries\"\n",
        "1,maple\n2,pine tree\n3,Elder\n",
        "Our trees\n\nmaple: syrup\npine tree: cones\nElder: berries\n",
        "Week 4,\nClass 2,\n,\nword,clue\nmaple,syrup\npine tree,cones\nElder,berries\n",
        "Names\nmaple\npine tree\nElder\n",
        "maple\n#oak\npine tree\nElder\n",
        r#"{"maple": "gives syrup", "pine tree": "has cones", "Elder": "has berries"}"#,
    ] {
        read_as(text, "", &WORDS).complains("--dictionary-column");
    }
}

#[test]
fn an_ambiguous_list_is_read_whole_and_names_the_flags_that_settle_it() {
    for (text, whole, flag, settled) in [
        (
            "maple gives syrup\nelder blooms\n",
            &["maple gives syrup", "elder blooms"][..],
            "--dictionary-layout definitions",
            &["maple", "elder"][..],
        ),
        (
            "maple\npine tree: cones\nelder\n",
            &["maple", "pine tree: cones", "elder"],
            "--dictionary-layout definitions",
            &["maple", "pine tree", "elder"],
        ),
        (
            "pine tree, cones\nred oak, acorns\n",
            &["pine tree", "cones", "red oak", "acorns"],
            "--dictionary-column 1",
            &["pine tree", "red oak"],
        ),
        (
            "Tree;Fruit\nmaple;key\nelder;berry\n",
            &["tree", "fruit", "maple", "key", "elder", "berry"],
            "--dictionary-column tree",
            &["maple", "elder"],
        ),
        (
            "Given name\nLena\nMary Lou\nOmar\n",
            &["given name", "lena", "mary lou", "omar"],
            "--dictionary-column 'Given name'",
            &["lena", "mary lou", "omar"],
        ),
        (
            "Baden - Baden\nNeu  Ulm\n",
            &["baden baden", "neu ulm"],
            "--dictionary-layout definitions",
            &["baden", "neu"],
        ),
        (
            "count, score\npoints, goals\n",
            &["count", "score", "points", "goals"],
            "--dictionary-column score",
            &["goals"],
        ),
        (
            "7 Up\n50 Cent\n",
            &["7 up", "50 cent"],
            "--dictionary-column 2",
            &["up", "cent"],
        ),
    ] {
        read_as(text, "", whole).complains("--dictionary-layout entries");
        for run in [
            read_as(text, "--dictionary-layout entries", whole),
            read_as(text, flag, settled),
        ] {
            assert!(!run.stderr.contains("list: "), "{text:?}: {}", run.stderr);
        }
    }
}

#[test]
fn a_note_comes_with_yes_and_with_no() {
    for (text, code) in [
        ("Given name\nLena\nOmar\n", 0),
        ("Given name\nLena\nBuzz\n", 1),
    ] {
        Sandbox::new()
            .write("list", text)
            .run("solve --interlock list")
            .exits(code)
            .complains("\"Given name\" was taken for a word");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, message) in [
        ("Trees:\nmaple\nelder\n", "\"Trees:\" may be a heading"),
        ("maple\n12\nelder\n", "\"12\" may be a heading or a number"),
        ("1,maple,key\n2,elder,berry\n", "--dictionary-column"),
        (
            "word,clue\nmaple,\"red\nelder,berry\noak,acorn\n",
            "is not closed",
        ),
        (r#"[{"en": "maple", "de": "Ahorn"}]"#, "--dictionary-column"),
        ("[\"maple\", ", "not valid JSON"),
    ] {
        Sandbox::new()
            .write("list", text)
            .run("solve --interlock list")
            .exits(2)
            .complains(message);
    }
}
