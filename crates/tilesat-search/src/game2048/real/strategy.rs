//! From the chances of afterstates to those of the start, and to the strategy that has them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tilesat_model::{Chances, Decision, Move, Spawns, Strategy};
use tilesat_runtime::Failure;

use super::rules::{Choice, Position, RealRules};
use super::{SPAWNS, Setting};
use crate::game2048::threads::Threads;

/// Threads take so many positions at a time.
pub(super) const PIECE: usize = 512;

/// Between two polls lie at most so many positions.
pub(super) const BATCH: usize = 64 * PIECE;

/// Gives the chance of a canonical afterstate.
pub(super) trait ChanceOf<const N: usize>: Fn(&Position<N>) -> f64 + Sync {}

impl<const N: usize, F: Fn(&Position<N>) -> f64 + Sync> ChanceOf<N> for F {}

/// The best move and its chance. There is no move if the game is won already, or lost.
#[inline]
pub(super) fn best_of<const N: usize>(
    choice: Choice<N>,
    chance_of: impl ChanceOf<N>,
) -> (Option<Move>, f64) {
    match choice {
        Choice::HasWon => (None, 1.0),
        Choice::WinsWith(direction) => (Some(direction), 1.0),
        Choice::Among(moves) => {
            let mut best = (None, 0.0);
            for (direction, afterstate) in moves {
                let chance = chance_of(afterstate);
                if chance > best.1 {
                    best = (Some(*direction), chance);
                }
            }
            best
        }
    }
}

/// How a game begins.
pub(super) enum Start<const N: usize> {
    /// With the player's move. Each legal one has its canonical afterstate.
    Moves(Vec<(Move, Position<N>)>),
    /// With spawns. Each position that they can lead to has its chance of that.
    Opening {
        positions: Vec<Position<N>>,
        weights: Vec<f64>,
    },
}

impl<const N: usize> Start<N> {
    pub fn new(rules: &RealRules<N>, setting: &Setting) -> Result<Self, Failure> {
        if rules.game.opening_spawns == 0 {
            let mut first_moves = Vec::new();
            rules.for_each_with_moves(&[rules.start()], |_, moves| {
                first_moves.extend_from_slice(moves);
            });
            return Ok(Self::Moves(first_moves));
        }

        let mut positions = vec![(rules.start(), 1.0)];
        for _ in 0..rules.game.opening_spawns {
            let mut next = FxHashMap::default();

            for (position, chance) in positions {
                setting.check()?;
                if next.capacity() * size_of::<(Position<N>, f64)>() > setting.memory / 4 {
                    return Err(setting.out_of_memory());
                }

                let chance_of_a_cell = chance / rules.empty_cells(&position).count() as f64;
                for (exponent, weight) in SPAWNS {
                    let mut all_spawned: Vec<_> = rules.with_spawn(&position, exponent).collect();
                    rules.make_canonical(&mut all_spawned);
                    for spawned in all_spawned {
                        *next.entry(spawned).or_default() += chance_of_a_cell * weight;
                    }
                }
            }
            positions = next.into_iter().collect();
        }
        let (positions, weights) = positions.into_iter().unzip();
        Ok(Self::Opening { positions, weights })
    }

    /// The afterstates whose chances give those of the start.
    pub fn afterstates(&self, rules: &RealRules<N>) -> Vec<Position<N>> {
        let mut afterstates = Vec::new();
        match self {
            Self::Moves(moves) => {
                afterstates.extend(moves.iter().map(|&(_, afterstate)| afterstate));
            }
            Self::Opening { positions, .. } => rules.for_each_choice(positions, |choice| {
                if let Choice::Among(moves) = choice {
                    afterstates.extend(moves.iter().map(|&(_, afterstate)| afterstate));
                }
            }),
        }
        afterstates
    }

    pub fn chances(&self, rules: &RealRules<N>, chance_of: impl ChanceOf<N>) -> Chances {
        match self {
            Self::Moves(moves) => {
                let by_move: Vec<(Move, f64)> = moves
                    .iter()
                    .map(|(direction, afterstate)| (*direction, chance_of(afterstate)))
                    .collect();
                let as_it_stands = f64::from(u8::from(rules.has_won(&rules.start())));

                Chances {
                    overall: by_move
                        .iter()
                        .map(|&(_, chance)| chance)
                        .fold(as_it_stands, f64::max),
                    by_move: Some(by_move),
                }
            }
            Self::Opening { positions, weights } => {
                let mut mean = 0.0;
                let mut least: f64 = 1.0;
                let mut most: f64 = 0.0;
                for (chance, weight) in best_chances(rules, positions, &chance_of)
                    .into_iter()
                    .zip(weights)
                {
                    mean += weight * chance;
                    least = least.min(chance);
                    most = most.max(chance);
                }

                // Rounding must neither spoil a certainty nor lose a tiny chance.
                let mean = mean.clamp(least, most).max(most.min(f64::MIN_POSITIVE));
                Chances {
                    overall: if rules.game.spawns == Spawns::Worst {
                        least
                    } else {
                        mean
                    },
                    by_move: None,
                }
            }
        }
    }

