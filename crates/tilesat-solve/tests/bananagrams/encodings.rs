//! Each encoding by itself against brute force.

use std::collections::BTreeSet;

use tilesat_cnf::{Lit, Sink, Size};
use tilesat_encode::bananagrams::{Recipe, VariableMap};
use tilesat_model::{Grid, Hand, Puzzle, Solution, Word, WordList};
use tilesat_prepare::bananagrams::Problem;
use tilesat_solve::{Session, Solver};

use crate::{oracle, random};

/// The grids of all models, or `None` if the formula has a model but no map; and whether it claims to be complete.
pub fn models(
    problem: &Problem,
    recipe: &Recipe,
    session: &Session,
) -> (Option<BTreeSet<Grid>>, bool) {
    let hand = &problem.hand;
    let puzzle = Puzzle::Bananagrams(hand.clone());
    let mut solver = Solver::new(session, recipe.branching());
    let encoded = tilesat_encode::bananagrams::encode(problem, recipe, &mut solver).unwrap();

    let mut grids = BTreeSet::new();
    while let Some(model) = solver.model(&[]).unwrap() {
        let Some(map) = &encoded.map else {
            return (None, encoded.complete);
        };
        let verified = tilesat_solve::decode(&puzzle, map, &model)
            .unwrap_or_else(|e| panic!("{e}: {recipe:?} {hand:?}"));
        let Solution::Grid(grid) = verified.to_solution() else {
            unreachable!()
        };
        grids.insert(oracle::canonical(&grid));
        let blocking = mapped_literals(map)
            .into_iter()
            .map(|lit| lit.is(!model.holds(lit)));
        (&mut solver as &mut dyn Sink).clause(blocking);
    }
    (Some(grids), encoded.complete)
}

fn mapped_literals(map: &tilesat_encode::VariableMap) -> Vec<Lit> {
    match map {
        tilesat_encode::VariableMap::Bananagrams(VariableMap::Cells { cells, .. }) => cells
            .iter()
            .flat_map(|cell| &cell.1.letters)
            .map(|entry| entry.1)
            .collect(),
        tilesat_encode::VariableMap::Bananagrams(VariableMap::Links {
            tiles,
            across,
            down,
            ..
        }) => {
            let letters = tiles
                .iter()
                .flat_map(|face| &face.letters)
                .map(|entry| entry.1);
            letters
                .chain(across.iter().chain(down).map(|link| link.2))
                .collect()
        }
        _ => unreachable!(),
    }
}

fn check(stream: u64, cases: u64, check: impl Fn(&Problem, &BTreeSet<Grid>, &Session)) {
    for seed in random::seeds(cases) {
        let rng = &mut random::rng(seed + (stream << 32));
        let (hand, session) = (random::hand(rng), random::session(rng));
        if hand.tiles.len() <= 5 {
            check(
                &Problem::new(&hand).unwrap().with_empty_grid(),
                &oracle::solutions(&hand).into_keys().collect(),
                &session,
            );
        }
    }
}

#[test]
fn cells_have_exactly_the_solutions() {
    check(4, 250, |problem, expected, session| {
        for break_symmetry in [false, true] {
            let recipe = Recipe::Cells {
                break_symmetry,
                sample: None,
                reach: None,
            };
            assert_eq!(
                models(problem, &recipe, session),
                (Some(expected.clone()), true),
                "{recipe:?} {problem:?}"
            );
        }
    });
}

#[test]
fn lines_have_exactly_the_solutions() {
    check(7, 400, |problem, expected, session| {
        assert_eq!(
            models(problem, &Recipe::Lines {}, session),
            (Some(expected.clone()), true),
            "{problem:?}"
        );
    });
}

#[test]
fn links_have_exactly_the_solutions_or_only_refute() {
    check(5, 250, |problem, expected, session| {
        for break_symmetry in [false, true] {
            let (grids, complete) = models(problem, &Recipe::Links { break_symmetry }, session);
            let ignores_rules = problem.has_geometry();
            assert!(
                complete && grids.map_or(ignores_rules, |grids| grids == *expected),
                "{problem:?}"
            );
        }
    });
}

