//! A pure run leaves every word to the solver. The engine's own label is no witness of that, so nothing here reads it.

use tilesat_encode::bananagrams::{ShapeSpec, WeightedWords};
use tilesat_model::{Hand, Word};
use tilesat_prepare::bananagrams::{Layout, Letter, Problem, Room, Span};

use crate::examples::english;
use crate::random;

/// Each drawing's slots, each with the number of words on offer there.
fn drawings(required: &str) -> Vec<Vec<(Span, usize)>> {
    let mut hand = Hand {
        prefer: None,
        ..english("aaeeiioolnrrssttuzzq")
    };
    hand.rules.require = vec![Word::Text(required.into())];
    let problem = Problem::new(&hand).unwrap();
    let required: [&[Letter]; 1] = [&problem.required[0][0]];
    let sketch = ShapeSpec {
        layout: &Layout::default(),
        anchors: &[],
        words: &WeightedWords::new(problem.words.iter(), &problem.rack.wanted()),
        required: &required,
        room: Room::new(&problem, false),
        cells: problem.size(),
        most_words: usize::MAX,
        least: &problem.rack,
        most: &problem.rack,
    };
    let draw = |seed| sketch.draw(5000, |_| true, &mut random::rng(seed));
    let slots = |seed| {
        draw(seed)
            .into_iter()
            .flat_map(|filling| filling.slots)
            .map(|slot| (slot.span, slot.words.len()))
    };
    (0..30).map(|seed| slots(seed).collect()).collect()
}

#[test]
fn a_shape_knows_only_the_length_of_a_required_word_and_gives_it_no_slot() {
    let shapes = drawings("quiz");
    assert_eq!(shapes, drawings("rain"));
    assert!(
        shapes.iter().flatten().count() > 30
            && shapes.iter().flatten().all(|(_, words)| *words > 1)
    );
}

#[cfg(unix)]
#[test]
fn with_a_solver_that_finds_no_model_a_pure_run_finds_no_grid() {
    use tilesat_solve::{Backend, Options, Verdict};
    let backend = Backend::External(
        ["sh", "-c", "echo s UNSATISFIABLE"]
            .map(String::from)
            .into(),
    );
    let mut solved_by_search = 0;
    for seed in 0..40 {
        let hand = random::hand(&mut random::rng(seed + (8 << 32)));
        let is_solved = |pure| {
            let tuning = tilesat_solve::Tuning {
                clauses_a_work: 1,
                ..crate::support::impatient()
            }
            .into();
            let session = crate::support::session(Options {
                backend: backend.clone(),
                pure,
                tuning,
                ..Options::default()
            });
            let result =
                tilesat_solve::solve(&tilesat_model::Puzzle::Bananagrams(hand.clone()), &session)
                    .unwrap();
            matches!(result.verdict, Verdict::Yes { .. })
        };
        if hand.tiles.len() > 2 && !hand.has_frame() && hand.minimize.is_none() {
            assert!(!is_solved(true), "{hand:?}");
            solved_by_search += usize::from(is_solved(false));
        }
    }
    assert!(solved_by_search > 0);
}
