//! Draws a random game of the size that a request gives. A tile is held as its exponent.
//!
//! A seed must keep giving the same boards, so the number and order of the random draws are fixed.

use std::collections::BTreeSet;

use rand::prelude::*;
use tilesat_model::{Board, Game, Goal, Measure, Spawn, Spawns};

use super::request::Boards;

/// The largest exponent that is drawn if the request names neither a largest tile nor a target.
const DEFAULT_MAX_EXPONENT: u8 = 4;
/// The same where the largest exponent is itself drawn, for variety.
const VARIED_MAX_EXPONENT: u8 = 7;
/// The most tiles that a target is split into, unless the request gives their number.
const MAX_SPLIT_TILES: usize = 24;

pub fn random_game(request: &Boards, rng: &mut impl Rng) -> Game {
    let tiles = random_tiles(request, rng);
    let target = match request.target {
        Some(target) => u128::from(target),
        None => suitable_target(&tiles),
    };
    let board = scatter(tiles, request, rng);

    let mut spawns = Vec::new();
    for _ in 0..request.spawns {
        spawns.push(random_spawn(request, rng));
    }

    Game {
        spawns: Spawns::Listed(spawns),
        ..Game::new(board, Goal::Reach(Measure::Tile, target))
    }
}

/// Four times the largest tile if the tiles sum to that much, and otherwise twice that tile.
fn suitable_target(tiles: &[u8]) -> u128 {
    let sum: u128 = tiles.iter().map(|&exponent| 1 << exponent).sum();
    let largest = u32::from(tiles.iter().copied().max().unwrap_or(1));
    1 << sum.ilog2().clamp(largest + 1, largest + 2)
}

/// A board with these tiles and the request's walls in random cells.
fn scatter(tiles: Vec<u8>, request: &Boards, rng: &mut impl Rng) -> Board {
    let mut contents = tiles;
    contents.resize(request.open_cells(), 0);
    contents.shuffle(rng);

    let walls = rand::seq::index::sample(rng, request.cells(), request.walls);
    let walls: BTreeSet<usize> = walls.into_iter().collect();

    let mut exponents = vec![0; request.cells()];
    let open_cells = (0..request.cells()).filter(|cell| !walls.contains(cell));
    for (cell, exponent) in open_cells.zip(contents) {
        exponents[cell] = exponent;
    }

    Board {
        rows: request.rows,
        columns: request.columns,
        exponents,
        walls,
        ..Board::default()
    }
}

/// As in the original game, one new tile in ten is a 4, and the others are 2s.
fn random_spawn(request: &Boards, rng: &mut impl Rng) -> Spawn {
    let exponent = if rng.random_ratio(1, 10) { 2 } else { 1 };
    let row = rng.random_range(0..request.rows);
    let column = rng.random_range(0..request.columns);
    Spawn {
        exponent,
        cell: (row, column),
    }
}

/// The tiles of a board, in no particular order.
fn random_tiles(request: &Boards, rng: &mut impl Rng) -> Vec<u8> {
    // To hit a given length of the shortest win, the attempts must differ widely. Half of them take
    // tiles that sum to one power of two, because wins are longest where every tile is needed.
    let needs_variety = request.shortest.is_some() && request.largest.is_none();
    if needs_variety
        && rng.random()
        && let Some(tiles) = tiles_that_are_all_needed(request, rng)
    {
        return tiles;
    }

    let max_exponent = match (request.largest, request.target) {
        (Some(largest), _) => exponent_of(largest),
        (None, Some(target)) if needs_variety => rng.random_range(1..=exponent_of(target) - 1),
        (None, None) if needs_variety => rng.random_range(1..=VARIED_MAX_EXPONENT),
        // Up to a quarter of the target.
        (None, Some(target)) => exponent_of(target).saturating_sub(2).max(1),
        (None, None) => DEFAULT_MAX_EXPONENT,
    };

    let count = request.tiles.unwrap_or(default_tile_count(request));
    let mut tiles = Vec::new();
    for _ in 0..count {
        tiles.push(rng.random_range(1..=max_exponent));
    }
    tiles
}

/// Tiles that sum to the target, or with no target to a random power of two.
fn tiles_that_are_all_needed(request: &Boards, rng: &mut impl Rng) -> Option<Vec<u8>> {
    let count = match request.tiles {
        Some(count) => count,
        None => rng.random_range(1..=default_tile_count(request).min(MAX_SPLIT_TILES)),
    };

    // This is drawn even if a target makes it needless, since later draws depend on that.
    let random_exponent = count.ilog2() as u8 + rng.random_range(3..=6);
    let exponent_of_sum = request.target.map_or(random_exponent, exponent_of);
    split_tile(exponent_of_sum, count, rng)
}

/// Starts from the tile `2^exponent`, and halves a random tile until there are `count` of them.
/// Gives `None` if all have become 2s before that.
fn split_tile(exponent: u8, count: usize, rng: &mut impl Rng) -> Option<Vec<u8>> {
    let mut splittable = vec![exponent];
    let mut twos = Vec::new();

    while splittable.len() + twos.len() < count {
        if splittable.is_empty() {
            return None;
        }

        let index = rng.random_range(0..splittable.len());
        let half = splittable.swap_remove(index) - 1;
        if half > 1 {
            splittable.extend([half, half]);
        } else {
            twos.extend([half, half]);
        }
    }
    Some([splittable, twos].concat())
}

/// Seven in eight of the open cells.
fn default_tile_count(request: &Boards) -> usize {
    request.open_cells() - request.open_cells() / 8
}

fn exponent_of(tile_value: u64) -> u8 {
    tile_value.ilog2() as u8
}
