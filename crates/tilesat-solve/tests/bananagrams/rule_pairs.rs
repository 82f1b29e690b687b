//! Every method, argument and encoding alone, with every pair of the rules that it claims, against
//! brute force. The soak script asks for triples.

use std::collections::{BTreeMap, BTreeSet};

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Grid, Hand, HandRule, Objective, Puzzle, Solution};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::{Exhaustive, Words};
use tilesat_solve::{HandMethod, Options, Tuning, Verdict, Work};

use crate::encodings::models;
use crate::support::{impatient, rules_at_once, session};
use crate::{oracle, random, with_rules};

struct Case {
    rules: Vec<HandRule>,
    hand: Hand,
    /// Each solution, with its least value.
    solutions: BTreeMap<Grid, Option<u64>>,
    rng: Pcg64Mcg,
    /// What a failure prints.
    context: String,
}

/// So many hands for each rule alone and for each combination, unless the soak script says otherwise.
fn cases(stream: u64, hands_each: u64) -> impl Iterator<Item = Case> {
    let combinations = [
        with_rules::combinations(1),
        with_rules::combinations(rules_at_once()),
    ]
    .concat();

    random::seeds(hands_each * combinations.len() as u64).map(move |seed| {
        let rules = combinations[seed as usize % combinations.len()].clone();
        let mut rng = random::rng(seed + (stream << 32));
        let hand = with_rules::hand(&rules, &mut rng);
        let context = format!("seed {seed}, {rules:?}: {hand:?}");
        Case {
            solutions: oracle::solutions(&hand),
            rules,
            hand,
            rng,
            context,
        }
    })
}

#[test]
fn each_method_alone_agrees_with_brute_force() {
    let mut have_answered = BTreeSet::new();
    let mut tried_on_a_solution = BTreeSet::new();

    for Case {
        hand,
        solutions,
        mut rng,
        context,
        ..
    } in cases(40, 12)
    {
        let problem = Problem::new(&hand).unwrap();
        let tuning = Tuning {
            crossings_words_a_tile: 100,
            ..impatient()
        };
        let session = session(Options {
            seed: rng.random(),
            tuning: tuning.into(),
            ..Options::default()
        });

        for method in HandMethod::ALL {
            if !solutions.is_empty() && method.applies_to(&problem, &session) {
                tried_on_a_solution.extend(problem.rules().into_iter().map(|rule| (method, rule)));
            }

            let result = method.run_alone(&problem, work_for(method), &session);
            let verdict = result
                .unwrap_or_else(|error| panic!("{method:?}: {error}; {context}"))
                .verdict;

            if let Verdict::Unknown { .. } = verdict {
                // A search need not repeat an argument, nor start where the fixed tiles already break a rule.
                let had_to_answer = is_complete(method)
                    && method.applies_to(&problem, &session)
                    && problem.impossible_by_argument().is_none()
                    && !(method == HandMethod::Exhaustive
                        && Exhaustive::new(&Words::new(&problem)).is_none());
                assert!(!had_to_answer, "{method:?} gave up; {context}");
                continue;
            }

            let is_yes = matches!(verdict, Verdict::Yes { .. });
            assert_eq!(is_yes, !solutions.is_empty(), "{method:?}; {context}");
            assert!(
                problem.has_only(method.rules()),
                "{method:?} did not stand aside; {context}"
            );
            have_answered.insert(method);
        }
    }

    // A claim that no hand put to the test would pass unseen.
    for method in HandMethod::ALL {
        // A sample of so few words is seldom smaller than the list.
        assert!(
            have_answered.contains(&method) || method == HandMethod::WordSamples,
            "{method:?} never answered"
        );

        for &rule in method
            .rules()
            .iter()
            .filter(|&&rule| is_put_to_the_test(method, rule))
        {
            assert!(
                tried_on_a_solution.contains(&(method, rule)),
                "{method:?} was never tried under {rule:?}"
            );
        }
    }
}

fn is_complete(method: HandMethod) -> bool {
    matches!(
        method,
        HandMethod::CompleteFormula
            | HandMethod::Interlocking
            | HandMethod::Choosing
            | HandMethod::Filling
            | HandMethod::Slots
            | HandMethod::Exhaustive
    )
}

/// A method that only guesses uses all that it is given on a hand with no solution.
fn work_for(method: HandMethod) -> Work {
    if is_complete(method) {
        1_000_000
    } else {
        4_000
    }
}

