//! The whole engine, and native search alone, against brute force.

use std::collections::BTreeSet;

use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Grid, Hand, Puzzle};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::{Diver, Exhaustive, SearchWords};
use tilesat_solve::{EngineOptions, ProofPlan, Verdict, plan_proof};

use crate::answers::{ONE_STEP, VerdictCounts, assert_solves, listed_grids, search_every_case};
use crate::hands::puzzle;
use crate::support::{refuted_plan, session};
use crate::{oracle, random};

#[test]
fn agrees_with_brute_force() {
    let seeds = random::seeds(500);
    let mut verdicts = VerdictCounts::default();

    for seed in seeds.clone() {
        let rng = &mut random::rng(seed);
        let hand = random::hand(rng);
        let session = random::session(rng);
        let context = format!("seed {seed}: {hand:?} {:?}", session.options);

        let expected = oracle::solutions(&hand);
        verdicts.add(!expected.is_empty());

        let result = tilesat_solve::solve(&puzzle(&hand), &session).expect(&context);
        assert!(!(result.lookahead && session.options.pure), "{context}");

        let asks_for_the_best = hand.minimize.is_some() && hand.at_most.is_none();
        match result.verdict {
            Verdict::Yes { solution, optimal } if asks_for_the_best => {
                let least = expected.values().min().expect(&context);
                assert_eq!(solution.value(), least.map(u128::from), "{context}");
                assert_eq!(optimal, Some(true), "{context}");
            }
            Verdict::Yes { optimal, .. } => {
                assert!(!expected.is_empty(), "{context}");
                assert_eq!(optimal, None, "{context}");
            }
            Verdict::No { .. } => assert!(expected.is_empty(), "{context}"),
            Verdict::Unknown { reason } => panic!("{reason}; {context}"),
        }
    }

    assert!(verdicts.rarer() * 5 > seeds.count(), "{verdicts:?}");
}

#[test]
fn lists_the_same_solutions_as_brute_force() {
    const STREAM: u64 = 1;

    for seed in random::seeds(300) {
        let rng = &mut random::stream_rng(STREAM, seed);
        let hand = random::hand(rng);
        let session = random::session(rng);
        let context = format!("seed {seed}: {hand:?}");

        let listed = listed_grids(&hand, &session, &context);
        assert_eq!(listed, oracle::solutions_to_list(&hand), "{context}");
    }
}

#[test]
fn every_no_has_an_argument_or_a_complete_refuted_formula() {
    const STREAM: u64 = 2;
    let mut refuting_encodings = BTreeSet::new();

    for seed in random::seeds(400) {
        let rng = &mut random::stream_rng(STREAM, seed);
        let hand = random::hand(rng);
        let session = random::session(rng);
        let is_impossible = !oracle::has_solution(&hand);

        let puzzle = tilesat_prepare::self_contained(&puzzle(&hand));
        if tilesat_prepare::impossible_by_argument(&puzzle).is_some() {
            assert!(is_impossible, "seed {seed}: {hand:?}");
            continue;
        }

        // Where it is a bound that is refuted, the hint is about another question.
        let is_yes_or_no = hand.minimize.is_none() || hand.at_most.is_some();
        let result = tilesat_solve::solve(&puzzle, &session).unwrap();
        let hint = if is_yes_or_no && is_impossible {
            result.hint
        } else {
            Default::default()
        };

        let plans = plan_proof(&puzzle, &hint, &session).unwrap();
        let refuted = refuted_plan(&puzzle, &plans, &session);
        assert_eq!(
            refuted.is_some(),
            is_impossible,
            "seed {seed}: {hint:?} {hand:?}"
        );
        refuting_encodings.extend(refuted);
    }

    assert!(refuting_encodings.len() >= 3, "{refuting_encodings:?}");
}

#[test]
fn native_search_alone_matches_brute_force() {
    const STREAM: u64 = 3;
    let mut successful_dives = 0;

    for seed in random::seeds(600) {
        let hand = random::hand(&mut random::stream_rng(STREAM, seed));
        let problem = Problem::new(&hand).unwrap();
        if !Exhaustive::applies_to(&problem) {
            continue;
        }

        let words = SearchWords::new(&problem);
        let searched =
            Exhaustive::new(&words).and_then(|search| search_every_case(search, ONE_STEP));
        assert_eq!(
            searched.is_some(),
            oracle::has_solution(&hand),
            "seed {seed}: {hand:?}"
        );

        let dived = Diver::new(&words, random::rng(seed))
            .and_then(|mut diver| diver.dive(None, &mut 0, &|| false));
        successful_dives += usize::from(dived.is_some());

        for layout in searched.iter().chain(&dived) {
            let grid = assert_solves(&problem, layout);
            assert!(formula_accepts(&hand, grid), "seed {seed}");
        }
    }

    assert!(successful_dives > 20, "{successful_dives}");
}

/// Whether the formula of cells has a model, with `grid` fixed.
fn formula_accepts(hand: &Hand, grid: Grid) -> bool {
    let fixed = Puzzle::Bananagrams(Hand {
        fixed: Some(grid),
        ..hand.clone()
    });
    let cells = ProofPlan {
        recipe: tilesat_encode::Recipe::Bananagrams(Recipe::CELLS),
        conflicts: None,
    };
    refuted_plan(&fixed, &[cells], &session(EngineOptions::default())).is_none()
}