#[test]
fn no_other_formula_claims_to_refute_a_solvable_hand() {
    check(6, 250, |problem, expected, session| {
        let mut recipes = vec![
            Recipe::Counting {},
            Recipe::Crossings {},
            Recipe::Cells {
                break_symmetry: true,
                sample: Some((3, 1)),
                reach: None,
            },
            Recipe::Cells {
                break_symmetry: true,
                sample: None,
                reach: Some(2),
            },
        ];
        recipes.extend(
            (!problem.hand.has_frame() && problem.hand.clauses.is_empty()).then_some(
                Recipe::Shapes {
                    shapes: 3,
                    words_a_slot: 5,
                    seed: 1,
                },
            ),
        );
        for recipe in recipes {
            if let (Some(grids), complete) = models(problem, &recipe, session) {
                assert!(
                    if complete {
                        grids == *expected
                    } else {
                        grids.is_subset(expected)
                    },
                    "{recipe:?} {problem:?}"
                );
            }
        }
    });
}

/// Limits on time and memory rest on the estimates, so none may fall far short, whatever it is that is large.
#[test]
fn estimates_keep_up_with_formulas() {
    let many_equal = (
        "ab".repeat(150),
        "ab ba aba",
        vec![Recipe::Counting {}, Recipe::Crossings {}],
    );
    let many_blanks = (
        format!("ab{}", "?".repeat(100)),
        "ab ba cab",
        vec![Recipe::Counting {}, Recipe::Crossings {}],
    );
    let few_words = (
        "ab".repeat(20),
        "ab ba aba",
        vec![Recipe::LINKS, Recipe::CELLS, Recipe::Lines {}],
    );
    for (tiles, words, recipes) in [many_equal, many_blanks, few_words] {
        let words = WordList::new(
            words.split(' ').map(|word| Word::Text(word.into())),
            <_>::default(),
        );
        let problem = Problem::new(&Hand::new(
            tiles.chars().map(String::from).collect(),
            words.into(),
        ))
        .unwrap();
        for recipe in recipes {
            let mut size = Size::default();
            tilesat_encode::bananagrams::encode(&problem, &recipe, &mut size).unwrap();
            assert!(
                size.clauses <= 3 * tilesat_encode::bananagrams::estimate(&problem, &recipe),
                "{recipe:?} on {tiles}: {size:?}"
            );
        }
    }
}

#[test]
fn large_formulas_ask_often_whether_to_go_on() {
    #[derive(Default)]
    struct Gaps {
        size: Size,
        last: u64,
        longest: u64,
    }
    impl Sink for Gaps {
        fn fresh(&mut self) -> Lit {
            self.size.fresh()
        }
        fn push_clause(&mut self, clause: &[Lit]) {
            self.size.push_clause(clause);
            self.longest = self.longest.max(self.size.clauses - self.last);
        }
        fn checkpoint(&mut self) -> Result<(), tilesat_runtime::Halted> {
            self.last = self.size.clauses;
            Ok(())
        }
    }
    let hand = crate::examples::english("aabceefhilnooprsttuwy");
    let in_a_row = Hand {
        bounds: Some(tilesat_model::BoxSize {
            rows: 1,
            columns: 21,
        }),
        ..hand.clone()
    };
    for (hand, recipe) in [
        (&in_a_row, Recipe::CELLS),
        (&hand, Recipe::LINKS),
        (&hand, Recipe::Counting {}),
    ] {
        let mut gaps = Gaps::default();
        tilesat_encode::bananagrams::encode(&Problem::new(hand).unwrap(), &recipe, &mut gaps)
            .unwrap();
        assert!(
            gaps.longest < gaps.size.clauses / 10,
            "{recipe:?}: {}",
            gaps.longest
        );
    }
}
