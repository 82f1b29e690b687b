//! Look-ahead on its own, with so little memory that each of its methods gets a turn.

use std::cell::Cell;
use std::collections::HashSet;
use std::convert::Infallible;

use rand::prelude::*;
use tilesat_model::{Game, Goal, Measure, Play, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::measure;
use tilesat_search::game2048::{Referee, Search, each_shortest_win};
use tilesat_verify::VerifiedPlay;

use crate::formulas::{all_positions, has_model};
use crate::games::{self, puzzle, random, seeds};
use crate::oracle;

struct Recorder<'a> {
    game: &'a Game,
    expected: Option<(u128, usize)>,
    bound: Cell<Bound>,
    keep: usize,
    last: Cell<Option<Play>>,
}

impl<'a> Recorder<'a> {
    /// Searches to the end, pausing as often as it can.
    fn run(game: &'a Game, memory: usize, keep: usize) -> (Self, Search<'a>) {
        let bound = Bound::new(&puzzle(game)).into();
        let recorder = Self {
            game,
            expected: oracle::best(game),
            bound,
            keep,
            last: None.into(),
        };
        let mut search = Search::new(game, memory, 1 + keep % 3);
        while search.advance(1, &recorder) == Ok(false) {}
        (recorder, search)
    }

    fn best(&self) -> Option<(u128, usize)> {
        self.bound
            .get()
            .best()
            .map(|(value, moves)| (value, moves as usize))
    }
}

impl Referee for Recorder<'_> {
    type Error = Infallible;

    fn bound(&self) -> Bound {
        self.bound.get()
    }

    fn found(&self, play: Play, value: u128) -> Result<(), Infallible> {
        let mut bound = self.bound.get();
        assert!(bound.tighten(value, play.moves.len() as u32));
        self.bound.set(bound);
        self.last.set(Some(play.clone()));
        let measured = Game {
            goal: Goal::Maximize(measure(self.game)),
            ..self.game.clone()
        };
        assert_eq!(
            VerifiedPlay::new(&measured, play).unwrap().value(),
            Some(value),
            "{:?}",
            self.game
        );
        Ok(())
    }

    fn refuted(&self, moves: u32) {
        let passed_over = self
            .expected
            .is_some_and(|(_, fewest)| fewest <= moves as usize);
        assert!(
            !passed_over || self.best() == self.expected,
            "{:?}",
            self.game
        );
    }

    fn positions_to_keep(&self) -> usize {
        self.keep
    }

    fn poll(&self) -> Result<(), Infallible> {
        Ok(())
    }
}

#[test]
fn search_agrees_with_brute_force() {
    for seed in seeds(3000) {
        let mut random = random(seed);
        let game = &games::small(&mut random);
        let (recorder, _) = Recorder::run(
            game,
            *[0, 1800, 3000, 1 << 20].choose(&mut random).unwrap(),
            seed as usize % 9,
        );
        assert_eq!(recorder.best(), recorder.expected, "seed {seed}: {game:?}");
    }
}

/// Each size of vector, the slide by lines, and boards that share their blocks with the start.
#[test]
fn search_agrees_with_brute_force_on_boards_of_every_size() {
    for seed in seeds(300) {
        let random = &mut random(seed);
        let [rows, columns] =
            [(); 2].map(|()| *[1, 3, 4, 5, 8, 9, 15, 16, 17, 40].choose(random).unwrap());
        // Mostly a lattice, so that long runs slide as one.
        let noise = *[0.03, 0.3, 1.0].choose(random).unwrap();
        let tile = |cell| {
            if random.random_bool(noise) {
                random.random_range(0..4)
            } else {
                1 + (cell / columns + cell % columns) as u8 % 2
            }
        };
        let exponents: Vec<u8> = (0..rows * columns).map(tile).collect();
        let measure = [Measure::Tile, Measure::Score, Measure::MergingMoves][seed as usize % 3];
        let mut game = Game {
            max_moves: Some(4),
            ..games::plain(columns, &exponents, Goal::Maximize(measure))
        };
        game.board.walls.extend(
            (0..exponents.len())
                .filter(|&cell| exponents[cell] == 0 && seed % 4 == 0 && cell % 2 == 0),
        );
        let (recorder, _) = Recorder::run(
            &game,
            *[0, 40_000, 1 << 24].choose(random).unwrap(),
            seed as usize % 3,
        );
        assert_eq!(recorder.best(), recorder.expected, "seed {seed}: {game:?}");
    }
}

#[test]
fn the_encoding_agrees_with_every_play_that_search_finds() {
    let mut checked = 0;
    for seed in seeds(300) {
        let game = &games::small(&mut random(seed));
        let (recorder, _) = Recorder::run(game, 1 << 20, 0);
        if let Some((play, (value, _))) = recorder.last.take().zip(recorder.best()) {
            assert!(
                has_model(
                    &Game {
                        goal: Goal::Reach(measure(game), value),
                        ..game.clone()
                    },
                    &play,
                    value
                ),
                "{game:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn the_positions_that_search_keeps_are_all_that_can_be_reached() {
    let mut checked = 0;
    for game in seeds(600)
        .map(|seed| games::small(&mut random(seed)))
        .filter(|game| game.spawns != Spawns::Best)
    {
        let reachable = Recorder::run(&game, 1 << 24, usize::MAX).1.take_reachable();
        for max_moves in [Some(0), Some(2), game.max_moves] {
            if let Some(positions) = reachable.within(max_moves) {
                assert_eq!(
                    positions,
                    all_positions(&Game {
                        max_moves,
                        ..game.clone()
                    }),
                    "{max_moves:?} {game:?}"
                );
                checked += usize::from(!positions.parents.is_empty());
            }
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn search_lists_the_same_wins() {
    for seed in seeds(1000) {
        let game = games::small(&mut random(seed));
        let longest = if game.spawns == Spawns::Best { 2 } else { 7 };
        let Some((value, moves)) =
            oracle::best(&game).filter(|best| (1..=longest).contains(&best.1))
        else {
            continue;
        };
        let mut wins = HashSet::new();
        let Ok(()) = each_shortest_win(
            &game,
            value,
            moves as u32,
            || Ok::<_, Infallible>(()),
            |win| Ok(wins.insert(win)),
        );
        assert_eq!(
            wins,
            oracle::plays(&game, value, moves),
            "seed {seed}: {game:?}"
        );
    }
}
