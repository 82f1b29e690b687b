//! Hands too large for brute force, whose answers are known by construction.

use tilesat_encode::bananagrams::Recipe;
use tilesat_encode::{Request, export_recipe};
use tilesat_model::{Evidence, Grid, Hand, Objective, Tile, Word};
use tilesat_solve::{Backend, EngineOptions, Session, SessionSolver, SolveResult, Verdict};
use tilesat_verify::{VerifiedGrid, runs};

use crate::answers::{solve, solved_grid};
use crate::hands::{english, hand, in_a_box, list, puzzle};
use crate::support::session;

/// The 144 tiles of the game.
const BAG: &str = "aaaaaaaaaaaaabbbcccddddddeeeeeeeeeeeeeeeeeefffgggghhhiiiiiiiiiiiijjkklllllmmm\
                   nnnnnnnnooooooooooopppqqrrrrrrrrrsssssstttttttttuuuuuuvvvwwwxxyyyzz";

fn pure_options() -> EngineOptions {
    EngineOptions {
        pure: true,
        ..EngineOptions::default()
    }
}

fn pure() -> Session {
    session(pure_options())
}

fn with_search() -> Session {
    session(EngineOptions::default())
}

fn words_of(solution: &VerifiedGrid) -> Vec<String> {
    let runs = runs(solution.grid());
    runs.iter().map(|run| run.symbols.concat()).collect()
}

/// The words of the grid that a pure run finds.
fn solved_words(hand: &Hand) -> Vec<String> {
    words_of(&solved_grid(solve(hand, &pure())))
}

fn assert_solved_by_shapes_alone(result: &SolveResult) {
    assert_eq!(result.stage, "shapes");
    assert!(!result.lookahead);
}

