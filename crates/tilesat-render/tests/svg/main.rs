//! The still pictures, read back as XML. The pages are tested in `tilesat-web/tests/rendered`.

mod case;

use serde_json::json;
use tilesat_render::{PictureFormat, render};

use case::{Case, tile_places};

/// Text that would run or load something if it became markup.
const MARKUP: &str = "</title></script></style><img src=x onerror=alert(1)>\"'&amp;]]><!--";

/// A cover of two sets, whose title and first element are [`MARKUP`].
fn cover_with_markup() -> Case {
    let x3c = json!({
        "universe": [MARKUP, "b", "c", "d", "e", "f"],
        "sets": [[MARKUP, "b", "c"], ["c", "d", "e"], ["d", "e", "f"]],
    });
    let mut case = Case::from_exact_cover(x3c, json!([[MARKUP, "b", "c"], ["d", "e", "f"]]));
    case.instance.id = Some(MARKUP.into());
    case
}

/// A grid of one word across.
fn one_word(symbols: &[&str]) -> Case {
    let instance = json!({"tiles": symbols, "words": [symbols]});
    Case::solved(instance, json!({"grid": [symbols]}))
}

#[test]
fn a_hand_with_no_answer_lies_in_the_rack_but_for_its_fixed_tiles() {
    let instance = json!({"tiles": "tac?", "words": ["cats"], "fixed": [["c"]], "box": [1, 4]});
    let case = Case::unsolved(instance);

    assert_eq!(case.texts("tile"), ["c", "t", "a", "?"]);
    assert_eq!(case.texts("fixed"), ["c"]);
    assert_eq!(case.texts("blank"), ["?"]);
}

#[test]
fn an_empty_hand_has_no_tiles() {
    let case = Case::solved(json!({"tiles": "", "words": []}), json!({"grid": []}));

    assert!(case.texts("tile").is_empty());
}

#[test]
fn blanks_and_dumped_tiles_are_marked() {
    let instance = json!({"tiles": "c?tq", "words": ["cat"], "minimize": "dumped"});
    let answer = json!({"grid": [["c", "a", "t"]], "blanks": [[0, 1]]});
    let case = Case::solved(instance, answer);

    assert_eq!(case.texts("blank"), ["a"]);
    assert_eq!(case.texts("dumped"), ["q"]);
}

#[test]
fn a_peel_shows_what_moved_and_what_is_new() {
    let instance = json!({
        "tiles": "cats",
        "words": ["scat", "tacs"],
        "previous": [["c", "a", "t"]],
        "minimize": "moved",
    });

    let answer = json!({"grid": [["s", "c", "a", "t"]], "origin": [0, -1]});
    let extended = Case::solved(instance.clone(), answer);
    assert_eq!(extended.texts("new"), ["s"]);
    assert_eq!(extended.texts("plain"), ["c", "a", "t"]);

    let answer = json!({"grid": [["t"], ["a"], ["c"], ["s"]], "origin": [-1, 1]});
    let rebuilt = Case::solved(instance, answer);
    assert_eq!(rebuilt.texts("plain"), ["a"]);
    assert_eq!(rebuilt.texts("moved"), ["t", "c"]);
    assert_eq!(rebuilt.texts("vacated"), ["c", "t"]);
    assert_eq!(rebuilt.texts("new"), ["s"]);
}

#[test]
fn columns_line_up_and_hebrew_reads_from_the_right() {
    assert_eq!(one_word(&["qu", "é", "字"]).left_edges(), [0, 46, 92]);
    assert_eq!(one_word(&["ש", "ל", "ם"]).left_edges(), [92, 46, 0]);
}

#[test]
fn text_from_the_user_stays_text() {
    let mut word = one_word(&[MARKUP, "<"]);
    word.instance.id = Some(MARKUP.into());

    assert_eq!(word.texts("title"), [MARKUP]);
    assert_eq!(word.texts("tile"), [MARKUP, "<"]);
    assert_eq!(cover_with_markup().texts("title"), [MARKUP]);
}

