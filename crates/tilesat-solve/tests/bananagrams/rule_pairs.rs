//! Every method, argument and encoding alone, with every pair of the rules that it claims, against
//! brute force. The soak script asks for triples.

use std::collections::BTreeSet;

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{Grid, Hand, HandRule, Objective};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::{Exhaustive, SearchWords};
use tilesat_solve::{EngineOptions, HandMethod, Session, Tuning, Verdict, Work};
use tilesat_verify::VerifiedGrid;

use crate::answers::{MOST_TILES_TO_LIST, VerdictCounts, listed_grids, model_grids};
use crate::support::{impatient, rules_at_once, session};
use crate::{oracle, random, with_rules};

pub struct RuledHand {
    rules: Vec<HandRule>,
    pub hand: Hand,
    pub rng: Pcg64Mcg,
    /// What a failure prints.
    pub context: String,
}

/// So many hands for each rule alone and for each combination, unless the soak script says
/// otherwise.
pub fn cases(stream: u64, hands_each: u64) -> impl Iterator<Item = RuledHand> {
    let mut combinations = with_rules::combinations(1);
    combinations.extend(with_rules::combinations(rules_at_once()));

    random::seeds(hands_each * combinations.len() as u64).map(move |seed| {
        let rules = combinations[seed as usize % combinations.len()].clone();
        let mut rng = random::stream_rng(stream, seed);
        let hand = with_rules::hand(&rules, &mut rng);
        let context = format!("seed {seed}, {rules:?}: {hand:?}");

        RuledHand {
            rules,
            hand,
            rng,
            context,
        }
    })
}

