//! Crosswords for a class: clues, words that are left out, fill-in puzzles, and ipuz.

use serde_json::{Value, json};

use crate::support::exit::{BAD_INPUT, INVALID, NO, SUCCESS, VALID, YES};
use crate::support::{Sandbox, has_python_module};

const NAMES: &str = "Anna,Noah,Hannah,Liz,Martha";

fn clues_of(answer: &Value) -> Vec<(&str, &str)> {
    let entries = answer["entries"].as_array().unwrap().iter();
    entries
        .map(|entry| {
            (
                entry["word"].as_str().unwrap(),
                entry["clue"].as_str().unwrap_or_default(),
            )
        })
        .collect()
}

#[test]
fn clues_are_read_from_each_layout() {
    let expected = [
        ("February", "The shortest month, as a rule"),
        ("ice cream", "A cold, sweet dessert"),
    ];
    let [(first, first_clue), (second, second_clue)] = expected;
    let lines = |line: &dyn Fn(&str, &str) -> String| {
        format!(
            "{}\r\n{}\r\n",
            line(first, first_clue),
            line(second, second_clue)
        )
    };

    let files = [
        lines(&|word, clue| format!("{word}: {clue}")),
        lines(&|word, clue| format!("{word} - {clue}")),
        lines(&|word, clue| format!("- {word} ({clue})")),
        lines(&|word, clue| format!("{word}\t{clue}")),
        format!("\u{feff}Word,Clue\r\n{}", lines(&|word, clue| format!("{word},\"{clue}\""))),
        format!("word,clue\n{}", lines(&|word, clue| format!("{word},{clue}"))),
        format!("Clue;Answer\n{}", lines(&|word, clue| format!("{clue};{word}"))),
        format!("| Word | Hint |\n|---|---|\n{}", lines(&|word, clue| format!("| {word} | {clue} |"))),
        json!({first: first_clue, second: second_clue}).to_string(),
        json!([[first, first_clue], [second, second_clue]]).to_string(),
        json!([{"word": first, "clue": first_clue}, {"word": second, "clue": second_clue}]).to_string(),
        json!([{"answer": first, "definition": first_clue}, {"answer": second, "definition": second_clue}]).to_string(),
    ];

    let sandbox = Sandbox::new();
    for file in files {
        sandbox.write("clues.txt", &file);
        let answer = sandbox
            .run("solve --interlock clues.txt --json")
            .exits(YES)
            .json();
        assert_eq!(clues_of(&answer), expected, "{file}");
    }
}

#[test]
fn entries_say_where_each_word_lies() {
    let sandbox = Sandbox::new();
    let puzzle = "--interlock Cat,T-O --shape xxx/..x";
    let mut answer = sandbox
        .run(&format!("solve {puzzle} --json"))
        .exits(YES)
        .json();
    assert_eq!(
        answer["entries"],
        json!([
            {"word": "Cat", "cell": [0, 0], "direction": "across", "number": 1},
            {"word": "T-O", "cell": [0, 2], "direction": "down", "number": 2},
        ])
    );

    let verify = format!("verify {puzzle} -");
    sandbox
        .run_with_input(&verify, answer.to_string())
        .exits(VALID);
    answer["entries"][1]["number"] = json!(3);
    sandbox
        .run_with_input(&verify, answer.to_string())
        .exits(INVALID)
        .prints("entries");
}

