//! Typed crosswords.

use serde_json::{Value, json};
use tilesat_formats::Instance;
use tilesat_model::Grid;

use crate::hand;

fn grid(tiles: &Value, typed: &Value) -> Grid {
    hand(&json!({"tiles": tiles, "previous": typed}))
        .previous
        .unwrap()
}

#[track_caller]
fn assert_grids(tiles: &Value, rows: &Value, forms: &[&str]) {
    for form in forms {
        assert_eq!(grid(tiles, &json!(form)), grid(tiles, rows), "{form:?}");
    }
}

#[test]
fn a_grid_reads_the_same_in_every_form() {
    let forms = [
        "cat/..o",
        "Monday puzzle\n\ncat\n..o",
        "```\ncat\n..o\n```",
        "CAT\n--O\n",
        "cat\n00o",
        "cat\n##o",
        "cat/##o",
        "cat\n**o",
        "# my grid\nc a t\n# # o\n# the end",
        "c a t\n* * o",
        "c,a,t\n#,*,o",
        "cat\n■■o",
        "#####\n# a cat\n#####\ncat\n\n..o",
        "#my first grid\ncat\n  ..o",
        "cat.\n  o",
        "c a t .\n    o",
        "cat\n  o",
        "c a t\n    o",
        "c a t / . . o",
        "  c  a  t\n  .  .  o\n\n",
        "c\ta\tt\n\t\to",
        "c,a,t\n,,o",
        "\"c\"; \"a\"; \"t\"\n\"\"; ; \"o\"",
        "| c | a | t |\n|---|---|---|\n|   |   | o |",
        "# my grid\nc\u{a0}a\u{a0}t\n. . o",
        "yes: 4 tiles\n\n\u{1b}[1mc\u{1b}[0m a* t\n. .  o\n\nwords: cat, to",
    ];
    assert_grids(
        &json!("cato"),
        &json!([["c", "a", "t"], [null, null, "o"]]),
        &forms,
    );
    assert_eq!(
        grid(&json!("cato"), &json!(["cat", "..o"])),
        grid(&json!("cato"), &json!("cat/..o"))
    );
}

#[test]
fn spaces_keep_tiles_apart_and_columns_in_line() {
    assert_grids(
        &json!("ab"),
        &json!([["a", "b"], ["b", "a"]]),
        &["a b\nb a", "ab\nba", "a b / b a", "ab / ba"],
    );
    assert_grids(
        &json!("ab"),
        &json!([["a", "b", null, "a"]]),
        &["a b   a", "ab a", "a b . a"],
    );
    assert_grids(
        &json!("ab"),
        &json!([[null, "a"], ["b", "a"]]),
        &[" a\nba", "  a\nb a", ",a\nb,a", "\ta\nb\ta"],
    );
    assert_grids(
        &json!("ab"),
        &json!([["a"], ["b"]]),
        &["a\nb", "a/b", "a / b", "  a\n  b"],
    );
}

#[test]
fn no_row_or_cell_of_a_grid_is_lost() {
    let rows = json!([[null, "a", null], ["c", null, "t"]]);
    assert_grids(
        &json!("cat"),
        &rows,
        &["#a#\nc#t", "#a/c.t", "*a*\nc*t", "|a|\nc||t", "#a# / c#t"],
    );
    assert_grids(
        &json!("cat"),
        &json!([[null], ["c"], [null], ["t"]]),
        &["#\nc\n#\nt", "/c//t"],
    );
    assert_grids(
        &json!("a#*"),
        &json!([["#", "a", "*"]]),
        &["#a*", "[#] a* [*]"],
    );
}

#[test]
fn a_doubtful_grid_is_refused() {
    for (form, expected) in [
        ("#note\ncat\n..o", "may be a row or a comment"),
        ("grid: cat\n..o", "may be a row"),
        ("Row 1: cat\nRow 2: ..o", "may be a row"),
        ("cat\nnote: so far\n..o", "stands between rows"),
        ("cat\n\nto", "may be an empty row"),
        ("Monday puzzle\ncat\n..o", "may be a title"),
        ("2 3\ncat\n..o", "\"2\" is not a tile"),
        ("c,a,t\n..o", "is not one cell"),
        ("cat\n\t\to", "is not one cell"),
        ("cat\n..o # so far", "may end in a comment"),
        ("c.t\n  cat", "row 2: its spaces"),
        ("[qu] a t\nc        o", "row 2: its spaces"),
    ] {
        let error =
            Instance::from_json("f", &json!({"tiles": "cato", "previous": form}).to_string())
                .unwrap_err();
        assert!(error.to_string().contains(expected), "{form:?}: {error}");
    }
}

#[test]
fn tiles_of_several_letters_and_other_scripts_are_cells() {
    let rows = json!([["qu", "i", "t"], [null, "t", null]]);
    assert_grids(
        &json!(["qu", "i", "t"]),
        &rows,
        &["qu i t\n.  t .", "[qu]it/.t.", "quit/.t.", "QU,I,T\n,T,"],
    );
    assert_grids(&json!("né"), &json!([["n", "é"]]), &["ne\u{301}", "N É"]);
    assert_grids(
        &json!("אב"),
        &json!([["א", "ב"]]),
        &["אב", "\u{200e}א\u{200e} \u{200e}ב\u{200e}"],
    );
    assert_grids(
        &json!("10"),
        &json!([["1", "0"], [null, "1"]]),
        &["10/.1", "1 [0]\n. 1"],
    );
}
