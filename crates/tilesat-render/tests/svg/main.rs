//! The still pictures, read back as XML.

mod common;

use itertools::Itertools;
use roxmltree::{Document, Node};
use serde_json::{Value, json};
use tilesat_render::{PictureFormat, render};

use common::{Case, MARKUP};

fn has_class(node: &Node, class: &str) -> bool {
    node.attribute("class")
        .is_some_and(|classes| classes.split(' ').any(|name| name == class))
}

/// The text of the elements of a class, leaving out the legend.
fn texts(case: &Case, class: &str) -> Vec<String> {
    let svg = case.draw(PictureFormat::Svg);
    let document = Document::parse(&svg).unwrap();
    let groups = document
        .descendants()
        .filter(|node| has_class(node, class) && !node.has_tag_name("pattern"));
    let texts = groups
        .flat_map(|group| group.descendants())
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}

/// The left edge of each tile, in reading order of the grid.
fn lefts(case: &Case) -> Vec<u32> {
    let svg = case.draw(PictureFormat::Svg);
    let document = Document::parse(&svg).unwrap();
    let left = |node: Node| {
        node.attribute("transform")?
            .split(['(', ' '])
            .nth(1)?
            .parse()
            .ok()
    };
    document
        .descendants()
        .filter(|node| has_class(node, "tile"))
        .map(|node| left(node).unwrap())
        .collect()
}

#[test]
fn a_hand_with_no_answer_lies_in_the_rack_but_for_its_fixed_tiles() {
    let case = Case::new(
        json!({"tiles": "tac?", "words": ["cats"], "fixed": [["c"]], "box": [1, 4]}),
        Value::Null,
    );
    assert_eq!(texts(&case, "tile"), ["c", "t", "a", "?"]);
    assert_eq!(
        (texts(&case, "fixed"), texts(&case, "blank")),
        (vec!["c".into()], vec!["?".into()])
    );
    assert_eq!(
        texts(
            &Case::new(json!({"tiles": "", "words": []}), json!({"grid": []})),
            "tile"
        ),
        [""; 0]
    );
}

#[test]
fn blanks_and_dumped_tiles_are_marked() {
    let instance = json!({"tiles": "c?tq", "words": ["cat"], "minimize": "dumped"});
    let case = Case::new(
        instance,
        json!({"grid": [["c", "a", "t"]], "blanks": [[0, 1]]}),
    );
    assert_eq!(texts(&case, "blank"), ["a"]);
    assert_eq!(texts(&case, "dumped"), ["q"]);
}

#[test]
fn a_peel_shows_what_moved_and_what_is_new() {
    let instance = json!({"tiles": "cats", "words": ["scat", "tacs"], "previous": [["c", "a", "t"]], "minimize": "moved"});
    let case = Case::new(
        instance.clone(),
        json!({"grid": [["s", "c", "a", "t"]], "origin": [0, -1]}),
    );
    assert_eq!(
        (texts(&case, "new").concat(), texts(&case, "plain").concat()),
        ("s".into(), "cat".into())
    );
    let case = Case::new(
        instance,
        json!({"grid": [["t"], ["a"], ["c"], ["s"]], "origin": [-1, 1]}),
    );
    assert_eq!(
        ["plain", "moved", "vacated", "new"].map(|class| texts(&case, class).concat()),
        ["a", "tc", "ct", "s"]
    );
}

#[test]
fn columns_line_up_and_hebrew_reads_from_the_right() {
    let word = |symbols: [&str; 3]| {
        Case::new(
            json!({"tiles": symbols, "words": [symbols]}),
            json!({"grid": [symbols]}),
        )
    };
    assert_eq!(lefts(&word(["qu", "é", "字"])), [0, 46, 92]);
    assert_eq!(lefts(&word(["ש", "ל", "ם"])), [92, 46, 0]);
}

#[test]
fn text_from_the_user_stays_text() {
    for case in [Case::hostile_word(), Case::hostile_cover()] {
        assert_eq!(texts(&case, "title"), [MARKUP]);
    }
    assert_eq!(texts(&Case::hostile_word(), "tile"), [MARKUP, "<"]);
    let unwritable = Case::new(
        json!({"id": "a\u{0}\u{1b}\u{ffff}", "board": [[2]], "target": 2}),
        Value::Null,
    );
    assert_eq!(texts(&unwritable, "title"), ["a\u{fffd}\u{fffd}\u{fffd}"]);
}

#[test]
fn a_play_is_drawn_move_by_move_with_its_spawns() {
    let spawns = json!([{"value": 4, "cell": [0, 0]}]);
    let case = Case::new(
        json!({"board": [[2, 2, 0]], "target": 8, "spawns": spawns}),
        json!("LR"),
    );
    assert_eq!(texts(&case, "frame"), ["2", "2", "4", "4", "8"]);
    assert!(
        case.draw(PictureFormat::Svg)
            .contains(r#"class="spawned"><rect class="face" x="107" y="7""#)
    );
}

#[test]
fn the_largest_tiles_are_written_as_powers() {
    let case = Case::new(
        json!({"board": [[1u64 << 62, 1u64 << 62, 1 << 19]], "target": 1u64 << 63}),
        json!("L"),
    );
    assert_eq!(
        texts(&case, "frame"),
        ["2⁶²", "2⁶²", "524288", "2⁶³", "524288"]
    );
    assert!(
        case.draw(PictureFormat::Svg)
            .contains("<title>9223372036854775808</title>")
    );
}

#[test]
fn gadgets_are_labelled_unless_the_source_is_false() {
    let mut case = Case::reduced("p cnf 2 2\n1 -2 0\n2 0\n", None);
    assert_eq!(
        texts(&case, "label").iter().sorted().join(" "),
        "C1 C2 connector displacer key lock x1 x1 x2 x2 ¬x2"
    );
    assert_eq!(texts(&case, "key"), ["1024", "key"]);
    case.0.source = Case::reduced("p cnf 2 2\n1 2 0\n2 0\n", None).0.source;
    assert_eq!(texts(&case, "label"), [""; 0]);
}

#[test]
fn a_cover_is_highlighted() {
    let case = Case::hostile_cover();
    assert_eq!(texts(&case, "cover").concat(), "e1bcdef");
}

#[test]
fn a_board_too_large_for_svg_can_still_be_a_page() {
    let Case(instance, _) = Case::new(
        json!({"board": vec![vec![2; 1000]; 501], "target": 4}),
        Value::Null,
    );
    assert!(
        render(&instance, None, None, PictureFormat::Svg)
            .unwrap_err()
            .to_string()
            .contains("501000 tiles")
    );
    assert!(render(&instance, None, None, PictureFormat::Html).is_ok());
}
