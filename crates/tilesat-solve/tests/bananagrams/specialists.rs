//! Filling, weighing, choosing and layouts, each by itself against brute force.

use std::ops::Range;

use itertools::Itertools;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_model::{Hand, Objective, Word};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::filling::{Automata, Backtracker, FillBox, FillingBeam};
use tilesat_search::bananagrams::{Chooser, Exhaustive, Layouter, SearchOutcome, SearchWords};
use tilesat_solve::Verdict;

use crate::answers::{
    ONE_STEP, VerdictCounts, assert_solves, run_to_the_end, search_every_case, solve,
};
use crate::hands::{hand, in_a_box, word_list};
use crate::{interlock_oracle, oracle, random};

const CASES: u64 = 1200;

struct DecidedProblem {
    problem: Problem,
    has_solution: bool,
}

/// Random hands after a `change`. Every other one is decided by brute force. The rest are too large
/// for that, and are decided by the exhaustive search, which is tested against it.
fn decided_problems(
    stream: u64,
    change: impl Fn(Hand, &mut Pcg64Mcg) -> Hand,
) -> impl Iterator<Item = DecidedProblem> {
    const STEPS_A_TURN: i64 = 100_000;

    random::seeds(CASES).filter_map(move |seed| {
        let rng = &mut random::stream_rng(stream, seed);
        let is_tiny = seed % 2 == 0;
        let unchanged = if is_tiny {
            random::hand(rng)
        } else {
            larger_hand(rng)
        };

        let hand = change(unchanged, rng);
        let problem = Problem::new(&hand).unwrap();
        if !Exhaustive::applies_to(&problem) {
            return None;
        }

        let has_solution = if is_tiny {
            oracle::has_solution(&hand)
        } else {
            let words = SearchWords::new(&problem);
            let found = search_every_case(Exhaustive::new(&words)?, STEPS_A_TURN);
            if let Some(layout) = &found {
                assert_solves(&problem, layout);
            }
            found.is_some()
        };
        Some(DecidedProblem {
            problem,
            has_solution,
        })
    })
}

/// A hand with enough tiles for holes, islands and frontiers that repeat.
fn larger_hand(rng: &mut Pcg64Mcg) -> Hand {
    let letters = ['a', 'a', 'b', 'c'];
    let words = word_list((0..7).map(|_| Word::Text(random_text(&letters, 2..5, rng))));
    hand(&random_text(&letters, 6..11, rng), words)
}

fn random_text(letters: &[char], lengths: Range<usize>, rng: &mut Pcg64Mcg) -> String {
    let length = rng.random_range(lengths);
    (0..length).map(|_| letters.choose(rng).unwrap()).collect()
}

/// Whether a search finds a layout, which must then be a solution. It pauses after every step.
fn finds(problem: &Problem, run: impl FnMut(&mut i64) -> SearchOutcome) -> bool {
    let found = run_to_the_end(ONE_STEP, run);
    if let Some(layout) = &found {
        assert_solves(problem, layout);
    }
    found.is_some()
}

fn whole_box(problem: &Problem) -> FillBox<'_> {
    let size = problem.hand.bounds.unwrap();
    let sides = (size.rows as usize, size.columns as usize);
    let is_tight = false;
    FillBox::new(problem, sides, is_tight, &mut Automata::default(), &|| {
        false
    })
    .unwrap()
}

#[test]
fn filling_decides_a_box() {
    const STREAM: u64 = 30;
    /// So little that the backtracker has to forget frontiers.
    const MEMORY: usize = 1 << 12;
    /// So wide that the beam is never full.
    const BEAM_WIDTH: usize = 1 << 20;

    let boxed = |mut hand: Hand, rng: &mut Pcg64Mcg| {
        if hand.minimize != Some(Objective::Words) {
            hand.minimize = None;
        }
        in_a_box(hand, rng.random_range(1..7), rng.random_range(2..5))
    };
    let mut verdicts = VerdictCounts::default();

    for case in decided_problems(STREAM, boxed) {
        let problem = &case.problem;
        let hand = &problem.hand;
        if !FillBox::applies_to(problem) {
            continue;
        }
        if problem.impossible_by_argument().is_some() {
            assert!(!case.has_solution, "{hand:?}");
            continue;
        }
        verdicts.add(case.has_solution);

        let mut backtracker = Backtracker::new(whole_box(problem), MEMORY);
        let backtracker_finds = finds(problem, |steps| backtracker.run(steps));
        assert_eq!(backtracker_finds, case.has_solution, "{hand:?}");

        // The beam merges equal frontiers, which loses grids only under a house rule about words.
        let mut beam = FillingBeam::new(whole_box(problem), &mut 0);
        beam.restart(BEAM_WIDTH);
        let beam_finds = finds(problem, |steps| beam.run(steps, &mut random::rng(0)));
        if !problem.restricts_words() {
            assert_eq!(beam_finds, case.has_solution, "{hand:?}");
        }
    }

    let cases = random::seeds(CASES).count();
    assert!(verdicts.rarer() * 20 > cases, "{verdicts:?}");
}

