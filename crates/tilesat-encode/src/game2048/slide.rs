//! One line sliding towards index 0: merge in one scan, then close the gaps.

use tilesat_cnf::gates::{Gates, Number, Wire};

use super::code::TileCode;
use super::tile::Tile;

/// Closing gaps by selection is quadratic in the length, so longer lines take the shifter.
pub(super) const LONGEST_SELECTED: usize = 20;

/// What a slide does to a line.
pub(super) struct SlidLine {
    /// The line afterwards.
    pub tiles: Vec<Tile>,
    /// One for each tile before the slide.
    pub merges: Vec<Merge>,
    /// Three equal tiles follow one another, so that the direction decides which two merge.
    pub triple: Wire,
}

/// A tile that may absorb the next one.
pub(super) struct Merge {
    pub happens: Wire,
    /// The tile before it doubles.
    pub tile: Tile,
}

/// ```text
/// same[i]    = occupied x[i] ∧ x[i] = the next tile after i
/// grows[i]   = same[i] ∧ ¬eaten[i]
/// eaten[i+1] = if occupied x[i] then grows[i] else eaten[i]
/// ```
pub(super) fn slide(gates: &mut Gates, code: TileCode, line: &[Tile]) -> SlidLine {
    let mut next = vec![Tile::EMPTY; line.len()];
    for i in (1..line.len()).rev() {
        next[i - 1] = Tile::ite(gates, line[i].occupied(), line[i], next[i]);
    }

    let mut survivors = Vec::new();
    let mut merges = Vec::new();
    let mut triples = Vec::new();
    let mut eaten = Wire::FALSE;
    for (&tile, next) in line.iter().zip(next) {
        let equal = tile.equals(gates, next);
        let same = gates.and([tile.occupied(), next.occupied(), equal]);
        let grows = gates.and([same, !eaten]);
        triples.push(gates.and([same, eaten]));
        merges.push(Merge {
            happens: grows,
            tile,
        });

        let mut survivor = code.doubled_if(gates, grows, tile);
        survivor.set_occupied(gates.and([tile.occupied(), !eaten]));
        survivors.push(survivor);
        eaten = gates.ite(tile.occupied(), grows, eaten);
    }

    SlidLine {
        tiles: close_gaps(gates, survivors),
        merges,
        triple: gates.or(triples),
    }
}

/// Only the first wire of an unoccupied tile in `line` need be false.
fn close_gaps(gates: &mut Gates, mut line: Vec<Tile>) -> Vec<Tile> {
    line.retain(|tile| tile.occupied() != Wire::FALSE);
    if line.iter().all(|tile| tile.occupied() == Wire::TRUE) {
        line
    } else if line.len() <= LONGEST_SELECTED {
        by_selection(gates, &line)
    } else {
        by_shifting(gates, &line)
    }
}

/// With `gaps[i][d]` for "at least d of the first i cells are empty", place j takes the tile at j + d that has exactly
/// d gaps before it, and is empty if the line has at least n - j gaps.
fn by_selection(gates: &mut Gates, line: &[Tile]) -> Vec<Tile> {
    let n = line.len();
    let mut gaps = vec![vec![Wire::FALSE; n + 1]; n + 1];
    for counter in &mut gaps {
        counter[0] = Wire::TRUE;
    }
    for i in 0..n {
        for d in 1..=i + 1 {
            gaps[i + 1][d] = gates.ite(line[i].occupied(), gaps[i][d], gaps[i][d - 1]);
        }
    }

    let mut packed = Vec::with_capacity(n);
    for j in 0..n {
        let mut options = Vec::with_capacity(n - j + 1);
        for i in j..n {
            let lands = gates.and([line[i].occupied(), gaps[i][i - j], !gaps[i][i - j + 1]]);
            options.push((lands, line[i]));
        }
        let is_empty = gaps[n][n - j];
        options.push((is_empty, Tile::EMPTY));

        let mut tile = Tile::select(gates, &options);
        tile.set_occupied(!is_empty);
        packed.push(tile);
    }
    packed
}

/// A cell of the shifter.
#[derive(Clone)]
struct Slot {
    tile: Tile,
    /// How far the tile must move, in binary with the lowest bit first.
    distance: Vec<Wire>,
}

/// Each tile carries the number of gaps before it in binary, and moves by 1, 2, 4, ... as its bits say. Taking the
/// lowest bit first, no two tiles ever meet.
fn by_shifting(gates: &mut Gates, line: &[Tile]) -> Vec<Tile> {
    let stages = line.len().next_power_of_two().ilog2() as usize;
    let mut gaps = Number::default();
    let mut slots = Vec::new();
    for &tile in line {
        let distance = (0..stages).map(|stage| gaps.bit(stage)).collect();
        slots.push(Slot { tile, distance });
        gaps = gates.sum(gaps.terms().take(stages).chain([(!tile.occupied(), 0)]));
    }

    for stage in 0..stages {
        for i in 0..slots.len() {
            let source = slots.get(i + (1 << stage)).cloned();
            let slot = &mut slots[i];
            let stays = gates.and([slot.tile.occupied(), !slot.distance[stage]]);
            slot.tile.set_occupied(stays);
            let Some(source) = source else {
                continue;
            };

            let arrives = gates.and([source.tile.occupied(), source.distance[stage]]);
            slot.tile = Tile::ite(gates, arrives, source.tile, slot.tile);
            slot.tile.set_occupied(gates.or([arrives, stays]));
            for bit in stage + 1..stages {
                slot.distance[bit] = gates.ite(arrives, source.distance[bit], slot.distance[bit]);
            }
        }
    }

    slots
        .into_iter()
        .map(|Slot { tile, .. }| Tile::ite(gates, tile.occupied(), tile, Tile::EMPTY))
        .collect()
}
