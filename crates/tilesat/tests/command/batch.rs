//! `solve --batch`: an instance on each line, and an answer on each line.

use std::io::{BufRead, BufReader, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::exit::{BAD_INPUT, SUCCESS};
use crate::support::{ENDLESS_SOLVER, Run, Sandbox, fixture};

const GOOD_LINE: &str = r#"{"board": [[4]], "target": 4}"#;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn assert_error_has(line: &Value, text: &str) {
    assert!(line["error"].as_str().unwrap().contains(text), "{line}");
}

#[test]
fn a_bad_line_gives_an_error_with_its_id_and_place() {
    let run = Sandbox::new().run(&format!("solve --batch '{}'", fixture("batch.jsonl")));
    let lines = run.exits(BAD_INPUT).json_lines();

    assert_eq!(lines[0]["verdict"], "yes");
    assert_eq!(lines[1]["verdict"], "no");
    assert_eq!(lines[2]["id"], "c");
    assert_error_has(&lines[2], "batch.jsonl:3:");
}

#[test]
fn the_lines_after_a_bad_one_are_answered() {
    let run = Sandbox::new().run_with_input("solve --batch -", b"\0\xff\n{\n\n{\"tiles\": \"a\"}");
    let lines = run.exits(BAD_INPUT).json_lines();

    assert_eq!(lines.len(), 3);
    assert!(lines[0]["error"].is_string());
    assert_eq!(lines[2]["verdict"], "yes");
}

#[test]
fn answers_keep_their_order_and_each_line_has_its_own_time() {
    // Only the first line needs the solver, which never answers.
    let mut input = format!(
        "{}\r\n",
        json!({"id": 0, "board": [[2, 2, 4]], "target": 8})
    );
    for id in 1..40 {
        let target = if id % 2 == 0 { 4 } else { 8 };
        input += &format!(
            "{}\r\n",
            json!({"id": id, "board": [[4]], "target": target})
        );
    }

    for threads in [1, 4] {
        let command = format!("solve --batch - {ENDLESS_SOLVER} --timeout 0.5 --threads {threads}");
        let run = Sandbox::new().run_with_input(&command, &input);
        let lines = run.exits(SUCCESS).json_lines();

        let ids: Vec<u64> = lines
            .iter()
            .map(|line| line["id"].as_u64().unwrap())
            .collect();
        assert_eq!(ids, Vec::from_iter(0..40));
        assert_eq!(lines[0]["verdict"], "unknown");
        assert_eq!(lines[38]["verdict"], "yes");
        assert_eq!(lines[39]["verdict"], "no");
    }
}

#[test]
fn a_line_is_answered_before_the_next_arrives_and_lists_load_once() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "at\n");
    let mut child = sandbox.command("solve --batch -").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());

    for _ in 0..2 {
        writeln!(input, r#"{{"tiles": "at", "dictionary": "list"}}"#).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.contains("\"yes\""), "{line}");

        // If the list were read again, the next answer would be `no`.
        sandbox.write("list", "to\n");
    }

    drop(input);
    Run::wait_for(child).exits(SUCCESS);
}

#[test]
fn a_batch_saved_as_utf16_reads_the_same() {
    let text = "\u{feff}{\"tiles\": \"é\"}\r\n{\"tiles\": \"a\"}\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    sandbox.write("hands", bytes);

    let lines = sandbox
        .run("solve --batch hands")
        .exits(SUCCESS)
        .json_lines();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[0]["grid"], json!([["é"]]));
}

#[test]
fn a_batch_reads_its_list_by_the_flags_and_names_dropped_words() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "list.csv",
        "en,fr\ncat,chat\ndog,chien\nox,boeuf\nname,Dog\n",
    );
    sandbox.write("hands", "{\"tiles\": \"chat\"}\n{\"tiles\": \"dog\"}\n");

    sandbox
        .run("solve --batch hands --dictionary list.csv --dictionary-column fr")
        .exits(SUCCESS)
        .prints("\"yes\"")
        .prints("\"no\"")
        .complains("line 2: list.csv: entries with capitals");
}

/// A batch of four lines. The second has so many MiB of digits, and the fourth is not JSON.
fn batch_with_long_line(mebibytes: usize, line_end: &str, encode: fn(&str) -> Vec<u8>) -> Vec<u8> {
    let before = encode(&format!("{GOOD_LINE}{line_end}"));
    let long_line = encode("7").repeat(mebibytes << 20);
    let after = encode(&format!("{line_end}{GOOD_LINE}{line_end}{{"));
    [before, long_line, after].concat()
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn big_endian_utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

/// Checks the answers to [`batch_with_long_line`].
#[track_caller]
fn assert_only_the_long_line_is_lost(run: Run, cause: &str) {
    let lines = run.exits(BAD_INPUT).json_lines();

    assert_eq!(lines.len(), 4);
    assert_eq!(lines[0]["verdict"], "yes");
    assert_error_has(&lines[1], ":2: ");
    assert_error_has(&lines[1], cause);
    assert_eq!(lines[2]["verdict"], "yes");
    assert_error_has(&lines[3], ":4:");
}

#[test]
fn a_line_past_the_file_limit_is_an_error_and_the_rest_go_on() {
    let batch = batch_with_long_line(257, "\n", utf8);
    let run = Sandbox::new().run_with_input("solve --batch -", batch);
    assert_only_the_long_line_is_lost(run, "limit of 256 MB");
}

/// If the line were kept in memory, the lines after it would be `unknown`, or its error would be
/// about its JSON.
#[test]
fn a_line_too_long_for_the_memory_limit_is_an_error_in_every_form_of_file() {
    let plain = batch_with_long_line(30, "\r\n", utf8);
    let with_carriage_returns = batch_with_long_line(30, "\r", utf8);
    let utf16 = batch_with_long_line(30, "\r\n", big_endian_utf16);
    let packed = gzip(&plain);

    for bytes in [plain, with_carriage_returns, utf16, packed] {
        let run = Sandbox::new().run_with_input("solve --batch - --memory-limit 50M", bytes);
        assert_only_the_long_line_is_lost(run, "--memory-limit");
    }
}

/// A whole line, and the start of another.
fn batch_that_ends_in_a_string() -> String {
    format!("\u{feff}{GOOD_LINE}\n{{\"tiles\": \"")
}

#[track_caller]
fn assert_only_the_first_line_is_answered(damaged: &[u8], cause: &str) {
    let run = Sandbox::new().run_with_input("solve --batch -", damaged);
    let lines = run.exits(BAD_INPUT).prints(cause).json_lines();

    assert_eq!(lines.len(), 2, "{lines:?}");
    assert_eq!(lines[0]["verdict"], "yes");
}

#[test]
fn a_gzip_file_that_is_cut_short_is_answered_as_far_as_it_goes() {
    let packed = gzip(batch_that_ends_in_a_string().as_bytes());
    assert_only_the_first_line_is_answered(&packed[..packed.len() - 4], "cannot unpack");
}

#[test]
fn damaged_utf16_is_answered_as_far_as_it_can_be_read() {
    const LONE_SURROGATE: u16 = 0xd800;
    let mut units: Vec<u16> = batch_that_ends_in_a_string().encode_utf16().collect();
    units.push(LONE_SURROGATE);
    units.extend("\"}".encode_utf16());

    let bytes: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
    assert_only_the_first_line_is_answered(&bytes, "not UTF-16");
}
