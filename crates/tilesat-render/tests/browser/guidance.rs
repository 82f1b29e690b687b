//! What the pages tell a reader, and how they fit a phone and a printer.

use serde_json::{Value, json};
use tilesat_render::worksheet;

use crate::board::press_moves;
use crate::chromium::Browser;
use crate::common::Case;
use crate::open_still;

#[track_caller]
fn says(browser: &mut Browser, selector: &str, wanted: &str) {
    let text = browser.text(selector);
    assert!(
        text.as_str().unwrap().contains(wanted),
        "{text} lacks {wanted:?}"
    );
}

fn board(instance: Value, answer: Value, browser: &mut Browser) {
    open_still(browser, &Case::new(instance, answer));
}

pub fn a_reduced_board_says_what_to_do_and_why_it_is_lost(browser: &mut Browser) {
    let case = Case::reduced("p cnf 2 2\n1 -2 0\n2 0\n", None);
    open_still(browser, &case);
    says(browser, "aside", "NP-hard");
    let steps = [
        ("", "Choose x1"),
        ("L", "x1 is false. Press ↓"),
        ("RD", "Choose x2"),
        ("RD", "Play ← ↑ ←"),
        ("L", "Play ↑ ←"),
        ("UL", "met the lock"),
    ];
    for (moves, advice) in steps {
        press_moves(browser, moves);
        says(browser, "#advice", advice);
    }
    open_still(browser, &case);
    press_moves(browser, "RDLD");
    says(browser, "#advice", "Lost: the clause C2 (x2) is false");
}

pub fn the_status_follows_the_game(browser: &mut Browser) {
    board(
        json!({"board": [[2, 2, 0]], "target": 4, "max_moves": 1}),
        Value::Null,
        browser,
    );
    for (moves, status) in [
        ("U", "↑ moves nothing"),
        ("L", "Goal reached."),
        ("RL", "Goal reached at move 1."),
    ] {
        press_moves(browser, moves);
        says(browser, "#status", status);
    }
    board(
        json!({"board": [[2, 4]], "target": 8}),
        Value::Null,
        browser,
    );
    says(browser, "#status", "Stuck");
    board(
        json!({"board": [[2, 2]], "maximize": "score"}),
        json!("L"),
        browser,
    );
    press_moves(browser, "R");
    says(browser, "#status", "Maximum reached: 4");
    board(
        json!({"board": [[0, 0]], "target": 8, "spawns": "best", "opening_spawns": 1, "max_moves": 3}),
        Value::Null,
        browser,
    );
    says(browser, "#status", "put down 1 more");
    let place = browser.point("#stage", 0.45);
    browser.drag(place, place);
    press_moves(browser, "R");
    says(browser, "#move-count", "1 of 1");
}

pub fn keys_and_the_read_out_follow_the_focus_and_the_board(browser: &mut Browser) {
    board(
        json!({"board": [[2, 2, 4], [0, 0, 8]], "target": 16}),
        json!("RRD"),
        browser,
    );
    let (x, y) = browser.point("#stage", 0.5);
    browser.drag((x, y - 20.0), (x, y - 20.0));
    browser.wait_until("element('#pointed').textContent.endsWith('2')");
    press_moves(browser, "R");
    browser.wait_until("element('#pointed').textContent.endsWith('4')");
    browser.click("#rewind");
    browser.click("#forward");
    browser.press(" ");
    says(browser, "#play", "Pause");
    browser.click("#rewind");
    browser.evaluate("element('#scrub').focus()");
    press_moves(browser, "D");
    says(browser, "#move-count", "0 of 3");
}

pub fn a_phone_shows_the_whole_game_and_swipes_play(browser: &mut Browser) {
    browser.be_a_phone(true);
    for case in [
        Case::reduced("p cnf 1 1\n1 0\n", None),
        Case::new(
            json!({"board": [[2, 2, 4], [0, 0, 8]], "target": 16}),
            Value::Null,
        ),
    ] {
        open_still(browser, &case);
        let shown = browser.each(
            "#board, #pad, #status",
            "((r) => r.top >= 0 && r.bottom <= 720 && r.right <= 390)(e.getBoundingClientRect())",
        );
        assert_eq!(shown, json!([true, true, true]));
    }
    let (view, (x, y)) = (
        browser.evaluate("[camera.x, camera.y]"),
        browser.point("#stage", 0.3),
    );
    browser.swipe((x, y), (x + 90.0, y + 10.0));
    assert_eq!(
        (
            browser.each("#board", "e.ariaLabel"),
            browser.evaluate("[camera.x, camera.y]")
        ),
        (json!(["0 4 4 / 0 0 8"]), view)
    );
    let word = "a".repeat(40);
    open_still(
        browser,
        &Case::new(json!({"tiles": word, "words": [word]}), json!(word)),
    );
    assert!(browser.evaluate("25 * view.scale").as_f64().unwrap() >= 12.0);
    browser.be_a_phone(false);
}

pub fn a_peel_shows_where_each_tile_came_from(browser: &mut Browser) {
    open_still(
        browser,
        &Case::new(
            json!({"previous": "cat", "peel": "s", "words": ["cast"]}),
            json!("cast"),
        ),
    );
    says(browser, "header", "1 tile moved, and 1 is new.");
    assert_eq!(
        browser.each(".arrow", "e.getAttribute('d')"),
        json!(["M129 37 175 37"])
    );
}

pub fn a_cover_explains_itself_in_a_colour_for_each_set(browser: &mut Browser) {
    let cover: Vec<[u32; 3]> = (0..9)
        .map(|set| [3 * set, 3 * set + 1, 3 * set + 2])
        .collect();
    let source =
        json!({"universe": Vec::from_iter(0..27), "sets": ([&cover[..], &[[2, 3, 4]]].concat())});
    open_still(
        browser,
        &Case::reduced(&source.to_string(), Some(&json!(cover).to_string())),
    );
    let colours = "new Set([...document.querySelectorAll('#drawing .cover .face')].map((e) => getComputedStyle(e).fill)).size";
    assert_eq!(
        (browser.evaluate(colours), browser.text("#other-sets li")),
        (json!(9), json!("{2, 3, 4}"))
    );
    says(browser, "aside", "two y tiles for each element");
}

pub fn a_worksheet_prints_its_solution_on_a_page_of_its_own(browser: &mut Browser) {
    for (instance, answer, question) in [
        (
            json!({"tiles": "cato", "words": ["cat", "to"]}),
            "cat/..o",
            "Across: 1\u{a0}(3)",
        ),
        (
            json!({"interlock": ["cat", "to"]}),
            "cat/..o",
            "3 letters: cat",
        ),
        (
            json!({"board": [[2, 2, 4]], "target": 8}),
            "LL",
            "Make 8 in 2 moves.",
        ),
    ] {
        let Case(instance, solution) = Case::new(instance, json!(answer));
        for solution in [None, solution.as_ref()]
            .into_iter()
            .skip(usize::from(answer != "LL"))
        {
            browser.open(&worksheet(&instance, solution).unwrap(), &[]);
            assert_eq!(browser.printed_pages(), 1 + usize::from(solution.is_some()));
        }
        says(browser, "section", question);
        assert!(
            browser
                .each("section:first-child .square text", "e.textContent")
                .as_array()
                .unwrap()
                .iter()
                .all(|text| text == "")
        );
    }
}
