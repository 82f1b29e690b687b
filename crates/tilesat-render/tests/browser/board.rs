//! The page of a 2048 board.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use tilesat_model::{Game, Move, Play, Puzzle};
use tilesat_render::PictureFormat;
use tilesat_verify::{Step, replay};

use crate::chromium::Browser;
use crate::common::Case;
use crate::open_still;

const CELLS: &str = "Array.from(timeline.position.cells)";

fn game(case: &Case) -> &Game {
    let Puzzle::Game2048(game) = &case.0.puzzle else {
        panic!("the case is a hand")
    };
    game
}

pub fn press_moves(browser: &mut Browser, letters: &str) {
    for letter in letters.chars() {
        browser.press(&format!(
            "Arrow{:?}",
            Move::ALL
                .iter()
                .find(|direction| direction.letter() == letter)
                .unwrap()
        ));
    }
}

fn spoken(browser: &mut Browser) -> Value {
    browser.each("#board", "e.ariaLabel")[0].take()
}

/// Presses random arrows, legal or not, and holds each board and score to the verifier's. Counts the legal moves.
fn play_at_random(browser: &mut Browser, case: &Case, presses: usize, rng: &mut Pcg64) -> usize {
    open_still(browser, case);
    let (game, mut play) = (game(case), Play::default());
    for _ in 0..presses {
        let direction = *Move::ALL.choose(rng).unwrap();
        play.moves.push(direction);
        if replay(game, &play).any(|step| step.is_err()) {
            play.moves.pop();
        }
        let steps: Vec<Step> = replay(game, &play).try_collect().unwrap();
        let board = steps.last().map_or(&game.board, |step| &step.board);
        let score = steps
            .iter()
            .map(|step| step.points)
            .sum::<u128>()
            .to_string();
        let merging_moves = steps
            .iter()
            .filter(|step| step.points > 0)
            .count()
            .to_string();
        browser.press(&format!("Arrow{direction:?}"));
        let shown = browser.evaluate(&format!(
            "[{CELLS}, ...['#score', '#merging-moves'].map((s) => element(s).textContent)]"
        ));
        assert_eq!(
            shown,
            json!([board.exponents, score, merging_moves]),
            "{game:?} {play:?}"
        );
    }
    play.moves.len()
}

pub fn random_play_agrees_with_the_verifier(browser: &mut Browser) {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut legal = 0;
    for (rows, columns, lowest, spawns) in [
        (1, 1, 1, 0),
        (1, 7, 1, 9),
        (6, 1, 1, 0),
        (4, 4, 1, 20),
        (3, 5, 60, 0),
        (7, 6, 1, 5),
    ] {
        let mut tile = || match rng.random_range(0..8) {
            0 if rows > 3 => json!("#"),
            0..3 => json!(0),
            _ => json!(1u64 << rng.random_range(lowest..lowest + 3)),
        };
        let board = (0..rows)
            .map(|_| (0..columns).map(|_| tile()).collect_vec())
            .collect_vec();
        let spawn = |_| json!({"value": 2 << rng.random_range(0..2), "cell": [rng.random_range(0..rows), rng.random_range(0..columns)]});
        let instance =
            json!({"board": board, "target": 2048, "spawns": (0..spawns).map(spawn).collect_vec()});
        legal += play_at_random(browser, &Case::new(instance, Value::Null), 25, &mut rng);
    }
    legal += play_at_random(
        browser,
        &Case::reduced("p cnf 2 2\n1 -2 0\n2 0\n", Some("1 2")),
        25,
        &mut rng,
    );
    assert!(
        (80..170).contains(&legal),
        "{legal} legal moves make a lopsided sample"
    );
}

fn three_moves() -> Case {
    Case::new(
        json!({"board": [[2, 2, 4], [0, 0, 8]], "target": 16}),
        json!("RRD"),
    )
}

pub fn an_answer_plays_pauses_steps_and_scrubs(browser: &mut Browser) {
    browser.open(&three_moves().draw(PictureFormat::Html), &[]);
    browser.wait_until("element('#status').textContent === 'Goal reached.'");
    assert_eq!(spoken(browser), "0 0 0 / 0 0 16");
    // In one script, so that no beat of the playback can fall between the two clicks.
    let toggled = browser
        .evaluate("[0, 1].map(() => (element('#play').click(), element('#play').textContent))");
    assert_eq!(toggled, json!(["Pause", "Play"]));
    browser.evaluate("new Promise((done) => setTimeout(done, BEAT + 100))");
    assert_eq!(browser.text("#move-count"), "0 of 3");

    browser.click("#forward");
    assert_eq!(spoken(browser), "0 4 4 / 0 0 8");
    let far_end = browser.point("#scrub", 0.99);
    browser.drag(far_end, far_end);
    browser.click("#back");
    assert_eq!(spoken(browser), "0 0 8 / 0 0 8");
    press_moves(browser, "LU");
    assert_eq!(
        (spoken(browser), browser.text("#move-count")),
        (json!("16 0 0 / 0 0 0"), json!("4 of 4"))
    );
    browser.click("#restore");
    browser.press("End");
    assert_eq!(spoken(browser), "0 0 0 / 0 0 16");
}

/// Where the middle of a cell is on the screen.
fn point_of(browser: &mut Browser, row: usize, column: usize) -> (f64, f64) {
    let (x, y) = (
        format!("camera.x + {column}.5 * camera.scale"),
        format!("camera.y + {row}.5 * camera.scale"),
    );
    let point = format!("((r) => [r.x + {x}, r.y + {y}])(e.getBoundingClientRect())");
    serde_json::from_value(browser.each("#stage", &point)[0].take()).unwrap()
}