#[test]
fn weighing_refutes_no_grid_and_choosing_finds_any() {
    const STREAM: u64 = 31;

    let bounded = |hand, rng: &mut Pcg64Mcg| Hand {
        minimize: Some(Objective::Words),
        at_most: Some(rng.random_range(1..6)),
        ..hand
    };
    let mut refuted_only_by_weighing = 0;
    let mut found_by_choosing = 0;

    for case in decided_problems(STREAM, bounded) {
        let problem = &case.problem;
        let hand = &problem.hand;

        if let Some(weighed) = problem.weigh()
            && problem.impossible_by_weighing(&weighed.weights).is_some()
        {
            assert!(!case.has_solution, "{hand:?}");
            refuted_only_by_weighing += usize::from(problem.impossible_by_argument().is_none());
        }

        if Layouter::applies_to(problem) {
            let mut chooser = Chooser::new(problem, problem.limit(Objective::Words).unwrap());
            let rng = &mut random::rng(0);
            let chooser_finds = finds(problem, |steps| chooser.run(steps, rng, &|| false));
            assert_eq!(chooser_finds, case.has_solution, "{hand:?}");
            found_by_choosing += usize::from(chooser_finds);
        }
    }

    assert!(refuted_only_by_weighing > 20, "{refuted_only_by_weighing}");
    assert!(found_by_choosing > 50, "{found_by_choosing}");
}

/// Up to three short words to interlock in the least area, perhaps in a box.
fn words_to_interlock(rng: &mut Pcg64Mcg) -> Hand {
    let count = *[1, 2, 3, 3, 3].choose(rng).unwrap();
    let texts = (0..count).map(|_| random_text(&['a', 'b', 'c', 'd'], 2..4, rng));

    let mut hand = crate::hands::interlocking(texts.unique());
    hand.minimize = Some(Objective::Area);
    if rng.random_bool(0.4) {
        hand = in_a_box(hand, rng.random_range(2..4), rng.random_range(2..5));
    }
    hand
}

#[test]
fn words_interlock_as_tightly_as_brute_force_has_them() {
    const STREAM: u64 = 32;
    const STEPS_TO_REBUILD: i64 = 2000;
    let mut verdicts = VerdictCounts::default();

    for seed in random::seeds(100) {
        let rng = &mut random::stream_rng(STREAM, seed);
        let hand = words_to_interlock(rng);
        let least = interlock_oracle::least_area(&hand);
        verdicts.add(least.is_some());

        match solve(&hand, &random::session(rng)).verdict {
            Verdict::Yes { solution, optimal } => {
                assert_eq!(solution.value(), least.map(u128::from), "{hand:?}");
                assert_eq!(optimal, Some(true), "{hand:?}");
            }
            Verdict::No { .. } => assert_eq!(least, None, "{hand:?}"),
            Verdict::Unknown { reason } => panic!("{reason}: {hand:?}"),
        }

        let bounds = match least {
            Some(least) => vec![least - 1, least],
            None => vec![interlock_oracle::MOST_AREA],
        };
        for at_most in bounds {
            let problem = Problem::new(&hand).unwrap().at_most(Some(at_most));
            let mut layouter = Layouter::new(&problem, &problem.words.iter().collect_vec());

            let mut steps = STEPS_TO_REBUILD;
            if let Some(layout) = layouter.rebuild(&mut steps, rng, &|| false) {
                assert_solves(&problem, &layout);
            }

            let is_found = finds(&problem, |steps| layouter.backtrack(steps, rng, &|| false));
            assert_eq!(is_found, Some(at_most) == least, "{hand:?}");
        }
    }

    assert!(verdicts.rarer() > 5, "{verdicts:?}");
}