/// Whether `method` applies to any solvable hand that has `rule`.
fn is_put_to_the_test(method: HandMethod, rule: HandRule) -> bool {
    match (method, rule) {
        (_, HandRule::MostlyFamiliar) => false,
        // These share one search, and so one list, but each has its own kind of question.
        (HandMethod::Interlocking, HandRule::WordBound) => false,
        (HandMethod::Choosing, HandRule::AreaBound | HandRule::Interlock) => false,
        // These need all their words.
        (HandMethod::WordSamples, HandRule::Shape | HandRule::Interlock) => false,
        // Words that can cross leave tiles over, and then nothing can be counted.
        (HandMethod::Counting | HandMethod::Crossings, HandRule::Interlock) => false,
        _ => true,
    }
}

#[test]
fn no_argument_refutes_a_hand_with_a_solution() {
    let mut refuted = BTreeSet::new();

    for Case {
        rules,
        hand,
        solutions,
        context,
        ..
    } in cases(41, 20)
    {
        let problem = Problem::new(&hand).unwrap();
        let weighed = problem
            .weigh()
            .and_then(|weighed| problem.impossible_by_weighing(&weighed.weights));

        if let Some(reason) = problem.impossible_by_argument().or(weighed) {
            assert!(solutions.is_empty(), "{reason}; {context}");
            refuted.extend(rules);
        }
    }

    assert_eq!(Vec::from_iter(refuted), with_rules::every_rule());
}

#[test]
fn each_encoding_has_the_models_that_it_claims() {
    let recipes = [
        Recipe::CELLS,
        Recipe::Lines {},
        Recipe::Named { weighted: false },
        Recipe::LINKS,
        Recipe::Counting {},
        Recipe::Crossings {},
        Recipe::Shapes {
            shapes: 3,
            words_a_slot: 5,
            seed: 1,
        },
    ];
    let session = session(Options::default());

    for Case {
        hand,
        solutions,
        context,
        ..
    } in cases(42, 6).filter(|case| case.hand.tiles.len() <= 5)
    {
        let problem = Problem::new(&hand).unwrap().with_empty_grid();
        let expected: BTreeSet<Grid> = solutions.into_keys().collect();

        for recipe in recipes
            .iter()
            .filter(|recipe| problem.has_only(recipe.rules()))
        {
            let (grids, is_complete) = models(&problem, recipe, &session);
            let is_right = match grids {
                Some(grids) if is_complete => grids == expected,
                Some(grids) => grids.is_subset(&expected),
                // It has a model that shows nothing, which only a relaxation may.
                None => !matches!(
                    recipe,
                    Recipe::Cells { .. } | Recipe::Lines {} | Recipe::Named { .. }
                ),
            };
            assert!(is_right, "{recipe:?}; {context}");
        }
    }
}

#[test]
fn the_engine_lists_what_brute_force_does() {
    let mut solvable = 0;
    let mut all = 0;

    for Case {
        mut hand,
        mut solutions,
        mut rng,
        context,
        ..
    } in cases(43, 8)
    {
        if hand.minimize.is_some() && rng.random() {
            hand.at_most = None;
            solutions = oracle::solutions(&hand);
            let least = solutions.values().min().copied();
            solutions.retain(|_, value| Some(*value) == least);
        }

        let mut listed = Vec::new();
        let mut list = |verified: tilesat_verify::Verified| {
            let Solution::Grid(grid) = verified.to_solution() else {
                unreachable!()
            };
            listed.push(oracle::canonical(&grid));
            true
        };
        let context = format!("at_most {:?}; {context}", hand.at_most);
        let listing = tilesat_solve::enumerate(
            &Puzzle::Bananagrams(hand),
            &random::session(&mut rng),
            &mut list,
        );
        let (_, count) = listing.unwrap_or_else(|error| panic!("{error}; {context}"));

        listed.sort();
        assert_eq!(listed, Vec::from_iter(solutions.into_keys()), "{context}");
        assert_eq!(
            (count.solutions, count.exact),
            (listed.len() as u64, true),
            "{context}"
        );
        solvable += usize::from(!listed.is_empty());
        all += 1;
    }

    assert!(
        solvable * 4 > all && solvable * 4 < 3 * all,
        "{solvable} of {all}"
    );
}

/// What the symmetry breaking and the counts rest on.
#[test]
fn rules_keep_the_symmetries_that_they_claim() {
    for Case { hand, context, .. } in cases(44, 4) {
        let problem = Problem::new(&hand).unwrap();
        // Where the hand only has a frame, the verifier must be shown the grid in it.
        if !problem.is_transposable() || hand.minimize == Some(Objective::Moved) {
            continue;
        }

        for solution in oracle::placed_solutions(&hand) {
            let transposed = tilesat_verify::VerifiedGrid::new(&hand, solution.grid().transposed());
            assert_eq!(
                transposed.map(|twin| twin.value()),
                Ok(solution.value()),
                "{context}"
            );
        }
    }
}