pub fn the_reader_chooses_spawns(browser: &mut Browser) {
    let answer = json!({"moves": "L", "spawns": [{"value": 4, "cell": [0, 2]}]});
    open_still(
        browser,
        &Case::new(
            json!({"board": [[0, 2, 2]], "target": 4, "spawns": "best", "max_moves": 1}),
            answer,
        ),
    );
    press_moves(browser, "L");
    assert_eq!(spoken(browser), "4 0 4");
    press_moves(browser, "R");
    assert_eq!(spoken(browser), "2 0 8");
    for (column, expected) in [(1, "0 2 8"), (1, "0 4 8"), (2, "0 4 8")] {
        let point = point_of(browser, 0, column);
        browser.drag(point, point);
        assert_eq!(spoken(browser), expected);
    }
    assert_eq!(browser.text("#status"), "Goal reached at move 1.");
}

/// Waits until a cell has this colour, clear of its number.
fn expect_colour(browser: &mut Browser, row: usize, column: usize, colour: u32) {
    let point = format!("camera.x + {column}.5 * camera.scale, camera.y + {row}.2 * camera.scale");
    let copy =
        "Object.assign(document.createElement('canvas'), {width: 1, height: 1}).getContext('2d')";
    let pixel = format!(
        "((c) => (c.drawImage(element('#board'), ...[{point}].map(Math.floor), 1, 1, 0, 0, 1, 1), c.getImageData(0, 0, 1, 1).data))({copy})"
    );
    let [_, red, green, blue] = colour.to_be_bytes();
    browser.wait_until(&format!("{pixel}.join() === '{red},{green},{blue},255'"));
}

pub fn the_canvas_shows_the_board_in_light_and_dark(browser: &mut Browser) {
    for (scheme, empty) in [("light", 0xcdc1b4), ("dark", 0x575048)] {
        browser.open(
            &three_moves().draw(PictureFormat::Html),
            &[("prefers-color-scheme", scheme)],
        );
        browser.press("End");
        expect_colour(browser, 1, 2, 0xf59563);
        expect_colour(browser, 0, 0, empty);
    }
}

pub fn variables_and_clauses_follow_the_play(browser: &mut Browser) {
    open_still(browser, &Case::reduced("p cnf 2 2\n1 -2 0\n2 0\n", None));
    let expect = |browser: &mut Browser, moves: &str, truths: &str, lock: &str| {
        press_moves(browser, moves);
        let shown = browser.each("#variables > *, #clauses > *", "e.dataset.truth");
        assert_eq!(
            (shown, browser.text("#notches")),
            (json!(truths.split(' ').collect_vec()), json!(lock)),
            "{moves}"
        );
    };
    expect(
        browser,
        "UD",
        "open open open open",
        "0 of 6 notches are cut.",
    );
    expect(
        browser,
        "L",
        "false open open open",
        "0 of 6 notches are cut.",
    );
    expect(
        browser,
        "RD",
        "true open true open",
        "3 of 6 notches are cut.",
    );
    expect(
        browser,
        "LDR",
        "true false true false",
        "5 of 6 notches are cut.",
    );
    browser.press("Home");
    // A vertical run that ends in U arms no further variable.
    expect(
        browser,
        "RULDR",
        "true open true open",
        "3 of 6 notches are cut.",
    );
    browser.press("Home");
    expect(
        browser,
        "RDRDLUL",
        "true true true true",
        "6 of 6 notches are cut.",
    );
    assert_eq!(browser.text("#largest"), "2048");
}

pub fn a_large_board_pans_zooms_and_rewinds(browser: &mut Browser) {
    // 136 x 2282 cells: too many to keep every position.
    let clauses = (0..200)
        .map(|j| format!("{} -{} 0\n", j % 19 + 1, j * 7 % 19 + 1))
        .join("");
    let case = Case::reduced(
        &format!("p cnf 19 200\n{clauses}"),
        Some(&(1..=19).join(" ")),
    );
    open_still(browser, &case);
    browser.press("End");
    assert_eq!(browser.text("#clauses-held"), "(200 of 200 hold)");
    (0..2).for_each(|_| browser.press(","));
    let moves = [[Move::Right, Move::Down].repeat(19), vec![Move::Left]].concat();
    let expected = replay(
        game(&case),
        &Play {
            moves,
            spawns: Vec::new(),
        },
    )
    .last()
    .unwrap()
    .unwrap()
    .board;
    assert!(
        browser.evaluate(CELLS) == json!(expected.exponents),
        "the board after 39 moves differs"
    );

    browser.click("#zoom-fit");
    let (row, column) = (38, 2282 - 478 - 3);
    let lock = point_of(browser, row, column);
    browser.wheel(lock, -2000);
    browser.wait_until("camera.scale > CLOSE_UP");
    expect_colour(browser, row, column, 0xc72f5f);
    let before = point_of(browser, row, column);
    browser.drag(lock, (lock.0 - 300.0, lock.1 + 40.0));
    let after = point_of(browser, row, column);
    assert!((after.0 - before.0 + 300.0).abs() < 1.0 && (after.1 - before.1 - 40.0).abs() < 1.0);
    expect_colour(browser, row, column, 0xc72f5f);
}
