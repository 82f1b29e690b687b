//! The engine's rarer paths really run, and give the right answer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tilesat_model::Hand;
use tilesat_solve::{EngineOptions, Report, Tuning, Verdict};

use crate::answers::{solve, solved_grid};
use crate::hands::{english, hand, in_a_box, list};
use crate::support::{impatient, session};
use crate::{oracle, random};

#[test]
fn lanes_race_and_share_refutations() {
    const STREAM: u64 = 7;

    let tuning = Arc::new(Tuning {
        first_round: 1,
        head_start: 0,
        head_start_a_tile: 0,
        ..impatient()
    });
    let mut counts = BTreeMap::<&str, u64>::new();
    let mut answered_by_search = 0;

    for seed in 0..400 {
        let hand = Hand {
            minimize: None,
            at_most: None,
            prefer: None,
            ..random::hand(&mut random::stream_rng(STREAM, seed))
        };
        let session = session(EngineOptions {
            pure: seed % 2 == 0,
            threads: 3,
            tuning: tuning.clone(),
            ..EngineOptions::default()
        });

        let result = solve(&hand, &session);
        let is_no = matches!(result.verdict, Verdict::No { .. });
        assert_eq!(is_no, !oracle::has_solution(&hand), "{hand:?}");

        for (path, count) in session.counts() {
            *counts.entry(path).or_default() += count;
        }
        answered_by_search += usize::from(result.stage == "lookahead");
    }

    for path in ["races", "cubes", "shared refutations"] {
        assert!(counts[path] >= 3, "{counts:?}");
    }
    assert!(answered_by_search >= 10, "{answered_by_search}");
}

#[test]
fn the_last_tiles_are_squeezed_into_a_tight_box() {
    // No formula for the whole hand gets a turn.
    let tuning = Arc::new(Tuning {
        most_formulas: 0,
        least_sample: i64::MAX,
        squeeze_after: 1,
        ..Tuning::default()
    });
    let mut hand = in_a_box(english("aaadeeeiilnnoorrssttuy"), 6, 6);
    hand.prefer = None;

    let is_squeezed = |seed| {
        let session = session(EngineOptions {
            pure: true,
            seed,
            tuning: tuning.clone(),
            ..EngineOptions::default()
        });
        let solution = solved_grid(solve(&hand, &session));
        assert_eq!(solution.grid().tiles.len(), 22);

        session.counts().contains_key("squeezes")
    };
    assert!((0..20).any(is_squeezed));
}

#[test]
fn a_pure_run_that_cannot_end_in_a_proof_says_so_once_and_goes_on() {
    const MEMORY_LIMIT: u64 = 1 << 36;

    // Clauses seem so large that no complete formula fits the limit.
    let tuning = Tuning {
        head_starts_until_notice: 0,
        bytes_a_clause: u64::from(u32::MAX),
        ..Tuning::default()
    };
    let mut session = session(EngineOptions {
        pure: true,
        tuning: tuning.into(),
        ..EngineOptions::default()
    });
    session.stop = session.stop.child(None, Some(MEMORY_LIMIT));

    let notices = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&notices);
    let session = session.observed_by(Arc::new(move |event| {
        if let Report::Notice(_) = event {
            counter.fetch_add(1, Ordering::SeqCst);
        }
    }));

    let hand = hand(&"abc".repeat(100), list("abc bca cab ab bc ca ac cb ba"));
    let solution = solved_grid(solve(&hand, &session));
    assert_eq!(solution.grid().tiles.len(), 300);
    assert_eq!(notices.load(Ordering::SeqCst), 1);
}
