//! Lists of words to interlock, as teachers and spreadsheets save them.

use crate::support::exit::{BAD_INPUT, NO, SUCCESS, YES};
use crate::support::{Run, Sandbox};

const WORDS: [&str; 3] = ["maple", "pine tree", "Elder"];

/// The line of a formula's header that holds the words to interlock.
fn instance_line(encoded: &Run) -> Option<&str> {
    let mut lines = encoded.stdout.lines();
    lines.find(|line| line.contains("\"interlock\""))
}

/// Compiles the list `text`, asserts that it is the puzzle of these `words`, and returns the run.
#[track_caller]
fn read_as(text: &str, flags: &str, words: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("list", text);
    sandbox.write("clean", serde_json::json!(words).to_string());
    let encode = |list: &str| sandbox.run(&format!("encode --box 2x2 -o - --interlock {list}"));

    let clean = encode("clean").exits(SUCCESS);
    let expected = instance_line(&clean).expect("the header holds the instance");
    let run = encode(&format!("list {flags}"));
    assert_eq!(
        instance_line(&run),
        Some(expected),
        "{text:?}: {}",
        run.stderr
    );
    run
}

/// The same, and asserts that there is no note about the list.
#[track_caller]
fn read_without_note(text: &str, flags: &str, words: &[&str]) {
    let run = read_as(text, flags, words);
    assert!(!run.stderr.contains("list: "), "{text:?}: {}", run.stderr);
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
        "// our trees\n[\"maple\", \"pine tree\", \"Elder\"]\n",
        "{\"word\": \"maple\"}\n{\"word\": \"pine tree\"}\n{\"word\": \"Elder\"}\n",
    ] {
        read_without_note(text, "", &WORDS);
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

/// A list that can be read in two ways.
struct AmbiguousList {
    text: &'static str,
    /// Its words if every entry is one, which is the default.
    every_entry: &'static [&'static str],
    /// What asks for the other reading.
    flag: &'static str,
    /// Its words in the other reading.
    with_flag: &'static [&'static str],
}

const AMBIGUOUS_LISTS: [AmbiguousList; 8] = [
    AmbiguousList {
        text: "maple gives syrup\nelder blooms\n",
        every_entry: &["maple gives syrup", "elder blooms"],
        flag: "--dictionary-layout definitions",
        with_flag: &["maple", "elder"],
    },
    AmbiguousList {
        text: "maple\npine tree: cones\nelder\n",
        every_entry: &["maple", "pine tree: cones", "elder"],
        flag: "--dictionary-layout definitions",
        with_flag: &["maple", "pine tree", "elder"],
    },
    AmbiguousList {
        text: "pine tree, cones\nred oak, acorns\n",
        every_entry: &["pine tree", "cones", "red oak", "acorns"],
        flag: "--dictionary-column 1",
        with_flag: &["pine tree", "red oak"],
    },
    AmbiguousList {
        text: "Tree;Fruit\nmaple;key\nelder;berry\n",
        every_entry: &["tree", "fruit", "maple", "key", "elder", "berry"],
        flag: "--dictionary-column tree",
        with_flag: &["maple", "elder"],
    },
    AmbiguousList {
        text: "Given name\nLena\nMary Lou\nOmar\n",
        every_entry: &["given name", "lena", "mary lou", "omar"],
        flag: "--dictionary-column 'Given name'",
        with_flag: &["lena", "mary lou", "omar"],
    },
    AmbiguousList {
        text: "Baden - Baden\nNeu  Ulm\n",
        every_entry: &["baden baden", "neu ulm"],
        flag: "--dictionary-layout definitions",
        with_flag: &["baden", "neu"],
    },
    AmbiguousList {
        text: "count, score\npoints, goals\n",
        every_entry: &["count", "score", "points", "goals"],
        flag: "--dictionary-column score",
        with_flag: &["goals"],
    },
    AmbiguousList {
        text: "7 Up\n50 Cent\n",
        every_entry: &["7 up", "50 cent"],
        flag: "--dictionary-column 2",
        with_flag: &["up", "cent"],
    },
];

#[test]
fn an_ambiguous_list_is_read_whole_with_a_note() {
    for list in AMBIGUOUS_LISTS {
        read_as(list.text, "", list.every_entry).complains("--dictionary-layout entries");
    }
}

#[test]
fn a_header_with_no_rows_gets_a_note() {
    read_as("Word,Clue\n", "", &["word", "clue"]).complains("if it is a heading");
}

#[test]
fn a_flag_settles_an_ambiguous_list_either_way() {
    for list in AMBIGUOUS_LISTS {
        // A colon that stays in an entry gets a note of another kind.
        let whole = read_as(list.text, "--dictionary-layout entries", list.every_entry);
        assert!(!whole.stderr.contains("--dictionary"), "{whole:?}");
        read_without_note(list.text, list.flag, list.with_flag);
    }
}

#[test]
fn a_note_comes_with_yes_and_with_no() {
    for (text, verdict) in [
        ("Given name\nLena\nOmar\n", YES),
        ("Given name\nLena\nBuzz\n", NO),
    ] {
        Sandbox::new()
            .write("list", text)
            .run("solve --interlock list")
            .exits(verdict)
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
            .exits(BAD_INPUT)
            .complains(message);
    }
}