    /// The best move in every position that has a chance, and that best play meets after any first move.
    pub fn strategy(
        &self,
        rules: &RealRules<N>,
        chance_of: impl ChanceOf<N>,
        setting: &Setting,
    ) -> Result<Strategy, Failure> {
        let threads = Threads::new(setting.threads, PIECE);
        let mut agenda = Agenda::default();
        match self {
            Self::Moves(moves) => {
                let hopeful = moves
                    .iter()
                    .filter(|(_, afterstate)| chance_of(afterstate) > 0.0);
                for (_, afterstate) in hopeful {
                    agenda.add_spawns(rules, afterstate);
                }
            }
            Self::Opening { positions, .. } => {
                for position in positions {
                    agenda
                        .by_level
                        .entry(position.level())
                        .or_default()
                        .push(*position);
                }
            }
        }

        let mut strategy = Strategy::default();
        while let Some(positions) = agenda.take_lowest(rules) {
            let mut played = FxHashSet::default();

            for batch in positions.chunks(BATCH) {
                setting.check()?;
                let decided = threads.map_pieces(batch, |piece| decide(rules, piece, &chance_of));

                for (position, decided) in batch.iter().zip(decided.into_iter().flatten()) {
                    let Some((direction, afterstate)) = decided else {
                        continue;
                    };

                    let decision = Decision {
                        moves_made: position.moves_made,
                        progress: position.progress,
                        direction,
                    };
                    strategy.push(&position.cells[..rules.size()], decision);

                    if let Some(afterstate) = afterstate
                        && played.insert(afterstate)
                    {
                        agenda.add_spawns(rules, &afterstate);
                    }
                }
            }
        }
        Ok(strategy)
    }
}

/// The chance of each position under its best move.
pub(super) fn best_chances<const N: usize>(
    rules: &RealRules<N>,
    positions: &[Position<N>],
    chance_of: impl ChanceOf<N>,
) -> Vec<f64> {
    let mut chances = Vec::with_capacity(positions.len());
    rules.for_each_choice(positions, |choice| {
        let (_, chance) = best_of(choice, &chance_of);
        chances.push(chance);
    });
    chances
}

/// For each position, the best move if there is a chance, and its afterstate unless that has won.
fn decide<const N: usize>(
    rules: &RealRules<N>,
    positions: &[Position<N>],
    chance_of: impl ChanceOf<N>,
) -> Vec<Option<(Move, Option<Position<N>>)>> {
    let mut decided = Vec::with_capacity(positions.len());

    rules.for_each_choice(positions, |choice| {
        let afterstate_of = |best: Move| match choice {
            Choice::Among(moves) => moves
                .iter()
                .find(|(direction, _)| *direction == best)
                .map(|&(_, afterstate)| afterstate),
            Choice::HasWon | Choice::WinsWith(_) => None,
        };
        let (best, _) = best_of(choice, &chance_of);
        decided.push(best.map(|best| (best, afterstate_of(best))));
    });
    decided
}

/// The positions that are yet to get a move, by their [level](Position::level).
#[derive(Default)]
struct Agenda<const N: usize> {
    by_level: BTreeMap<u64, Vec<Position<N>>>,
}

impl<const N: usize> Agenda<N> {
    fn add_spawns(&mut self, rules: &RealRules<N>, afterstate: &Position<N>) {
        for (exponent, _) in SPAWNS {
            let level = self
                .by_level
                .entry(afterstate.level() + u64::from(exponent));
            level
                .or_default()
                .extend(rules.with_spawn(afterstate, exponent));
        }
    }

    /// The canonical positions of the lowest level, each once.
    fn take_lowest(&mut self, rules: &RealRules<N>) -> Option<Vec<Position<N>>> {
        let (_, mut positions) = self.by_level.pop_first()?;
        rules.make_canonical(&mut positions);

        let mut seen = FxHashSet::default();
        positions.retain(|&position| seen.insert(position));
        Some(positions)
    }
}
