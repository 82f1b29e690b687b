//! The engine's rarer paths really run, and give the right answer.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tilesat_model::{BoxSize, Hand, Puzzle};
use tilesat_solve::{Event, Options, Tuning, Verdict, solve};

use crate::examples::{english, grid};
use crate::support::{impatient, session};
use crate::{oracle, random};

#[test]
fn lanes_race_and_share_refutations() {
    let (mut counts, mut by_search) = (BTreeMap::<&str, u64>::new(), 0);
    for seed in 0..400 {
        let hand = random::hand(&mut random::rng(seed + (7 << 32)));
        let (pure, tuning) = (
            seed % 2 == 0,
            Tuning {
                first_round: 1,
                head_start: 0,
                head_start_a_tile: 0,
                ..impatient()
            },
        );
        let session = session(Options {
            pure,
            threads: 3,
            tuning: tuning.into(),
            ..Options::default()
        });
        let hand = Hand {
            minimize: None,
            at_most: None,
            prefer: None,
            ..hand
        };
        let result = solve(&Puzzle::Bananagrams(hand.clone()), &session).unwrap();
        assert_eq!(
            matches!(result.verdict, Verdict::No { .. }),
            oracle::solutions(&hand).is_empty(),
            "{hand:?}"
        );
        session
            .stats()
            .counts
            .into_iter()
            .for_each(|(path, count)| *counts.entry(path).or_default() += count);
        by_search += usize::from(result.stage == "lookahead");
    }
    assert!(
        ["races", "cubes", "shared refutations"]
            .iter()
            .all(|path| counts[path] >= 3),
        "{counts:?}"
    );
    assert!(by_search >= 10, "{by_search}");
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
    let hand = Hand {
        bounds: Some(BoxSize {
            rows: 6,
            columns: 6,
        }),
        prefer: None,
        ..english("aaadeeeiilnnoorrssttuy")
    };
    let is_squeezed = |seed| {
        let session = session(Options {
            pure: true,
            seed,
            tuning: tuning.clone(),
            ..Options::default()
        });
        assert_eq!(
            grid(solve(&Puzzle::Bananagrams(hand.clone()), &session).unwrap())
                .grid()
                .tiles
                .len(),
            22
        );
        session.stats().counts.contains_key("squeezes")
    };
    assert!((0..20).any(is_squeezed));
}

#[test]
fn a_pure_run_that_cannot_end_in_a_proof_says_so_once_and_goes_on() {
    let tuning = Tuning {
        head_starts_until_notice: 0,
        bytes_a_clause: u64::MAX >> 32,
        ..Tuning::default()
    };
    let mut session = session(Options {
        pure: true,
        tuning: tuning.into(),
        ..Options::default()
    });
    session.stop = session.stop.child(None, Some(1 << 36));
    let notices = Arc::new(Mutex::new(0));
    let heard = notices.clone();
    let session = session.observed_by(Arc::new(move |event| {
        *heard.lock().unwrap() += i32::from(matches!(event, Event::Notice(_)))
    }));
    let hand = crate::examples::hand(
        &"abc".repeat(100),
        crate::examples::list("abc bca cab ab bc ca ac cb ba"),
    );
    assert_eq!(
        grid(solve(&Puzzle::Bananagrams(hand), &session).unwrap())
            .grid()
            .tiles
            .len(),
        300
    );
    assert_eq!(*notices.lock().unwrap(), 1);
}
