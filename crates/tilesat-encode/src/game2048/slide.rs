//! One line sliding towards index 0: merge in one scan, then close the gaps.

use tilesat_cnf::gates::{Gates, Number, Wire};

use super::tile::{Code, Tile};

/// Closing gaps by selection is quadratic in the length, so longer lines take the shifter.
pub(super) const LONGEST_SELECTED: usize = 20;

/// What a slide does to a line.
pub(super) struct Slid {
    /// The line afterwards.
    pub tiles: Vec<Tile>,
    /// For each tile before the slide: whether it absorbs the next one, and the tile.
    pub merges: Vec<(Wire, Tile)>,
    /// Three equal tiles follow one another, so that the direction decides which two merge.
    pub triple: Wire,
}

/// ```text
/// same[i]    = occupied x[i] ∧ x[i] = the next tile after i
/// grows[i]   = same[i] ∧ ¬eaten[i]
/// eaten[i+1] = if occupied x[i] then grows[i] else eaten[i]
/// ```
pub(super) fn slide(gates: &mut Gates, code: Code, line: &[Tile]) -> Slid {
    let mut next = vec![Tile::EMPTY; line.len()];
    for i in (1..line.len()).rev() {
        next[i - 1] = Tile::ite(gates, line[i].occupied(), line[i], next[i]);
    }
    let (mut survivors, mut merges, mut triples) = (Vec::new(), Vec::new(), Vec::new());
    let mut eaten = Wire::FALSE;
    for (&tile, next) in line.iter().zip(next) {
        let same = [tile.occupied(), next.occupied(), tile.equals(gates, next)];
        let same = gates.and(same);
        let grows = gates.and([same, !eaten]);
        triples.push(gates.and([same, eaten]));
        merges.push((grows, tile));
        let mut survivor = code.doubled_if(gates, grows, tile);
        survivor.0[0] = gates.and([tile.occupied(), !eaten]);
        survivors.push(survivor);
        eaten = gates.ite(tile.occupied(), grows, eaten);
    }
    Slid {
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
    gaps.iter_mut().for_each(|row| row[0] = Wire::TRUE);
    for i in 0..n {
        for d in 1..=i + 1 {
            gaps[i + 1][d] = gates.ite(line[i].occupied(), gaps[i][d], gaps[i][d - 1]);
        }
    }
    let place = |j: usize| {
        let lands = |i: usize| {
            (
                gates.and([line[i].occupied(), gaps[i][i - j], !gaps[i][i - j + 1]]),
                line[i],
            )
        };
        let empty = gaps[n][n - j];
        let options: Vec<_> = (j..n).map(lands).chain([(empty, Tile::EMPTY)]).collect();
        let mut tile = Tile::select(gates, &options);
        tile.0[0] = !empty;
        tile
    };
    (0..n).map(place).collect()
}

/// Each tile carries the number of gaps before it in binary, and moves by 1, 2, 4, ... as its bits say. Taking the
/// lowest bit first, no two tiles ever meet.
fn by_shifting(gates: &mut Gates, line: &[Tile]) -> Vec<Tile> {
    let stages = line.len().next_power_of_two().ilog2() as usize;
    let mut gaps = Number::default();
    let mut cells: Vec<(Tile, Vec<Wire>)> = Vec::new();
    for &tile in line {
        cells.push((tile, (0..stages).map(|stage| gaps.bit(stage)).collect()));
        gaps = gates.sum(gaps.terms().take(stages).chain([(!tile.occupied(), 0)]));
    }
    for stage in 0..stages {
        for i in 0..cells.len() {
            let stays = gates.and([cells[i].0.occupied(), !cells[i].1[stage]]);
            cells[i].0.0[0] = stays;
            let Some((mover, distance)) = cells.get(i + (1 << stage)).cloned() else {
                continue;
            };
            let arrives = gates.and([mover.occupied(), distance[stage]]);
            cells[i].0 = Tile::ite(gates, arrives, mover, cells[i].0);
            cells[i].0.0[0] = gates.or([arrives, stays]);
            for (own, &brought) in cells[i].1.iter_mut().zip(&distance).skip(stage + 1) {
                *own = gates.ite(arrives, brought, *own);
            }
        }
    }
    cells
        .into_iter()
        .map(|(tile, _)| Tile::ite(gates, tile.occupied(), tile, Tile::EMPTY))
        .collect()
}
