//! The links can be drawn on the plane.

use itertools::{Itertools, iproduct};
use tilesat_cnf::{Lit, Sink};
use tilesat_runtime::Halted;

use super::{Links, Tiles};

/// Going right and then down ends where going down and then right does: any three sides of a square give the fourth.
///
/// [`embed`] implies this, but here it takes no coordinates to see.
pub(super) fn close_squares(
    [across, down]: &[Links; 2],
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    let count = across.next.len();
    for (downwards, a, corner) in iproduct!([true, false], 0..count, 0..count) {
        sink.checkpoint()?;
        let side = |a: usize, b: usize| across.next[a][b];
        let upright = |a: usize, b: usize| {
            if downwards {
                down.next[a][b]
            } else {
                down.next[b][a]
            }
        };
        let diagonal = if a == corner {
            Lit::FALSE
        } else {
            sink.fresh()
        };
        for middle in 0..count {
            for path in [
                [side(a, middle), upright(middle, corner)],
                [upright(a, middle), side(middle, corner)],
            ] {
                sink.implies_any(path, [diagonal]);
                sink.implies_any([diagonal, path[0]], [path[1]]);
                sink.implies_any([diagonal, path[1]], [path[0]]);
            }
        }
    }
    Ok(())
}

/// Tiles have coordinates; no two share a cell; and two are linked exactly when their cells are adjacent.
///
/// Coordinates are binary and wrap round, on a torus too wide for connected tiles to meet themselves.
pub(super) fn embed(tiles: &Tiles, links: &[Links; 2], sink: &mut dyn Sink) -> Result<(), Halted> {
    let count = tiles.kinds.len();
    let bits = (count + 1).next_power_of_two().ilog2() as usize;
    let mut coordinate = |tile: usize| {
        if tile == 0 {
            vec![Lit::FALSE; bits]
        } else {
            sink.fresh_many(bits)
        }
    };
    let places: [Vec<Vec<Lit>>; 2] = [(); 2].map(|()| (0..count).map(&mut coordinate).collect());
    let onwards = places.each_ref().map(|axis| {
        axis.iter()
            .map(|place| successor(place, sink))
            .collect_vec()
    });
    for (a, b) in (0..count).tuple_combinations() {
        sink.checkpoint()?;
        let both = [tiles.present[a], tiles.present[b]];
        let level = [0, 1].map(|axis| equal(&places[axis][a], &places[axis][b], sink));
        sink.implies_any(both.into_iter().chain(level), []);
        for (axis, (from, to)) in iproduct!(0..2, [(a, b), (b, a)]) {
            let adjacent = [
                level[1 - axis],
                equal(&onwards[axis][from], &places[axis][to], sink),
            ];
            let link = links[axis].next[from][to];
            adjacent
                .into_iter()
                .for_each(|condition| sink.implies(link, condition));
            sink.implies_any(both.into_iter().chain(adjacent), [link]);
        }
    }
    Ok(())
}

fn successor(number: &[Lit], sink: &mut dyn Sink) -> Vec<Lit> {
    let mut carry = Lit::TRUE;
    let bits = number.iter().map(|&bit| {
        let sum = differ(bit, carry, sink);
        carry = sink.all_of([bit, carry]);
        sum
    });
    bits.collect()
}

fn equal(a: &[Lit], b: &[Lit], sink: &mut dyn Sink) -> Lit {
    let differences = a
        .iter()
        .zip(b)
        .map(|(&a, &b)| differ(a, b, sink))
        .collect_vec();
    !sink.any_of(differences)
}

fn differ(a: Lit, b: Lit, sink: &mut dyn Sink) -> Lit {
    match (a.is_constant(), b.is_constant()) {
        (true, _) => b.is(a == Lit::FALSE),
        (_, true) => a.is(b == Lit::FALSE),
        _ => {
            let differ = sink.fresh();
            for (x, y) in iproduct!([false, true], [false, true]) {
                sink.implies_any([a.is(x), b.is(y)], [differ.is(x != y)]);
            }
            differ
        }
    }
}
