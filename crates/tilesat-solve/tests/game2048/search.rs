//! Native search on its own, with so little memory that each of its methods gets a turn.

use std::cell::Cell;
use std::collections::HashSet;
use std::convert::Infallible;

use rand::prelude::*;
use tilesat_model::{Game, Goal, Play, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::{initial_bound, measure};
use tilesat_search::game2048::{Referee, Search, each_shortest_win};
use tilesat_verify::VerifiedPlay;

use crate::games::{self, MEASURES, one_of, seeds, with_goal};
use crate::oracle::{self, Best};
use crate::positions::all_positions;
use crate::slides::Circuit;

/// A referee that checks all that it is told.
struct Recorder<'a> {
    game: &'a Game,
    expected: Option<Best>,
    bound: Cell<Bound>,
    positions_to_keep: usize,
    last_play: Cell<Option<Play>>,
}

impl<'a> Recorder<'a> {
    /// Searches to the end, pausing as often as it can.
    fn run(game: &'a Game, memory: usize, positions_to_keep: usize) -> (Self, Search<'a>) {
        let recorder = Self {
            game,
            expected: oracle::best(game),
            bound: initial_bound(game).into(),
            positions_to_keep,
            last_play: None.into(),
        };
        let threads = 1 + positions_to_keep % 3;
        let mut search = Search::new(game, memory, threads);
        while search.advance(1, &recorder) == Ok(false) {}
        (recorder, search)
    }

    fn best(&self) -> Option<Best> {
        let best = self.bound.get().best()?;
        Some(Best {
            value: best.reward,
            moves: best.cost as usize,
        })
    }
}

impl Referee for Recorder<'_> {
    type Error = Infallible;

    fn bound(&self) -> Bound {
        self.bound.get()
    }

    fn found(&self, play: Play, value: u128) -> Result<(), Infallible> {
        let mut bound = self.bound.get();
        let is_better = bound.tighten(value, play.moves.len() as u32);
        assert!(is_better);
        self.bound.set(bound);
        self.last_play.set(Some(play.clone()));

        let measured = with_goal(self.game, Goal::Maximize(measure(self.game)));
        let verified = VerifiedPlay::new(&measured, play).unwrap();
        assert_eq!(verified.value(), Some(value), "{:?}", self.game);
        Ok(())
    }

    fn refuted(&self, moves: u32) {
        if let Some(expected) = self.expected
            && expected.moves <= moves as usize
        {
            assert_eq!(self.best(), Some(expected), "{:?}", self.game);
        }
    }

    fn positions_to_keep(&self) -> usize {
        self.positions_to_keep
    }

    fn poll(&self) -> Result<(), Infallible> {
        Ok(())
    }
}

#[test]
fn search_agrees_with_brute_force() {
    for seed in seeds(3000) {
        let rng = &mut games::rng(seed);
        let game = games::small(rng);
        let memory = one_of(rng, &[0, 1800, 3000, 1 << 20]);

        let (recorder, _) = Recorder::run(&game, memory, seed as usize % 9);
        assert_eq!(recorder.best(), recorder.expected, "seed {seed}: {game:?}");
    }
}

/// Mostly a lattice of 2s and 4s, so that long runs slide as one.
fn noisy_lattice(rng: &mut impl Rng, goal: Goal) -> Game {
    let sides = [1, 3, 4, 5, 8, 9, 15, 16, 17, 40];
    let rows = one_of(rng, &sides);
    let columns = one_of(rng, &sides);
    let noise = one_of(rng, &[0.03, 0.3, 1.0]);

    let mut exponents = Vec::new();
    for (row, column) in itertools::iproduct!(0..rows, 0..columns) {
        if rng.random_bool(noise) {
            exponents.push(rng.random_range(0..4));
        } else {
            exponents.push(1 + (row + column) as u8 % 2);
        }
    }
    games::plain(columns, &exponents, goal)
}

/// Each size of vector, the slide by lines, and boards that share their blocks with the start.
#[test]
fn search_agrees_with_brute_force_on_boards_of_every_size() {
    for seed in seeds(300) {
        let rng = &mut games::rng(seed);
        let mut game = noisy_lattice(rng, Goal::Maximize(MEASURES[seed as usize % 3]));
        game.max_moves = Some(4);
        if seed.is_multiple_of(4) {
            let empty_cells = game.board.empty_cells();
            game.board.walls = empty_cells.filter(|cell| cell % 2 == 0).collect();
        }

        let memory = one_of(rng, &[0, 40_000, 1 << 24]);
        let (recorder, _) = Recorder::run(&game, memory, seed as usize % 3);
        assert_eq!(recorder.best(), recorder.expected, "seed {seed}: {game:?}");
    }
}

#[test]
fn the_encoding_agrees_with_every_play_that_search_finds() {
    let mut checked = 0;

    for seed in seeds(300) {
        let game = games::small(&mut games::rng(seed));
        let (recorder, _) = Recorder::run(&game, 1 << 20, 0);
        let Some(play) = recorder.last_play.take() else {
            continue;
        };

        let value = recorder.best().unwrap().value;
        let question = with_goal(&game, Goal::Reach(measure(&game), value));
        let mut circuit = Circuit::new(&question, play.moves.len());
        assert!(circuit.accepts(&play, value), "{game:?}");
        checked += 1;
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn the_positions_that_search_keeps_are_all_that_can_be_reached() {
    let mut checked = 0;

    for seed in seeds(600) {
        let game = games::small(&mut games::rng(seed));
        if game.spawns == Spawns::Best {
            continue;
        }
        let (_, mut search) = Recorder::run(&game, 1 << 24, usize::MAX);
        let reachable = search.take_reachable();

        for max_moves in [Some(0), Some(2), game.max_moves] {
            let Some(positions) = reachable.within(max_moves) else {
                continue;
            };
            let limited = Game {
                max_moves,
                ..game.clone()
            };
            assert_eq!(positions, all_positions(&limited), "{limited:?}");
            checked += usize::from(!positions.parents.is_empty());
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn search_lists_the_same_wins() {
    for seed in seeds(1000) {
        let game = games::small(&mut games::rng(seed));
        let longest = if game.spawns == Spawns::Best { 2 } else { 7 };
        let Some(Best { value, moves }) = oracle::best(&game) else {
            continue;
        };
        if !(1..=longest).contains(&moves) {
            continue;
        }

        let mut wins = HashSet::new();
        let poll = || Ok::<_, Infallible>(());
        let take = |win| Ok(wins.insert(win));
        let Ok(()) = each_shortest_win(&game, value, moves as u32, poll, take);

        let expected = oracle::plays(&game, value, moves);
        assert_eq!(wins, expected, "seed {seed}: {game:?}");
    }
}
