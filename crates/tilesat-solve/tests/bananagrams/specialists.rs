//! Filling, weighing, choosing and layouts, each by itself against brute force.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use tilesat_model::{BoxSize, Grid, Hand, Objective, Puzzle, Tile, Word, WordList};
use tilesat_prepare::bananagrams::{Layout, Problem};
use tilesat_search::bananagrams::filling::{Backtracker, Beam, Frame};
use tilesat_search::bananagrams::{Chooser, Exhaustive, Layouter, Outcome, Words};
use tilesat_solve::Verdict;
use tilesat_verify::VerifiedGrid;

use crate::{oracle, random};

/// Runs a search a step at a time, so that pausing is tested too, and has its grid verified.
fn finds(problem: &Problem, mut run: impl FnMut(&mut i64) -> Outcome) -> bool {
    loop {
        match run(&mut 1) {
            Outcome::Found(layout) => return check(problem, &layout),
            Outcome::Refuted => return false,
            Outcome::Paused => {}
        }
    }
}

fn check(problem: &Problem, layout: &Layout) -> bool {
    let (grid, hand) = (layout.to_grid(problem), &problem.hand);
    let grid = if problem.fixed.is_empty() {
        grid.at_origin()
    } else {
        grid
    };
    VerifiedGrid::new(hand, grid)
        .map_err(|fault| panic!("{fault}: {hand:?}"))
        .is_ok()
}

/// Too many tiles for brute force, and enough for holes, islands and frontiers that repeat.
fn larger_hand(rng: &mut impl Rng) -> Hand {
    let mut text = |length: std::ops::Range<usize>| -> String {
        (0..rng.random_range(length))
            .map(|_| *['a', 'a', 'b', 'c'].choose(rng).unwrap())
            .collect()
    };
    let words = WordList::new((0..7).map(|_| Word::Text(text(2..5))), <_>::default());
    Hand::new(
        text(6..11).chars().map(String::from).collect(),
        Arc::new(words),
    )
}

/// Brute force where it can be had, and else the exhaustive search, which is tested against it.
fn cases(
    stream: u64,
    change: impl Fn(Hand, &mut dyn RngCore) -> Hand,
) -> impl Iterator<Item = (Problem, bool)> {
    random::seeds(1200).filter_map(move |seed| {
        let rng = &mut random::rng(seed + (stream << 32));
        let hand = change(
            if seed % 2 == 0 {
                random::hand(rng)
            } else {
                larger_hand(rng)
            },
            rng,
        );
        let problem = Problem::new(&hand).unwrap();
        if !Exhaustive::applies_to(&problem) {
            return None;
        } else if seed % 2 == 0 {
            return Some((problem, !oracle::solutions(&hand).is_empty()));
        }
        let words = Words::new(&problem);
        let mut search = Exhaustive::new(&words)?;
        let is_solvable = (0..search.cases()).any(|case| {
            search.begin(case);
            finds(&problem, |_| search.run(&mut 100_000))
        });
        Some((problem.clone(), is_solvable))
    })
}

#[test]
fn filling_decides_a_box() {
    let boxed = |hand: Hand, rng: &mut dyn RngCore| {
        let bounds = Some(BoxSize {
            rows: rng.random_range(1..7),
            columns: rng.random_range(2..5),
        });
        Hand {
            bounds,
            minimize: hand.minimize.filter(|&it| it == Objective::Words),
            ..hand
        }
    };
    let mut verdicts = [0; 2];
    for (problem, expected) in cases(30, boxed).filter(|case| Frame::applies_to(&case.0)) {
        let size = problem.hand.bounds.unwrap();
        if problem.impossible_by_argument().is_some() {
            assert!(!expected, "{:?}", problem.hand);
            continue;
        }
        let frame = || {
            Frame::new(
                &problem,
                (size.rows as _, size.columns as _),
                false,
                &mut <_>::default(),
                &|| false,
            )
            .unwrap()
        };
        let (mut backtracker, mut beam) = (
            Backtracker::new(frame(), 1 << 12),
            Beam::new(frame(), &mut 0),
        );
        assert_eq!(
            finds(&problem, |steps| backtracker.run(steps)),
            expected,
            "{:?}",
            problem.hand
        );
        // A beam that is never full loses only what a house rule about words makes it merge.
        beam.restart(1 << 20);
        let guessed = finds(&problem, |steps| beam.run(steps, &mut random::rng(0)));
        assert!(
            guessed == expected || problem.restricts_words(),
            "{:?}",
            problem.hand
        );
        verdicts[usize::from(expected)] += 1;
    }
    assert!(
        verdicts
            .iter()
            .all(|&count| count * 20 > random::seeds(1200).count()),
        "{verdicts:?}"
    );
}