/// What a result that must be a no rests on, and its reason.
fn refutation(result: &SolveResult) -> (&Evidence, &str) {
    match &result.verdict {
        Verdict::No { evidence, reason } => (evidence, reason),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_backend_lays_the_whole_bag_unaided() {
    for backend in Backend::bundled() {
        let session = session(EngineOptions {
            backend,
            ..pure_options()
        });

        let result = solve(&english(BAG), &session);
        assert_solved_by_shapes_alone(&result);
        assert_eq!(solved_grid(result).grid().tiles.len(), 144);
    }
}

#[test]
fn a_seed_fixes_the_grid() {
    let with_seed = |seed| {
        let session = session(EngineOptions {
            seed,
            ..EngineOptions::default()
        });
        solved_grid(solve(&english("aaegiiiloorrssttuvwwz"), &session))
    };

    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn a_block_is_found_where_nothing_else_fits() {
    let hand = hand("abcdefghi", list("abc def ghi adg beh cfi"));
    for session in [pure(), with_search()] {
        let solution = solved_grid(solve(&hand, &session));
        assert_eq!(solution.grid().corners(), Some(((0, 0), (2, 2))));
    }
}

#[test]
fn each_kind_of_no_says_what_it_rests_on() {
    let result = solve(&hand("catq", list("cat at")), &pure());
    let (evidence, reason) = refutation(&result);
    assert_eq!(*evidence, Evidence::Argument);
    assert_eq!(reason, "no playable word has q");

    for (tiles, words, stage) in [
        ("abbb", "ab", "counting"),
        // These words have the right letters between them, but share none.
        ("abcd", "ab cd", "links"),
    ] {
        let result = solve(&hand(tiles, list(words)), &pure());
        let (evidence, _) = refutation(&result);
        assert_eq!(*evidence, Evidence::Solver);
        assert_eq!(result.stage, stage);
    }
}

#[test]
fn crossings_refute_a_hand_that_fails_by_local_geometry() {
    // Each letter takes two y only while it is in one long word, and no three of the long words are
    // disjoint.
    let long = "zzabczz zzcdezz zzefgzz zzghizz zziabzz zzadgzz";
    let short: String = ('a'..='i').map(|letter| format!(" y{letter}y")).collect();
    let tiles = format!("abcdefghi{}{}", "y".repeat(18), "z".repeat(10));
    let hand = hand(&tiles, list(&format!("{long}{short} yyy")));

    let result = solve(&hand, &with_search());
    assert!(matches!(result.verdict, Verdict::No { .. }));
    assert_eq!(result.stage, "crossings");
    assert!(result.lookahead);
}

#[test]
fn a_peel_moves_as_few_tiles_as_it_must() {
    let previous: Grid = (0..)
        .zip("cat".chars())
        .map(|(column, letter)| ((0, column), Tile::new(letter)))
        .collect();

    for (tiles, words, moved) in [
        ("cats", "cat cats", 0),
        ("cart", "cat cart", 1),
        ("cat", "tac", 2),
    ] {
        let hand = Hand {
            previous: Some(previous.clone()),
            minimize: Some(Objective::Moved),
            ..hand(tiles, list(words))
        };

        let result = solve(&hand, &pure());
        let Verdict::Yes { optimal, .. } = result.verdict else {
            panic!("{tiles}: {:?}", result.verdict);
        };
        assert_eq!(optimal, Some(true), "{tiles}");
        assert_eq!(solved_grid(result).value(), Some(moved), "{tiles}");
    }
}

#[test]
fn house_rules_hold_on_a_large_hand() {
    let third_of_the_bag: String = BAG.chars().step_by(3).collect();
    let mut hand = in_a_box(english(&format!("{third_of_the_bag}quizbanana??")), 13, 14);
    hand.rules.require = vec![Word::Text("quiz".into()), Word::Text("banana".into())];
    hand.rules.min_word_length = 3;
    hand.rules.distinct_words = true;

    let words = solved_words(&hand);
    assert!(words.contains(&"banana".into()), "{words:?}");
    assert!(words.iter().all(|word| word.len() >= 3), "{words:?}");
}

#[test]
fn familiar_words_are_used_as_far_as_they_go() {
    let preferring = |tiles, familiar| Hand {
        prefer: Some(list(familiar)),
        ..english(tiles)
    };
    assert_eq!(solved_words(&preferring("tac", "act")), ["act"]);

    let words = solved_words(&preferring("catdogs", "cat dog"));
    let is_familiar = |word: &&String| ["cat", "dog"].contains(&word.as_str());
    assert_eq!(words.len(), 2, "{words:?}");
    assert_eq!(words.iter().filter(is_familiar).count(), 1, "{words:?}");
}

#[test]
fn a_large_hand_is_exported_narrowed_and_a_small_one_complete() {
    for (tiles, is_complete) in [("aaaacettp", true), ("aaegiiiloorrssttuvwwz", false)] {
        let puzzle = puzzle(&english(tiles));
        let recipe = export_recipe(&puzzle, &Request::default(), &|| false).unwrap();
        let mut solver = SessionSolver::new(&pure(), recipe.branching(&puzzle));
        let encoded = tilesat_encode::encode(&puzzle, &recipe, &mut solver).unwrap();
        assert_eq!(encoded.complete, is_complete);

        let model = solver.model(&[]).unwrap().unwrap();
        tilesat_solve::decode(&puzzle, &encoded.map.unwrap(), &model).unwrap();

        let complete = Request {
            complete: true,
            ..Request::default()
        };
        let forced = export_recipe(&puzzle, &complete, &|| false).unwrap();
        assert_eq!(forced, tilesat_encode::Recipe::Bananagrams(Recipe::LINKS));
    }
}

#[test]
fn listing_by_search_agrees_with_listing_by_solver() {
    let puzzle = puzzle(&english("adenoz"));
    let count_in = |session: Session| {
        let (result, count) = tilesat_solve::enumerate(&puzzle, &session, &mut |_| true).unwrap();
        assert!(count.exact);
        assert_eq!(result.lookahead, !session.options.pure);
        count.solutions
    };

    assert_eq!(count_in(with_search()), count_in(pure()));
}

#[test]
fn a_hand_may_be_one_very_long_word() {
    for letters in ["a", "abcdefghijklmnopqrstuvwxyz", "éaø"] {
        let word: String = letters.chars().cycle().take(3000).collect();
        assert_eq!(solved_words(&hand(&word, list(&word))), [word]);
    }
}

#[test]
fn a_word_with_countless_spellings_is_laid_but_never_refuted() {
    let tiles = [vec!["o".to_owned(); 24], vec!["oo".to_owned(); 24]].concat();

    let just_long_enough = Hand::new(tiles.clone(), list(&"o".repeat(72)));
    let solution = solved_grid(solve(&just_long_enough, &pure()));
    assert_eq!(solution.grid().tiles.len(), 48);

    let too_long = Hand::new(tiles, list(&"o".repeat(73)));
    let verdict = solve(&too_long, &pure()).verdict;
    assert!(matches!(verdict, Verdict::Unknown { reason } if reason.contains("too many ways")));
    assert_eq!(
        tilesat_prepare::impossible_by_argument(&puzzle(&too_long)),
        None
    );
}

#[test]
fn required_words_are_laid_unaided_across_several_parts() {
    let required = ["clownishly", "anachronic", "reurge", "blotter", "quiz"];

    for distinct_words in [false, true] {
        let mut hand = english(&BAG.repeat(3));
        hand.rules.distinct_words = distinct_words;
        hand.rules.require = required.map(|word| Word::Text(word.into())).into();

        assert_solved_by_shapes_alone(&solve(&hand, &pure()));
    }
}
