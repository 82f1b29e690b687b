use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde_json::json;
use tilesat_formats::Source;
use tilesat_model::{Grid, Hand, Puzzle, Solution, Tile};
use tilesat_reduce::{Element, Problem, Witness, WitnessFault};

use crate::embed;

pub fn problem(text: impl ToString) -> Problem {
    Problem::read_x3c(&Source::new("x3c.json", text.to_string())).unwrap()
}

fn hand_of(problem: &Problem) -> Hand {
    let Puzzle::Bananagrams(hand) = problem.reduce().puzzle else {
        panic!("exact cover reduces to a hand")
    };
    hand
}

pub fn cover(sets: &[[i64; 3]]) -> Witness {
    Witness::Cover(sets.iter().map(|set| set.map(Element::from)).collect())
}

fn grid(rows: &str) -> Grid {
    let tiles = (0..)
        .zip(rows.split_whitespace())
        .flat_map(|(r, row)| (0..).zip(row.chars()).map(move |(c, s)| ((r, c), s)));
    tiles
        .filter(|&(_, symbol)| symbol != '.')
        .map(|(cell, symbol)| (cell, Tile::new(symbol)))
        .collect()
}

fn six_letters() -> (Problem, Witness) {
    let sets = [["a", "b", "c"], ["d", "e", "f"]];
    let problem = problem(json!({"universe": sets.concat(), "sets": sets}));
    (
        problem,
        Witness::Cover(sets.map(|set| set.map(Element::from)).into()),
    )
}

#[test]
fn the_hand_and_the_staircase_are_those_of_the_proof() {
    let (problem, cover) = six_letters();
    let hand = hand_of(&problem);
    assert_eq!(hand.tiles.concat(), "abcdefyyyyyyyyyyyyzzzzzzz");
    let words = hand.words.symbol_words().map(<[String]>::concat).join(" ");
    assert_eq!(words, "yay yby ycy ydy yey yfy yyy zzabczz zzdefzz");
    let staircase = grid("..yyy... zzabczz. ..yyy.z. .....ydy .....yey .....yfy ......z. ......z.");
    assert_eq!(embed(&problem, &cover).unwrap(), Solution::Grid(staircase));
}

#[test]
fn any_grid_lifts_and_a_broken_one_does_not() {
    let (problem, cover) = six_letters();
    let puzzle = problem.reduce().puzzle;
    let corner = grid("...yyy.. .zzdefzz .z.yyy.. yay..... yby..... ycy..... .z...... .z......");
    assert_eq!(
        problem.lift(&puzzle, Solution::Grid(corner.clone())),
        Ok(cover.clone())
    );
    assert_eq!(
        problem.lift(&puzzle, Solution::Grid(corner.transposed())),
        Ok(cover)
    );
    let half = grid("..yyy.. zzabczz ..yyy..");
    assert!(matches!(
        problem.lift(&puzzle, Solution::Grid(half)),
        Err(WitnessFault::Rule(_))
    ));
}

#[test]
fn awkward_names_get_safe_symbols_and_come_back() {
    let names = json!([
        "y",
        "z",
        "Y",
        "?",
        "",
        ".",
        "-",
        0,
        "0",
        "x0",
        "e1",
        "E1",
        -1,
        1.5,
        "a b",
        "é",
        "e\u{301}",
        "שלום",
        "<b>",
        "a\"b",
        "a\nb",
        u64::MAX,
        "long".repeat(100),
        "e2"
    ]);
    let mut names = names.as_array().unwrap().clone();
    let mut rng = Pcg64::seed_from_u64(1);
    for size in (0..=names.len()).step_by(3).cycle().take(60) {
        names.shuffle(&mut rng);
        let sets = names[..size].chunks(3).collect_vec();
        let problem =
            problem(json!({"universe": names[..size], "sets": ([&sets[..], &sets[..]].concat())}));
        let instance = problem.reduce();
        assert_eq!(Problem::of(&instance).as_ref(), Ok(&problem));
        let tiles = hand_of(&problem).tiles;
        assert_eq!(
            tiles.iter().unique().count(),
            size + if size == 0 { 1 } else { 2 }
        );
        assert!(
            tiles.iter().all(|tile| tile.starts_with(char::is_lowercase)
                && tile.chars().all(char::is_alphanumeric))
        );

        let cover = json!({"cover": sets});
        let witness = problem
            .read_witness(&Source::new("cover.json", cover.to_string()))
            .unwrap();
        let lifted = problem
            .lift(&instance.puzzle, embed(&problem, &witness).unwrap())
            .unwrap();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&lifted.to_string()).unwrap(),
            cover
        );
    }
}

#[test]
fn a_cover_may_come_in_any_order_but_must_be_exact() {
    let problem =
        problem(json!({"universe": [0, 1, 2, 3, 4, 5], "sets": [[0, 1, 2], [2, 3, 4], [5, 4, 3]]}));
    let grid = embed(&problem, &cover(&[[3, 4, 5], [1, 0, 2]])).unwrap();
    assert_eq!(
        problem.lift(&problem.reduce().puzzle, grid),
        Ok(cover(&[[0, 1, 2], [5, 4, 3]]))
    );
    let fault = |sets: &[[i64; 3]]| embed(&problem, &cover(sets)).unwrap_err().to_string();
    assert_eq!(fault(&[[0, 1, 2]]), "the cover leaves out 3");
    assert_eq!(fault(&[[0, 1, 2], [2, 3, 4]]), "the cover holds 2 twice");
    assert_eq!(
        fault(&[[0, 1, 3], [2, 4, 5]]),
        "[0, 1, 3] is not one of the sets"
    );
    assert_eq!(fault(&[[0, 1, 9]]), "[0, 1, 9] is not one of the sets");
}

#[test]
fn an_altered_hand_is_not_lifted() {
    let (six, cover) = six_letters();
    let solution = embed(&six, &cover).unwrap();
    let other_sets =
        problem(json!({"universe": ["a", "b", "c", "d", "e", "f"], "sets": [["a", "b", "c"]]}));
    let other_universe = problem(json!({"universe": [], "sets": []}));
    for (claimed, why) in [
        (other_sets, "its words differ"),
        (other_universe, "its tiles differ"),
    ] {
        assert_eq!(
            claimed.lift(&six.reduce().puzzle, solution.clone()),
            Err(WitnessFault::NotTheReduction(why))
        );
    }
}
