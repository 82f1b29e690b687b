//! The slide of any board, a line at a time.
//!
//! On a large board most lines stay as they are, and the others move in long runs. Vectorised scans find both.

use tilesat_model::Move;
use wide::u8x16;

use super::{LANES, Merges, Tray, is_backwards, is_vertical};

/// Whether the tile `behind` could move into the cell `ahead` of it, were there no walls.
fn is_loose((&ahead, &behind): (&u8, &u8)) -> bool {
    (behind != 0) & ((ahead == 0) | (ahead == behind))
}

impl Tray {
    pub(super) fn slide_lines(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        counts_points: bool,
    ) -> Option<Merges> {
        let loose = self.loose_lines(from, direction);
        if !loose.contains(&true) {
            return None;
        }
        to.copy_from_slice(from);
        let (length, next_line, step) = if is_vertical(direction) {
            (self.rows, 1, self.columns)
        } else {
            (self.columns, self.columns, 1)
        };
        let (mut merges, mut has_changed) = (Merges::default(), false);
        let (mut before, mut after) = (vec![0; length], vec![0; length]);
        for first in (0..loose.len())
            .filter(|&line| loose[line])
            .map(|line| line * next_line)
        {
            let cell = |place: usize| {
                first
                    + step
                        * if is_backwards(direction) {
                            length - 1 - place
                        } else {
                            place
                        }
            };
            match step {
                1 => before.copy_from_slice(&from[first..][..length]),
                _ => before
                    .iter_mut()
                    .enumerate()
                    .for_each(|(place, tile)| *tile = from[first + place * step]),
            }
            is_backwards(direction).then(|| before.reverse());
            after.fill(0);
            let walls = (0..length * usize::from(!self.walls.is_empty()))
                .filter(|&place| self.is_wall(cell(place)));
            walls.chain([length]).fold(0, |start, end| {
                slide_stretch(
                    &before[start..end],
                    &mut after[start..end],
                    &mut merges,
                    counts_points,
                );
                end + 1
            });
            for (block, (old, new)) in before.chunks(LANES).zip(after.chunks(LANES)).enumerate() {
                if !are_equal(old, new) {
                    new.iter()
                        .enumerate()
                        .for_each(|(lane, &tile)| to[cell(block * LANES + lane)] = tile);
                    has_changed = true;
                }
            }
        }
        has_changed.then_some(merges)
    }

    /// For each line along the move, whether it may change.
    fn loose_lines(&self, cells: &[u8], direction: Move) -> Vec<bool> {
        let rows = cells.chunks_exact(self.columns).take(self.rows);
        let facing = |first, second| {
            if is_backwards(direction) {
                (second, first)
            } else {
                (first, second)
            }
        };
        if !is_vertical(direction) {
            let neighbours = rows.map(|row| facing(&row[..row.len() - 1], &row[1..]));
            return neighbours
                .map(|(ahead, behind)| {
                    ahead
                        .iter()
                        .zip(behind)
                        .fold(false, |any, pair| any | is_loose(pair))
                })
                .collect();
        }
        let mut loose = vec![false; self.columns];
        for (ahead, behind) in rows
            .clone()
            .zip(rows.skip(1))
            .map(|(upper, lower)| facing(upper, lower))
        {
            loose
                .iter_mut()
                .zip(ahead.iter().zip(behind))
                .for_each(|(any, pair)| *any |= is_loose(pair));
        }
        loose
    }
}

/// Whole blocks are compared without a call.
fn are_equal(old: &[u8], new: &[u8]) -> bool {
    old.first_chunk::<LANES>()
        .zip(new.first_chunk())
        .map_or_else(|| old == new, |(old, new)| old == new)
}

/// Slides towards place 0, into cells that are empty.
fn slide_stretch(before: &[u8], after: &mut [u8], merges: &mut Merges, counts_points: bool) {
    let (mut read, mut write) = (0, 0);
    // The last tile read, and whether it may still merge.
    let (mut last, mut single) = (0, false);
    while let Some(&tile) = before.get(read) {
        read += 1;
        if tile == 0 {
            continue;
        }
        let merge = (tile == last) & single;
        merges.triple |= (tile == last) & !single;
        write -= usize::from(merge);
        after[write] = tile + u8::from(merge);
        write += 1;
        (last, single) = (tile, !merge);
        if merge {
            merges.largest = merges.largest.max(tile + 1);
            merges.points += if counts_points { 2 << tile } else { 0 };
        }
        while let Some(run) = solid_run(&before[read - 1..]) {
            after[write..][..LANES].copy_from_slice(run);
            (read, write, last, single) = (read + LANES, write + LANES, run[LANES - 1], true);
        }
    }
}

/// The block after the first cell, if it has no gap and each of its tiles differs from the one before.
fn solid_run(cells: &[u8]) -> Option<&[u8; LANES]> {
    let run = cells.get(1..)?.first_chunk()?;
    let (ahead, tiles) = (u8x16::new(*cells.first_chunk()?), u8x16::new(*run));
    ((tiles.cmp_eq(u8x16::ZERO) | tiles.cmp_eq(ahead)).move_mask() == 0).then_some(run)
}
