//! The pages in a real Chromium. Where there is none the tests are ignored, unless `CI` is set.

mod board;
mod chromium;
#[path = "../common/mod.rs"]
mod common;
mod guidance;

use std::sync::{Arc, Mutex, PoisonError};

use libtest_mimic::{Arguments, Trial};
use serde_json::json;
use tilesat_render::PictureFormat;

use chromium::Browser;
use common::{Case, MARKUP};

type Test = fn(&mut Browser);

macro_rules! named {
    ($($test:path),* $(,)?) => { [$((stringify!($test), $test as Test)),*] };
}

fn main() -> std::process::ExitCode {
    let tests = named![
        a_faulty_page_is_noticed,
        text_from_the_user_stays_text,
        a_cover_is_highlighted_and_the_grid_zooms,
        board::random_play_agrees_with_the_verifier,
        board::an_answer_plays_pauses_steps_and_scrubs,
        board::the_reader_chooses_spawns,
        board::the_canvas_shows_the_board_in_light_and_dark,
        board::variables_and_clauses_follow_the_play,
        board::a_large_board_pans_zooms_and_rewinds,
        guidance::a_reduced_board_says_what_to_do_and_why_it_is_lost,
        guidance::the_status_follows_the_game,
        guidance::keys_and_the_read_out_follow_the_focus_and_the_board,
        guidance::a_phone_shows_the_whole_game_and_swipes_play,
        guidance::a_peel_shows_where_each_tile_came_from,
        guidance::a_cover_explains_itself_in_a_colour_for_each_set,
        guidance::a_worksheet_prints_its_solution_on_a_page_of_its_own,
    ];
    let required = std::env::var("CI").is_ok_and(|ci| ci == "true" || ci == "1");
    let absent = chromium::find().is_none() && !required;
    let shared = Arc::new(Mutex::new(None));
    let trials = tests.map(|(name, test)| {
        let shared = Arc::clone(&shared);
        let trial = Trial::test(name, move || {
            let program = chromium::find()
                .ok_or("Chromium was not found: put it on the path, or name it in CHROMIUM")?;
            // One browser serves the tests in turn. A test that fails takes it down, and the next starts another.
            let mut idle = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut browser = idle.take().unwrap_or_else(|| Browser::start(&program));
            test(&mut browser);
            assert_eq!(browser.complaints(), [""; 0]);
            *idle = Some(browser);
            Ok(())
        });
        trial.with_ignored_flag(absent)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit_code()
}

/// Opens a case for a reader who wants no animation, so that the page waits at the start.
fn open_still(browser: &mut Browser, case: &Case) {
    browser.open(
        &case.draw(PictureFormat::Html),
        &[("prefers-reduced-motion", "reduce")],
    );
}

fn a_faulty_page_is_noticed(browser: &mut Browser) {
    browser.open(
        "<img src=missing.png><script>console.error('logged'); throw 'thrown'</script>",
        &[],
    );
    let complaints = browser.complaints().concat();
    for expected in [
        "Network.requestWillBeSent",
        "missing.png",
        "logged",
        "thrown",
    ] {
        assert!(
            complaints.contains(expected),
            "{expected} is not in {complaints}"
        );
    }
    browser.open("", &[]);
    browser.complaints();
}

fn text_from_the_user_stays_text(browser: &mut Browser) {
    let board = Case::new(
        json!({"id": MARKUP, "source": MARKUP, "board": [[2, 2]], "target": 4}),
        json!("L"),
    );
    for (case, places) in [
        (board, &["title", "h1"][..]),
        (Case::hostile_word(), &["title", "h1", ".tile text"]),
        (Case::hostile_cover(), &["title", "h1"]),
    ] {
        open_still(browser, &case);
        places
            .iter()
            .for_each(|place| assert_eq!(browser.text(place), MARKUP, "{place}"));
        assert_eq!(browser.each("img", "e.src"), json!([]));
    }
    assert_eq!(browser.text("#cover bdi"), json!(MARKUP).to_string());
}

fn a_cover_is_highlighted_and_the_grid_zooms(browser: &mut Browser) {
    open_still(browser, &Case::hostile_cover());
    assert_eq!(
        browser.each(".tile.cover", "e.textContent"),
        json!(["e1", "b", "c", "d", "e", "f"])
    );
    let colours = |browser: &mut Browser, selector| {
        browser
            .each(selector, "getComputedStyle(e).fill")
            .as_array()
            .unwrap()
            .clone()
    };
    let (mut tiles, listed) = (
        colours(browser, ".tile.cover .face"),
        colours(browser, "#cover rect"),
    );
    tiles.dedup();
    assert_eq!((tiles.len(), &tiles), (2, &listed));
    assert!(!tiles.contains(&colours(browser, ".scaffold .face")[0]));

    let width = |browser: &mut Browser| {
        browser.each("#drawing", "e.getBoundingClientRect().width")[0]
            .as_f64()
            .unwrap()
    };
    let fitted = width(browser);
    browser.click("#zoom-in");
    assert!(width(browser) > 1.4 * fitted);
}
