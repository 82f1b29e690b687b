//! Hands too large for brute force, whose answers are known by construction.

use std::sync::Arc;

use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{BoxSize, Evidence, Grid, Hand, Objective, Puzzle, Tile, Word, WordList};
use tilesat_runtime::Stop;
use tilesat_solve::{Backend, Options, Session, SolveResult, Solver, Verdict};
use tilesat_verify::{Verified, VerifiedGrid, runs};

const BAG: &str = "aaaaaaaaaaaaabbbcccddddddeeeeeeeeeeeeeeeeeefffgggghhhiiiiiiiiiiiijjkklllllmmmnnnnnnnnooooooooooo\
                   pppqqrrrrrrrrrsssssstttttttttuuuuuuvvvwwwxxyyyzz";

pub fn list(words: &str) -> Arc<WordList> {
    Arc::new(WordList::new(
        words.split_whitespace().map(|word| Word::Text(word.into())),
        <_>::default(),
    ))
}

pub fn hand(tiles: &str, words: Arc<WordList>) -> Hand {
    Hand::new(tiles.chars().map(String::from).collect(), words)
}

pub fn english(tiles: &str) -> Hand {
    hand(tiles, WordList::built_in())
}

fn solve(hand: &Hand, options: Options) -> SolveResult {
    tilesat_solve::solve(
        &Puzzle::Bananagrams(hand.clone()),
        &Session::new(options, Stop::default()),
    )
    .unwrap()
}

fn pure() -> Options {
    Options {
        pure: true,
        ..Options::default()
    }
}

pub fn grid(result: SolveResult) -> VerifiedGrid {
    match result.verdict {
        Verdict::Yes {
            solution: Verified::Grid(grid),
            ..
        } => grid,
        other => panic!("{other:?}"),
    }
}

fn words(grid: &VerifiedGrid) -> Vec<String> {
    runs(grid.grid())
        .iter()
        .map(|run| run.symbols.concat())
        .collect()
}

