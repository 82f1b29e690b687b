use unicode_width::UnicodeWidthStr;

use crate::support::{Run, Sandbox};

#[test]
fn a_grid_shows_its_words_blanks_and_moved_tiles() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run("solve --tiles 'cat?' --words cat,to --fixed cat --require to")
        .exits(0);
    run.prints("\n c   a   t\n .   .  (o)\n")
        .prints("words: cat, to");
    let run = sandbox
        .run("solve --tiles cat --words cat --previous cta --box 1x3")
        .exits(0);
    run.prints("\nc  a* t*\n")
        .prints("t from row 1 column 2")
        .prints("value: 2");
    sandbox
        .run("solve --tiles catq --words cat --minimize dumped")
        .prints("dumped: q");
}

#[test]
fn columns_line_up_in_any_script() {
    for [a, b] in [["日", "x"], ["ll", "a"], ["q\u{303}", "b"], ["א", "ב"]] {
        let hand =
            serde_json::json!({"tiles": [a, a, b, b], "words": [[a, b], [b, a]], "box": [2, 2]})
                .to_string();
        let sandbox = Sandbox::new();
        let text = sandbox
            .write("hand", hand)
            .run("solve hand")
            .exits(0)
            .stdout;
        let second_column = |row: &str| row[..=row.rfind(' ').unwrap()].width();
        let rows: Vec<_> = text.lines().skip(2).take(2).collect();
        assert_eq!(second_column(rows[0]), second_column(rows[1]), "{text}");
        assert_eq!(text.contains('\u{200e}'), a == "א");
        sandbox.run_with_input("verify hand -", text).exits(0);
    }
}

#[test]
fn boards_are_shown_move_by_move_and_read_back() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("solve --board '8 8 16' --target 32").exits(0);
    let text = run
        .prints("start:\n 8  8 16\n")
        .prints("move 2: ")
        .prints("the fewest possible")
        .stdout;
    sandbox
        .run_with_input("solve - --target 32", &text)
        .exits(0)
        .prints(&text[..40]);
}

#[test]
fn colour_is_for_those_who_want_it() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = sandbox.command("solve --board '2 2' --target 4");
        Run::of(command.envs(variables.iter().map(|name| (name, "1"))), b"")
            .stdout
            .contains('\u{1b}')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(unix)]
#[test]
fn an_optimum_whose_certificate_ran_out_of_time_says_so() {
    let sandbox = Sandbox::new();
    // Every formula of this hand is unsatisfiable. The solver says so, but never ends a proof.
    let solver = "echo s UNSATISFIABLE; if [ -n \"$2\" ]; then sleep 60; fi";
    sandbox.write("slow", solver);
    let hand = "--previous of/n. --words of,on --minimize area";

    let command = format!("solve {hand} --solver 'sh slow' --proof why --timeout 2");
    sandbox
        .run(&command)
        .exits(0)
        .prints("\nwhy: the optimum is known, but not certified");
}

#[test]
fn a_grid_in_a_shape_with_a_margin_gives_its_origin_and_reads_back() {
    let sandbox = Sandbox::new();
    let hand = "--shape .../.xx --words at,to --clause 'tile(1,1,a)'";

    let run = sandbox.run(&format!("solve {hand}")).exits(0);
    let run = run.prints("\na t\n").prints("\norigin: 1, 1");

    sandbox
        .run_with_input(&format!("verify {hand} -"), run.stdout)
        .exits(0);
}
