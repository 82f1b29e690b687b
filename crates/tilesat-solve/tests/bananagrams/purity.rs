//! A pure run leaves every word to the solver. The engine's own label is no evidence of that, so
//! nothing here reads it.

use tilesat_encode::bananagrams::{ShapeSpec, WeightedWords};
use tilesat_model::Word;
use tilesat_prepare::bananagrams::{Layout, Letter, Problem, Room, Span};

use crate::hands::english;
use crate::random;

/// A slot of a shape, and how many words it offers the solver.
#[derive(Debug, PartialEq)]
struct OfferedSlot {
    span: Span,
    words: usize,
}

/// The slots that each of some seeds draws for a hand that requires one word.
fn drawn_slots(required: &str) -> Vec<Vec<OfferedSlot>> {
    const SEEDS: u64 = 30;
    const WORDS_A_SLOT: usize = 5000;

    let mut hand = english("aaeeiioolnrrssttuzzq");
    hand.prefer = None;
    hand.rules.require = vec![Word::Text(required.into())];
    let problem = Problem::new(&hand).unwrap();

    let required: [&[Letter]; 1] = [&problem.required[0][0]];
    let spec = ShapeSpec {
        layout: &Layout::default(),
        anchors: &[],
        words: &WeightedWords::new(problem.words.iter(), &problem.rack.wanted()),
        required: &required,
        room: Room::floating(&problem),
        cells: problem.size(),
        most_words: usize::MAX,
        least: &problem.rack,
        most: &problem.rack,
    };

    let slots_of_seed = |seed| {
        let drawn = spec.draw(WORDS_A_SLOT, |_| true, &mut random::rng(seed));
        let slots = drawn.into_iter().flat_map(|shape| shape.slots);
        slots
            .map(|slot| OfferedSlot {
                span: slot.span,
                words: slot.words.len(),
            })
            .collect()
    };
    (0..SEEDS).map(slots_of_seed).collect()
}

#[test]
fn a_shape_knows_only_the_length_of_a_required_word_and_gives_it_no_slot() {
    let shapes = drawn_slots("quiz");
    assert_eq!(shapes, drawn_slots("rain"));

    assert!(shapes.iter().flatten().count() > 30);
    assert!(shapes.iter().flatten().all(|slot| slot.words > 1));
}

#[cfg(unix)]
#[test]
fn with_a_solver_that_finds_no_model_a_pure_run_finds_no_grid() {
    use tilesat_model::Hand;
    use tilesat_solve::{Backend, EngineOptions, Tuning, Verdict};

    use crate::answers::solve;
    use crate::support::{impatient, session};

    const STREAM: u64 = 8;

    let command = ["sh", "-c", "echo s UNSATISFIABLE"];
    let tuning = Tuning {
        clauses_a_work: 1,
        ..impatient()
    };
    let with_search = EngineOptions {
        backend: Backend::External(command.map(String::from).into()),
        tuning: tuning.into(),
        ..EngineOptions::default()
    };
    let pure = EngineOptions {
        pure: true,
        ..with_search.clone()
    };
    let is_solved = |hand: &Hand, options: &EngineOptions| {
        let result = solve(hand, &session(options.clone()));
        matches!(result.verdict, Verdict::Yes { .. })
    };

    let mut solved_by_search = 0;
    for seed in 0..40 {
        let hand = random::hand(&mut random::stream_rng(STREAM, seed));
        if hand.tiles.len() > 2 && !hand.has_frame() && hand.minimize.is_none() {
            assert!(!is_solved(&hand, &pure), "{hand:?}");
            solved_by_search += usize::from(is_solved(&hand, &with_search));
        }
    }
    assert!(solved_by_search > 0);
}
