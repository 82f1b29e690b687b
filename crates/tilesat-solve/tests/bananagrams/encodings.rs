//! Each encoding by itself against brute force.

use std::collections::BTreeSet;

use tilesat_cnf::{Lit, Sink, Size};
use tilesat_encode::bananagrams::{Recipe, encode, estimate};
use tilesat_model::Grid;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Halted;
use tilesat_solve::Session;

use crate::answers::{MOST_TILES_TO_LIST, ModelGrids, model_grids};
use crate::hands::{english, hand, in_a_box, list};
use crate::{oracle, random};

struct ListedProblem {
    problem: Problem,
    /// What brute force finds.
    solutions: BTreeSet<Grid>,
    session: Session,
}

impl ListedProblem {
    fn models(&self, recipe: &Recipe) -> ModelGrids {
        model_grids(&self.problem, recipe, &self.session)
    }

    fn assert_models_are_the_solutions(&self, recipe: &Recipe) {
        let expected = ModelGrids {
            grids: Some(self.solutions.clone()),
            is_complete: true,
        };
        let problem = &self.problem;
        assert_eq!(self.models(recipe), expected, "{recipe:?} {problem:?}");
    }
}

/// The hands of so many seeds, as far as they are small enough.
fn cases(stream: u64, seeds: u64) -> impl Iterator<Item = ListedProblem> {
    random::seeds(seeds).filter_map(move |seed| {
        let rng = &mut random::stream_rng(stream, seed);
        let hand = random::hand(rng);
        if hand.tiles.len() > MOST_TILES_TO_LIST {
            return None;
        }

        Some(ListedProblem {
            problem: Problem::new(&hand).unwrap().with_empty_grid(),
            solutions: oracle::solutions(&hand).into_keys().collect(),
            session: random::session(rng),
        })
    })
}

#[test]
fn cells_have_exactly_the_solutions() {
    const STREAM: u64 = 4;

    for case in cases(STREAM, 250) {
        for break_symmetry in [false, true] {
            case.assert_models_are_the_solutions(&Recipe::Cells {
                break_symmetry,
                sample: None,
                reach: None,
            });
        }
    }
}

#[test]
fn lines_have_exactly_the_solutions() {
    const STREAM: u64 = 7;

    for case in cases(STREAM, 400) {
        case.assert_models_are_the_solutions(&Recipe::Lines {});
    }
}

#[test]
fn links_have_exactly_the_solutions_or_only_refute() {
    const STREAM: u64 = 5;

    for case in cases(STREAM, 250) {
        let problem = &case.problem;
        for break_symmetry in [false, true] {
            let models = case.models(&Recipe::Links { break_symmetry });
            assert!(models.is_complete, "{problem:?}");

            match models.grids {
                Some(grids) => assert_eq!(grids, case.solutions, "{problem:?}"),
                // Links know nothing of cells, so under such rules the formula is a relaxation.
                None => assert!(problem.has_geometry(), "{problem:?}"),
            }
        }
    }
}

#[test]
fn no_other_formula_claims_to_refute_a_solvable_hand() {
    const STREAM: u64 = 6;

    for case in cases(STREAM, 250) {
        let problem = &case.problem;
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
        if !problem.hand.has_frame() && problem.hand.clauses.is_empty() {
            recipes.push(Recipe::Shapes {
                shapes: 3,
                words_a_slot: 5,
                seed: 1,
            });
        }

        for recipe in recipes {
            let models = case.models(&recipe);
            let Some(grids) = models.grids else {
                continue;
            };

            if models.is_complete {
                assert_eq!(grids, case.solutions, "{recipe:?} {problem:?}");
            } else {
                assert!(grids.is_subset(&case.solutions), "{recipe:?} {problem:?}");
            }
        }
    }
}

/// Limits on time and memory rest on the estimates, so none may fall far short, whatever it is that
/// is large.
#[test]
fn estimates_keep_up_with_formulas() {
    let relaxations = [Recipe::Counting {}, Recipe::Crossings {}];
    let many_equal_tiles = "ab".repeat(150);
    assert_estimates_keep_up(&many_equal_tiles, "ab ba aba", &relaxations);

    let many_blanks = format!("ab{}", "?".repeat(100));
    assert_estimates_keep_up(&many_blanks, "ab ba cab", &relaxations);

    let complete = [Recipe::LINKS, Recipe::CELLS, Recipe::Lines {}];
    assert_estimates_keep_up(&"ab".repeat(20), "ab ba aba", &complete);
}

fn assert_estimates_keep_up(tiles: &str, words: &str, recipes: &[Recipe]) {
    let problem = Problem::new(&hand(tiles, list(words))).unwrap();
    for recipe in recipes {
        let mut size = Size::default();
        encode(&problem, recipe, &mut size).unwrap();
        assert!(
            size.clauses <= 3 * estimate(&problem, recipe),
            "{recipe:?} on {tiles}: {size:?}"
        );
    }
}

/// Measures the most clauses that come between two checkpoints.
#[derive(Default)]
struct CheckpointGaps {
    size: Size,
    clauses_at_checkpoint: u64,
    longest: u64,
}

impl Sink for CheckpointGaps {
    fn fresh(&mut self) -> Lit {
        self.size.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.size.push_clause(clause);
        let gap = self.size.clauses - self.clauses_at_checkpoint;
        self.longest = self.longest.max(gap);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.clauses_at_checkpoint = self.size.clauses;
        Ok(())
    }
}

#[test]
fn large_formulas_ask_often_whether_to_go_on() {
    let free = english("aabceefhilnooprsttuwy");
    let in_a_row = in_a_box(free.clone(), 1, 21);

    for (hand, recipe) in [
        (&in_a_row, Recipe::CELLS),
        (&free, Recipe::LINKS),
        (&free, Recipe::Counting {}),
    ] {
        let mut gaps = CheckpointGaps::default();
        encode(&Problem::new(hand).unwrap(), &recipe, &mut gaps).unwrap();
        assert!(
            gaps.longest < gaps.size.clauses / 10,
            "{recipe:?}: {}",
            gaps.longest
        );
    }
}