#[test]
fn weighing_refutes_no_grid_and_choosing_finds_any() {
    let bounded = |hand, rng: &mut dyn RngCore| Hand {
        minimize: Some(Objective::Words),
        at_most: Some(rng.random_range(1..6)),
        ..hand
    };
    let (mut weighed_out, mut found) = (0, 0);
    for (problem, expected) in cases(31, bounded) {
        let is_refuted = problem
            .weigh()
            .and_then(|weighed| problem.impossible_by_weighing(&weighed.weights))
            .is_some();
        assert!(!(is_refuted && expected), "{:?}", problem.hand);
        weighed_out += usize::from(is_refuted && problem.impossible_by_argument().is_none());
        if Layouter::applies_to(&problem) {
            let (mut chooser, rng) = (
                Chooser::new(&problem, problem.limit(Objective::Words).unwrap()),
                &mut random::rng(0),
            );
            assert_eq!(
                finds(&problem, |steps| chooser.run(steps, rng, &|| false)),
                expected,
                "{:?}",
                problem.hand
            );
            found += usize::from(expected);
        }
    }
    assert!(weighed_out > 20 && found > 50, "{weighed_out} {found}");
}

/// The least area of any way to put the words down, each anywhere near the first.
fn least_interlocked_area(hand: &Hand) -> Option<u64> {
    let mut grids = vec![Grid::default()];
    for word in hand.words.texts() {
        let reach = hand.tiles.len() as i32 - 3;
        let with_word = |grid: &Grid| {
            let starts = if grid.tiles.is_empty() {
                0..=0
            } else {
                -reach..=reach
            };
            let placed = iproduct!(starts.clone(), starts, [(0, 1), (1, 0)]).filter_map(
                |(row, column, (down, across))| {
                    let mut grid = grid.clone();
                    let mut tiles = (0..)
                        .zip(word.chars())
                        .map(|(at, c)| ((row + at * down, column + at * across), Tile::new(c)));
                    tiles
                        .all(|(cell, tile)| *grid.tiles.entry(cell).or_insert(tile.clone()) == tile)
                        .then_some(grid)
                },
            );
            placed.filter(|grid| grid.area() <= 20).collect_vec()
        };
        grids = grids.iter().flat_map(with_word).collect();
    }
    grids
        .into_iter()
        .filter_map(|grid| Some(VerifiedGrid::new(hand, grid).ok()?.grid().area()))
        .min()
}

#[test]
fn words_interlock_as_tightly_as_brute_force_has_them() {
    let mut verdicts = [0; 2];
    for seed in random::seeds(100) {
        let rng = &mut random::rng(seed + (32 << 32));
        let count = *[1, 2, 3, 3, 3].choose(rng).unwrap();
        let words = (0..count).map(|_| {
            (0..rng.random_range(2..4))
                .map(|_| *b"abcd".choose(rng).unwrap() as char)
                .collect()
        });
        let hand = Hand::interlocking(
            WordList::new(words.unique().map(Word::Text), <_>::default()).into(),
        );
        let bounds = rng.random_bool(0.4).then(|| BoxSize {
            rows: rng.random_range(2..4),
            columns: rng.random_range(2..5),
        });
        let hand = Hand {
            bounds,
            minimize: Some(Objective::Area),
            ..hand
        };
        let (least, problem) = (least_interlocked_area(&hand), Problem::new(&hand).unwrap());
        match tilesat_solve::solve(&Puzzle::Bananagrams(hand.clone()), &random::session(rng))
            .unwrap()
            .verdict
        {
            Verdict::Yes {
                solution,
                optimal: Some(true),
            } => {
                assert_eq!(solution.value(), least.map(u128::from), "{hand:?}")
            }
            verdict => assert!(
                least.is_none() && matches!(verdict, Verdict::No { .. }),
                "{verdict:?} {hand:?}"
            ),
        }
        for at_most in least.map_or(20..=20, |least| least - 1..=least) {
            let problem = problem.at_most(Some(at_most));
            let mut layouter = Layouter::new(&problem, &problem.words.iter().collect_vec());
            layouter
                .rebuild(&mut 2000, rng, &|| false)
                .inspect(|layout| _ = check(&problem, layout));
            assert_eq!(
                finds(&problem, |steps| layouter.backtrack(steps, rng, &|| false)),
                Some(at_most) == least,
                "{hand:?}"
            );
        }
        verdicts[usize::from(least.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 5), "{verdicts:?}");
}
