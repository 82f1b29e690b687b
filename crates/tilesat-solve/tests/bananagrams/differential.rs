//! The whole engine, and look-ahead alone, against brute force.

use std::collections::BTreeSet;

use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Puzzle, Solution};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::{Diver, Exhaustive, Outcome, Words};
use tilesat_solve::{ProofPlan, Verdict, plan_proof};
use tilesat_verify::VerifiedGrid;

use crate::support::refuted_plan;
use crate::{oracle, random};

#[test]
fn agrees_with_brute_force() {
    let mut verdicts = [0; 2];
    for seed in random::seeds(500) {
        let rng = &mut random::rng(seed);
        let (hand, session) = (random::hand(rng), random::session(rng));
        let expected = oracle::solutions(&hand);
        let context = format!("seed {seed}: {hand:?} {:?}", session.options);
        let result =
            tilesat_solve::solve(&Puzzle::Bananagrams(hand.clone()), &session).expect(&context);
        assert!(!(result.lookahead && session.options.pure), "{context}");
        verdicts[usize::from(expected.is_empty())] += 1;
        match result.verdict {
            Verdict::Yes { solution, optimal }
                if hand.minimize.is_some() && hand.at_most.is_none() =>
            {
                let least = expected.values().min().expect(&context);
                assert_eq!(
                    (solution.value(), optimal),
                    (least.map(u128::from), Some(true)),
                    "{context}"
                );
            }
            Verdict::Yes { optimal, .. } => {
                assert!(!expected.is_empty() && optimal.is_none(), "{context}")
            }
            Verdict::No { .. } => assert!(expected.is_empty(), "{context}"),
            Verdict::Unknown { reason } => panic!("{reason}; {context}"),
        }
    }
    assert!(
        verdicts
            .iter()
            .all(|&count| count * 5 > random::seeds(500).count()),
        "{verdicts:?}"
    );
}

#[test]
fn lists_the_same_solutions_as_brute_force() {
    for seed in random::seeds(300) {
        let rng = &mut random::rng(seed + (1 << 32));
        let (hand, session) = (random::hand(rng), random::session(rng));
        let mut expected = oracle::solutions(&hand);
        let least = expected.values().min().copied();
        expected.retain(|_, value| hand.at_most.is_some() || Some(*value) == least);
        let mut listed = Vec::new();
        let (_, count) = tilesat_solve::enumerate(
            &Puzzle::Bananagrams(hand.clone()),
            &session,
            &mut |verified| {
                let Solution::Grid(grid) = verified.to_solution() else {
                    unreachable!()
                };
                listed.push(oracle::canonical(&grid));
                true
            },
        )
        .unwrap_or_else(|error| panic!("{error}; seed {seed}: {hand:?}"));
        listed.sort();
        assert_eq!(
            listed,
            expected.into_keys().collect::<Vec<_>>(),
            "seed {seed}: {hand:?}"
        );
        assert_eq!((count.solutions, count.exact), (listed.len() as u64, true));
    }
}

#[test]
fn every_no_has_an_argument_or_a_complete_refuted_formula() {
    let mut encodings = BTreeSet::new();
    for seed in random::seeds(400) {
        let rng = &mut random::rng(seed + (2 << 32));
        let (hand, session) = (random::hand(rng), random::session(rng));
        let impossible = oracle::solutions(&hand).is_empty();
        let puzzle = tilesat_prepare::self_contained(&Puzzle::Bananagrams(hand.clone()));
        if tilesat_prepare::impossible_by_argument(&puzzle).is_some() {
            assert!(impossible, "seed {seed}: {hand:?}");
            continue;
        }
        // Where it is a bound that is refuted, the hint is about another question.
        let is_yes_or_no = hand.minimize.is_none() || hand.at_most.is_some();
        let result = tilesat_solve::solve(&puzzle, &session).unwrap();
        let hint = if is_yes_or_no && impossible {
            result.hint
        } else {
            <_>::default()
        };
        let refuted = refuted_plan(
            &puzzle,
            &plan_proof(&puzzle, &hint, &session).unwrap(),
            &session,
        );
        assert_eq!(
            refuted.is_some(),
            impossible,
            "seed {seed}: {hint:?} {hand:?}"
        );
        encodings.extend(refuted);
    }
    assert!(encodings.len() >= 3, "{encodings:?}");
}

#[test]
fn look_ahead_alone_matches_brute_force() {
    let mut dives = 0;
    for seed in random::seeds(600) {
        let hand = random::hand(&mut random::rng(seed + (3 << 32)));
        let problem = Problem::new(&hand).unwrap();
        if !Exhaustive::applies_to(&problem) {
            continue;
        }
        let words = Words::new(&problem);
        let searched = Exhaustive::new(&words).and_then(|mut search| {
            (0..search.cases()).find_map(|case| {
                search.begin(case);
                // One step at a time, so that pausing is tested too.
                loop {
                    match search.run(&mut 1) {
                        Outcome::Found(layout) => break Some(layout),
                        Outcome::Refuted => break None,
                        Outcome::Paused => {}
                    }
                }
            })
        });
        assert_eq!(
            searched.is_none(),
            oracle::solutions(&hand).is_empty(),
            "seed {seed}: {hand:?}"
        );
        let dived = Diver::new(&words, random::rng(seed))
            .and_then(|mut diver| diver.dive(None, &mut 0, &|| false));
        dives += usize::from(dived.is_some());
        for grid in searched
            .into_iter()
            .chain(dived)
            .map(|layout| layout.to_grid(&problem))
        {
            let grid = if problem.fixed.is_empty() {
                grid.at_origin()
            } else {
                grid
            };
            VerifiedGrid::new(&hand, grid.clone())
                .unwrap_or_else(|fault| panic!("{fault}; seed {seed}: {hand:?}"));
            // The encoding agrees with search: with that grid fixed, its formula has a model.
            let fixed = Puzzle::Bananagrams(tilesat_model::Hand {
                fixed: Some(grid),
                ..hand.clone()
            });
            let cells = ProofPlan {
                recipe: tilesat_encode::Recipe::Bananagrams(Recipe::CELLS),
                conflicts: None,
            };
            assert_eq!(
                refuted_plan(&fixed, &[cells], &crate::support::session(<_>::default())),
                None,
                "seed {seed}"
            );
        }
    }
    assert!(dives > 20, "{dives}");
}
