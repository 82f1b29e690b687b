//! Expectimax over every afterstate that can be reached, in layers.
//!
//! A spawn adds 2 or 4 to the sum of the tiles, so afterstates fall into layers by that sum, and each leads only to the
//! next two. One pass forwards lists them, and one backwards gives them their chances. Either touches three layers at a
//! time, which fit the processor's caches far better than one table would.
//!
//! Before the last layer is listed, taking those that are not yet expanded as lost, and then as won, gives bounds.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use tilesat_model::{Chances, StatedChances};
use tilesat_runtime::Failure;

use super::rules::{Choice, Position, RealRules};
use super::strategy::{BATCH, PIECE, Start, best_chances};
use super::{SPAWNS, Setting};
use crate::game2048::threads::Threads;

/// Bounds are first worked out at so many afterstates, and again each time that they have grown by this factor.
const FIRST_BOUNDS: usize = 1 << 16;
const GROWTH_BETWEEN_BOUNDS: usize = 6;

/// But only while the last layers hold one part in so many of them. Otherwise the end is likely to be in reach.
const PARTS_WHILE_GROWING: usize = 10;

pub(super) fn best_play<const N: usize>(
    rules: &RealRules<N>,
    start: &Start<N>,
    setting: &Setting,
    found_bounds: &mut dyn FnMut(StatedChances) -> Result<(), Failure>,
) -> Result<StatedChances, Failure> {
    let mut layers = Layers::new(rules, start, setting);
    let mut next_bounds = FIRST_BOUNDS;

    loop {
        let is_out_of_memory = !layers.expand_next()?;
        let is_whole = layers.unexpanded() == 0;
        let size = layers.size();

        let is_growing = layers.unexpanded() * PARTS_WHILE_GROWING >= size;
        let is_due = is_out_of_memory || (size >= next_bounds && is_growing);
        if is_whole || (is_due && layers.has_met_a_win) {
            next_bounds = GROWTH_BETWEEN_BOUNDS * size;

            let most = if is_whole {
                None
            } else {
                Some(layers.chances(start, 1.0)?)
            };
            let least = layers.chances(start, 0.0)?;
            let strategy = Some(
                start
                    .strategy(rules, |afterstate| layers.chance_of(afterstate), setting)?
                    .into(),
            );

            let Some(most) = most.filter(|most| *most != least) else {
                return Ok(StatedChances {
                    strategy,
                    ..(&least).into()
                });
            };
            found_bounds(StatedChances {
                bounds: Some((least.overall, most.overall)),
                strategy,
                ..StatedChances::default()
            })?;
        }

        if is_out_of_memory {
            return Err(setting.out_of_memory());
        }
    }
}

/// The afterstates that have one sum.
#[derive(Default)]
struct Layer<const N: usize> {
    afterstates: Vec<Position<N>>,
    /// The place of each in `afterstates`.
    places: HashTable<u32>,
    /// For each of them, once a pass backwards has been here.
    chances: Vec<f64>,
}

impl<const N: usize> Layer<N> {
    #[inline]
    fn insert(&mut self, afterstate: Position<N>) {
        let afterstates = &mut self.afterstates;
        let entry = self.places.entry(
            FxBuildHasher.hash_one(afterstate),
            |&place| afterstates[place as usize] == afterstate,
            |&place| FxBuildHasher.hash_one(afterstates[place as usize]),
        );

        if let Entry::Vacant(vacancy) = entry {
            vacancy.insert(afterstates.len() as u32);
            afterstates.push(afterstate);
        }
    }

    /// An afterstate that is not here, or has no chance yet, counts as `unknown`.
    #[inline]
    fn chance_of(&self, afterstate: &Position<N>, unknown: f64) -> f64 {
        let hash = FxBuildHasher.hash_one(afterstate);
        let place = self.places.find(hash, |&place| {
            self.afterstates[place as usize] == *afterstate
        });
        place
            .and_then(|&place| self.chances.get(place as usize))
            .copied()
            .unwrap_or(unknown)
    }

    fn memory(&self) -> usize {
        self.afterstates.len() * size_of::<(Position<N>, f64)>() + self.places.allocation_size()
    }
}

struct Layers<'a, const N: usize> {
    rules: &'a RealRules<'a, N>,
    setting: &'a Setting<'a>,
    threads: Threads,
    /// The [level](Position::level) of the first layer.
    first_level: u64,
    layers: Vec<Layer<N>>,
    /// Every afterstate that the first so many layers lead to has been listed.
    expanded: usize,
    has_met_a_win: bool,
}

/// What some afterstates lead to.
#[derive(Default)]
struct Expansion<const N: usize> {
    /// The next afterstates by way of a 2, and by way of a 4.
    by_spawn: [Vec<Position<N>>; 2],
    has_a_win: bool,
}

impl<'a, const N: usize> Layers<'a, N> {
    fn new(rules: &'a RealRules<'a, N>, start: &Start<N>, setting: &'a Setting<'a>) -> Self {
        let first_level = rules.start().level();
        let mut layers: Vec<Layer<N>> = Vec::new();

        for afterstate in start.afterstates(rules) {
            let index = (afterstate.level() - first_level) as usize;
            layers.resize_with(layers.len().max(index + 1), Layer::default);
            layers[index].insert(afterstate);
        }

        Self {
            rules,
            setting,
            threads: Threads::new(setting.threads, PIECE),
            first_level,
            layers,
            expanded: 0,
            has_met_a_win: false,
        }
    }

