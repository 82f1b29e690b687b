//! The slide of any board, a line at a time.
//!
//! On a large board most lines stay as they are, and the others move in long runs. Vectorised scans find both.

use tilesat_model::Move;
use wide::u8x16;

use super::{BoardGeometry, LANES, Merges, Points, is_backwards, is_vertical};

/// Where one row or column lies among the cells. Place 0 is the end that its tiles slide towards.
#[derive(Clone, Copy)]
struct Line {
    /// Its first cell in reading order, and the distance from each to the next.
    first: usize,
    step: usize,
    length: usize,
    is_reversed: bool,
}

impl Line {
    fn cell(self, place: usize) -> usize {
        let steps = if self.is_reversed {
            self.length - 1 - place
        } else {
            place
        };
        self.first + self.step * steps
    }

    /// Copies its tiles from `cells`, in the order of their places.
    #[inline]
    fn read(self, cells: &[u8], tiles: &mut [u8]) {
        if self.step == 1 {
            tiles.copy_from_slice(&cells[self.first..][..self.length]);
        } else {
            for (index, tile) in tiles.iter_mut().enumerate() {
                *tile = cells[self.first + index * self.step];
            }
        }
        if self.is_reversed {
            tiles.reverse();
        }
    }

    /// Writes into `cells` the blocks in which `after` differs from `before`. Returns whether there is one.
    #[inline]
    fn write_changes(self, before: &[u8], after: &[u8], cells: &mut [u8]) -> bool {
        let mut has_changed = false;
        for (block, (old, new)) in before.chunks(LANES).zip(after.chunks(LANES)).enumerate() {
            if !are_equal(old, new) {
                for (lane, &tile) in new.iter().enumerate() {
                    cells[self.cell(block * LANES + lane)] = tile;
                }
                has_changed = true;
            }
        }
        has_changed
    }
}

impl BoardGeometry {
    pub(super) fn slide_lines(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        points: Points,
    ) -> Option<Merges> {
        let may_change = if is_vertical(direction) {
            self.columns_that_may_change(from, direction)
        } else {
            self.rows_that_may_change(from, direction)
        };
        if !may_change.contains(&true) {
            return None;
        }
        to.copy_from_slice(from);

        let length = self.line(direction, 0).length;
        let mut before = vec![0; length];
        let mut after = vec![0; length];
        let mut merges = Merges::default();
        let mut has_changed = false;
        for index in (0..may_change.len()).filter(|&index| may_change[index]) {
            let line = self.line(direction, index);
            line.read(from, &mut before);
            after.fill(0);

            let mut start = 0;
            if !self.walls.is_empty() {
                for wall in (0..length).filter(|&place| self.is_wall(line.cell(place))) {
                    slide_stretch(
                        &before[start..wall],
                        &mut after[start..wall],
                        &mut merges,
                        points,
                    );
                    start = wall + 1;
                }
            }
            slide_stretch(&before[start..], &mut after[start..], &mut merges, points);

            has_changed |= line.write_changes(&before, &after, to);
        }
        has_changed.then_some(merges)
    }

    /// The row or column numbered `index`, as a move in `direction` sees it.
    fn line(&self, direction: Move, index: usize) -> Line {
        let is_reversed = is_backwards(direction);
        if is_vertical(direction) {
            Line {
                first: index,
                step: self.columns,
                length: self.rows,
                is_reversed,
            }
        } else {
            Line {
                first: index * self.columns,
                step: 1,
                length: self.columns,
                is_reversed,
            }
        }
    }

    /// Compares each row with itself, shifted by one cell. The scan has no early exit, so that it is vectorised.
    fn rows_that_may_change(&self, cells: &[u8], direction: Move) -> Vec<bool> {
        let mut may_change = Vec::with_capacity(self.rows);
        for row in cells.chunks_exact(self.columns).take(self.rows) {
            let (ahead, behind) = ahead_and_behind(direction, &row[..row.len() - 1], &row[1..]);
            let mut any = false;
            for (&ahead, &behind) in ahead.iter().zip(behind) {
                any |= could_advance(ahead, behind);
            }
            may_change.push(any);
        }
        may_change
    }

    /// Compares each row with the next, for all columns at once.
    fn columns_that_may_change(&self, cells: &[u8], direction: Move) -> Vec<bool> {
        let mut may_change = vec![false; self.columns];
        let rows = cells.chunks_exact(self.columns).take(self.rows);
        for (upper, lower) in rows.clone().zip(rows.skip(1)) {
            let (ahead, behind) = ahead_and_behind(direction, upper, lower);
            for (any, (&ahead, &behind)) in may_change.iter_mut().zip(ahead.iter().zip(behind)) {
                *any |= could_advance(ahead, behind);
            }
        }
        may_change
    }
}

/// Of two neighbouring runs of cells, given in reading order: the one that the move goes towards, and the other.
fn ahead_and_behind<'a>(
    direction: Move,
    first: &'a [u8],
    second: &'a [u8],
) -> (&'a [u8], &'a [u8]) {
    if is_backwards(direction) {
        (second, first)
    } else {
        (first, second)
    }
}

/// Whether the tile `behind` could move into the cell `ahead` of it, were there no walls.
#[allow(
    clippy::needless_bitwise_bool,
    reason = "a branch would keep the scans from being vectorised"
)]
fn could_advance(ahead: u8, behind: u8) -> bool {
    (behind != 0) & ((ahead == 0) | (ahead == behind))
}

/// Whole blocks are compared without a call.
fn are_equal(old: &[u8], new: &[u8]) -> bool {
    match (old.first_chunk::<LANES>(), new.first_chunk::<LANES>()) {
        (Some(old), Some(new)) => old == new,
        _ => old == new,
    }
}

/// Slides a stretch without walls towards place 0, into cells that are empty.
#[allow(clippy::needless_bitwise_bool, reason = "merges are hard to predict")]
fn slide_stretch(before: &[u8], after: &mut [u8], merges: &mut Merges, points: Points) {
    let mut read = 0;
    let mut write = 0;
    let mut last_tile = 0;
    let mut last_may_merge = false;
    while let Some(&tile) = before.get(read) {
        read += 1;
        if tile == 0 {
            continue;
        }

        // A tile that merges overwrites its partner. Arithmetic does this, as a branch would be hard to predict.
        let is_merge = (tile == last_tile) & last_may_merge;
        merges.triple |= (tile == last_tile) & !last_may_merge;
        write -= usize::from(is_merge);
        after[write] = tile + u8::from(is_merge);
        write += 1;
        last_tile = tile;
        last_may_merge = !is_merge;
        if is_merge {
            merges.largest = merges.largest.max(tile + 1);
            if points == Points::Counted {
                merges.points += 2 << tile;
            }
        }

        while let Some(run) = solid_run(&before[read - 1..]) {
            after[write..][..LANES].copy_from_slice(run);
            read += LANES;
            write += LANES;
            last_tile = run[LANES - 1];
            last_may_merge = true;
        }
    }
}

/// The block after the first cell, if it has no gap and each of its tiles differs from the one before.
fn solid_run(cells: &[u8]) -> Option<&[u8; LANES]> {
    let run = cells.get(1..)?.first_chunk()?;
    let tiles = u8x16::new(*run);
    let tiles_ahead = u8x16::new(*cells.first_chunk()?);
    let gaps_and_pairs = tiles.cmp_eq(u8x16::ZERO) | tiles.cmp_eq(tiles_ahead);
    (gaps_and_pairs.move_mask() == 0).then_some(run)
}