#[test]
fn each_method_alone_agrees_with_brute_force() {
    const STREAM: u64 = 40;
    const HANDS_EACH: u64 = 12;

    let mut have_answered = BTreeSet::new();
    let mut tried_on_a_solution = BTreeSet::new();

    for mut case in cases(STREAM, HANDS_EACH) {
        let context = &case.context;
        let has_solution = oracle::has_solution(&case.hand);
        let problem = Problem::new(&case.hand).unwrap();
        let session = session_for_one_method(case.rng.random());

        for method in HandMethod::ALL {
            if has_solution && method.applies_to(&problem, &session) {
                for rule in problem.rules() {
                    tried_on_a_solution.insert((method, rule));
                }
            }

            let result = method
                .run_alone(&problem, work_for(method), &session)
                .unwrap_or_else(|error| panic!("{method:?}: {error}; {context}"));
            if let Verdict::Unknown { .. } = result.verdict {
                let may_give_up = !must_answer(method, &problem, &session);
                assert!(may_give_up, "{method:?} gave up; {context}");
                continue;
            }

            let is_yes = matches!(result.verdict, Verdict::Yes { .. });
            assert_eq!(is_yes, has_solution, "{method:?}; {context}");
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
        if method != HandMethod::WordSamples {
            assert!(have_answered.contains(&method), "{method:?} never answered");
        }

        for &rule in method.rules() {
            if is_put_to_the_test(method, rule) {
                assert!(
                    tried_on_a_solution.contains(&(method, rule)),
                    "{method:?} was never tried under {rule:?}"
                );
            }
        }
    }
}

fn session_for_one_method(seed: u64) -> Session {
    let tuning = Tuning {
        crossings_words_a_tile: 100,
        ..impatient()
    };
    session(EngineOptions {
        seed,
        tuning: tuning.into(),
        ..EngineOptions::default()
    })
}

/// A complete method must answer where it applies. But it need not repeat an argument, nor start
/// where the fixed tiles already break a rule.
fn must_answer(method: HandMethod, problem: &Problem, session: &Session) -> bool {
    let can_start = || {
        method != HandMethod::Exhaustive || Exhaustive::new(&SearchWords::new(problem)).is_some()
    };

    is_complete(method)
        && method.applies_to(problem, session)
        && problem.impossible_by_argument().is_none()
        && can_start()
}

fn is_complete(method: HandMethod) -> bool {
    matches!(
        method,
        HandMethod::CompleteFormula
            | HandMethod::BoxByBox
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
        (
            HandMethod::Choosing | HandMethod::WordSamples,
            HandRule::RepeatedWords | HandRule::LeftOutWords,
        ) => false,
        // These need all their words.
        (HandMethod::WordSamples, HandRule::Shape | HandRule::Interlock) => false,
        // Words that can cross leave tiles over, and then nothing can be counted.
        (HandMethod::Counting | HandMethod::Crossings, HandRule::Interlock) => false,
        _ => true,
    }
}

#[test]
fn no_argument_refutes_a_hand_with_a_solution() {
    const STREAM: u64 = 41;
    const HANDS_EACH: u64 = 20;

    let mut rules_of_refuted_hands = BTreeSet::new();

    for case in cases(STREAM, HANDS_EACH) {
        let problem = Problem::new(&case.hand).unwrap();
        let by_weighing = problem
            .weigh()
            .and_then(|weighed| problem.impossible_by_weighing(&weighed.weights));

        if let Some(reason) = problem.impossible_by_argument().or(by_weighing) {
            let context = &case.context;
            assert!(!oracle::has_solution(&case.hand), "{reason}; {context}");
            rules_of_refuted_hands.extend(case.rules);
        }
    }

    assert_eq!(
        Vec::from_iter(rules_of_refuted_hands),
        with_rules::every_rule()
    );
}

#[test]
fn each_encoding_has_the_models_that_it_claims() {
    const STREAM: u64 = 42;
    const HANDS_EACH: u64 = 6;

    let recipes = [
        Recipe::CELLS,
        Recipe::Lines {},
        Recipe::Named { weighted: false },
        Recipe::NamedLines { weighted: false },
        Recipe::LINKS,
        Recipe::Counting {},
        Recipe::Crossings {},
        Recipe::Shapes {
            shapes: 3,
            words_a_slot: 5,
            seed: 1,
        },
    ];
    let session = session(EngineOptions::default());

    for RuledHand { hand, context, .. } in cases(STREAM, HANDS_EACH) {
        if hand.tiles.len() > MOST_TILES_TO_LIST {
            continue;
        }
        let problem = Problem::new(&hand).unwrap().with_empty_grid();
        let expected: BTreeSet<Grid> = oracle::solutions(&hand).into_keys().collect();

        for recipe in &recipes {
            if !problem.has_only(recipe.rules()) {
                continue;
            }

            let models = model_grids(&problem, recipe, &session);
            let is_right = match models.grids {
                Some(grids) if models.is_complete => grids == expected,
                Some(grids) => grids.is_subset(&expected),
                // It has a model that shows nothing, which only a relaxation may.
                None => !matches!(
                    recipe,
                    Recipe::Cells { .. }
                        | Recipe::Lines {}
                        | Recipe::Named { .. }
                        | Recipe::NamedLines { .. }
                ),
            };
            assert!(is_right, "{recipe:?}; {context}");
        }
    }
}

#[test]
fn the_engine_lists_what_brute_force_does() {
    const STREAM: u64 = 43;
    const HANDS_EACH: u64 = 8;

    let mut verdicts = VerdictCounts::default();

    for mut case in cases(STREAM, HANDS_EACH) {
        if case.hand.minimize.is_some() && case.rng.random() {
            case.hand.at_most = None;
        }
        let context = format!("at_most {:?}; {}", case.hand.at_most, case.context);

        let listed = listed_grids(&case.hand, &random::session(&mut case.rng), &context);
        assert_eq!(listed, oracle::solutions_to_list(&case.hand), "{context}");
        verdicts.add(!listed.is_empty());
    }

    let cases = verdicts.yes + verdicts.no;
    assert!(verdicts.rarer() * 4 > cases, "{verdicts:?}");
}

/// No instance both dumps tiles and bounds those that move, but breaking a tie between dumps does.
#[test]
fn of_the_fewest_dumps_the_fewest_tiles_move() {
    const STREAM: u64 = 45;
    let mut with_a_tie = 0;

    for seed in random::seeds(150) {
        let mut rng = random::stream_rng(STREAM, seed);
        let peel = with_rules::hand(&[HandRule::MoveBound], &mut rng);
        let context = format!("seed {seed}: {peel:?}");

        let with_spares = Hand {
            spare_tiles: rng.random_range(1..=2),
            ..peel.clone()
        };
        let problem = Problem::new(&with_spares).unwrap();
        let has_solution = oracle::has_solution(&with_spares);
        for method in HandMethod::ALL {
            let result =
                method.run_alone(&problem, work_for(method), &session_for_one_method(seed));
            match result.expect(&context).verdict {
                Verdict::Yes { .. } => assert!(has_solution, "{method:?}; {context}"),
                Verdict::No { .. } => assert!(!has_solution, "{method:?}; {context}"),
                Verdict::Unknown { .. } => {}
            }
        }

        let hand = Hand {
            minimize: Some(Objective::Dumped),
            at_most: None,
            ..peel
        };
        let costs = |grid: &VerifiedGrid| (grid.dumped().len(), grid.moved().len());
        let all_costs: BTreeSet<_> = oracle::placed_solutions(&hand).iter().map(costs).collect();

        let result = tilesat_solve::solve(
            &tilesat_model::Puzzle::Bananagrams(hand),
            &session(EngineOptions::default()),
        );
        let Verdict::Yes {
            solution: tilesat_verify::Verified::Grid(found),
            ..
        } = result.unwrap().verdict
        else {
            panic!("some tiles can always be dumped; {context}");
        };
        assert_eq!(Some(&costs(&found)), all_costs.first(), "{context}");
        with_a_tie += usize::from(
            all_costs
                .iter()
                .filter(|(dumped, _)| *dumped == found.dumped().len())
                .count()
                > 1,
        );
    }
    assert!(with_a_tie > 30, "{with_a_tie}");
}

/// What the symmetry breaking and the counts rest on.
#[test]
fn rules_keep_the_symmetries_that_they_claim() {
    const STREAM: u64 = 44;
    const HANDS_EACH: u64 = 4;

    for RuledHand { hand, context, .. } in cases(STREAM, HANDS_EACH) {
        let problem = Problem::new(&hand).unwrap();
        // Where the hand only has a frame, the verifier must be shown the grid in it.
        if !problem.is_transposable() || hand.minimize == Some(Objective::Moved) {
            continue;
        }

        for solution in oracle::placed_solutions(&hand) {
            let transposed = VerifiedGrid::new(&hand, solution.grid().transposed());
            let transposed_value = transposed.map(|transposed| transposed.value());
            assert_eq!(transposed_value, Ok(solution.value()), "{context}");
        }
    }
}