#[test]
fn characters_that_xml_cannot_hold_are_replaced() {
    let case = Case::unsolved(json!({"id": "a\u{0}\u{1b}\u{ffff}", "board": [[2]], "target": 2}));

    assert_eq!(case.texts("title"), ["a\u{fffd}\u{fffd}\u{fffd}"]);
}

#[test]
fn a_play_is_drawn_move_by_move_with_its_spawns() {
    let spawns = json!([{"value": 4, "cell": [0, 0]}]);
    let instance = json!({"board": [[2, 2, 0]], "target": 8, "spawns": spawns});
    let case = Case::solved(instance, "LR");

    assert_eq!(case.texts("frame"), ["2", "2", "4", "4", "8"]);
    let ring_on_second_cell = r#"class="spawned"><rect class="face" x="107" y="7""#;
    assert!(case.svg().contains(ring_on_second_cell));
}

#[test]
fn the_largest_tiles_are_written_as_powers() {
    let instance = json!({"board": [[1u64 << 62, 1u64 << 62, 1 << 19]], "target": 1u64 << 63});
    let case = Case::solved(instance, "L");

    let expected = ["2⁶²", "2⁶²", "524288", "2⁶³", "524288"];
    assert_eq!(case.texts("frame"), expected);
    assert!(case.svg().contains("<title>9223372036854775808</title>"));
}

#[test]
fn gadgets_are_labelled_unless_the_source_is_false() {
    let mut case = Case::from_formula("p cnf 2 2\n1 -2 0\n2 0\n");

    let mut labels = case.texts("label");
    labels.sort();
    let expected = "C1 C2 connector displacer key lock x1 x1 x2 x2 ¬x2";
    assert_eq!(labels.join(" "), expected);
    assert_eq!(case.texts("key"), ["1024", "key"]);

    let other_formula = Case::from_formula("p cnf 2 2\n1 2 0\n2 0\n");
    case.instance.source = other_formula.instance.source;
    assert!(case.texts("label").is_empty());
}

#[test]
fn a_cover_is_highlighted() {
    let elements = cover_with_markup().texts("cover");

    assert_eq!(elements, ["e1", "b", "c", "d", "e", "f"]);
}

#[test]
fn a_board_too_large_for_svg_can_still_be_a_page() {
    let case = Case::unsolved(json!({"board": vec![vec![2; 1000]; 501], "target": 4}));

    let error = render(&case.instance, None, None, PictureFormat::Svg).unwrap_err();
    assert!(error.to_string().contains("501000 tiles"));
    assert!(render(&case.instance, None, None, PictureFormat::Html).is_ok());
}

#[test]
fn a_shape_with_a_margin_and_its_answer_are_drawn_in_register() {
    let sliding = json!({"shape": ".../.xx/..x", "tiles": "ato", "words": ["at", "to"]});
    let mut pinned = sliding.clone();
    pinned["clauses"] = json!([["tile(1,1,a)"]]);

    let squares = ["translate(0 0)", "translate(46 0)", "translate(46 46)"];
    let in_place = json!({"grid": [["a", "t"], [null, "o"]], "origin": [1, 1]}).to_string();

    for (instance, answer) in [(sliding, "at/.o"), (pinned, &in_place)] {
        // The tiles that are not yet laid follow the squares, in the rack.
        let unsolved = Case::unsolved(instance.clone());
        assert_eq!(tile_places(&unsolved.svg())[..3], squares);
        assert_eq!(tile_places(&unsolved.worksheet_pages()[0])[..3], squares);

        // A square that no tile covered would be drawn besides.
        let solved = Case::solved(instance, answer);
        assert_eq!(tile_places(&solved.svg()), squares);
        assert_eq!(solved.texts("tile"), ["a", "t", "o"]);

        let pages = solved.worksheet_pages();
        assert_eq!(pages.len(), 2);
        assert_eq!(tile_places(&pages[0])[..3], squares);
        assert_eq!(tile_places(&pages[1]), squares);
    }
}
