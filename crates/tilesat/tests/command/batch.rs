use std::io::{BufRead, BufReader, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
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

const GOOD_LINE: &str = r#"{"board": [[4]], "target": 4}"#;

/// Runs a batch whose second line of four is too long, and whose fourth is not JSON.
#[track_caller]
fn assert_only_the_long_line_is_lost(run: Run, cause: &str) {
    let lines = run.exits(2).json_lines();
    let error = |index: usize| lines[index]["error"].as_str().unwrap();
    assert_eq!(lines.len(), 4);
    assert!(lines[0]["verdict"] == "yes" && lines[2]["verdict"] == "yes");
    assert!(
        error(1).contains(":2: ") && error(1).contains(cause),
        "{lines:?}"
    );
    assert!(error(3).contains(":4:"), "{lines:?}");
}

fn batch_with_long_line(megabytes: usize, line_end: &str) -> String {
    let long_line = "7".repeat(megabytes << 20);
    [GOOD_LINE, &long_line, GOOD_LINE, "{"].join(line_end)
}

#[test]
fn a_line_past_the_file_limit_is_an_error_and_the_rest_go_on() {
    let run = Sandbox::new().run_with_input("solve --batch -", batch_with_long_line(257, "\n"));
    assert_only_the_long_line_is_lost(run, "limit of 256 MB");
}

/// If the line were held, the lines after it would be `unknown`, or its error would be about its JSON.
#[test]
fn a_line_too_long_for_the_memory_limit_is_an_error_in_every_form_of_file() {
    let sandbox = Sandbox::new();
    let text = batch_with_long_line(30, "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();

    let old_mac = batch_with_long_line(30, "\r");
    for bytes in [
        text.as_bytes(),
        old_mac.as_bytes(),
        &utf16,
        &gzip.finish().unwrap(),
    ] {
        let run = sandbox.run_with_input("solve --batch - --memory-limit 50M", bytes);
        assert_only_the_long_line_is_lost(run, "--memory-limit");
    }
}

#[test]
fn a_damaged_file_is_answered_as_far_as_it_can_be_read() {
    let text = format!("\u{feff}{GOOD_LINE}\n{{\"tiles\": \"");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let mut cut_short = gzip.finish().unwrap();
    cut_short.truncate(cut_short.len() - 4);

    let lone_surrogate = 0xd800;
    let units = text
        .encode_utf16()
        .chain([lone_surrogate])
        .chain("\"}".encode_utf16());
    let bad_utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();

    for (bytes, cause) in [(cut_short, "cannot unpack"), (bad_utf16, "not UTF-16")] {
        let run = Sandbox::new().run_with_input("solve --batch -", bytes);
        let lines = run.exits(2).prints(cause).json_lines();
        assert!(
            lines.len() == 2 && lines[0]["verdict"] == "yes",
            "{lines:?}"
        );
    }
}
