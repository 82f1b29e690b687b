//! The slide of a board of up to 16x16 with no wall. Each line has a lane of the vectors, and all slide at once.
//!
//! Vector i holds place i of every line. A *mask* is all ones in the lanes where it holds, and `mask.blend(a, b)` takes
//! `a` in those and `b` in the others.

use std::array;

use tilesat_model::Move;
use wide::u8x16;

use super::{BoardGeometry, LANES, Merges, Points, is_backwards, is_vertical};

/// No tile in any lane, or a mask that holds in none.
const EMPTY: u8x16 = u8x16::ZERO;

impl BoardGeometry {
    /// Neither side may be longer than `N`.
    pub(super) fn slide_lanes<const N: usize>(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        points: Points,
    ) -> Option<Merges> {
        let rows: [u8x16; N] = array::from_fn(|row| self.load_row(from, row));
        let (mut places, length) = if is_vertical(direction) {
            (rows, self.rows)
        } else {
            (transposed(rows), self.columns)
        };
        if is_backwards(direction) {
            places[..length].reverse();
        }

        let (mut slid, merges) = slide(places, points);
        let mut changes = EMPTY;
        for (&before, &after) in places.iter().zip(&slid) {
            changes |= before ^ after;
        }
        if changes == EMPTY {
            return None;
        }

        if is_backwards(direction) {
            slid[..length].reverse();
        }
        let rows = if is_vertical(direction) {
            slid
        } else {
            transposed(slid)
        };
        // Each row's spare lanes are empty, and the next row overwrites them.
        for (index, row) in rows.iter().enumerate().take(self.rows) {
            to[index * self.columns..][..LANES].copy_from_slice(row.as_array_ref());
        }
        Some(merges)
    }

    /// A row as a vector. It is empty beyond the edges of the board.
    #[inline(always)]
    fn load_row(&self, cells: &[u8], row: usize) -> u8x16 {
        if row >= self.rows {
            return EMPTY;
        }
        let onwards = cells[row * self.columns..].first_chunk();
        onwards.map_or(EMPTY, |&cells| u8x16::new(cells)) & self.row_mask
    }
}

/// Slides every lane towards place 0.
#[inline(always)]
fn slide<const N: usize>(mut places: [u8x16; N], points: Points) -> ([u8x16; N], Merges) {
    let (grows, triples) = grow_pairs(&mut places);
    let mut largest = EMPTY;
    for (&tile, &grows) in places.iter().zip(&grows) {
        largest = largest.max(tile & grows);
    }

    let slid = close_gaps(&places, &grows);
    let merges = Merges {
        points: match points {
            Points::Counted => sum_of_grown(&places, &grows),
            Points::Ignored => 0,
        },
        triple: triples != EMPTY,
        largest: largest.to_array().into_iter().fold(0, u8::max),
    };
    (slid, merges)
}

/// From the front, the second tile of each pair grows. Returns a mask of those for each place, and one of the lanes
/// in which three equal tiles follow one another.
#[inline(always)]
pub fn grow_pairs<const N: usize>(places: &mut [u8x16; N]) -> ([u8x16; N], u8x16) {
    let mut grows = [EMPTY; N];
    let mut last_tile = EMPTY;
    let mut last_has_grown = EMPTY;
    let mut triples = EMPTY;
    for (tile, grows) in places.iter_mut().zip(&mut grows) {
        let is_gap = tile.cmp_eq(EMPTY);
        let is_same = is_gap.blend(EMPTY, tile.cmp_eq(last_tile));
        triples |= is_same & last_has_grown;
        *grows = last_has_grown.blend(EMPTY, is_same);
        last_tile = is_gap.blend(last_tile, *tile);
        last_has_grown = is_gap.blend(last_has_grown, *grows);

        // A mask is minus one where it holds, so this adds one to the exponent.
        *tile -= *grows;
    }
    (grows, triples)
}

/// From the back, each tile enters at place 0 and pushes the later ones on, unless it is the first of a pair.
#[inline(always)]
pub fn close_gaps<const N: usize>(places: &[u8x16; N], grows: &[u8x16; N]) -> [u8x16; N] {
    let mut slid = [EMPTY; N];
    let mut is_eaten = EMPTY;
    let mut filled = 0;
    for place in (0..N).rev() {
        if places[place] == EMPTY {
            continue;
        }
        let is_gap = places[place].cmp_eq(EMPTY);
        let is_absent = is_gap | is_eaten;
        is_eaten = (is_gap & is_eaten) | grows[place];

        filled += 1;
        let mut entering = places[place];
        for tile in slid.iter_mut().take(filled) {
            let present = *tile;
            *tile = is_absent.blend(present, entering);
            entering = present;
        }
    }
    slid
}

/// The sum of the tiles that have grown.
#[inline(always)]
fn sum_of_grown<const N: usize>(places: &[u8x16; N], grows: &[u8x16; N]) -> u128 {
    let mut sum = 0;
    for (tiles, grows) in places.iter().zip(grows) {
        let mut lanes = grows.move_mask();
        while lanes != 0 {
            sum += 1 << tiles.as_array_ref()[lanes.trailing_zeros() as usize];
            lanes &= lanes - 1;
        }
    }
    sum
}

/// Four perfect shuffles transpose 16 vectors. The compiler drops the work on those beyond `N`.
#[inline(always)]
pub fn transposed<const N: usize>(rows: [u8x16; N]) -> [u8x16; N] {
    let mut all = [EMPTY; LANES];
    all[..N].copy_from_slice(&rows);
    let all = shuffled(shuffled(shuffled(shuffled(all))));
    array::from_fn(|index| all[index])
}

/// Interleaves the lanes of each vector in the first half with those of its partner in the second.
#[inline(always)]
fn shuffled(vectors: [u8x16; LANES]) -> [u8x16; LANES] {
    let mut mixed = [EMPTY; LANES];
    for index in 0..LANES / 2 {
        let upper = vectors[index];
        let lower = vectors[index + LANES / 2];
        mixed[2 * index] = u8x16::unpack_low(upper, lower);
        mixed[2 * index + 1] = u8x16::unpack_high(upper, lower);
    }
    mixed
}