    fn size(&self) -> usize {
        self.layers
            .iter()
            .map(|layer| layer.afterstates.len())
            .sum()
    }

    fn unexpanded(&self) -> usize {
        self.layers[self.expanded..]
            .iter()
            .map(|layer| layer.afterstates.len())
            .sum()
    }

    /// Lists what the next layer leads to. Returns false if that does not fit in memory.
    fn expand_next(&mut self) -> Result<bool, Failure> {
        self.layers
            .resize_with(self.layers.len().max(self.expanded + 3), Layer::default);
        let (done, [layer, after_a_two, after_a_four, ..]) =
            self.layers.split_at_mut(self.expanded)
        else {
            unreachable!("there are three more layers");
        };

        layer.afterstates.shrink_to_fit();
        let memory_so_far = done.iter().map(Layer::memory).sum::<usize>() + layer.memory();

        for batch in layer.afterstates.chunks(BATCH) {
            self.setting.check()?;
            if memory_so_far + after_a_two.memory() + after_a_four.memory() > self.setting.memory {
                return Ok(false);
            }

            let expansions = self
                .threads
                .map_pieces(batch, |piece| expand(self.rules, piece));
            self.has_met_a_win |= expansions.iter().any(|expansion| expansion.has_a_win);

            let add_to = |layer: &mut Layer<N>, spawn: usize| {
                for &afterstate in expansions
                    .iter()
                    .flat_map(|expansion| &expansion.by_spawn[spawn])
                {
                    layer.insert(afterstate);
                }
            };
            self.threads
                .join(|| add_to(after_a_two, 0), || add_to(after_a_four, 1));
            (self.setting.count)(batch.len() as u64);
        }

        self.expanded += 1;
        Ok(true)
    }

    /// The pass backwards, in which an afterstate that is not expanded counts as `unknown`.
    fn chances(&mut self, start: &Start<N>, unknown: f64) -> Result<Chances, Failure> {
        for index in (0..self.expanded).rev() {
            let next_layers = [&self.layers[index + 1], &self.layers[index + 2]];

            let afterstates = &self.layers[index].afterstates;
            let mut chances = Vec::with_capacity(afterstates.len());
            for batch in afterstates.chunks(BATCH) {
                self.setting.check()?;
                let pieces = self.threads.map_pieces(batch, |piece| {
                    means_over_spawns(self.rules, piece, next_layers, unknown)
                });
                chances.extend(pieces.into_iter().flatten());
            }
            self.layers[index].chances = chances;
        }

        Ok(start.chances(self.rules, |afterstate| {
            self.layer_of(afterstate)
                .map_or(unknown, |layer| layer.chance_of(afterstate, unknown))
        }))
    }

    fn layer_of(&self, afterstate: &Position<N>) -> Option<&Layer<N>> {
        self.layers
            .get((afterstate.level() - self.first_level) as usize)
    }

    /// The chance that the last pass backwards gave it, or else none.
    fn chance_of(&self, afterstate: &Position<N>) -> f64 {
        self.layer_of(afterstate)
            .map_or(0.0, |layer| layer.chance_of(afterstate, 0.0))
    }
}

fn expand<const N: usize>(rules: &RealRules<N>, afterstates: &[Position<N>]) -> Expansion<N> {
    let mut expansion = Expansion::default();

    for ((exponent, _), next) in SPAWNS.into_iter().zip(&mut expansion.by_spawn) {
        let spawned = each_with_spawn(rules, afterstates, exponent);
        next.reserve(3 * spawned.len());

        rules.for_each_choice(&spawned, |choice| match choice {
            Choice::HasWon | Choice::WinsWith(_) => expansion.has_a_win = true,
            Choice::Among(moves) => next.extend(moves.iter().map(|&(_, afterstate)| afterstate)),
        });
    }
    expansion
}

/// The positions that this tile makes of each afterstate, in turn.
fn each_with_spawn<const N: usize>(
    rules: &RealRules<N>,
    afterstates: &[Position<N>],
    exponent: u8,
) -> Vec<Position<N>> {
    let mut spawned = Vec::with_capacity(4 * afterstates.len());
    for afterstate in afterstates {
        spawned.extend(rules.with_spawn(afterstate, exponent));
    }
    spawned
}

/// The chance of each afterstate, from those of the two layers that it leads to.
fn means_over_spawns<const N: usize>(
    rules: &RealRules<N>,
    afterstates: &[Position<N>],
    next_layers: [&Layer<N>; 2],
    unknown: f64,
) -> Vec<f64> {
    let mut means = vec![0.0; afterstates.len()];

    for ((exponent, weight), layer) in SPAWNS.into_iter().zip(next_layers) {
        let spawned = each_with_spawn(rules, afterstates, exponent);
        let mut chances = best_chances(rules, &spawned, |next: &Position<N>| {
            layer.chance_of(next, unknown)
        })
        .into_iter();

        for (afterstate, mean) in afterstates.iter().zip(&mut means) {
            let empty_cells = rules.empty_cells(afterstate).count();
            let total: f64 = chances.by_ref().take(empty_cells).sum();

            // However small a chance is, it must not be rounded to none.
            if total > 0.0 {
                *mean = f64::max(
                    *mean + weight * (total / empty_cells as f64),
                    f64::MIN_POSITIVE,
                );
            }
        }
    }
    means
}
