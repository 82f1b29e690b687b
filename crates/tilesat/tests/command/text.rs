//! Answers as they are printed for people.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::exit::{VALID, YES};
use crate::support::{Run, Sandbox};

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const ESCAPE: char = '\u{1b}';

#[test]
fn a_grid_shows_its_blanks_and_its_words() {
    Sandbox::new()
        .run("solve --tiles 'cat?' --words cat,to --fixed cat --require to")
        .exits(YES)
        .prints("\n c   a   t\n .   .  (o)\n")
        .prints("words: cat, to");
}

#[test]
fn a_grid_shows_its_moved_tiles() {
    Sandbox::new()
        .run("solve --tiles cat --words cat --previous cta --box 1x3")
        .exits(YES)
        .prints("\nc  a* t*\n")
        .prints("t from row 1 column 2")
        .prints("value: 2");
}

#[test]
fn dumped_tiles_are_listed() {
    Sandbox::new()
        .run("solve --tiles catq --words cat --minimize dumped")
        .prints("dumped: q");
}

/// How far from the left the last cell of a row is printed.
fn last_column(row: &str) -> usize {
    let last_space = row.rfind(' ').unwrap();
    row[..=last_space].width()
}

#[test]
fn columns_line_up_in_any_script() {
    for [a, b] in [["日", "x"], ["ll", "a"], ["q\u{303}", "b"], ["א", "ב"]] {
        let hand = json!({"tiles": [a, a, b, b], "words": [[a, b], [b, a]], "box": [2, 2]});
        let sandbox = Sandbox::new();
        sandbox.write("hand", hand.to_string());
        let text = sandbox.run("solve hand").exits(YES).stdout;

        // The grid follows the verdict and an empty line.
        let rows: Vec<&str> = text.lines().skip(2).collect();
        assert_eq!(last_column(rows[0]), last_column(rows[1]), "{text}");

        let is_hebrew = a == "א";
        assert_eq!(text.contains(LEFT_TO_RIGHT_MARK), is_hebrew);
        sandbox.run_with_input("verify hand -", text).exits(VALID);
    }
}

#[test]
fn boards_are_shown_move_by_move_and_read_back() {
    let sandbox = Sandbox::new();
    let solved = sandbox
        .run("solve --board '8 8 16' --target 32")
        .exits(YES)
        .prints("start:\n 8  8 16\n")
        .prints("move 2: ")
        .prints("the fewest possible");

    let beginning = &solved.stdout[..40];
    sandbox
        .run_with_input("solve - --target 32", &solved.stdout)
        .exits(YES)
        .prints(beginning);
}

/// Whether an answer that goes to a pipe has colours, with these environment variables set.
fn is_coloured(variables: &[&str]) -> bool {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve --board '2 2' --target 4");
    for variable in variables {
        command.env(variable, "1");
    }
    Run::of(&mut command, b"").stdout.contains(ESCAPE)
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(unix)]
#[test]
fn an_optimum_whose_certificate_ran_out_of_time_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("slow", crate::support::ENDLESS_PROOF_SCRIPT);

    // The previous grid is optimal, so the solver is right to refute every formula.
    let hand = "--previous of/n. --words of,on --minimize area";

    let command = format!("solve {hand} --pure --solver 'sh slow' --proof why --timeout 1");
    sandbox
        .run(&command)
        .exits(YES)
        .prints("\nwhy: the optimum is known, but not certified");
}

#[test]
fn a_grid_in_a_shape_with_a_margin_gives_its_origin_and_reads_back() {
    let sandbox = Sandbox::new();
    let hand = "--shape .../.xx --words at,to --clause 'tile(1,1,a)'";

    let run = sandbox.run(&format!("solve {hand}")).exits(YES);
    let run = run.prints("\n(a) (t)\n").prints("\norigin: 1, 1");

    sandbox
        .run_with_input(&format!("verify {hand} -"), run.stdout)
        .exits(VALID);
}
