use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::ENDLESS;
use crate::support::{Run, Sandbox, fixture};

#[test]
fn a_bad_line_gives_an_error_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    let lines = sandbox
        .run(&format!("solve --batch '{}'", fixture("batch.jsonl")))
        .exits(2)
        .json_lines();
    assert!(lines[0]["verdict"] == "yes" && lines[1]["verdict"] == "no" && lines[2]["id"] == "c");
    assert!(
        lines[2]["error"]
            .as_str()
            .unwrap()
            .contains("batch.jsonl:3:")
    );
    let lines = sandbox
        .run_with_input("solve --batch -", b"\0\xff\n{\n\n{\"tiles\": \"a\"}")
        .exits(2)
        .json_lines();
    assert!(lines.len() == 3 && lines[0]["error"].is_string() && lines[2]["verdict"] == "yes");
}

#[test]
fn answers_keep_their_order_and_each_line_has_its_own_time() {
    let slow = json!({"id": 0, "board": [[2, 2, 4]], "target": 8});
    let quick = (1..40).map(|id| json!({"id": id, "board": [[4]], "target": 4 << (id % 2)}));
    let input: String = [slow]
        .into_iter()
        .chain(quick)
        .map(|line| format!("{line}\r\n"))
        .collect();
    for threads in [1, 4] {
        let run = Sandbox::new().run_with_input(
            &format!("solve --batch - {ENDLESS} --timeout 0.5 --threads {threads}"),
            &input,
        );
        let lines = run.exits(0).json_lines();
        assert!(
            lines
                .iter()
                .map(|line| line["id"].as_u64().unwrap())
                .eq(0..40)
        );
        assert!(
            lines[0]["verdict"] == "unknown"
                && lines[38]["verdict"] == "yes"
                && lines[39]["verdict"] == "no"
        );
    }
}

#[test]
fn a_line_is_answered_before_the_next_arrives_and_lists_load_once() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .write("list", "at\n")
        .command("solve --batch -")
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    for _ in 0..2 {
        writeln!(input, r#"{{"tiles": "at", "dictionary": "list"}}"#).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.contains("\"yes\""), "{line}");
        sandbox.write("list", "to\n");
    }
    drop(input);
    Run::wait_for(child).exits(0);
}

#[test]
fn a_batch_saved_as_utf16_reads_the_same() {
    let text = "\u{feff}{\"tiles\": \"é\"}\r\n{\"tiles\": \"a\"}\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lines = Sandbox::new()
        .write("hands", bytes)
        .run("solve --batch hands")
        .exits(0)
        .json_lines();
    assert!(lines.len() == 2 && lines[0]["grid"] == json!([["é"]]));
}

#[test]
fn a_batch_reads_its_list_by_the_flags_and_owns_up_to_dropped_words() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "list.csv",
            "en,fr\ncat,chat\ndog,chien\nox,boeuf\nname,Dog\n",
        )
        .write("hands", "{\"tiles\": \"chat\"}\n{\"tiles\": \"dog\"}\n");
    let run = sandbox.run("solve --batch hands --dictionary list.csv --dictionary-column fr");
    run.exits(0)
        .prints("\"yes\"")
        .prints("\"no\"")
        .complains("line 2: list.csv: entries with capitals");
}