fn refuted(result: SolveResult) -> (Evidence, &'static str, String) {
    match result.verdict {
        Verdict::No { evidence, reason } => (evidence, result.stage, reason),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_backend_lays_the_whole_bag_unaided() {
    for backend in Backend::bundled() {
        let result = solve(&english(BAG), Options { backend, ..pure() });
        assert_eq!((result.stage, result.lookahead), ("shapes", false));
        assert_eq!(grid(result).grid().tiles.len(), 144);
    }
}

#[test]
fn a_seed_fixes_the_grid() {
    let with_seed = |seed| {
        grid(solve(
            &english("aaegiiiloorrssttuvwwz"),
            Options {
                seed,
                ..Options::default()
            },
        ))
    };
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn a_block_is_found_where_nothing_else_fits() {
    for options in [pure(), Options::default()] {
        let found = grid(solve(
            &hand("abcdefghi", list("abc def ghi adg beh cfi")),
            options,
        ));
        assert_eq!(found.grid().corners(), Some(((0, 0), (2, 2))));
    }
}

#[test]
fn each_kind_of_no_says_what_it_rests_on() {
    let (evidence, _, reason) = refuted(solve(&hand("catq", list("cat at")), pure()));
    assert_eq!(
        (evidence, &*reason),
        (Evidence::Argument, "no playable word has q")
    );
    let (evidence, stage, _) = refuted(solve(&hand("abbb", list("ab")), pure()));
    assert_eq!((evidence, stage), (Evidence::Solver, "counting"));
    // Two words that count out well but share no letter.
    let (evidence, stage, _) = refuted(solve(&hand("abcd", list("ab cd")), pure()));
    assert_eq!((evidence, stage), (Evidence::Solver, "links"));
}

#[test]
fn crossings_refute_a_hand_that_fails_by_local_geometry() {
    // Each letter takes two y only while it is in one long word, and no three of the long words are disjoint.
    let long = "zzabczz zzcdezz zzefgzz zzghizz zziabzz zzadgzz";
    let short: String = ('a'..='i').map(|letter| format!(" y{letter}y")).collect();
    let tiles = format!("abcdefghi{}{}", "y".repeat(18), "z".repeat(10));
    let result = solve(
        &hand(&tiles, list(&format!("{long}{short} yyy"))),
        Options::default(),
    );
    assert!(result.lookahead);
    assert_eq!(refuted(result).1, "crossings");
}

#[test]
fn a_peel_moves_as_few_tiles_as_it_must() {
    let previous: Grid = "cat"
        .chars()
        .zip(0..)
        .map(|(letter, column)| ((0, column), Tile::new(letter)))
        .collect();
    for (tiles, words, moved) in [
        ("cats", "cat cats", 0),
        ("cart", "cat cart", 1),
        ("cat", "tac", 2),
    ] {
        let (previous, minimize) = (Some(previous.clone()), Some(Objective::Moved));
        let result = solve(
            &Hand {
                previous,
                minimize,
                ..hand(tiles, list(words))
            },
            pure(),
        );
        assert!(matches!(
            result.verdict,
            Verdict::Yes {
                optimal: Some(true),
                ..
            }
        ));
        assert_eq!(grid(result).value(), Some(moved), "{tiles}");
    }
}

#[test]
fn house_rules_hold_on_a_large_hand() {
    let mut hand = english(&format!(
        "{}quizbanana??",
        BAG.chars().step_by(3).collect::<String>()
    ));
    hand.rules.require = vec![Word::Text("quiz".into()), Word::Text("banana".into())];
    hand.rules.min_word_length = 3;
    hand.rules.distinct_words = true;
    hand.bounds = Some(BoxSize {
        rows: 13,
        columns: 14,
    });
    let words = words(&grid(solve(&hand, pure())));
    assert!(
        words.contains(&"banana".into()) && words.iter().all(|word| word.len() >= 3),
        "{words:?}"
    );
}

#[test]
fn familiar_words_are_used_as_far_as_they_go() {
    let preferring = |tiles, familiar| Hand {
        prefer: Some(list(familiar)),
        ..english(tiles)
    };
    assert_eq!(
        words(&grid(solve(&preferring("tac", "act"), pure()))),
        ["act"]
    );
    let words = words(&grid(solve(&preferring("catdogs", "cat dog"), pure())));
    assert_eq!(
        (
            words.len(),
            words
                .iter()
                .filter(|word| ["cat", "dog"].contains(&word.as_str()))
                .count()
        ),
        (2, 1)
    );
}

#[test]
fn a_large_hand_is_exported_narrowed_and_a_small_one_complete() {
    for (tiles, complete) in [("aaaacettp", true), ("aaegiiiloorrssttuvwwz", false)] {
        let puzzle = Puzzle::Bananagrams(english(tiles));
        let recipe = tilesat_encode::export_recipe(&puzzle, &<_>::default(), &|| false).unwrap();
        let mut solver = Solver::new(&Session::new(pure(), Stop::default()), recipe.branching());
        let encoded = tilesat_encode::encode(&puzzle, &recipe, &mut solver).unwrap();
        assert_eq!(encoded.complete, complete);
        tilesat_solve::decode(
            &puzzle,
            &encoded.map.unwrap(),
            &solver.model(&[]).unwrap().unwrap(),
        )
        .unwrap();
        let forced = tilesat_encode::export_recipe(
            &puzzle,
            &tilesat_encode::Request {
                complete: true,
                ..<_>::default()
            },
            &|| false,
        )
        .unwrap();
        assert_eq!(forced, tilesat_encode::Recipe::Bananagrams(Recipe::LINKS));
    }
}

#[test]
fn listing_by_search_agrees_with_listing_by_solver() {
    let count = |pure| {
        let session = Session::new(
            Options {
                pure,
                ..Options::default()
            },
            Stop::default(),
        );
        let (result, count) = tilesat_solve::enumerate(
            &Puzzle::Bananagrams(english("adenoz")),
            &session,
            &mut |_| true,
        )
        .unwrap();
        assert!(count.exact && result.lookahead != pure);
        count.solutions
    };
    assert_eq!(count(false), count(true));
}

#[test]
fn a_hand_may_be_one_very_long_word() {
    for letters in ["a", "abcdefghijklmnopqrstuvwxyz", "éßø"] {
        let word: String = letters
            .replace('ß', "a")
            .chars()
            .cycle()
            .take(3000)
            .collect();
        assert_eq!(
            words(&grid(solve(&hand(&word, list(&word)), pure()))),
            [word]
        );
    }
}

#[test]
fn a_word_with_countless_spellings_is_laid_but_never_refuted() {
    let tiles: Vec<String> = ["o", "oo"]
        .iter()
        .flat_map(|&symbol| vec![symbol.into(); 24])
        .collect();
    assert_eq!(
        grid(solve(
            &Hand::new(tiles.clone(), list(&"o".repeat(72))),
            pure()
        ))
        .grid()
        .tiles
        .len(),
        48
    );
    let puzzle = Puzzle::Bananagrams(Hand::new(tiles, list(&"o".repeat(73))));
    let verdict = tilesat_solve::solve(&puzzle, &Session::new(pure(), Stop::default()))
        .unwrap()
        .verdict;
    assert!(matches!(verdict, Verdict::Unknown { reason } if reason.contains("too many ways")));
    assert_eq!(tilesat_prepare::impossible_by_argument(&puzzle), None);
}

#[test]
fn required_words_are_laid_unaided_across_several_parts() {
    for distinct_words in [false, true] {
        let mut hand = english(&BAG.repeat(3));
        hand.rules.distinct_words = distinct_words;
        hand.rules.require = ["clownishly", "anachronic", "reurge", "blotter", "quiz"]
            .map(|word| Word::Text(word.into()))
            .into();
        let result = solve(&hand, pure());
        assert_eq!((result.stage, result.lookahead), ("shapes", false));
    }
}
