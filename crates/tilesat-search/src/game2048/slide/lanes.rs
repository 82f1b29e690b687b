//! The slide of a board of up to 16x16 with no wall. Each line has a lane of the vectors, and all slide at once.

use std::array;

use tilesat_model::Move;
use wide::u8x16;

use super::{LANES, Merges, Tray, is_backwards, is_vertical};

const EMPTY: u8x16 = u8x16::ZERO;

impl Tray {
    /// Neither side may be longer than `N`.
    pub(super) fn slide_lanes<const N: usize>(
        &self,
        from: &[u8],
        to: &mut [u8],
        direction: Move,
        counts_points: bool,
    ) -> Option<Merges> {
        let row = |row: usize| {
            from[row * self.columns..]
                .first_chunk()
                .map_or(EMPTY, |&cells| u8x16::new(cells))
        };
        let rows: [u8x16; N] = array::from_fn(|index| {
            if index < self.rows {
                row(index) & self.row_mask
            } else {
                EMPTY
            }
        });
        let (mut places, length) = if is_vertical(direction) {
            (rows, self.rows)
        } else {
            (transposed(rows), self.columns)
        };
        if is_backwards(direction) {
            places[..length].reverse();
        }
        let (mut slid, merges) = slide(places, counts_points);
        let changes = places
            .iter()
            .zip(&slid)
            .fold(EMPTY, |changes, (&before, &after)| {
                changes | (before ^ after)
            });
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
}

/// Slides every lane towards place 0.
#[inline(always)]
fn slide<const N: usize>(mut places: [u8x16; N], counts_points: bool) -> ([u8x16; N], Merges) {
    // From the front, the second tile of each pair grows.
    let (mut last, mut has_grown, mut triples, mut largest) = (EMPTY, EMPTY, EMPTY, EMPTY);
    let mut grows = [EMPTY; N];
    for (tile, grows) in places.iter_mut().zip(&mut grows) {
        let is_gap = tile.cmp_eq(EMPTY);
        let is_same = is_gap.blend(EMPTY, tile.cmp_eq(last));
        triples |= is_same & has_grown;
        *grows = has_grown.blend(EMPTY, is_same);
        (last, has_grown) = (is_gap.blend(last, *tile), is_gap.blend(has_grown, *grows));
        *tile -= *grows;
        largest = largest.max(*tile & *grows);
    }
    // From the back, each tile pushes the later ones on by a place, unless it is the first of a pair.
    let (mut slid, mut is_eaten, mut pushes) = ([EMPTY; N], EMPTY, 0);
    for place in (0..N).rev().filter(|&place| places[place] != EMPTY) {
        let is_gap = places[place].cmp_eq(EMPTY);
        let is_absent = is_gap | is_eaten;
        is_eaten = (is_gap & is_eaten) | grows[place];
        pushes += 1;
        slid.iter_mut()
            .take(pushes)
            .fold(places[place], |pushed, tile| {
                let stays = *tile;
                *tile = is_absent.blend(stays, pushed);
                stays
            });
    }
    let mut points = 0;
    for (tiles, grows) in places.iter().zip(grows).filter(|_| counts_points) {
        let lanes =
            std::iter::successors(Some(grows.move_mask()), |lanes| Some(lanes & (lanes - 1)));
        lanes
            .take_while(|&lanes| lanes != 0)
            .for_each(|lanes| points += 1 << tiles.as_array_ref()[lanes.trailing_zeros() as usize]);
    }
    let largest = largest.to_array().into_iter().fold(0, u8::max);
    (
        slid,
        Merges {
            points,
            triple: triples != EMPTY,
            largest,
        },
    )
}

/// Four perfect shuffles transpose 16 vectors. The compiler drops the work on those beyond `N`.
#[inline(always)]
fn transposed<const N: usize>(rows: [u8x16; N]) -> [u8x16; N] {
    let mut all = [EMPTY; LANES];
    all[..N].copy_from_slice(&rows);
    let all = shuffled(shuffled(shuffled(shuffled(all))));
    array::from_fn(|index| all[index])
}

#[inline(always)]
fn shuffled(vectors: [u8x16; LANES]) -> [u8x16; LANES] {
    let mut mixed = [EMPTY; LANES];
    for index in 0..LANES / 2 {
        let (upper, lower) = (vectors[index], vectors[index + LANES / 2]);
        (mixed[2 * index], mixed[2 * index + 1]) = (
            u8x16::unpack_low(upper, lower),
            u8x16::unpack_high(upper, lower),
        );
    }
    mixed
}