#[test]
fn the_fewest_words_are_left_out() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve --interlock {NAMES}"))
        .exits(NO)
        .prints("--minimize dumped");

    let puzzle = format!("--interlock {NAMES} --minimize dumped");
    let mut answer = sandbox
        .run(&format!("solve {puzzle} --proof best --json"))
        .exits(YES)
        .json();
    assert_eq!(
        (&answer["left_out"], &answer["value"]),
        (&json!(["Liz"]), &json!(1))
    );
    assert_eq!(answer["optimal"], true);
    sandbox.run(&format!("certify best {puzzle}")).exits(VALID);
    sandbox
        .run(&format!(
            "certify best --interlock {NAMES},Liz --minimize dumped"
        ))
        .exits(INVALID);

    let printed = sandbox
        .run(&format!("solve {puzzle}"))
        .prints("left out: Liz")
        .stdout;
    sandbox
        .run_with_input(&format!("verify {puzzle} -"), printed)
        .exits(VALID);
    answer["left_out"] = json!(["Anna"]);
    sandbox
        .run_with_input(&format!("verify {puzzle} -"), answer.to_string())
        .exits(INVALID)
        .prints("left_out");
}

#[test]
fn a_crossword_has_a_word_however_many_may_be_left_out() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --interlock cat,dog --minimize dumped --box 2x2")
        .exits(NO);
    sandbox
        .run("verify --interlock cat,dog --minimize dumped c")
        .exits(INVALID)
        .prints("none of the words");
}

#[test]
fn a_fill_in_puzzle_fills_its_shape() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("solve --interlock cat,tea,cow --shape xxx/x.x/x.x --unique --proof one --json")
        .exits(YES)
        .json();
    assert_eq!(
        (&answer["count"], &answer["exact"]),
        (&json!(1), &json!(true))
    );
    sandbox.run("certify one").exits(VALID);

    sandbox
        .run("solve --interlock cat,tea --shape xxx/x.x/x.x")
        .exits(NO)
        .prints("room for 3 and the list has 2");
    sandbox
        .run("verify --interlock cat,tea --shape xxx/x.x/x.x cat/..e/..a")
        .exits(INVALID)
        .prints("is empty");
}

#[test]
fn a_tile_that_nobody_sells_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --interlock 'wow!,tom'")
        .exits(YES)
        .complains("\"!\"");
    sandbox
        .run("solve --interlock 'tom,ox🐂'")
        .exits(YES)
        .complains("nobody sells");
    sandbox
        .run("solve --interlock 'R2-D2,Ruth'")
        .exits(YES)
        .does_not_complain();
}

/// Its title and its clue look like HTML.
fn sandbox_with_markup() -> Sandbox {
    let sandbox = Sandbox::new();
    let entries = json!([{"word": "Mary-Ann", "clue": "<b>Tom</b> & she"}, "ice cream"]);
    sandbox.write(
        "class.json",
        json!({"interlock": entries, "title": "A < B"}).to_string(),
    );
    sandbox.write("answer.json", sandbox.run("solve class.json --json").stdout);
    sandbox
}

#[test]
fn a_worksheet_keeps_spellings_and_clues_as_text() {
    sandbox_with_markup()
        .run("render class.json answer.json --worksheet")
        .exits(SUCCESS)
        .does_not_print("<b>Tom")
        .does_not_print("Bananagrams")
        .prints("Mary-Ann")
        .prints("ice cream")
        .prints("(3,5)")
        .prints("tiles to buy");
}

#[test]
fn ipuz_reads_its_texts_as_html() {
    let sandbox = sandbox_with_markup();
    sandbox
        .run("render class.json -o class.ipuz")
        .exits(BAD_INPUT)
        .complains("give the answer");
    sandbox
        .run("render class.json answer.json -o class.ipuz")
        .exits(SUCCESS)
        .does_not_complain();

    let file: Value = serde_json::from_str(&sandbox.read("class.ipuz")).unwrap();
    assert_eq!(file["title"], "A &lt; B");
    assert!(
        file["clues"]
            .to_string()
            .contains("&lt;b&gt;Tom&lt;/b&gt; &amp; she")
    );

    if has_python_module("ipuz") || std::env::var("CI").as_deref() == Ok("true") {
        sandbox
            .shell("python3 -c 'import ipuz; ipuz.read(open(\"class.ipuz\").read())'")
            .exits(SUCCESS);
    }
}
